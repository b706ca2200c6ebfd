"""The history's file, and runs that outlive the server."""

import functools
import os
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

import minmaxer
from minmaxer.games import GAMES
from minmaxer.run.checkpoints.archive import read_checkpoint
from minmaxer.web.drafts import ComparisonChoices, Draft, SearchChoices
from minmaxer.web.history import FILE_NAME, FORMAT, History, open_history
from tests.conftest import ROOT
from tests.web.conftest import Server, until


def draft_with(file):
    return Draft({"file": file}, SearchChoices(), ComparisonChoices())


def test_a_file_stays_just_as_long_as_something_needs_it(tmp_path):
    with closing(History(tmp_path)) as history:
        kept, gone = (history.add_file("a", content) for content in (b"kept", b"gone"))
        history.save_draft("cogs", False, draft_with(kept))
        history.save_draft("maze", False, draft_with(gone))
        history.delete_all("maze")
        assert history.content_of(kept) == b"kept"
        with pytest.raises(minmaxer.InputError, match="has been deleted"):
            history.content_of(gone)


@pytest.mark.parametrize("flaw", ["newer", "damaged"])
def test_a_file_that_cannot_be_used_is_left_alone_and_the_page_says_so(tmp_path, flaw):
    path = tmp_path / FILE_NAME
    if flaw == "newer":
        with closing(sqlite3.connect(path)) as database:
            database.execute(f"PRAGMA user_version = {FORMAT + 1}")
    else:
        path.write_bytes(b"no database" * 100)
    before = path.read_bytes()
    with closing(open_history(tmp_path)) as history:
        assert "Nothing is kept" in history.warning
        assert history.save_draft("cogs", False, draft_with(None)) == 1
    assert path.read_bytes() == before


@pytest.mark.slow
def test_format_1_opens_whole(visit, tmp_path):
    """It has the example of each game with a search, and its first step ticked off."""
    (tmp_path / "data").mkdir()
    shutil.copyfile(ROOT / "tests/samples/history-1.sqlite", tmp_path / "data" / FILE_NAME)
    with Server(tmp_path) as server:
        runs = {each["game"]: each for each in server.api("pulse")["runs"]}
        assert runs.keys() == set(GAMES)
        for game, entry in runs.items():
            player = visit(server, f"/{game}?example")
            assert (player.text(".headline"), player.is_stale()) == (entry["headline"], False)
            assert player.page.input_value("#field-seed") == "1"
            assert game == "maze" or " 2 of " in player.text(".step h3")
            assert b"<svg" in player.download("Report")[1]
            assert player.run(time=0.3)["game"] == game  # so its files are there too


def checkpoint_of(server, run):
    return server.folder / "searches" / f"{run}.checkpoint"


def begin_a_long_search(server, game):
    draft = server.example(game)
    if game == "qup":  # or its first minute would go to searches that are not saved
        draft["input"]["settings"]["readings"] = "usual"
    run = server.begin(game, draft, time="1h")
    path = checkpoint_of(server, run)
    until(lambda: path.exists() and read_checkpoint(path).header.seconds > 0)
    return run


@pytest.mark.slow
@pytest.mark.parametrize("game", ["cogs", "qup", "tyrant"])
def test_a_long_search_goes_on_after_the_server_is_killed_and_leaves_no_copy(tmp_path, game):
    with Server(tmp_path) as server:
        run = begin_a_long_search(server, game)
        server.kill()
        spent = read_checkpoint(checkpoint_of(server, run)).header.seconds
        assert list(server.temporary.iterdir()) == []

        server.start()
        until(lambda: "s left" in server.api("pulse")["running"][0]["told"])
        server.api(f"runs/{run}/stop", {})
        assert server.ended(run)["entry"]["status"] == "done"
        assert server.api(f"runs/{run}/files/result.json")["search"]["seconds"] > spent > 4
        until(lambda: not any((server.folder / "searches").iterdir()))


BUDGET = {"evaluations": "30m", "seed": "1", "chains": "2"}


@functools.cache
def unbroken_solution():
    return minmaxer.optimize("cogs", example=True, objective="no-loss", **BUDGET).solution


@pytest.mark.slow
@pytest.mark.xdist_group("unbroken")
@pytest.mark.skipif(os.name == "nt", reason="there, a signal cannot be sent to one process")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_search_is_saved_as_the_server_ends_and_gives_what_an_unbroken_one_does(tmp_path, ending):
    with Server(tmp_path) as server:
        run = server.begin("cogs", server.example("cogs"), **BUDGET)
        until(lambda: "s left" in server.api("pulse")["running"][0]["told"])
        server.process.send_signal(ending)
        server.process.wait()
        server.kill()
        header = read_checkpoint(checkpoint_of(server, run)).header
        assert (header.seconds > 0, header.is_finished) == (True, False)
        server.start().ended(run)
        found = server.api(f"runs/{run}/files/result.json")
    assert found["solution"] == unbroken_solution()


@pytest.mark.slow
def test_a_second_server_leaves_a_search_to_the_first_until_that_ends(tmp_path):
    with Server(tmp_path) as first:
        run = first.begin("maze", first.example("maze"), time="1h")
        with Server(tmp_path) as second:
            assert "another minmaxer" in second.api("pulse")["running"][0]["told"]
            first.kill()
            until(lambda: "s left" in second.api("pulse")["running"][0]["told"])
            second.api(f"runs/{run}/delete", {})
            until(lambda: not any((second.folder / "searches").iterdir()))
            assert second.api("pulse")["runs"] == []


@pytest.mark.slow
def test_a_run_that_the_server_never_survives_is_given_up(tmp_path):
    with Server(tmp_path) as server:
        run = server.begin("maze", server.example("maze"), time="29")  # so it has no checkpoint
        for _ in range(3):
            until(lambda: "s left" in server.api("pulse")["running"][0]["told"])
            server.kill()
            server.start()
        assert "ended 3 times" in server.ended(run)["entry"]["headline"]


@pytest.mark.slow
def test_the_example_still_runs_once_its_only_run_is_deleted(server):
    draft = server.example("cogs")
    first = server.ended(server.begin("cogs", draft, "score"))
    server.api(f"runs/{first['entry']['id']}/delete", {})
    assert server.ended(server.begin("cogs", draft, "score"))["entry"]["status"] == "done"
