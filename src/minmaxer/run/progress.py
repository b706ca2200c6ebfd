"""What a running command tells its caller."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeAlias

REPORT_SECONDS = 0.1


class Phase(StrEnum):
    """What a command is busy with."""

    COMPILING = "compiling"
    SEARCHING = "searching"
    SAMPLING = "sampling"  # a score
    COMPARING = "comparing"
    ADVISING = "advising"
    CONTENDING = "contending"  # within one run of a comparison, so that it can be stopped
    ANSWERING = "answering"  # the best build is evaluated afresh

    @property
    def is_counted(self) -> bool:
        """Whether its progress comes again and again, with figures."""
        return self not in (Phase.COMPILING, Phase.CONTENDING, Phase.ANSWERING)


@dataclass(frozen=True)
class Progress:
    """The state of a search, passed to `optimize`'s `progress` about ten times a second.

    `best` is the search's own figure for its best build, and None until it has a valid one.
    `seconds_left` is an estimate, and None if there is nothing to base one on.
    `picture`, if there is one, draws the best build as SVG. `phase` is "searching", "sampling",
    "comparing" or "advising". To stop the search as Ctrl-C does, raise `KeyboardInterrupt`.
    """

    best: float | None
    evaluations: int
    seconds: float
    seconds_left: float | None
    picture: Callable[[], str] | None = field(default=None, repr=False, compare=False)
    phase: Phase = Phase.SEARCHING
    step: str = ""  # how far a command of many searches has come, in words


OnProgress: TypeAlias = Callable[[Progress], object] | None


def announce(on_progress: OnProgress, phase: Phase) -> None:
    """Tells of the start of a phase that has no figures."""
    if on_progress:
        on_progress(Progress(None, 0, 0.0, None, phase=phase))
