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

MOST_SAMPLES, PROOF_SAMPLES = 256, 1024
_ROWS = len(SEQUENCES)
_Rows = Annotated[Array, "f8", (_ROWS,)]


class Aims(NamedTuple):
    tables: Tables
    ranks: Array
    tree: Array
    weights: Array  # rows over the tree's flips. The objective is the lowest row's mean
    measure: int


class Tally:
    samples: Int
    value: Float
    means: _Rows
    rows: Annotated[Array, "f8", (PROOF_SAMPLES, _ROWS)]


class Bench:
    match: Annotated[Match, Match]
    gaps: _Rows
    squares: _Rows
    is_same: Annotated[bool, "?"]  # as the known build, for all that the samples show
    trees: Int  # played so far


@kernel
def measure(
    aims: Aims,
    build: Array,
    bench: Bench,
    known: Tally,
    new: Tally,
    first: int,
    needed: float,
    doubt: float,
) -> float:
    """Takes `new.samples`, unless `needed` is over `doubt` standard errors out of reach.

    Then it returns less than `needed`, and `new` is of no use. `known` may have no samples.
    """
    rows, paired = len(aims.weights), known.samples > 0
    wire(aims.tables, aims.ranks, build, bench.match.flip)
    bench.gaps[:] = 0
    bench.squares[:] = 0
    bench.is_same, taken = paired, 0
    while taken < new.samples:
        play_tree(aims.tables, aims.tree, bench.match, np.uint64(first + taken))
        bench.trees += 1
        for row in range(rows):
            total = 0.0
            for flip in range(len(aims.tree)):
                total += aims.weights[row, flip] * bench.match.measures[aims.measure, flip]
            new.rows[taken, row] = total
            gap = total - known.rows[taken % known.samples, row] if paired else total
            bench.gaps[row] += gap
            bench.squares[row] += gap * gap
            bench.is_same &= gap == 0
        taken += 1
        if taken == 1 and not bench.match.by_chance:
            new.samples = 1
        elif bench.is_same and taken * taken >= new.samples:
            return known.value
        elif taken & (taken - 1) == 0 and not bench.is_same:
            hope = _upper_bound(bench, known, rows, taken, doubt)
            if hope < needed:
                return hope
    bench.is_same, new.value = False, math.inf
    for row in range(rows):
        total = 0.0
        for sample in range(taken):
            total += new.rows[sample, row]
        new.means[row] = total / taken
        new.value = min(new.value, new.means[row])
    return new.value


@inline
def _upper_bound(bench: Bench, known: Tally, rows: int, taken: int, doubt: float) -> float:
    """A few samples say little of their variance, so their size weighs in."""
    bound = math.inf
    for row in range(rows):
        gap = bench.gaps[row] / taken
        mean = gap + (known.means[row] if known.samples else 0.0)
        spread = max(0.0, bench.squares[row] - taken * gap * gap) + 0.1 * mean * mean
        bound = min(bound, mean + doubt * math.sqrt(spread) / taken)
    return bound


@kernel
def adopt(source: Tally, target: Tally) -> None:
    target.samples, target.value = source.samples, source.value
    for row in range(_ROWS):
        target.means[row] = source.means[row]
    for sample in range(source.samples):
        for row in range(_ROWS):
            target.rows[sample, row] = source.rows[sample, row]
