"""The grid as the engine sees it."""

import math
from typing import Annotated, NamedTuple

from minmaxer.games.qup import moves
from minmaxer.games.qup.moves import MoveTables
from minmaxer.games.qup.scoring import (
    MOST_SAMPLES,
    Objective,
    Samples,
    SamplingRule,
    Workspace,
    adopt,
    measure,
)
from minmaxer.games.qup.tables import OFF_GRID
from minmaxer.jit import Array, Float, kernel, new_record, whole
from minmaxer.search.chain import Chain, below
from minmaxer.search.game import Searchable

_LENIENCY_TO_BLEND = 0.55  # so some coolings never do, and the others stop before their end
_FINEST, _USUAL = 0.01, 0.03  # tolerances


class Work:
    """A chain's samples of its current and best builds, and its sampling rules."""

    workspace: Annotated[Workspace, Workspace]
    sampling: Annotated[SamplingRule, SamplingRule]
    confirming: Annotated[SamplingRule, SamplingRule]
    current: Annotated[Samples, Samples]
    trial: Annotated[Samples, Samples]
    best: Annotated[Samples, Samples]
    contender: Annotated[Samples, Samples]
    nothing: Annotated[Samples, Samples]
    usual_loss: Float  # the usual loss that the algorithm accepts
    is_same: Annotated[bool, "?"]
    standing: Float
    current_standing: Float


# The parts of `Work` that each evaluation fills anew.
SCRATCH = ("work.workspace", "work.trial", "work.contender", "work.nothing")


def new_work() -> Work:
    work = new_record(Work)
    work.sampling.fewest, work.sampling.tolerance, work.sampling.sigmas = 4, _USUAL, 1
    work.confirming.fewest, work.confirming.tolerance, work.confirming.sigmas = 64, 0.004, 1.5
    work.sampling.most, work.confirming.most = 64, MOST_SAMPLES
    return work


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
        score = measure(
            self.objective,
            build,
            work.workspace,
            work.sampling,
            work.nothing,
            work.trial,
            threshold,
        )
        if score >= threshold:
            work.standing = _standing(self.objective, build, work, chain, work.trial.value)
        return score

    def standing(self, work: Work, score: float) -> float:
        return work.standing

    def begin(self, build: Array, work: Work, chain: Chain) -> float:
        """New samples, so that luck does not stick; and the colder the search, the more of them."""
        sampling, samples = work.sampling, work.current
        sampling.tolerance = max(_FINEST, work.usual_loss / 2)
        sampling.first = MOST_SAMPLES * (1 + below(chain, 2**31))
        sampling.most = int(min(256, 16 + 1 / sampling.tolerance))
        blends = len(self.objective.weights) > 1 and chain.leniency > _LENIENCY_TO_BLEND
        sampling.blend = blends * 1000 ** (chain.leniency - 1)
        score = measure(
            self.objective, build, work.workspace, sampling, work.nothing, samples, -math.inf
        )
        work.standing = work.current_standing = _standing(
            self.objective, build, work, chain, samples.value
        )
        return score

    def propose(
        self, build: Array, trial: Array, work: Work, chain: Chain, threshold: float
    ) -> float:
        self.copy(build, trial)
        self.mutate(trial, work, chain)
        return _compare(self.objective, trial, work, chain, threshold)

    def commit(self, build: Array, trial: Array, work: Work) -> None:
        self.copy(trial, build)
        work.current_standing = work.standing
        if not work.is_same:
            adopt(work.trial, work.current)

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
                return _compare(self.objective, trial, work, chain, threshold)
        return math.nan


@kernel
def _compare(
    objective: Objective, trial: Array, work: Work, chain: Chain, threshold: float
) -> float:
    work.usual_loss += 0.02 * (min(work.current.score - threshold, 10.0) - work.usual_loss)
    score = measure(
        objective, trial, work.workspace, work.sampling, work.current, work.trial, threshold
    )
    work.is_same = work.workspace.is_same
    if work.is_same:
        work.standing = min(work.current_standing, chain.best)
    elif score >= threshold:
        work.standing = _standing(objective, trial, work, chain, work.trial.value)
    return score


@kernel
def _standing(objective: Objective, build: Array, work: Work, chain: Chain, value: float) -> float:
    if value <= chain.best:
        return value
    workspace, needed = work.workspace, math.asinh(chain.best / objective.scale) + 1e-9
    score = measure(objective, build, workspace, work.confirming, work.best, work.contender, needed)
    if score < needed or workspace.is_same:
        return min(objective.scale * math.sinh(score), chain.best)
    adopt(work.contender, work.best)
    return work.best.value


def confirmed_value(game: Qup, build: Array, work: Work) -> float:
    """The standing of a build."""
    measure(
        game.objective,
        build,
        work.workspace,
        work.confirming,
        work.nothing,
        work.contender,
        -math.inf,
    )
    return work.contender.value
