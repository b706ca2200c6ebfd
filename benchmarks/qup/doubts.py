"""Builds that hold under all readings of the doubtful rules, and the flips that settle them."""

import random
from itertools import product
from pathlib import Path
from statistics import mean, median

import numpy as np

import minmaxer
from benchmarks.measuring import Rows
from benchmarks.qup.family import SEEDS, write_build
from minmaxer.games.qup.formats.builds import rearranged
from minmaxer.games.qup.measuring import Meter
from minmaxer.games.qup.readings import open_doubts, readings_of
from minmaxer.games.qup.tables import array_of
from tests.games.qup.simulated import settle
from tests.tasks import score_task

GAMES = 20
RANKS = (("Gold 1", 6), ("Platinum 1", 12), ("Diamond 3", 18))  # with the points to spend
WEIGHTY = (
    "angel_counts_all_gains",
    "reductions_are_gains",
    "bleeding_uses_losses",
    "flip_nodes_go_first",
)
SINGLE_SECONDS, SAMPLES = 4, 500


def worst_shares(folder: Path) -> Rows:
    """Of the best that any of these runs finds under each reading, on fresh samples."""
    for rank, points in RANKS:
        path = write_build(folder, rank=rank)
        settings = [dict(zip(WEIGHTY, x, strict=True)) for x in product((True, False), repeat=4)]
        options = {"points": points}
        singles = [
            minmaxer.optimize("qup", path, setting=each, time=SINGLE_SECONDS, seed=0, **options)
            for each in settings
        ]
        holders = [minmaxer.optimize("qup", path, readings="all", seed=x, **options) for x in SEEDS]
        build = score_task("qup", path).build
        meter = Meter(build, readings_of(build, open_doubts(build)), 999)
        arrays = [array_of(rearranged(build, **x.solution)) for x in (*singles, *holders)]
        readings = range(len(meter.readings))
        scores = np.array(
            [[meter.estimate(x, y, "mean", SAMPLES).value for y in readings] for x in arrays]
        )
        best = scores.max(axis=0)
        for row in (row for result in holders for row in result.details["by_reading"]):
            at = meter.readings.index(row["settings"])
            best[at] = max(best[at], row["attainable"])
        single, held = np.split((scores / best).min(axis=1), [len(singles)])
        told = f"{median(held):.0%} / {min(held):.0%}"
        stated = median(result.details["worst_share"] for result in holders)
        yield rank, points, f"{single[0]:.0%}", f"{max(single):.0%}", told, f"{stated:.0%}"


def settling(folder: Path) -> Rows:
    """The hidden settings and the coin are random. Two rules are about nodes or upgrades that
    come late."""
    for nodes, qdown, upgrades, matter in (
        (10, 2750, {}, 4),
        (16, 7500, {"Panic": [2]}, 4),
        (22, 160_000, {"EMT": [1, 3], "Panic": [4], "Stop the Bleeding": [2, 1]}, 6),
    ):
        path = write_build(folder, unlocked=nodes, qdown=qdown, upgrades=upgrades)
        games = [settle(path, random.Random(100 + number)) for number in range(GAMES)]
        whole = sum(len(found) == matter and found.items() <= x.items() for x, found, _ in games)
        flips = [each for _, _, each in games]
        yield nodes, qdown, matter, f"{whole} of {GAMES}", f"{mean(flips):.1f}", max(flips)
