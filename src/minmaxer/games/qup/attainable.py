"""The searches before one that is to hold under all readings: what each reading allows at best.

There are too many readings to search each. So the two ends and the corners of the three weightiest
doubts are searched, and every build that is found is scored under all of them. A few trial searches
for a build that holds then show where it falls short. The main search keeps to those readings.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from msgspec import Struct

from minmaxer.games.qup.answers import solution_of
from minmaxer.games.qup.doubts import Doubts, Spread, samples_for
from minmaxer.games.qup.evaluation import weights_for
from minmaxer.games.qup.formats.builds import rearranged
from minmaxer.games.qup.goals import Goal, problem_for
from minmaxer.games.qup.judging import MOST_READINGS
from minmaxer.games.qup.measuring import Meter
from minmaxer.games.qup.model import Build, Reading
from minmaxer.games.qup.readings import MOST_DOUBTS, open_doubts, readings_of, turned
from minmaxer.games.qup.tables import array_of, changed_to
from minmaxer.jit import Array
from minmaxer.run.checkpoints.contents import Solution
from minmaxer.run.series import Series
from minmaxer.search.estimates import Estimate

_CORNER_DOUBTS = 3
# Parts of the budget: for each end, each other corner, and each trial.
_FOR_AN_END, _FOR_A_CORNER, _FOR_A_TRIAL = 0.035, 0.035, 0.035
_TRIALS = 3
_ALIKE = 0.03  # two shares that differ by less
# A build is scored under each reading with a sample for so much of the budget.
_SECONDS_FOR_A_SAMPLE, _EVALUATIONS_FOR_A_SAMPLE = 0.3, 20_000
_FEWEST_SAMPLES, _MOST_SAMPLES = 4, 1000


class Attainable(Struct, frozen=True):
    """What those searches found. A checkpoint stores it, so fields may only be added."""

    readings: list[dict[str, bool]]  # the usual one first
    scores: list[float]  # the best under each
    builds: list[Solution]
    winners: list[int]  # the build that has each of the scores
    holders: list[int]  # the builds with the highest worst share, the best first
    binding: list[int]  # the readings that the main search keeps to, the usual one first

    def array(self, build: Build, number: int) -> Array:
        """One of the builds. `build` is any with the same nodes."""
        return array_of(rearranged(build, **self.builds[number]))

    @property
    def kept_to(self) -> tuple[list[Reading], list[float]]:
        return [self.readings[x] for x in self.binding], [self.scores[x] for x in self.binding]


def find_attainable(build: Build, goal: Goal, series: Series, part: float = 1) -> Attainable | None:
    """`build` is one that the goal allows. None if no doubt is open.

    It takes a little over half of this `part` of the budget.
    """
    doubts, config = open_doubts(build), series.config
    if not doubts:
        return None
    part = series.capped(part)
    free = replace(goal, floors=(0, 0))

    def best_under(reading: Reading, start: Array, share: float) -> Array:
        return series.search(problem_for(build, free, start, [reading]), part * share).best

    ends = [best_under(x, array_of(build), _FOR_AN_END) for x in ({}, turned(build, doubts))]
    doubts = _by_weight(doubts, [changed_to(build, each) for each in ends], goal, series)
    samples = min(
        config.time / _SECONDS_FOR_A_SAMPLE, config.evaluations / _EVALUATIONS_FOR_A_SAMPLE
    )
    pool = _Pool(build, goal, readings_of(build, doubts), int(part * samples), series)
    for each in (array_of(build), *ends):
        pool.add(each)
    # The readings that agree on the weightiest doubts lie side by side.
    corners = np.array_split(range(len(pool.readings)), 2 ** min(len(doubts), _CORNER_DOUBTS))
    # A half fraction: in every other corner, the lesser doubts are read the other way.
    binding = [int(each[-(at.bit_count() % 2)]) for at, each in enumerate(corners)]
    for corner in binding[1:-1]:
        pool.add(best_under(pool.readings[corner], pool.winner(corner), _FOR_A_CORNER))
    for _ in range(_TRIALS):
        found = pool.summary(binding)
        problem = problem_for(build, goal, found.array(build, found.holders[0]), *found.kept_to)
        shares = pool.add(series.search(problem, part * _FOR_A_TRIAL).best)
        worst = int(shares.argmin())
        pool.add(best_under(pool.readings[worst], pool.winner(worst), _FOR_A_CORNER))
        binding = pool.binding(corners)
    return pool.summary(binding)


def _by_weight(doubts: list[str], ends: list[Build], goal: Goal, series: Series) -> list[str]:
    weights = weights_for(goal.objective, ends[0])
    changes = [
        Doubts(each, weights, series.config.seed, must_end=series.must_stop).changes()
        for each in ends
    ]
    return sorted(doubts, key=lambda name: -sum(each[name] for each in changes))[:MOST_DOUBTS]


class _Pool:
    """Builds, each with its score under every reading."""

    def __init__(
        self, build: Build, goal: Goal, readings: list[Reading], samples: int, series: Series
    ) -> None:
        self.readings, self._build, self._goal = readings, build, goal
        self._meter = Meter(
            build, readings, series.config.seed, series.must_stop, passives_act_once=True
        )
        self._samples = max(_FEWEST_SAMPLES, min(samples, _MOST_SAMPLES))
        self._builds: list[Array] = []
        self._scores: list[list[float]] = []

    def add(self, array: Array) -> Array:
        """Returns its shares."""
        known = [at for at, each in enumerate(self._builds) if np.array_equal(each, array)]
        if not known:
            self._builds.append(array.copy())
            self._scores.append([self._score(array, at) for at in range(len(self.readings))])
        shares: Array = self._shares()[known[0] if known else -1]
        return shares

    def winner(self, reading: int) -> Array:
        return self._builds[int(np.argmax(self._scores, axis=0)[reading])]

    def binding(self, corners: Sequence[Array]) -> list[int]:
        """The usual reading, and in each corner the one that suits the best holders least."""
        shares = self._shares()[self._holders()[:_TRIALS]].mean(axis=0)
        shares[0] -= _ALIKE  # so that it stands for its own corner, if none is clearly worse
        worst = sorted((int(x[shares[x].argmin()]) for x in corners), key=lambda at: shares[at])
        return list(dict.fromkeys([0, *worst]))[:MOST_READINGS]

    def summary(self, binding: list[int]) -> Attainable:
        return Attainable(
            readings=list(map(dict, self.readings)),
            scores=np.max(self._scores, axis=0).tolist(),
            builds=[solution_of(changed_to(self._build, each)) for each in self._builds],
            winners=np.argmax(self._scores, axis=0).tolist(),
            holders=self._holders()[:_TRIALS],
            binding=binding,
        )

    def _score(self, array: Array, reading: int) -> float:
        score = self._meter.estimate(array, reading, self._goal.objective, self._samples).value
        return min(0.0, score) if self._meter.match.flip.was_cut_short else score

    def _shares(self) -> Array:
        return shares_of(self._build, self._goal, self._scores, np.max(self._scores, axis=0))

    def _holders(self) -> list[int]:
        return list(map(int, np.argsort(-self._shares().min(axis=1), kind="stable")))


def shares_of(build: Build, goal: Goal, scores: object, attainable: Sequence[float]) -> Array:
    """As fractions. The last axis of `scores` runs over the readings."""
    factors, offsets = np.transpose([goal.conversion(build, each) for each in attainable])
    shares: Array = (np.asarray(scores) * factors + offsets) / 100
    return shares


class Shares:
    """Measures builds afresh under all the readings, beside each reading's winner."""

    def __init__(
        self,
        build: Build,
        goal: Goal,
        found: Attainable,
        seed: int,
        samples: int,
        must_end: Callable[[], bool],
    ) -> None:
        self._build, self._goal = build, goal
        self._meter = Meter(build, found.readings, seed, must_end)
        self._samples = samples_for(found.readings, samples)
        self._best = [
            self._score(found.array(build, x), at).value for at, x in enumerate(found.winners)
        ]

    def spreads(self, arrays: Sequence[Array]) -> list[Spread]:
        """What is attainable is at least what any of these builds scores."""
        readings = self._meter.readings
        scores = [[self._score(array, at) for at in range(len(readings))] for array in arrays]
        values = [[each.value for each in row] for row in scores]
        best = np.max([self._best, *values], axis=0).tolist()
        shares = shares_of(self._build, self._goal, values, best).tolist()
        return [Spread(readings, x, best, y) for x, y in zip(scores, shares, strict=True)]

    def _score(self, array: Array, reading: int) -> Estimate:
        return self._meter.estimate(array, reading, self._goal.objective, self._samples)
