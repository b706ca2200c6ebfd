"""Takes numbered samples from several strata on the worker pool, and adds up their tallies.

A sample depends only on its stratum and number, and tallies are whole numbers. So neither the
threads nor the sizes of the batches change the totals.
"""

import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Protocol

import numpy as np

from minmaxer.jit import Array
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.pool import WorkerPool
from minmaxer.run.progress import REPORT_SECONDS, OnProgress, Phase, Progress
from minmaxer.run.slices import SLICE_SECONDS, next_slice_size


class StratumSampler(Protocol):
    """Takes samples from any stratum."""

    def __call__(self, stratum: int, first: int, count: int) -> Array:
        """The tally of these samples. Only one thread uses a sampler at a time."""


class StratifiedSampling:
    """Keeps each of the `samplers` busy. If the pool has workers, they only pass their calls on.

    It ends on Ctrl-C, or if there is a `must_end`, when that says so.
    """

    def __init__(
        self,
        samplers: Sequence[StratumSampler],
        strata: int,
        columns: int,
        pool: WorkerPool,
        interrupt: Interrupt,
        on_progress: OnProgress,
        must_end: Callable[[], bool] | None = None,
    ) -> None:
        self.tallies = np.zeros((strata, columns), np.int64)
        self.taken = [0] * strata
        self._samplers, self._pool, self._workers = samplers, pool, pool.workers
        self._batch_sizes = [1] * strata
        self._interrupt = interrupt
        self._must_end = must_end or (lambda: interrupt.requested)
        self._on_progress = on_progress
        self._started = self._last_report = time.perf_counter()

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._started

    def take(self, quotas: Sequence[int]) -> None:
        """Samples until each stratum has its quota. After Ctrl-C, until each has at least one."""
        idle = list(self._samplers)
        waiting = deque(each for each, quota in enumerate(quotas) if self.taken[each] < quota)
        busy: dict[Future[tuple[Array, float]], tuple[StratumSampler, int, int]] = {}
        while waiting or busy:
            must_end = self._must_end()
            while idle and waiting:
                stratum = waiting.popleft()
                first = self.taken[stratum]
                if must_end and first:
                    continue
                count = min(self._batch_size(stratum, quotas), quotas[stratum] - first)
                self.taken[stratum] += count
                if self.taken[stratum] < quotas[stratum]:
                    waiting.append(stratum)
                sampler = idle.pop()
                job = self._pool.submit(_timed, sampler, stratum, first, count)
                busy[job] = (sampler, stratum, count)
            for job in wait(busy, REPORT_SECONDS, FIRST_COMPLETED).done:
                (sampler, stratum, count), (tally, seconds) = busy.pop(job), job.result()
                self.tallies[stratum] += tally
                self._resize(stratum, count, seconds)
                idle.append(sampler)
            with self._interrupt.catching():
                self._report(sum(quotas))
            if self._workers and self._interrupt.requested:
                self._workers.hurry()

    def _batch_size(self, stratum: int, quotas: Sequence[int]) -> int:
        """The workers' long batches shrink at the end, so that they finish together."""
        size = self._batch_sizes[stratum]
        if not self._workers:
            return size
        return min(
            size, 1 + size // 8 + (sum(quotas) - sum(self.taken)) // (2 * self._workers.slots)
        )

    def _resize(self, stratum: int, count: int, seconds: float) -> None:
        if not self._workers:
            self._batch_sizes[stratum] = next_slice_size(count, seconds, SLICE_SECONDS)
        elif count == self._batch_sizes[stratum]:  # calls cost too much to size each stratum's
            size = next_slice_size(count, seconds, self._workers.slice_seconds)
            self._batch_sizes = [size] * len(self.taken)

    def _report(self, wanted: int) -> None:
        if self._on_progress and time.perf_counter() - self._last_report >= REPORT_SECONDS:
            self._last_report = time.perf_counter()
            done = sum(self.taken)
            self._on_progress(
                Progress(
                    None,
                    done,
                    self.seconds,
                    self.seconds * (wanted / done - 1),
                    phase=Phase.SAMPLING,
                )
            )


def _timed(sampler: StratumSampler, stratum: int, first: int, count: int) -> tuple[Array, float]:
    started = time.perf_counter()
    return sampler(stratum, first, count), time.perf_counter() - started
