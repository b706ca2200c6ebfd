"""Runs one command and shows its outcome."""

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from rich.console import Console

from minmaxer.api.commands import Finished, run_score
from minmaxer.api.comparing import run_compare
from minmaxer.api.optimizing import run_optimize
from minmaxer.api.resuming import run_resume
from minmaxer.cli import EXIT_INTERRUPTED
from minmaxer.files.errors import InputError
from minmaxer.files.messages import printable
from minmaxer.report.live import live_progress
from minmaxer.report.terminal import show
from minmaxer.run.interrupts import deferred_interrupt
from minmaxer.run.progress import OnProgress

_COMMANDS: dict[str, Callable[..., Finished[Any]]] = {
    "score": run_score,
    "optimize": run_optimize,
    "compare": run_compare,
}


def run(
    game: str, command: str, runs: Sequence[Sequence[str]], given: Mapping[str, Any], as_json: bool
) -> int:
    """Each run has its own inputs. Returns the exit status."""
    calls = [(" ".join(x), partial(_COMMANDS[command], game, x, given)) for x in runs]
    return _carry_out(calls, as_json, given.get("checkpoint"))


def resume(given: Mapping[str, Any], as_json: bool) -> int:
    checkpoint = given["checkpoint"] or given["file"]
    return _carry_out([("", partial(run_resume, None, given))], as_json, checkpoint)


def _carry_out(
    calls: Sequence[tuple[str, Callable[[OnProgress], Finished[Any]]]],
    as_json: bool,
    checkpoint: str | None,
) -> int:
    """Each call has the name of its inputs, which is shown if there are several."""
    hint = printable(f'To go on: minmaxer resume "{checkpoint}"') if checkpoint else ""
    try:
        with live_progress() as on_progress:
            finished = [(name, call(on_progress)) for name, call in calls]
    except KeyboardInterrupt:
        print("Interrupted before a valid build was found.", hint, file=sys.stderr)
        return EXIT_INTERRUPTED
    first = finished[0][1]
    if len(finished) > 1 and (first.html or first.exports):
        raise InputError("a report or an export is of one build; give one input.")
    with deferred_interrupt():  # a second Ctrl-C must not cost the answer
        for name, done in finished:
            if as_json:
                print(done.result.to_json(), flush=True)
            elif len(finished) > 1:
                report = done.report()
                print(printable(" ".join(map(str, [f"{name}:", report.headline, *report.notes]))))
            else:
                show(done.report(), Console())
            done.write_files()
            if not as_json:
                _name_files(done)
    if hint and first.interrupted:
        print(hint, file=sys.stderr)
    return EXIT_INTERRUPTED if first.interrupted else 0


def _name_files(done: Finished[Any]) -> None:
    for path in done.exports:
        print(printable(f"Wrote {path}"))
    if done.html is not None:
        print(printable(f"The report is in {done.html}"))
