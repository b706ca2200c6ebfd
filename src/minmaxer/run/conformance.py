"""What the engine needs of every problem. Each check raises `AssertionError` with the reason."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from minmaxer.jit import Array, Entry, new_record
from minmaxer.run.chains import ChainState, module_of, new_chain, starting_standing
from minmaxer.run.checkpoints.raw_state import captured, restore
from minmaxer.run.config import SearchConfig
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.pool import WorkerPool
from minmaxer.run.problem import Outcome, Problem
from minmaxer.run.runner import Search
from minmaxer.search.chain import Chain, below
from minmaxer.search.game import NO_THRESHOLD, Searchable

_ADVICE = "Take all chance from the dice, and change nothing but the build that is passed in."


def check_moves(problem: Problem, steps: int) -> None:
    """The same random numbers give the same walk, interpreted or compiled."""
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


def check_changes(problem: Problem, steps: int, sign: int) -> None:
    """For a game whose score is exact: a move scored by its change agrees with the full score."""
    scores = sign * walked(problem, steps, compiled=False)[0]
    scale = np.abs(scores[np.isfinite(scores)]).max(initial=0)
    for by_change, in_full in scores:
        _require(
            math.isclose(by_change, in_full, abs_tol=1e-9 * scale),
            f"by `propose_change`, a move gave a score of {by_change:.12g}, but `score` says "
            f"{in_full:.12g}. It must return new less old, and leave the build as it is.",
        )


def check_search(problem_for: Callable[[SearchConfig], Problem], config: SearchConfig) -> Outcome:
    """On one thread, the result is that of `config`."""
    with WorkerPool(1) as alone:
        configs = replace(config, pool=alone), config
        one, two = (Search(problem_for(each), each).run(Interrupt()) for each in configs)
    _require(
        (one.standing, one.evaluations) == (two.standing, two.evaluations)
        and np.array_equal(one.best, two.best),
        f"{config.algorithm} gave another result on several cores. {_ADVICE}",
    )
    return two


def check_fresh_score(outcome: Outcome) -> None:
    """For a game whose score is exact."""
    problem = outcome.problem
    _require(
        math.isclose(problem.standing_of(outcome.best, problem.new_work()), outcome.standing),
        f"the best build of {outcome.config.algorithm} scores differently afresh. {_ADVICE}",
    )


def check_pauses(problem: Problem, config: SearchConfig) -> Array:
    """A chain can stop anywhere and go on from what a checkpoint keeps. Returns its builds."""
    standing = starting_standing(problem)

    def run(*pauses: int) -> ChainState:
        arrays = new_chain(problem, config, 0, standing)
        for pause in pauses:
            stored = captured(arrays, problem.scratch)
            arrays = new_chain(problem, config, 0, standing)
            restore(arrays, stored, problem.scratch)
            arrays.chain.pause_at = min(pause, arrays.chain.horizon)
            arrays.entry(module_of(problem, config), problem.game)()
        return arrays

    broken, whole = run(1, 2, 3, 200, 201, 1234, config.evaluations), run(config.evaluations)
    _require(
        np.asarray(broken.chain).item() == np.asarray(whole.chain).item()
        and np.array_equal(broken.builds, whole.builds)
        and np.array_equal(broken.best, whole.best),
        f"{config.algorithm} gave another result after a pause. {_ADVICE}",
    )
    return whole.builds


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
    game: Searchable,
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
            score = game.propose(build, trial, work, chain, NO_THRESHOLD)
        else:
            number = below(chain, game.count_changes(build, work))
            score = game.propose_change(build, trial, work, chain, NO_THRESHOLD, number)
        chain.evaluations += 1
        if not math.isnan(score) and below(chain, 4):
            game.commit(build, trial, work)
            scores[step, 0] = score
            scores[step, 1] = game.score(build, other_work, chain, NO_THRESHOLD)
        game.copy(build, visited[step])


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise AssertionError(f"The game does not conform: {otherwise}")
