import random

import pytest

import minmaxer
from tests.games.qup.simulated import settle
from tests.tasks import score_task

UPGRADES = {"EMT": [0, 3]}  # without which one of the rules cannot matter


@pytest.mark.slow
@pytest.mark.parametrize("number", range(2))
def test_hidden_settings_are_found_in_a_few_flips(build, number):
    hidden, found, flips = settle(build(qdown=15_000, upgrades=UPGRADES), random.Random(number))
    assert (found, len(found), flips <= 6) == (hidden, 6, True)


class InTurn(random.Random):
    def choice(self, results):
        self.flips = getattr(self, "flips", -1) + 1
        return results[self.flips % 2]


@pytest.mark.slow
def test_a_win_settles_what_a_loss_cannot(build):
    hidden, found, flips = settle(build(qdown=2750, unlocked=10), InTurn(1))
    assert (len(found), found.items() <= hidden.items(), flips) == (4, True, 2)


def test_a_rule_that_cannot_matter_is_left_open(build):
    path = build(unlocked=2)
    test = minmaxer.check_flips("qup", path)
    assert (test.score, test.solution["layout"]) == (8, None)
    assert "emt_last_step_is_idle" in test.details["open"]


def test_a_test_takes_off_the_movable_nodes_without_numbers(qup_data):
    export = minmaxer.check_flips("qup", qup_data / "medic_export.txt", qdown=900).solution[
        "export"
    ]
    assert score_task("qup", export, qdown=900).build.blocked == {}


def test_a_mistyped_number_is_named(build):
    nodes = """class = "test"
    node = [
      { name = "A", trigger = "flip", stock = 1, effects = { fire = 3, among = "neighbours" } },
      { name = "B", trigger = "trigger", stock = 2, effects = { q = 4500 } },
      { name = "C", trigger = "trigger", stock = 1, effects = { mult_times = 1.7 } },
      { name = "D", trigger = "trigger", stock = 1, effects = { q = 77 } },
    ]"""
    path = build(nodes, layout={"A": 0, "B": 1, "C": 2, "D": 30})

    def verdict(q):
        return minmaxer.check_flips("qup", path, seen=f"W:{q}").details["seen"][0]

    assert verdict("15,470")["fits"]
    assert verdict("15.5k")["fits"]
    wrong = verdict(round(1.7 * (100 + 2 * 5400)))
    assert (wrong["fits"], wrong["expected"]) == (False, 15_470)
    assert wrong["suspects"][0] == {"node": "B", "what": "amount", "entered": 4500, "needed": 5400}
    assert "D" not in [each["node"] for each in wrong["suspects"]]
    first = verdict(round(1.7 * (100 + 3 * 4500)))["suspects"][0]
    assert first == {"node": "B", "what": "activations", "entered": 2, "needed": 3}


def test_a_flip_with_chance_in_it_fits_any_of_its_outcomes(build):
    names = ["Focus", "Exhilaration", "Heroine"]
    path, layout = build(unlocked=names), "Focus=0,Exhilaration=1,Heroine=4,bb=1"
    seen = [f"L:{q}:{layout}" for q in (-600, -2400, -700)]
    verdicts = minmaxer.check_flips("qup", path, seen=seen).details["seen"]
    assert [each["fits"] for each in verdicts] == [True, True, False]
    assert verdicts[2]["suspects"] is None


@pytest.mark.parametrize(
    ("seen", "message"),
    [
        ("100", "such as W:350"),
        ("WWWW:100", "such as W:350"),
        ("W:much", "'much'"),
        ("W:1:Angel", "has no cell"),
        ("W:1:Angle=3", "Did you mean 'Angel'"),
        ("W:1:Angel=5", "share cell 5"),
    ],
)
def test_a_wrong_flip_is_refused(build, seen, message):
    with pytest.raises(minmaxer.InputError, match=message):
        minmaxer.check_flips("qup", build(), seen=seen)
