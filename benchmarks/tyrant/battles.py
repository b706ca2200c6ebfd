"""The speed of the battle."""

import io
import json
import subprocess
import time
from contextlib import redirect_stdout
from pathlib import Path
from statistics import median

import minmaxer
from benchmarks.measuring import Rows, command, empty_cache

PAIRS = 10

_LOW = (
    "Cyrus[1110], Achawin, Sinew Feeder, Dreadship, Headhunter, Blitz, Draconian Queen, "
    "Selfless Soldier"
)
_EFFECTS = ("-e", "Divert; Bloodlust 6", "ye", "Landmine", "ee", "Progenitor Tech")
# Each takes TUO a second or two.
MATCHUPS = {
    "low": ((_LOW, "Mission #33-1", "pvp"), 150_000),
    "mid": (("Mid_4", "Mid_1", "pvp"), 60_000),
    "endgame": (("Apex_1", "Apex_2", "brawl"), 40_000),
    "endgame, player decks": (("TUTitan_Off000", "TUTitan_Def000", "gw"), 40_000),
    "mid, flexible": (("Mid_4", "Mid_1", "pvp", "flexible"), 200),
    "mid, with effects": (("Mid_4", "Mid_1", "pvp", *_EFFECTS), 40_000),
    "endgame, with effects": (("Apex_1", "Apex_2", "brawl", *_EFFECTS), 30_000),
}


def our_rate(folder: Path, words: tuple[str, ...], battles: int, threads: int = 1) -> float:
    with redirect_stdout(io.StringIO()) as output:
        minmaxer.tuo(
            [*words, "prefix", f"{folder}/", "-t", f"{threads}", "+json", "sim", f"{battles}"]
        )
    return battles / json.loads(output.getvalue())["details"]["seconds"]


def tuo_seconds(program: Path, folder: Path, words: tuple[str, ...], battles: int) -> float:
    line = [program.resolve(), *words, "no-db", "-t", "1", "sim", str(battles)]
    started = time.perf_counter()
    subprocess.run(line, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - started


def against_tuo(program: Path, folder: Path) -> Rows:
    start_up = median(tuo_seconds(program, folder, MATCHUPS["mid"][0], 1) for _ in range(7))
    for name, (words, battles) in MATCHUPS.items():
        pairs = [
            (
                our_rate(folder, words, 2 * battles),
                battles / (tuo_seconds(program, folder, words, battles) - start_up),
            )
            for _ in range(PAIRS)
        ]
        ratios = [ours / theirs for ours, theirs in pairs]
        rates = (f"{median(side):,.0f}" for side in zip(*pairs, strict=True))
        yield name, *rates, f"{median(ratios):.1f}x ({min(ratios):.1f} to {max(ratios):.1f})"


def on_two_threads(folder: Path) -> Rows:
    for name in ("mid", "endgame"):
        words, battles = MATCHUPS[name]
        ratios = [
            our_rate(folder, words, 4 * battles, 2) / our_rate(folder, words, 2 * battles)
            for _ in range(PAIRS)
        ]
        yield name, f"{median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})"


def start_up(folder: Path) -> Rows:
    once = ("tyrant", "score", "Mid_4", "Mid_1", "--data", folder / "data", "--battles", 1)
    with empty_cache() as cache:
        cold = command(*once, cache=cache)
        warm = [command(*once, cache=cache) for _ in range(9)]
    yield (
        "One battle",
        f"{median(run[0] for run in warm):.2f}",
        f"{max(run[1] for run in warm):.0f}",
    )
    yield "One battle with an empty cache", f"{cold[0]:.0f}", f"{cold[1]:.0f}"
