"""A log for kernels. A run is told by playing it interpreted, so compiled runs pay nothing."""

from collections.abc import Callable
from contextvars import ContextVar

from minmaxer.jit.kernels import interpreted_only

listener: ContextVar[Callable[..., None]] = ContextVar("listener")


@interpreted_only
def tell(message: str, *values: object) -> None:
    """What `message` and `values` mean is between a game's kernels and its listener."""
    if listen := listener.get(None):
        listen(message, *values)
