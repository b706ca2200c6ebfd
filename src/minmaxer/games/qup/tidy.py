"""Undoes what a search changed for nothing, so that the player has as few steps as will do."""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from minmaxer.games.qup.evaluation import weights_for
from minmaxer.games.qup.goals import Goal
from minmaxer.games.qup.grid import cells_within, ranks, ring_of
from minmaxer.games.qup.measuring import Meter, gain_between, totals_of
from minmaxer.games.qup.model import Build, Reading
from minmaxer.games.qup.tables import OFF_GRID, array_of
from minmaxer.jit import Array
from minmaxer.search.estimates import Estimate
from minmaxer.search.sequential import estimate_of

_SAMPLES = (24, 192, 1536, 6144)  # a change takes only as many as it needs
_SURE = 2.5  # standard errors
_SLIGHT = 0.004  # of a sampled score, that may be given up in all. An exact one gives up nothing
_ROUNDING = 1e-9
_PASSES = 3


class Tidier:
    """Brings builds nearer to the given one, at no cost under any of the readings."""

    def __init__(
        self,
        given: Build,
        goal: Goal,
        readings: Sequence[Reading],
        seed: int,
        must_end: Callable[[], bool],
    ) -> None:
        self._given, self._goal, self._must_end = given, goal, must_end
        self._meter = Meter(given, readings, seed, must_end, passives_act_once=True)
        self._weights = weights_for(goal.objective, given)
        self._own, self._nodes = array_of(given), len(given.nodes)
        self._movable = [at for at, x in enumerate(given.nodes) if x.cell is None and not x.is_item]
        self._found = self._own
        self._known: dict[tuple[int, int], Array] = {}  # its flips, by reading and samples

    def tidied(self, found: Array) -> Array:
        self._found, self._known = found, {}
        array, tried = found.copy(), {found.tobytes()}
        for changes, may_differ in (
            *[(self._returns, True)] * _PASSES,
            (self._refunds, False),
            (self._inward, False),
        ):
            for changed in changes(array):
                if self._must_end():
                    return array
                if changed.tobytes() not in tried:
                    tried.add(changed.tobytes())
                    if self._holds(changed, may_differ) and not self._must_end():
                        array[:] = changed
        return array

    def _returns(self, array: Array) -> Iterator[Array]:
        """Each is made from `array` as it is by then."""
        own, nodes = self._own, self._nodes
        yield np.concatenate([own[:nodes], array[nodes:]])
        for node in (x for x in self._movable if array[x] != own[x]):
            changed = array.copy()
            changed[node] = own[node]
            holders = [x for x in self._movable if array[x] == own[node] != OFF_GRID]
            if not holders:
                yield changed
                continue
            # The node that has its cell goes home too, or trades with it. Or else it leaves.
            if own[holders[0]] == OFF_GRID or own[holders[0]] not in array[:nodes]:
                yield _with(changed, holders[0], own[holders[0]])
            if array[node] != own[node]:
                yield _with(changed, holders[0], array[node])
            if array[node] != own[node]:
                yield _with(array, node, OFF_GRID)

    def _refunds(self, array: Array) -> Iterator[Array]:
        """Each track goes back toward its level. A point that adds even a little stays."""
        own, nodes = self._own, self._nodes
        for track in range(nodes, len(array)):
            for level in range(own[track], array[track], 1 if array[track] > own[track] else -1):
                changed = _with(array, track, level)
                if changed[nodes:].sum() <= (self._goal.points or 0):
                    yield changed
                if array[track] == level:
                    break

    def _inward(self, array: Array) -> Iterator[Array]:
        """For a node that must move, and has no neighbour: the cells that are easier to find."""
        cells = cells_within(self._given.radius)
        neighbours = ranks("neighbours", self._given.radius) >= 0
        for node in (x for x in self._movable if array[x] not in (self._own[x], OFF_GRID)):
            far, taken = int(array[node]), [x for x in array[: self._nodes] if x != OFF_GRID]
            if neighbours[far, taken].any():
                continue
            for cell in (x for x in range(far) if ring_of(cells[x]) < ring_of(cells[far])):
                if array[node] == far and cell not in taken and cell not in self._given.blocked:
                    yield _with(array, node, cell)

    def _holds(self, array: Array, may_differ: bool) -> bool:
        """Unless it `may_differ`, it must play just as the build that was found."""
        unsure = list(range(len(self._meter.readings)))
        stages = _SAMPLES[: len(_SAMPLES) - (len(unsure) > 1)] if may_differ else _SAMPLES[:2]
        for samples in stages:
            for reading in list(unsure):
                gain, score = self._gain(array, reading, samples)
                allowed = abs(score.value) * (_SLIGHT if may_differ and score.error else _ROUNDING)
                doubt = _SURE if may_differ and samples < stages[-1] else 0
                if gain.bound(doubt) < -allowed:
                    return False
                if samples > stages[0] and gain.bound(-doubt) >= -allowed:
                    unsure.remove(reading)
        return True

    def _gain(self, array: Array, reading: int, samples: int) -> tuple[Estimate, Estimate]:
        """Over the build that was found, and that one's score."""
        if (reading, samples) not in self._known:
            self._known[reading, samples] = self._meter.flips(self._found, reading, samples)
        before, after = self._known[reading, samples], self._meter.flips(array, reading, samples)
        was, now = (totals_of(each, *self._weights) for each in (before, after))
        if self._meter.match.flip.was_cut_short or (reading == 0 and self._falls(before, after)):
            return Estimate(-math.inf), estimate_of(was)
        return gain_between(was, now), estimate_of(was)

    def _falls(self, before: Array, after: Array) -> bool:
        """Whether XP or gold drops, where it has a floor that it is not well above."""
        for name, floor in zip(("xp", "gold"), self._goal.floors, strict=True):
            was, now = (totals_of(x, *weights_for(name, self._given)) for x in (before, after))
            if floor and now.mean() < was.mean() and now.mean() - now.std() < floor:
                return True
        return False


def _with(array: Array, place: int, value: int) -> Array:
    changed = array.copy()
    changed[place] = value
    return changed
