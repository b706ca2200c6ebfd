import subprocess
import sys

import pytest

from minmaxer.web import compiling
from tests.web.conftest import Server, until


@pytest.fixture
def started(monkeypatch):
    """The games whose compile has begun, each with a stand-in process that ends when told."""
    processes, popen = [], subprocess.Popen

    def stand_in(line, **streams):
        waiting = [sys.executable, "-c", "input()"]
        processes.append((line[-1], popen(waiting, **streams | {"stdin": subprocess.PIPE})))
        return processes[-1][1]

    monkeypatch.setattr(compiling.subprocess, "Popen", stand_in)
    return processes


def test_the_open_game_goes_first_and_no_other_slows_a_run(started):
    def finish(game):
        until(lambda: started and started[-1][0] == game and not started[-1][1].stdin.closed)
        started[-1][1].stdin.close()
        assert compiler.wait_for(game, 300)

    compiler = compiling.Compiler("abc")
    compiler.start()
    until(lambda: started)
    compiler.prefer("c")
    finish("c")
    until(lambda: len(started) == 3)
    with compiler.making_way_for("c"):
        started[-1][1].wait()
        with compiler.making_way_for("b"):
            finish("b")
    finish("a")
    assert "".join(game for game, _ in started) == "acaba"


@pytest.mark.slow
def test_what_the_server_compiles_unasked_is_all_that_a_search_needs(tmp_path, monkeypatch):
    monkeypatch.setenv("MINMAXER_CACHE_DIR", str(tmp_path / "cache"))
    with Server(tmp_path) as server:
        until(lambda: server.api("pulse?game=cogs")["is_compiled"])
    assert compiling.Compiler(["cogs"]).is_ready("cogs")  # so the next start checks nothing
    line = [sys.executable, "-m", "minmaxer", "cogs", "optimize", "--example", "--time", "0.1"]
    assert (
        "Compiling" not in subprocess.run(line, capture_output=True, text=True, check=True).stderr
    )
