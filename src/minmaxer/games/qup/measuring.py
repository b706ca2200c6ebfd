"""Measures single layouts from Python, under several readings and all with the same luck."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from minmaxer.games.qup.assembling import assemble_each
from minmaxer.games.qup.evaluation import sampled, weights_for
from minmaxer.games.qup.match import FLIPS, MEASURES, Match, MatchTables, new_tree, sample_matches
from minmaxer.games.qup.model import PATHS, Build, Reading
from minmaxer.games.qup.tables import array_of
from minmaxer.jit import Array, Entry, new_record
from minmaxer.search.estimates import Estimate
from minmaxer.search.sequential import estimate_of

_LEANING = 0.05  # of the score, beyond sampling error


class Meter:
    """Plays any layout of one build's nodes. It is for one thread at a time.

    With `passives_act_once`, a flip is cut short where the search would refuse its build.
    """

    def __init__(
        self,
        build: Build,
        readings: Sequence[Reading],
        seed: int,
        must_end: Callable[[], bool] = lambda: False,
        *,
        paths: list[str] = PATHS,
        passives_act_once: bool = False,
    ) -> None:
        self.build, self.readings, self._seed, self._must_end = build, readings, seed, must_end
        self.tables, ranks = assemble_each(build, readings)
        self.tables["passives_act_once"] = passives_act_once
        self.match, self._array, tree = new_record(Match), array_of(build), new_tree(paths)
        self._one = np.zeros((1, len(MEASURES), FLIPS))
        self.players = [MatchTables(each, ranks, tree) for each in self.tables]
        self._plays = [
            Entry(sample_matches, each, self._array, self.match, 0, self._one)
            for each in self.players
        ]

    def flips(self, array: Array, reading: int, samples: int) -> Array:
        """The measures of each flip, as `sampled` gives them."""
        self._array[:] = array
        return sampled(self._plays[reading], self.match, self._seed, samples, self._must_end)

    def sure_q(self, array: Array, reading: int) -> Array | None:
        """The Q of each flip, or None if chance has a part in any."""
        self._array[:] = array
        self._plays[reading]()
        return None if self.match.by_chance else self._one[0, 0].copy()

    def estimate(self, array: Array, reading: int, objective: str, samples: int) -> Estimate:
        flips = self.flips(array, reading, samples)
        return estimate_of(totals_of(flips, *weights_for(objective, self.build)))


def totals_of(flips: Array, measure: int, weights: Array) -> Array:
    """Each sample's total, by the row of weights whose mean is the lowest."""
    totals = np.einsum("sf,rf->rs", flips[:, measure], weights)
    lowest: Array = totals[totals.mean(axis=1).argmin()]
    return lowest


def differ(first: Estimate, second: Estimate) -> bool:
    """By enough for a player to care."""
    margin = _LEANING * abs(first.value) + 3 * max(first.error, second.error)
    return abs(second.value - first.value) > margin


def gain_between(before: Array, after: Array) -> Estimate:
    """From totals with the same luck. One of them may be exact, or cut short by Ctrl-C."""
    if min(len(before), len(after)) > 1 and len(before) != len(after):
        first, second = estimate_of(before), estimate_of(after)
        return Estimate(second.value - first.value, math.hypot(first.error, second.error))
    return estimate_of(after - before)
