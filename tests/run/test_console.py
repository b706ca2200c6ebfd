"""Closing the console window on Windows."""

import os
import subprocess
import sys

import pytest

from minmaxer.run import console
from minmaxer.run.interrupts import deferred_interrupt
from tests.long_runs import spent

CTRL_C, CLOSE, SHUT_DOWN = 0, 2, 6

# As Windows does it: a new thread runs the handlers, and the process is ended when they return.
CLOSED_DURING_A_SEARCH = """
import ctypes, os, sys, threading, minmaxer

def close():
    ctypes.WinDLL("kernelbase").CtrlRoutine(2)
    os._exit(1)

def on_progress(progress, closer=threading.Thread(target=close, daemon=True)):
    if progress.evaluations and not closer.ident:
        closer.start()

try:
    minmaxer.optimize("maze", example=True, time=999, checkpoint=sys.argv[1], progress=on_progress)
except minmaxer.Interrupted as stop:
    print(stop.result.search["evaluations"])
"""


@pytest.mark.parametrize(
    ("event", "has_checkpoint", "is_held_up"),
    [(CLOSE, True, True), (SHUT_DOWN, True, True), (CTRL_C, True, False), (CLOSE, False, False)],
)
def test_only_a_search_that_can_save_holds_the_window_up(
    event, has_checkpoint, is_held_up, monkeypatch
):
    monkeypatch.setattr(console, "_WAIT_SECONDS", 0)
    with deferred_interrupt(endings_too=has_checkpoint) as interrupt:
        assert console._on_event(event) == is_held_up
        assert interrupt.requested == is_held_up
    assert not console._on_event(event)


@pytest.mark.slow
@pytest.mark.skipif(os.name != "nt", reason="other systems send a signal")
def test_a_search_is_saved_before_the_window_goes(tmp_path):
    told = subprocess.check_output([sys.executable, "-c", CLOSED_DURING_A_SEARCH, tmp_path / "run"])
    assert spent(tmp_path / "run") == int(told) > 0
