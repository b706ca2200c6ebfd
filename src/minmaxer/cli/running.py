"""Runs one command and shows its outcome."""

import sys
from typing import Any

from rich.console import Console

from minmaxer.api.jobs import optimize_job, score_job
from minmaxer.cli import EXIT_INTERRUPTED
from minmaxer.files.errors import printable
from minmaxer.report.live import live_progress
from minmaxer.report.terminal import show
from minmaxer.run.interrupts import deferred_interrupt


def run(game: str, command: str, inputs: list[str], values: dict[str, Any]) -> int:
    """Returns the exit status."""
    as_json = values.pop("json")
    given = {name: value for name, value in values.items() if value is not None}
    given.setdefault("html", None)
    try:
        with live_progress() as progress:
            make_job = score_job if command == "score" else optimize_job
            job = make_job(game, inputs, progress=progress, **given)
        with deferred_interrupt():  # a second Ctrl-C must not cost the answer
            if as_json:
                print(job.result.to_json(), flush=True)
            else:
                show(job.report(), Console())
            job.write_files()
    except KeyboardInterrupt:
        print("Interrupted before a valid build was found.", file=sys.stderr)
        return EXIT_INTERRUPTED
    if not as_json:
        for path in job.outputs.exports:
            print(printable(f"The build is in {path}"))
        if job.outputs.html is not None:
            print(printable(f"The report is in {job.outputs.html}"))
    return EXIT_INTERRUPTED if job.interrupted else 0
