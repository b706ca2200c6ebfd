"""python -m benchmarks.own_games [FOLDER] [--only PART...]

FOLDER has the instances of TSPLIB (NAME.tsp) and QAPLIB (NAME.dat) that are named below.
"""

import argparse
import itertools
import time
from pathlib import Path
from statistics import median

import minmaxer
from benchmarks.measuring import Rows, table
from benchmarks.own_games.by_hand import Simanneal, cool
from benchmarks.own_games.problems import Assignment, Tour
from examples.farm import Farm

SEEDS = range(1, 21)
EVALUATIONS = 2_000_000
# The optimum or best known cost, and about the temperature at which a build takes its shape.
# The schedule was tuned on the first three.
INSTANCES = {
    "kroA100.tsp": (21_282, 60),
    "a280.tsp": (2579, 3),
    "ch150.tsp": (6528, 12),
    "pr226.tsp": (80_369, 100),
    "lin318.tsp": (42_029, 30),
    "nug30.dat": (6124, 10),
    "tho40.dat": (240_516, 400),
    "tai50a.dat": (4_938_796, 1500),
}
TIMED = ("kroA100.tsp", "a280.tsp", "nug30.dat")


class PlainFarm(Farm):
    compiled = False


def game_of(file: Path) -> Tour | Assignment:
    return Tour(file) if file.suffix == ".tsp" else Assignment(file)


def best_temperatures(game: Tour | Assignment, usual: float) -> tuple[float, float]:
    """Of nine pairs, on other seeds than those that are reported."""
    pairs = itertools.product((2 * usual, 4 * usual, 8 * usual), (usual / 2, usual / 4, usual / 8))
    return min(pairs, key=lambda x: sum(cool(game, *x, EVALUATIONS, -s % 999) for s in range(8)))


def quality(folder: Path) -> Rows:
    for name, (optimum, usual) in INSTANCES.items():
        game = game_of(folder / name)
        temperatures = best_temperatures(game, usual)
        ours = [minmaxer.optimize(game, evaluations=EVALUATIONS, chains=2, seed=x) for x in SEEDS]
        by_hand = [cool(game, *temperatures, EVALUATIONS, seed) for seed in SEEDS]
        costs = [result.score for result in ours], by_hand
        gaps = (f"{median(x) / optimum - 1:.2%} / {max(x) / optimum - 1:.2%}" for x in costs)
        yield Path(name).stem, *gaps


def _rate(steps: int, run, *arguments) -> float:
    started = time.perf_counter()
    run(*arguments)
    return steps / (time.perf_counter() - started)


def speed(folder: Path) -> Rows:
    steps = 5 * EVALUATIONS
    for name, checks_bounds in itertools.product(TIMED, (False, True)):
        game = game_of(folder / name)
        game.checks_bounds = checks_bounds
        hot, cold = 3 * INSTANCES[name][1], INSTANCES[name][1] / 3
        cool(game, hot, cold, 1, 0)  # compiles
        pairs = []
        for seed in range(10):
            search = minmaxer.optimize(game, evaluations=steps, threads=1, seed=seed).search
            pairs.append(
                (steps / search["seconds"], _rate(steps, cool, game, hot, cold, steps, seed))
            )
        library = _rate(50_000, Simanneal(game, hot, cold, 50_000).anneal)
        ours, by_hand = (median(side) for side in zip(*pairs, strict=True))
        ratio = median(theirs / mine for mine, theirs in pairs)
        label = Path(name).stem + ("" if game.checks_bounds else ", bounds not checked")
        yield (
            label,
            f"{ours / 1e6:.1f} M",
            f"{by_hand / 1e6:.1f} M",
            f"{ratio:.2f}",
            f"{library:,.0f}",
        )


def farm() -> Rows:
    for name, game in (("plain", PlainFarm), ("compiled", Farm)):
        for threads in (1, 2):
            results = [
                minmaxer.optimize(game, example=True, time=2, threads=threads, seed=seed)
                for seed in range(10)
            ]
            rate = median(x.search["evaluations"] / x.search["seconds"] for x in results)
            scores = [each.score for each in results]
            yield name, threads, f"{rate:,.0f}", f"{median(scores):g}", f"{min(scores):g}"


def main() -> None:
    parts = ("quality", "speed", "farm")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    given = parser.parse_args()
    if "quality" in given.only and given.folder:
        table(("Instance", "Ours: median / worst", "Textbook"), quality(given.folder))
    if "speed" in given.only and given.folder:
        table(("Instance", "Our moves/s", "By hand", "Ratio", "simanneal"), speed(given.folder))
    if "farm" in given.only:
        table(("Game", "Cores", "Evaluations/s", "Median score", "Worst"), farm())


if __name__ == "__main__":
    main()
