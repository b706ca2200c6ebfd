"""`tyrant advise`, dominions, and searches that start from nothing."""

from collections import Counter

import pytest

import minmaxer
from minmaxer.games import GAMES
from minmaxer.games.tyrant.building.dominions import dominions_within_reach, shards_of
from minmaxer.games.tyrant.formats.recipes import SHARD
from minmaxer.games.tyrant.setting import read_setting
from tests.long_runs import stopped, without_clock
from tests.tasks import score_options

pytestmark = pytest.mark.slow

EXAMPLE = GAMES["tyrant"].example_options["data"]
OWNED = """Captain Example
Drill Trooper #2
Siege Walker-1 #2
Road Bandit #2
Road Bandit-1
Oath Knight
Bog Lurker
Practice Wall
Warlord Sample
"""


@pytest.fixture(scope="module")
def options(tmp_path_factory):
    (path := tmp_path_factory.mktemp("owned") / "owned.txt").write_text(OWNED, encoding="utf-8")
    return {"data": EXAMPLE, "owned": path, "seed": 1, "deck_size": 6}


@pytest.fixture(scope="module")
def advice(options):
    offer = "Phase Dancer ($40), Brood Keeper-1"
    return minmaxer.advise("tyrant", "Gauntlet", offer=offer, evaluations=400_000, **options)


def cards_of(deck):
    return Counter(deck.split(", "))


def owned_in(text):
    return Counter(
        {x.partition(" #")[0]: int(x.partition(" #")[2] or 1) for x in text.splitlines()}
    )


def after(owned, build):
    owned = owned.copy()
    for step in build:
        owned.subtract({name: each * step["copies"] for name, each in step["from"].items()})
        assert min(owned.values()) >= 0
        owned[step["card"]] += step["copies"]
    return owned


def true_score(deck):
    return minmaxer.score("tyrant", deck, "Gauntlet", data=EXAMPLE, battles=30_000, seed=9).score


def test_every_card_within_reach_is_weighed_with_a_deck_that_can_be_made(advice):
    found = advice.details["options"]
    assert {(x["card"], x["cost"], x["buy"]) for x in found} == {
        *(("Siege Walker", 5, None), ("Road Bandit", 5, None), ("Bandit Chief", 5, None)),
        ("Phase Dancer", 40, "Phase Dancer"),
        *(("Brood Keeper-1", 0, "Brood Keeper-1"), ("Brood Keeper", 5, "Brood Keeper-1")),
    }
    for each in found:
        owned = after(owned_in(OWNED) + Counter(filter(None, [each["buy"]])), each["build"])
        assert cards_of(each["deck"]) <= owned
        assert cards_of(each["deck"])[each["card"]] > owned_in(OWNED)[each["card"]]
    assert cards_of(advice.solution["deck"]) <= owned_in(OWNED)


def test_sure_gains_come_first_by_their_worth_for_the_sp(advice):
    found = advice.details["options"]
    sure = [each for each in found if each["gain"] > 1.96 * each["gain_error"]]
    rates = [x["gain"] / x["cost"] for x in sure if x["buy"] != "Brood Keeper-1"]  # it has no price
    assert (len(sure) > 1, found[: len(sure)], rates) == (True, sure, sorted(rates, reverse=True))


def test_the_gains_are_those_of_searches_that_own_the_card(advice, options):
    found = minmaxer.optimize("tyrant", "Gauntlet", evaluations=60_000, **options)
    base = true_score(found.solution["deck"])
    assert advice.score == pytest.approx(base, abs=2)
    for each in (
        x for x in advice.details["options"] if x["card"] in ("Siege Walker", "Phase Dancer")
    ):
        more = {"also_owned": each["card"], "evaluations": 60_000}
        found = minmaxer.optimize("tyrant", "Gauntlet", **more, **options)
        assert each["gain"] == pytest.approx(true_score(found.solution["deck"]) - base, abs=2)
        assert advice.score + each["gain"] == pytest.approx(true_score(each["deck"]), abs=2.5)


def test_the_curve_rises_and_each_deck_costs_what_it_says(advice):
    curve = advice.details["curve"]
    assert (curve[0]["fund"], curve[0]["score"], len(curve) > 2) == (0, advice.score, True)
    for key in ("fund", "score"):
        assert [x[key] for x in curve] == sorted({x[key] for x in curve})
    for each in curve:
        assert cards_of(each["deck"]) <= after(owned_in(OWNED), each["build"])
        assert each["fund"] == sum(step["sp"] for step in each["build"])


def test_unused_cards_are_in_no_deck_that_was_advised(advice):
    unused = set(advice.details["unused"])
    decks = [x["deck"] for x in advice.details["curve"]]
    assert "Practice Wall" in unused
    assert not unused & {"Siege Walker-1", *cards_of(", ".join(decks))}


def test_the_fund_caps_the_cost_and_locked_cards_stay(options):
    more = {
        "offer": "Phase Dancer ($4,000)",
        "fund": 5,
        "lock": "Road Bandit #2",
        "evaluations": 20_000,
    }
    details = minmaxer.advise("tyrant", "Gauntlet", **more, **options).details
    assert {each["card"] for each in details["options"]} == {"Siege Walker", "Road Bandit"}
    assert max(each["fund"] for each in details["curve"]) <= 5
    assert all(
        cards_of(x["deck"])["Road Bandit"] >= 2 for x in details["options"] + details["curve"]
    )
    assert "'Phase Dancer' costs more than --fund" in details["notes"][0]


def test_what_goes_into_a_card_above_the_fund_is_not_called_unused(options):
    details = minmaxer.advise("tyrant", "Gauntlet", fund=0, evaluations=20_000, **options).details
    assert (details["options"], "Siege Walker-1" in details["unused"]) == ([], False)


def test_the_result_does_not_depend_on_the_threads():
    one, three = (
        minmaxer.advise("tyrant", example=True, evaluations=20_000, seed=2, threads=x)
        for x in (1, 3)
    )
    assert without_clock(one) == without_clock(three)


def test_ctrl_c_gives_the_advice_so_far():
    assert stopped(minmaxer.advise, "tyrant", after=0, example=True, time=600).details["options"]


@pytest.mark.parametrize(
    ("offer", "message"),
    [("Mind Theif", "Did you mean 'Mind Thief'"), ("Mind Thief (cheap)", "not read")],
)
def test_a_wrong_offer_is_told(offer, message):
    with pytest.raises(minmaxer.InputError, match=message):
        minmaxer.advise("tyrant", example=True, offer=offer)


@pytest.mark.parametrize(
    ("held", "shards", "wanted", "actions", "cost"),
    [
        ("Alpha Debilitate", 1170, "Alpha Uniter", ["fuse", "upgrade"], 170 + 1000),
        ("Alpha Debilitate", 1169, "Alpha Uniter", None, None),
        ("Alpha Bulwark-4", 310, "Alpha Bulwark", ["upgrade"], 150 + 160),
        ("Alpha Dominion", 450, "Alpha Type-A", ["fuse", "upgrade"], 50 + 400),
        (
            "Alpha Debilitate",
            130,
            "Alpha Bulwark",
            ["reset", *["fuse", "upgrade"] * 2],
            1260 - 1130,
        ),
        ("Alpha Debilitate", 99_999, "Gaia's Nexus", None, None),
    ],
)
def test_what_a_dominion_costs(tyrant_data, held, shards, wanted, actions, cost):
    setting = read_setting(score_options("tyrant", "Mid_1", "Mid_1", data=tyrant_data / "data"))
    catalogue, folder = setting.catalogue, setting.folder
    owned = Counter({catalogue.find(held).card.id: 1, SHARD: shards})
    found = dominions_within_reach(owned, folder.recipes(), folder.shard_rates(), catalogue)
    steps = found.get(catalogue.find(wanted).card.id)
    assert (steps and [x.action for x in steps], steps and shards_of(steps)) == (actions, cost)


def test_shards_bring_dominions_into_the_advice_and_into_a_search_that_asks(tyrant_data):
    data = tyrant_data / "data"
    options = {"data": data, "owned": data / "ownedcards_mid.txt", "seed": 1, "battles": 200}
    options |= {"evaluations": 20_000, "also_owned": "Dominion Shard #1200"}
    found = minmaxer.advise("tyrant", "MidStart", "Mid", fund=0, **options).details["options"]
    assert {x["card"]: x["shards"] for x in found}["Alpha Uniter"] == 1170
    assert all(each["shards"] <= 1200 and each["cost"] == 0 for each in found)
    start = "Elder Constantine, Alpha Uniter, Oxidia"
    details = minmaxer.optimize(
        "tyrant", start, "Mid", dominions="built", lock="Alpha Uniter", **options
    ).details
    assert [step["shards"] for step in details["build"]] == [170, 1000]


def test_a_search_from_nothing_is_as_good_and_can_be_resumed(options, tmp_path):
    budget = {"evaluations": 60_000, **options}
    started = minmaxer.optimize("tyrant", "Captain Example, Bog Lurker", "Gauntlet", **budget)
    fresh = minmaxer.optimize("tyrant", "Gauntlet", checkpoint=tmp_path / "run", **budget)
    assert (fresh.details["start"], fresh.score) == (None, pytest.approx(started.score, abs=2))
    assert cards_of(fresh.solution["deck"]) <= owned_in(OWNED)
    assert minmaxer.resume(tmp_path / "run").solution == fresh.solution


def test_from_nothing_needs_a_commander(tmp_path):
    (tmp_path / "owned.txt").write_text("Bog Lurker", encoding="utf-8")
    with pytest.raises(minmaxer.InputError, match="no commander"):
        minmaxer.optimize("tyrant", "Gauntlet", data=EXAMPLE, owned=tmp_path / "owned.txt")
