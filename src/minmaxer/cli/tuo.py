"""`minmaxer-tuo`: TUO's command line, on our simulator and search."""

import sys
from collections.abc import Sequence

from minmaxer import __version__
from minmaxer.cli import EXIT_BAD_INPUT, EXIT_INTERRUPTED, as_whole_process, tolerate_any_letter
from minmaxer.files.errors import InputError, message_of
from minmaxer.files.notes import warnings_worded_by
from minmaxer.files.output import ReaderGoneError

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
    tolerate_any_letter()
    try:
        return _run([str(word) for word in words])
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return EXIT_INTERRUPTED


def main() -> int:
    """The program `minmaxer-tuo`."""
    with as_whole_process():
        return tuo()


def _run(words: list[str]) -> int:
    # These are too slow to import for --help.
    from minmaxer.games.tyrant.tuo.running import run_words
    from minmaxer.games.tyrant.tuo.words import TuoWording

    try:
        with warnings_worded_by(TuoWording()):
            was_interrupted = run_words(words)
    except ReaderGoneError:
        return 0
    except InputError as error:
        print(f"Error: {message_of(error).worded(TuoWording())}", file=sys.stderr)
        return EXIT_BAD_INPUT
    return EXIT_INTERRUPTED if was_interrupted else 0
