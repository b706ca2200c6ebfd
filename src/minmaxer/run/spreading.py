"""Shares out a noisy game's samples, among threads or a crew."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise

import numpy as np

from minmaxer.jit import Array
from minmaxer.run.crews import Crew, Parcel

_WORTH_A_THREAD = 0.0004  # seconds of work
_CREW_MAY_TAKE = 1.1  # times as long as the threads here would

_Sample = Callable[[Array, int, int, int], Array]


class Spread:
    """Wraps a `NoisyGame.sample` that many threads may call at once, and that can be pickled.

    A sample depends only on its build, stream and number, so it does not matter who takes it.
    """

    def __init__(self, sample: _Sample) -> None:
        self._sample = sample
        # Of one sample, in seconds, by the batch's order of size: in a small one it costs more.
        self._costs: dict[int, float] = {}
        self.use(1, None)

    def __reduce__(self) -> tuple[type, tuple[_Sample]]:
        return Spread, (self._sample,)

    def use(self, threads: int, crew: Crew | None) -> None:
        self._threads, self._crew = threads, crew
        most = max(threads, crew.slots if crew else 0)
        self._pool = ThreadPoolExecutor(max(1, most - 1), thread_name_prefix="minmaxer")
        self._timed = partial(_timed, self._sample)
        if crew:
            self._parcel = Parcel(self._timed)
            crew.prepare(self._parcel, np.zeros(0), 0, 0, 0)

    def __call__(self, builds: Array, stream: int, first: int, count: int) -> Array:
        values = np.empty((len(builds), count))
        order, crew = values.size.bit_length(), self._crew
        nearest = min(self._costs, key=lambda known: abs(known - order), default=order)
        work = values.size * self._costs.get(nearest, 0)
        take, parts = self._timed, min(self._threads, work // _WORTH_A_THREAD)
        if crew and (calls := min(crew.slots, work // crew.delay)):
            here, there = work / self._threads, work / calls + crew.delay
            if there < _CREW_MAY_TAKE * here:
                take, parts = partial(crew.call, self._parcel), calls
        shares = _shares(values.shape, max(1, int(min(parts, max(values.shape)))))
        asked = [(builds[rows], stream, first + x.start, x.stop - x.start) for rows, x in shares]
        others = [self._pool.submit(take, *call) for call in asked[1:]]
        replies = [take(*asked[0]), *(job.result() for job in others)]
        for share, (taken, _) in zip(shares, replies, strict=True):
            values[share] = taken
        self._costs[order] = sum(seconds for _, seconds in replies) / max(1, values.size)
        return values


def _shares(shape: tuple[int, ...], parts: int) -> list[tuple[slice, slice]]:
    rows, columns = shape
    if columns % parts == 0 or columns >= rows:
        ends = [columns * part // parts for part in range(parts + 1)]
        return [(slice(None), slice(*pair)) for pair in pairwise(ends)]
    return [(slice(part, None, parts), slice(0, columns)) for part in range(parts)]


def _timed(sample: _Sample, builds: Array, *which: int) -> tuple[Array, float]:
    started = time.perf_counter()
    return sample(builds, *which), time.perf_counter() - started
