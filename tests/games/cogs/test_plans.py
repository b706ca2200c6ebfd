import json
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minmaxer
from minmaxer.games.cogs.totals import STATS
from minmaxer.search.catalog import ALGORITHMS
from tests.games.cogs.made_up import TINY, character, cog, random_save, save, yin
from tests.games.cogs.plain import PlainSave


@pytest.mark.slow
@settings(max_examples=200)
@given(
    number=st.integers(0, 10**6),
    stat=st.sampled_from(STATS),
    algorithm=st.sampled_from(list(ALGORITHMS)),
    cap=st.integers(0, 8),
    max_swaps=st.none() | st.integers(0, 12),
    pins=st.lists(st.integers(0, 227), max_size=12),
)
def test_any_plan_is_legal(optimize, number, stat, algorithm, cap, max_swaps, pins):
    document = random_save(number)
    plain = PlainSave(document)
    placed = [slot for slot in range(96) if plain.is_character(slot)]
    cap = max(
        cap, len(set(pins) & set(placed)), len(placed) - (99 if max_swaps is None else max_swaps)
    )
    limits = {"max_characters": cap, "max_swaps": max_swaps, "pin": pins}
    result = optimize(
        document, pins, weights={stat: 1}, algorithm=algorithm, evaluations=1500, **limits
    )
    layout = result.solution["layout"]
    assert result.score == pytest.approx(plain.totals(layout)[stat], rel=1e-9)
    assert sum(place >= 0 and plain.is_character(place) for place in layout) <= cap
    assert max_swaps is None or len(result.solution["swaps"]) <= max_swaps
    if len(placed) <= cap:
        assert result.score >= plain.totals(plain.layout)[stat] * (1 - 1e-12)


@pytest.mark.parametrize("max_swaps", [0, 1, 2])
def test_max_swaps_finds_what_trying_every_plan_finds(optimize, max_swaps):
    places = {
        0: character("Weak", a=100),
        1: cog(a=5, h="row", e=40),
        2: cog(a=9),
        12: cog(a=30, h="up", e=10),
        96: character("Strong", a=300),
        108: cog(a=1, h="adjacent", e=90),
        109: cog(a=70),
    }
    document = save(places, open_slots=[0, 1, 2, 12, 13])
    plain = PlainSave(document)
    pairs = list(combinations([0, 1, 2, 12, 13, 96, 108, 109, 110], 2))
    plans, best = [[]], 0
    for _ in range(max_swaps):
        plans += [[*plan, pair] for plan in plans for pair in pairs]
    for plan in plans:
        try:
            layout = plain.replay(plan)
        except AssertionError:
            continue
        if not {0, 96} <= set(layout):
            best = max(best, plain.totals(layout)["build"])
    assert optimize(document, objective="build", max_swaps=max_swaps).score == pytest.approx(best)


def test_a_square_is_built_from_loose_pieces(optimize):
    places = {slot: cog(a=40) for slot in range(96)} | {110 + 7 * n: yin(n) for n in range(4)}
    places[50] = character("Hero", a=1e9)
    for limits in ({}, {"max_swaps": 4}):
        result = optimize(save(places), objective="build", **limits)
        assert (result.details["excogia_squares"], len(result.solution["swaps"])) == (1, 4)


def test_a_square_is_built_around_a_pinned_piece(optimize):
    places = {0: character("Hero", a=1e9), 41: yin(2), 108: yin(0), 109: yin(1), 110: yin(3)}
    result = optimize(save(places), [41], objective="build", pin="r4c6")
    assert [result.solution["layout"][slot] for slot in (29, 30, 41, 42)] == [108, 109, 41, 110]


def test_a_character_from_the_rack_replaces_a_cog_by_way_of_the_inventory(optimize):
    result = optimize(save({5: cog(a=1), 96: character("Hero", a=9)}, [5]), objective="build")
    assert result.solution["swaps"] == [[96, 108], [108, 5]]
    assert "Hero leaves the rack, and so stops making cogs." in result.details["notes"]


def test_a_full_inventory_keeps_a_cog_on_the_board(optimize):
    places = {5: cog(a=1), 96: character("Hero", a=9)} | dict.fromkeys(range(108, 228), TINY)
    assert optimize(save(places, [5]), objective="build").solution["swaps"] == []


@pytest.mark.parametrize(
    ("options", "build"),
    [
        ({}, 900),
        ({"max_characters": 0}, 0),
        ({"max_characters": 2}, 1400),
        ({"pin": "best"}, 500),
        ({"pin": "rack"}, 100),
        ({"pin": ["board row 1, column 1"]}, 100),
        ({"pin": "Worst,rackR1C1", "max_characters": 3}, 600),
        ({"pin": ["P1R1C1", "Best"]}, 500),
    ],
)
def test_characters(optimize, options, build):
    places = {
        0: character("Worst", a=100),
        96: character("Best", a=900),
        97: character("Mid", a=500),
    }
    assert optimize(save(places), objective="build", **options).score == build


def test_a_best_board_is_left_alone(optimize):
    places = {slot: cog(a=10 + slot % 3) for slot in range(96)} | {108: cog(a=10), 109: cog(a=2)}
    assert optimize(save(places)).solution["swaps"] == []


TRADE_OFF = save(
    {0: character("Hero", a=1000, b=1000), 1: cog(h="row", e=50), 2: cog(h="row", e=50)}
    | {108: cog(h="row", f=80), 109: cog(h="row", f=70)},
    open_slots=[0, 1, 2],
)


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(
    ("floor", "exp"), [(0, 2500), ("1.5K", 1800), ("75%", 1800), ("100%", 1000)]
)
def test_most_exp_while_build_stays_above_a_floor(optimize, algorithm, floor, exp):
    options = {"objective": "exp", "floor": {"build": floor}, "algorithm": algorithm}
    assert optimize(TRADE_OFF, evaluations=5000, **options).score == pytest.approx(exp)


def test_a_floor_out_of_reach_is_an_error_that_says_how_near_it_came(optimize):
    with pytest.raises(minmaxer.InputError, match="has build rate 2,000 for a floor of 2,001"):
        optimize(TRADE_OFF, objective="exp", floor="build=2001")


def test_flag_speed_puts_the_booster_beside_the_flag(optimize):
    places = {0: cog(c=100), 108: cog(h="adjacent", j=50)}
    result = optimize(save(places, [0, 1, 41], flags=[40]), objective="flag-speed")
    assert (result.score, result.details["flag_speed"]) == (150, {"40": 150})


def test_balanced_is_relative_to_the_saved_board(optimize):
    result = optimize(save({0: character("A", a=4, b=5, c=6), 96: character("B", a=8, b=15, c=6)}))
    assert result.details["before"]["score"] == pytest.approx(1)
    assert result.score == pytest.approx((2 + 3 + 1) / 3)
    assert any("flaggy rate may be useless" in note for note in result.details["notes"])


def test_balanced_weighs_totals_that_are_zero_on_the_saved_board(optimize):
    places = {108: cog(a=1e6), 109: cog(c=3), 110: cog(a=9e5), 96: character("A", b=0.01)}
    result = optimize(save(places, [0, 1, 2]))
    assert set(result.solution["layout"][:3]) == {108, 109, 96}
    assert not any("useless" in note for note in result.details["notes"])


def test_a_spare_is_safe_to_delete_once_better_cogs_could_fill_the_board(optimize):
    places = {0: cog(a=9, c=9), 1: cog(a=9, c=9, h="row", e=5)}
    places |= {108: cog(a=5), 109: cog(a=9, c=9), 110: cog(a=1, d=1), 111: cog(h="row", e=1)}
    places |= {112: cog(h="up", e=1), 113: ("CogZA00", {"a": 1})}
    result = optimize(save(places, [0, 1]), objective="build")
    assert result.details["safe_to_delete"] == [108, 109]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"objective": "biuld"}, "Did you mean 'build'"),
        ({"objective": "flag-speed"}, "no flag is placed"),
        ({"objective": "build", "weights": "build=1"}, "not both"),
        ({"objective": "build", "shares": "build=1"}, "--objective or --shares, not both"),
        ({"shares": "build=0"}, "one share must be above 0"),
        ({"shares": "biuld=1"}, "Did you mean 'build'"),
        ({"objective": "no-loss", "max_characters": 0}, "With no-loss"),
        ({"weights": "build=0"}, "above 0"),
        ({"weights": "build=-1"}, "at least 0"),
        ({"weights": "build=nan"}, "not a number"),
        ({"weights": "build"}, "NAME=VALUE"),
        ({"weights": "exp=1,player_exp=2"}, "twice"),
        ({"floor": "flagy=3"}, "Did you mean 'flaggy'"),
        ({"pin": "Hreo"}, "Did you mean 'Hero'"),
        ({"pin": "R9C1"}, "no place 'R9C1'"),
        ({"pin": "Hero", "max_characters": 0}, "pinned to the board"),
        ({"max_swaps": 0, "max_characters": 0}, "takes 1 swap"),
        ({"max_swaps": -1}, "at least 0"),
        ({"max_swap": 1}, "Did you mean 'max_swaps'"),
        ({"locked": "empties.csv"}, "--locked goes with a CSV"),
    ],
)
def test_bad_options(optimize, options, message):
    with pytest.raises(minmaxer.InputError, match=message):
        optimize(TRADE_OFF, **options)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["early", "late", "endgame"])
def test_real_saves_get_near_the_best_known_build_rate(optimize, cog_data, name):
    vectors = json.loads((cog_data / "vectors.json").read_text(encoding="utf-8"))["vectors"]
    (known,) = (each for each in vectors if each["id"] == f"{name}/best_known_build")
    document = json.loads((cog_data / f"saves/{name}.json").read_text(encoding="utf-8"))
    result = optimize(document, objective="build", evaluations=6_000_000, chains=2)
    assert result.score >= 0.995 * known["expected"]["build"]
