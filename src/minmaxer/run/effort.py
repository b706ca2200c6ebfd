"""How hard a game works on searches of its own, and how that work is shared out."""

import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field, replace
from typing import TypeVar

from minmaxer.run.interrupts import Interrupt
from minmaxer.run.pool import WorkerPool
from minmaxer.run.problem import Outcome
from minmaxer.run.progress import REPORT_SECONDS

_Job = TypeVar("_Job")
_Found = TypeVar("_Found")
_FULL_SECONDS, _FULL_EVALUATIONS = 1, 5_000_000  # a search with less gets that much less


@dataclass(frozen=True)
class Effort:
    """Short of a deadline or an interrupt, what is found does not depend on the threads."""

    share: float  # of the usual
    seed: int
    pool: WorkerPool
    interrupt: Interrupt
    deadline: float = math.inf  # by `time.perf_counter`
    _granted: list[int] = field(default_factory=list)

    @property
    def spent(self) -> int:
        return sum(self._granted)

    @property
    def is_over(self) -> bool:
        return self.interrupt.requested or time.perf_counter() >= self.deadline

    def of(self, usual: int) -> int:
        """A number of evaluations, which then count as spent."""
        evaluations = 0 if self.is_over else int(self.share * usual)
        self._granted.append(evaluations)
        return evaluations

    def note(self, evaluations: int) -> None:
        """Counts some as spent that `of` did not grant."""
        self._granted.append(evaluations)

    def until(self, share: float) -> "Effort":
        """For work that may take this share of the time that is left."""
        now = time.perf_counter()
        return replace(self, deadline=now + share * (self.deadline - now))

    def map(self, work: Callable[[_Job], _Found], jobs: Sequence[_Job]) -> list[_Found]:
        """Each thread takes the next job as it comes free."""
        futures: list[Future[_Found]] = []
        busy: set[Future[_Found]] = set()
        while busy or len(futures) < len(jobs):
            while len(busy) < self.pool.threads and len(futures) < len(jobs):
                futures.append(self.pool.submit(work, jobs[len(futures)]))
                busy.add(futures[-1])
            busy = wait(busy, REPORT_SECONDS, FIRST_COMPLETED).not_done
            if self.interrupt.poll:
                with self.interrupt.catching():
                    self.interrupt.poll()
        return [future.result() for future in futures]


def effort_after(outcome: Outcome) -> Effort:
    config = outcome.config
    share = min(1, config.time / _FULL_SECONDS, config.evaluations / _FULL_EVALUATIONS)
    # A classic run's or a contest's answer is the algorithm's own.
    if config.classic or config.is_contest or outcome.is_hasty:
        share = 0
    return Effort(share, config.seed, config.pool, outcome.interrupt)
