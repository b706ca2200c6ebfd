"""Compiles the games ahead, by running their examples with the Python that is packed."""

import os
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from minmaxer.jit.precompiled import FEATURES, PROCESSOR

# Between them, these use all the code that any command needs under its default algorithm.
COMMANDS = {
    "tyrant": (
        "optimize --example --time 1",
        "score --example",
        "advise --example --time 1",
        "next --example",
        "roster --example --time 1",
    ),
    "qup": (
        "optimize --example --time 1",
        "optimize --example --time 1 --readings all",
        "score --example",
        "advise --example --time 1",
    ),
    "cogs": (
        "optimize --example --time 1",
        "optimize --example --time 1 --trade-offs",
        "optimize --example --time 1 --max-swaps 5",
        "score --example",
        "advise --example --time 1",
    ),
    "dandelifeon": (
        "optimize --time 1",
        "optimize --time 1 --objective farm",
        "optimize --time 1 --exhaustive",
    ),
    "maze": (
        "optimize --example --time 1",
        "optimize --example --time 1 --operators textbook",
        "score --example --moves R",
    ),
}


def precompile(cache: Path) -> None:
    """Leaves machine code in `cache`, and nothing else: no parsed file, and no answer."""
    environment = {x: y for x, y in os.environ.items() if not x.startswith("NUMBA_")}
    environment |= {"NUMBA_CPU_NAME": PROCESSOR, "NUMBA_CPU_FEATURES": FEATURES}
    environment["MINMAXER_CACHE_DIR"] = str(cache)

    def run_all(game: str) -> None:
        for words in COMMANDS[game]:
            # The report is drawn too, since that has code of its own.
            line = [
                sys.executable,
                "-m",
                "minmaxer",
                game,
                *shlex.split(words),
                "--html",
                f"{game}.html",
            ]
            done = subprocess.run(
                line, cwd=scratch, env=environment, capture_output=True, check=False
            )
            if done.returncode:
                told = done.stderr.decode(errors="replace")
                raise SystemExit(f"minmaxer {game} {words} failed:\n{told}")

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        environment["MINMAXER_DATA_DIR"] = scratch
        list(pool.map(run_all, COMMANDS))
    for parsed_cards in cache.glob("tyrant.*"):
        parsed_cards.unlink()
