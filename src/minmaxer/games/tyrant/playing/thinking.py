"""The budget of one piece of advice, and how its work is shared out."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import numpy as np

from minmaxer.games.tyrant.options import NEXT_SECONDS
from minmaxer.games.tyrant.playing.replayer import Call
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.pool import WorkerPool
from minmaxer.run.progress import REPORT_SECONDS, OnProgress, Phase, Progress

_T = TypeVar("_T")
_USUAL_ROLLOUTS = 60_000  # about what the usual time allows
_MOST_EFFORT = 16
_LEAST_LEFT = 0.6  # of the time, however long it took to find the pasts


class Thinking:
    """Short of a time limit or an interrupt, what is found does not depend on the threads."""

    def __init__(
        self,
        seconds: float,
        rollouts: float,
        rng: np.random.Generator,
        pool: WorkerPool,
        interrupt: Interrupt,
        on_progress: OnProgress,
    ) -> None:
        self.rng, self.rollouts, self._spent_before = rng, 0, 0.0
        self._seconds, self._most, self._pool = seconds, rollouts, pool
        self._interrupt, self._on_progress = interrupt, on_progress
        self._began, self._next_report = time.perf_counter(), REPORT_SECONDS

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._began

    @property
    def spent(self) -> float:
        """As a share of the budget."""
        if self._interrupt.requested:
            return math.inf
        left = max(self._seconds - self._spent_before, _LEAST_LEFT * self._seconds)
        return max(self.rollouts / self._most, (self.seconds - self._spent_before) / left)

    def begin_rollouts(self) -> None:
        """From now on, `spent` is a share of what is left, which is always enough to learn in."""
        self._spent_before = self.seconds

    def scaled(self, usual: int, least: int) -> int:
        """A count for work that is planned beforehand."""
        effort = min(_MOST_EFFORT, self._most / _USUAL_ROLLOUTS, self._seconds / NEXT_SECONDS)
        return least if self._interrupt.requested else max(least, round(usual * effort))

    def share_out(self, call: Call, chunks: int, work: Callable[[Call, slice], _T]) -> list[_T]:
        """`work` gets each chunk of the call's pasts, with a seed of its own, and its rows."""
        size = max(1, -(-len(call.pasts) // chunks))
        rows = [slice(start, start + size) for start in range(0, len(call.pasts), size)]
        seeds = self.rng.integers(2**63, size=len(rows)).tolist()
        calls = [
            (replace(call, pasts=call.pasts[each], seed=seed), each)
            for each, seed in zip(rows, seeds, strict=True)
        ]
        found = self._pool.map_here(work, calls) if calls else []
        if self._on_progress and (seconds := self.seconds) >= self._next_report:
            self._next_report = seconds + REPORT_SECONDS
            left = max(0.0, seconds / self.spent - seconds) if self.spent else None
            with self._interrupt.catching():
                self._on_progress(
                    Progress(None, self.rollouts, seconds, left, phase=Phase.SAMPLING)
                )
        return found
