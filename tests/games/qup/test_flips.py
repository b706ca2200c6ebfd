import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minmaxer
from minmaxer.games.qup.evaluation import Evaluation
from minmaxer.games.qup.grid import cells_within
from minmaxer.games.qup.model import SEQUENCES
from tests.games.qup import plain
from tests.tasks import score_task


def score(path, **options):
    return minmaxer.score("qup", path, seed=1, **options)


def test_the_vectors(qup_data, build):
    for line in (qup_data / "vectors.jsonl").read_text(encoding="utf-8").splitlines():
        vector = json.loads(line)
        fields = {key: vector[key] for key in ("qdown", "initial_bb", "layout", "upgrades")}
        flips = vector["flips"]
        evaluation = Evaluation(
            score_task("qup", build(**fields)).build, 1, flips=flips, samples=4000
        )
        paths = [flips[:length] for length in range(1, len(flips) + 1)]
        found = [evaluation.along("q", [path]) for path in paths]
        if not vector["random"]:
            assert [each.value for each in found] == vector["q"], vector["id"]
            assert [evaluation.along(x, paths).value for x in ("xp", "gold")] == [
                vector["xp"],
                vector["gold"],
            ]
        elif "q_exact_mean" in vector:
            assert [each.value for each in found] == pytest.approx(vector["q_exact_mean"], rel=1e-9)
        else:
            for each, mean, error in zip(found, vector["q_mean"], vector["q_se"], strict=True):
                assert each.value == pytest.approx(
                    mean, abs=4 * math.hypot(each.error, error) + 1e-6
                )


def test_cells_are_numbered_clockwise_from_the_top():
    cells = cells_within(8)
    assert (len(cells), cells[:3], cells[32], cells[56]) == (
        217,
        ((0, 0), (0, -1), (1, -1)),
        (-3, 2),
        (-4, 1),
    )


@pytest.mark.slow
@settings(max_examples=25)
@given(st.randoms(use_true_random=False), st.sampled_from(["W", "L", "WL", "LW"]))
def test_exact_and_sampled_means_match_the_plain_ones(build, dice, flips):
    cells = dice.sample([0, 1, 3, 6, 15, 16, 31, 33, 54], 4)
    layout, bb = (
        dict(zip(dice.sample(plain.MOVABLE, 4), cells, strict=True)),
        dice.choice([0, 4, 9]),
    )
    made = score_task("qup", build(layout=layout, initial_bb=bb, qdown=20_000)).build
    expected = plain.mean_q(layout, 20_000, bb, flips)
    # Its error is 0, unless the flip has so many branches that it was sampled after all.
    exact = Evaluation(made, 1, flips=flips, samples=1000).along("q", [flips])
    assert exact.value == pytest.approx(expected, rel=1e-6, abs=5 * exact.error)
    sampled = Evaluation(made, 1, samples=1000, exactly=False).along("q", [flips])
    assert sampled.value == pytest.approx(expected, abs=5 * sampled.error + 1e-6)


def test_a_match_weighs_its_sequences_by_their_chances(build):
    result = score(build(layout={"Angel": 7}))
    sequences = result.details["sequences"]
    assert (list(sequences), result.error) == (SEQUENCES, None)
    assert sequences["LLWL"] == score(build(layout={"Angel": 7}), flips="llwl").score
    assert result.score == pytest.approx(sum(q / 2 ** len(name) for name, q in sequences.items()))
    assert result.details["worst_sequence_mean"] == min(sequences.values())


def node(name, effects="", trigger="trigger", stock=1, cell=None, kind="node"):
    place = "" if cell is None else f"cell = {cell}"
    head = f'[[{kind}]]\nname = "{name}"\ntrigger = "{trigger}"\nstock = {stock}\n'
    return f"{head}{place}\neffects = [{effects}]\n"


def nodes(*entries):
    return 'class = "test"\n[counters]\nheat = {}\n' + "".join(entries)


# Cells 1, 7 and 19 are a line up from the centre. 8 is two steps away too, and 4 is below.
PAYERS = [
    node(f"N{x}", f"{{ q = {10**at} }}", stock=9, cell=x) for at, x in enumerate((1, 7, 19, 8, 4))
]


@pytest.mark.parametrize(
    ("aim", "gain"),
    [
        ('among = "neighbors"', 10_001),
        ('among = "ring 2"', 1010),
        ('among = "line up"', 111),
        ('among = "lines"', 10_111),
        ('among = "line up", pick = "first", count = 2', 11),
        ('among = ["n19", "N8"], repeat = "1 + won"', 2200),
        ('among = "others", pick = "random"', 11_111 / 5),
        ('among = "line up", pick = "random", count = 2', 74),
        ('among = "neighbours", chance = "25%"', 10_001 / 4),
        ('among = "neighbours", if = "0 < team_q <= 7 and team_pro == 2"', 10_001),
        ('among = "neighbours", if = "stock"', 0),
    ],
)
def test_targets_and_conditions(build, aim, gain):
    toml = nodes(node("Start", f"{{ fire = 1, {aim} }}", "flip", cell=0), *PAYERS)
    result = score(build(toml, teammates=["pro:3", {"class": "Pro", "q": 4}]), flips="W")
    assert result.details["q"] == [pytest.approx(100 + gain)]


def test_stock_is_added_and_restored(build):
    def firings(*others):
        start = node("Start", '{ fire = 8, among = ["Pay"] }', "flip", cell=0)
        toml = nodes(start, node("Pay", "{ q = 1 }", stock=2, cell=1), *others)
        return score(build(toml), flips="W").details["q"][0] - 100

    assert firings(node("More", '{ stock = 3, among = "neighbours" }', "passive", cell=7)) == 5
    again = '{ restore = 9, among = ["Pay"] }, { fire = 8, among = ["Pay"] }'
    assert firings(node("Again", again, "win", cell=7)) == 4


def test_sides_items_and_counters_carry_through_a_match(build):
    toml = nodes(
        node("Warm", "{ heat = 1 }", "q_side", cell=0),
        node("Jar", '{ q = "heat" }', "end", kind="item"),
    )
    gains = [
        score(build(toml, items="jar", qdown=0), flips="WLL", side=x).details["q"]
        for x in ("q", "up", "either")
    ]
    assert gains == [[101, 1, 1], [100, 1, 2], [100.5, 1, 1.5]]


def test_nodes_that_restore_each_other_meet_a_limit(build):
    toml = nodes(
        node(
            "Loop", '{ restore = 1, among = "self" }, { fire = 1, among = "self" }', "flip", cell=0
        )
    )
    assert "cut short" in score(build(toml)).details["notes"][0]


def test_a_result_says_which_doubtful_rules_it_leans_on(build):
    assert "angel_counts_all_gains" not in score(build()).details["leans_on"]
    path = build(layout={"Angel": 216, "Exhilaration": 0}, qdown=15_000, initial_bb=500)
    other = score(path, flips="L", setting={"angel_counts_all_gains": False}).score
    assert score(path, flips="L").details["leans_on"]["angel_counts_all_gains"] == pytest.approx(
        other
    )


def test_a_trace_lists_each_firing(build):
    lines = score(build(layout={"Stimulant": 31}), flips="L", trace=True).details["trace"]
    assert lines[:3] == [
        "Flip 1, lost: Q -1,000, mult 1, bb 1",
        "  Stimulant (3 left)",
        "    Stimulant fires Panic 2 times",
    ]
    assert "  Panic has no stock left" in lines
