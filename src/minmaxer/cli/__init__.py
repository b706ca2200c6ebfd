"""Private. The command line: parse, call the API, show."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from minmaxer.files.errors import InputError
from minmaxer.run.interrupts import handling_interrupt

EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130


def main() -> None:
    with tidy_exits():
        from minmaxer.cli.app import build_app  # in here, as imports take a while

        build_app(sys.argv[1:])(prog_name="minmaxer")


@contextmanager
def tidy_exits() -> Iterator[None]:
    """Bad input and Ctrl-C end a command with a message and their own exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows code page lacks most letters
    # The imports make many objects and little garbage. Searching them for it, again and again and
    # at exit, would take a fifth of a short run.
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000)
    atexit.unregister(gc.freeze)
    atexit.register(gc.freeze)
    try:
        with handling_interrupt(_quit):
            yield
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        raise SystemExit(EXIT_BAD_INPUT) from None
    finally:
        gc.set_threshold(*thresholds)


def _quit() -> None:
    """Ctrl-C outside a search, which takes the signal over while it runs.

    An exception could be swallowed inside the compiler. No file is ever left half written.
    """
    os.write(2, b"\nInterrupted.\n")
    os._exit(EXIT_INTERRUPTED)
