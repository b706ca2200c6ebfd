"""TUO's syntax of cards and lists, and what is said where it would mislead."""

import itertools
import re

import pytest

import minmaxer
from minmaxer.games.tyrant.formats import patterns
from minmaxer.games.tyrant.setting import read_setting
from tests.games.tyrant.made_up import CARDS, card, score, write_folder
from tests.tasks import score_options

BRUTE = 30


@pytest.fixture
def data(tmp_path):
    return write_folder(tmp_path, CARDS, customdecks_txt="A: Boss, Pawn\nB: Boss, Brute #2")


def owned(data, text):
    (data / "mine.txt").write_text(text, encoding="utf-8")
    setting = read_setting(score_options("tyrant", "Boss", "Boss", data=data))
    return dict(setting.inventory([data / "mine.txt"])), list(map(str, setting.warnings))


@pytest.mark.parametrize(
    "line",
    [
        *("[30]#4 //Brute", "Brute (4) // from a box (2)", "Brute#4//x", "Brute # 4", "Brute(4"),
        *("Brute[30] (4)", "[30] Brute #4", "[30] //Brute (4)", "!Brute #4", "[30];4", "[30 #4"),
        *("Brute,4 // x", "Brute #3\nBrute (+2) // won\nBrute(-1)", "Brute // one\nBrute (+3)"),
    ],
)
def test_ways_to_own_four(data, line):
    assert owned(data, line) == ({BRUTE: 4}, [])


@pytest.mark.parametrize(
    ("text", "copies", "warning"),
    [
        ("Brute #4 foil", 4, "line 1: .*'foil' is not read"),
        ("[30] x4", 1, "'x4' is not read"),
        ("Brute (x4)", 1, "is not read"),
        ("Brute ($250)", None, "a price"),
        ("Brute\nBrute\nBrute", 1, r"line 3: 'Brute' is listed 3 times.*you own 1.*Brute \(\+1\)"),
    ],
)
def test_what_tuo_passes_over_gets_a_warning(data, text, copies, warning):
    cards, (told,) = owned(data, text)
    assert cards.get(BRUTE) == copies
    assert re.search(warning, told)


@pytest.mark.parametrize(
    "text",
    [
        "[1000] //Boss, [30]#2 //Brute",
        "Boss, Brute (2) // my best",
        "Boss // leads, Brute, Brute // won 3, lost 2",
    ],
)
def test_comments_in_a_deck(data, text):
    assert score(data, text, "Boss").solution["deck"] == "Boss, Brute, Brute"


def test_a_missing_comma_is_an_error(data):
    with pytest.raises(minmaxer.InputError, match="a comma is missing before 'Pawn'"):
        score(data, "Boss, Brute #2 Pawn", "Boss")


def test_a_list_with_a_comment_a_stale_regex_and_a_name_given_twice(tmp_path):
    decks = "A: Boss\nB: Boss\nA: Boss, Pawn\nAll: /^Gone/;A;B:2 // week 3: guild"
    details = score(write_folder(tmp_path, CARDS, customdecks_txt=decks), "Boss", "All").details
    assert [(x["enemy"], round(3 * x["weight"])) for x in details["gauntlet"]] == [
        ("A", 1),
        ("B", 2),
    ]
    assert "line 3: this 'A' is used, and not the one in" in details["notes"][0]
    assert "line 4: no deck's name matches '/^Gone/'" in details["notes"][1]


def test_every_unknown_card_is_named_at_once(tmp_path):
    decks = "S1: Boss, Novel One\nS2: Boss, Pawn\nS3: Boss, Novel Two #2, [77777]"
    with pytest.raises(minmaxer.InputError) as caught:
        score(write_folder(tmp_path, CARDS, customdecks_txt=decks), "Boss, Mine", "/^S/", vip="Odd")
    for part in ("'Mine'", "'Novel One'", "'Novel Two' (customdecks.txt, line 3)", "77777", "Odd"):
        assert part in str(caught.value)
    assert "fetch-data" in str(caught.value)


def test_a_busy_computer_does_not_decide_whether_a_list_is_valid(tmp_path, monkeypatch):
    groups = [f"G{x:02}" for x in range(30)]
    lines = [f"{x}: /(^{x})_\\d$/\n{x}_1: Boss" for x in groups] + [f"All: {';'.join(groups)}"]
    folder = write_folder(tmp_path, CARDS, customdecks_txt="\n".join(lines))
    options, hours = score_options("tyrant", "Boss", "All", data=folder), itertools.count(0, 3600)
    for clock in ("time", "monotonic", "perf_counter", "process_time"):
        monkeypatch.setattr(patterns.time, clock, lambda: next(hours))
    assert len(read_setting(options).matchup.enemy.decks) == 30


@pytest.mark.parametrize("pattern", ["^ab?c", "^ab*", "^ab{0}c", "^a|c$", "^a b", "^A(?i)"])
def test_the_quick_test_of_a_regexs_beginning_loses_no_name(pattern):
    names = ["a", "ac", "abc", "bc", "a b", "Ab"]
    expected = [name for name in names if patterns.regex.search(pattern, name)]
    assert patterns.NameFinder(names).matches(f"/{pattern}/") == expected


@pytest.mark.parametrize(
    ("enemy", "options", "note"),
    [
        ("A;B", {"enemy_hand": "Brute"}, "'Brute', which 1 of the 2 decks lack: 'A'"),
        ("B", {"enemy_hand": "Brute #3"}, "3 of 'Brute', which the deck lacks"),
        ("B", {"enemy_hand": "Brute", "enemy_order": "exact-ordered"}, "no effect"),
        ("B", {"vip": "Archer"}, "no effect for 'Archer'"),
    ],
)
def test_an_option_that_cannot_apply_says_so(data, enemy, options, note):
    (told,) = score(data, "Boss", enemy, **options).details["notes"]
    assert note in told


def test_a_fortress_that_is_not_marked_as_one_stays_out_of_the_deck_string(data):
    result = score(data, "Boss, Pawn", "A", forts="Tower")
    assert (result.solution["deck"], result.details["forts"]) == ("Boss, Pawn", ["Tower"])


def test_strict_owned_counts_the_locked_cards():
    options = {"example": True, "strict_owned": True, "evaluations": 50, "battles": 10}
    assert (
        "Mind Thief" in minmaxer.optimize("tyrant", lock="Mind Thief", **options).solution["deck"]
    )
    with pytest.raises(minmaxer.InputError, match="with its locked cards, cannot be built"):
        minmaxer.optimize("tyrant", lock="Mind Thief #3", **options)


@pytest.mark.parametrize(("skill", "turn"), [("armor", 51), ("absorb", 4)])
def test_a_late_enhance_reaches_the_card_just_played(tmp_path, skill, turn):
    cards = [
        card("Patron", "commander", health=9, enhance={"x": 30, "s": skill, "all": 1}),
        card("Plate", health=5, **{skill: 1}),
        card("Hitter", attack=20),
    ]
    folder = write_folder(tmp_path, [*CARDS, *cards])
    usual, late = (score(folder, "Patron, Plate", "Boss, Hitter", late_enhance=x) for x in (0, 1))
    assert (usual.details["mean_turn"], late.details["mean_turn"]) == (4, turn)


def test_every_real_card_fits_in_one_search(tyrant_data):
    options = {"data": tyrant_data / "data", "all_cards": True, "evaluations": 50, "battles": 10}
    assert minmaxer.optimize("tyrant", "Malort", "Mid_1", **options).search["evaluations"] > 0
