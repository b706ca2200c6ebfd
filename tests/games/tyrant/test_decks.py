import json
from collections import Counter
from itertools import combinations_with_replacement

import numpy as np
import pytest

import minmaxer
from minmaxer.games import GAMES
from minmaxer.search.catalog import ALGORITHMS
from tests.tasks import search_task, usual_problem

EXAMPLE = GAMES["tyrant"].example_options["data"]


def optimize(deck="Starter", **options):
    options = {"data": EXAMPLE, "evaluations": 8000, "battles": 2000, "seed": 1, **options}
    return minmaxer.optimize("tyrant", deck, "Gauntlet", **options)


def score(deck, **options):
    options = {"data": EXAMPLE, "battles": 30_000, "seed": 99, **options}
    return minmaxer.score("tyrant", deck, "Gauntlet", **options)


def names(result):
    return result.solution["deck"].split(", ")


@pytest.mark.slow
@pytest.mark.parametrize("order", ["random", "ordered", "exact-ordered"])
def test_a_lineup_plays_like_its_deck(order):
    options = {"order": order, "mode": "brawl", "hand": "Oath Knight", "effect": ["Rally 1"]}
    task = search_task("tyrant", "Starter", "Gauntlet", data=EXAMPLE, **options)
    problem = usual_problem("tyrant", task)
    lineup = problem.start.copy()
    lineup[task.space.slots][1] = -1
    lineup[task.space.order] = lineup[task.space.order][::-1]
    points = np.floor(problem.game.sample(lineup[np.newaxis], 5, 0, 20_000))
    expected = score(task.setting.written(task.space.deck(lineup)), **options)
    error = np.hypot(points.std() / 20_000**0.5, expected.error)
    assert points.mean() == pytest.approx(expected.score, abs=4 * error)


@pytest.mark.slow
def test_it_finds_the_best_of_a_small_space():
    units = ["Oath Knight", "Siege Walker", "Bog Lurker", "Road Bandit"]
    leader, options = "Captain Example, Training Dominion", {"mode": "raid"}
    decks = [", ".join([leader, *x]) for x in combinations_with_replacement(units, 3)]
    scores = {deck: score(deck, battles=6000, **options).score for deck in decks}
    owned = {"owned": [EXAMPLE / "customdecks.txt"], "also_owned": [f"{x} #3" for x in units]}
    result = optimize(min(scores, key=scores.get), deck_size=3, **owned, **options)
    assert score(result.solution["deck"], **options).score > max(scores.values()) - 1


@pytest.mark.slow
def test_the_answer_is_true_and_explained():
    result = optimize(evaluations=30_000, battles=20_000, fund=20)
    details, truth, before = result.details, score(result.solution["deck"]), score("Starter")
    assert result.score == pytest.approx(truth.score, abs=4 * np.hypot(result.error, truth.error))
    assert details["gain"] == pytest.approx(truth.score - before.score, abs=3)
    assert details["gain"] > 20
    assert 0 < details["cost"] == sum(step["sp"] for step in details["build"]) <= 20
    changed = Counter(details["start"]["deck"].split(", ")) + Counter(details["added"])
    assert changed - Counter(details["removed"]) == Counter(names(result))
    assert [each["enemy"] for each in details["gauntlet"]] == ["Outsiders", "Raiders", "Swarm"]
    assert {each["card"] for each in details["contributions"]} == set(names(result)[1:])
    top = max(details["contributions"], key=lambda each: each["points"])
    without = names(result)
    without.remove(top["card"])
    lost = truth.score - score(", ".join(without)).score
    assert top["points"] == pytest.approx(lost, abs=4 * top["error"] + 1)
    for tie in details["ties"]:
        assert score(tie["deck"], battles=5000).score > truth.score - 5
    assert result.search["evaluations"] <= 30_000


@pytest.mark.slow
def test_the_score_is_not_the_searchs_luck():
    results = [optimize(seed=seed, evaluations=600, battles=300) for seed in range(40)]
    errors = [(x.score - score(x.solution["deck"], battles=6000).score) / x.error for x in results]
    assert abs(np.mean(errors)) < 0.5
    assert 0.7 < np.std(errors) < 1.4


def test_a_deck_that_never_wins_finds_its_way():
    assert score("Captain Example, Practice Wall").score == 0
    assert optimize("Captain Example, Practice Wall", evaluations=20_000).score > 40


@pytest.mark.slow
def test_the_battles_for_the_score_do_not_choose_the_deck():
    start = optimize(evaluations=2000).solution["deck"]
    for seed in range(6):
        few, usual = (optimize(start, seed=seed, battles=x).solution for x in (1, None))
        assert few == usual


@pytest.mark.slow
def test_a_good_deck_is_not_lost_to_a_short_search():
    good = optimize(evaluations=40_000).solution["deck"]
    for seed in range(4):
        found = optimize(good, evaluations=300, seed=seed, battles=10_000).solution["deck"]
        assert score(found).score > score(good).score - 1


def test_threads_do_not_change_the_answer():
    one, three = (optimize(threads=x, order="ordered", fund=10) for x in (1, 3))
    assert (one.solution, one.score) == (three.solution, three.score)


@pytest.mark.slow
@pytest.mark.parametrize("wish", [*({"algorithm": x} for x in ALGORITHMS), {"classic": True}])
def test_every_algorithm_improves_the_deck(wish):
    assert optimize(evaluations=15_000, **wish).details["gain"] > 5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "holds"),
    [
        ({"keep_commander": True, "dominions": "keep"}, lambda x: "Training Dominion" not in x),
        ({"lock": "Practice Wall #2"}, lambda x: x.count("Practice Wall") == 2),
        ({"lock": "Warlord Sample"}, lambda x: x[0] == "Warlord Sample"),
        (
            {"deny": "Oath Knight, Captain Example"},
            lambda x: not {"Oath Knight", "Captain Example"} & {*x},
        ),
        ({"deck_size": 3}, lambda x: len(x) == 5),
        ({"min_size": 12, "deck_size": 12}, lambda x: len(x) == 14),
        ({"skill": ["Berserk"]}, lambda x: x[2:] == ["Road Bandit"] * 2),
        ({"faction": "xeno"}, lambda x: {*x[1:]} == {"Phase Dancer", "Mind Thief"}),
        (
            {"no_faction": "righteous", "no_skill": "leech"},
            lambda x: not {"Oath Knight", "Bog Lurker"} & {*x},
        ),
        ({"endgame": 1, "fund": 99}, lambda x: x[2:] == ["Bandit Chief"] * 2),
        ({"endgame": 1, "allow": "Siege Walker-1"}, lambda x: x[2:] == ["Siege Walker-1"]),
        ({"fund": 99, "deny_recipe": "Bandit Chief"}, lambda x: "Bandit Chief" not in x),
        ({}, lambda x: "-" not in "".join(x)),
        ({"any_level": True, "skill": "summon"}, lambda x: x[2:] == ["Brood Keeper-1"] * 2),
        ({"all_cards": True, "skill": "valor"}, lambda x: x.count("Oath Knight") > 4),
        (
            {"order": "ordered", "freeze": 3},
            lambda x: x[2:5] == [*["Drill Trooper"] * 2, "Road Bandit"],
        ),
        ({"hand": "Practice Wall"}, lambda x: "Practice Wall" in x),
    ],
)
def test_limits_hold(options, holds):
    assert holds(names(optimize(mode="raid", **options)))


def test_a_marked_card_stays_and_a_lacking_one_is_claimed():
    result = optimize("Captain Example, !Hatchling #2, Practice Wall")
    assert names(result).count("Hatchling") == 2
    assert "more of 'Hatchling' than your list" in result.details["notes"][0]


def test_the_fund_rises_to_the_starting_decks_cost():
    result = optimize("Captain Example, Brood Keeper #2", fund=5)
    assert "raised to 10 SP" in result.details["notes"][0]


def test_it_chooses_fortresses():
    forts = "Practice Wall, Hatchling, Oath Knight, Siege Walker"
    result = optimize(forts=forts, choose_forts=2, freeze=7, deck_size=7, dominions="keep")
    assert sorted(result.details["forts"]) == ["Oath Knight", "Siege Walker"]
    assert len(names(result)) == 8  # as cards of the deck string, they would be drawn from the deck


def test_a_list_starts_from_its_best_deck():
    result = optimize("Captain Example;Starter;Warlord Sample", evaluations=1)
    assert (result.details["start"]["deck"], result.details["gain"]) == (
        score("Starter").solution["deck"],
        0,
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"faction": "zeno"}, "Did you mean 'Xeno'"),
        ({"skill": "strik"}, "Did you mean 'Strike'"),
        ({"lock": "Oath Night"}, "Did you mean 'Oath Knight'"),
        ({"endgame": 2}, "no card that you own passes"),
        ({"freeze": 8}, "at most 7"),
        ({"freeze": 5, "deck_size": 4}, "5 cards must stay"),
        ({"min_size": 4, "faction": "xeno"}, "do not make a deck of 4 cards"),
        ({"deck": "Outsiders", "strict_owned": True}, "cannot be built"),
        ({"choose_forts": 1}, "from a list of 0"),
        ({"fund": -1}, "at least 0"),
        ({"owned": "missing.txt"}, "cannot be read"),
    ],
)
def test_bad_wishes_are_refused(options, message):
    with pytest.raises(minmaxer.InputError, match=message):
        optimize(**options)


def test_the_report_has_the_deck_and_its_figures(tmp_path):
    result = optimize(fund=20, html=tmp_path / "deck.html")
    page = (tmp_path / "deck.html").read_text(encoding="utf-8")
    for part in (result.solution["deck"], f"{result.score:.2f}", "What to build", "Outsiders"):
        assert part in page


@pytest.mark.slow
def test_a_real_inventory(tyrant_data):
    case = json.loads((tyrant_data / "optimize.json").read_text(encoding="utf-8"))["cases"][0]
    options = {"data": tyrant_data / "data", "owned": tyrant_data / case["inventory"], "seed": 1}
    result = minmaxer.optimize(
        "tyrant", "MidStart", "Mid", mode="pvp", evaluations=100_000, **options
    )
    assert result.score > 66
