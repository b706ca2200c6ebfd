"""Annealing's schedule: the temperature and length of each stage, and where it sets out from.

A run has three phases:

1. A random walk finds the largest change that one move makes.
2. A pilot run cools quickly from there, which shows the useful temperatures (`temperatures`).
3. One cooling follows another until the budget is spent, and the best results go into a small
   archive. A *restart* cools a random build all the way from hot. A *reheat* warms a build from the
   archive to a random temperature, and so reworks its details or its outline.

If `hot` and `cold` are given, the first two are skipped. If `cooling` is given too, the run is the
textbook's: one descent from the given build, with the temperature falling at every move.

The constants were set by trial. Judge a change to one by the `quality` table of `benchmarks/cogs`.
"""

import math
from typing import Annotated

from minmaxer.jit import Array, Float, Int, inline, kernel
from minmaxer.search.chain import Chain, below, uniform
from minmaxer.search.temperatures import RUNGS, useful_range

ARCHIVE_SIZE = 4
CURRENT_BUILD, RANDOM_BUILD = -1, -2  # what a stage sets out from, if not a row of the archive

_WALK, _PILOT, _COOLING, _TEXTBOOK = range(4)

_WALK_STEPS = 1000
_RUNG_STEPS = 1000
_WALKS_IN_BUDGET, _PILOTS_IN_BUDGET = 100, 10  # on a small budget, they shrink to fit so many
_ACCEPT_ALL = 1e300  # a temperature

_STAGES = 48  # of a cooling
_QUENCH_STAGES, _QUENCH_RATIO = 4, 0.1  # its last stages, and the step down to each
_COLD_STAGE = _STAGES - _QUENCH_STAGES - 1
_FEWEST_STEPS = 100_000  # of a restart; a reheat has half as many
_GROWTH = 0.04  # later, a restart takes this share of the evaluations so far

# A reheat starts at a depth from hot (0) to cold (1). Most are warm, but some start below cold,
# for the gains that are small beside the rest.
_LEAST_DEPTH, _DEPTH_RANGE = 0.1, 1.2
_LEAST_REHEAT_RANGE = 16  # its first temperature over its last
_LEAST_LENIENCY = 0.4


class Schedule:
    """The parameters of `anneal`, and how far its schedule has come."""

    hot: Float
    cold: Float
    steps: Int
    reheats: Int
    cooling: Float

    phase: Int
    coolings: Int  # begun so far
    origin: Int  # the row of the archive that this cooling's result would replace
    stage: Int
    stage_steps: Int  # planned; fewer if the budget is nearly spent
    stage_start: Int  # the evaluation count at which it began
    moves: Int  # made in this stage
    temperature: Float
    ratio: Float  # of the next stage's temperature to this one's
    leniency: Float  # in the first half of this cooling; it then fades
    score_sum: Float  # over this stage
    largest_change: Float  # on the walk
    means: Annotated[Array, "f8", (RUNGS,)]  # the mean score on each rung of the pilot


@inline
def note_change(state: Schedule, change: float) -> None:
    if state.phase == _WALK and math.isfinite(change):
        state.largest_change = max(state.largest_change, abs(change))


@inline
def note_move(state: Schedule, score: float) -> None:
    state.moves += 1
    state.score_sum += score
    state.temperature *= 1 - state.cooling


@inline
def stage_length(chain: Chain, state: Schedule) -> int:
    """The moves of the current stage. A cooling hurries if it must, to end with the budget."""
    if state.phase == _TEXTBOOK:
        return state.stage_steps
    if state.phase == _COOLING:
        room = (chain.horizon - state.stage_start) // (_STAGES - state.stage)
    elif state.phase == _PILOT:
        room = chain.horizon // (_PILOTS_IN_BUDGET * RUNGS)
    else:
        room = chain.horizon // _WALKS_IN_BUDGET
    return min(state.stage_steps, max(2, room))


@inline
def is_over(state: Schedule) -> bool:
    """Whether no stage follows this one."""
    return state.phase == _TEXTBOOK


@inline
def ends_a_cooling(state: Schedule) -> bool:
    """Whether this is the last stage of a cooling, or of the pilot."""
    last = _STAGES - 1 if state.phase == _COOLING else RUNGS - 1
    return state.phase != _WALK and state.stage == last


@inline
def leniency(state: Schedule) -> float:
    """Soft penalties start light, so that the outline of a build is not shaped by them alone."""
    if state.phase == _TEXTBOOK:
        return 0.0
    if state.phase != _COOLING:
        return (1 + _LEAST_LENIENCY) / 2
    return state.leniency * min(1.0, max(0.0, 2 - 2 * state.stage / _COLD_STAGE))


@kernel
def next_stage(chain: Chain, state: Schedule, archive: Array) -> int:
    """Sets the temperature and length of the next stage, and says what it sets out from."""
    mean = state.score_sum / max(1, state.moves)
    state.moves = 0
    state.score_sum = 0.0
    state.stage_start = chain.evaluations
    if state.phase == _WALK:
        return _next_after_walk(chain, state, archive)
    if state.phase == _PILOT:
        state.means[state.stage] = mean
    if not ends_a_cooling(state):
        state.stage += 1
        state.temperature *= _QUENCH_RATIO if state.stage > _COLD_STAGE else state.ratio
        return CURRENT_BUILD
    if state.phase == _PILOT:
        hot, cold = useful_range(state.means, state.largest_change)
        state.hot = state.hot or max(hot, state.cold)
        state.cold = state.cold or min(cold, state.hot)
    return _next_cooling(chain, state, archive)


@kernel
def _next_after_walk(chain: Chain, state: Schedule, archive: Array) -> int:
    """Also starts the run, since a new state is a walk of no steps."""
    if state.cooling:
        state.phase, state.temperature = _TEXTBOOK, state.hot
        steps = math.log(state.hot / state.cold) / -math.log1p(-min(state.cooling, 1 - 1e-16))
        state.stage_steps = math.ceil(min(steps, 1e18))
        return 0
    if state.stage == 0:
        state.stage = 1
        for row in range(ARCHIVE_SIZE):
            archive[row].standing = -math.inf
        if chain.from_start:
            return 0  # a stage of no steps, which scores the given build for later reheats
    if state.hot and state.cold:
        return _next_cooling(chain, state, archive)
    if state.largest_change == 0:
        state.temperature = _ACCEPT_ALL
        state.stage_steps = _WALK_STEPS
        return RANDOM_BUILD
    state.phase = _PILOT
    state.stage = 0
    state.stage_steps = _RUNG_STEPS
    state.temperature = state.largest_change
    state.ratio = 0.5
    return CURRENT_BUILD


@kernel
def _next_cooling(chain: Chain, state: Schedule, archive: Array) -> int:
    is_restart = state.coolings % (state.reheats + 1) == 0
    steps = state.steps or max(_FEWEST_STEPS, int(_GROWTH * chain.evaluations))
    state.phase = _COOLING
    state.coolings += 1
    state.stage = 0
    state.leniency = 1 - uniform(chain) * (1 - _LEAST_LENIENCY)
    if is_restart:
        state.origin = _worst(archive)
        state.temperature, end = state.hot, state.cold
    else:
        state.origin = _better_of_two(chain, archive)
        depth = _LEAST_DEPTH + _DEPTH_RANGE * uniform(chain) ** 2
        state.temperature = state.hot * (state.cold / state.hot) ** depth
        end = min(state.cold, state.temperature / _LEAST_REHEAT_RANGE)
        steps //= 2
    state.ratio = (end / state.temperature) ** (1 / _COLD_STAGE)
    state.stage_steps = max(1, steps // _STAGES)
    return RANDOM_BUILD if is_restart else state.origin


@inline
def _worst(archive: Array) -> int:
    worst = 0
    for row in range(ARCHIVE_SIZE):
        if archive[row].standing < archive[worst].standing:
            worst = row
    return worst


@inline
def _better_of_two(chain: Chain, archive: Array) -> int:
    winner, rival = below(chain, ARCHIVE_SIZE), below(chain, ARCHIVE_SIZE)
    if archive[rival].standing > archive[winner].standing:
        winner = rival
    while archive[winner].standing == -math.inf and winner > 0:  # not filled yet
        winner -= 1
    return winner
