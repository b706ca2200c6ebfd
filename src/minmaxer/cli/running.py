"""Runs one command and shows its outcome."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TextIO

from rich.console import Console

from minmaxer.api.advising import run_advise
from minmaxer.api.commands import Finished, run_score
from minmaxer.api.comparing import run_compare
from minmaxer.api.optimizing import run_optimize
from minmaxer.api.questions import run_question
from minmaxer.api.resuming import run_resume
from minmaxer.cli import EXIT_INTERRUPTED
from minmaxer.files.errors import InputError
from minmaxer.files.install import typed_command
from minmaxer.files.messages import printable
from minmaxer.files.output import ReaderGoneError, printing
from minmaxer.report.live import live_progress
from minmaxer.report.terminal import show
from minmaxer.run.interrupts import deferred_interrupt
from minmaxer.run.progress import OnProgress

_Named = Sequence[tuple[str, Finished[Any]]]

_COMMANDS: dict[str, Callable[..., Finished[Any]]] = {
    "score": run_score,
    "optimize": run_optimize,
    "compare": run_compare,
    "advise": run_advise,
}


def run(
    game: str, command: str, runs: Sequence[Sequence[str]], given: Mapping[str, Any], as_json: bool
) -> int:
    """Each run has its own inputs. Returns the exit status."""
    function = _COMMANDS.get(command) or partial(run_question, command)
    calls = [(" ".join(x), partial(function, game, x, given)) for x in runs]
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
    hint = printable(f'To go on: {typed_command()} resume "{checkpoint}"') if checkpoint else ""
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
        try:
            first.write_files()
        except InputError:
            with suppress(ReaderGoneError):
                _deliver(finished, as_json, has_files=False)
            raise
        with suppress(ReaderGoneError):
            _deliver(finished, as_json, has_files=True)
    if hint and first.interrupted:
        print(hint, file=sys.stderr)
    return EXIT_INTERRUPTED if first.interrupted else 0


def _deliver(finished: _Named, as_json: bool, has_files: bool) -> None:
    """If standard output cannot take the answer, it goes to standard error."""
    try:
        with printing():
            _print(finished, as_json, has_files, sys.stdout)
    except InputError:
        _print(finished, as_json, has_files, sys.stderr)
        raise


def _print(finished: _Named, as_json: bool, has_files: bool, stream: TextIO) -> None:
    for name, done in finished:
        if as_json:
            print(done.result.to_json(), file=stream)
        elif len(finished) > 1:
            told = [f"{name}:", done.report().headline, *done.report().notes]
            print(printable(" ".join(map(str, told))), file=stream)
        else:
            show(done.report(), _Console(file=stream))
        if has_files and not as_json:
            for path in done.exports:
                print(printable(f"Wrote {path}"), file=stream)
            if done.html is not None:
                print(printable(f"The report is in {done.html}"), file=stream)


class _Console(Console):
    """Leaves a closed pipe to its caller, where Rich's own would end the process with status 1."""

    def on_broken_pipe(self) -> None:
        raise ReaderGoneError
