"""python -m benchmarks.qup LAYOUTS [--peer PROGRAM] [--only PART...]

LAYOUTS has a build on each line. The peer's program plays them, and prints its flips a second.
"""

import argparse
import json
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

import minmaxer
from benchmarks.measuring import Rows, add_half, early_ends, half_of, table
from benchmarks.qup.chains import chains
from benchmarks.qup.doubts import settling, worst_shares
from benchmarks.qup.family import LONG_RUNS, LONG_SECONDS, SEEDS, family, write_build
from minmaxer.games.qup.assembling import assemble
from minmaxer.games.qup.match import FLIPS, Match, MatchTables, new_tree, sample_matches
from minmaxer.games.qup.model import PATHS
from minmaxer.games.qup.tables import array_of
from minmaxer.jit import Entry, new_record
from minmaxer.report.figures import figure
from tests.tasks import score_task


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


def quality(folder: Path, half: str) -> Rows:
    """As shares of the best that any of these runs finds, the long ones included."""
    for number, (build, options) in half_of(family(folder), half):
        run = partial(minmaxer.optimize, "qup", build, **options)
        short, usual = [run(seed=x, time=2) for x in SEEDS], [run(seed=100 + x) for x in SEEDS]
        long = [run(seed=200 + x, time=LONG_SECONDS) for x in range(LONG_RUNS)]
        best = max(result.score for result in (*short, *usual, *long))
        shares = [[result.score / best for result in results] for results in (short, usual)]
        early = early_ends(usual, (share < 0.95 for share in shares[1]))
        qdown = json.loads(build.read_text(encoding="ascii"))["qdown"]
        case = qdown, options["points"] or 0, options["objective"], len(options["setting"])
        yield (
            number,
            *case,
            figure(best, 4),
            *(f"{median(x):.0%} / {min(x):.0%}" for x in shares),
            early,
        )


def main() -> None:
    parts = ("speed", "family", "conjurer", "readings", "check")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("layouts", type=Path)
    parser.add_argument("--peer", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    add_half(parser)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if "speed" in given.only and given.peer:
            table(
                ("Our flips/s", "The peer's", "Ratio"),
                speed(given.layouts, given.peer, Path(folder)),
            )
        if "family" in given.only:
            header = ("Case", "Q-Down", "Points", "Objective", "Rules off", "Best known")
            table(
                (*header, "In 2 s", "By default", "Ended early"), quality(Path(folder), given.half)
            )
        if "conjurer" in given.only:
            header = ("Class", "Q-Down", "Points", "Best known", "In 10 s", "Within 5%")
            table(header, chains(Path(folder)))
        if "readings" in given.only:
            header = (
                "Rank",
                "Points",
                "The usual winner",
                "The best single winner",
                "All readings",
                "It stated",
            )
            table(header, worst_shares(Path(folder)))
        if "check" in given.only:
            header = ("Nodes", "Q-Down", "Rules that matter", "All found", "Mean flips", "Most")
            table(header, settling(Path(folder)))


if __name__ == "__main__":
    main()
