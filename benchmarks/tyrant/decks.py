"""The quality of the deck search. Every deck is judged by battles that no search has seen."""

import json
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import mean, median

import psutil

from benchmarks.measuring import Rows
from benchmarks.tyrant.cases import Case, given_cases, harder_cases

SEEDS = range(1, 11)
TUO_OPERATIONS = ("climb 200", "anneal 500 100 0.001")


def _summary(scores: list[float]) -> tuple[str, str]:
    return f"{median(scores):.2f}", f"{min(scores):.2f}"


def quality(folder: Path) -> Rows:
    mid, endgame = given_cases(folder)
    runs = [(case, {"evaluations": x}) for case in (mid, endgame) for x in (400_000, 100_000)]
    for case, budget in [*runs, (replace(mid, name="mid, fund 500", search={"fund": 500}), {})]:
        started = time.process_time()
        decks = [case.optimize(seed=seed, **budget).solution["deck"] for seed in SEEDS]
        seconds = (time.process_time() - started) / len(SEEDS)
        spent = f"{budget['evaluations']:,} battles" if budget else "default"
        yield case.name, spent, *_summary(list(map(case.true_score, decks))), f"{seconds:.1f}"


def from_bad_starts(folder: Path) -> Rows:
    for case in given_cases(folder):
        hopeless = case.starting_from(lambda x, n: sorted(x, key=lambda card: card.health)[:n])
        drawn = [case.starting_from(random.Random(seed).sample) for seed in SEEDS]
        climbs = [
            each.optimize(algorithm="climb", evaluations=60_000, seed=1, battles=1)
            for each in drawn
        ]
        stuck = [replace(case, start=climb.solution["deck"]) for climb in climbs]
        for name, starts in (("hopeless", [hopeless] * len(SEEDS)), ("a short climb's end", stuck)):
            results = [
                each.optimize(seed=seed, evaluations=400_000, battles=10_000)
                for each, seed in zip(starts, SEEDS, strict=True)
            ]
            before = median(result.details["start"]["score"] for result in results)
            decks = [result.solution["deck"] for result in results]
            yield case.name, name, f"{before:.1f}", *_summary(list(map(case.true_score, decks)))


def _run(line: list[object], folder: Path) -> tuple[str, float]:
    """The output, and the CPU seconds of the whole process."""
    before = sum(psutil.Process().cpu_times()[2:4])
    done = subprocess.run(list(map(str, line)), cwd=folder, check=True, capture_output=True)
    return done.stdout.decode(), sum(psutil.Process().cpu_times()[2:4]) - before


def _words(case: Case) -> list[object]:
    funds = [word for pair in case.search.items() for word in pair]
    return [case.start, case.gauntlet, *case.battle.values(), f"-o={case.owned.resolve()}", *funds]


def against_tuo(program: Path, folder: Path) -> Rows:
    """We get a tenth of the CPU time of TUO's quicker run, from start-up to the last line."""
    with tempfile.TemporaryDirectory() as scratch:
        for case in harder_cases(folder, Path(scratch)):
            told, times = [], []
            for operation in TUO_OPERATIONS:
                line = [program.resolve(), *_words(case), "no-db", "-t", 1, "seed", 1]
                output, seconds = _run([*line, *operation.split()], folder)
                *_, claim, deck = output.strip().splitlines()[-1].split(": ")
                claim = claim.split(" [")[0].split()[-1]
                told.append(f"{operation}: {case.true_score(deck):.2f} ({claim}), {seconds:.0f}")
                times.append(seconds)
            ours = [sys.executable, "-m", "minmaxer", "tyrant", "optimize", *_words(case)[:2]]
            for name, value in {
                "owned": case.owned.resolve(),
                **case.battle,
                **case.search,
            }.items():
                ours += [f"--{name}", value]
            ours += ["--threads", 1, "--json"]
            overhead = _run([*ours, "--evaluations", 1], folder)[1]
            allowed = max(0.5, (min(times) / 10 - overhead) / 1.15)  # the answer is measured too
            runs = [_run([*ours, "--time", f"{allowed:.2f}", "--seed", x], folder) for x in SEEDS]
            scores = [case.true_score(json.loads(x)["solution"]["deck"]) for x, _ in runs]
            yield case.name, "; ".join(told), *_summary(scores), f"{median(x for _, x in runs):.1f}"


def coverage(folder: Path) -> Rows:
    """Short searches, where luck has the most say."""
    case, held, errors = given_cases(folder)[0], 0, []
    for seed in range(200):
        result = case.optimize(seed=seed, evaluations=5000, battles=2000)
        truth = case.true_score(result.solution["deck"], 60_000)
        low, high = result.details["intervals"]["score"]
        held += low <= truth <= high
        errors.append(result.score - truth)
    yield len(errors), held, f"{mean(errors):+.2f}"
