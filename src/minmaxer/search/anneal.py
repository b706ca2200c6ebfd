"""Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983).

A change that loses d is accepted with probability exp(-d / T), the Metropolis rule. Here the
largest acceptable loss is drawn first, which is the same thing and lets a costly scorer stop early.

The search goes in stages, each at one temperature. `schedule` decides how long and how hot each
stage is, and which build it sets out from. In a stage, each replica of the `population` has a turn.
"""

import math
from typing import Any

from minmaxer.jit import Array, Float, Int, spliced
from minmaxer.search import schedule
from minmaxer.search.chain import Chain, exponential, running
from minmaxer.search.game import Searchable, begin_from, keep_if_best
from minmaxer.search.near_misses import (
    RUN,
    NearMisses,
    after_move,
    before_move,
    end_stage,
    replays_in_a_run,
)
from minmaxer.search.population import Replica, resample
from minmaxer.search.schedule import Schedule

_TRIAL, _RESULT, _FIRST_REPLICA = range(3)  # the rows of `builds`


class State(Schedule, NearMisses):
    """The schedule, and what the current build is worth."""

    score: Float
    replica: Int  # whose turn it is


Member = Replica


def builds_needed(state: State) -> int:
    return _FIRST_REPLICA + state.population


def advance(
    game: Searchable,
    chain: Chain,
    state: State,
    best: Array,
    builds: Array,
    members: Array,
    work: Any,
) -> None:
    while running(chain):
        take_turn(game, chain, state, best, builds, members, work)


@spliced
def take_turn(
    game: Searchable,
    chain: Chain,
    state: State,
    best: Array,
    builds: Array,
    members: Array,
    work: Any,
) -> bool:
    """Goes on with a replica's turn, or begins the next. True if it has begun one."""
    length = schedule.turn_length(chain, state)
    # From a forbidden build, no move may ever lead to one that is allowed.
    is_stranded = state.score == -math.inf and chain.best > -math.inf
    is_over = state.moves >= length or is_stranded
    if is_over:
        _begin_turn(game, chain, state, best, builds, members, work, is_stranded)
        length = 0

    build, trial = builds[_FIRST_REPLICA + state.replica], builds[_TRIAL]
    replays = 0 if state.cooling else replays_in_a_run(state)
    while state.moves < length and running(chain):
        slack = state.temperature * exponential(chain)
        threshold, is_replayed = state.score - slack, state.moves % RUN >= RUN - replays
        rng = before_move(state, chain, is_replayed)
        score = game.propose(build, trial, work, chain, threshold)
        after_move(state, chain, is_replayed, rng, state.score - score, slack)
        chain.evaluations += 1
        if score >= threshold:
            game.commit(build, trial, work)
            schedule.note_change(state, score - state.score, is_replayed)
            state.score = score
            _keep(game, chain, state, best, builds, build, work)
        schedule.note_move(state, state.score, is_replayed)
    return is_over


@spliced
def _keep(
    game: Searchable,
    chain: Chain,
    state: State,
    best: Array,
    builds: Array,
    build: Array,
    work: Any,
) -> None:
    """Keeps the current build if it is the best of this run, or of all."""
    standing = game.standing(work, state.score)
    if standing > state.result:
        state.result = standing
        game.copy(build, builds[_RESULT])
    keep_if_best(game, chain, best, build, work, state.score)


@spliced
def _begin_turn(
    game: Searchable,
    chain: Chain,
    state: State,
    best: Array,
    builds: Array,
    members: Array,
    work: Any,
    is_stranded: bool,
) -> None:
    """Readies the build that the next turn sets out from, and scores it."""
    if not is_stranded:
        members[state.replica].mean_score = schedule.end_turn(state)
        state.replica += 1
    if not is_stranded and state.replica >= state.replicas:
        temperature = state.temperature
        end_stage(state, state.fresh_moves)
        schedule.next_stage(chain, state, members[0].mean_score)
        chain.leniency, state.replica = schedule.leniency(state), 0
        if state.source == schedule.CURRENT_BUILD and state.replicas > 1:
            resample(chain, members[: state.replicas], 1 / state.temperature - 1 / temperature)
            for row in range(state.replicas):
                parent = members[row].parent
                game.copy(builds[_FIRST_REPLICA + parent], builds[_FIRST_REPLICA + row])
    build = builds[_FIRST_REPLICA + state.replica]
    if is_stranded or state.source == schedule.BEST_BUILD:
        game.copy(best, build)
    elif state.source == schedule.RESULT:
        game.copy(builds[_RESULT], build)
    elif state.source == schedule.RANDOM_BUILD:
        game.randomize(build, work, chain)
    if state.is_kicked and state.stage == 0:
        game.kick(build, work, chain)
    if not chain.finished:
        # Scoring in full at every turn clears rounding drift, and a noisy score's luck.
        state.score = begin_from(game, chain, best, build, work)
        _keep(game, chain, state, best, builds, build, work)
