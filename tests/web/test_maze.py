import re

import pytest

import minmaxer
from minmaxer.games.maze.command import GAME
from minmaxer.web.drafts import ComparisonChoices, Draft, SearchChoices
from minmaxer.web.history import History
from minmaxer.web.screens import maze_live
from minmaxer.web.screens.base import Context
from minmaxer.web.screens.maze import MazeInput, MazeScreen
from tests.web.access import check_access

pytestmark = pytest.mark.slow

FILES = (
    "aiproject/LabirintoExemplo01.txt",
    "micromouse/apec2026.txt",
    "movingai/arena.map movingai/arena.map.scen",
    "../reports/maze-png/maze.png",
    "../reports/maze-spaced-grid/maze.txt",
    "../reports/maze-pyamaze/maze.csv",
)


def test_a_drawn_maze_is_solved(play):
    player = play("/maze").draw(2, 1, 31, 21)
    found = player.run()
    assert (found["details"]["length"], found["solution"]["moves"][0]) == (46, "D")
    assert player.download("Route as a picture")[1].startswith(b"\x89PNG")
    assert "cannot be reached" in player.draw(1, 2, 31, 21).problems()[0]
    assert player.press("Start").draw(5, 5, 31, 21).text(".verdict").endswith("38 steps.")


def test_a_maze_is_generated_at_the_size_that_is_asked(play):
    player = play("/maze").enter(width=5, height=3).press("Generate a maze")
    assert "11 \u00d7 7 squares" in player.text(".verdict")
    assert player.run()["details"]["gap"] == 0


@pytest.mark.parametrize("names", FILES)
def test_a_loaded_maze_is_the_command_line_s_as_a_picture_and_as_text(play, maze_data, names):
    files, quick = [maze_data / name for name in names.split()], {"evaluations": 500, "seed": 1}
    wanted = minmaxer.optimize("maze", files[0], **quick)
    player = play("/maze").draw(2, 1, 31, 21).drop(*files)
    found = player.run(**quick)
    assert (found["solution"], found["score"]) == (wanted.solution, wanted.score)

    squares, text = player.kept("maze")["squares"], player.page.get_by_label("As text")
    text.fill(text.input_value() + "\n")
    assert player.press("Use this text").kept("maze")["squares"] == squares


def test_drawing_changes_the_map_that_was_loaded(play, maze_data):
    files = [maze_data / "movingai" / name for name in ("arena.map", "arena.map.scen")]
    player = play("/maze").draw(2, 1, 31, 21).drop(*files)
    wanted = player.kept("maze")["squares"]
    wanted[0] = " " + wanted[0][1:]
    assert player.draw(0, 0, 49, 49).kept("maze")["squares"] == wanted


def test_the_algorithm_s_parameters_are_controls(play):
    player = play("/maze?example").enter(set__population=30, set__selection="roulette")
    player.page.get_by_label("Crossover, as a slider").fill("0.8")
    used = player.run(evaluations=500)["search"]["parameters"]
    assert (used["population"], used["selection"], used["crossover"]) == (30, "roulette", 0.8)
    assert "Population" in player.enter(set__population="1").text(".field:has(.problem)")
    assert player.enter(algorithm="classic").run()["search"]["classic"]


def test_a_bad_file_is_an_error_and_loses_nothing(play):
    player = play("/maze").draw(2, 1, 31, 21)
    before = player.kept("maze")
    assert "line 2: character 3" in player.drop(("a.txt", "#####\n#S?E#\n#####")).problems()[0]
    assert "workbook" in player.drop(("a.xlsx", b"PK\x03\x04")).problems()[0]
    assert player.kept("maze") == before


def test_a_map_without_its_scenario_gets_its_ends_on_the_picture(play, maze_data):
    player = play("/maze").drop(maze_data / "movingai" / "arena.map")
    assert player.problems() == ["The maze has no start. Draw one."]
    player.press("Start").draw(5, 5, 49, 49).press("Goal").draw(9, 5, 49, 49)
    assert player.run()["solution"]["moves"] == "RRRR"


def watch(player, button):
    player.press(button).page.wait_for_selector("#watch[aria-busy=false]")
    return player.text("#watch .verdict")


def test_evolution_is_watched_paused_and_stepped_as_a_search_breeds_it(play):
    player = play("/maze").enter(width=6, height=5).press("Generate a maze").enter(seed=5)
    assert watch(player, "Watch it").startswith("Generation 0: ")
    first = watch(player, "Next generation")
    assert "the mother's first" in player.text("#watch")
    assert player.page.locator(".family .maze").count() == 3
    check_access(player)

    player.press("Play").page.locator(
        "#watch .verdict", has_text=re.compile("^Generation [4-9]")
    ).wait_for()
    paused = watch(player, "Pause")
    player.page.wait_for_timeout(600)
    assert player.text("#watch .verdict") == paused
    with player.page.expect_download() as download:
        player.press("Figures (CSV)")
    watched = download.value.path().read_text(encoding="ascii").splitlines()
    assert paused.startswith(f"Generation {len(watched) - 2}:")
    watch(player, "Start again")
    assert watch(player, "Next generation") == first

    found = player.run(evaluations="50k")
    assert (found["search"]["parameters"]["population"], found["search"]["chains"]) == (300, 1)
    assert player.download("Generations (CSV)")[1].decode().splitlines()[: len(watched)] == watched


def test_other_parameters_begin_another_experiment(play):
    player = play("/maze?example")
    watch(player, "Watch it")
    watch(player, "Next generation")
    player.page.get_by_label("Loop removal").check()
    assert " of 20 reach" in watch(player.enter(set__population=20), "Next generation")
    assert player.text("#watch .verdict").startswith("Generation 1:")
    player.enter(set__elite=20).page.locator("#watch .problem", has_text="below").wait_for()


def test_a_watched_run_goes_on_from_where_it_was_unless_something_has_changed(monkeypatch):
    monkeypatch.setattr(maze_live, "_BREEDING_SECONDS", -1)  # one generation for each request
    screen, history = MazeScreen(GAME), History(None)
    draft = Draft(MazeInput(), SearchChoices(), ComparisonChoices(), {"seed": 1, "generation": 3})

    def shown():
        view = screen.live(draft, Context(history, is_example=False))
        return view.generation, view.is_behind

    assert [shown() for _ in range(4)] == [(1, True), (2, True), (3, False), (3, False)]
    draft.live["seed"] = 2
    assert [shown(), shown()] == [(1, True), (2, True)]
    draft.input.squares[5] = "###" + draft.input.squares[5][3:]
    assert shown() == (1, True)
    history.close()
