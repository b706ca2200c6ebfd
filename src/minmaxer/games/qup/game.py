"""The grid as the engine sees it."""

import math
from typing import NamedTuple

from minmaxer.games.qup import moves
from minmaxer.games.qup.judging import (
    USUAL_LEVEL,
    Work,
    adopt_trial,
    confirmed_value,
    score_after,
    score_of,
    set_rule,
)
from minmaxer.games.qup.moves import MoveTables
from minmaxer.games.qup.scoring import Objective
from minmaxer.games.qup.tables import OFF_GRID
from minmaxer.jit import Array, whole
from minmaxer.search.chain import Chain, below
from minmaxer.search.game import NO_THRESHOLD, Searchable


class _Fields(NamedTuple):
    """The data that `Qup` is compiled with."""

    objective: Objective
    allowed: MoveTables
    classic: bool  # only the original's moves are made


class Qup(_Fields, Searchable):
    """The scorer and moves of the node grid, for the algorithms."""

    __slots__ = ()

    def randomize(self, build: Array, work: Work, chain: Chain) -> None:
        moves.scatter(self.allowed, self.objective.ranks, build, chain)

    def mutate(self, build: Array, work: Work, chain: Chain) -> None:
        moves.change(self.allowed, self.objective.ranks, build, self.classic, chain)

    def crossover(
        self, mother: Array, father: Array, child: Array, work: Work, chain: Chain
    ) -> None:
        self.copy(father if below(chain, 2) else mother, child)  # for the upgrades
        for node in self.allowed.movable:
            child[node] = mother[node]
        for node in self.allowed.movable:
            if below(chain, 2):
                moves.place(self.allowed, child, node, whole(father[node]))

    def score(self, build: Array, work: Work, chain: Chain, threshold: float) -> float:
        return score_of(self.objective, build, work, chain, threshold, USUAL_LEVEL)

    def standing(self, work: Work, score: float) -> float:
        return work.standing

    def begin(self, build: Array, work: Work, chain: Chain) -> float:
        set_rule(self.objective, work, chain)
        level = work.sampling.top_level
        score = score_of(self.objective, build, work, chain, NO_THRESHOLD, level)
        adopt_trial(self.objective, work)
        return score

    def propose(
        self, build: Array, trial: Array, work: Work, chain: Chain, threshold: float
    ) -> float:
        self.copy(build, trial)
        self.mutate(trial, work, chain)
        return score_after(self.objective, build, trial, work, chain, threshold)

    def commit(self, build: Array, trial: Array, work: Work) -> None:
        self.copy(trial, build)
        adopt_trial(self.objective, work)

    def count_changes(self, build: Array, work: Work) -> int:
        return (
            len(self.allowed.movable) * (len(self.allowed.is_free) + 1)
            + (len(self.allowed.steps) + 1) ** 2
        )

    def propose_change(
        self, build: Array, trial: Array, work: Work, chain: Chain, threshold: float, number: int
    ) -> float:
        """Each node to each cell or off the grid, then a point from each track to each other."""
        allowed, places = self.allowed, len(self.allowed.movable) * (len(self.allowed.is_free) + 1)
        self.copy(build, trial)
        if number >= places:
            source, target = divmod(number - places, len(allowed.steps) + 1)
            moves.shift_points(allowed, trial, source - 1, target - 1, 1)
        elif number < len(allowed.movable):
            trial[allowed.movable[number]] = OFF_GRID
        else:
            cell, index = divmod(number, len(allowed.movable))
            moves.place(allowed, trial, allowed.movable[index], cell - 1)
        for place in range(len(build)):
            if trial[place] != build[place]:
                return score_after(self.objective, build, trial, work, chain, threshold)
        return math.nan


def standing_of(game: Qup, build: Array, work: Work) -> float:
    return confirmed_value(game.objective, build, work)
