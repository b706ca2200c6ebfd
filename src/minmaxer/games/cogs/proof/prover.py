"""The proof as a whole: a tree for each team and each interval, of which the highest grows."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from minmaxer.games.cogs.model import SLOTS, Kind
from minmaxer.games.cogs.proof.boards import board_of
from minmaxer.games.cogs.proof.branches import Branches
from minmaxer.games.cogs.proof.placements import Placement, Relaxation
from minmaxer.games.cogs.proof.planes import PRODUCT_STATS, PRODUCTS, Plane, derive, factors
from minmaxer.games.cogs.proof.relaxing import Items
from minmaxer.games.cogs.proof.teams import Team, lanes_that_matter, stacked, teams_of
from minmaxer.games.cogs.proof.tree import DEEPEST
from minmaxer.games.cogs.searches import Searcher
from minmaxer.games.cogs.tables import BUILD, FLAGGY
from minmaxer.jit import Array, duplicate, new_record
from minmaxer.run.proofs import Prover

_MATCHING_COST = 400  # in evaluations of the search
_STEP, _FIRST_STEP, _DOLL_WORK = 400, 8, 400  # in matchings
_POLISH = 100_000  # evaluations, for a leaf's board
_TUNINGS = 3
_INTERVALS = (0, 0.6, 0.9, 1, 1.1, 1.5, math.inf)  # of z, which is 1 on a good board
# A node is done with once it is within this share of the score, or of the gap, above a leaf.
_OF_SCORE, _OF_GAP = 1e-6, 0.05
_ROUNDING = 1e-10


@dataclass
class _Case:
    """The boards that have one team, and lie in one plane's intervals."""

    team: Team
    plane: Plane
    branches: Branches
    turns: int = 0


class BoardProver(Prover):
    """A bound on the score of every board within the limits, however many swaps it takes."""

    def __init__(self, searcher: Searcher) -> None:
        self._game = game = searcher.game
        self._tables, self._searcher = game.tables, searcher
        self._items = items = Items(game.tables)
        self._placement = new_record(Placement)
        self._placement.best_first[: len(items.cogs)] = np.arange(len(items.cogs))
        self._highest_sums = sums = items.highest_sums()
        exp, speed = (math.prod(factors(game.tables, sums, each)) for each in range(PRODUCTS))
        totals = sums[BUILD], sums[FLAGGY], exp, sums[-1], speed
        super().__init__(game.start, float(game.tables.weights @ totals) * (1 + _ROUNDING))

        self._boosts_only = items.boosts_only()
        self._relaxations: dict[bytes, Relaxation] = {}
        self._dolls: dict[tuple[bytes, bytes], float] = {}
        self._best_leaf = self._unproved = -math.inf
        self._hint: list[int] = []
        self._doll(new_record(Plane), np.zeros((0, 4)), 0)  # compiles

    def steps(self) -> Iterator[None]:
        self._hint = self._slots_to_try_first()
        planes = self._planes(self._tuned_plane())
        cases = []
        for plane, size in product(planes, self._items.counts):
            for team in teams_of(self._tables, self._items.characters, size, plane.slopes):
                cases.append(_Case(team, plane, self._branches(team, plane)))
        while True:
            highest = max(case.branches.bound for case in cases)
            self.bound = min(self.bound, max(highest, self._unproved) * (1 + _ROUNDING))
            yield
            growing = [case for case in cases if case.branches.can_grow]
            if not growing:
                return
            self._grow(max(growing, key=lambda case: case.branches.bound))

    def _grow(self, case: _Case) -> None:
        branches, before = case.branches, self._placement.solved
        if case.turns < 2:  # most cases are done with after their first turn
            self._bound_the_unplaced(case, _DOLL_WORK if case.turns else 0)
        lead = max(0.0, self._best_leaf - self.standing)
        tolerance = max(_OF_SCORE * self.standing, _OF_GAP * lead)
        work = _STEP if case.turns else _FIRST_STEP
        branches.grow(work, self.standing + lead + tolerance, tolerance)
        case.turns += 1
        self.spent += _MATCHING_COST * (self._placement.solved - before + _FIRST_STEP)
        if branches.tree.is_leaf_new:
            branches.tree.is_leaf_new, self._best_leaf = False, float(branches.tree.best_leaf)
            self._try_leaf(case)

    def _try_leaf(self, case: _Case) -> None:
        board = board_of(self._tables, case.branches.tree, case.team.items, self._items.cogs)
        if board is not None:
            self.offer(*self._searcher.polish(board, _POLISH))
            self.spent += _POLISH

    def _branches(self, team: Team, plane: Plane) -> Branches:
        if (key := team.rates.tobytes()) not in self._relaxations:
            self._relaxations[key] = self._items.relaxation(team.rates)
        relaxation = self._relaxations[key]
        return Branches(
            self._game, relaxation, self._placement, plane, team.rates, math.inf, self._hint
        )

    def _bound_the_unplaced(self, case: _Case, work: int) -> None:
        """What the characters that a node has not placed can add to it."""
        rates, tree, lanes = case.team.rates, case.branches.tree, lanes_that_matter(self._tables)
        for depth in range(min(len(rates), DEEPEST + 1)):
            if depth and len(lanes) == 1:
                case.branches.set_rates(depth, stacked(rates, depth, lanes[0]))
            else:
                tree.unplaced[depth] = self._doll(case.plane, rates[depth:], work if depth else 0)

    def _doll(self, plane: Plane, rates: Array, work: int) -> float:
        """The most that these characters yield with every booster to themselves.

        This is Russian doll search (Verfaillie, Lemaitre and Schiex, 1996): each doll's tree uses
        the bounds of the smaller ones. With no `work`, it is the sum of what each yields alone.
        """
        if len(rates) > 1 and not work:
            return sum(self._doll(plane, each[None], 0) for each in rates)
        key = plane.slopes.tobytes(), rates.tobytes()
        if key not in self._dolls:
            ceiling = self._doll(plane, rates, 0) + plane.constant if len(rates) > 1 else math.inf
            doll = Branches(
                self._game, self._boosts_only, self._placement, plane, rates, ceiling, self._hint
            )
            doll.tree.keeps_plane, doll.tree.unplaced[0] = True, math.inf if len(rates) else 0
            for depth in range(1, min(len(rates), DEEPEST + 1)):
                doll.tree.unplaced[depth] = self._doll(plane, rates[depth:], work)
            end, tolerance = self._placement.solved + _DOLL_WORK, 1e-3 * max(0.0, self.standing)
            while doll.can_grow and self._placement.solved < end:
                doll.grow(end - self._placement.solved, doll.tree.best_leaf + tolerance, tolerance)
            self._dolls[key] = doll.bound - plane.constant
        return self._dolls[key]

    def _slots_to_try_first(self) -> list[int]:
        """Those of the best board's characters, strongest first, and then the others."""
        tables, board = self._tables, self.best[:SLOTS]
        is_character = tables.kind[board] == Kind.CHARACTER
        totals = np.maximum(self._searcher.sums_of(self.best)[:4], 1e-300)
        lanes = lanes_that_matter(tables)
        strengths = (tables.rates[board] / totals)[:, lanes].sum(axis=1)
        slots = tables.places[: tables.slot_count].tolist()
        return sorted(slots, key=lambda slot: (not is_character[slot], -strengths[slot]))

    def _tuned_plane(self) -> Plane:
        """Its tangents and multipliers are those that suit the best board's slots."""
        tables, plane, sums = self._tables, new_record(Plane), self._searcher.sums_of(self.best)
        for each in range(PRODUCTS):
            pairs = zip(factors(tables, sums, each), self._highest_factors(each), strict=True)
            plane.units[each] = [max(now, 1e-3 * most, 1e-100) for now, most in pairs]
        plane.low[:] = plane.high[:] = 1
        derive(tables, plane)
        on_board = set(self.best[:SLOTS].tolist()).intersection(self._items.characters)
        team = teams_of(tables, sorted(on_board), len(on_board), plane.slopes)[0]
        for _ in range(_TUNINGS if len(on_board) <= DEEPEST else 0):
            branches = self._branches(team, plane)
            branches.tree.planes[0] = plane
            branches.grow(1, self.standing, math.inf)
            np.asarray(plane)[...] = branches.tree.planes[0]
        return plane

    def _planes(self, tuned: Plane) -> list[Plane]:
        planes = []
        for intervals in product(*(self._intervals(tuned, each) for each in range(PRODUCTS))):
            plane = duplicate(tuned)
            plane.low[:], plane.high[:] = np.transpose(intervals)
            derive(self._tables, plane)
            planes.append(plane)
        return planes

    def _intervals(self, plane: Plane, product: int) -> Sequence[tuple[float, float]]:
        """They cover the z of every board that keeps to the floors and may beat the best."""
        tables, stat, units = self._tables, PRODUCT_STATS[product], plane.units[product]
        highest = float(np.mean(self._highest_factors(product) / units)) * (1 + _ROUNDING)
        least = tables.floors[stat]
        if tables.weights[stat] and np.count_nonzero(tables.weights) == 1:
            least, self._unproved = max(least, self.standing / tables.weights[stat]), self.standing
        lowest = min(highest, math.sqrt(least / units.prod()) * (1 - 1e-8))
        inner = [z for z in _INTERVALS if lowest + 1e-3 < z < highest]
        matters = tables.weights[stat] or tables.floors[stat]
        return list(pairwise([lowest, *(inner if matters else []), highest]))

    def _highest_factors(self, product: int) -> Array:
        return np.array(factors(self._tables, self._highest_sums, product))


def proved_best(searcher: Searcher, build: Array, work: int) -> Array:
    """The best build that so much work on a proof knows of. `build` is legal."""
    if not work or searcher.standing_of(build) < 0:
        return build
    prover = BoardProver(searcher)
    prover.offer(build, searcher.standing_of(build))
    while not prover.is_done and prover.spent < work:
        prover.advance()
    return prover.best
