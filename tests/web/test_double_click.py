"""`minmaxer.exe` without any words, and Quit."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack

import pytest

from minmaxer.run.checkpoints.archive import read_checkpoint
from tests.web.conftest import PATIENCE, Server, until

pytestmark = pytest.mark.slow

DOUBLE_CLICK = """
import webbrowser
from minmaxer.cli.download import main
from minmaxer.web import server
webbrowser.open = lambda address: print("opened", address, flush=True)
server._USUAL_PORT = 0
main()
"""


@pytest.fixture
def double_click(tmp_path):
    def start(folder="data"):
        environment = os.environ | {"MINMAXER_DATA_DIR": str(tmp_path / folder)}
        line = [sys.executable, "-c", DOUBLE_CLICK]
        process = subprocess.Popen(line, env=environment, stdout=subprocess.PIPE, text=True)
        started.enter_context(process)
        started.callback(process.kill)
        return process

    with ExitStack() as started:
        yield start


def told_by(process):
    """What it printed before it opened the browser, and the address that it opened."""
    told = ""
    for line in process.stdout:
        if found := re.match(r"opened (\S+)", line):
            return told, found[1]
        told += line
    pytest.fail(f"no browser was opened: {told}")


def test_two_at_once_open_one_page(double_click):
    both = double_click(), double_click()
    (one, address), (other, same) = sorted(map(told_by, both))
    assert address == same
    assert "already running" in one
    assert "To quit, press Quit on the page, or close this window" in other
    until(lambda: {each.poll() for each in both} == {0, None})


def test_it_finds_a_page_that_a_terminal_started_but_not_one_that_was_killed(
    double_click, tmp_path
):
    with Server(tmp_path) as server:
        assert told_by(double_click())[1] == server.address
        assert "already" not in told_by(double_click("other data"))[0]
    assert "already" not in told_by(double_click())[0]


def test_it_starts_even_if_nothing_can_be_kept(double_click, tmp_path):
    (tmp_path / "data").touch()
    assert "To quit" in told_by(double_click())[0]


def test_quit_saves_a_search_and_the_open_page_goes_on_at_the_next_start(tmp_path, visit):
    with Server(tmp_path) as server:
        run = server.begin("maze", server.example("maze"), time="1h")
        until(lambda: "s left" in server.api("pulse")["running"][0]["told"])
        assert server.ask("/api/quit", {}, Origin="http://other.invalid")[0] == 403
        player = visit(server, "/").press("Quit")
        told = player.page.get_by_text("minmaxer has quit")
        told.wait_for()
        assert server.process.wait(PATIENCE) == 0
        assert read_checkpoint(server.folder / "searches" / f"{run}.checkpoint").header.seconds > 0
        server.kill()
        server.start()
        told.wait_for(state="detached")
        assert server.api("pulse")["running"][0]["entry"]["id"] == run
