import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minmaxer
from minmaxer.games.qup.formats.builds import rearranged
from minmaxer.games.qup.steps import cell_words, steps_between
from tests.tasks import score_task

# Made up. Spark fires cell 1 alone. Gem pays more there once it is polished.
SHOP = """
class = "test"
node = [
  { name = "Spark", trigger = "flip", cell = 0, stock = 1, effects = [
    { fire = 1, among = "cells 1" } ] },
  { name = "Mine", trigger = "flip", cell = 9, stock = 1, effects = { q = "v + w" }, tracks = [
    { v = [0, 10, 20] }, { w = [0, 0, 500] } ] },
  { name = "Polish", trigger = "passive", cell = 12, stock = 1, tracks = [
    { v = [0, 1] } ], effects = { shine = "v" } },
  { name = "Coin", trigger = "trigger", stock = 1, effects = { q = 100 } },
  { name = "Gem", trigger = "trigger", stock = 1, effects = { q = "300 * shine" } },
  { name = "Book", trigger = "trigger", stock = 1, effects = [{ q = 60 }, { xp = 8 }] },
  { name = "Dust", trigger = "trigger", stock = 1, effects = [] },
]
item = [{ name = "Ring", trigger = "flip", effects = { q = 40 } }]
counters = { shine = { reset = "flip" } }
"""
BUDGET = {"evaluations": 20_000, "seed": 1}
FLIPS = 8.25  # in a match, doubled


def test_each_point_and_item_gets_its_gain_with_the_layout_searched_again(build):
    advice = minmaxer.advise("qup", build(SHOP, qdown=100, layout={"Dust": 30}), **BUDGET)
    assert (advice.score, advice.solution["layout"]) == (FLIPS * 100, {"Coin": 1, "Dust": 30})
    options = advice.details["options"]
    assert [(x["kind"], x.get("node"), x.get("track"), x["gain"] / FLIPS) for x in options] == [
        ("point", "Polish", 0, 200),
        ("item", None, None, 40),
        ("point", "Mine", 0, 10),
        ("point", "Mine", 1, 0),
    ]
    assert options[0]["layout"] == {"Gem": 1, "Dust": 30}


def test_a_few_points_are_planned_together_and_spent_ones_stay(build):
    path = build(SHOP, qdown=100, upgrades={"Mine": [1, 0]})
    best = minmaxer.advise("qup", path, new_points=2, **BUDGET).details["options"][0]
    assert (best["kind"], best["upgrades"], best["cost"]) == ("points", {"Mine": [1, 2]}, 2)
    assert best["gain"] == FLIPS * 500
    found = minmaxer.optimize("qup", path, new_points=2, **BUDGET)
    assert found.solution["upgrades"] == {"Mine": [1, 2]}


def test_a_gain_that_leans_on_a_doubt_has_its_range(build, tmp_path):
    assert minmaxer.advise("qup", build(SHOP), **BUDGET).details["gain_range"] is None
    doubt = 'settings = { rare = { default = true, doubt = "Gem pays" } }'
    path = build(SHOP.replace("300 * shine", "300 * shine * rare") + doubt)
    advice = minmaxer.advise("qup", path, html=tmp_path / "r.html", **BUDGET)
    assert advice.details["gain_range"] == [FLIPS * -100, FLIPS * 200]
    assert "the gain runs from -825 to 1,650." in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_advice_does_not_depend_on_the_threads(build):
    path = build(unlocked=7, upgrades={"EMT": [2, 2]})
    options = {"evaluations": 8000, "seed": 1, "readings": "all"}
    one, two = (minmaxer.advise("qup", path, threads=x, **options) for x in (1, 2))
    assert one.details == two.details
    assert all(sum(map(sum, x["upgrades"].values())) == 5 for x in one.details["options"])


def test_idle_nodes_stay_and_what_is_lost_is_told(build):
    path = build(SHOP, qdown=100, layout={"Book": 1, "Dust": 186, "Gem": 3})
    found = minmaxer.optimize("qup", path, **BUDGET)
    assert [step["what"] for step in found.details["steps"]] == [
        "Take Book off the grid.",
        "Put Coin on cell 1, above Spark.",
    ]
    assert found.details["notes"] == ["XP falls from 49.5 to 0 a match. --min-xp sets a floor."]


def test_advice_tells_what_its_moves_lose(build, tmp_path):
    path, report = build(SHOP, qdown=100, layout={"Book": 1}), tmp_path / "r.html"
    details = minmaxer.advise("qup", path, html=report, **BUDGET).details
    assert (details["before"]["xp"], details["options"][0]["xp"]) == (49.5, 0)
    assert "With its moves, XP falls from 49.5 to 0." in report.read_text(encoding="utf-8")


def test_a_floor_is_kept_or_refused(build):
    path = build(SHOP, qdown=100, layout={"Coin": 1})
    found = minmaxer.optimize("qup", path, min_xp=40, **BUDGET)
    assert (found.solution["layout"], found.score) == ({"Book": 1}, FLIPS * 60)
    assert minmaxer.advise("qup", path, min_xp=40, **BUDGET).score == FLIPS * 60
    for command in (minmaxer.optimize, minmaxer.advise):
        with pytest.raises(minmaxer.InputError, match=r"meets --min-xp\. The nearest pays 49\.5"):
            command("qup", path, min_xp=50, **BUDGET)


def test_the_steps_are_legal_and_as_few_as_will_do(build):
    medic, names = score_task("qup", build()).build, ["Angel", "Focus", "Surgeon", "Heroine"]
    cells = st.permutations([0, 1, 3, 4, None, None])
    layouts = cells.map(lambda x: {a: b for a, b in zip(names, x, strict=False) if b is not None})

    @settings(max_examples=200)
    @given(layouts, layouts)
    def check(old, new):
        layout, steps = dict(old), steps_between(*(rearranged(medic, x, {}) for x in (old, new)))
        for step in steps:
            assert layout.pop(step.node, None) == step.before
            assert step.after not in layout.values()
            layout |= {} if step.after is None else {step.node: step.after}
        assert layout == new
        moved = {name for name in names if old.get(name) != new.get(name)}
        blocker = {x: y for x in moved for y in moved if new.get(x, -1) == old.get(y)}
        rings = set()
        for name in moved:
            trail = [name]
            while blocker.get(trail[-1]) not in (None, name):
                trail.append(blocker[trail[-1]])
            rings |= {frozenset(trail)} if trail[-1] in blocker else set()
        assert len(steps) == len(moved) + len(rings)

    check()


def test_a_cell_is_told_by_a_node_near_it():
    told = [cell_words(cell, {1: "It"}) for cell in (7, 2, 4, 40, 20, 0)]
    assert told == [
        "cell 7, above It",
        "cell 2, down and right of It",
        "cell 4, 2 cells below It",
        "cell 40, 3 cells up and right of It",
        "cell 20: from It, 1 up and 1 up-right",
        "cell 0, the centre",
    ]
