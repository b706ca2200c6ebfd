"""What the engine needs of every problem. Each check raises `AssertionError` with the reason."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from minmaxer.jit import Array, Entry, new_record
from minmaxer.run.chains import Problem, new_chain
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.options import Options
from minmaxer.run.runner import Outcome, Search
from minmaxer.run.snapshots import arrays_of, fill
from minmaxer.search.chain import Chain, below
from minmaxer.search.game import NO_BAR, Game

_ADVICE = "Take all chance from the dice, and change nothing but the build that is passed in."


def check_moves(problem: Problem, steps: int) -> None:
    """The same dice give the same walk, interpreted or compiled."""
    one, again, compiled = (walked(problem, steps, compiled=x) for x in (False, False, True))
    _require(np.array_equal(one[1], again[1]), f"the same dice gave other moves. {_ADVICE}")
    _require(
        np.array_equal(one[0], again[0]),
        "the same builds got other scores. A game of chance needs `sample` in place of `score`.",
    )
    _require(
        np.array_equal(one[1], compiled[1]) and np.allclose(one[0], compiled[0], 1e-12, 0),
        "it plays differently when compiled. Look for integers that overflow.",
    )


def check_search(problem: Problem, options: Options) -> Outcome:
    """On one thread, the result is that of `options`."""
    alone = replace(options, threads=1, crew=None)
    one, two = (Search(problem, each).run(Interrupt()) for each in (alone, options))
    _require(
        (one.standing, one.evaluations) == (two.standing, two.evaluations)
        and np.array_equal(one.best, two.best),
        f"{options.algorithm} gave another result on several cores. {_ADVICE}",
    )
    if problem.rescore:
        _require(
            math.isclose(problem.rescore(one.best), one.standing),
            f"the best build of {options.algorithm} scores differently afresh. {_ADVICE}",
        )
    return one


def check_pauses(problem: Problem, options: Options) -> Array:
    """A chain can stop anywhere and go on from a copy, as checkpoints need. Returns its builds."""

    def run(*pauses: int) -> Any:
        arrays = new_chain(problem, options, 0)
        for pause in pauses:
            arrays, stored = new_chain(problem, options, 0), arrays_of(arrays)
            fill(arrays, stored)
            arrays.chain.pause_at = min(pause, arrays.chain.horizon)
            arrays.entry(options.module, problem.game)()
        return arrays

    broken, whole = run(1, 2, 3, 200, 201, 1234, options.evaluations), run(options.evaluations)
    _require(
        broken.chain.item() == whole.chain.item()
        and np.array_equal(broken.builds, whole.builds)
        and np.array_equal(broken.best, whole.best),
        f"{options.algorithm} gave another result after a pause. {_ADVICE}",
    )
    return np.asarray(whole.builds)


def walked(problem: Problem, steps: int, *, compiled: bool = True) -> tuple[Array, Array]:
    """For each step, the score of the change beside the full score; and the build."""
    scores, visited = np.zeros((steps, 2)), np.tile(problem.start, (steps, 1))
    builds = problem.start.copy(), problem.start.copy()
    works = problem.new_work(), problem.new_work()
    chain = new_record(Chain)
    chain.horizon = 10**9
    args = (problem.game, chain, *builds, *works, scores, visited)
    interpreted: Callable[..., None] = _walk
    with np.errstate(over="ignore", invalid="ignore"):
        Entry(_walk, *args)() if compiled else interpreted(*args)
    return scores, visited


def _walk(
    game: Game,
    chain: Chain,
    build: Array,
    trial: Array,
    work: Any,
    other_work: Any,
    scores: Array,
    visited: Array,
) -> None:
    game.randomize(build, work, chain)
    game.begin(build, work, chain)
    for step in range(len(scores)):
        if step % 2:
            score = game.propose(build, trial, work, chain, NO_BAR)
        else:
            number = below(chain, game.count_changes(build, work))
            score = game.propose_change(build, trial, work, chain, NO_BAR, number)
        chain.evaluations += 1
        if not math.isnan(score) and below(chain, 4):
            game.commit(build, trial, work)
            scores[step, 0] = score
            scores[step, 1] = game.score(build, other_work, chain, NO_BAR)
        game.copy(build, visited[step])


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise AssertionError(f"The game does not conform: {otherwise}")
