"""The facts that the bounds rest on, each by plain enumeration."""

from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import minmaxer
from minmaxer.games.dandelifeon import bounds
from minmaxer.games.dandelifeon.farm import Farm
from minmaxer.games.dandelifeon.model import RULE_SETS
from tests.games.dandelifeon import plain

AROUND_THE_RING = [x for x in product(range(10, 15), repeat=2) if x not in plain.CENTRE]


def test_at_most_six_cells_enter_an_empty_ring():
    alive = np.arange(2**16)[:, None] >> np.arange(16) & 1
    touches = [
        [max(abs(x - a), abs(y - b)) == 1 for x, y in plain.CENTRE] for a, b in AROUND_THE_RING
    ]
    births = (alive @ np.array(touches, int) == 3).sum(axis=1)
    assert np.bincount(births).tolist() == [10_522, 18_980, 18_718, 11_928, 4502, 836, 50]


def test_three_cells_stay_few_and_near_and_reach_no_new_square_after_step_2():
    """Whatever is blocked, and also if the first step erases some of them, as the ring does."""

    def subsets(squares):
        return (set(x) for size in range(len(squares) + 1) for x in combinations(squares, size))

    outcomes = Counter()
    for cells in map(set, combinations(product(range(5), repeat=2), 3)):
        near = {(x + a, y + b) for x, y in cells for a, b in product((-1, 0, 1), repeat=2)}
        outcomes[len(plain.life(plain.life(cells)))] += 1
        for first in subsets(plain.life(cells)):
            reached = plain.life(cells) | plain.life(first)
            assert reached <= near
            assert max(len(plain.life(cells)), len(plain.life(first))) <= 4
            boards, unseen = set(), [frozenset(x) for x in subsets(plain.life(first))]
            while unseen:
                boards.add(board := unseen.pop())
                assert plain.life(board) <= reached
                assert len(plain.life(board)) <= 4
                unseen += {frozenset(x) for x in subsets(plain.life(board))} - boards
    assert outcomes.keys() == {0, 3, 4}  # nothing, a blinker or a block


@pytest.mark.parametrize(
    ("rules", "steps", "most"),
    [
        *[("1.20", 1, 540), ("1.20", 10, 3600), ("1.21", 400, 36_360)],
        *[("1.10", 1, 0), ("1.10", 101, 36_000), ("1.7", 55, 49_500), ("1.7", 400, 50_000)],
    ],
)
def test_the_most_mana(rules, steps, most):
    assert bounds.most_score(RULE_SETS[rules], steps, None) == most


def test_the_best_farm_may_stop_before_the_flower_is_full():
    assert bounds.most_score(RULE_SETS["1.20"], 101, Farm(0.5, 2)) == 36_360 / 54.5
    assert bounds.most_score(RULE_SETS["1.7"], 56, Farm(0.5, 2)) == 49_500 / 31.5


@given(
    st.sets(st.tuples(st.integers(9, 15), st.integers(9, 15)), min_size=3, max_size=24),
    st.sampled_from(list(RULE_SETS)),
    st.sampled_from([0, 0.5, 20]),
)
def test_no_layout_passes_a_bound(cells, name, seconds):
    cells, rules, farm = cells - {(12, 12)}, RULE_SETS[name], Farm(seconds, 0)
    mana, steps = plain.play(plain.grid(cells), name, 20)
    assert mana <= bounds.most_score(rules, steps, None)
    assert farm.rate(mana, len(cells), steps) <= bounds.most_score(rules, steps, farm)
    assert not mana or len(cells) >= bounds.fewest_cells(rules, mana)


def test_a_poor_answer_says_how_poor(tmp_path):
    options = {"max_steps": 10, "seed": 1, "chains": 1, "html": tmp_path / "r.html"}
    poor = minmaxer.optimize("dandelifeon", evaluations=5000, **options)
    assert (poor.details["bound"], poor.details["fewest_cells"]) == (3600, 4)
    share = f"only {int(1000 * poor.score / 3600) / 10:g}% of the 3,600 mana"
    assert share in options["html"].read_text(encoding="utf-8")
    minmaxer.optimize("dandelifeon", evaluations="20m", target=3600, **options)
    assert "the most possible by step 10" in options["html"].read_text(encoding="utf-8")
