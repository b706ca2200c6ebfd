"""The quality of the deck search. Every deck is judged by battles that no search has seen."""

import json
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import mean, median
from unittest.mock import patch

import psutil

import minmaxer
from benchmarks.measuring import Rows, early_ends, half_of
from benchmarks.tyrant.cases import Case, given_cases, harder_cases
from benchmarks.tyrant.family import family
from minmaxer.games.tyrant.command import DEFAULTS
from minmaxer.jit import Entry
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.runner import Search
from tests.tasks import search_config, search_task

SEEDS = range(1, 11)
TUO_OPERATIONS = ("climb 200", "anneal 500 100 0.001")


def _summary(scores: list[float]) -> tuple[str, str]:
    return f"{median(scores):.2f}", f"{min(scores):.2f}"


def quality(folder: Path) -> Rows:
    mid, endgame = given_cases(folder)
    budgets = ({"evaluations": 400_000}, {"evaluations": 100_000}, {"time": 1})
    runs = [(case, budget) for case in (mid, endgame) for budget in budgets]
    for case, budget in [*runs, (replace(mid, name="mid, fund 500", search={"fund": 500}), {})]:
        started = time.process_time()
        decks = [case.optimize(seed=seed, **budget).solution["deck"] for seed in SEEDS]
        seconds = (time.process_time() - started) / len(SEEDS)
        spent = ", ".join(f"{name} {value:,}" for name, value in budget.items()) or "default"
        yield case.name, spent, *_summary(list(map(case.true_score, decks))), f"{seconds:.1f}"


def many_inventories(folder: Path, half: str) -> Rows:
    """Against the best deck that any of these runs finds, two long ones included.

    Every other run starts from a random deck, and the rest from the end of a `climb`.
    """
    with tempfile.TemporaryDirectory() as scratch:
        for _, case in half_of(family(folder, Path(scratch)), half):
            climbed = case.optimize(algorithm="climb", evaluations=600_000, seed=1, battles=1)
            starts = case, replace(case, start=climbed.solution["deck"])
            short = [starts[x % 2].optimize(seed=x, evaluations=520_000, battles=1) for x in SEEDS]
            usual = [starts[x % 2].optimize(seed=100 + x, battles=1) for x in SEEDS[:4]]
            long = [case.optimize(seed=200 + x, evaluations=3_000_000, battles=1) for x in range(2)]
            decks = {result.solution["deck"] for result in (*short, *usual, *long)}
            scores = {deck: case.true_score(deck, seed=0) for deck in decks}
            best = max(scores.values())
            gaps = [[best - scores[x.solution["deck"]] for x in runs] for runs in (short, usual)]
            within = f"{sum(gap <= 0.5 for gap in gaps[0])} of {len(short)}"
            figures = f"{best:.1f}", within, f"{median(gaps[0]):.2f} / {max(gaps[0]):.2f}"
            yield (
                case.name,
                *figures,
                f"{max(gaps[1]):.2f}",
                early_ends(usual, (x > 0.5 for x in gaps[1])),
            )


def share_of_speed(folder: Path) -> Rows:
    """On two threads. The serial part is the CPU time that is not spent in a call that runs on any
    thread at once: the battles, and the proposals."""
    parallel = []

    def timed(entry: Entry, *arguments: object) -> object:
        started = time.thread_time()
        returned = untimed(entry, *arguments)
        if entry._function.__name__.startswith(("fight", "propose")):
            parallel.append(time.thread_time() - started)
        return returned

    untimed = Entry.__call__
    for case in given_cases(folder):
        ratios, serial = [], []
        for seed in SEEDS:
            task = search_task(
                "tyrant", case.start, case.gauntlet, data=case.data, owned=case.owned, **case.battle
            )
            config = search_config(DEFAULTS, seed=seed, threads=2, evaluations=520_000)
            with config.pool, patch.object(Entry, "__call__", timed):
                search, started = Search(task.problem(config), config), time.process_time()
                parallel.clear()
                outcome = search.run(Interrupt())
                serial.append(1 - sum(parallel) / (time.process_time() - started))
            deck, options = (
                task.setting.written(task.space.deck(outcome.best)),
                {"data": case.data, **case.battle},
            )
            scored = minmaxer.score(
                "tyrant", deck, case.gauntlet, battles=300_000, threads=2, **options
            )
            ratios.append(
                outcome.evaluations / outcome.seconds * scored.details["seconds"] / 300_000
            )
        yield (
            case.name,
            f"{median(ratios):.0%} / {min(ratios):.0%}",
            f"{median(serial):.1%} / {max(serial):.1%}",
        )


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
