"""The Windows download: how soon it starts, how fast it searches, and whether it finds the same.

    python -m benchmarks.download ZIP --python WINDOWS_PYTHON [--launcher wine]

WINDOWS_PYTHON has minmaxer installed, and compiles for this very processor.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

import minmaxer
from benchmarks.measuring import Rows, table

BUDGETS = {
    "cogs": 2_000_000,
    "tyrant": 60_000,
    "dandelifeon": 200_000,
    "qup": 20_000,
    "maze": 20_000,
}
PAIRS, SEEDS = 5, 3


def optimize(line: list[str], cache: Path, game: str, *words: object) -> tuple[Any, float]:
    """The result, and the seconds that the whole process took."""
    line = [*line, game, "optimize", "--example", "--json", *map(str, words)]
    environment = os.environ | {"MINMAXER_CACHE_DIR": str(cache)}
    started = time.perf_counter()
    done = subprocess.run(line, env=environment, input=b"", capture_output=True, check=True)
    return json.loads(done.stdout), time.perf_counter() - started


def rows(archive: Path, launcher: list[str], python: str, scratch: Path) -> Rows:
    installed, warm = [*launcher, python, "-m", "minmaxer"], scratch / "warm"
    host = [sys.executable, "-m", "minmaxer"]
    for game, budget in BUDGETS.items():
        brief = ("--evaluations", 100, "--seed", 1)
        _, compiling = optimize(installed, warm, game, *brief)
        optimize(host, warm, game, *brief)
        starts, speeds = [], []
        for seed in range(PAIRS):
            folder, cache = scratch / "unzipped", scratch / f"cache-{game}-{seed}"
            shutil.rmtree(folder, ignore_errors=True)
            shutil.unpack_archive(archive, folder)
            download = [*launcher, str(folder / "minmaxer" / "minmaxer.exe")]
            runs = (download, cache), (download, cache), (installed, warm)
            starts.append([optimize(*each, game, *brief)[1] for each in (*runs, (host, warm))])
            searches = [
                optimize(*each, game, "--time", 2, "--seed", seed)[0]["search"] for each in runs[1:]
            ]
            ours, native = (each["evaluations"] / each["seconds"] for each in searches)
            speeds.append(ours / native)
        same = 0
        for seed in range(SEEDS):
            words = ("--evaluations", budget, "--chains", 2, "--seed", seed)
            there, _ = optimize(download, cache, game, *words)
            here = minmaxer.optimize(game, example=True, evaluations=budget, chains=2, seed=seed)
            same += (there["score"], there["solution"]) == (here.score, here.solution)
        seconds = (f"{median(each):.1f}" for each in zip(*starts, strict=True))
        yield game, *seconds, f"{compiling:.0f}", f"{median(speeds):.0%}", f"{same} of {SEEDS}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("zip", type=Path)
    parser.add_argument("--python", required=True)
    parser.add_argument("--launcher", nargs="*", default=[])
    given = parser.parse_args()
    header = (
        "Game",
        "Download, first run",
        "Second run",
        "Windows Python, warm",
        "This Python, warm",
        "Windows Python, compiling",
        "Speed",
        "Same result",
    )
    with tempfile.TemporaryDirectory() as scratch:
        table(header, rows(given.zip, given.launcher, given.python, Path(scratch)))


if __name__ == "__main__":
    main()
