"""Weighted means over a gauntlet, with their errors."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from minmaxer.games.tyrant.model import Mode
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.rules.battle import BATTLES, BY_CHANCE, POINTS, SQUARED_POINTS
from minmaxer.jit import Array
from minmaxer.search.estimates import Estimate


@dataclass(frozen=True)
class Estimates:
    """The rates and scores that follow from the tallies of a matchup's battles."""

    tallies: Array  # a row for each pair of decks
    weights: Array
    mode: Mode

    @property
    def battles(self) -> int:
        return int(self.tallies[:, BATTLES].sum())

    def of_pair(self, pair: int) -> "Estimates":
        return Estimates(self.tallies[[pair]], np.ones(1), self.mode)

    def of_pairs(self, pairs: slice, weights: Array) -> "Estimates":
        return Estimates(self.tallies[pairs], weights / weights.sum(), self.mode)

    def mean(self, column: int) -> float:
        return math.fsum(self.weights * (self.tallies[:, column] / self.tallies[:, BATTLES]))

    def rate(self, outcome: int) -> Estimate:
        counts = self.tallies[:, outcome]
        return self._estimate(counts, counts, 1, 0.95, all_or_nothing=True)

    def score(self, confidence: float = 0.95) -> Estimate:
        sums, squares = self.tallies[:, POINTS], self.tallies[:, SQUARED_POINTS]
        all_or_nothing = self.mode.scoring in (terms.BY_WINS, terms.BY_DEFENSE)
        return self._estimate(sums, squares, self.mode.top_score, confidence, all_or_nothing)

    def _estimate(
        self, sums: Array, squares: Array, top: int, confidence: float, all_or_nothing: bool
    ) -> Estimate:
        """The interval is that of as many coin tosses as would have this variance."""
        battles = self.tallies[:, BATTLES].astype(float)
        means, by_chance = sums / battles, self.tallies[:, BY_CHANCE] > 0
        value = math.fsum(self.weights * means)
        shares = self.weights**2 / battles * by_chance
        if not shares.any():
            return Estimate(value)
        spread = np.maximum(0, squares / battles - means**2) * battles / np.maximum(1, battles - 1)
        spread[battles == 1] = top**2 / 4  # one battle shows none, so assume the most
        variance = math.fsum(shares * spread)

        share = min(1, value / top)
        tosses = 1 / shares.sum()
        if variance > 0 and 0 < share < 1 and not (all_or_nothing and len(battles) == 1):
            tosses = share * (1 - share) * top**2 / variance
        return with_interval(value, math.sqrt(variance), tosses, top, confidence)


def with_interval(
    value: float, error: float, tosses: float, top: int, confidence: float = 0.95
) -> Estimate:
    """Wilson's. Unlike mean +- 2 errors, it stays in range, and is not empty when all battles end
    alike."""
    share, z = min(1, value / top), NormalDist().inv_cdf((1 + confidence) / 2)
    pull = z**2 / tosses
    centre = (share + pull / 2) / (1 + pull)
    half = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    low, high = top * max(0, centre - half), top * min(1, centre + half)
    return Estimate(value, error, (min(low, value), max(high, value)))
