"""python -m benchmarks.dandelifeon BOARD [--peer NAME=PROGRAM]... [--only PART...]

A peer's program plays BOARD again and again, and prints its board-steps a second.
"""

import argparse
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

import minmaxer
from benchmarks.dandelifeon.farms import farms
from benchmarks.measuring import Rows, early_ends, table
from minmaxer.games.dandelifeon.front import standing_of
from minmaxer.games.dandelifeon.game import Dandelifeon
from minmaxer.games.dandelifeon.rules import run
from minmaxer.games.dandelifeon.tables import BLOCKERS, CELLS, ENVELOPE
from minmaxer.jit import Array, Entry
from minmaxer.jit.plane import load_plane, store_plane
from tests.tasks import search_task, usual_problem

SEEDS = range(1, 11)
# Each run ends early if it reaches its goal: mana, cells, blockers and steps.
SEARCHES = {
    "full mana, better than 6 cells with 7 blockers": ((36_360, 6, 6, 101), 10, {}),
    "4 cells with 7 blockers": ((36_360, 4, 7, 101), 1, {}),
    "the same within those limits": ((36_360, 4, 7, 101), 1, {"max_cells": 4, "max_blockers": 7}),
    "16 cells without blockers, `1.10`": (
        (36_000, 16, 0, 100),
        60,
        {"rules": "1.10", "max_blockers": 0},
    ),
    "full mana by `bees`": ((36_360, 625, 625, 101), 10, {"algorithm": "bees"}),
    "full mana without symmetry": ((36_360, 625, 625, 101), 10, {"symmetry": "none"}),
    "full mana off the edge": ((36_360, 625, 625, 101), 10, {"avoid_edge": True}),
    "50,000 mana, `1.7`": ((50_000, 625, 625, 56), 10, {"rules": "1.7"}),
}


def repeat(game: Dandelifeon, build: Array, times: int) -> int:
    played = 0
    for _ in range(times):
        _, steps, envelope, _ = run(
            game.tables, load_plane(build, CELLS), load_plane(build, BLOCKERS), 0
        )
        store_plane(build, ENVELOPE, envelope)
        played += steps
    return played


def speed(board: Path, peers: list[str]) -> Rows:
    problem = usual_problem("dandelifeon", search_task("dandelifeon", board))
    play = Entry(repeat, problem.game, problem.start, 300_000)

    def ours() -> float:
        started = time.perf_counter()
        return play() / (time.perf_counter() - started)

    for name, _, program in (peer.partition("=") for peer in peers):
        pairs = [(ours(), float(subprocess.check_output([program, board]))) for _ in SEEDS]
        rates = (f"{median(side):,.0f}" for side in zip(*pairs, strict=True))
        yield name, *rates, f"{median(mine / theirs for mine, theirs in pairs):.1f}x"


def _row(name: str, results: list[minmaxer.Result]) -> tuple[object, ...]:
    seconds = [result.search["seconds"] for result in results]
    reached = sum(result.search["stopped_by"] == "target" for result in results)
    return name, f"{reached} of {len(results)}", f"{median(seconds):.2f}", f"{max(seconds):.2f}"


def searches() -> Rows:
    for name, (goal, seconds, options) in SEARCHES.items():
        all_options = {"time": seconds, "target": standing_of(*goal), **options}
        results = [minmaxer.optimize("dandelifeon", seed=seed, **all_options) for seed in SEEDS]
        yield _row(f"{name}, in {seconds} s", results)
    results = [
        minmaxer.optimize("dandelifeon", rules="1.10", max_steps=x, target=360 * x, seed=x)
        for x in range(40, 101)
    ]
    yield _row("six cells on the last step, for each limit from 40 to 100, in 10 s", results)


def short_runs() -> Rows:
    """Six cells on the last step are the most that a run can harvest."""
    for limits in (range(5, 11), range(11, 21), range(21, 41)):
        hits, seconds = [], []
        for steps in limits:
            options = {"max_steps": steps, "time": 1, "target": 360 * steps}
            results = [minmaxer.optimize("dandelifeon", seed=100 + x, **options) for x in SEEDS]
            hits.append(sum(result.score == 360 * steps for result in results))
            seconds += [result.search["seconds"] for result in results]
        name, fewest = f"{limits[0]} to {limits[-1]}", f"{min(hits)} of {len(SEEDS)}"
        yield name, fewest, f"{median(seconds):.2f}", f"{max(seconds):.2f}"


def usual_runs() -> Rows:
    for options in ({}, {"max_steps": 10}, {"rules": "1.10", "max_blockers": 0}):
        results = [minmaxer.optimize("dandelifeon", seed=seed, **options) for seed in SEEDS]
        best = max(result.score for result in results)
        blocks = Counter((x.details["cells"], x.details["blockers"]) for x in results)
        yield options, dict(blocks), early_ends(results, (x.score < best for x in results))


def proofs() -> Rows:
    for cells, blockers in ((4, 7), (5, 6), (6, 5), (7, 4)):
        limits = {"max_cells": cells, "max_blockers": blockers, "max_steps": 101}
        result = minmaxer.optimize("dandelifeon", exhaustive=True, rules="1.10", **limits)
        found = result.details["proof"]["findings"][-1]
        hits = " / ".join(str(found["layouts_by_step"].get(step, 0)) for step in ("100", "101"))
        fewest = found["fewest_blockers"] or f"more than {blockers}"
        yield cells, fewest, hits, f"{result.search['seconds']:.1f}"


def main() -> None:
    parts = ("speed", "searches", "short", "usual", "proofs", "farms")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", type=Path, help="a layout with a long run")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=PROGRAM")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    given = parser.parse_args()
    if "speed" in given.only:
        table(("Peer", "Our board-steps/s", "Its", "Ratio"), speed(given.board, given.peer))
    if "searches" in given.only:
        table(("Goal", "Reached", "Median s", "Slowest s"), searches())
    if "short" in given.only:
        table(("Limits", "Reached at the worst limit", "Median s", "Slowest s"), short_runs())
    if "usual" in given.only:
        table(("Options", "Cells and blockers", "Ended early"), usual_runs())
    if "proofs" in given.only:
        table(("Cells", "Fewest blockers", "Layouts on step 100 / 101", "Seconds"), proofs())
    if "farms" in given.only:
        with tempfile.TemporaryDirectory() as scratch:
            header = ("Farm", "Bound", "Best", "Median", "Worst", "Within 1%")
            table(header, farms(Path(scratch), SEEDS))


if __name__ == "__main__":
    main()
