import errno
import io
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minmaxer
from minmaxer.games import GAMES
from minmaxer.search.catalog import ALGORITHMS
from tests.long_runs import EVALUATIONS, own_inputs, spent, stopped, without_clock

COGS = {"example": True, "evaluations": 400_000, "seed": 3, "chains": 3}

pytestmark = pytest.mark.usefixtures("short_slices")


def command(*words, **options):
    flags = [x for name, value in options.items() for x in (f"--{name.replace('_', '-')}", value)]
    return [sys.executable, "-m", "tests.brief_plans", *map(str, (*words, *flags))]


def once_under_way(process, path):
    while process.poll() is None and not (path.exists() and spent(path) > 500):
        time.sleep(0.02)


@pytest.fixture
def half_done(tmp_path):
    stopped(minmaxer.optimize, "cogs", after=50_000, checkpoint=tmp_path / "run", **COGS)
    return tmp_path / "run"


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_killed_run_resumes_without_its_inputs_to_the_unbroken_result(game, tmp_path):
    inputs, options = own_inputs(game, tmp_path / "inputs")
    options |= {"evaluations": EVALUATIONS[game], "seed": 7, "chains": 2}
    unbroken = minmaxer.optimize(game, *inputs, **options)
    path = tmp_path / "run"
    line = command(game, "optimize", *inputs, checkpoint=path, checkpoint_every=0.02, **options)
    with subprocess.Popen(line, stdout=subprocess.DEVNULL) as process:
        once_under_way(process, path)
        process.kill()
    assert 0 < spent(path) < unbroken.search["evaluations"]
    shutil.rmtree(tmp_path / "inputs")
    output = subprocess.check_output(
        command("resume", path, "--json", threads=1, checkpoint_every=0.5)
    )
    assert without_clock(json.loads(output)) == without_clock(unbroken)
    assert [each.name for each in tmp_path.iterdir()] == ["run"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "options"),
    [
        *(
            ("cogs", {"algorithm": name, "set": {"restarts": 999} if name == "climb" else None})
            for name in ALGORITHMS
        ),
        (
            "cogs",
            {"classic": True, "evaluations": 80_000, "pin": ["Miner"], "weights": {"build": 1}},
        ),
        ("cogs", {"target": 2.5}),
        ("cogs", {"patience": 60_000}),
        ("maze", {"classic": True, "evaluations": 9000, "chains": 1}),
        ("tyrant", {"algorithm": "genetic", "evaluations": 20_000, "battles": 100}),
        ("tyrant", {"classic": True, "evaluations": 20_000, "battles": 100, "chains": 1}),
    ],
    ids=str,
)
def test_stopping_twice_changes_nothing(game, options, tmp_path):
    options, path = COGS | options, tmp_path / "run"
    unbroken = minmaxer.optimize(game, **options)
    total = unbroken.search["evaluations"]
    first = stopped(minmaxer.optimize, game, after=total / 5, checkpoint=path, **options)
    assert first.search["evaluations"] == spent(path) < total
    stopped(minmaxer.resume, path, after=spent(path))
    assert without_clock(minmaxer.resume(path)) == without_clock(unbroken)
    assert without_clock(minmaxer.resume(path)) == without_clock(unbroken)  # it is finished now


def test_a_resumed_maze_has_the_whole_replay_and_its_export(tmp_path):
    def replay(name):
        page = (tmp_path / name).read_text(encoding="utf-8")
        return re.findall(r"[Gg]eneration [0-9]+[^\"]*", page)

    options = COGS | {"evaluations": 20_000}
    minmaxer.optimize("maze", html=tmp_path / "a.html", export=tmp_path / "a.txt", **options)
    stopped(minmaxer.optimize, "maze", after=3000, checkpoint=tmp_path / "run", **options)
    minmaxer.resume(tmp_path / "run", html=tmp_path / "b.html", export=tmp_path / "b.txt")
    assert replay("a.html") == replay("b.html") != []
    assert (tmp_path / "a.txt").read_bytes() == (tmp_path / "b.txt").read_bytes()


def test_standard_input_is_kept_too(tmp_path, monkeypatch):
    content = GAMES["cogs"].example[0].read_bytes()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
    first = minmaxer.optimize("cogs", "-", evaluations=1000, checkpoint=tmp_path / "run")
    assert minmaxer.resume(tmp_path / "run").solution == first.solution


def test_a_run_on_the_clock_gets_what_is_left_of_its_time(tmp_path):
    stopped(minmaxer.optimize, "cogs", example=True, time=0.5, after=1, checkpoint=tmp_path / "run")
    search = minmaxer.resume(tmp_path / "run").search
    assert (search["stopped_by"], search["seconds"] >= 0.5) == ("time", True)
    assert minmaxer.resume(tmp_path / "run").search["evaluations"] == search["evaluations"]
    assert minmaxer.resume(tmp_path / "run", time=0.1).search["seconds"] >= search["seconds"] + 0.1


@pytest.mark.slow
@pytest.mark.parametrize("game", ["cogs", "tyrant"])
def test_a_finished_run_can_be_given_more(game, tmp_path):
    path = tmp_path / "run"
    budget = {"evaluations": 5000, "seed": 1, "chains": 2}
    first = minmaxer.optimize(game, example=True, checkpoint=path, **budget)
    more = minmaxer.resume(path, evaluations=9000)
    assert 6000 < more.search["evaluations"] - first.search["evaluations"] <= 9000
    assert without_clock(minmaxer.resume(path)) == without_clock(more)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "options", "ending"),
    [
        ("cogs", {"patience": 2000}, "patience"),
        ("cogs", {"target": 2}, "target"),
        ("cogs", {"algorithm": "climb", "set": {"restarts": 0}}, "algorithm"),
        ("cogs", {"algorithm": "genetic", "set": {"generations": 2}}, "algorithm"),
        ("maze", {}, "agreement"),
        ("maze", {"classic": True, "set": {"generations": 2}}, "algorithm"),
        ("tyrant", {"classic": True, "set": {"cooling": 0.3}, "battles": 100}, "algorithm"),
    ],
    ids=str,
)
def test_a_run_that_ended_early_goes_on_when_it_is_given_more(
    game, options, ending, tmp_path, caplog
):
    path = tmp_path / "run"
    first = minmaxer.optimize(game, example=True, seed=1, checkpoint=path, **options)
    assert first.search["stopped_by"] == ending
    assert minmaxer.resume(path).search["evaluations"] == first.search["evaluations"]
    assert "give --time or --evaluations" in caplog.text
    more = minmaxer.resume(path, evaluations=30_000).search
    assert 29_000 < more["evaluations"] - first.search["evaluations"] <= 30_000
    longer = minmaxer.resume(path, time=0.2).search
    assert (longer["stopped_by"], longer["seconds"] > more["seconds"] + 0.19) == ("time", True)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_no_answer_is_below_one_that_was_given_before(seed, tmp_path):
    """Tidying improves a board by chance, so a better board can give a worse answer."""
    options = {
        "example": True,
        "seed": seed,
        "algorithm": "genetic",
        "checkpoint": tmp_path / "run",
    }
    scores = [minmaxer.optimize("cogs", evaluations=3000, **options).score]
    scores += [minmaxer.resume(tmp_path / "run", evaluations=1500).score for _ in range(6)]
    assert scores == sorted(scores)


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows ends a process without asking it")
def test_termination_saves_and_prints_the_best(tmp_path):
    path = tmp_path / "run"
    line = command("cogs", "optimize", "--example", "--json", time=999, checkpoint=path)
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        while process.poll() is None and not path.exists():
            time.sleep(0.01)
        time.sleep(0.2)
        process.send_signal(signal.SIGTERM)
        output, messages = process.communicate()
    assert (process.returncode, b"minmaxer resume" in messages) == (130, True)
    assert json.loads(output)["search"]["evaluations"] == spent(path)


def test_a_full_disk_leaves_the_last_checkpoint_and_the_search_goes_on(
    half_done, monkeypatch, caplog
):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = half_done.read_bytes()
    monkeypatch.setattr("os.fsync", fail)
    result = minmaxer.resume(half_done, checkpoint_every=0.001)
    assert result.search["evaluations"] == COGS["evaluations"]
    assert caplog.text.count("No space left") == 1
    with pytest.raises(minmaxer.InputError, match="No space left"):
        minmaxer.optimize("cogs", checkpoint=half_done, **COGS)
    assert (half_done.read_bytes(), list(half_done.parent.iterdir())) == (before, [half_done])


@pytest.mark.slow
def test_a_kill_during_a_write_leaves_the_last_checkpoint(half_done):
    before = half_done.read_bytes()
    die = "import os, minmaxer; os.fsync = lambda _: os._exit(9); minmaxer.resume('run')"
    assert subprocess.call([sys.executable, "-c", die], cwd=half_done.parent) == 9
    assert (half_done.read_bytes(), len(list(half_done.parent.iterdir()))) == (before, 2)
    minmaxer.resume(half_done)
    assert list(half_done.parent.iterdir()) == [half_done]


def test_starting_afresh_sets_an_unfinished_search_aside(half_done, caplog):
    before = half_done.read_bytes()
    for _ in range(2):  # the second finds a finished one
        minmaxer.optimize("cogs", example=True, evaluations=10, checkpoint=half_done)
    assert half_done.with_name("run.old").read_bytes() == before
    assert caplog.text.count("unfinished") == 1


def test_any_damage_is_refused(half_done):
    whole = half_done.read_bytes()

    @given(st.integers(0, len(whole) - 1), st.integers(0, 255))
    def check(place, flip):
        rest = bytes([whole[place] ^ flip]) + whole[place + 1 :] if flip else b""
        half_done.write_bytes(whole[:place] + rest)
        with pytest.raises(minmaxer.InputError, match="damaged"):
            minmaxer.resume(half_done)

    check()


def test_bad_uses(half_done, tmp_path):
    (save,), _ = own_inputs("cogs", tmp_path / "inputs")
    for message, call in {
        "an input file": lambda: minmaxer.optimize("cogs", save, checkpoint=save),
        "cannot be written": lambda: minmaxer.optimize("cogs", save, checkpoint=save / "run"),
        "needs --checkpoint": lambda: minmaxer.optimize("cogs", save, checkpoint_every=5),
        "two outputs": lambda: minmaxer.resume(half_done, html=half_done),
        "not a checkpoint": lambda: minmaxer.resume(save),
        "cannot be read": lambda: minmaxer.resume(tmp_path / "missing"),
        "not of 'maze'": lambda: minmaxer.resume(half_done, game="maze"),
        "no table": lambda: minmaxer.resume(half_done, csv=tmp_path / "table.csv"),
    }.items():
        with pytest.raises(minmaxer.InputError, match=message):
            call()
