"""The grid as the engine sees it. Scores are on a log scale, since builds differ by factors."""

import math
from typing import Annotated, NamedTuple

from minmaxer.games.qup import moves
from minmaxer.games.qup.moves import Room
from minmaxer.games.qup.scoring import (
    MOST_SAMPLES,
    PROOF_SAMPLES,
    Aims,
    Bench,
    Tally,
    adopt,
    measure,
)
from minmaxer.games.qup.tables import OFF_GRID
from minmaxer.jit import Array, Float, Int, inline, kernel, whole
from minmaxer.search.chain import Chain, below
from minmaxer.search.game import Game

_FEWEST_SAMPLES, _USUAL_SAMPLES = 6, 64
_DOUBT, _DOUBT_IN_PROOF = 1.0, 1.5
_NOISE = 0.25  # about that of one sample, in the units of a score


class Work:
    bench: Annotated[Bench, Bench]
    current: Annotated[Tally, Tally]
    trial: Annotated[Tally, Tally]
    best: Annotated[Tally, Tally]
    contender: Annotated[Tally, Tally]
    nothing: Annotated[Tally, Tally]
    first: Int  # the number of this stage's first sample
    samples: Int  # for each build in this stage
    leeway: Float  # the usual loss that the algorithm accepts
    is_same: Annotated[bool, "?"]
    standing: Float
    current_standing: Float


class _Fields(NamedTuple):
    aims: Aims
    room: Room
    scale: float  # below it, scores are about linear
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
        work.trial.samples, needed = _USUAL_SAMPLES, self.scale * math.sinh(bar)
        value = measure(self.aims, build, work.bench, work.nothing, work.trial, 0, needed, _DOUBT)
        if value >= needed:
            work.standing = _standing(self.aims, build, work, chain, value)
        return math.asinh(value / self.scale)

    def standing(self, work: Work, score: float) -> float:
        return work.standing

    def begin(self, build: Array, work: Work, chain: Chain) -> float:
        """New dice, so that luck does not stick; and the colder the search, the more of them."""
        wanted = (_NOISE / max(work.leeway, _NOISE / 100)) ** 2
        work.samples = work.current.samples = int(max(_FEWEST_SAMPLES, min(wanted, MOST_SAMPLES)))
        work.first = PROOF_SAMPLES + MOST_SAMPLES * below(chain, 2**31)
        value = measure(
            self.aims, build, work.bench, work.nothing, work.current, work.first, -math.inf, 0.0
        )
        work.standing = work.current_standing = _standing(self.aims, build, work, chain, value)
        return math.asinh(value / self.scale)

    def propose(self, build: Array, trial: Array, work: Work, chain: Chain, bar: float) -> float:
        self.copy(build, trial)
        self.mutate(trial, work, chain)
        return _compare(self.aims, self.scale, trial, work, chain, bar)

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
                return _compare(self.aims, self.scale, trial, work, chain, bar)
        return math.nan


@kernel
def _compare(aims: Aims, scale: float, trial: Array, work: Work, chain: Chain, bar: float) -> float:
    loss = math.asinh(work.current.value / scale) - bar
    work.leeway += 0.02 * (min(loss, 10.0) - work.leeway)
    work.trial.samples, needed = work.samples, scale * math.sinh(bar)
    value = measure(aims, trial, work.bench, work.current, work.trial, work.first, needed, _DOUBT)
    work.is_same, score = work.bench.is_same, math.asinh(value / scale)
    if value < needed and not work.is_same:
        return min(score, bar - 1e-9)
    if work.is_same:
        work.standing = min(work.current_standing, chain.best)
    else:
        work.standing = _standing(aims, trial, work, chain, value)
    return score


@inline
def _standing(aims: Aims, build: Array, work: Work, chain: Chain, value: float) -> float:
    if value <= chain.best:
        return value
    work.contender.samples = PROOF_SAMPLES
    needed = chain.best + 1e-9 * abs(chain.best) if chain.best > -math.inf else chain.best
    proved = measure(aims, build, work.bench, work.best, work.contender, 0, needed, _DOUBT_IN_PROOF)
    if proved < needed or work.bench.is_same:
        return min(proved, chain.best)
    adopt(work.contender, work.best)
    return proved


def proved_value(game: Qup, build: Array, work: Work) -> float:
    """The standing of a build."""
    work.contender.samples = PROOF_SAMPLES
    return measure(game.aims, build, work.bench, work.nothing, work.contender, 0, -math.inf, 0.0)
