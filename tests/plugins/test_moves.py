from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import minmaxer
from minmaxer import moves
from minmaxer.jit import new_record
from minmaxer.plugins.dice import dice_of
from minmaxer.search.chain import Rng

SEEDS = st.integers(0, 2**63)
PARENTS = st.lists(st.integers(0, 9), min_size=1, max_size=12).flatmap(
    lambda entries: st.tuples(st.permutations(entries), st.permutations(entries))
)


def dice(seed):
    record = new_record(Rng)
    record.rng = seed
    return dice_of(record)


def outcomes(move, start, *arguments, tries=2000):
    found, chance = Counter(), dice(1)
    for _ in range(tries):
        build = np.array(start)
        move(build, *arguments, chance)
        found["".join(str(int(entry)) for entry in build.flat)] += 1
    return found


@pytest.mark.parametrize(
    ("move", "start", "arguments", "expected"),
    [
        (moves.swap, [1, 2, 3], (), "213 321 132"),
        (moves.reverse, [1, 2, 3, 4], (), "2134 3214 4321 1324 1432 1243"),
        (moves.insert, [1, 2, 3], (), "213 231 132 312"),
        (moves.shuffle, [1, 2, 3], (), "123 132 213 231 312 321"),
        (moves.flip, [[0, 1], [0, 0]], (), "1100 0000 0110 0101"),
        (moves.exchange, [True, False, True, False], (), "0110 0011 1100 1001"),
        (moves.exchange, [1, 1], (), "11"),
        (moves.repaint, [0, 2], (3,), "12 22 00 01"),
        (moves.swap_neighbours, [[1, 2], [3, 4]], (), "2134 1243 3214 1432"),
        (moves.swap_neighbours, [[1]], (), "1"),
        (moves.order_crossover, [1, 2, 3], (np.array([3, 1, 2]),), "123 132 312"),
        (moves.cycle_crossover, [1, 2, 3, 4], (np.array([2, 1, 4, 3]),), "1234 2134 1243 2143"),
        (moves.subset_crossover, [1, 1, 0, 0], (np.array([1, 0, 1, 0]),), "1100 1010"),
        (moves.uniform_crossover, [1, 2], (np.array([3, 4]),), "12 14 32 34"),
        (moves.block_crossover, [[0, 0, 0]], (np.ones((1, 3)),), "100 010 001 110 011 111"),
    ],
)
def test_each_makes_just_the_changes_that_it_says(move, start, arguments, expected):
    assert set(outcomes(move, start, *arguments)) == set(expected.split())


@pytest.mark.parametrize("move", [moves.swap, moves.reverse, moves.shuffle])
def test_no_change_is_favoured(move):
    counts = outcomes(move, [1, 2, 3, 4], tries=12_000).values()
    assert max(counts) < 1.35 * min(counts)


@given(PARENTS, SEEDS)
def test_a_permutation_stays_one(parents, seed):
    """Also where entries repeat."""
    mother, father = map(np.array, parents)
    for cross in (moves.order_crossover, moves.cycle_crossover):
        cross(child := mother.copy(), father, dice(seed))
        assert sorted(child) == sorted(mother)
    assert ((child == mother) | (child == father)).all()
    for move in (moves.swap, moves.reverse, moves.insert, moves.shuffle):
        move(child, dice(seed))
        assert sorted(child) == sorted(mother)


class Everything(minmaxer.Game):
    """A permutation, a subset and a grid, in the rows of one build."""

    compiled = True

    def start(self):
        return [[0, 1, 2, 3, 4], [1, 1, 0, 0, 0], [0, 1, 2, 0, 1], [2, 2, 0, 0, 1]]

    def move(self, build, dice):
        moves.swap(build[0], dice)
        moves.reverse(build[0], dice)
        moves.insert(build[0], dice)
        minmaxer.moves.flip(build[1], dice)
        moves.exchange(build[1], dice)
        moves.repaint(build[2:], 3, dice)
        moves.swap_neighbours(build[2:], dice)

    def randomize(self, build, dice):
        moves.shuffle(build[2:], dice)

    def crossover(self, build, other, dice):
        moves.order_crossover(build[0], other[0], dice)
        moves.cycle_crossover(build[0], other[0], dice)
        moves.subset_crossover(build[1], other[1], dice)
        moves.uniform_crossover(build[2:], other[2:], dice)
        moves.block_crossover(build[2:], other[2:], dice)

    def score(self, build):
        return (build * np.arange(5)).sum()


class PlainEverything(Everything):
    compiled = False


@pytest.mark.slow
def test_compiled_they_do_the_same():
    options = {"algorithm": "genetic", "evaluations": 1500, "seed": 1, "threads": 1}
    compiled, plain = (minmaxer.optimize(game, **options) for game in (Everything, PlainEverything))
    assert compiled.solution == plain.solution
    assert compiled.score > minmaxer.score(Everything).score
