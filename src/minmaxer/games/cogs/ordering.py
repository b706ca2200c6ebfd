"""Orders a plan's swaps so that its gains come early and its dips are shallow.

Each swap brings one place what it is to end up with. Any order of those takes as many swaps, so a
beam search picks the order.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from minmaxer.games.cogs.game import Cogs
from minmaxer.games.cogs.model import RACK, SLOTS, Kind
from minmaxer.games.cogs.objectives import FLOOR_SLACK, MAIN_STATS, Objective
from minmaxer.games.cogs.plan import Plan, contents_on_the_way, plan_for, plan_of
from minmaxer.games.cogs.searches import Scorer
from minmaxer.games.cogs.setting import Setting
from minmaxer.games.cogs.tables import tables_for
from minmaxer.games.cogs.totals import STATS
from minmaxer.jit import Array

# What it costs, beside the score itself, to stand below both ends of the plan by a share: of the
# score, and of each total. The first is also squared, which makes one deep dip worse than two.
_SCORE_DIP, _DEEP_DIP, _TOTAL_DIP = 4, 100, 0.3
_CROWDED = 1e3  # and to have too many characters on the board
_TOTAL = 0.01  # each total counts a little, whether or not the score has it
_TINY = 1e-300
_SWAPS_FOR_A_DIP = 50  # so one more swap is worth a dip of 2% less
_REAL_GAIN = 0.08  # of the whole plan's
_SLIGHT = 0.005  # a total may be down by so much at a good place to stop


@dataclass(frozen=True)
class Candidate:
    """One of some boards that score the same."""

    build: Array
    handicap: float = 0  # in swaps, for being worse at what the score leaves out


@dataclass(frozen=True)
class _Order:
    """Pairs of places, the sum of the values on the way, and the score's deepest dip."""

    pairs: list[tuple[int, int]]
    value: float
    dip: float


class Planner:
    """Turns the builds of one save into plans. It is for one thread at a time."""

    def __init__(self, setting: Setting) -> None:
        self._setting, workshop = setting, setting.workshop
        # Here an item's number is its place in the save.
        places = list(range(len(workshop.cogs)))
        self._tables = tables_for(workshop, places, setting.objective, setting.limits, False)
        self._scorer = Scorer(Cogs(self._tables, setting.game.start))
        self._keys = np.random.default_rng(0).integers(2**62, size=len(places))

    def plan(self, candidates: Sequence[Candidate], objective: Objective, width: int) -> Plan:
        """To one of the candidates. `width` is that of the beam.

        It is the shortest, unless one that is hardly longer has a much shallower dip.
        """
        workshop, pinned = self._setting.workshop, self._setting.limits.pinned
        weights = np.array([objective.weights.get(stat, 0) for stat in STATS])
        plans = [plan_for(workshop, self._setting.layout_of(x.build), pinned) for x in candidates]
        best, lowest = plans[0], math.inf
        for plan, candidate in zip(plans, candidates, strict=True) if len(plans) > 1 else ():
            cost = len(plan.swaps) + candidate.handicap
            if cost < lowest:
                cost += _SWAPS_FOR_A_DIP * self._best_order(plan, weights, 1).dip
            if cost < lowest:
                best, lowest = plan, cost
        best = plan_of(workshop, self._best_order(best, weights, width).pairs)
        return replace(best, stops=self._stops(best, objective, weights))

    def _stops(self, plan: Plan, objective: Objective, weights: Array) -> tuple[int, ...]:
        """At each, the limits hold, and neither the score nor a total is below both ends.

        Of such places, those are marked that bring a real gain, or are the last before a dip.
        """
        boards = np.array(list(contents_on_the_way(plan)))
        totals = self._scorer.totals_of(boards)
        scores, main = totals @ weights, totals[:, : len(MAIN_STATS)]
        floors = np.array([objective.floors.get(stat, 0) for stat in STATS]) * (1 - FLOOR_SLACK)
        is_safe = (main >= np.minimum(main[0], main[-1]) * (1 - _SLIGHT)).all(axis=1)
        is_safe &= scores >= min(scores[0], scores[-1])
        is_safe &= (totals >= floors).all(axis=1) & (self._extra_characters(boards) == 0)
        stops, latest, last = [], 0, len(plan.swaps)
        for count in range(1, last):
            gain = scores[count] - scores[latest]
            is_real = gain > _REAL_GAIN * abs(scores[-1] - scores[0])
            has_changed = (main[count] > main[latest] * (1 + _SLIGHT)).any()
            is_last = has_changed and gain >= 0 and not is_safe[count + 1]
            if is_safe[count] and (is_real or is_last):
                stops.append(latest := count)
        return (*stops, last) if last else ()

    def _extra_characters(self, boards: Array) -> Array:
        characters = (self._tables.kind[boards[:, :SLOTS]] == Kind.CHARACTER).sum(axis=1)
        extra: Array = np.maximum(0, characters - self._tables.most_characters)
        return extra

    def _best_order(self, plan: Plan, weights: Array, width: int) -> _Order:
        """Searching back from the end finds the gains that lie behind a dip."""
        saved = np.arange(len(plan.place_of))
        wanted = np.argsort([plan.place_of[cog] for cog in range(len(saved))])
        ends = self._scorer.totals_of(np.array([saved, wanted]))
        forth = self._beam_search(saved, wanted, ends, weights, width)
        back = self._beam_search(wanted, saved, ends, weights, width)
        if forth.value >= back.value:
            return forth
        return replace(back, pairs=back.pairs[::-1])

    def _beam_search(
        self, first: Array, last: Array, ends: Array, weights: Array, width: int
    ) -> _Order:
        kinds, is_rack = self._tables.kind, np.isin(np.arange(len(first)), RACK)
        held = first.astype(np.uint16)[None]  # what is on each place, in each order of the beam
        values, deepest = self._values(held, ends, weights)
        orders: list[list[tuple[int, int]]] = [[]]
        while (held[0] != last).any():
            rows, targets = np.nonzero(held != last)
            sources = held.argsort(axis=1, kind="stable")[rows, last[targets]]
            is_legal = ~is_rack[sources] | (kinds[held[rows, targets]] != Kind.COG)
            rows, targets, sources = rows[is_legal], targets[is_legal], sources[is_legal]
            after, each = held[rows], np.arange(len(rows))
            after[each, targets], after[each, sources] = held[rows, sources], held[rows, targets]

            gains, dips = self._values(after, ends, weights)
            values, deepest = values[rows] + gains, np.maximum(deepest[rows], dips)
            best_first = np.argsort(-values, kind="stable")[: 4 * width]
            firsts = np.unique(after[best_first] @ self._keys, return_index=True)[1]
            kept = best_first[np.sort(firsts)[:width]]
            held, values, deepest = after[kept], values[kept], deepest[kept]
            orders = [[*orders[rows[x]], (int(sources[x]), int(targets[x]))] for x in kept]
        return _Order(orders[0], float(values[0]), float(deepest[0]))

    def _values(self, boards: Array, ends: Array, weights: Array) -> tuple[Array, Array]:
        """How good it would be to stop at each of these, and how far its score has dipped."""
        totals, main = self._scorer.totals_of(boards), slice(len(MAIN_STATS))
        unit = max(_TINY, (ends @ weights).max())
        scores = np.minimum(1, totals @ weights / unit)
        dips = np.maximum(0, (ends @ weights).min() / unit - scores)
        values = scores - dips * (_SCORE_DIP + _DEEP_DIP * dips)

        units = np.maximum(_TINY, ends[:, main].max(axis=0))
        shares = totals[:, main] / units
        losses = np.maximum(0, ends[:, main].min(axis=0) / units - shares)
        values += (_TOTAL * np.minimum(1, shares) - _TOTAL_DIP * losses).sum(axis=1)
        return values - _CROWDED * self._extra_characters(boards), dips
