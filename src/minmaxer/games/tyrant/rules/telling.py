"""The battle log. A battle is told by playing it interpreted, so compiled battles pay nothing."""

from collections.abc import Callable
from contextvars import ContextVar

from minmaxer.jit import interpreted_only

listener: ContextVar[Callable[..., None]] = ContextVar("listener")


@interpreted_only
def tell(message: str, *values: object) -> None:
    """`message` is a format for units and numbers, or a word for `narration` to expand."""
    if listen := listener.get(None):
        listen(message, *values)
