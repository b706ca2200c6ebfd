"""`minmaxer-tuo`: TUO's command line, on our simulator and search."""

import sys
from collections.abc import Sequence

from minmaxer import __version__
from minmaxer.cli import tidy_exits

_USAGE = """\
Usage: minmaxer-tuo DECK ENEMY [words] OPERATION...

Takes the words of the Tyrant Unleashed Optimizer (TUO), and prints its result lines.
For example: minmaxer-tuo "Cyrus, Infantry #3" "Mission #3" surge -e "Rally all 2" sim 10000
The operations are sim, climb, climbex, reorder, anneal, genetic, beam and climb_forts, as in TUO,
and optimize, which is minmaxer's own search. The extra word +json prints the result as JSON."""


def tuo(words: Sequence[str] | None = None) -> int:
    """Runs `minmaxer-tuo` with these words, or the process's own, and returns the exit status.

    It prints to standard output. A process can call it many times, and loads the cards once.
    """
    words = sys.argv[1:] if words is None else words
    if not words or words[0] in ("-h", "--help", "-version", "--version"):
        print(f"minmaxer-tuo {__version__}" if words and "version" in words[0] else _USAGE)
        return 0
    try:
        with tidy_exits():
            return _run([str(word) for word in words])
    except SystemExit as stop:
        return int(stop.code or 0)


def _run(words: list[str]) -> int:
    from minmaxer.cli.tuo_running import run  # too slow to import for --help

    return run(words)
