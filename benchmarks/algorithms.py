"""python -m benchmarks.algorithms DATA [--seeds N]

Every algorithm on one input of each game, on one thread.
"""

import argparse
import tempfile
from pathlib import Path

import minmaxer
from benchmarks.maze import generated
from benchmarks.measuring import Rows, table
from benchmarks.qup.family import write_build
from minmaxer.report.figures import figure

ALGORITHMS = ("anneal", "climb", "compound", "genetic", "bees", "race")


def races(data: Path, scratch: Path, seeds: int) -> Rows:
    cards = data / "tyrant" / "data"
    deck = {"data": cards, "owned": cards / "ownedcards_mid.txt", "battles": 10_000}
    cases = {
        "cogs": ([next((data / "cogs").rglob("endgame.json"))], {"time": 0.3}),
        "tyrant": (["MidStart", "Mid"], {"evaluations": 40_000, **deck}),
        "dandelifeon": ([], {"time": 0.3}),
        "qup": ([write_build(scratch, qdown=700_000)], {"time": 0.7, "points": 18}),
        "maze": ([generated(scratch, 50, 100, 400, 1)], {"time": 0.3}),
    }
    for game, (inputs, options) in cases.items():
        rows = minmaxer.compare(game, *inputs, seeds=seeds, threads=1, **options).rows
        told = {x["algorithm"]: f"{figure(x['median'], 4)} / {figure(x['worst'], 4)}" for x in rows}
        budget = (
            f"{options['time']} s" if "time" in options else f"{options['evaluations']:,} battles"
        )
        yield f"{game}, {budget}", *(told.get(name, "") for name in ALGORITHMS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=10)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        table(("Game", *ALGORITHMS), races(given.data, Path(folder), given.seeds))
