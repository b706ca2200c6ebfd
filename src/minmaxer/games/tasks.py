"""What a game does for each command, once it has read its inputs.

    options + files -> task -> problem -> search -> outcome -> answer

A task reads all its files when it is opened, and never changes afterwards. So `problem` and
`answer` depend only on the task and their arguments, and may be called any number of times.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from minmaxer.jit import Array
from minmaxer.report.content import Report
from minmaxer.run.chains import ChainState
from minmaxer.run.checkpoints.contents import Solution
from minmaxer.run.config import SearchConfig
from minmaxer.run.effort import Effort
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.pool import WorkerPool
from minmaxer.run.problem import Outcome, Problem
from minmaxer.run.progress import OnProgress
from minmaxer.run.result import Result
from minmaxer.run.series import Series
from minmaxer.search.catalog import shown


@dataclass(frozen=True)
class Answer:
    """A build and what it is worth, from a fresh evaluation."""

    score: float
    solution: dict[str, Any]
    details: dict[str, Any]
    report: Callable[[], Report]  # drawn only if someone looks
    error: float | None = None
    interrupted: bool = False  # Ctrl-C cut a sampled score short
    export: Callable[[str], bytes] | None = None  # the build as a file with this ending
    table: Callable[[], bytes] | None = None  # for `--csv`, if that is no export of the build
    noun: str = "build"  # what the players call it
    proviso: str = ""  # ends the sentence about the bound, if that leaves out a limit
    rank: float | None = None  # what the search was after, if that is not the score

    def result(self, game: str, search: dict[str, Any] | None = None) -> Result:
        return Result(
            game=game,
            score=self.score,
            error=self.error,
            solution=self.solution,
            details=self.details,
            search=search,
        )


def search_record(outcome: Outcome) -> dict[str, Any]:
    """A result's `search`."""
    config = outcome.config
    return {
        "algorithm": config.algorithm,
        "seed": config.seed,
        "chains": config.chains,
        "evaluations": outcome.evaluations,
        "seconds": math.ceil(outcome.seconds * 1e4) / 1e4,
        "threads": config.pool.threads,
        "classic": config.classic,
        "parameters": {name: shown(value) for name, value in config.settings.items()},
        "stopped_by": outcome.stopped_by,
    }


class ScoreTask(ABC):
    """The work of `score`."""

    @abstractmethod
    def score(self, on_progress: OnProgress) -> Answer:
        """What the given build is worth."""


class BatchTask(ABC):
    """The work of a command that makes many searches."""

    @abstractmethod
    def plan(self, seed: int, earlier: dict[str, Any] | None) -> dict[str, Any]:
        """The progress before any work is done, as JSON can hold it.

        Given the progress of an `earlier` run, the new budget builds on what that has found.
        """

    @abstractmethod
    def run(
        self,
        progress: dict[str, Any],
        save: Callable[[dict[str, Any], bool], None],
        interrupt: Interrupt,
        on_progress: OnProgress,
    ) -> tuple[Answer, dict[str, Any]]:
        """Goes on from there. `save` takes each new progress, and whether it is the last.

        Also returns the result's `search`.
        """


class SearchTask(ABC):
    """The game's part of `optimize`, `compare` and `resume`."""

    plain_game: object = None  # a game in plain Python, which needs processes to use several cores
    can_be_edited = False  # its exact scorer is someone else's, so a checkpoint cannot vouch for it

    @abstractmethod
    def problem(self, config: SearchConfig) -> Problem:
        """What to search. Anything that `answer` needs compiled is compiled here."""

    def suited_settings(self) -> Mapping[str, object]:
        """Those of the game's usual algorithm that are to differ for this input."""
        return {}

    def groundwork(self, series: Series) -> dict[str, Any] | None:
        """Makes any searches that must come before the main one, and returns what they found.

        `problem` is then called again, with that in its config. A checkpoint keeps it.
        """
        return None

    @abstractmethod
    def answer(self, outcome: Outcome) -> Answer:
        """The search's best build, evaluated afresh."""

    @abstractmethod
    def solution_of(self, build: Array) -> Solution:
        """A build in the game's own terms, as a checkpoint stores it."""

    @abstractmethod
    def build_of(self, solution: Solution) -> Array:
        """The reverse, also for what earlier releases stored. It is not known to be legal, and
        raises `ValueError`, `LookupError` or `TypeError` if it is not."""

    def best_builds(self, chain: ChainState) -> list[Array]:
        """A chain's best build, then any others of its builds that `answer` draws on."""
        return [chain.best]

    def solutions_in_format_1(self, chain: Mapping[str, Array]) -> list[Solution]:
        """The `best_builds` in a chain of a format 1 checkpoint, which has them as arrays.

        A game that changes the layout of its builds must go on reading the old one here.
        """
        return [self.solution_of(chain["best"])]


class AdviceTask(ABC):
    """The work of `advise`. Opening it compiles all that it needs."""

    @abstractmethod
    def advise(self, effort: Effort) -> Answer:
        """The best build as things are, with the options in its details."""


@dataclass(frozen=True)
class Sitting:
    """One spell of a complete search, from its start or from a checkpoint."""

    progress: dict[str, Any]  # as it was last saved. Empty at the start
    seconds: float
    pool: WorkerPool
    interrupt: Interrupt
    on_progress: OnProgress
    save: Callable[[dict[str, Any], bool], None]  # takes the progress, and whether it is complete
    save_every: float


class ExhaustiveTask(ABC):
    """A complete search of a game's own, which takes the engine's place."""

    @abstractmethod
    def search(self, sitting: Sitting) -> tuple[Answer, dict[str, Any]]:
        """Also returns its `evaluations`, `seconds` and `stopped_by`."""
