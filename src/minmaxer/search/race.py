"""Racing, for noisy games: successive halving (Karnin, Koren and Somekh, 2013) of challengers.

In each race the holder meets a field of its own variants, on fresh common random numbers. After
each stage, those that cannot beat the holder drop out, as does the worse half, and the samples
double. The last one left takes over if it leads.

When the best build stalls early in the run, a rover sets out from it: the game shakes it and keeps
it from coming back. It races until it stalls, races on freely, and then meets the best in a duel.
The end of the budget goes to a final among the winners and runners-up of late.
"""

from typing import Annotated

import numpy as np

from minmaxer.jit import Array, Float, Int
from minmaxer.search.chain import Chain, roll, running
from minmaxer.search.noisy import FINALISTS, Heat, Ledger, NoisyGame, lower_bound, variance

_HOME, _AWAY, _FREE, _DUEL, _FINAL = range(5)
_STALLS = {_HOME: 3, _AWAY: 2, _FREE: 2}  # races in a row without a clear gain that end a phase
_CLEAR = 1.5  # standard errors

_FEWEST_SAMPLES = 5
_GROWTH = 1 / 110  # a race's first stage takes this share of the evaluations so far
_FINAL_SHARE = 0.1
_SAMPLES_TO_STAND = 200  # fewer say too little for `--target`
_MOST_REPEATS = 16  # variants in a row that are in the field already, before it is left short


class State:
    field: Int
    samples: Int
    roving: Float

    phase: Int
    stalls: Int
    set_out_at: Int  # the evaluations so far when the rover did
    racers: Int  # the holder, in row 0, and the challengers still in. 0 between races
    stream: Annotated[np.uint64, "u8"]
    taken: Int  # samples of each racer
    stage_start: Int
    stage_end: Int


class Member:
    points: Float
    squares: Float
    gaps: Float  # its squared differences from the holder
    points_before: Float  # this stage


def builds_needed(state: State) -> int:
    return 2 + max(state.field, FINALISTS)  # the last is the rover


def advance(
    game: NoisyGame,
    chain: Chain,
    state: State,
    best: Array,
    builds: Array,
    members: Array,
    work: Ledger,
) -> None:
    while running(chain):
        if state.racers == 0:
            _choose_phase(game, chain, state, best, builds[-1], work)
            _line_up(game, chain, state, best, builds, work)
            members.fill(0)
            continue
        if 0 < chain.horizon - chain.evaluations < state.racers:  # no room for another sample
            chain.finished = True
            return
        room = max(1, (chain.pause_at - chain.evaluations) // state.racers)
        _sample(game, chain, state, builds, members, min(room, state.stage_end - state.taken))
        if state.taken == state.stage_end:
            _end_stage(game, chain, state, best, builds, members, work)


def _choose_phase(
    game: NoisyGame, chain: Chain, state: State, best: Array, rover: Array, work: Ledger
) -> None:
    spent, phase = chain.evaluations / chain.horizon, state.phase
    if spent >= 1 - 1.3 * _FINAL_SHARE and work.book.listed > 1:
        state.phase = _FINAL
    elif phase in (_HOME, _DUEL, _FINAL):  # a final is over if the budget was extended
        state.phase = _HOME
        if state.stalls >= _STALLS[_HOME] and spent < state.roving:
            game.copy(best, rover)
            game.shake(rover, work, chain)
            state.phase, state.stalls, state.set_out_at = _AWAY, 0, chain.evaluations
    elif state.stalls >= _STALLS[phase] or spent > state.roving + 0.08 * phase:
        game.relent(work)
        state.phase, state.stalls = phase + 1, 0
    if state.phase == _DUEL:
        state.stalls = _STALLS[_HOME] - 1


def _line_up(
    game: NoisyGame, chain: Chain, state: State, best: Array, builds: Array, work: Ledger
) -> None:
    left, roving = chain.horizon - chain.evaluations, state.phase in (_AWAY, _FREE)
    holder, wanted = builds[-1] if roving else best, state.field
    while wanted > 1 and _FEWEST_SAMPLES * _cost(wanted) > left / 2:
        wanted //= 2
    field = {game.identity(holder): holder.copy()}
    if state.phase in (_DUEL, _FINAL):
        for rival in builds[-1:] if state.phase == _DUEL else work.finalists[: work.book.listed]:
            field.setdefault(game.identity(rival), rival.copy())
    repeats = 0.0
    while state.phase <= _FREE and len(field) <= wanted and repeats < _MOST_REPEATS:
        variant = holder.copy()
        game.vary(variant, work, chain)
        repeats = (
            repeats + (1 if len(field) > 1 else 0.05) if game.identity(variant) in field else 0
        )
        field.setdefault(game.identity(variant), variant)
    if len(field) == 1:
        chain.finished = state.phase in (_HOME, _FINAL)
        # A rover that has made no race finds no room, and another would fare no better.
        state.roving *= state.set_out_at < chain.evaluations
        state.stalls = _STALLS[_HOME]
        return

    cost = _cost(len(field) - 1)
    age = chain.evaluations - roving * int(0.9 * state.set_out_at)
    samples = state.samples or _FEWEST_SAMPLES + int(_GROWTH * age / state.field)
    before_final = int(left - _FINAL_SHARE * chain.horizon)
    samples = min(samples * max(1, _cost(wanted) // cost), before_final // cost)
    builds[: len(field)] = list(field.values())
    state.racers, state.stream = len(field), roll(chain)
    state.taken = state.stage_start = 0
    state.stage_end = max(1, int(left // cost if state.phase == _FINAL else samples))


def _cost(challengers: int) -> int:
    """The most evaluations that a race takes for each sample of its first stage."""
    cost, samples = challengers + 1, 1
    while challengers > 1:
        challengers, samples = (challengers + 1) // 2, 2 * samples
        cost += (challengers + 1) * samples
    return cost


def _sample(
    game: NoisyGame, chain: Chain, state: State, builds: Array, members: Array, count: int
) -> None:
    values = game.sample(builds[: state.racers], int(state.stream), int(state.taken), count)
    sums = {"points": values, "squares": values**2, "gaps": (values - values[0]) ** 2}
    for name, terms in sums.items():
        totals = members[name][: state.racers]
        # Added one by one, so that a pause cannot change the rounding.
        totals[:] = np.column_stack([totals, terms]).cumsum(axis=1)[:, -1]
    state.taken += count
    chain.evaluations += values.size


def _end_stage(
    game: NoisyGame,
    chain: Chain,
    state: State,
    best: Array,
    builds: Array,
    members: Array,
    work: Ledger,
) -> None:
    racers, taken, length = members[: state.racers], state.taken, state.taken - state.stage_start
    points = racers["points"]
    noise = variance(points - points[0], racers["gaps"], taken)
    spread = variance(points, racers["squares"], taken).mean()
    means = (points - racers["points_before"]) / length
    game.learn(work, Heat(builds[: state.racers], means, length, spread, noise[1:].mean()))
    racers["points_before"] = points

    leads = (points - points[0]) / taken - game.least_gain
    # A few samples say little about one racer's variance, so the field's weighs in.
    noise = (taken * noise + 20 * noise[1:].mean()) / (taken + 20)
    can_win = leads + game.doubt() * np.sqrt(noise / taken) > 0
    ranked = 1 + np.argsort(-leads[1:], kind="stable")
    staying = [row for row in ranked[: state.racers // 2] if can_win[row]]
    if staying and state.racers > 2:
        rows = [0, *staying]
        builds[: len(rows)], members[: len(rows)] = builds[rows], members[rows]
        state.racers = len(rows)
        state.stage_start, state.stage_end = taken, taken + 2 * length
        return

    winner = ranked[0] if leads[ranked[0]] > 0 else 0
    is_clear = winner and leads[winner] > _CLEAR * np.sqrt(noise[winner] / taken)
    state.stalls, state.racers = 0 if is_clear else state.stalls + 1, 0
    if state.phase in (_AWAY, _FREE):
        game.copy(builds[winner], builds[-1])
        return
    for row in [*(x for x in (0, *staying) if x != winner), winner]:
        game.shortlist(work, builds[row])
    if winner:
        game.copy(builds[winner], best)
        game.crown(best)
        chain.last_gain = chain.evaluations
    if taken >= _SAMPLES_TO_STAND:
        chain.best = lower_bound(points[winner], racers["squares"][winner], taken)
    chain.finished = state.phase == _FINAL
