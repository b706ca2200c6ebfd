"""`advise`: what to get next, by gain for its cost."""

import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace

from minmaxer.api.commands import (
    Finished,
    checking_outputs,
    finished,
    read_command,
    telling_of_compiles,
)
from minmaxer.files.errors import InputError
from minmaxer.games.spec import Advice, GameSpec
from minmaxer.plugins.finding import Which, spec_of
from minmaxer.report.content import Report
from minmaxer.report.figures import count
from minmaxer.run.effort import Effort
from minmaxer.run.interrupts import deferred_interrupt
from minmaxer.run.options import AdviceOptions, seed_or_fresh, threads_or_cores
from minmaxer.run.pool import WorkerPool
from minmaxer.run.progress import REPORT_SECONDS, OnProgress, Phase, Progress
from minmaxer.run.result import Result

_USUAL_THREADS = 2  # that a game's usual time was set for
_CUT_SHORT = "This was stopped early, so the gains are rough."
_TOO_BRIEF = "This had too little time: the gains are rough, and some may have been missed."
_ENOUGH = 0.2  # of the usual evaluations


def run_advise(
    game: Which, inputs: Sequence[object], given: Mapping[str, object], on_progress: OnProgress
) -> Finished[Result]:
    spec = spec_of(game)
    advice = advice_of(spec)
    options = read_command(spec, advice.options, "advise", inputs, given)
    with telling_of_compiles(on_progress), checking_outputs([options.html]):
        task = advice.open(options)
    seconds = options.time or (math.inf if options.evaluations else advice.seconds)
    seed, began = seed_or_fresh(options.seed), time.perf_counter()
    with WorkerPool(threads_or_cores(options.threads)) as pool, deferred_interrupt() as interrupt:
        share = _share(advice, options, seconds, pool.threads)
        effort, next_report = Effort(share, seed, pool, interrupt, began + seconds), 0.0

        def report_progress() -> None:
            nonlocal next_report
            elapsed = time.perf_counter() - began
            if on_progress and elapsed >= next_report:
                next_report = elapsed + REPORT_SECONDS
                left = max(0.0, seconds - elapsed) if seconds < math.inf else None
                on_progress(Progress(None, effort.spent, elapsed, left, phase=Phase.ADVISING))

        interrupt.poll = report_progress
        answer = task.advise(effort)
    elapsed, is_cut_short = time.perf_counter() - began, interrupt.requested

    def report() -> Report:
        content = answer.report()
        footer = f"Seed {seed}: {count(effort.spent, 'evaluation')} in {elapsed:.1f} s."
        notes = list(content.notes)
        if is_cut_short or effort.spent < _ENOUGH * advice.evaluations:
            notes.insert(0, _CUT_SHORT if is_cut_short else _TOO_BRIEF)
        return replace(content, notes=notes, footer=footer)

    record = {
        "algorithm": spec.defaults.auto.algorithm,
        "seed": seed,
        "chains": 1,
        "evaluations": effort.spent,
        "seconds": round(elapsed, 4),
        "threads": pool.threads,
    }
    told = replace(answer, report=report, interrupted=is_cut_short)
    return finished(told, answer.result(spec.name, record), options)


def advice_of(spec: GameSpec) -> Advice:
    if spec.advice is None:
        raise InputError(f"{spec.name} has no advice to give. Try optimize.")
    return spec.advice


def _share(advice: Advice, options: AdviceOptions, seconds: float, threads: int) -> float:
    """Of the usual effort. With time to spare, a game goes over its searches again."""
    if options.evaluations:
        return options.evaluations / advice.evaluations
    return min(1, seconds / advice.seconds * threads / _USUAL_THREADS)
