"""Scores a build for the search, with as few samples as the decision needs.

A trial is compared with a known build sample by sample, on the same dice, and dropped as soon as it
cannot reach the bar. One that seems to be the best yet must then prove it on many more samples,
which are the same for every chain.
"""

import math
from typing import Annotated, NamedTuple

import numpy as np

from minmaxer.games.qup.match import SEQUENCES, Match, play_tree
from minmaxer.games.qup.tables import Tables
from minmaxer.games.qup.wiring import wire
from minmaxer.jit import Array, Float, Int, inline, kernel

MOST_SAMPLES = 1024
_ROWS = len(SEQUENCES) + 1
_Rows = Annotated[Array, "f8", (_ROWS,)]


class Aims(NamedTuple):
    tables: Tables
    ranks: Array
    tree: Array
    weights: Array  # rows over the tree's flips. The objective is the lowest, the guide the last
    measure: int
    scale: float  # below it, scores are about linear


class Tally:
    samples: Int
    value: Float
    score: Float
    means: _Rows
    rows: Annotated[Array, "f8", (MOST_SAMPLES, _ROWS)]


class Care:
    fewest: Int  # samples
    most: Int
    tolerance: Float  # for a score's standard error
    doubt: Float  # standard errors by which a score must be out of reach
    blend: Float  # see `_score`
    first: Int  # the number of the first sample


class Bench:
    match: Annotated[Match, Match]
    gaps: _Rows
    squares: _Rows
    is_same: Annotated[bool, "?"]  # as the known build, for all that the samples show


@kernel
def measure(
    aims: Aims, build: Array, bench: Bench, care: Care, known: Tally, new: Tally, needed: float
) -> float:
    """Doubles the samples until the score is precise enough. `known` may have no samples.

    If `needed` is out of reach it returns less than that, and `new` is of no use.
    """
    wire(aims.tables, aims.ranks, build, bench.match.flip)
    bench.gaps[:] = 0
    bench.squares[:] = 0
    bench.is_same, taken = known.samples > 0, 0
    while True:
        play_tree(aims.tables, aims.tree, bench.match, np.uint64(care.first + taken))
        for row in range(len(aims.weights)):
            total = 0.0
            for flip in range(len(aims.tree)):
                total += aims.weights[row, flip] * bench.match.measures[aims.measure, flip]
            new.rows[taken, row] = total
            gap = total - known.rows[taken % known.samples, row] if known.samples else total
            bench.gaps[row] += gap
            bench.squares[row] += gap * gap
            bench.is_same &= gap == 0
        taken += 1
        is_exact = taken == 1 and not bench.match.by_chance
        if bench.is_same and (is_exact or taken * taken >= known.samples):
            return known.score
        if taken & (taken - 1) == 0 and not bench.is_same:
            hope = _upper_bound(aims, bench, care, known, taken)
            if hope < needed and not is_exact:
                return hope
            if is_exact or taken >= care.fewest:
                error = _sum_up(aims, care, new, taken)
                if error <= care.tolerance or taken >= care.most:
                    return new.score


@inline
def _upper_bound(aims: Aims, bench: Bench, care: Care, known: Tally, taken: int) -> float:
    """A few samples say little of their variance, so their size weighs in."""
    lowest = bound = math.inf
    for row in range(len(aims.weights)):
        gap = bench.gaps[row] / taken
        mean = gap + (known.means[row] if known.samples else 0.0)
        spread = max(0.0, bench.squares[row] - taken * gap * gap) + 0.1 * mean * mean
        bound = mean + care.doubt * math.sqrt(spread) / taken
        lowest = min(lowest, bound)
    return _score(aims, care, lowest, bound)


@inline
def _sum_up(aims: Aims, care: Care, new: Tally, taken: int) -> float:
    """Returns by how much one standard error could lower the score."""
    new.samples, new.value = taken, math.inf
    lowest = bound = mean = math.inf
    for row in range(len(aims.weights)):
        total = squares = 0.0
        for sample in range(taken):
            total += new.rows[sample, row]
            squares += new.rows[sample, row] ** 2
        new.means[row] = mean = total / taken
        bound = mean - math.sqrt(max(0.0, squares - total * mean) / (taken * max(1, taken - 1)))
        new.value, lowest = min(new.value, mean), min(lowest, bound)
    new.score = _score(aims, care, new.value, mean)
    return abs(new.score - _score(aims, care, lowest, bound))


@inline
def _score(aims: Aims, care: Care, value: float, guide: float) -> float:
    """On a log scale, since builds differ by factors, but linear up to a share of the guide.

    That smooths the cliff where a worst sequence passes 0, and leads toward large means, near
    which the best worst sequences often lie.
    """
    scale = aims.scale + care.blend * max(0.0, guide)
    return math.asinh(value / scale) + math.log(scale / aims.scale)


@kernel
def adopt(source: Tally, target: Tally) -> None:
    target.samples, target.value, target.score = source.samples, source.value, source.score
    for row in range(_ROWS):
        target.means[row] = source.means[row]
    for sample in range(source.samples):
        for row in range(_ROWS):
            target.rows[sample, row] = source.rows[sample, row]
