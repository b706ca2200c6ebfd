"""The grid as the engine sees it."""

import math
from typing import Annotated, NamedTuple

from minmaxer.games.qup import moves
from minmaxer.games.qup.moves import Room
from minmaxer.games.qup.scoring import (
    MOST_SAMPLES,
    Aims,
    Bench,
    Care,
    Tally,
    adopt,
    measure,
)
from minmaxer.games.qup.tables import OFF_GRID
from minmaxer.jit import Array, Float, kernel, new_record, whole
from minmaxer.search.chain import Chain, below
from minmaxer.search.game import Game

_LENIENCY_TO_BLEND = 0.55  # so some coolings never do, and the others stop before their end
_FINEST, _USUAL = 0.01, 0.03  # tolerances


class Work:
    bench: Annotated[Bench, Bench]
    care: Annotated[Care, Care]
    in_proof: Annotated[Care, Care]
    current: Annotated[Tally, Tally]
    trial: Annotated[Tally, Tally]
    best: Annotated[Tally, Tally]
    contender: Annotated[Tally, Tally]
    nothing: Annotated[Tally, Tally]
    leeway: Float  # the usual loss that the algorithm accepts
    is_same: Annotated[bool, "?"]
    standing: Float
    current_standing: Float


def new_work() -> Work:
    work = new_record(Work)
    work.care.fewest, work.care.tolerance, work.care.doubt = 4, _USUAL, 1
    work.in_proof.fewest, work.in_proof.tolerance, work.in_proof.doubt = 64, 0.004, 1.5
    work.care.most, work.in_proof.most = 64, MOST_SAMPLES
    return work


class _Fields(NamedTuple):
    aims: Aims
    room: Room
    plainly: bool  # only the original's moves


class Qup(_Fields, Game):
    __slots__ = ()

    def randomize(self, build: Array, work: Work, chain: Chain) -> None:
        moves.scatter(self.room, self.aims.ranks, build, chain)

    def mutate(self, build: Array, work: Work, chain: Chain) -> None:
        moves.change(self.room, self.aims.ranks, build, self.plainly, chain)

    def crossover(
        self, mother: Array, father: Array, child: Array, work: Work, chain: Chain
    ) -> None:
        self.copy(father if below(chain, 2) else mother, child)  # for the upgrades
        for node in self.room.movable:
            child[node] = mother[node]
        for node in self.room.movable:
            if below(chain, 2):
                moves.place(self.room, child, node, whole(father[node]))

    def score(self, build: Array, work: Work, chain: Chain, bar: float) -> float:
        score = measure(self.aims, build, work.bench, work.care, work.nothing, work.trial, bar)
        if score >= bar:
            work.standing = _standing(self.aims, build, work, chain, work.trial.value)
        return score

    def standing(self, work: Work, score: float) -> float:
        return work.standing

    def begin(self, build: Array, work: Work, chain: Chain) -> float:
        """New dice, so that luck does not stick; and the colder the search, the more of them."""
        care, tally = work.care, work.current
        care.tolerance = max(_FINEST, work.leeway / 2)
        care.first = MOST_SAMPLES * (1 + below(chain, 2**31))
        care.most = int(min(256, 16 + 1 / care.tolerance))
        blends = len(self.aims.weights) > 1 and chain.leniency > _LENIENCY_TO_BLEND
        care.blend = blends * 1000 ** (chain.leniency - 1)
        score = measure(self.aims, build, work.bench, care, work.nothing, tally, -math.inf)
        work.standing = work.current_standing = _standing(
            self.aims, build, work, chain, tally.value
        )
        return score

    def propose(self, build: Array, trial: Array, work: Work, chain: Chain, bar: float) -> float:
        self.copy(build, trial)
        self.mutate(trial, work, chain)
        return _compare(self.aims, trial, work, chain, bar)

    def commit(self, build: Array, trial: Array, work: Work) -> None:
        self.copy(trial, build)
        work.current_standing = work.standing
        if not work.is_same:
            adopt(work.trial, work.current)

    def count_changes(self, build: Array, work: Work) -> int:
        return (
            len(self.room.movable) * (len(self.room.is_free) + 1) + (len(self.room.steps) + 1) ** 2
        )

    def propose_change(
        self, build: Array, trial: Array, work: Work, chain: Chain, bar: float, number: int
    ) -> float:
        """Each node to each cell or off the grid, then a point from each track to each other."""
        room, places = self.room, len(self.room.movable) * (len(self.room.is_free) + 1)
        self.copy(build, trial)
        if number >= places:
            source, target = divmod(number - places, len(room.steps) + 1)
            moves.shift_points(room, trial, source - 1, target - 1, 1)
        elif number < len(room.movable):
            trial[room.movable[number]] = OFF_GRID
        else:
            cell, index = divmod(number, len(room.movable))
            moves.place(room, trial, room.movable[index], cell - 1)
        for place in range(len(build)):
            if trial[place] != build[place]:
                return _compare(self.aims, trial, work, chain, bar)
        return math.nan


@kernel
def _compare(aims: Aims, trial: Array, work: Work, chain: Chain, bar: float) -> float:
    work.leeway += 0.02 * (min(work.current.score - bar, 10.0) - work.leeway)
    score = measure(aims, trial, work.bench, work.care, work.current, work.trial, bar)
    work.is_same = work.bench.is_same
    if work.is_same:
        work.standing = min(work.current_standing, chain.best)
    elif score >= bar:
        work.standing = _standing(aims, trial, work, chain, work.trial.value)
    return score


@kernel
def _standing(aims: Aims, build: Array, work: Work, chain: Chain, value: float) -> float:
    if value <= chain.best:
        return value
    bench, needed = work.bench, math.asinh(chain.best / aims.scale) + 1e-9
    score = measure(aims, build, bench, work.in_proof, work.best, work.contender, needed)
    if score < needed or bench.is_same:
        return min(aims.scale * math.sinh(score), chain.best)
    adopt(work.contender, work.best)
    return work.best.value


def proved_value(game: Qup, build: Array, work: Work) -> float:
    """The standing of a build."""
    measure(game.aims, build, work.bench, work.in_proof, work.nothing, work.contender, -math.inf)
    return work.contender.value
