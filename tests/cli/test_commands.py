import json
import os
import subprocess
import sys

import pytest

import minmaxer
from minmaxer.search.catalog import ALGORITHMS
from tests.games.cogs.made_up import character, save, write

QUICK = ("cogs", "optimize", "--example", "--evaluations", "20000", "--seed", "5", "--chains", "2")


def run(*arguments, python=("-m", "minmaxer"), stdin=b"", **environment):
    done = subprocess.run(
        [sys.executable, *python, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **environment},
        check=False,
    )
    return done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode()


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_json_is_the_result_of_the_api_and_a_second_process_runs_the_cached_code(algorithm):
    expected = minmaxer.optimize(
        "cogs", example=True, evaluations=20_000, seed=5, chains=2, algorithm=algorithm
    ).to_dict()
    status, output, messages = run(*QUICK, "--algorithm", algorithm, "--json")
    result = json.loads(output)
    result["search"]["seconds"] = expected["search"]["seconds"]
    assert (status, messages, result) == (0, "", expected)
    assert list(result) == ["format", "game", "score", "error", "solution", "details", "search"]


@pytest.mark.slow
def test_the_plan_in_the_terminal():
    status, output, _ = run(*QUICK, "--max-swaps", "3", "--weights", "build=1,flaggy=0,5")
    assert status == 0
    for part in (
        "made-up example",
        "@1",
        "Onto",
        "board row",
        "Before",
        "3 swaps: ",
        "The weights score",
    ):
        assert part in output


def test_help_lists_every_parameter_and_loads_nothing_heavy():
    _, output, imports = run(
        "cogs", "optimize", "--help", python=("-Ximporttime", "-m", "minmaxer")
    )
    assert all(f"{each.name}=" in output for group in ALGORITHMS.values() for each in group)
    assert "typer" in imports
    assert "numpy" not in imports


@pytest.mark.slow
def test_standard_input_and_names_that_could_upset_a_terminal():
    document = json.dumps(save({0: character("[/red]\x1b[2J\u65e5", a=5)})).encode("utf-16")
    status, output, _ = run("cogs", "score", "-", stdin=document, PYTHONIOENCODING="cp1252")
    assert (status, "[/red]\\x1b[2J?" in output, "\x1b" in output) == (0, True, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments", [("missing.json",), ("--example", "--time", "nan"), ("--exmaple",), ()]
)
def test_bad_usage_exits_with_2_and_no_output(arguments):
    status, output, messages = run("cogs", "optimize", "--json", *arguments)
    assert (status, output) == (2, "")
    assert "Error: " in messages
    assert "Traceback" not in messages


def test_a_report_is_never_written_over_the_input(tmp_path):
    path = write(tmp_path, save({}))
    before = path.read_bytes()
    assert (run("cogs", "score", path, "--html", path)[0], path.read_bytes()) == (2, before)


PRESS_CTRL_C = """
import signal, threading, time
from minmaxer.cli import main

def press():
    while not any(each.name.startswith("minmaxer") for each in threading.enumerate()):
        time.sleep(0.01)
    signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=press, daemon=True).start()
main()
"""


def test_ctrl_c_prints_the_best_so_far_and_exits_with_130():
    arguments = ("cogs", "optimize", "--example", "--time", "600", "--json")
    status, output, _ = run(*arguments, python=("-c", PRESS_CTRL_C))
    assert (status, json.loads(output)["search"]["stopped_by"]) == (130, "interrupt")


CTRL_C_WHILE_TUO_LOADS = """
import signal, sys, minmaxer

def press(event, arguments):
    if event == "import" and arguments[0] == "minmaxer.games.tyrant.setting":
        signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(press)
print("status", minmaxer.tuo(["Deck", "Enemy", "sim", "1"]))
print(signal.getsignal(signal.SIGINT) is signal.default_int_handler)
"""


def test_ctrl_c_while_tuo_loads_leaves_the_caller_running():
    status, output, _ = run(python=("-c", CTRL_C_WHILE_TUO_LOADS))
    assert (status, output.split()) == (0, ["status", "130", "True"])
