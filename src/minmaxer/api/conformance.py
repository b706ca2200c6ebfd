"""The conformance test, for other people's games."""

from dataclasses import replace
from typing import Any, cast

import numpy as np

from minmaxer.api.jobs import open_inputs
from minmaxer.files.text import Source
from minmaxer.games.spec import SearchTask
from minmaxer.plugins.finding import Which, spec_of
from minmaxer.run.conformance import check_moves, check_pauses, check_search, walked
from minmaxer.run.hiring import staffed
from minmaxer.run.options import options_for

_STEPS = 40


def check_game(
    game: Which, *inputs: Source, example: bool = False, evaluations: int = 2000, **options: Any
) -> None:
    """Runs a game under every algorithm, on so many evaluations, as our own games are tested.

    Raises `AssertionError` if its moves change nothing, or if a result depends on the number of
    cores, on a pause, on being compiled, or on anything else but the seed.
    """
    spec = spec_of(game)
    task = cast(SearchTask, open_inputs(spec, "optimize", inputs, example, None, options)[0])
    problem = task.problem(False)
    check_moves(problem, _STEPS)
    if len(np.unique(walked(problem, _STEPS)[1], axis=0)) == 1:
        raise AssertionError("The game does not conform: `move` must change the build in place.")
    wishes: dict[str, Any] = {"evaluations": evaluations, "seed": 1, "chains": 2, "threads": 2}
    runs = [options_for(spec.defaults, algorithm=x, **wishes) for x in spec.defaults.algorithms]
    with staffed(runs[0], spec.defaults, problem) as first:
        for run in runs:
            outcome = check_search(problem, replace(run, crew=first.crew, threads=first.threads))
            task.answer(outcome.best, run.target)
            problem.before(replace(run, threads=1))
            check_pauses(problem, run)
