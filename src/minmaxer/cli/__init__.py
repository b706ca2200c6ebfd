"""Private. The command line: parse, call the API, show."""

import io
import os
import signal
import sys

EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130


def main() -> None:
    if callable(signal.getsignal(signal.SIGINT)):
        signal.signal(signal.SIGINT, _quit)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows code page lacks most letters

    from minmaxer.cli.app import build_app  # after the handler, as imports take a while

    build_app()(prog_name="minmaxer")


def _quit(*_: object) -> None:
    """Ctrl-C outside a search, which takes the signal over while it runs.

    An exception could be swallowed inside the compiler. No file is ever left half written.
    """
    os.write(2, b"\nInterrupted.\n")
    os._exit(EXIT_INTERRUPTED)
