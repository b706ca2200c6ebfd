"""python -m benchmarks.own_game

The example game as plain Python and compiled, on one core and on two.
"""

from statistics import median

import minmaxer
from benchmarks.measuring import Rows, table
from examples.farm import Farm

SECONDS, SEEDS = 2, 10


class PlainFarm(Farm):
    compiled = False


def speeds() -> Rows:
    for name, game in (("plain", PlainFarm), ("compiled", Farm)):
        for threads in (1, 2):
            results = [
                minmaxer.optimize(game, example=True, time=SECONDS, threads=threads, seed=seed)
                for seed in range(SEEDS)
            ]
            rate = median(x.search["evaluations"] / x.search["seconds"] for x in results)
            scores = [each.score for each in results]
            yield name, threads, f"{rate:,.0f}", f"{median(scores):g}", f"{min(scores):g}"


if __name__ == "__main__":
    table(("Game", "Cores", "Evaluations/s", "Median score", "Worst"), speeds())
