import math
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minmaxer.games.tyrant.building.stock import Stock
from minmaxer.games.tyrant.setting import read_setting
from tests.games.tyrant.made_up import card, write_folder
from tests.tasks import score_options

BOSS, PAWN, PAIR, QUAD = 1000, 20, 30, 40  # the first levels
RECIPES = {PAIR: Counter({PAWN + 2: 2}), QUAD: Counter({PAIR + 1: 1, PAWN + 1: 1})}
IDS = [BOSS, BOSS + 1, *range(PAWN, PAWN + 3), PAIR, PAIR + 1, *range(QUAD, QUAD + 6)]


@pytest.fixture(scope="module")
def catalogue(tmp_path_factory):
    levels = {"Pawn": 3, "Pair": 2, "Quad": 6}
    cards = [card("Boss", "commander", levels=2), *(card(x, levels=levels[x]) for x in levels)]
    folder = write_folder(tmp_path_factory.mktemp("data"), cards)
    return read_setting(score_options("tyrant", "Boss", "Boss", data=folder)).catalogue


def plain_cost(owned, wanted):
    """Replaces each card that is short by its ingredients, one copy at a time."""
    wanted, sp = Counter(wanted), 0
    while short := wanted - owned:
        top = max(short)
        wanted[top] -= 1
        if top % 10:
            wanted[top - 1] += 1
            sp += (5, 15, 30, 75, 150)[top % 10 - 1] * (2 if top > BOSS else 1)
        elif top in RECIPES:
            wanted += RECIPES[top]
        else:
            return math.inf
    return sp


@given(st.lists(st.sampled_from(IDS), max_size=12), st.lists(st.sampled_from(IDS), max_size=3))
def test_costs_and_steps_match_the_plain_way(catalogue, owned, wanted):
    owned = Counter(owned) + Counter({PAWN: 4})
    stock = Stock(owned, RECIPES, catalogue)
    cost = stock.cost(wanted)
    assert cost == plain_cost(owned, wanted)
    if cost < math.inf:
        assert set(wanted) <= {each.id for each in stock.within_reach()}
        steps = stock.steps(wanted)
        for step in steps:
            owned.subtract({part.id: each * step.copies for part, each in step.ingredients})
            assert min(owned.values()) >= 0
            owned[step.card.id] += step.copies
        assert (owned >= Counter(wanted), sum(step.sp for step in steps)) == (True, cost)


def test_a_run_of_upgrades_is_one_step(catalogue):
    steps = Stock(Counter({PAWN: 2}), RECIPES, catalogue).steps([PAIR + 1])
    told = [(step.card.name, step.copies, step.sp) for step in steps]
    assert told == [("Pawn", 2, 40), ("Pair-1", 1, 0), ("Pair", 1, 5)]


def test_nothing_is_made_without_recipes(catalogue):
    assert Stock(Counter({PAWN: 9}), None, catalogue).cost([PAWN + 1]) == math.inf


@pytest.mark.parametrize("owned", [{}, {PAWN: 1, PAIR: 1}])
def test_recipes_in_a_circle_make_nothing(catalogue, owned):
    circle = {PAWN: Counter({PAIR: 2}), PAIR: Counter({PAWN: 2})}
    assert Stock(Counter(owned), circle, catalogue).cost([PAWN, PAWN]) == math.inf
