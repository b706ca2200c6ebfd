"""No-loss, shares, ties, the order of a plan, shorter plans and the front."""

import json
from itertools import permutations

import pytest

import minmaxer
from minmaxer.games.cogs.builds import build_from, swaps_needed
from tests.games.cogs.made_up import CSV_HEADER, character, cog, random_save, save, write
from tests.games.cogs.plain import PlainSave
from tests.tasks import search_task

MAIN = ("build", "flaggy", "player_exp")
HERO = character("Hero", a=1000, b=1000, c=1000)
# Each of the two slots beside the hero can boost one total.
CHOICE = {0: HERO, 1: cog(h="row", e=50), 2: cog(h="row", g=40), 108: cog(h="row", f=90)}
CHOICE |= {109: cog(h="row", f=70), 110: cog(h="row", e=60), 111: cog(h="row", g=10)}
EFFORT = {"evaluations": 1_000_000}


def real(cog_data, name):
    return json.loads((cog_data / f"saves/{name}.json").read_text(encoding="utf-8"))


def totals(result):
    return [result.details[stat] for stat in MAIN]


def test_the_headline_has_losses_first_and_a_note_names_other_objectives(optimize, tmp_path):
    report = tmp_path / "report.html"
    result = optimize(save(CHOICE, [0, 1, 2]), html=report)
    assert "2 swaps: build -33.33%, flaggy -28.57%, EXP +160.00%." in report.read_text("utf-8")
    assert (
        "lowers your build rate and flaggy rate. --objective no-loss" in result.details["notes"][0]
    )


def test_no_loss_keeps_every_total(optimize):
    result = optimize(save(CHOICE, [0, 1, 2]), objective="no-loss")
    assert totals(result) == pytest.approx([1600, 1400, 1000])
    assert result.score == pytest.approx((16 / 15 + 1 + 1) / 3)


def test_no_loss_leaves_flaggy_out_when_no_slot_is_locked(optimize):
    pins = list(range(3, 96))
    result = optimize(save(CHOICE), pins, objective="no-loss", pin=pins)
    assert totals(result) == pytest.approx([1600, 1000, 1900])
    assert result.score == pytest.approx((16 / 15 + 1.9) / 2)


def test_a_floor_of_the_players_own_replaces_that_of_no_loss(optimize):
    result = optimize(save(CHOICE, [0, 1, 2]), objective="no-loss", floor={"flaggy": "50%"})
    assert totals(result) == pytest.approx([1600, 1000, 1900])


def test_no_loss_needs_a_save(tmp_path):
    path = tmp_path / "cogs.csv"
    path.write_text(f"{CSV_HEADER}\nCog,,5,5,0.1,,,,,\n", encoding="utf-8")
    with pytest.raises(minmaxer.InputError, match="no-loss needs a save"):
        minmaxer.optimize("cogs", path, objective="no-loss")


def test_shares_are_relative_to_the_saved_board(optimize):
    result = optimize(save(CHOICE, [0, 1, 2]), shares="build=9,exp=1")
    assert result.details["before"]["score"] == pytest.approx(1)
    assert result.score == pytest.approx(0.9 * 2100 / 1500 + 0.1)


def test_a_slot_that_the_score_has_no_use_for_goes_to_another_total(optimize):
    places = {0: HERO, 1: cog(), 2: cog(), 108: cog(h="row", f=90), 109: cog(h="row", e=60)}
    result = optimize(save(places, [0, 1, 2]), objective="exp", **EFFORT)
    assert totals(result) == pytest.approx([1600, 1000, 1900])


@pytest.mark.slow
def test_the_most_exp_in_the_endgame_keeps_the_build_rate_that_is_free(optimize, cog_data):
    result = optimize(real(cog_data, "endgame"), objective="exp", evaluations=8_000_000, chains=2)
    assert result.details["build"] > 0.81 * result.details["before"]["build"]


@pytest.mark.parametrize(
    "moved",
    [
        lambda row, column: (row + 3, column + 2),
        lambda row, column: (row, 11 - column),
        lambda row, column: (6 - row, 9 - column),
    ],
)
def test_of_a_pattern_shifted_or_mirrored_the_nearest_is_taken(tmp_path, moved):
    places = {13: HERO, 14: character("Weak", a=500), 12: cog(h="adjacent", e=50)}
    places |= {1: cog(h="adjacent", e=60), 26: cog(h="adjacent", e=70), 108: cog(h="row", e=10)}
    setting = search_task("cogs", write(tmp_path, save(places)), objective="build").setting
    wanted = {slot: slot for slot in places if slot < 96} | {17: 96}
    board = {
        12 * row + column: wanted[x] for x in wanted for row, column in [moved(*divmod(x, 12))]
    }
    others = iter(set(range(97)) - set(board.values()))
    held = [board[place] if place in board else next(others) for place in range(97)]
    far, searcher = build_from(setting.game.tables, range(97), held), setting.searcher(0)
    (near,) = searcher.equals(far, 1)
    assert searcher.standing_of(near) == pytest.approx(searcher.standing_of(far))
    assert swaps_needed(setting.game.tables, near) == 1


def test_gains_come_first(optimize):
    places = {0: HERO} | {slot: cog(h="row", e=1) for slot in range(1, 7)}
    places |= {108 + x: cog(h="row", e=boost) for x, boost in enumerate([5, 80, 20, 3, 40, 10])}
    result = optimize(save(places, range(7)), objective="build")
    assert result.details["after_swaps"] == pytest.approx([1850, 2240, 2430, 2520, 2560, 2580])
    assert result.details["good_stops"] == [1, 2, 3, 5, 6]
    scores = [each["score"] for each in result.details["shorter_plans"]]
    assert scores == pytest.approx(result.details["after_swaps"][:5])


def test_a_dip_has_no_good_stop_and_gets_a_note(optimize):
    places = {0: HERO, 1: cog(h="adjacent", e=100), 12: cog(h="adjacent", e=100)}
    places |= {108: cog(h="adjacent", e=10)}
    result = optimize(save(places, [0, 1, 12, 40, 41, 42, 29]), objective="build", **EFFORT)
    assert (result.score, min(result.details["after_swaps"])) == pytest.approx((3100, 2000), 0.06)
    assert result.details["good_stops"] == [4]
    assert any("in one go" in note for note in result.details["notes"])


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_endgames_pattern_is_built_where_the_characters_stand(optimize, cog_data, seed):
    options = {"objective": "build", "evaluations": 8_000_000, "chains": 2, "seed": seed}
    result = optimize(real(cog_data, "endgame"), **options)
    shares = [x / result.details["before"]["score"] for x in result.details["after_swaps"]]
    assert min(shares) > 0.95
    assert shares[9] > 1.1
    assert shares[-1] > 1.21


@pytest.mark.slow
def test_ten_swaps_bring_most_of_the_endgames_gain(optimize, cog_data):
    result = optimize(real(cog_data, "endgame"), evaluations=8_000_000, chains=2)
    ten = [x["score"] for x in result.details["shorter_plans"] if len(x["swaps"]) <= 10][-1]
    assert (ten - 1) / (result.score - 1) > 0.92
    assert any("For less work, take the plan of 1" in note for note in result.details["notes"])


def test_the_front_has_what_trying_every_board_finds(optimize):
    document = save(CHOICE, [0, 1, 2])
    plain = PlainSave(document)
    boards = (plain.totals([*x, *[-1] * 93]) for x in permutations(CHOICE, 3))
    every = {tuple(round(board[stat]) for stat in MAIN) for board in boards}
    beaten = {x for x in every for y in every if x != y and all(map(int.__le__, x, y))}
    front = optimize(document, trade_offs=True, **EFFORT).details["front"]
    assert sorted(tuple(round(x[stat]) for stat in MAIN) for x in front) == sorted(every - beaten)


def test_the_front_keeps_to_floors_that_were_set_and_not_to_those_of_no_loss(optimize):
    options = {"objective": "no-loss", "floor": {"build": "100%"}, "trade_offs": True}
    front = optimize(save(CHOICE, [0, 1, 2]), **options, **EFFORT).details["front"]
    assert min(each["build"] for each in front) >= 1500
    assert min(each["flaggy"] for each in front) < 1400


@pytest.mark.slow
@pytest.mark.parametrize("number", range(12))
def test_any_save_has_a_front_and_a_report(optimize, tmp_path, number):
    result = optimize(random_save(number), trade_offs=True, html=tmp_path / "report.html")
    front = [[each[stat] for stat in MAIN] for each in result.details["front"]]
    assert front
    assert not any(all(map(float.__le__, x, y)) for x, y in permutations(front, 2))


@pytest.mark.slow
def test_a_real_front_has_a_dozen_boards_on_any_number_of_threads(cog_data):
    options = {"trade_offs": True, "evaluations": 3_000_000, "seed": 1, "chains": 2}
    one, two = (
        minmaxer.optimize("cogs", cog_data / "saves/late.json", threads=x, **options)
        for x in (1, 2)
    )
    assert len(one.details["front"]) >= 12
    assert (one.solution, one.details) == (two.solution, two.details)


def test_a_csv_file_has_a_front_without_swaps(tmp_path):
    path, report = tmp_path / "cogs.csv", tmp_path / "report.html"
    rows = [f"Cog,,{x},{100 - x},,,,,," for x in range(100)]
    path.write_text("\n".join([CSV_HEADER, *rows]), encoding="utf-8")
    result = minmaxer.optimize("cogs", path, trade_offs=True, html=report, seed=1, **EFFORT)
    assert {key for each in result.details["front"] for key in each} == {"layout", *MAIN}
    assert result.details["front"][0]["build"] == sum(range(4, 100))
