"""Each run is a process of its own, on a copy of the package and a tiny game."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import minmaxer

pytestmark = pytest.mark.slow

GAME = """
from typing import NamedTuple
from minmaxer.jit import Entry
from toy.helper import bonus

class Toy(NamedTuple):
    base: int

def play(game):
    return game.base + bonus()

def main():
    print(Entry(play, Toy(40))())
"""
HELPER = "from minmaxer.jit import kernel\n\n@kernel\ndef bonus():\n    return {}\n"


class Install:
    def __init__(self, folder):
        self.site, self.cache = folder / "site", folder / "cache"
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(Path(minmaxer.__file__).parent, self.site / "minmaxer", ignore=ignore)
        (self.site / "toy").mkdir()
        for name, source in (("__init__", ""), ("game", GAME), ("helper", HELPER.format(2))):
            self.write(f"toy/{name}.py", source)

    def write(self, name, source):
        (self.site / name).write_text(source, encoding="utf-8")

    def start(self, prelude=""):
        return subprocess.Popen(
            [sys.executable, "-B", "-c", f"{prelude}\nimport toy.game\ntoy.game.main()"],
            cwd=self.site,
            env={**os.environ, "MINMAXER_CACHE_DIR": str(self.cache)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def finish(self, process):
        """The answer, and whether it said that it was compiling."""
        output, self.messages = process.communicate()
        assert process.returncode == 0, self.messages
        return int(output), "Compiling" in self.messages

    def run(self, prelude=""):
        return self.finish(self.start(prelude))


@pytest.fixture
def install(tmp_path):
    return Install(tmp_path)


def test_only_the_first_run_compiles_and_the_install_is_not_written_to(install):
    files = sorted(install.site.rglob("*"))
    assert [install.run(), install.run()] == [(42, True), (42, False)]
    assert install.messages == ""
    assert sorted(install.site.rglob("*")) == files


def test_an_edit_to_a_helper_recompiles_and_old_code_is_pruned(install):
    for bonus in range(6):
        install.write("toy/helper.py", HELPER.format(bonus))
        assert install.run() == (40 + bonus, True)
    assert len(list(install.cache.iterdir())) == 4
    assert install.run() == (45, False)


def test_an_upgrade_recompiles(install):
    install.run()
    assert install.run("import numba; numba.__version__ += '.post1'") == (42, True)
    install.write("minmaxer/search/__init__.py", "# a newer engine")
    assert install.run() == (42, True)


@pytest.mark.parametrize(
    "damage",
    [lambda code: b"", lambda code: code[:-99], lambda code: code[:900] + bytes(64) + code[964:]],
    ids=["emptied", "cut short", "overwritten"],
)
def test_a_damaged_file_is_replaced(install, damage):
    install.run()
    (file,) = install.cache.iterdir()
    file.write_bytes(damage(file.read_bytes().replace(bytes(64), b"x" * 64)))
    assert [install.run(), install.run()] == [(42, True), (42, False)]


def test_processes_can_compile_at_once(install):
    processes = [install.start() for _ in range(3)]
    assert [install.finish(process)[0] for process in processes] == [42] * 3
    assert install.run() == (42, False)


def test_a_cache_that_cannot_be_written_costs_only_time(install):
    install.cache.write_text("a file in the folder's place", encoding="utf-8")
    assert install.run() == (42, True)
    assert "MINMAXER_CACHE_DIR" in install.messages


TWO_COMMANDS = """
import minmaxer

class Count(minmaxer.Game):
    compiled = True

    def start(self):
        return [0]

    def move(self, build, dice):
        build[0] += 1

    def score(self, build):
        return build[0]

def main():
    for algorithm in ("compound", "climb", "climb"):
        minmaxer.optimize(Count, algorithm=algorithm, evaluations=9, threads=1)
    print(0)
"""


def test_each_command_that_compiles_says_so(install):
    install.write("toy/game.py", TWO_COMMANDS)
    install.run()
    assert install.messages.count("Compiling") == 2
    assert install.run() == (0, False)
