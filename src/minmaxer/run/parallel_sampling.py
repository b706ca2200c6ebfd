"""Shares out a noisy game's samples, among the pool's threads or workers."""

import math
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise, product

import numpy as np

from minmaxer.jit import Array
from minmaxer.run.pool import AbandonedError, WorkerPool
from minmaxer.run.workers import RemoteFunction

_WORTH_A_THREAD = 0.0004  # seconds of work
_LONGEST_BATCH = 0.06  # seconds, or Ctrl-C would have to wait
_CALLS_DELAY = 16  # or if that is longer, so many times the cost of a call to the workers
_MOST_GROWTH = 8  # of a batch, over the largest so far
_WORKERS_MAY_TAKE = 1.1  # times as long as the threads here would
_EVEN_ENOUGH = 8  # samples for each share, at which one more or less hardly matters

_Sample = Callable[[Array, int, int, int], Array]


class ParallelSampler:
    """Wraps a `NoisyGame.sample` that many threads may call at once, and that can be pickled.

    A sample depends only on its build, stream and number, so it does not matter who takes it.
    """

    def __init__(self, sample: _Sample, pool: WorkerPool, holds_gil: bool = False) -> None:
        self._timed, self.pool = partial(_timed, sample), pool
        self._threads = 1 if holds_gil else pool.threads
        # Of one sample, in seconds, by the batch's order of size: in a small one it costs more.
        self._costs: dict[int, float] = {}
        self._largest_batch = pool.threads
        self._longest = _LONGEST_BATCH
        if pool.workers:
            self._longest = max(_LONGEST_BATCH, _CALLS_DELAY * pool.workers.delay)
            self._remote = RemoteFunction(self._timed)
            pool.workers.prepare(self._remote, np.zeros(0), 0, 0, 0)

    def __call__(self, builds: Array, stream: int, first: int, count: int) -> Array:
        values = np.empty((len(builds), count))
        row = column = 0
        while column < count:
            if self.pool.is_abandoning:
                raise AbandonedError
            rows = slice(row, row + self._largest_batch)
            width = 1 if row else min(count - column, max(1, self._largest_batch // len(builds)))
            started = time.perf_counter()
            batch = self._batch(builds[rows], stream, first + column, width)
            values[rows, column : column + width] = batch
            self._resize(batch.size, time.perf_counter() - started)
            row, column = (rows.stop, column) if rows.stop < len(builds) else (0, column + width)
        return values

    def _resize(self, size: int, seconds: float) -> None:
        in_time = size * self._longest / max(seconds, 1e-7)
        tried = max(self._largest_batch, _MOST_GROWTH * size)
        self._largest_batch = max(self._threads, int(min(in_time, tried)))

    def _batch(self, builds: Array, stream: int, first: int, count: int) -> Array:
        values = np.empty((len(builds), count))
        order, workers = values.size.bit_length(), self.pool.workers
        nearest = min(self._costs, key=lambda known: abs(known - order), default=order)
        work = values.size * self._costs.get(nearest, 0)
        take, parts = self._timed, min(self._threads, work // _WORTH_A_THREAD)
        if workers and (calls := min(workers.slots, work // workers.delay)):
            here, there = work / self._threads, work / calls + workers.delay
            if there < _WORKERS_MAY_TAKE * here:
                take, parts = partial(workers.call, self._remote), calls
        shares = _shares(values.shape, max(1, int(min(parts, max(values.shape)))))
        asked = [(builds[rows], stream, first + x.start, x.stop - x.start) for rows, x in shares]
        others = [self.pool.submit(take, *call) for call in asked[1:]]
        replies = [take(*asked[0]), *(job.result() for job in others)]
        for share, (taken, _) in zip(shares, replies, strict=True):
            values[share] = taken
        self._costs[order] = sum(seconds for _, seconds in replies) / max(1, values.size)
        return values


def _shares(shape: tuple[int, ...], parts: int) -> list[tuple[slice, slice]]:
    """Neighbouring builds stay together where they can, as like builds may share their work."""
    rows, columns = shape
    across = parts if columns >= min(rows, _EVEN_ENOUGH * parts) else math.gcd(parts, columns)
    return list(product(_cut(rows, parts // across), _cut(columns, across)))


def _cut(length: int, parts: int) -> list[slice]:
    ends = sorted({length * part // parts for part in range(parts + 1)})
    return [slice(*pair) for pair in pairwise(ends)]


def _timed(sample: _Sample, builds: Array, *which: int) -> tuple[Array, float]:
    started = time.perf_counter()
    return sample(builds, *which), time.perf_counter() - started
