"""What every screen does with its runs."""

import shutil

import pytest

from minmaxer.games import GAMES
from tests.conftest import ROOT
from tests.web.conftest import Server, until

pytestmark = pytest.mark.slow

QUICK = {"evaluations": 100_000}
HOLD_PREVIEWS = """() => {
  const send = fetch;
  const held = new Promise((resolve) => (window.release = resolve));
  window.fetch = async (url, options) => {
    if (url.includes("/preview")) await held;
    return send(url, options);
  };
}"""


def listed(player):
    return player.page.locator(".runs li").evaluate_all("rows => rows.map(x => x.dataset.run)")


@pytest.mark.parametrize("game", GAMES)
def test_the_example_runs_from_home_and_keeps_the_player_s_input(play, game):
    player = play(f"/{game}").enter(time=77).open("/")
    assert player.page.locator(f"a[href='/{game}'] img").evaluate("x => x.decode().then(() => 1)")
    player.page.click(f"a[href='/{game}#example']")
    player.page.wait_for_selector(".live .chart, .answer")
    player.page.evaluate("document.querySelector('.running button')?.click()")
    assert player.answer()["game"] == game
    assert len(listed(player.reload())) == 1
    assert player.open(f"/{game}").page.input_value("#field-time") == "77"
    assert (listed(player), len(listed(player.open("/")))) == ([], 1)


def test_an_earlier_result_stays_whatever_comes_after(play, server, visit):
    player = play("/cogs?example")
    player.run(**QUICK)
    first = player.press("Done, next").shown()
    player.run()
    player.run("score")
    score = player.shown()
    player.enter(max_swaps="many").reload()
    assert (player.shown(), player.is_stale(), len(player.problems())) == (score, True, 1)
    assert not player.press("Undo").is_stale()

    other = visit(server, "/cogs?example")
    assert (len(listed(other)), listed(other)[-1]) == (3, first)
    other.page.click(f".runs [data-run='{first}'] a")
    other.page.wait_for_selector(f".answer[data-run='{first}']")
    assert other.reload().text(".step h3").startswith("Swap 2 of")
    assert "A made-up save" in other.open(f"/runs/{first}").text(".facts")


def test_a_double_click_starts_one_search_which_any_tab_can_stop(play, server, visit):
    player = play("/dandelifeon?example").enter(time=600)
    player.page.dblclick("#optimize")
    player.page.wait_for_selector(".live .chart")
    assert len(server.api("pulse")["running"]) == 1
    player.reload().page.wait_for_selector(".live .chart")
    visit(server, "/maze").press("Stop")
    assert player.answer()["search"]["stopped_by"] == "interrupt"
    assert (server.api("pulse")["running"], len(listed(player))) == ([], 1)
    assert "Ctrl" not in player.text("main")


def test_a_search_that_ends_leaves_a_typing_player_in_the_box(play, server):
    player = play("/dandelifeon?example").enter(time=600).unfold()
    player.page.click("#optimize")
    player.page.wait_for_selector(".live .chart")
    player.page.get_by_label("As text").fill("half")
    server.api(f"runs/{server.api('pulse')['running'][0]['entry']['id']}/stop", {})
    player.answer()
    player.page.wait_for_selector(".running", state="detached")
    player.settle().page.keyboard.type(" typed")
    assert player.page.get_by_label("As text").input_value() == "half typed"


def test_the_page_is_busy_until_an_answer_has_the_focus(play):
    player = play("/cogs?example")
    player.page.evaluate(HOLD_PREVIEWS)
    player.page.click("#score")
    player.page.wait_for_selector(".answer")
    assert player.page.get_attribute("main", "aria-busy") == "true"
    player.page.evaluate("release()")
    assert player.settle().page.evaluate("document.activeElement.id") == "answer"


def test_an_edit_in_one_tab_reaches_the_other_and_can_be_undone_there(play, server, visit):
    first, second = play("/dandelifeon").enter(max_cells=9), visit(server, "/dandelifeon")
    second.enter(max_cells=12)
    first.page.wait_for_function("() => document.getElementById('field-max_cells').value == 12")
    assert first.press("Undo").kept("dandelifeon")["settings"] == {"max_cells": "9"}


def test_algorithms_and_a_parameter_s_values_are_compared_with_curves(play):
    player = play("/cogs?example").unfold()
    for name in ("Hill climbing", "Bees algorithm", "Compound mutations"):
        player.page.get_by_role("checkbox", name=name).uncheck()
    rows = player.run("compare", comparison__seeds=2, comparison__time=0.05)["rows"]
    assert {(x["algorithm"], x["runs"]) for x in rows} == {("anneal", 2), ("genetic", 2)}
    assert player.page.locator(".chart").first.locator(".plot .curve").count() == 2
    assert "Simulated annealing" in player.text(".answer table")
    player.enter(algorithm="genetic", varied="population", vary="10, 50")
    assert {x["parameters"]["population"] for x in player.run("compare")["rows"]} == {"10", "50"}
    assert "Genetic algorithm (population 10)" in player.text(".answer table")


def test_two_runs_stand_side_by_side(play):
    player = play("/cogs?example")
    player.run(max_swaps=2, **QUICK)
    player.run(max_swaps=5)
    for box in player.page.locator(".runs input").all():
        box.check()
    player.page.click("text=See them side by side")
    assert "Most swaps\t5 swaps\t2 swaps" in player.text(".differences")
    assert player.page.locator(".sides .stepper").count() == 2
    player.button("Go on from its input").last.click()
    player.page.wait_for_selector(".screen")
    assert (player.settle().page.input_value("#field-max_swaps"), player.is_stale()) == ("2", False)


def test_runs_and_inputs_are_deleted_from_the_page(play, server):
    save = GAMES["cogs"].example[0]
    player = play("/cogs").drop(save)
    player.run("score")
    first = player.shown()
    player.run("score")
    player.page.locator(".runs button").first.click()
    player.page.wait_for_selector(f".answer[data-run='{first}']")
    digest = player.kept("cogs")["file"]["digest"].encode()
    assert digest in (server.folder / "history.sqlite").read_bytes()
    player.button("Delete this game's inputs and runs").click()
    player.page.wait_for_selector(".how")
    assert "No such run" in player.open(f"/runs/{first}").text("main")
    assert digest not in (server.folder / "history.sqlite").read_bytes()


def test_an_open_page_outlives_the_server_with_its_search_and_its_edits(visit, tmp_path):
    with Server(tmp_path) as server:
        player = visit(server, "/cogs?example").enter(time=600)
        player.page.click("#optimize")
        player.page.wait_for_selector(".live .chart")
        server.kill()
        player.page.wait_for_selector(".lost")
        player.page.fill("#field-max_swaps", "3")
        server.start()
        player.page.wait_for_selector(".lost", state="detached")
        assert player.kept("cogs", example=True)["settings"] == {"max_swaps": "3"}
        until(lambda: "s left" in server.api("pulse")["running"][0]["told"])
        assert player.press("Stop").answer()["score"] > 1


def test_a_first_compile_shows_as_such(visit, tmp_path):
    with Server(tmp_path, MINMAXER_CACHE_DIR=str(tmp_path / "cache")) as server:
        assert "once" in visit(server, "/maze#example").text(".running:has-text('Compiling')")


def test_a_game_of_another_package_has_a_plain_screen(visit, tmp_path):
    (info := tmp_path / "farm-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: farm\nVersion: 1\nSummary: Plan a farm.", "ascii")
    points = "[minmaxer.games]\nfarm = farm:Farm\nbroken = no_such_module:Game"
    (info / "entry_points.txt").write_text(points, "ascii")
    shutil.copy(ROOT / "examples" / "farm.py", tmp_path)
    with Server(tmp_path, PYTHONPATH=str(tmp_path)) as server:
        player = visit(server, "/")
        assert "Plan a farm." in player.text(".games")
        assert "cannot be loaded" in player.open("/broken").text("main")
        start = player.open("/farm?example").run("score")["score"]
        assert player.run(evaluations=20_000)["score"] > start
        assert player.page.locator(".drawing svg").count() == 2
        player.page.get_by_label("The game's input").fill("?")
        assert (len(player.settle().problems()), player.is_stale()) == (1, True)


def test_ticks_in_one_tab_reach_the_other(play, server, visit):
    first = play("/cogs?example")
    first.run(**QUICK)
    second = visit(server, "/cogs?example")
    first.press("Done, next").press("Done, next")
    second.page.wait_for_selector(".step h3:has-text('Swap 3 of')")
    second.press("Done, next")
    assert first.reload().text(".step h3").startswith("Swap 4 of")


@pytest.mark.parametrize(
    ("game", "label"),
    [("maze", "As text"), ("dandelifeon", "As text"), ("tyrant", "Or paste a whole deck")],
)
def test_text_that_is_not_used_yet_is_kept_and_holds_up_a_run(play, server, game, label):
    player = play(f"/{game}?example").unfold()
    player.page.get_by_label(label).fill("half typed")
    player.reload().page.click("#optimize")
    assert player.text(".problem:focus") == "Use this text first, or discard it."
    assert player.page.get_by_label(label).input_value() == "half typed"
    assert (server.api("pulse")["runs"], player.press("Discard it").problems()) == ([], [])


@pytest.mark.parametrize(
    ("game", "label"),
    [
        ("dandelifeon", "Load a layout"),
        ("dandelifeon", "Load taken squares"),
        ("maze", "Load a file"),
        ("qup", "Choose a file"),
        ("qup", "Load a node file"),
        ("tyrant", "Load an inventory"),
        ("tyrant", "Load a gauntlet"),
    ],
)
def test_another_game_s_file_changes_nothing(play, game, label):
    player = play(f"/{game}?example")
    before = player.kept(game, example=True)
    assert player.choose(label, GAMES["cogs"].example[0]).problems()[0].startswith("Not loaded")
    assert player.kept(game, example=True) == before


def test_a_comparison_that_is_stopped_keeps_its_finished_runs(play, server):
    player = play("/maze?example").enter(varied="population", vary="5, 9", comparison__seeds=999)
    player.enter(comparison__time=0.05).page.click("#compare")
    player.page.wait_for_selector(".running:has-text('s left')")
    assert 0 < player.press("Stop").answer()["rows"][0]["runs"] < 999
