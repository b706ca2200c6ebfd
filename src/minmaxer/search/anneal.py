"""Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983).

A change that loses d is accepted with probability exp(-d / T), the Metropolis rule. Here the
largest acceptable loss is drawn first, which is the same thing and lets a costly scorer stop early.
T falls by a constant factor from stage to stage.

After a walk and a pilot run that measure the temperatures, one cooling follows another until the
budget is spent. A restart cools a random build all the way from hot. A reheat warms one of the few
best results so far to a random temperature, and so reworks its details or its outline.

With `cooling` set there is none of that: one run from the given build, with T falling at each move.
"""

import math
from typing import Annotated, Any

from minmaxer.jit import Array, Float, Int, inline, kernel
from minmaxer.search.chain import Chain, below, exponential, running, unit
from minmaxer.search.game import Game, keep_if_best, set_out
from minmaxer.search.temperatures import RUNGS, useful_range

_WALK, _PILOT, _COOLING, _TEXTBOOK = range(4)
_GO_ON, _RANDOM = -1, -2  # what a stage sets out from, if not a kept result

_KEPT = 4
_STAGES = 48
_QUENCH_STAGES = 4  # the last ones, ten times colder each
_COLD_STAGE = _STAGES - _QUENCH_STAGES - 1
_WALK_STEPS = 1000
_RUNG_STEPS = 1000
_FEWEST_STEPS = 100_000
_GROWTH = 0.04  # a restart takes this share of the evaluations so far, and a reheat half that
_LEAST_LENIENCY = 0.4


class State:
    hot: Float
    cold: Float
    steps: Int
    reheats: Int
    cooling: Float

    phase: Int
    coolings: Int  # begun so far
    origin: Int  # the kept result that this cooling would replace
    stage: Int
    stage_steps: Int  # planned; fewer if the budget is nearly spent
    stage_start: Int  # the evaluation count at which it began
    moves: Int  # made in this stage
    temperature: Float
    ratio: Float
    leniency: Float  # in the first half of this cooling; it then fades
    score: Float  # of the current build
    standing: Float
    score_sum: Float  # over this stage
    largest_change: Float
    means: Annotated[Array, "f8", (RUNGS,)]


class Member:
    standing: Float


def builds_needed(state: State) -> int:
    return _KEPT + 2


def advance(
    game: Game, chain: Chain, state: State, best: Array, builds: Array, members: Array, work: Any
) -> None:
    build, trial = builds[_KEPT], builds[_KEPT + 1]
    while running(chain):
        length = _stage_length(chain, state)
        if state.moves >= length and state.phase == _TEXTBOOK:
            chain.finished = True
            return
        if state.moves >= length:
            if state.phase != _WALK and state.stage == _last_stage(state):
                _keep(game, state, builds, members)
            source = _next_stage(chain, state, members)
            chain.leniency = _leniency(state)
            if source == _RANDOM:
                game.randomize(build, work, chain)
            elif source != _GO_ON:
                game.copy(builds[source], build)
            # Scoring in full at every stage clears rounding drift, and a noisy score's luck.
            state.score = set_out(game, chain, best, build, work)
            state.standing = game.standing(work, state.score)
            if chain.from_start:
                chain.from_start = False
                members[0].standing = state.standing
            continue

        while state.moves < length and running(chain):
            bar = state.score - state.temperature * exponential(chain)
            score = game.propose(build, trial, work, chain, bar)
            chain.evaluations += 1
            state.moves += 1
            if score >= bar:
                game.commit(build, trial, work)
                if state.phase == _WALK and math.isfinite(score - state.score):
                    state.largest_change = max(state.largest_change, abs(score - state.score))
                state.score = score
                state.standing = game.standing(work, score)
                keep_if_best(game, chain, best, build, work, score)
            state.score_sum += state.score
            state.temperature *= 1 - state.cooling


@inline
def _last_stage(state: State) -> int:
    return _STAGES - 1 if state.phase == _COOLING else RUNGS - 1


@inline
def _stage_length(chain: Chain, state: State) -> int:
    if state.phase == _TEXTBOOK:
        return state.stage_steps
    if state.phase == _COOLING:
        room = (chain.horizon - state.stage_start) // (_STAGES - state.stage)
    else:
        room = chain.horizon // (100 if state.phase == _WALK else 10 * RUNGS)
    return min(state.stage_steps, max(2, room))


@inline
def _leniency(state: State) -> float:
    """Soft penalties start light, so that the outline of a build is not shaped by them alone."""
    if state.phase == _TEXTBOOK:
        return 0.0
    if state.phase != _COOLING:
        return (1 + _LEAST_LENIENCY) / 2
    return state.leniency * min(1.0, max(0.0, 2 - 2 * state.stage / _COLD_STAGE))


@inline
def _keep(game: Game, state: State, builds: Array, members: Array) -> None:
    if state.standing > members[state.origin].standing:
        members[state.origin].standing = state.standing
        game.copy(builds[_KEPT], builds[state.origin])


@kernel
def _next_stage(chain: Chain, state: State, members: Array) -> int:
    """Sets the temperature and length of the next stage, and says what it sets out from."""
    mean = state.score_sum / max(1, state.moves)
    state.moves = 0
    state.score_sum = 0.0
    state.stage_start = chain.evaluations
    if state.phase == _WALK:
        return _walk_on(chain, state, members)
    if state.phase == _PILOT:
        state.means[state.stage] = mean
    if state.stage < _last_stage(state):
        state.stage += 1
        state.temperature *= 0.1 if state.stage > _COLD_STAGE else state.ratio
        return _GO_ON
    if state.phase == _PILOT:
        hot, cold = useful_range(state.means, state.largest_change)
        state.hot = state.hot or max(hot, state.cold)
        state.cold = state.cold or min(cold, state.hot)
    return _next_cooling(chain, state, members)


@kernel
def _walk_on(chain: Chain, state: State, members: Array) -> int:
    if state.cooling:
        state.phase, state.temperature = _TEXTBOOK, state.hot
        steps = math.log(state.hot / state.cold) / -math.log1p(-min(state.cooling, 1 - 1e-16))
        state.stage_steps = math.ceil(min(steps, 1e18))
        return 0
    if state.stage == 0:
        state.stage = 1
        for kept in range(_KEPT):
            members[kept].standing = -math.inf
        if chain.from_start:
            return 0  # a stage of no steps, which scores the given build for later reheats
    if state.hot and state.cold:
        return _next_cooling(chain, state, members)
    if state.largest_change == 0:
        state.temperature = 1e300
        state.stage_steps = _WALK_STEPS
        return _RANDOM
    state.phase = _PILOT
    state.stage = 0
    state.stage_steps = _RUNG_STEPS
    state.temperature = state.largest_change
    state.ratio = 0.5
    return _GO_ON


@kernel
def _next_cooling(chain: Chain, state: State, members: Array) -> int:
    restart = state.coolings % (state.reheats + 1) == 0
    steps = state.steps or max(_FEWEST_STEPS, int(_GROWTH * chain.evaluations))
    state.phase = _COOLING
    state.coolings += 1
    state.stage = 0
    state.leniency = 1 - unit(chain) * (1 - _LEAST_LENIENCY)
    if restart:
        state.origin = 0
        for kept in range(_KEPT):
            if members[kept].standing < members[state.origin].standing:
                state.origin = kept
        state.temperature, end = state.hot, state.cold
    else:
        state.origin, rival = below(chain, _KEPT), below(chain, _KEPT)
        if members[rival].standing > members[state.origin].standing:
            state.origin = rival
        while members[state.origin].standing == -math.inf and state.origin > 0:  # not filled yet
            state.origin -= 1
        # Mostly warm, but sometimes below cold, for the gains that are small beside the rest.
        depth = 0.1 + 1.2 * unit(chain) ** 2
        state.temperature = state.hot * (state.cold / state.hot) ** depth
        end = min(state.cold, state.temperature / 16)
        steps //= 2
    state.ratio = (end / state.temperature) ** (1 / _COLD_STAGE)
    state.stage_steps = max(1, steps // _STAGES)
    return _RANDOM if restart else state.origin
