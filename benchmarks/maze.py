"""python -m benchmarks.maze FOLDER [--original GENE_STEPS_A_SECOND] [--only PART...]"""

import argparse
import json
import math
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import psutil

import minmaxer
from benchmarks.measuring import Rows, early_ends, table
from minmaxer.games.maze.command import GUIDED_BY_NAME
from minmaxer.games.maze.game import Walks
from minmaxer.games.maze.generating import maze_text
from minmaxer.games.maze.model import genes_of
from minmaxer.games.maze.rules import fitness, lowest_arrival
from minmaxer.games.maze.tables import grid_for, new_build, new_work
from minmaxer.jit import Array, Entry
from tests.tasks import search_task

EXAMPLE = "aiproject/LabirintoExemplo01.txt"
Run = tuple[Path, dict[str, Any]]


def generated(folder: Path, rows: int, columns: int, loops: int, seed: int) -> Path:
    path = folder / f"{rows}x{columns}-{seed}.txt"
    path.write_text(maze_text(rows, columns, loops, seed), encoding="ascii")
    return path


def groups(data: Path, scratch: Path) -> Iterator[tuple[str, list[Run], float, float]]:
    """Each with its runs, the gap that is good enough, and the seconds allowed."""
    expected = json.loads((data / "expected.json").read_text(encoding="utf-8"))
    small = [x for x in expected if x.startswith("micromouse") and "hef" not in x]
    yield "the original's example", [(data / EXAMPLE, {})] * 30, 0, 1
    yield "four 16 x 16 micromouse mazes", [(data / name, {}) for name in small] * 30, 0, 1
    for name in ("M1", "M2", "M3"):
        yield name, [(data / "aiproject" / f"{name}.txt", {})] * 10, 0.02, 10
    for name in ("movingai/maze-128-128-1.map", "movingai/maze-128-128-2.map"):
        ends = [{x: query[x] for x in ("start", "goal")} for query in expected[name]["queries"]]
        yield Path(name).stem, [(data / name, each) for each in ends] * 2, 0.02, 10
    braided = [generated(scratch, 50, 100, 5000 // (10 + seed % 6), seed) for seed in range(12)]
    yield "100 x 50 rooms, braided", [(path, {}) for path in braided], 0.02, 10


def quality(data: Path, scratch: Path) -> Rows:
    """A run ends early once it is good enough."""
    for name, runs, gap, seconds in groups(data, scratch):
        results = []
        for seed, (path, ends) in enumerate(runs):
            target = -(1 + gap) * minmaxer.score("maze", path, **ends).details["shortest"]
            results.append(
                minmaxer.optimize("maze", path, seed=seed, time=seconds, target=target, **ends)
            )
        times = [result.search["seconds"] for result in results]
        good = sum(result.search["stopped_by"] == "target" for result in results)
        yield (
            name,
            f"{gap:.0%}",
            f"{good} of {len(runs)}",
            f"{median(times):.3f}",
            f"{max(times):.3f}",
        )


def classroom(data: Path) -> list[Path]:
    small = (path for path in sorted(data.glob("micromouse/*.txt")) if "hef" not in path.name)
    return [data / EXAMPLE, *small]


def textbook_arrivals(data: Path) -> Rows:
    """A run ends at the first walk that reaches the goal."""
    for path in classroom(data):
        target = lowest_arrival(grid_for(search_task("maze", path).maze))
        options = {"operators": "textbook", "time": 5, "target": target}
        results = [minmaxer.optimize("maze", path, seed=100 + x, **options) for x in range(30)]
        reached = sum(result.details["reached"] for result in results)
        yield path.stem, f"{reached} of 30", f"{max(x.search['seconds'] for x in results):.2f}"


def textbook_settings(data: Path) -> Rows:
    """The median and the worst steps of ten runs."""
    changes: list[tuple[int, dict[str, Any]]] = [
        (budget, {"set": settings})
        for budget in (30_000, 300_000)
        for settings in ({}, {"selection": "uniform"}, {"population": 2}, {"crossover": 0})
    ]
    changes += [(30_000, {"operators": name}) for name in GUIDED_BY_NAME]
    for budget, change in changes:
        options, cells = {"operators": "textbook", "evaluations": budget, **change}, []
        for path in classroom(data):
            runs = (minmaxer.optimize("maze", path, seed=100 + x, **options) for x in range(10))
            steps = [x.details["length"] if x.details["reached"] else math.inf for x in runs]
            cells.append(f"{median(steps):.0f} / {max(steps)}".replace("inf", "lost"))
        yield f"{budget:,}", change, *cells


def usual_runs(data: Path, scratch: Path) -> Rows:
    for name, runs, _, _ in groups(data, scratch):
        results = [
            minmaxer.optimize("maze", x, seed=seed, **ends)
            for seed, (x, ends) in enumerate(runs[:12])
        ]
        yield (
            name,
            early_ends(results, (x.details["length"] > x.details["shortest"] for x in results)),
        )


def classic_speed(data: Path, original: float) -> Rows:
    rates = []
    for seed in range(10):
        options = {"classic": True, "set": {"generations": 5000}, "seed": seed}
        search = minmaxer.optimize("maze", data / EXAMPLE, **options).search
        rates.append(2 * 318 * search["evaluations"] / search["seconds"])
    yield f"{median(rates):,.0f}", f"{original:,.0f}", f"{median(rates) / original:.0f}x"


def repeat(game: Walks, build: Array, work: Array, times: int) -> float:
    total = 0.0
    for _ in range(times):
        total += fitness(game, build, work)
    return total


def scaling(scratch: Path) -> Rows:
    for rows, columns in ((200, 200), (632, 633)):
        path = generated(scratch, rows, columns, 0, 1)
        walk = genes_of(minmaxer.optimize("maze", path, evaluations=2000, seed=1).solution["moves"])
        grid = grid_for(search_task("maze", path).maze)
        for steps in (100, 1000):
            work = new_work(grid)
            play = Entry(repeat, Walks(*grid), new_build(np.resize(walk, steps)), work, 20_000)
            memory, started = psutil.Process().memory_info().rss, time.perf_counter()
            play()
            seconds, grown = (
                time.perf_counter() - started,
                psutil.Process().memory_info().rss - memory,
            )
            yield f"{rows} x {columns}", steps, f"{seconds * 50:.2f}", f"{grown / 1e6:.1f}"


def main() -> None:
    parts = ("quality", "usual", "textbook", "classic", "scaling")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--original", type=float, default=0.8e6, help="its gene-steps a second")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if "quality" in given.only:
            header = ("Maze", "Gap allowed", "Runs within it", "Median s", "Slowest s")
            table(header, quality(given.folder, Path(scratch)))
        if "usual" in given.only:
            table(("Maze", "Ended early"), usual_runs(given.folder, Path(scratch)))
        if "textbook" in given.only:
            table(("Maze", "Reached", "Slowest s"), textbook_arrivals(given.folder))
            names = (path.stem for path in classroom(given.folder))
            table(("Evaluations", "Change", *names), textbook_settings(given.folder))
        if "classic" in given.only:
            table(
                ("Our gene-steps/s", "The original's", "Ratio"),
                classic_speed(given.folder, given.original),
            )
        if "scaling" in given.only:
            table(("Rooms", "Steps", "Microseconds", "MB touched"), scaling(Path(scratch)))


if __name__ == "__main__":
    main()
