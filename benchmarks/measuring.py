"""What the benchmarks of all games share."""

import argparse
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from statistics import median
from typing import TypeVar

import psutil

import minmaxer

Rows = Iterator[tuple[object, ...]]
_Case = TypeVar("_Case")


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints Markdown, a row as soon as it is measured."""
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def command(
    *arguments: object,
    cache: str | None = None,
    caps: tuple[float, float] = (math.inf, math.inf),
    status: int = 0,
) -> tuple[float, float]:
    """Runs minmaxer in a new process. Returns its wall seconds and its peak megabytes."""
    environment = os.environ | ({"MINMAXER_CACHE_DIR": cache} if cache else {})
    line = [sys.executable, "-m", "minmaxer", *map(str, arguments)]
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(line, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, process.memory_info().rss)
        if time.perf_counter() - started > caps[0] or peak / 1e6 > caps[1]:
            process.kill()
            raise RuntimeError(f"{arguments} went past its cap")
        time.sleep(0.005)
    if process.returncode != status:
        raise RuntimeError(process.stderr.read().decode())
    return time.perf_counter() - started, peak / 1e6


@contextmanager
def empty_cache() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        yield folder


def early_ends(results: Sequence[minmaxer.Result], are_short: Iterable[bool]) -> str:
    """Of runs with no budget: those that ended by agreement, and how many of them fell short."""
    early = [
        is_short
        for result, is_short in zip(results, are_short, strict=True)
        if result.search["stopped_by"] == "agreement"
    ]
    seconds = median(result.search["seconds"] for result in results)
    return f"{len(early)} of {len(results)}, {sum(early)} wrongly; {seconds:.1f} s"


def add_half(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--half",
        choices=("held-out", "tuned"),
        default="held-out",
        help="of the family of cases: the odd numbers, or the even ones that were tuned on",
    )


def half_of(family: Iterable[_Case], half: str) -> list[tuple[int, _Case]]:
    return list(enumerate(family))[half == "held-out" :: 2]
