"""What a running search tells its caller."""

from collections.abc import Callable
from dataclasses import dataclass, field

REPORT_SECONDS = 0.1


@dataclass(frozen=True)
class Progress:
    """The state of a search, passed to `optimize`'s `progress` about ten times a second.

    `best` is the search's own figure for its best build, and None until it has a valid one.
    `seconds_left` is an estimate, and None if there is nothing to base one on.
    `picture`, if there is one, draws the best build as SVG. To stop the search as Ctrl-C does,
    raise `KeyboardInterrupt`.
    """

    best: float | None
    evaluations: int
    seconds: float
    seconds_left: float | None
    picture: Callable[[], str] | None = field(default=None, repr=False, compare=False)
