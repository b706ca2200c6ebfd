"""`tyrant next`."""

import itertools
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minmaxer
from minmaxer.games import GAMES
from minmaxer.games.tyrant.playing.enemies import UNLISTED, _chance_in_order
from tests.games.tyrant.made_up import CARDS, card, random_decks, write_folder
from tests.games.tyrant.plain import PlainBattle
from tests.games.tyrant.referee import Referee
from tests.long_runs import stopped, without_clock

pytestmark = pytest.mark.slow

EXAMPLE = GAMES["tyrant"].example_options["data"]
# The sniper hits one of the player's units at random, for all the health of a pawn.
DUEL = [
    *CARDS,
    card("King", "commander", health=400),
    card("Queen", "commander", health=300),
    card("Sniper", health=90, strike=5),
    card("Post", health=5, delay=9),
    card("Pole", health=20, delay=9),
    card("Nest", "structure", health=9, summon={"card_id": "Post", "trigger": "play"}),
]
DECKS = """
Twins: King, Pawn #2, Brute #2
Mixed: King, Pawn, Brute, Archer, Tower
Royal: Queen, Pawn, Archer #3
All: Twins:1;Mixed:2;Royal:1
"""


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return write_folder(tmp_path_factory.mktemp("data"), DUEL, customdecks_txt=DECKS)


def advice(data, deck, enemy, **options):
    options = {"data": data, "evaluations": 6000, "seed": 1, "threads": 1, **options}
    return minmaxer.next_card("tyrant", deck, enemy, **options)


def healths(result, side="board"):
    return [(unit["card"], unit["health"]) for unit in result.details[side][1:]]


def sniped(data, **options):
    """The sniper has shot twice: first at the pole, and then at it or at the post."""
    played = {"played": "Pole, Post", "enemy_played": "Sniper, Tower", "hand": "Brute"}
    return advice(data, "King, Pole, Post, Brute", "King, Sniper, Tower", **played | options)


@settings(max_examples=100)
@given(st.integers(0, 10**9))
def test_a_battle_without_dice_has_the_plain_rules_board_and_result(tmp_path_factory, number):
    cards, decks = random_decks(number)
    ours, theirs = ([each["name"] for each in deck] for deck in decks)
    turns = len(ours) - 2
    options = {"played": ours[1:-1], "hand": ours[-1], "enemy_played": theirs[1 : 1 + turns]}
    folder = write_folder(tmp_path_factory.mktemp("data"), cards)

    def ask():
        more = {"enemy_order": "exact-ordered", "evaluations": 1}
        return advice(folder, ",".join(ours), ",".join(theirs), **options, **more)

    last_turn, (_, enemy_health) = (whole := PlainBattle(cards, decks)).play()
    if last_turn <= 2 * turns:
        with pytest.raises(minmaxer.InputError, match="would have ended"):
            ask()
        return
    result, so_far = ask(), PlainBattle(cards, decks)
    assert result.score == 100 * (enemy_health == 0 and whole.commanders[0].health > 0)
    for turn in range(2 * turns):
        so_far.moving = turn % 2
        so_far.take_turn(turn % 2)
    if not any("summon" in each["skills"] for each in cards):  # or the upkeep may add a unit
        for side, name in enumerate(("board", "enemy_board")):
            units = [
                so_far.commanders[side],
                *so_far.living(side, "structure"),
                *so_far.living(side),
            ]
            assert [x["health"] for x in result.details[name]] == [x.health for x in units]


@pytest.mark.parametrize("options", [{}, {"surge": True, "mode": "brawl"}], ids=str)
def test_with_no_choice_left_the_chance_is_that_of_score(options):
    deck, enemy = "Captain Example, Siege Walker #7", "Swarm" if options else "Outsiders"
    first = {"enemy_played": "Field Medic"} if options else {}
    result = advice(
        EXAMPLE, deck, enemy, hand="Siege Walker #3", evaluations=20_000, **first, **options
    )
    first = {"enemy_hand": "Field Medic"} if options else {}
    wanted = minmaxer.score("tyrant", deck, enemy, data=EXAMPLE, seed=1, **first, **options)
    assert 10 < wanted.score < 95
    assert result.score == pytest.approx(wanted.score, abs=4 * (result.error + wanted.error))
    assert result.details["choices"][0]["win"] == pytest.approx(wanted.details["win"], abs=0.02)


def test_it_names_the_card_that_wins(data):
    options = {"hand": "Post, Archer, Brute", "turn_limit": 9}
    result = advice(data, "King, Post, Archer, Brute", "Boss", **options)
    scores = {each["card"]: each["score"] for each in result.details["choices"]}
    assert (result.solution, result.score) == ({"card": "Brute"}, 100)
    assert (next(iter(scores)), scores["Post"]) == ("Brute", 0)


def test_a_battle_that_ends_before_the_next_choice(data):
    options = {"hand": "Post, Archer, Brute", "enemy_board": "commander=1", "turn_limit": 2}
    result = advice(data, "King, Post, Archer, Brute, Pole", "Boss", **options)
    assert (result.solution, result.score) == ({"card": "Archer"}, 100)


def test_its_later_choices_beat_the_best_fixed_order():
    deck = minmaxer.score("tyrant", example=True, battles=1).solution["deck"]
    options = {"data": EXAMPLE, "seed": 1, "hand": "Drill Trooper, Road Bandit, Bog Lurker"}
    at_random = minmaxer.score("tyrant", deck, "Swarm", battles=10_000, **options)
    ordered = minmaxer.optimize(
        "tyrant",
        deck,
        "Swarm",
        order="ordered",
        lock=deck,
        deck_size=7,
        dominions="keep",
        evaluations=60_000,
        **options,
    )
    result = advice(EXAMPLE, deck, "Swarm", evaluations=40_000, hand=options["hand"])
    assert result.score > max(at_random.score + 5, ordered.score)


@pytest.mark.parametrize(
    ("told", "wanted"),
    [
        ({"enemy_played": "Pawn"}, {"Twins": 2 / 5, "Mixed": 2 / 5, "Royal": 1 / 5}),
        ({"enemy_played": "Pawn", "enemy_commander": "King"}, {"Twins": 0.5, "Mixed": 0.5}),
        ({"enemy_played": "Queen, Pawn"}, {"Royal": 1}),
        ({"enemy_played": "Archer"}, {"Royal": 3 / 5, "Mixed": 2 / 5}),
        ({"enemy_played": "Brute", "enemy_order": "exact-ordered"}, {UNLISTED: 1}),
        ({"enemy_played": "Pawn", "enemy_board": "commander=300"}, {"Royal": 1}),
        ({"enemy_played": "Sniper"}, {UNLISTED: 1}),
        ({"enemy_played": "Pawn-1"}, {UNLISTED: 1}),
    ],
    ids=str,
)
def test_the_enemys_decks_are_weighed_by_what_it_has_shown(data, told, wanted):
    result = advice(data, "King, Post #4", "All", played="Post", hand="Post #3", **told)
    found = {each["enemy"]: each["probability"] for each in result.details["enemies"]}
    assert found == pytest.approx(wanted)
    assert ("filled in" in " ".join(result.details["notes"])) == (UNLISTED in wanted)


@given(st.lists(st.integers(1, 4), min_size=1, max_size=6), st.integers(0, 6))
def test_the_chance_of_an_ordered_opening_is_its_share_of_all_shuffles(listed, length):
    openings = Counter()
    for pile in map(list, itertools.permutations(listed)):
        unplayed, played = list(listed), []
        while pile and len(played) < length:
            played.append(min(pile[:3], key=unplayed.index))
            pile.remove(played[-1])
            unplayed.remove(played[-1])
        openings[tuple(played)] += 1
    for opening in set(itertools.permutations(listed, min(length, len(listed)))):
        share = openings[opening] / openings.total()
        assert _chance_in_order(listed, opening) == pytest.approx(share)


@pytest.mark.parametrize(
    ("board", "wanted"),
    [
        ("Post=dead", [("Pole", 15)]),
        ("pole = 15", [("Pole", 15)]),
        ("Post=0", [("Pole", 15)]),
        ("Post=alive", [("Pole", 10), ("Post", 5)]),
        (["turn 3: Pole=15", "Pole=10, commander=400"], [("Pole", 10), ("Post", 5)]),
    ],
    ids=str,
)
def test_a_correction_brings_all_that_follows_from_it(data, board, wanted):
    assert sniped(data, evaluations=60_000).details["board_probability"] == pytest.approx(
        0.5, abs=0.15
    )
    result = sniped(data, board=board)
    assert (healths(result), result.details["board_probability"]) == (wanted, 1)
    assert result.details["notes"] == []


@pytest.mark.parametrize(
    ("board", "wanted"),
    [
        ("Pole=3, Post=dead", [("Pole", 3)]),
        ("Pole=99, Post=2", [("Pole", 99), ("Post", 2)]),
        ("Pole=dead, Post=alive", [("Post", 5)]),
        (["turn 3: Pole=1", "Pole=7, Post=5"], [("Pole", 7), ("Post", 5)]),
        (["turn 3: Pole=6", "Post=alive"], [("Pole", 1), ("Post", 5)]),
    ],
    ids=str,
)
def test_a_board_that_cannot_be_is_taken_as_seen_and_a_note_says_so(data, board, wanted):
    result = sniped(data, board=board)
    assert healths(result) == wanted
    assert "No position that was tried agrees" in result.details["notes"][0]


def test_a_unit_that_must_be_dead_comes_back_in_its_place(data):
    result = sniped(data, played="Post, Pole", board="Post=4")
    assert [name for name, _ in healths(result)] == ["Post", "Pole"]


def test_copies_and_summoned_units_can_be_corrected(data):
    told = {"played": "Nest, Post", "enemy_played": "Tower, Sniper", "hand": "Pole"}
    result = advice(
        data, "King, Nest, Post, Pole", "King, Sniper, Tower", board="Post=5, Post=dead", **told
    )
    assert (healths(result), result.details["notes"]) == ([("Nest", 9), ("Post", 5)], [])


def test_the_advice_follows_a_corrected_commander(data):
    told = {"played": "Archer", "hand": "Brute", "enemy_played": "Post", "turn_limit": 9}
    for health, score in ((300, 0), (5, 100)):
        board = f"Queen={health}"
        assert (
            advice(data, "King, Archer, Brute", "Queen, Post", enemy_board=board, **told).score
            == score
        )


@pytest.mark.parametrize("seed", range(4))
def test_the_boards_of_a_true_battle_are_found_again(seed):
    referee = Referee("Starter", "Gauntlet", random.Random(seed), data=EXAMPLE, surge=seed % 2)
    while referee.hand:
        told = referee.told(with_board=True)
        result = advice(EXAMPLE, "Starter", "Gauntlet", evaluations=20_000, surge=seed % 2, **told)
        assert result.details["notes"] == []
        seen = [[unit.health for unit in side] for side in referee.board.sides]
        assert [[x["health"] for x in result.details[y]] for y in ("board", "enemy_board")] == seen
        referee.play(result.solution["card"])


def test_a_mission_with_pools_and_lower_levels(tyrant_data):
    data, enemy = tyrant_data / "data", "Mission #142-4"
    first = advice(data, "Mid_4", enemy, hand="Spotter, Skulliton, Tremor Wyrm")
    told = {"played": "Spotter", "hand": "Skulliton, Tremor Wyrm, Armada Xonar"}
    log = minmaxer.score("tyrant", "Mid_4", enemy, data=data, battles=1, seed=1, log=True).details[
        "log"
    ]
    shown = next(x for x in log if "Enemy" in x and " enters" in x and "[A1]" in x)
    name = shown.split("Enemy ")[1].split(" [")[0]
    later = advice(data, "Mid_4", enemy, enemy_played=name, **told)
    assert (
        later.details["enemies"]
        == first.details["enemies"]
        != [{"enemy": UNLISTED, "probability": 1}]
    )


def test_the_result_does_not_depend_on_the_threads():
    options = {"example": True, "evaluations": 5000, "seed": 3, "board": "Road Bandit=9"}
    one, three = (minmaxer.next_card("tyrant", threads=x, **options) for x in (1, 3))
    assert without_clock(one) == without_clock(three)


def test_ctrl_c_gives_the_advice_so_far():
    result = stopped(minmaxer.next_card, "tyrant", after=1, example=True, time=600)
    assert len(result.details["choices"]) == 3


@pytest.mark.parametrize(
    ("told", "message", "option"),
    [
        ({"hand": ""}, "give the cards in your hand", "hand"),
        ({"hand": "Archer"}, "'Archer' is not in your deck", "hand"),
        ({"hand": "Post"}, "has only 1 of 'Post'", "hand"),
        ({"hand": "Brut"}, "Did you mean 'Brute'", "hand"),
        ({"played": "King"}, "there from the start", "played"),
        ({"played": "Pole, Post, Brute", "hand": ""}, "played all your cards", "played"),
        ({"enemy_played": "Sniper"}, "has played 2, and not 1", "enemy_played"),
        ({"enemy_played": "Sniper, Tower, Pawn"}, "give --surge", "enemy_played"),
        ({"enemy_commander": "Pawn"}, "not a commander", "enemy_commander"),
        ({"enemy_played": "King, Queen"}, "has one commander", "enemy_played"),
        ({"board": "Pole"}, "does not say how the unit is", "board"),
        ({"board": "Pole=well"}, "the health of 'Pole'", "board"),
        ({"board": "Brute=4"}, "neither played nor summoned", "board"),
        ({"board": "turn 3: Post=4"}, "neither played nor summoned", "board"),
        ({"board": "Pole=4, Pole=5"}, "more often than it was played", "board"),
        ({"board": "Pole=dead, Pole=dead"}, "more often than it was played", "board"),
        ({"board": "turn 2: Pole=4"}, "they are: 1, 3, 5", "board"),
        ({"enemy_board": "commander=dead"}, "battle is over", "enemy_board"),
        ({"turn_limit": 4}, "this is turn 5", "turn_limit"),
    ],
    ids=str,
)
def test_a_slip_is_told(data, told, message, option):
    with pytest.raises(minmaxer.InputError, match=message) as caught:
        sniped(data, **told)
    assert caught.value.option == option
