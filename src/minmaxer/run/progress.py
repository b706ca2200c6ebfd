"""What a running search tells its caller."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    """The state of a search, passed to `optimize`'s `progress` about ten times a second.

    `best` is the search's own figure for its best build, and None until it has a valid one.
    `seconds_left` is an estimate, and None if there is nothing to base one on.
    """

    best: float | None
    evaluations: int
    seconds: float
    seconds_left: float | None
