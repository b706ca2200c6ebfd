"""A tree with its heap, as Python holds it."""

import math
from collections.abc import Sequence

import numpy as np

from minmaxer.games.cogs.game import Cogs
from minmaxer.games.cogs.model import SLOTS
from minmaxer.games.cogs.proof.placements import Placement, Relaxation
from minmaxer.games.cogs.proof.planes import Plane
from minmaxer.games.cogs.proof.tree import DEEPEST, ROOT, Tree, child_of, grow
from minmaxer.jit import Array, Entry, new_record

_FIRST_ROOM = 4 * SLOTS
_MOST_NODES = 2**22  # which take 64 MB


class Branches:
    """The branch and bound for one team under one plane."""

    def __init__(
        self,
        game: Cogs,
        relaxation: Relaxation,
        placement: Placement,
        plane: Plane,
        rates: Array,
        ceiling: float,
        hint: Sequence[int],
    ) -> None:
        """`ceiling` is a bound that is known already, and `hint` has good slots to start with."""
        self.tree = tree = new_record(Tree)
        np.asarray(tree.plane)[...] = plane
        tree.characters = len(rates)
        for depth in range(DEEPEST + 1):
            self.set_rates(depth, rates[:depth])
        tree.highest[:] = tree.closed = tree.best_leaf = -math.inf
        self._bounds, self._nodes = np.zeros(_FIRST_ROOM), np.zeros(_FIRST_ROOM, np.int64)
        self._hint = ROOT
        for slot in hint[: min(len(rates), DEEPEST)]:
            self._hint = child_of(self._hint, slot)
        self._bounds[:2], self._nodes[:2], tree.open_nodes = ceiling, (self._hint, ROOT), 2
        self._grow = Entry(grow, game, relaxation, placement, tree, self._bounds, self._nodes, 0, 0)

    @property
    def bound(self) -> float:
        return float(max(self.tree.closed, self._bounds[0] if self.tree.open_nodes else -math.inf))

    @property
    def can_grow(self) -> bool:
        return 0 < self.tree.open_nodes <= _MOST_NODES - SLOTS

    def set_rates(self, depth: int, rates: Array) -> None:
        """Those that the placed characters have in the nodes of this depth."""
        self.tree.rates[depth * DEEPEST : depth * DEEPEST + len(rates)] = rates

    def grow(self, work: int, enough: float, tolerance: float) -> None:
        if self.tree.open_nodes > len(self._nodes) - SLOTS:
            self._bounds = np.resize(self._bounds, 2 * len(self._bounds))
            self._nodes = np.resize(self._nodes, 2 * len(self._nodes))
        self.tree.enough, self.tree.tolerance = enough, tolerance
        self._grow(self._bounds, self._nodes, self._hint, work)
        self._hint = 0
