"""python -m benchmarks.qup LAYOUTS [--peer PROGRAM] [--only PART...]

LAYOUTS has a build on each line. The peer's program plays them, and prints its flips a second.
"""

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np

import minmaxer
from benchmarks.measuring import Rows, table
from minmaxer.games.qup.assembling import assemble
from minmaxer.games.qup.match import FLIPS, Match, MatchTables, new_tree, sample_matches
from minmaxer.games.qup.model import PATHS
from minmaxer.games.qup.tables import array_of
from minmaxer.jit import Entry, new_record
from tests.tasks import score_task

SEEDS = range(1, 11)
_PRESET = {"Panic": [6], "EMT": [3, 3], "Stop the Bleeding": [3, 0], "Triage": [2, 1]}
# The upgrades, the points to spend, and the best known mean and worst at a Q-Down of 700,000.
CASES = {
    "none": ({}, None, (1_297e6, 0.147e6)),
    "preset": (_PRESET, None, (2_815e6, 495e6)),
    "18 points": ({}, 18, (14_049e6, 4_548e6)),
}


def write_build(folder: Path, **fields: object) -> Path:
    (path := folder / "build.json").write_text(json.dumps({"class": "medic", **fields}), "ascii")
    return path


def flips_a_second(layouts: Path, folder: Path) -> float:
    """Only the flips that are really played count, not those that a sample shares."""
    flips = seconds = 0.0
    for line in map(json.loads, layouts.read_text(encoding="utf-8").splitlines()):
        build = score_task(
            "qup", write_build(folder, **{x: line[x] for x in ("qdown", "layout", "upgrades")})
        ).build
        match_tables, match = MatchTables(*assemble(build), new_tree(PATHS)), new_record(Match)
        play = Entry(
            sample_matches, match_tables, array_of(build), match, 0, np.zeros((1000, 3, FLIPS))
        )
        started = time.perf_counter()
        play()
        seconds += time.perf_counter() - started
        flips += match.flips_played
    return flips / seconds


def speed(layouts: Path, peer: Path, folder: Path) -> Rows:
    pairs = [
        (flips_a_second(layouts, folder), float(subprocess.check_output([peer, layouts])))
        for _ in SEEDS
    ]
    rates = (f"{median(side):,.0f}" for side in zip(*pairs, strict=True))
    yield *rates, f"{median(ours / theirs for ours, theirs in pairs):.0f}x"


def quality(folder: Path) -> Rows:
    """The default run, which ends early once it has beaten the best known figure by 1%."""
    for name, (upgrades, points, known) in CASES.items():
        build = write_build(folder, qdown=700_000, upgrades=upgrades)
        for objective, best in zip(("mean", "worst"), known, strict=True):
            options = {"objective": objective, "points": points, "target": 1.01 * best}
            results = [minmaxer.optimize("qup", build, seed=x, **options) for x in SEEDS]
            shares = [result.score / best for result in results]
            figures = (f"{each(shares):.0%}" for each in (median, min, max))
            seconds = median(result.search["seconds"] for result in results)
            yield name, objective, f"{best / 1e6:,g} M", *figures, f"{seconds:.1f}"


def main() -> None:
    parts = ("speed", "quality")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("layouts", type=Path)
    parser.add_argument("--peer", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if "speed" in given.only and given.peer:
            table(
                ("Our flips/s", "The peer's", "Ratio"),
                speed(given.layouts, given.peer, Path(folder)),
            )
        if "quality" in given.only:
            header = ("Upgrades", "Objective", "Best known", "Median", "Worst", "Best", "Median s")
            table(header, quality(Path(folder)))


if __name__ == "__main__":
    main()
