"""`minmaxer-tuo`: TUO's command line, on our simulator."""

import sys
from collections.abc import Sequence
from dataclasses import replace

from minmaxer import __version__
from minmaxer.cli import EXIT_INTERRUPTED, tidy_exits
from minmaxer.files.errors import printable

_USAGE = """\
Usage: minmaxer-tuo DECK ENEMY [words] sim N

Takes the words of the Tyrant Unleashed Optimizer (TUO), and prints its result lines.
For example: minmaxer-tuo "Cyrus, Infantry #3" "Mission #3" surge -e "Rally all 2" sim 10000
The extra word +json prints minmaxer's result object instead."""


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
    # Imported here, as they are too slow for --help.
    from minmaxer.api.jobs import result_of
    from minmaxer.games.tyrant.command import GAME
    from minmaxer.games.tyrant.task import TyrantTask
    from minmaxer.games.tyrant.tuo.lines import matchup_lines, result_lines
    from minmaxer.games.tyrant.tuo.words import read_words
    from minmaxer.report.live import live_progress

    request = read_words(words)
    task = TyrantTask(**request.options)
    as_json = "+json" in request.styles
    if not as_json and "-v" not in request.styles:
        print(*map(printable, matchup_lines(task.matchup, task.codec)), sep="\n")
        if task.budget.threads == 1:
            print(f"RNG seed {task.budget.seed}")
    for iterations in request.iterations:
        budget = replace(task.budget, battles=iterations * len(task.matchup.pairs))
        with live_progress() as progress:
            simulation = task.simulate(budget, progress)
        if as_json:
            print(result_of(GAME, task.answer(simulation)).to_json(), flush=True)
        else:
            print(*result_lines(simulation.estimates, request), sep="\n", flush=True)
        if simulation.interrupted:
            return EXIT_INTERRUPTED
    return 0
