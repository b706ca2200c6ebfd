"""Takes a search up again: exactly where it was, or else from its best builds."""

import math
from collections.abc import Sequence
from dataclasses import replace

from minmaxer.jit import Array
from minmaxer.run.chains import initial_state, patience_of, seed_rng
from minmaxer.run.checkpoints.contents import Checkpoint, Header
from minmaxer.run.checkpoints.raw_state import MisfitError, fingerprint, unpack_state
from minmaxer.run.config import SearchConfig
from minmaxer.run.problem import Problem
from minmaxer.run.runner import SearchState, new_state
from minmaxer.search.catalog import NOISY_ALGORITHMS, UNLIMITED


def exact_state(stored: Checkpoint, problem: Problem, config: SearchConfig) -> SearchState | None:
    """None if the checkpoint's raw state does not fit this program, or this game as it is now."""
    if stored.raw_state is None or stored.header.fingerprint != fingerprint():
        return None
    state = _with_budget_spent(stored.header, problem, config)
    try:
        unpack_state(stored.raw_state, problem, state)
    except MisfitError:
        return None
    state.history = list(stored.header.history)
    return state


def scores_hold(state: SearchState, problem: Problem) -> bool:
    """Whether each chain's best build stands as it did. A user may have edited their game."""
    return all(
        math.isclose(problem.standing_of(run.arrays.best, problem.new_work()), run.chain.best)
        for run in state.runs
    )


def state_from_builds(
    header: Header, builds: Sequence[Sequence[Array]], problem: Problem, config: SearchConfig
) -> SearchState:
    """Each chain begins its algorithm anew, from the best of its stored `builds`, scored afresh."""
    state = _with_budget_spent(header, problem, config)
    for number, (run, stored) in enumerate(zip(state.runs, header.chains, strict=True)):
        arrays, chain = run.arrays, run.chain
        for build in reversed(builds[number]):  # so that the first wins a tie
            standing = problem.standing_of(build, arrays.work)
            if standing >= chain.best:
                arrays.best[:], chain.best = build, standing
        arrays.start_algorithm(initial_state(problem, config))
        seed_rng(chain, config.seed, number, stored.evaluations)
        chain.from_start = chain.from_start or chain.evaluations > 0
        chain.finished = stored.has_ended

    standing = float(state.leader.chain.best)
    # A noisy game has no standing yet. Any other may have changed, and its history with it.
    ceiling = math.inf if standing == -math.inf else problem.score_of(standing)
    scores = [(x, problem.score_of(y)) for x, y in header.history if y >= problem.lowest_answer]
    state.history = [(seconds, score) for seconds, score in scores if score <= ceiling]
    state.highest = -math.inf
    state.note(problem, standing, state.seconds)
    return state


def extended(
    state: SearchState,
    problem: Problem,
    config: SearchConfig,
    seconds: float | None,
    evaluations: int | None,
) -> SearchConfig:
    """Replaces what is left of the budget, and lifts whatever else had ended the search."""
    more = replace(config, evaluations=evaluations or UNLIMITED)
    chains = [run.chain for run in state.runs]
    is_racing = config.algorithm in NOISY_ALGORITHMS  # a race ends because its budget does
    config = replace(
        config,
        time=math.inf if seconds is None else state.seconds + seconds,
        evaluations=min(UNLIMITED, state.evaluations + more.evaluations),
        is_default=False,
    )
    if all(x.finished or x.evaluations - x.last_gain >= x.patience for x in chains):
        has_ended = any(chain.finished for chain in chains) and not is_racing
        config = replace(config, patience=UNLIMITED, repeats=config.repeats or has_ended)
    if state.highest >= config.target:
        config, state.barrier = replace(config, target=math.inf), UNLIMITED

    for number, run in enumerate(state.runs):
        chain = run.chain
        run.share = chain.horizon = min(UNLIMITED, int(chain.evaluations) + more.share_of(number))
        chain.patience, chain.target = patience_of(problem, config), config.target
        chain.may_end_early = chain.has_agreed = chain.has_met = False
        if is_racing:
            chain.finished = False
        elif chain.finished and config.repeats:
            run.arrays.start_algorithm(initial_state(problem, config))
    return config


def _with_budget_spent(header: Header, problem: Problem, config: SearchConfig) -> SearchState:
    state = new_state(problem, config)
    state.seconds = header.seconds
    for run, stored in zip(state.runs, header.chains, strict=True):
        run.share = run.chain.horizon = UNLIMITED if stored.budget is None else stored.budget
        run.chain.evaluations, run.chain.last_gain = stored.evaluations, stored.last_gain
    return state
