import json

import pytest

import minmaxer
from tests.games.cogs.made_up import CSV_HEADER, character, cog, random_save, save, write

HERO = character("Hero", a=1000, b=1000, c=100)
PLACES = {41: HERO, 42: cog(h="adjacent", e=50), 96: character("Second", a=700, c=50)}
PLACES |= {108: cog(h="adjacent", e=40), 109: cog(h="diagonal", e=30), 110: cog(a=5)}
OPEN = [41, 42]
BRIEF = {"evaluations": 3_000_000, "seed": 1}


def edited(document, key, changes):
    values = json.loads(document["data"][key])
    for index, value in changes.items():
        values[index] = value
    return {"data": document["data"] | {key: json.dumps(values)}}


@pytest.fixture
def advise(tmp_path):
    def run(document, **options):
        options = {"objective": "build", "html": tmp_path / "advice.html", **BRIEF, **options}
        return minmaxer.advise("cogs", write(tmp_path, document), **options)

    return run


def of_kind(result, kind):
    return [each for each in result.details["options"] if each["kind"] == kind]


def test_each_slots_gain_is_that_of_a_search_with_it_open(advise, optimize):
    result = advise(save(PLACES, OPEN))
    assert result.score == pytest.approx(1500)
    slots = {each["slot"]: each["gain"] for each in of_kind(result, "unlock")}
    assert len(slots) == 94
    for slot in (0, 28, 29, 40, 43, 55):
        searched = optimize(save(PLACES, [*OPEN, slot]), objective="build")
        assert slots[slot] == pytest.approx(searched.score - result.score)


def test_flags_go_where_the_gain_for_the_time_is_highest(advise):
    document = edited(save(PLACES, OPEN, flags=[0, 3]), "FlagU", {0: 2.5e8 - 1e-3, 53: 20})
    result = advise(document)
    first, second = of_kind(result, "unlock")[:2]
    assert (first["slot"], second["slot"]) == (0, 53)
    assert (second["gain"], second["cost"]) == pytest.approx((400, (25 - 20) / 100))
    assert result.details["flags"] == [0, 53]


def test_without_a_flaggy_rate_no_slot_has_a_time(advise):
    result = advise(save({41: character("Hero", a=9), 108: cog(a=5)}, [41]))
    assert {each["cost"] for each in of_kind(result, "unlock")} == {None}


def test_advice_with_too_little_time_says_so(tmp_path):
    path, report = write(tmp_path, save(PLACES, OPEN)), tmp_path / "report.html"
    minmaxer.advise("cogs", path, evaluations=1000, html=report)
    assert "too little time" in report.read_text(encoding="utf-8")


def test_one_more_and_one_fewer_character(advise):
    more, fewer = of_kind(advise(save(PLACES, OPEN)), "character")
    assert (more["gain"], more["joining"], more["characters"]) == (200, ["Second"], 2)
    assert (fewer["gain"], fewer["leaving"]) == (pytest.approx(7.5 - 1500), ["Hero"])


def test_a_pinned_character_is_not_advised_off_the_board(advise):
    options = of_kind(advise(save(PLACES, OPEN), pin="Hero"), "character")
    assert [each["characters"] for each in options] == [2]


def test_tiny_cogs_fill_open_side_slots_and_replace_weaker_ones(advise):
    tiny = {228: "a1", 229: "b3", 111: "a0", 112: "a2", 113: "a3", 114: "b4", 115: "_0"}
    places = PLACES | {place: (f"CogSm{name}", None) for place, name in tiny.items()}
    options = of_kind(advise(save(places, [*OPEN, 96, 97, 98])), "tiny")
    # Levels 1, 2 and 3 give 240%, 700% and 1,600% build.
    assert [(each["swaps"], each["gain"]) for each in options] == [
        ([[113, 230]], pytest.approx(1500 * 1600 / 340)),
        ([[112, 228]], pytest.approx(1500 * (700 - 240) / 340)),
        ([[114, 229]], 0),
    ]


@pytest.mark.slow
def test_the_endgame_has_two_tiny_upgrades_and_spares_that_nothing_uses(cog_data):
    result = minmaxer.advise("cogs", cog_data / "saves/endgame.json", **BRIEF)
    assert [each["swaps"][0][1] for each in of_kind(result, "tiny")] == [236, 241]
    late = minmaxer.advise("cogs", cog_data / "saves/late.json", **BRIEF)
    assert late.details["unused"]
    assert not set(late.details["unused"]) & {*late.solution["layout"], *range(96)}


def test_a_cog_is_worth_what_its_best_stand_in_lacks(advise):
    result = advise(save(PLACES, OPEN))
    worths = {each["cog"]: each["worth"] for each in result.details["cog_worth"]}
    assert worths == pytest.approx({41: 1500 - 1050, 42: 100})


@pytest.mark.parametrize(
    ("described", "gain"),
    [("build=20,shape=Row,build_boost=60%", 120), ({"build": "0.4k"}, 0), ("build=600", 100)],
)
def test_whether_a_described_cog_would_help(advise, described, gain):
    (option,) = of_kind(advise(save(PLACES, OPEN), cog=described), "cog")
    assert (option["gain"], "would help" in option["what"]) == (pytest.approx(gain), gain > 0)


@pytest.mark.parametrize(
    ("described", "message"),
    [
        ("biuld=3", "Did you mean 'build'"),
        ("build=-3", "at least 0"),
        ("build_boost=3", "needs a shape"),
        ("shape=row", "needs a boost"),
        ("shape=rwo,exp_boost=3", "Did you mean 'row'"),
    ],
)
def test_a_badly_described_cog(advise, described, message):
    with pytest.raises(minmaxer.InputError, match=message):
        advise(save(PLACES, OPEN), cog=described)


@pytest.mark.slow
@pytest.mark.parametrize("number", range(16))
def test_any_save_gets_advice_in_order(advise, number):
    objective = ("no-loss", "balanced", "flag-speed", "exp")[number % 4]
    limits = {"max_swaps": 5} if number % 3 == 0 else {}
    result = advise(random_save(number), objective=objective, evaluations=500_000, **limits)
    rates = [x["gain"] / x["cost"] for x in of_kind(result, "unlock") if x["cost"]]
    assert rates == sorted(rates, reverse=True)
    assert objective == "flag-speed" or min(rates, default=0) >= 0


def test_a_csv_file_gets_advice_on_its_locked_slots(tmp_path):
    cogs, locked = tmp_path / "cogs.csv", tmp_path / "locked.csv"
    rows = [f"Cog,,{x},1,,,,,," for x in range(100)]
    cogs.write_text("\n".join([CSV_HEADER, *rows]), encoding="utf-8")
    locked.write_text("empties_x,empties_y\n0,7\n", encoding="utf-8")
    options = {"locked": locked, "objective": "build", "html": tmp_path / "advice.html", **BRIEF}
    (option,) = minmaxer.advise("cogs", cogs, **options).details["options"]
    assert (option["slot"], option["gain"], option["cost"]) == pytest.approx((0, 4, 2.5e8 / 95))


def test_advice_repeats_on_any_number_of_threads():
    one, two = (minmaxer.advise("cogs", example=True, threads=x, **BRIEF) for x in (1, 2))
    assert (one.score, one.details) == (two.score, two.details)


def test_stopping_keeps_what_advice_there_is():
    def stop(progress):
        assert progress.phase == "advising"
        raise KeyboardInterrupt

    with pytest.raises(minmaxer.Interrupted) as stopped:
        minmaxer.advise("cogs", example=True, time=600, progress=stop)
    assert stopped.value.result.details["options"]


def test_a_game_without_advice_says_so():
    with pytest.raises(minmaxer.InputError, match="maze has no advice"):
        minmaxer.advise("maze", example=True)
