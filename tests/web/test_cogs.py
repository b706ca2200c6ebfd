import json

import pytest

import minmaxer
from minmaxer.games import GAMES

pytestmark = pytest.mark.slow

SAVE = GAMES["cogs"].example[0]
QUICK = {"evaluations": 200_000, "seed": 1}


def names_on_the_plan_s_board(player):
    places = player.page.locator(".stepper .cog-board .place")
    return places.evaluate_all("places => places.map(x => x.title)")


def test_a_save_is_drawn_at_once_and_its_names_stay_text(play):
    player = play("/cogs")
    assert "idleontoolbox" in player.page.get_by_text("Idleon Toolbox").get_attribute("href")
    save = SAVE.read_text(encoding="utf-8").replace("Miner", "<img src=x>")
    player.choose("Choose files", ("save.json", save.encode("utf-16")))
    assert player.page.locator(".cog-board .place").count() == 96
    assert player.page.locator(".shelf").count() > 1
    player.run(**QUICK)
    assert "<img src=x>" in player.text("main")
    assert player.page.locator("img").count() == 0


def test_pins_goals_and_floors_give_the_command_line_s_answer(play):
    player = play("/cogs").paste(SAVE.read_text(encoding="utf-8"))
    player.page.click("[data-place='28']")
    player.press("Pin it here").page.get_by_role("radio", name="Character EXP").check()
    found = player.run(floor__build="95", max_swaps=6, **QUICK)
    options = {"objective": "exp", "pin": "R3C5", "floor": "build=95%", "max_swaps": 6}
    assert found["solution"] == minmaxer.optimize("cogs", SAVE, **options, **QUICK).solution


def test_a_mix_counts_each_total_against_the_saved_board(play):
    player = play("/cogs?example")
    player.page.get_by_role("radio", name="Your own mix").check()
    found = player.run(share__build=3, share__flaggy=0, share__player_exp=1, **QUICK)
    now, before = found["details"], found["details"]["before"]
    gains = [now[name] / before[name] for name in ("build", "player_exp")]
    assert found["score"] == pytest.approx(0.75 * gains[0] + 0.25 * gains[1])


def test_the_headline_has_the_loss_first(play, cog_data):
    player = play("/cogs").drop(cog_data / "saves" / "late.json")
    player.page.get_by_role("radio", name="A balance").check()
    player.run(evaluations="3m", seed=1)
    assert " swaps: build \u2212" in player.text(".headline")


def test_the_picture_follows_the_plan_and_ticks_are_kept(play):
    player = play("/cogs?example")
    swaps = player.run(max_swaps=4, **QUICK)["solution"]["swaps"]
    for source, target in swaps:
        marked = [player.page.locator(f".stepper .place.{x}") for x in ("from", "to")]
        assert [int(x.get_attribute("data-place")) for x in marked] == [source, target]
        dragged = marked[0].get_attribute("title")
        player.press("Done, next")
        assert target >= 96 or names_on_the_plan_s_board(player)[target] == dragged
    assert player.text(".step h3") == "All done"

    player.press("Back")
    board = names_on_the_plan_s_board(player)
    assert player.reload().text(".step h3") == f"Swap {len(swaps)} of {len(swaps)}"
    assert names_on_the_plan_s_board(player) == board
    assert player.page.locator(".ticks :checked").count() == len(swaps) - 1


def test_tab_leads_past_the_board_to_the_swaps(play):
    player = play("/cogs?example")
    player.run(**QUICK)
    player.reload().page.locator("[data-place='0']").first.focus()
    for _ in range(40):
        player.page.keyboard.press("Tab")
        if player.page.evaluate("document.activeElement.textContent") == "Done, next":
            break
    player.page.keyboard.press("Enter")
    player.page.keyboard.press("Enter")
    assert player.text(".step h3").startswith("Swap 3 of")


@pytest.mark.parametrize("drops", [[(0, 1)], [(1, 0)], [(0,), (1,)], [(1,), (0,)]])
def test_both_of_cogstruction_s_files_count_however_they_come(play, cog_data, drops):
    files = [cog_data / "cogstruction" / f"{name}_datas.csv" for name in ("cog", "empties")]
    player = play("/cogs").drop(SAVE)
    for numbers in drops:
        player.drop(*(files[number] for number in numbers))
    found = player.run(**QUICK)
    assert (
        found["solution"] == minmaxer.optimize("cogs", files[0], locked=files[1], **QUICK).solution
    )
    assert player.text(".step h3").startswith("Cog 1 of")


def test_a_wrong_file_leaves_the_save_in_place(play):
    player = play("/cogs").drop(SAVE).drop(("page.html", "<html>"))
    assert "this is a web page" in player.problems()[0]
    assert player.kept("cogs")["file"]["name"] == SAVE.name


def test_a_floor_out_of_reach_is_told_at_the_floors(play):
    player = play("/cogs?example")
    player.run(**QUICK)
    player.enter(floor__build=9000).page.click("#optimize")
    player.page.wait_for_selector("[data-field=floor]:focus")
    assert (player.is_in_view("[data-field=floor]"), player.is_stale()) == (True, True)


def test_a_save_of_six_megabytes(play):
    save = json.loads(SAVE.read_text(encoding="utf-8"))
    save |= {f"Other{number}": json.dumps(list(range(900))) for number in range(1500)}
    text = json.dumps(save)
    assert len(text) > 6 * 2**20
    player = play("/cogs").paste(text).reload()
    expected = minmaxer.optimize("cogs", SAVE, objective="no-loss", **QUICK)
    assert player.run(**QUICK)["solution"] == expected.solution


def test_a_save_starts_on_no_loss_and_shows_its_proof(play):
    player = play("/cogs").paste(SAVE.read_text(encoding="utf-8"))
    assert player.page.get_by_role("radio", name="No loss").is_checked()
    assert player.run(evaluations=10_000_000, seed=1)["details"]["objective"] == "no-loss"
    assert "Proved: no board can be more than" in player.text(".answer")


def test_a_draft_without_a_goal_is_still_balanced(server):
    draft = server.example("cogs")
    draft["input"] = {"file": draft["input"]["file"], "goal": ""}
    run = server.ended(server.begin("cogs", draft, evaluations="1000"))["entry"]["id"]
    assert server.api(f"runs/{run}/files/result.json")["details"]["objective"] == "balanced"


def test_a_click_on_a_dot_gives_that_plan(play):
    player = play("/cogs?example")
    player.page.get_by_label("Show the trade-offs").check()
    found = player.run(**QUICK)
    front, shorter = player.page.locator(".scatter").all()
    for chart, plans in ((front, "front"), (shorter, "shorter_plans")):
        chart.get_by_role("button").nth(1).press("Enter")
        swaps = len(found["details"][plans][1]["swaps"])
        assert player.settle().text(".step h3") == f"Swap 1 of {swaps}"
    player.press("Done, next").press("Back to the first plan")
    assert player.text(".step h3") == f"Swap 1 of {len(found['solution']['swaps'])}"
    assert "You have begun a different plan" in player.text(".answer")


def test_a_second_run_warns_of_a_plan_that_is_begun(play):
    player = play("/cogs?example")
    player.run(**QUICK)
    player.press("Done, next")
    assert "You have begun" not in player.text(".answer")
    player.run(**QUICK | {"seed": 2})
    assert "You have begun a different plan" in player.text(".answer")


def test_a_click_in_the_report_shows_that_plan(play, tmp_path):
    report = tmp_path / "report.html"
    found = minmaxer.optimize("cogs", example=True, trade_offs=True, html=report, **QUICK)
    page = play("/").page
    page.goto(report.as_uri())
    assert page.locator(".choice:visible").count() == 0
    page.locator(".scatter button").nth(2).press("Enter")
    assert page.locator(".choice:visible input").count() == len(found.details["front"][2]["swaps"])


def test_advice_marks_the_flags_and_answers_about_a_cog(play):
    player = play("/cogs?example").enter(cog__build=900, cog__build_boost=300)
    player.page.click("#advise")
    player.page.get_by_text("needs a shape").first.wait_for()
    found = player.enter(cog__shape="row").run("advise", evaluations=2_000_000, seed=1)
    assert "would help" in player.text(".headline")
    assert player.page.locator(".answer .place.to").count() == len(found["details"]["flags"]) > 0
