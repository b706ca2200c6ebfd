"""Sequential sampling: builds are sampled side by side, batch after batch, until a rule says stop.

All builds get the same random numbers for the same sample (common random numbers). So their
differences from the first build, the reference, have much less noise than their scores do.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from minmaxer.jit import Array, Float
from minmaxer.jit.records import dtype_of
from minmaxer.search.estimates import Estimate

# A row of values for each build, given the number of the first sample and how many to take.
Draw = Callable[[int, int], Array]


class Sums:
    """The running sums of one build's samples."""

    total: Float
    squares: Float
    squared_gains: Float  # of its differences from the reference


def variance(total: Any, squares: Any, count: int) -> Any:
    """Of one sample, from the sums of `count` of them. It takes numbers or arrays."""
    return np.maximum(0, squares - total**2 / count) / max(1, count - 1)


def estimate(total: float, squares: float, count: int) -> Estimate:
    return Estimate(float(total / count), math.sqrt(variance(total, squares, count) / count))


def estimate_of(samples: Array) -> Estimate:
    if np.ptp(samples) == 0:
        return Estimate(float(samples[0]))
    return Estimate(float(samples.mean()), float(samples.std(ddof=1) / math.sqrt(len(samples))))


def add_samples(sums: Array, rows: Array | slice, values: Array, references: Array) -> None:
    """Adds a row of `values` to each of these `Sums` records."""
    parts = {
        "total": values.copy(),
        "squares": values**2,
        "squared_gains": (values - references) ** 2,
    }
    for name, terms in parts.items():
        # They are added one by one, so that the size of a batch cannot change the rounding.
        terms[:, 0] += sums[name][rows]
        sums[name][rows] = terms.cumsum(axis=1)[:, -1]


class PairedSampler:
    """Samples some builds on common random numbers. Row 0 is the reference.

    `sums` is an array of `Sums` records, and `taken` the samples that are in them already. A search
    that keeps those two can pause between any two batches.
    """

    def __init__(self, draw: Draw, sums: Array, taken: int = 0) -> None:
        self._draw, self._sums, self.taken = draw, sums, taken
        self._totals, self._squares = sums["total"], sums["squares"]
        self._squared_gains = sums["squared_gains"]

    def sample_until(self, next_batch: Callable[[], int]) -> None:
        """Takes batches of the size that the stopping rule `next_batch` gives, until that is 0."""
        while (count := next_batch()) > 0:
            self.take(count)

    def take(self, count: int) -> None:
        values = self._draw(self.taken, count)
        add_samples(self._sums, slice(None), values, values[0])
        self.taken += count

    def mean(self, row: int) -> Estimate:
        return estimate(self._totals[row], self._squares[row], self.taken)

    def gain(self, row: int) -> Estimate:
        """How much better that build is than the reference."""
        return estimate(self._totals[row] - self._totals[0], self._squared_gains[row], self.taken)

    def gains(self) -> Array:
        return np.asarray((self._totals - self._totals[0]) / self.taken)

    def variances(self) -> Array:
        return np.asarray(variance(self._totals, self._squares, self.taken))

    def gain_variances(self) -> Array:
        return np.asarray(variance(self._totals - self._totals[0], self._squared_gains, self.taken))


def new_sampler(draw: Draw, builds: int) -> PairedSampler:
    return PairedSampler(draw, np.zeros(builds, dtype_of(Sums)))
