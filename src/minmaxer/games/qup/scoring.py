"""Scores a build for the search, with as few samples as the decision needs.

A trial is compared with a known build sample by sample, on the same random numbers, and dropped
as soon as it cannot reach the threshold. One that seems to be the best yet must then be confirmed
on many more samples, which are the same for every chain.
"""

import math
from typing import Annotated, NamedTuple

import numpy as np

from minmaxer.games.qup.match import Match, play_tree
from minmaxer.games.qup.model import SEQUENCES
from minmaxer.games.qup.tables import Tables
from minmaxer.games.qup.wiring import wire
from minmaxer.jit import Array, Float, Int, inline, kernel

MOST_SAMPLES = 1024
_ROWS = len(SEQUENCES) + 1
_Rows = Annotated[Array, "f8", (_ROWS,)]


class Objective(NamedTuple):
    """What the search maximizes, as weights on the flips of a match."""

    tables: Tables
    ranks: Array
    tree: Array
    weights: Array  # rows over the tree's flips. The objective is the lowest, the guide the last
    measure: int
    scale: float  # below it, scores are about linear


class Samples:
    """A build's samples so far, and its score by them."""

    samples: Int
    value: Float
    score: Float
    means: _Rows
    rows: Annotated[Array, "f8", (MOST_SAMPLES, _ROWS)]


class SamplingRule:
    """When a build has been sampled enough."""

    fewest: Int  # samples
    most: Int
    tolerance: Float  # for a score's standard error
    sigmas: Float  # standard errors by which a score must be out of reach
    blend: Float  # see `_score`
    first: Int  # the number of the first sample


class Workspace:
    """The running sums of one comparison."""

    match: Annotated[Match, Match]
    gaps: _Rows
    squares: _Rows
    is_same: Annotated[bool, "?"]  # as the known build, for all that the samples show


@kernel
def measure(
    objective: Objective,
    build: Array,
    workspace: Workspace,
    sampling: SamplingRule,
    known: Samples,
    new: Samples,
    needed: float,
) -> float:
    """Doubles the samples until the score is precise enough. `known` may have no samples.

    If `needed` is out of reach it returns less than that, and `new` is of no use.
    """
    wire(objective.tables, objective.ranks, build, workspace.match.flip)
    workspace.gaps[:] = 0
    workspace.squares[:] = 0
    workspace.is_same, taken = known.samples > 0, 0
    while True:
        play_tree(
            objective.tables, objective.tree, workspace.match, np.uint64(sampling.first + taken)
        )
        for row in range(len(objective.weights)):
            total = 0.0
            for flip in range(len(objective.tree)):
                total += (
                    objective.weights[row, flip] * workspace.match.measures[objective.measure, flip]
                )
            new.rows[taken, row] = total
            gap = total - known.rows[taken % known.samples, row] if known.samples else total
            workspace.gaps[row] += gap
            workspace.squares[row] += gap * gap
            workspace.is_same &= gap == 0
        taken += 1
        is_exact = taken == 1 and not workspace.match.by_chance
        if workspace.is_same and (is_exact or taken * taken >= known.samples):
            return known.score
        if taken & (taken - 1) == 0 and not workspace.is_same:
            hope = _upper_bound(objective, workspace, sampling, known, taken)
            if hope < needed and not is_exact:
                return hope
            if is_exact or taken >= sampling.fewest:
                error = _sum_up(objective, sampling, new, taken)
                if error <= sampling.tolerance or taken >= sampling.most:
                    return new.score


@inline
def _upper_bound(
    objective: Objective, workspace: Workspace, sampling: SamplingRule, known: Samples, taken: int
) -> float:
    """A few samples say little of their variance, so their size weighs in."""
    lowest = bound = math.inf
    for row in range(len(objective.weights)):
        gap = workspace.gaps[row] / taken
        mean = gap + (known.means[row] if known.samples else 0.0)
        spread = max(0.0, workspace.squares[row] - taken * gap * gap) + 0.1 * mean * mean
        bound = mean + sampling.sigmas * math.sqrt(spread) / taken
        lowest = min(lowest, bound)
    return _score(objective, sampling, lowest, bound)


@inline
def _sum_up(objective: Objective, sampling: SamplingRule, new: Samples, taken: int) -> float:
    """Returns by how much one standard error could lower the score."""
    new.samples, new.value = taken, math.inf
    lowest = bound = mean = math.inf
    for row in range(len(objective.weights)):
        total = squares = 0.0
        for sample in range(taken):
            total += new.rows[sample, row]
            squares += new.rows[sample, row] ** 2
        new.means[row] = mean = total / taken
        bound = mean - math.sqrt(max(0.0, squares - total * mean) / (taken * max(1, taken - 1)))
        new.value, lowest = min(new.value, mean), min(lowest, bound)
    new.score = _score(objective, sampling, new.value, mean)
    return abs(new.score - _score(objective, sampling, lowest, bound))


@inline
def _score(objective: Objective, sampling: SamplingRule, value: float, guide: float) -> float:
    """On a log scale, since builds differ by factors, but linear up to a share of the guide.

    That smooths the cliff where a worst sequence passes 0, and leads toward large means, near
    which the best worst sequences often lie.
    """
    scale = objective.scale + sampling.blend * max(0.0, guide)
    return math.asinh(value / scale) + math.log(scale / objective.scale)


@kernel
def adopt(source: Samples, target: Samples) -> None:
    target.samples, target.value, target.score = source.samples, source.value, source.score
    for row in range(_ROWS):
        target.means[row] = source.means[row]
    for sample in range(source.samples):
        for row in range(_ROWS):
            target.rows[sample, row] = source.rows[sample, row]
