"""The command line: it parses, calls the API, and shows the outcome."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from minmaxer.files.errors import InputError
from minmaxer.files.install import typed_command
from minmaxer.run.interrupts import handling_interrupt

EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130


def main() -> None:
    tolerate_any_letter()
    with as_whole_process():
        from minmaxer.cli.app import build_app  # in here, as imports take a while

        try:
            build_app(sys.argv[1:])(prog_name=typed_command())
        except InputError as error:
            print(f"Error: {error}", file=sys.stderr)
            raise SystemExit(EXIT_BAD_INPUT) from None


def tolerate_any_letter() -> None:
    """A Windows code page lacks most letters, and printing one must not be an error."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


@contextmanager
def as_whole_process() -> Iterator[None]:
    """For a command that has the process to itself, and so may end it on Ctrl-C."""
    # The imports make many objects and little garbage. Searching them for it, again and again and
    # at exit, would take a fifth of a short run.
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000)
    atexit.unregister(gc.freeze)
    atexit.register(gc.freeze)
    try:
        with handling_interrupt(_quit):
            yield
    finally:
        gc.set_threshold(*thresholds)
        _drop_unwritable_output()


def _drop_unwritable_output() -> None:
    """Or Python would try it once more at exit, complain, and change the exit status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _quit() -> None:
    """Ctrl-C outside a search, which takes the signal over while it runs.

    An exception could be swallowed inside the compiler. No file is ever left half written.
    """
    with suppress(OSError):
        os.write(2, b"\nInterrupted.\n")
    os._exit(EXIT_INTERRUPTED)
