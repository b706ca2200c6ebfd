"""Runs a chain through its share of the budget, a short slice at a time."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from minmaxer.jit import Array
from minmaxer.run.chains import ChainState
from minmaxer.run.trajectory import TrajectoryRecorder
from minmaxer.search.chain import Chain, ended
from minmaxer.search.game import Searchable

SLICE_SECONDS = 0.02
OVERDUE_SECONDS = 0.1  # a slice that takes so much longer than it should is paused
_MOST_GROWTH = 8  # of a slice over the one before, whose time may have been luck


def next_slice_size(done: int, seconds_taken: float, seconds_wanted: float) -> int:
    return max(1, int(done * min(_MOST_GROWTH, seconds_wanted / max(seconds_taken, 1e-7))))


def in_slices(total: int, take: Callable[[int], object], must_end: Callable[[], bool]) -> int:
    """Calls `take` with counts that add up to `total`, each short enough for Ctrl-C to be heard.

    Returns how many were taken. Those are at least two, so that they have a variance.
    """
    done, size = 0, 2
    while done < total and not (done and must_end()):
        count, started = min(size, total - done), time.perf_counter()
        take(count)
        done += count
        size = next_slice_size(count, time.perf_counter() - started, 2 * SLICE_SECONDS)
    return done


@dataclass
class ChainRun:
    """A chain and its share of the budget. It is data only, so it can go to a worker and back."""

    arrays: ChainState
    share: int  # of the evaluations
    recorder: TrajectoryRecorder = field(default_factory=TrajectoryRecorder)
    slice_size: int = 1

    @property
    def chain(self) -> Chain:
        return self.arrays.chain

    def can_run(self, limit: int) -> bool:
        return self.chain.evaluations < min(self.share, limit) and not ended(self.chain)

    def pause(self) -> None:
        """From another thread: ends the slice after its current evaluation.

        A slice's size is a guess from the last one, and evaluations can become far more costly.
        """
        self.chain.pause_at = 0

    def take_over(self, other: "ChainRun") -> None:
        self.arrays, self.recorder, self.slice_size = other.arrays, other.recorder, other.slice_size


@dataclass(frozen=True)
class SliceRunner:
    """Runs slices of any chain of one search, here or on a worker."""

    game: Searchable
    module: str  # the algorithm's
    summarize: Callable[[Array], Array] | None
    restart_state: np.void | None  # with which an algorithm that has ended begins again

    def __call__(self, run: ChainRun, limit: int, seconds: float) -> ChainRun:
        """Runs a worker's copy of a chain for so long."""
        advance = run.arrays.entry(self.module, self.game)
        end = time.perf_counter() + seconds
        alarm = threading.Timer(seconds + OVERDUE_SECONDS, run.pause)
        alarm.start()
        try:
            while run.can_run(limit):
                self.run_slice(run, advance, limit, min(SLICE_SECONDS, seconds / 4))
                if time.perf_counter() >= end:
                    break
        finally:
            alarm.cancel()
        return run

    def run_slice(
        self, run: ChainRun, advance: Callable[[], object], limit: int, seconds: float
    ) -> None:
        before, started = run.chain.evaluations, time.perf_counter()
        run.chain.pause_at = min(before + run.slice_size, run.share, limit)
        if self.summarize:
            run.recorder.follow(run.arrays, advance, self.summarize)
        else:
            advance()
        if run.chain.finished and self.restart_state is not None:
            run.arrays.start_algorithm(self.restart_state)
        done, taken = run.chain.evaluations - before, time.perf_counter() - started
        run.slice_size = next_slice_size(done, taken, seconds)
