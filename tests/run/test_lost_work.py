"""Nothing that was found is lost to a closed pipe, a file in use, Ctrl-C or a long life."""

import errno
import gc
import io
import json
import os
import signal
import subprocess
import sys
import threading
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

import minmaxer
from minmaxer.api.optimizing import run_optimize
from minmaxer.files.output import write_output
from minmaxer.run.checkpoints.archive import read_checkpoint
from minmaxer.run.progress import Phase
from tests.conftest import run_command
from tests.long_runs import stopped, without_clock

QUICK = ("cogs", "optimize", "--example", "--evaluations", "500")


@pytest.mark.slow
@pytest.mark.parametrize("more", [(), ("--json",)])
def test_a_closed_pipe_costs_no_file(tmp_path, more):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "minmaxer", *QUICK, *more, "--html", tmp_path / "p.html"]
    minmaxer.optimize("cogs", example=True, evaluations=1)  # compiles
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (done.returncode, done.stderr, (tmp_path / "p.html").exists()) == (0, b"", True)


class Full(io.StringIO):
    def write(self, text):
        raise OSError(errno.ENOSPC, "No space left on device")


def test_if_standard_output_is_full_the_answer_goes_to_standard_error(
    tmp_path, capsys, monkeypatch
):
    monkeypatch.setattr(sys, "stdout", Full())
    assert run_command(*QUICK, "--json", "--html", str(tmp_path / "p.html")) == 2
    result, error = capsys.readouterr().err.splitlines()[-2:]
    assert (json.loads(result)["game"], (tmp_path / "p.html").exists()) == ("cogs", True)
    assert error == "Error: standard output: cannot be written (No space left on device)."
    assert run_command("maze", "generate") == 2


def test_a_file_that_cannot_be_written_costs_neither_the_others_nor_the_answer(
    tmp_path, capsys, monkeypatch
):
    def replace(path, target, original=Path.replace):
        if target.name == "a.txt":
            raise OSError(errno.ENOSPC, "No space left on device")
        return original(path, target)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.chdir(tmp_path)
    files = ("--export", "a.txt", "--export", "b.txt", "--html", "c.html")
    assert run_command("dandelifeon", "score", "--example", *files) == 2
    assert sorted(each.name for each in tmp_path.iterdir()) == ["b.txt", "c.html"]
    assert "mana on step" in capsys.readouterr().out


def test_a_file_that_is_briefly_in_use_is_tried_again(tmp_path, monkeypatch):
    refusals = [PermissionError(errno.EACCES, "In use")] * 3

    def replace(path, target, original=Path.replace):
        if refusals:
            raise refusals.pop()
        return original(path, target)

    monkeypatch.setattr(Path, "replace", replace)
    write_output(tmp_path / "run", "saved")
    assert [each.read_text(encoding="utf-8") for each in tmp_path.iterdir()] == ["saved"]


def test_no_start_overwrites_an_unfinished_search_or_another_file(tmp_path):
    (tmp_path / "run").write_text("my notes", encoding="utf-8")
    for seed in (1, 2, 3):
        options = {"example": True, "time": 600, "seed": seed, "checkpoint": tmp_path / "run"}
        stopped(minmaxer.optimize, "cogs", after=1, **options)
    kept = [read_checkpoint(tmp_path / name) for name in ("run.old2", "run.old3", "run")]
    assert [each.header.search.seed for each in kept] == [1, 2, 3]
    assert (tmp_path / "run.old").read_text(encoding="utf-8") == "my notes"


def press_ctrl_c():
    signal.raise_signal(signal.SIGINT)


def press_stop():
    """As the page does."""
    raise KeyboardInterrupt


@pytest.fixture
def hears_ctrl_c():
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


@pytest.mark.usefixtures("hears_ctrl_c")
@pytest.mark.parametrize("press", [press_ctrl_c, press_stop])
def test_the_final_scoring_of_a_deck_can_be_stopped(press):
    """These battles would take years."""
    options = {"example": True, "evaluations": 20_000, "seed": 1, "battles": 10**12}

    def on_progress(progress):
        if progress.phase is Phase.ANSWERING:
            press()

    done = run_optimize("tyrant", [], options, on_progress)
    assert done.interrupted
    assert done.result.search["stopped_by"] != "interrupt"
    assert done.result.details["added"]
    assert "cut short" in str(done.report().notes[-1])


class Stalling(minmaxer.Game):
    """Its samples take a while, for as long as `pause` is not set."""

    pause = threading.Event()

    def start(self):
        return np.zeros(6, int)

    def move(self, build, dice):
        build[dice.below(6)] = dice.below(9)

    def sample(self, build, dice):
        self.pause.wait(0.01)
        return build.sum() + 40 * dice.random()


@pytest.mark.slow
def test_a_long_comparison_is_abandoned_and_then_resumed_exactly(tmp_path):
    options = {"algorithm": "anneal", "evaluations": 6000, "seed": 1, "threads": 1}
    Stalling.pause.clear()
    early = stopped(minmaxer.optimize, Stalling(), after=20, checkpoint=tmp_path / "run", **options)
    Stalling.pause.set()
    resumed = minmaxer.resume(tmp_path / "run", game=Stalling())
    assert early.search["evaluations"] < 200
    assert without_clock(resumed) == without_clock(minmaxer.optimize(Stalling(), **options))


class Slowing(minmaxer.Game):
    """Its first evaluations are quick, so the slice that follows them is far too long."""

    scored = 0

    def start(self):
        return [0]

    def move(self, build, dice):
        build[0] = dice.below(1000)

    def score(self, build):
        self.scored += 1
        threading.Event().wait(0.05 if self.scored > 1000 else 0)
        return float(build[0])


def test_a_slice_whose_evaluations_turn_slow_is_paused():
    result = minmaxer.optimize(Slowing(), time=0.5, threads=1, seed=1)
    assert result.search["evaluations"] < 1030


@pytest.mark.slow
def test_300_searches_leave_no_thread_and_no_memory_behind():
    def search(times):
        for seed in range(times):
            minmaxer.optimize(
                "tyrant", example=True, evaluations=100, battles=20, threads=2, seed=seed
            )
        gc.collect()

    threads = set(threading.enumerate())  # those of earlier tests may end meanwhile
    search(10)
    objects = len(gc.get_objects())
    search(270)
    assert len(gc.get_objects()) < objects + 1000
    tracemalloc.start()  # which sees arrays too, and is too slow for all of them
    try:
        search(20)
        assert tracemalloc.get_traced_memory()[0] < 2**20
    finally:
        tracemalloc.stop()
    assert not set(threading.enumerate()) - threads
