"""Runs one command and shows its outcome."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from rich.console import Console

from minmaxer.api.comparing import compare_job
from minmaxer.api.jobs import Job, optimize_job, score_job
from minmaxer.api.resuming import resume_job
from minmaxer.cli import EXIT_INTERRUPTED
from minmaxer.files.errors import InputError, printable
from minmaxer.report.live import live_progress
from minmaxer.report.terminal import show
from minmaxer.run.interrupts import deferred_interrupt

_JOBS: dict[str, Callable[..., Job[Any]]] = {
    "score": score_job,
    "optimize": optimize_job,
    "compare": compare_job,
}


def run(game: str, command: str, runs: list[list[str]], values: dict[str, Any]) -> int:
    """Each run has its own inputs. Returns the exit status."""
    as_json = values.pop("json")
    given = {name: value for name, value in values.items() if value is not None}
    given.setdefault("html", None)
    calls = [partial(_JOBS[command], game, inputs, **given) for inputs in runs]
    return _carry_out(calls, runs, as_json, given.get("checkpoint"))


def resume(values: dict[str, Any]) -> int:
    as_json, checkpoint = values.pop("json"), values["checkpoint"] or values["source"]
    return _carry_out([partial(resume_job, **values)], [[]], as_json, checkpoint)


def _carry_out(
    calls: list[Any], runs: list[list[str]], as_json: bool, checkpoint: str | None
) -> int:
    hint = printable(f'To go on: minmaxer resume "{checkpoint}"') if checkpoint else ""
    try:
        with live_progress() as progress:
            jobs = [call(progress=progress) for call in calls]
    except KeyboardInterrupt:
        print("Interrupted before a valid build was found.", hint, file=sys.stderr)
        return EXIT_INTERRUPTED
    if len(jobs) > 1 and (jobs[0].outputs.html or jobs[0].outputs.exports):
        raise InputError("a report or an export is of one build; give one input.")
    with deferred_interrupt():  # a second Ctrl-C must not cost the answer
        for inputs, job in zip(runs, jobs, strict=True):
            if as_json:
                print(job.result.to_json(), flush=True)
            elif len(jobs) > 1:
                report = job.report()
                print(printable(" ".join([f"{inputs[0]}:", report.headline, *report.notes])))
            else:
                show(job.report(), Console())
            job.write_files()
            if not as_json:
                _name_files(job)
    if hint and jobs[0].interrupted:
        print(hint, file=sys.stderr)
    return EXIT_INTERRUPTED if jobs[0].interrupted else 0


def _name_files(job: Job[Any]) -> None:
    for path in job.outputs.exports:
        print(printable(f"Wrote {path}"))
    if job.outputs.html is not None:
        print(printable(f"The report is in {job.outputs.html}"))
