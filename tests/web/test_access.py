"""Every screen can be read: by anyone, in a narrow window, in Firefox, and in the page's words."""

import ast
import json

import pytest

from minmaxer.files.disk import PACKAGE
from minmaxer.games import GAMES
from minmaxer.web.screens import screen_of
from tests.web.access import NOT_FOR_THE_PAGE, check_access
from tests.web.conftest import PATIENCE, installed

BUDGETS = {"cogs": "200k", "dandelifeon": "1m", "maze": "2000", "qup": "2000", "tyrant": "5000"}


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_screen_empty_and_with_an_answer_that_is_out_of_date(play, game):
    check_access(play(f"/{game}"))
    player = play(f"/{game}?example")
    player.run(evaluations=BUDGETS[game], seed=1)
    assert player.enter(seed="x").is_stale()
    check_access(player)


@pytest.mark.slow
def test_the_cog_screen_with_trade_offs_and_with_advice(play):
    player = play("/cogs?example")
    player.page.get_by_label("Show the trade-offs").check()
    player.run(evaluations=BUDGETS["cogs"], seed=1)
    check_access(player)
    player.run("advise")
    check_access(player)


@pytest.mark.slow
def test_home_and_two_runs_with_a_search_under_way(play, server):
    draft = server.example("maze")
    draft["comparison"]["settings"] = {"seeds": "1", "time": "0.02"}
    compared = server.ended(server.begin("maze", draft, "compare"))["entry"]["id"]
    running = server.begin("cogs", server.example("cogs"), time="1h", threads="1")
    check_access(play("/"))
    player = play(f"/runs/{running}?beside={compared}")
    player.page.wait_for_selector(".live .preview svg")
    check_access(player)


@pytest.mark.slow
def test_a_plan_can_be_followed_in_a_narrow_window(play):
    player = play("/cogs?example").enter(time=600)
    player.page.set_viewport_size({"width": 400, "height": 800})
    player.page.click("#optimize")
    player.page.wait_for_selector(".live .chart")
    assert player.is_in_view(".running button")
    player.press("Stop").answer()
    player.page.wait_for_selector("#answer:focus")
    assert player.is_in_view(".headline")
    for _ in range(8):
        player.press("Done, next")
        for part in (".step .primary", ".end.from", ".end.to", ".place.from", ".place.to"):
            assert player.is_in_view(part)


@pytest.mark.parametrize("game", GAMES)
def test_no_message_of_a_game_speaks_of_the_terminal_on_the_page(game):
    """What does, is the first template of `either`, or never reaches the page."""
    terminal_only = {"templates.py", "drawing.py", "command.py", "options.py", "download.py"}
    paths = [x for x in (PACKAGE / "games" / game).rglob("*.py") if "tuo" not in x.parts]
    found = []
    for path in (each for each in paths if each.name.split("_")[-1] not in terminal_only):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        spared = [x.value for x in nodes if isinstance(x, ast.Expr)]  # docstrings
        spared += [x.args[0] for x in nodes if getattr(getattr(x, "func", 0), "id", 0) == "either"]
        texts = [x.value for x in nodes if isinstance(x, ast.Constant) and x not in spared]
        sentences = [x.replace("{--", "{") for x in texts if isinstance(x, str) and " " in x]
        found += filter(NOT_FOR_THE_PAGE.search, sentences)
    assert found == []


@pytest.mark.parametrize("game", GAMES)
def test_every_option_has_a_control_or_is_drawn_by_the_screen(game):
    screen, spec = screen_of(game), GAMES[game]
    options = spec.options_of("score") | spec.options_of("optimize") | spec.options_of("advise")
    options |= spec.options_of("roster") if spec.question("roster") else {}
    shown = {each.name for each in (*screen.controls, *screen.search_controls)} | {*screen.labels}
    others = {x for x, y in options.items() if x not in shown and not y.is_input}
    elsewhere = {"example", "html", "export", "algorithm", "set", "classic", "place", "item"}
    elsewhere |= {"teammate", "data", "suffix", "log", "csv"}
    assert others - elsewhere <= {"checkpoint", "checkpoint_every", "cluster", "layout"}


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")  # Mozilla's driver has many of its own
def test_every_screen_works_in_firefox(server, tmp_path):
    program = installed("firefox-esr", "firefox")
    from marionette_driver import By, Wait
    from marionette_driver.marionette import Marionette

    firefox = Marionette(bin=program, headless=True, port=0, gecko_log=str(tmp_path / "log"))
    try:
        firefox.start_session()

        def found(selector):
            return Wait(firefox, PATIENCE).until(
                lambda x: x.find_elements(By.CSS_SELECTOR, selector)
            )

        for game, budget in BUDGETS.items():
            draft = server.example(game)
            draft["search"]["settings"] = {"evaluations": budget, "seed": "1"}
            server.api(f"games/{game}/draft?example=true", draft)
            firefox.navigate(f"{server.address}{game}?example")
            found("#optimize")[0].click()
            headline = found(".headline")[0].text
            assert headline == server.api("pulse")["runs"][0]["headline"]

        firefox.navigate(f"{server.address}maze")
        found(".surface")[0].click()
        found("main[aria-busy=false]")
        assert json.dumps(server.api("games/maze/screen")["drafts"][-1]).count("#") == 101
    finally:
        firefox.cleanup()
