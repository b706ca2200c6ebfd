"""The conformance test, for other people's games."""

from dataclasses import replace
from typing import Any, cast

import numpy as np

from minmaxer.api.commands import read_command, telling_of_compiles
from minmaxer.api.optimizing import configured
from minmaxer.files.text import Source
from minmaxer.games.tasks import SearchTask
from minmaxer.plugins.finding import Which, spec_of
from minmaxer.run.config import config_for
from minmaxer.run.conformance import (
    check_changes,
    check_fresh_score,
    check_moves,
    check_pauses,
    check_search,
    walked,
)
from minmaxer.run.pool import WorkerPool

_STEPS, _CHANGES = 40, 500


def check_game(
    game: Which, *inputs: Source, example: bool = False, evaluations: int = 2000, **options: Any
) -> None:
    """Runs a game under every algorithm, on so many evaluations, as our own games are tested.

    Raises `AssertionError` if its moves change nothing, if `propose_change` disagrees with `score`,
    or if a result depends on the number of cores, on a pause, on being compiled, or on anything
    else but the seed.
    """
    spec = spec_of(game)
    search = {"evaluations": evaluations, "seed": 1, "chains": 2, "threads": 2}
    given = options | search | {"example": example}
    checked = read_command(spec, spec.optimize_options, "optimize", inputs, given)
    with telling_of_compiles(None):
        task = cast(SearchTask, spec.open_search(checked))
        with WorkerPool(1) as alone:
            problem = task.problem(replace(config_for(spec.defaults, checked), pool=alone))
            check_moves(problem, _STEPS)
            if task.can_be_edited:
                check_changes(problem, _CHANGES, spec.defaults.sign)
            if len(np.unique(walked(problem, _STEPS)[1], axis=0)) == 1:
                cause = "`move` must change the build in place."
                raise AssertionError(f"The game does not conform: {cause}")
            with configured(spec, task, checked) as first:
                for algorithm in spec.defaults.algorithms:
                    config = config_for(spec.defaults, replace(checked, algorithm=algorithm))
                    outcome = check_search(task.problem, replace(config, pool=first.pool))
                    if task.can_be_edited:
                        check_fresh_score(outcome)
                    task.answer(outcome)
                    check_pauses(problem, config)
