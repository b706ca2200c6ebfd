"""Finds a small layout whose first flip tells the readings apart, be it won or lost.

It climbs on the entropy of the flip's Q over the readings. No layout in which chance has a part is
proposed, so the Q that the game shows can be trusted.
"""

import math
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from minmaxer.games.qup.grid import ranks
from minmaxer.games.qup.measuring import Meter
from minmaxer.games.qup.model import PATHS, Build, Reading
from minmaxer.games.qup.tables import OFF_GRID, array_of, changed_to
from minmaxer.jit import Array

_MOST_NODES = 5
_FOR_A_NODE = 0.04  # bits that it must add
_PLAYS, _MOST_STEPS, _RESTARTS = 120_000, 12_000, 6  # a step plays under each reading
_BESIDE = 0.75  # of the moves go next to another node
_ANY_CELL = 61  # the rest stay within so many cells of the centre


def propose_layout(build: Build, readings: Sequence[Reading]) -> Build | None:
    """None if no layout was found that tells any two of them apart."""
    if len(readings) < 2:
        return None
    search = _Search(replace(build, layout={}), readings)
    steps = min(_MOST_STEPS, _PLAYS // len(readings)) // _RESTARTS
    best = max((search.climb(steps) for _ in range(_RESTARTS)), key=search.worth)
    return changed_to(build, best) if search.bits(best) > 0 else None


class _Search:
    """Hill climbing from the empty grid."""

    def __init__(self, build: Build, readings: Sequence[Reading]) -> None:
        self._meter, self._empty = Meter(build, readings, 0, paths=PATHS[:2]), array_of(build)
        self._movable = [at for at, x in enumerate(build.nodes) if x.cell is None and not x.is_item]
        self._nodes, self._dice = len(build.nodes), random.Random(0)
        self._neighbours = ranks("neighbours", build.radius) >= 0
        # A node without numbers might fire its neighbours.
        self._is_free: Array = self._neighbours[list(build.blocked)].sum(axis=0) == 0
        fixed = [node.cell for node in build.nodes if node.cell is not None]
        self._is_free[[*build.blocked, *fixed]] = False

    def climb(self, steps: int) -> Array:
        array, worth = self._empty, self.worth(self._empty)
        for _ in range(steps if self._movable else 0):
            changed = array.copy()
            for _ in range(self._dice.randint(1, 3)):
                self._change(changed)
            if (its_worth := self.worth(changed)) >= worth:
                array, worth = changed, its_worth
        for node in self._movable:
            changed = array.copy()
            changed[node] = OFF_GRID
            array = max(array, changed, key=self.worth)
        return array

    def worth(self, array: Array) -> float:
        placed = int((array[self._movable] != OFF_GRID).sum())
        bits = self.bits(array) if placed <= _MOST_NODES else -math.inf
        # Until it tells anything, nodes cost nothing, so that it can drift.
        return bits - _FOR_A_NODE * placed if bits else 0.0

    def bits(self, array: Array) -> float:
        """What a flip tells. Figures that differ in their first digits are the safest.

        Some rules show only on a win, or only on a loss, so the two should tell different things.
        """
        paid = []
        for reading in range(len(self._meter.readings)):
            if (each := self._meter.sure_q(array, reading)) is None:
                return -math.inf
            paid.append(each[:2].tolist())
        results = list(zip(*paid, strict=True))
        whole = sum(_entropy(map(round, each)) for each in results)
        rough = sum(_entropy(f"{round(q):.3g}" for q in each) for each in results)
        together = _entropy((round(won), round(lost)) for won, lost in paid)
        return (3 * whole + rough) / 8 + together

    def _change(self, array: Array) -> None:
        dice = self._dice
        placed = [node for node in self._movable if array[node] != OFF_GRID]
        if placed and (len(placed) >= _MOST_NODES or dice.random() < 0.3):
            array[dice.choice(placed)] = OFF_GRID
            if dice.random() < 0.4:
                return
        taken = [cell for cell in array[: self._nodes].tolist() if cell != OFF_GRID]
        cell = dice.randrange(min(_ANY_CELL, len(self._is_free)))
        if taken and dice.random() < _BESIDE:
            cell = dice.choice(np.flatnonzero(self._neighbours[dice.choice(taken)]).tolist())
        if self._is_free[cell] and cell not in taken:
            array[dice.choice(self._movable)] = cell


def _entropy(values: Iterable[object]) -> float:
    counts = Counter(values)
    total = counts.total()
    return sum(count / total * math.log2(total / count) for count in counts.values())
