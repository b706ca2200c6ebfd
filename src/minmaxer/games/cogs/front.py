"""The trade-offs: boards of which none has more build, flaggy and EXP than another.

Weighted sums find the corners of this Pareto front. A gap between two boards is searched with the
weights under which they tie, and with floors that shut both out. Then each board is improved in
each total, with the other two as floors.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product

import numpy as np

from minmaxer.games.cogs.objectives import MAIN_STATS, Objective, scales_of
from minmaxer.games.cogs.setting import Setting
from minmaxer.games.cogs.totals import Totals, totals_of
from minmaxer.jit import Array
from minmaxer.run.effort import Effort

_BOARDS, _FEWEST_BOARDS = 15, 13  # to aim for, and to show if so many have been found
_PARTS = 4  # the first weights are all the ways to share out so many
_LEAST_WEIGHT = 0.02  # so that no total is thrown away
_NARROWEST = 0.1  # a total's range counts as at least this share of its highest value
_ALIKE = 0.002  # boards whose totals all differ by less than this share are one
_INTO_GAP = 0.25  # of the way from each end, where a gap's floors lie
_SEARCH, _POLISH = 600_000, 200_000  # evaluations
_FILLINGS = 3
_ROUNDS = 2  # if there is no deadline to work up to
_EACH = np.eye(len(MAIN_STATS))


@dataclass(frozen=True)
class TradeOff:
    """A board on the front, and an objective under which it is the best."""

    build: Array
    objective: Objective


@dataclass(frozen=True)
class _Aim:
    """Weights and floors, in the order of `MAIN_STATS`."""

    weights: Array
    floors: Array


def front_of(setting: Setting, best: Array, effort: Effort) -> list[TradeOff]:
    """Within the limits and floors that the player has set, with the highest build rate first."""
    return _Front(setting, best, effort).find()


def undominated(totals: Sequence[Totals]) -> list[int]:
    """The numbers of those that no other matches or beats in all three. Of equals, the first."""
    rows = np.array([[each.stat(stat) for stat in MAIN_STATS] for each in totals])
    is_as_good = (rows[:, None] >= rows[None]).all(axis=2)
    is_earlier = np.triu(np.ones(is_as_good.shape, bool), 1)
    is_beaten = (is_as_good & (~is_as_good.T | is_earlier)).any(axis=0)
    return [int(row) for row in np.flatnonzero(~is_beaten)]


class _Front:
    """Every board found so far, and the aims that pick those to show."""

    def __init__(self, setting: Setting, best: Array, effort: Effort) -> None:
        floors = setting.objective.set_floors
        self._setting, self._floors, self._effort = setting, floors, effort
        self._scorer = setting.searcher(0, Objective("floors", {"build": 1}, floors))
        self._jobs = 0
        self._builds: list[Array] = []
        self._totals = np.zeros((0, len(MAIN_STATS)))
        self._keep([best, setting.game.start])
        workshop = setting.workshop
        scales = dict(scales_of(workshop, totals_of(workshop, workshop.layout)))
        self._units = np.array([scales.get(stat, 1) for stat in MAIN_STATS])
        self._aims: list[_Aim] = []
        self._tried: list[Array] = []  # the middles of gaps

    def find(self) -> list[TradeOff]:
        self._search([self._aim(one) for one in _EACH])
        highest = self._totals.max(axis=0)
        ranges = np.maximum(highest - self._totals.min(axis=0), _NARROWEST * highest)
        self._units = np.where(ranges > 0, ranges, 1)
        grid = [x for x in product(range(_PARTS + 1), repeat=len(MAIN_STATS)) if sum(x) == _PARTS]
        self._aims = [self._aim(np.divide(parts, _PARTS)) for parts in grid]
        self._search(self._aims)
        rounds = 0
        while not self._effort.is_over and (rounds < _ROUNDS or self._effort.deadline < math.inf):
            if rounds:
                self._search(list(self._picked().values()))
            for _ in range(_FILLINGS):
                gaps = self._gaps(_BOARDS - len(self._picked()))
                self._search(gaps)
                self._aims += gaps
            self._improve()
            rounds += 1
        self._top_up()
        picked = sorted(self._picked().items(), key=lambda each: -self._totals[each[0], 0])
        return [self._trade_off(self._builds[row], self._objective(aim)) for row, aim in picked]

    def _trade_off(self, build: Array, objective: Objective) -> TradeOff:
        if self._setting.workshop.from_save:
            build = self._setting.searcher(0, objective).equals(build, 1)[0]
        return TradeOff(build, replace(objective, floors=self._floors))

    def _aim(self, shares: Array, floors: Array | float = 0) -> _Aim:
        weights = np.maximum(shares / shares.sum(), _LEAST_WEIGHT) / self._units
        return _Aim(weights, np.broadcast_to(floors, len(MAIN_STATS)))

    def _objective(self, aim: _Aim) -> Objective:
        floors = dict(self._floors)
        for stat, low in zip(MAIN_STATS, aim.floors.tolist(), strict=True):
            floors[stat] = max(low, floors.get(stat, 0))
        return Objective(
            "trade-off", dict(zip(MAIN_STATS, aim.weights.tolist(), strict=True)), floors
        )

    def _best_row(self, aim: _Aim) -> int:
        """If no board keeps to its floors, the best that does not."""
        is_allowed = (self._totals >= aim.floors).all(axis=1)
        return int(np.lexsort((self._totals @ aim.weights, is_allowed))[-1])

    def _picked(self) -> dict[int, _Aim]:
        """The rows of the boards to show, each with an aim that picks it."""
        picked: dict[int, _Aim] = {}
        for aim in self._aims:
            row = self._best_row(aim)
            others, totals = self._totals[list(picked)], self._totals[row]
            is_known = (others >= totals * (1 - _ALIKE)).all(axis=1).any()
            if not is_known and (totals >= aim.floors).all():
                picked[row] = aim
        return picked

    def _top_up(self) -> None:
        """The last improvement may merge boards. Those found before fill the widest gaps."""
        points, others = self._totals / self._units, list(range(len(self._totals)))
        while others and 0 < len(picked := list(self._picked())) < _FEWEST_BOARDS:
            distances = np.linalg.norm(points[others][:, None] - points[picked], axis=2)
            row = others.pop(int(distances.min(axis=1).argmax()))
            self._aims.append(self._aim(np.ones(len(MAIN_STATS)), self._totals[row]))

    def _gaps(self, count: int) -> list[_Aim]:
        """Aims for the gaps whose middles are farthest from every board, and every earlier try."""
        picked, points = self._picked(), self._totals / self._units
        pairs = list(combinations(picked, 2))
        middles = np.array([(points[first] + points[second]) / 2 for first, second in pairs])
        aims = []
        for _ in range(count if pairs else 0):
            taken = np.array([*points[list(picked)], *self._tried])
            distances = np.linalg.norm(middles[:, None] - taken, axis=2).min(axis=1)
            if not distances.any():
                break
            first, second = pairs[distances.argmax()]
            self._tried.append(middles[distances.argmax()])

            step = points[first] - points[second]
            shares = (picked[first].weights + picked[second].weights) * self._units
            shares = np.maximum(_LEAST_WEIGHT, shares - step * (shares @ step) / (step @ step))
            lows = np.minimum(points[first], points[second]) + _INTO_GAP * abs(step)
            is_traded = _EACH[step.argmax()] + _EACH[step.argmin()] > 0
            aims.append(self._aim(shares, is_traded * lows * self._units))
        return aims

    def _search(self, aims: Sequence[_Aim]) -> None:
        def search(job: tuple[int, _Aim]) -> Array:
            seed, aim = job
            start = self._builds[self._best_row(aim)]
            if self._effort.is_over:
                return start
            searcher = self._setting.searcher(seed, self._objective(aim))
            return searcher.search(start, self._effort.of(_SEARCH))[0]

        self._keep(self._effort.map(search, [(self._next_seed(), aim) for aim in aims]))

    def _improve(self) -> None:
        def polish(job: tuple[int, int, Array]) -> Array:
            seed, row, one = job
            if self._effort.is_over:
                return self._builds[row]
            aim = self._aim(one, self._totals[row] * (1 - one))
            searcher = self._setting.searcher(seed, self._objective(aim))
            return searcher.polish(self._builds[row], self._effort.of(_POLISH))[0]

        jobs = [(self._next_seed(), row, one) for row in self._picked() for one in _EACH]
        self._keep(self._effort.map(polish, jobs))

    def _next_seed(self) -> int:
        self._jobs += 1
        return self._effort.seed + 1000 * self._jobs

    def _keep(self, builds: Sequence[Array]) -> None:
        for build in builds:
            if self._scorer.standing_of(build) >= 0:
                self._builds.append(build)
                totals = self._scorer.totals_of(build)[: len(MAIN_STATS)]
                self._totals = np.vstack([self._totals, totals])
