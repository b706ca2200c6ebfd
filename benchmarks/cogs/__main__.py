"""python -m benchmarks.cogs DATA [--toolbox MODULE] [--only PART...]"""

import argparse
import json
import random
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median
from typing import Any

import minmaxer
from benchmarks.cogs import choices
from benchmarks.cogs.family import family
from benchmarks.cogs.libraries import Board, run_deap, run_simanneal
from benchmarks.cogs.toolbox import run_toolbox
from benchmarks.measuring import Rows, add_half, command, early_ends, empty_cache, half_of, table
from minmaxer.games.cogs.totals import totals_of
from minmaxer.search.catalog import ALGORITHMS
from tests.tasks import search_task

SEEDS = range(10)


@dataclass(frozen=True)
class Case:
    name: str
    file: Path
    options: dict[str, Any]
    best_known: float

    def run(self, **options: Any) -> minmaxer.Result:
        return minmaxer.optimize("cogs", self.file, **self.options, **options)

    def gaps(self, scores: list[float]) -> tuple[str, str]:
        """The median and the worst, against the best known. Above 0 is better than that."""
        gaps = [100 * (score / self.best_known - 1) for score in scores]
        return f"{median(gaps):+z.3f}%", f"{min(gaps):+z.3f}%"


def read_cases(data: Path) -> dict[str, Case]:
    cases = {}
    for vector in json.loads((data / "vectors.json").read_text(encoding="utf-8"))["vectors"]:
        name, found, objective = vector["id"].partition("/best_known")
        if not found:
            continue
        if objective:
            file, options = data / vector["save"], {"objective": objective.lstrip("_")}
            name += f", {options['objective']}"
        else:
            file, options = data / vector["cogs"], {"locked": data / vector["empties"]}
        task = search_task("cogs", file, **options)
        best_known = task.setting.objective.score(
            totals_of(task.setting.workshop, vector["layout"])
        )
        cases[name] = Case(name, file, options, best_known)
    return cases


def with_yin_scattered(case: Case, folder: Path) -> Case:
    data = json.loads(case.file.read_text(encoding="utf-8"))["data"]
    ids, stats = json.loads(data["CogO"]), json.loads(data["CogM"])
    pieces = [slot for slot in range(96) if ids[slot].startswith("CogZ")]
    blanks = [place for place in range(108, 228) if ids[place] == "Blank"]
    for slot, place in zip(pieces, random.Random(0).sample(blanks, len(pieces)), strict=True):
        ids[place], ids[slot] = ids[slot], "Blank"
        stats[str(place)] = stats.pop(str(slot))
    file = folder / "scattered.json"
    file.write_text(json.dumps(data | {"CogO": ids, "CogM": stats}), encoding="utf-8")
    return Case(f"{case.name}, Yin scattered", file, case.options, case.best_known)


def rate(result: minmaxer.Result) -> float:
    assert result.search
    return float(result.search["evaluations"] / result.search["seconds"])


def swaps(results: list[minmaxer.Result]) -> str:
    counts = [len(each.solution["swaps"]) for each in results if "swaps" in each.solution]
    return f"{median(counts):g}" if counts else ""


def quality(cases: dict[str, Case]) -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        for case in [*cases.values(), with_yin_scattered(cases["late, build"], Path(folder))]:
            results = [case.run(seed=seed) for seed in SEEDS]
            scores = [each.score for each in results]
            speed = f"{median(map(rate, results)) / 1e6:.0f} M"
            best = f"{max(scores):.7g}"
            yield (
                case.name,
                f"{case.best_known:.7g}",
                *case.gaps(scores),
                best,
                swaps(results),
                speed,
            )


def strong_characters(data: Path, half: str) -> Rows:
    """Against the best that any of these runs finds, a long one included."""
    with tempfile.TemporaryDirectory() as folder:
        for number, (file, options) in half_of(family(data, Path(folder)), half):
            case = Case(str(number), file, options, 0)
            short, usual = (
                [case.run(seed=x, time=1) for x in SEEDS],
                [case.run(seed=100 + x) for x in SEEDS],
            )
            best = max(result.score for result in (*short, *usual, case.run(seed=200, time=20)))
            gaps = (
                replace(case, best_known=best).gaps([x.score for x in each])
                for each in (short, usual)
            )
            early = early_ends(usual, (result.score < 0.999 * best for result in usual))
            yield number, *options.values(), *map(" / ".join, gaps), early


def against_toolbox(cases: dict[str, Case], module: Path) -> Rows:
    for case in cases.values():
        if objective := case.options.get("objective"):
            pairs = [
                (
                    case.run(seed=seed, time=0.5, threads=1),
                    run_toolbox(module, case.file, objective, 3),
                )
                for seed in SEEDS
            ]
            ours, theirs = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
            yield (
                case.name,
                " / ".join(case.gaps([each.score for each in ours])),
                " / ".join(case.gaps([each["score"] for each in theirs])),
                f"{swaps(ours)} / {median(each['swaps'] for each in theirs):g}",
                f"{median(map(rate, ours)) / 1e6:.1f} M",
                f"{median(rate(mine) / other['rate'] for mine, other in pairs):.0f}x",
            )


def against_libraries(case: Case) -> Rows:
    board = Board(search_task("cogs", case.file, **case.options))
    races = {
        "`anneal`, 300,000 moves / simanneal": (
            {"evaluations": 300_000},
            lambda: run_simanneal(board, 300_000),
        ),
        "`--classic`, 101,000 boards / DEAP": ({"classic": True}, lambda: run_deap(board)),
    }
    for name, (options, run_peer) in races.items():
        pairs = []
        for seed in SEEDS:
            random.seed(seed)
            pairs.append((case.run(seed=seed, threads=1, **options), *run_peer()))
        yield (
            name,
            f"{median(rate(pair[0]) for pair in pairs):,.0f}",
            f"{median(pair[2] for pair in pairs):,.0f}",
            f"{median(rate(pair[0]) / pair[2] for pair in pairs):.0f}x",
            " / ".join(case.gaps([pair[0].score for pair in pairs])),
            " / ".join(case.gaps([pair[1] for pair in pairs])),
        )


def algorithms(cases: list[Case]) -> Rows:
    for algorithm in ALGORITHMS:
        runs = [
            [case.run(seed=seed, time=0.5, algorithm=algorithm) for seed in SEEDS] for case in cases
        ]
        gaps = [
            case.gaps([each.score for each in run]) for case, run in zip(cases, runs, strict=True)
        ]
        yield f"`{algorithm}`", *map(" / ".join, gaps)


def start_up(save: Path) -> Rows:
    once = ("cogs", "optimize", save, "--evaluations", 1)
    cold = []
    for _ in range(3):
        with empty_cache() as cache:
            cold.append(command(*once, cache=cache))
    command(*once)
    for name, runs in {
        "`cogs optimize --help`": [command("cogs", "optimize", "--help") for _ in range(9)],
        "A whole run of one evaluation": [command(*once) for _ in range(9)],
        "The default run": [command("cogs", "optimize", save) for _ in range(3)],
        "One evaluation with an empty cache": cold,
    }.items():
        yield name, f"{median(run[0] for run in runs):.2f}", f"{max(run[1] for run in runs):.0f}"


def main() -> None:
    parts: tuple[str, ...] = ("quality", "family", "toolbox", "libraries", "algorithms", "start-up")
    parts += ("proofs", "shorter", "front", "advice")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds vectors.json")
    parser.add_argument("--toolbox", type=Path, help="Toolbox's optimizer as a JavaScript module")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--seeds", type=int, default=10, help="for the last four parts")
    add_half(parser)
    given = parser.parse_args()
    cases = read_cases(given.data)
    if "quality" in given.only:
        header = ("Input", "Best known", "Median", "Worst", "Best found", "Swaps", "Moves/s")
        table(header, quality(cases))
    if "family" in given.only:
        header = ("Case", "Objective", "Characters", "In 1 s", "By default", "Ended early")
        table(header, strong_characters(given.data, given.half))
    if "toolbox" in given.only and given.toolbox:
        header = ("Input", "minmaxer, 0.5 s", "Toolbox, 3 s", "Swaps", "Our moves/s", "Ratio")
        table(header, against_toolbox(cases, given.toolbox))
    if "libraries" in given.only:
        header = ("Race", "Ours a second", "Theirs", "Ratio", "Our score", "Their score")
        table(header, against_libraries(cases["sample"]))
    if "algorithms" in given.only:
        names = ("sample", "late, build", "endgame, balanced")
        table(("Algorithm", *names), algorithms([cases[name] for name in names]))
    if "start-up" in given.only:
        table(("Command", "Seconds", "Peak MB"), start_up(cases["late, build"].file))
    if "proofs" in given.only:
        header = ("Input", "`build`, 1 s", "`build`", "`exp`", "`balanced`", "`no-loss`")
        table(header, choices.proofs(given.data, given.seeds))
    if "shorter" in given.only:
        header = ("Save", "Objective", "Plans", "Median", "Worst", "Over 0.5%", "Lowest point")
        table(header, choices.shorter_plans(given.data, given.seeds))
    if "front" in given.only:
        header = ("Save", "Seconds", "Boards", "Checked", "Median", "Worst", "Over 0.5%")
        table(header, choices.fronts(given.data, given.seeds))
    if "advice" in given.only:
        header = ("Save", "Objective", "Seconds", "Options checked", "Median", "Worst")
        table(header, choices.advice(given.data, given.seeds))


if __name__ == "__main__":
    main()
