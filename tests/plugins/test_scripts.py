"""Games as people keep them: in a script, in a notebook, and in a package."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.conftest import ROOT

pytestmark = pytest.mark.slow

SCRIPT = """
import minmaxer
import helpers

BASE = {base}

class Dial(minmaxer.Game):
    compiled = {compiled}
    def start(self): return [0]
    def move(self, build, dice): build[0] = dice.below(10)
    def score(self, build): return -abs(build[0] - BASE - helpers.shift())

options = dict(evaluations=400, algorithm="compound", seed=1, threads=2)
print(minmaxer.optimize(Dial(), **options).solution["build"][0])
"""


def python(folder, *words, stdin="", **environment):
    return subprocess.run(
        [sys.executable, "-B", *map(str, words)],
        cwd=folder,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
        check=False,
    )


def run_dial(folder, base, shift, *, compiled=True, typed=False):
    """The answer, and whether it was compiled afresh. The script has no guard on `__main__`."""
    script = SCRIPT.format(base=base, compiled=compiled)
    (folder / "dial.py").write_text(script, encoding="utf-8")
    (folder / "helpers.py").write_text(f"def shift(): return {shift}", encoding="utf-8")
    where = "-" if typed else "dial.py"
    done = python(folder, where, stdin=script, MINMAXER_CACHE_DIR=str(folder / "cache"))
    assert done.returncode == 0, done.stderr
    return int(done.stdout), "Compiling" in done.stderr


@pytest.mark.parametrize("typed", [False, True], ids=["script", "no file"])
def test_plain_python_needs_no_compiling(typed, tmp_path):
    assert run_dial(tmp_path, 2, 1, compiled=False, typed=typed) == (3, False)


def test_an_edit_to_the_game_or_a_helper_recompiles_and_nothing_else_does(tmp_path):
    assert run_dial(tmp_path, 2, 1) == (3, True)
    assert run_dial(tmp_path, 2, 1, typed=True) == (3, False)
    assert run_dial(tmp_path, 2, 5) == (7, True)
    assert run_dial(tmp_path, 4, 5, typed=True) == (9, True)


@pytest.fixture
def installed(tmp_path):
    """The tutorial's package, as pip would leave it, beside one that is broken."""
    tutorial = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
    project = tomllib.loads(re.search(r"```toml\n(.*?)```", tutorial, re.S)[1])["project"]
    games = project["entry-points"]["minmaxer.games"] | {"broken": "no_such:Game", "cogs": "x:Y"}
    shutil.copy(ROOT / "examples" / "farm.py", tmp_path)
    (record := tmp_path / "farm-1.dist-info").mkdir()
    about = f"Metadata-Version: 2.1\nName: farm\nVersion: 1\nSummary: {project['description']}\n"
    (record / "METADATA").write_text(about, encoding="utf-8")
    lines = ["[minmaxer.games]", *(f"{name} = {where}" for name, where in games.items())]
    (record / "entry_points.txt").write_text("\n".join(lines), encoding="utf-8")
    return lambda *words, **more: python(tmp_path, "-m", "minmaxer", *words, **more)


def test_a_package_adds_a_command(installed, tmp_path):
    assert "farm" in installed("--help").stdout
    assert "--hive-cost" in installed("farm", "optimize", "--help").stdout
    (tmp_path / "field.txt").write_text("w~w\r\nw.w\r\n", encoding="utf-16")
    assert re.search(
        r"w~w\nw\.w\n.*Score: 12", installed("farm", "score", "field.txt").stdout, re.S
    )

    words = ("--hive-cost", "0,5", "--evaluations", "9000", "--checkpoint", "run", "--json")
    found = json.loads(installed("farm", "optimize", "field.txt", *words).stdout)
    (tmp_path / "field.txt").unlink()
    again = json.loads(installed("resume", "run", "--json").stdout)
    assert (found["game"], found["score"], again["solution"]) == ("farm", 12, found["solution"])


def test_its_faults_are_its_own(installed):
    bad = installed("farm", "score", "-", stdin="w~w\nw?")
    assert (bad.returncode, "standard input: a field is rows" in bad.stderr) == (2, True)
    broken = installed("broken", "score")
    assert (broken.returncode, "cannot be loaded" in broken.stderr) == (2, True)
    assert installed("cogs", "score", "--example").returncode == 0


def test_the_example_is_short():
    assert len((ROOT / "examples" / "farm.py").read_bytes().splitlines()) < 100
