"""python -m benchmarks.cluster [--pairs N] [--only NAME...]

A run on a scheduler and two workers of one thread, beside the same one on two local threads.
"""

import argparse
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

import psutil

import minmaxer
from benchmarks.measuring import Rows, table
from minmaxer.games import GAMES
from tests.local_dask import Dask

SECONDS = 30


def timed(name: str, budget: int, cluster: str | None) -> float:
    """The whole call: connecting, sending and the answer's measurement too."""
    options: dict[str, Any] = {"example": True, "seed": 1, "threads": 2, "cluster": cluster}
    started = time.perf_counter()
    if name == "battles":
        minmaxer.score("tyrant", battles=budget, **options)
    else:
        minmaxer.optimize(name, evaluations=budget, **options)
    return time.perf_counter() - started


def timed_alone(name: str, budget: int, dask: Dask) -> float:
    """Even an idle cluster uses the processor, and must not slow its rival."""
    processes = [psutil.Process(each.pid) for each in (dask.scheduler, *dask.workers)]
    for process in processes:
        process.suspend()
    seconds = timed(name, budget, None)
    for process in processes:
        process.resume()
    time.sleep(1)
    return seconds


def budget_for(name: str) -> int:
    if name == "battles":
        details = minmaxer.score("tyrant", example=True, battles=500_000, threads=2).details
        return int(SECONDS * details["battles"] / details["seconds"])
    search = minmaxer.optimize(name, example=True, time=4, threads=2).search
    return int(SECONDS * search["evaluations"] / search["seconds"])


def overheads(dask: Dask, names: list[str], pairs: int) -> Rows:
    for name in names:
        budget = budget_for(name)
        timed(name, budget // 100, dask.address)  # loads its code
        times = [
            (timed_alone(name, budget, dask), timed(name, budget, dask.address))
            for _ in range(pairs)
        ]
        extra = [there / here - 1 for here, there in times]
        seconds = (f"{median(column):.1f}" for column in zip(*times, strict=True))
        yield name, *seconds, f"{median(extra):+.0%} ({min(extra):+.0%} to {max(extra):+.0%})"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--pairs", type=int, default=3)
    parser.add_argument("--only", nargs="+", default=[*GAMES, "battles"])
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Dask(Path(folder), 2) as dask:
        rows = overheads(dask, given.only, given.pairs)
        table(("Run", "Local s", "Cluster s", "Overhead"), rows)
