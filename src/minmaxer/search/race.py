"""Racing, for noisy games: successive halving (Karnin, Koren and Somekh, 2013) of challengers.

In each race the incumbent meets a field of its own variants, on fresh common random numbers. After
each stage, those that cannot beat it drop out, as does the worse half, and the samples double. The
last one left takes over if it leads.

When that stalls early in the run, the search makes an *excursion*, as in iterated local search. The
game perturbs a copy of the incumbent, and keeps it from going back (tabu). The copy races until it
stalls, races on without the tabu, and then meets the incumbent in a duel. The end of the budget
goes to a final among the winners and runners-up of late.

The constants were set by trial. Judge a change to one by the `decks` table of `benchmarks/tyrant`.
"""

from typing import Annotated

import numpy as np

from minmaxer.jit import Array, Float, Int
from minmaxer.search.chain import Chain, random_bits, running
from minmaxer.search.noisy import FINALISTS, NoisyGame, NoisyWork, Round, standing_of
from minmaxer.search.sequential import PairedSampler, Sums

_HOME, _TABU, _FREE, _DUEL, _FINAL = range(5)  # the phases. The middle three are an excursion
_STALLS = {_HOME: 3, _TABU: 2, _FREE: 2}  # races in a row without a clear gain that end a phase
_CLEAR = 1.5  # standard errors
# The share of the budget by which each phase of an excursion may run past `roving`.
_OVERRUN = {_TABU: 0.08, _FREE: 0.16}

_FEWEST_SAMPLES = 5
_GROWTH = 1 / 110  # a race's first stage takes this share of the evaluations so far
_FORGOTTEN = 0.9  # of those before an excursion do not count for it, as it has easy gains ahead
_FINAL_SHARE = 0.1
_FINAL_LEAD = 1.3  # the final starts when this many times its share is left: no race would fit
_SAMPLES_TO_STAND = 200  # fewer say too little for a target
_MOST_REPEATS = 16  # variants in a row that are in the field already, before it is left short
_FIRST_REPEAT = 0.05  # what one counts for while there is no challenger at all
_POOLED_SAMPLES = 20  # the weight of the whole field's variance in each racer's


class State:
    """The parameters of `race`, and how far the current race has come."""

    field: Int
    samples: Int
    roving: Float

    phase: Int
    stalls: Int
    excursion_start: Int  # the evaluations so far when it began
    racers: Int  # the one to beat, in row 0, and the challengers still in. 0 between races
    stream: Annotated[np.uint64, "u8"]
    taken: Int  # samples of each racer
    stage_start: Int
    stage_end: Int


class Member(Sums):
    """A racer's samples."""

    total_before: Float  # this stage


def builds_needed(state: State) -> int:
    return 2 + max(state.field, FINALISTS)  # the last is the excursion's build


def advance(
    game: NoisyGame,
    chain: Chain,
    state: State,
    best: Array,
    builds: Array,
    members: Array,
    work: NoisyWork,
) -> None:
    def draw(first: int, count: int) -> Array:
        values = game.sample(builds[: state.racers], int(state.stream), first, count)
        chain.evaluations += values.size
        return values

    while running(chain):
        if state.racers == 0:
            _choose_phase(game, chain, state, best, builds[-1], work)
            _line_up(game, chain, state, best, builds, work)
            members.fill(0)
            continue
        if 0 < chain.horizon - chain.evaluations < state.racers:  # no room for another sample
            chain.finished = True
            return
        sampler = PairedSampler(draw, members[: state.racers], int(state.taken))
        room = max(1, (chain.pause_at - chain.evaluations) // state.racers)
        sampler.take(int(min(room, state.stage_end - state.taken)))
        state.taken = sampler.taken
        if state.taken == state.stage_end:
            _end_stage(game, chain, state, best, builds, members, work, sampler)


def _choose_phase(
    game: NoisyGame, chain: Chain, state: State, best: Array, perturbed: Array, work: NoisyWork
) -> None:
    spent, phase = chain.evaluations / chain.horizon, state.phase
    if spent >= 1 - _FINAL_LEAD * _FINAL_SHARE and len(work.finalists) > 1:
        state.phase = _FINAL
    elif phase in (_HOME, _DUEL, _FINAL):  # a final is over if the budget was extended
        state.phase = _HOME
        if state.stalls >= _STALLS[_HOME] and spent < state.roving:
            game.copy(best, perturbed)
            game.perturb(perturbed, work, chain)
            state.phase, state.stalls, state.excursion_start = _TABU, 0, chain.evaluations
    elif state.stalls >= _STALLS[phase] or spent > state.roving + _OVERRUN[phase]:
        game.lift_tabu(work)
        state.phase, state.stalls = phase + 1, 0
    if state.phase == _DUEL:
        state.stalls = _STALLS[_HOME] - 1


def _line_up(
    game: NoisyGame, chain: Chain, state: State, best: Array, builds: Array, work: NoisyWork
) -> None:
    """Starts a race: picks its field, and the samples of its first stage."""
    left, wanted = chain.horizon - chain.evaluations, state.field
    while wanted > 1 and _FEWEST_SAMPLES * _cost(wanted) > left / 2:
        wanted //= 2
    field = _field(game, chain, state, best, builds[-1], work, wanted)
    if len(field) == 1:
        chain.finished = state.phase in (_HOME, _FINAL)
        if state.excursion_start >= chain.evaluations:
            state.roving = 0  # it found no room for one race, and another would fare no better
        state.stalls = _STALLS[_HOME]
        return

    cost, age = _cost(len(field) - 1), chain.evaluations
    if state.phase in (_TABU, _FREE):
        age -= int(_FORGOTTEN * state.excursion_start)
    samples = state.samples or _FEWEST_SAMPLES + int(_GROWTH * age / state.field)
    before_final = int(left - _FINAL_SHARE * chain.horizon)
    samples = min(samples * max(1, _cost(wanted) // cost), before_final // cost)
    builds[: len(field)] = field
    state.racers, state.stream = len(field), random_bits(chain)
    state.taken = state.stage_start = 0
    state.stage_end = max(1, int(left // cost if state.phase == _FINAL else samples))


def _field(
    game: NoisyGame,
    chain: Chain,
    state: State,
    best: Array,
    perturbed: Array,
    work: NoisyWork,
    challengers: int,
) -> list[Array]:
    """The build to beat, then its challengers, all different."""
    first = perturbed if state.phase in (_TABU, _FREE) else best
    field = {game.identity(first): first.copy()}
    if state.phase in (_DUEL, _FINAL):
        for rival in [perturbed] if state.phase == _DUEL else work.finalists:
            field.setdefault(game.identity(rival), rival.copy())
        return list(field.values())
    repeats = 0.0
    while len(field) <= challengers and repeats < _MOST_REPEATS:
        variant = first.copy()
        game.vary(variant, work, chain)
        if (identity := game.identity(variant)) in field:
            repeats += 1 if len(field) > 1 else _FIRST_REPEAT
        else:
            field[identity], repeats = variant, 0
    return list(field.values())


def _cost(challengers: int) -> int:
    """The most evaluations that a race takes for each sample of its first stage."""
    cost, samples = challengers + 1, 1
    while challengers > 1:
        challengers, samples = (challengers + 1) // 2, 2 * samples
        cost += (challengers + 1) * samples
    return cost


def _end_stage(
    game: NoisyGame,
    chain: Chain,
    state: State,
    best: Array,
    builds: Array,
    members: Array,
    work: NoisyWork,
    sampler: PairedSampler,
) -> None:
    """Drops the worse half, or if no race is left to run, names the winner."""
    racers, taken, length = members[: state.racers], state.taken, state.taken - state.stage_start
    variances = sampler.gain_variances()
    pooled = variances[1:].mean()
    means = (racers["total"] - racers["total_before"]) / length
    racers["total_before"] = racers["total"]
    results = Round(builds[: state.racers], means, length, sampler.variances().mean(), pooled)
    game.learn(work, results)

    leads = sampler.gains() - game.least_gain
    # A few samples say little about one racer's variance, so the field's weighs in.
    variances = (taken * variances + _POOLED_SAMPLES * pooled) / (taken + _POOLED_SAMPLES)
    errors = np.sqrt(variances / taken)
    can_win = leads + game.errors_to_drop() * errors > 0
    ranked = 1 + np.argsort(-leads[1:], kind="stable")
    staying = [row for row in ranked[: state.racers // 2] if can_win[row]]
    if staying and state.racers > 2:
        rows = [0, *staying]
        builds[: len(rows)], members[: len(rows)] = builds[rows], members[rows]
        state.racers = len(rows)
        state.stage_start, state.stage_end = taken, taken + 2 * length
        return

    winner = ranked[0] if leads[ranked[0]] > 0 else 0
    is_clear = winner and leads[winner] > _CLEAR * errors[winner]
    state.stalls, state.racers = 0 if is_clear else state.stalls + 1, 0
    if state.phase in (_TABU, _FREE):
        game.copy(builds[winner], builds[-1])
        return
    for row in [*(x for x in (0, *staying) if x != winner), winner]:
        game.shortlist(work, builds[row])
    if winner:
        game.copy(builds[winner], best)
        game.on_new_incumbent(best)
        chain.last_gain = chain.evaluations
    if taken >= _SAMPLES_TO_STAND:
        chain.best = standing_of(sampler.mean(winner))
    chain.finished = state.phase == _FINAL
