"""Annealing's schedule: the temperature and length of each stage, and where it sets out from.

1. A random walk finds the largest change that one move makes.
2. A pilot run cools quickly from there, which shows the useful temperatures (`temperatures`).
3. Then come *runs*. Each cools a random build from hot, and then *reheats* its result a few times
   to a random temperature, which reworks its details or its outline. The first runs are short, and
   are lengthened for as long as that pays. So a large problem ends up with one cooling that takes
   most of the budget, and a small or rugged one with many.
4. The end of the budget goes to reheats of the best build, which may be another chain's.

If `hot` and `cold` are given, the first two are skipped. If `cooling` is given too, the search is
the textbook's: one descent from the given build, with the temperature falling at every move.

The constants were set by trial. Judge a change to one by the `family` table of `benchmarks/cogs`
and the `quality` table of `benchmarks/own_games`.
"""

import math
from typing import Annotated

from minmaxer.jit import Array, Float, Int, inline, kernel, rarely
from minmaxer.search.agreement import note_run
from minmaxer.search.catalog import UNLIMITED
from minmaxer.search.chain import Chain, beats, meeting_of, uniform
from minmaxer.search.temperatures import RUNGS, steered, useful_range

CURRENT_BUILD, RANDOM_BUILD, RESULT, BEST_BUILD = range(4)  # what a stage sets out from

_WALK, _PILOT, _RESTART, _REHEAT, _TEXTBOOK = range(5)

_WALK_STEPS = 500
_RUNG_STEPS = 500
_WALKS_IN_BUDGET, _PILOTS_IN_BUDGET = 100, 10  # on a small budget, they shrink to fit so many
_ACCEPT_ALL = 1e300  # a temperature

_STAGES = 48  # of a cooling
_QUENCH_STAGES, _QUENCH_RATIO = 4, 0.1  # its last stages, and the step down to each
_COLD_STAGE = _STAGES - _QUENCH_STAGES - 1

_FIRST_STEPS, _LENGTHENING = 8000, 4  # of the first cooling, and of each over the last
_LONGEST_LEAP = 40  # a cooling takes all that is left if that is at most so many times the last
_STEPS_TO_STEER = 50_000  # in a shorter cooling, a stage has too few losses to measure
_FEWEST_STEPS = 100_000  # once the lengthening has ended
_GROWTH = 0.04  # later, a cooling takes this share of the evaluations so far
_STRETCH = 1.7  # and the last one all that is left, if that is at most so many times its due

# A reheat starts at a depth from hot (0) to cold (1). Most are warm, but some start below cold,
# for the gains that are small beside the rest.
_LEAST_DEPTH, _DEPTH_RANGE = 0.1, 1.2
_LEAST_REHEAT_RANGE = 16  # its first temperature over its last
_LEAST_LENIENCY = 0.4
# After a kick it is a few times shorter, and starts from a sixth of hot or up to four times colder.
_KICKS_IN_A_REHEAT, _KICK_HEAT, _KICK_RANGE = 4, 1 / 6, 4


class Schedule:
    """The parameters of `anneal`, and how far its schedule has come."""

    hot: Float
    cold: Float
    steps: Int
    reheats: Int
    kicks: Int
    cooling: Float
    population: Int

    phase: Int
    source: Int
    replicas: Int  # in this cooling
    result: Float  # the best standing in this run
    best_result: Float  # of all earlier runs
    is_run: Annotated[bool, "?"]  # a random build is under way, whose result is to be counted
    reheats_left: Int
    restarts: Int  # begun so far
    last_steps: Int  # of the last of them
    has_settled: Annotated[bool, "?"]  # the lengthening has ended
    is_kicked: Annotated[bool, "?"]
    is_steered: Annotated[bool, "?"]  # this cooling's temperatures follow its losses

    stage: Int
    turn_steps: Int  # planned; fewer if the budget is nearly spent
    stage_start: Int  # the evaluation count at which it began
    is_final: Annotated[bool, "?"]  # this cooling may go on past the meeting
    temperature: Float
    ratio: Float  # of the next stage's temperature to this one's
    leniency: Float  # in the first half of this cooling; it then fades

    moves: Int  # made in this turn
    score_sum: Float
    fresh_moves: Int  # made in this stage, and not replayed
    squared_losses: Float  # of those that were accepted, in units of the temperature
    largest_change: Float  # on the walk
    means: Annotated[Array, "f8", (RUNGS,)]  # the mean score on each rung of the pilot


@inline
def note_change(state: Schedule, change: float, is_replayed: bool) -> None:
    if rarely(state.phase == _WALK) and math.isfinite(change):
        state.largest_change = max(state.largest_change, abs(change))
    if state.is_steered and not is_replayed:
        state.squared_losses += (min(change, 0.0) / state.temperature) ** 2


@inline
def note_move(state: Schedule, score: float, is_replayed: bool) -> None:
    state.moves += 1
    state.fresh_moves += not is_replayed
    state.score_sum += score
    if rarely(state.cooling):
        state.temperature *= 1 - state.cooling


@inline
def end_turn(state: Schedule) -> float:
    """Returns its mean score."""
    mean = state.score_sum / max(1, state.moves)
    state.moves, state.score_sum = 0, 0.0
    return mean


@inline
def turn_length(chain: Chain, state: Schedule) -> int:
    """The moves of the current turn. A cooling hurries if it must, to end in time."""
    if state.phase == _TEXTBOOK:
        return state.turn_steps
    if state.phase == _PILOT:
        room = chain.horizon // (_PILOTS_IN_BUDGET * RUNGS)
    elif state.phase == _WALK:
        room = chain.horizon // _WALKS_IN_BUDGET
    else:
        end = chain.horizon if state.is_final else meeting_of(chain)
        room = (end - state.stage_start) // ((_STAGES - state.stage) * state.replicas) - 1
    return min(state.turn_steps, max(2, room))


@inline
def leniency(state: Schedule) -> float:
    """Soft penalties start light, so that the outline of a build is not shaped by them alone."""
    if state.phase == _TEXTBOOK:
        return 0.0
    if state.phase < _RESTART:
        return (1 + _LEAST_LENIENCY) / 2
    return state.leniency * min(1.0, max(0.0, 2 - 2 * state.stage / _COLD_STAGE))


@kernel
def next_stage(chain: Chain, state: Schedule, mean: float) -> None:
    """Sets the temperature, length and source of the next stage, given this one's mean score."""
    losses = math.sqrt(state.squared_losses / max(1, state.fresh_moves))
    state.stage_start, state.fresh_moves, state.squared_losses = chain.evaluations, 0, 0.0
    state.source = CURRENT_BUILD
    if state.phase == _TEXTBOOK:
        chain.finished = True
        return
    if state.phase == _WALK and _goes_on_from_walk(chain, state):
        return
    if state.phase == _PILOT:
        state.means[state.stage] = mean
        if state.stage < RUNGS - 1:
            state.stage, state.temperature = state.stage + 1, state.temperature / 2
            return
        hot, cold = useful_range(state.means, state.largest_change)
        state.hot = state.hot or max(hot, state.cold)
        state.cold = state.cold or min(cold, state.hot)
    elif state.phase != _WALK and state.stage < _STAGES - 1:
        state.stage += 1
        if state.is_steered and state.stage < _STAGES - 1:
            state.temperature = steered(state.temperature, losses, state.stage / _STAGES, state.hot)
        else:
            state.temperature *= _QUENCH_RATIO if state.stage > _COLD_STAGE else state.ratio
        return
    _begin_cooling(chain, state)


@inline
def _goes_on_from_walk(chain: Chain, state: Schedule) -> bool:
    """False if the first cooling can begin. A new state is a walk of no steps."""
    state.replicas = 1
    if state.cooling:
        state.phase, state.temperature, state.source = _TEXTBOOK, state.hot, BEST_BUILD
        steps = math.log(state.hot / state.cold) / -math.log1p(-min(state.cooling, 1 - 1e-16))
        state.turn_steps, chain.from_start = math.ceil(min(steps, 1e18)), False
    elif state.hot and state.cold:
        return False
    elif state.largest_change == 0:
        state.temperature, state.turn_steps, state.source = _ACCEPT_ALL, _WALK_STEPS, RANDOM_BUILD
    else:
        state.phase, state.temperature, state.turn_steps = _PILOT, state.largest_change, _RUNG_STEPS
    return True


@inline
def _begin_cooling(chain: Chain, state: Schedule) -> None:
    left = meeting_of(chain) - chain.evaluations
    is_lengthening = not (state.steps or state.has_settled)
    if is_lengthening and state.is_run and state.restarts > 1:
        state.has_settled = not beats(state.result, state.best_result)
        is_lengthening = not state.has_settled
    steps = state.steps or max(_FEWEST_STEPS, int(_GROWTH * chain.evaluations), state.last_steps)
    if is_lengthening:
        steps, state.reheats_left = max(_FIRST_STEPS, _LENGTHENING * state.last_steps), 0
    # With little left, a whole new run would be too hasty to be of use.
    state.is_final = (
        left < min(steps * state.population // 4, chain.evaluations // 8) and state.restarts > 0
    )
    if state.is_run and (state.reheats_left == 0 or state.is_final):
        note_run(chain, state.result)
        state.best_result = (
            max(state.best_result, state.result) if state.restarts > 1 else state.result
        )
        state.is_run, state.reheats_left = False, 0

    state.stage, state.is_steered, state.is_kicked, state.replicas = 0, False, False, 1
    state.leniency = 1 - uniform(chain) * (1 - _LEAST_LENIENCY)
    if state.reheats and (state.reheats_left or state.is_final or chain.from_start):
        state.phase, state.source = _REHEAT, RESULT if state.reheats_left else BEST_BUILD
        state.reheats_left = max(0, state.reheats_left - 1)
        depth = _LEAST_DEPTH + _DEPTH_RANGE * uniform(chain) ** 2
        state.temperature = state.hot * (state.cold / state.hot) ** depth
        end = min(state.cold, state.temperature / _LEAST_REHEAT_RANGE)
        steps = min(steps // 2, chain.horizon // 40)
        state.is_kicked = uniform(chain) * (state.kicks + state.reheats) < state.kicks
        if state.is_kicked:
            state.temperature = state.hot * _KICK_HEAT / _KICK_RANGE ** uniform(chain)
            end, steps = state.temperature / _KICK_RANGE, steps // _KICKS_IN_A_REHEAT
    else:
        state.phase, state.source, state.is_run = _RESTART, RANDOM_BUILD, True
        state.temperature, end, state.result = state.hot, state.cold, -math.inf
        state.restarts, state.reheats_left = state.restarts + 1, state.reheats + state.kicks
        state.replicas = 1 if is_lengthening else state.population
        takes_all = (
            _LONGEST_LEAP / _LENGTHENING if is_lengthening and state.restarts > 2 else _STRETCH
        )
        if chain.horizon < UNLIMITED and 0 < left < takes_all * steps * state.replicas:
            steps = left // state.replicas
        state.last_steps = steps
        state.is_steered = is_lengthening and steps >= _STEPS_TO_STEER
    chain.from_start = False
    state.ratio = (end / state.temperature) ** (1 / _COLD_STAGE)
    state.turn_steps = max(1, steps // _STAGES)
