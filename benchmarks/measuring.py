"""What the benchmarks of all games share."""

import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

import psutil

Rows = Iterator[tuple[object, ...]]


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
