"""Searches for the made-up Conjurer, and for classes like it whose fixed nodes stand elsewhere.

The search was tuned on the Conjurer itself, with 35 points.
"""

import random
import tomllib
from functools import partial
from importlib.resources import files
from pathlib import Path
from statistics import median

import tomli_w

import minmaxer
from benchmarks.measuring import Rows
from benchmarks.qup.family import LONG_RUNS, LONG_SECONDS, SEEDS, write_build
from minmaxer.report.figures import figure

SECONDS = 10
CASES = ((0, 1000, 35), (0, 15_000, 12), (1, 1000, 35), (2, 15_000, 35))  # class, Q-Down, points


def write_class(folder: Path, number: int) -> Path:
    """Class 0 is the Conjurer. In the others, each fixed node is elsewhere on its ring."""
    text = files("minmaxer.games.qup").joinpath("classes/conjurer.toml").read_text("utf-8")
    table, dice = tomllib.loads(text), random.Random(number)
    for ring in (range(7, 19), range(19, 37), range(37, 61)) if number else ():
        nodes = [node for node in table["node"] if node.get("cell") in ring]
        for node, cell in zip(nodes, dice.sample(ring, len(nodes)), strict=True):
            node["cell"] = cell
    (path := folder / f"class-{number}.toml").write_text(tomli_w.dumps(table), "utf-8")
    return path


def chains(folder: Path) -> Rows:
    for number, qdown, points in CASES:
        build = write_build(folder, qdown=qdown, **{"class": "conjurer"})
        nodes = write_class(folder, number)
        run = partial(minmaxer.optimize, "qup", build, nodes=nodes, points=points)
        scores = [run(seed=x, time=SECONDS).score for x in SEEDS]
        long = [run(seed=200 + x, time=LONG_SECONDS).score for x in range(LONG_RUNS)]
        best = max(*scores, *long)
        shares = f"{median(scores) / best:.0%} / {min(scores) / best:.0%}"
        yield number, qdown, points, figure(best, 4), shares, sum(x >= 0.95 * best for x in scores)
