"""The compiled scorer: of a whole board, and of one swap in constant time.

Build, flaggy, EXP and flag speed all have the form sum(rate * (1 + boosts that reach it)), so they
are worked out together, as the four lanes of a quad.
"""

import math
from typing import Annotated

from minmaxer.games.cogs.builds import corner_step, square_at
from minmaxer.games.cogs.model import SLOTS
from minmaxer.games.cogs.tables import (
    BUILD,
    EXP,
    FLAG,
    FLAGGY,
    ITEMS,
    NO_PIECE,
    OFF_BOARD,
    PADDED_SLOTS,
    REACH,
    Tables,
)
from minmaxer.jit import Array, Float, Int, Quad, inline, kernel, load, store, whole

# The rows of `Work.sums`: those of the current build, and those last worked out.
CURRENT, LATEST = range(2)

_SlotQuads = Annotated[Array, "f8", (PADDED_SLOTS, 4)]


class Work:
    """A chain's running totals, from which a swap is scored in constant time."""

    rates: _SlotQuads  # of what stands on each slot of the current build
    factors: _SlotQuads  # 1 + the boosts that reach it; 0 off the board
    trial_rates: _SlotQuads
    sums: Annotated[Array, "f8", (2, 4)]
    exp_bonus: Annotated[Array, "f8", (2,)]
    standing: Float  # of the latest sums: their objective, or minus their shortfall of the floors
    penalty: Float  # for falling short of a floor by all of it
    latest_score: Float
    score: Float  # of the current build, like `swaps`. Both are kept only if swaps are limited
    swaps: Int
    # The last proposal is this swap, or if `slot` is negative, the whole trial build.
    slot: Int
    place: Int
    settled: Annotated[Array, "u1", (ITEMS,)]  # scratch for crossover


@inline
def _reached(tables: Tables, rates: Array, shape: int, slot: int) -> Quad:
    """The sum of the rates that `shape` reaches from `slot`."""
    slots = tables.reach[shape, slot]
    even, odd = load(rates, slots[0]), load(rates, slots[1])  # two sums wait less on each other
    for index in range(2, REACH, 2):
        even += load(rates, slots[index])
        odd += load(rates, slots[index + 1])
    return even + odd


@kernel
def _spread(tables: Tables, work: Work, item: int, slot: int, sign: float) -> None:
    """Adds the boosts of `item` on `slot` to the slots that it reaches, or takes them away."""
    boost = load(tables.boosts, item) * sign
    slots = tables.reach[tables.shapes[item], slot]
    for index in range(REACH):
        store(work.factors, slots[index], load(work.factors, slots[index]) + boost)


@inline
def _guide(tables: Tables, work: Work, sums: Quad, exp_bonus: float) -> float:
    """Notes these totals as the latest, and returns the score that guides the search."""
    store(work.sums, LATEST, sums)
    work.exp_bonus[LATEST] = exp_bonus
    player_exp = sums[EXP] * (1 + exp_bonus * 0.01)
    flag_speed = sums[FLAGGY] * (sums[FLAG] + tables.side_flags)
    totals = (sums[BUILD], sums[FLAGGY], player_exp, exp_bonus, flag_speed)
    weights = tables.weights
    work.standing = (
        (weights[0] * totals[0] + weights[1] * totals[1])
        + (weights[2] * totals[2] + weights[3] * totals[3])
        + weights[4] * totals[4]
    )
    work.latest_score = _penalised(tables, work, totals) if tables.has_floors else work.standing
    return work.latest_score


@kernel
def _penalised(tables: Tables, work: Work, totals: tuple[float, ...]) -> float:
    score = work.standing
    shortfall = 0.0
    for stat in range(len(totals)):
        if totals[stat] < tables.floors[stat]:
            shortfall += 1 - totals[stat] / tables.floors[stat]
    if shortfall:
        work.standing = -shortfall
    # The search may dip below a floor to get somewhere. The logarithm makes the penalty relative
    # to any size of score, and the root makes the last bit of a shortfall worth making up.
    penalty = work.penalty * (shortfall + 0.05 * math.sqrt(shortfall))
    return math.log1p(max(0.0, score) / tables.small_score) - penalty


@kernel
def score_board(tables: Tables, build: Array, work: Work) -> float:
    unboosted = load(work.trial_rates, OFF_BOARD)  # zero
    exp_bonus = 0.0
    for slot in range(SLOTS):
        rate = load(tables.rates, build[slot])
        store(work.trial_rates, slot, rate)
        unboosted += rate
        exp_bonus += tables.exp_bonus[build[slot]]
    sums = unboosted
    for slot in range(SLOTS):
        item = build[slot]
        if tables.shapes[item]:
            reached = _reached(tables, work.trial_rates, tables.shapes[item], slot)
            sums += load(tables.boosts, item) * reached
        elif tables.piece[item] == 0 and square_at(tables, build, slot):
            for piece in range(NO_PIECE):
                others = unboosted - load(work.trial_rates, slot + corner_step(piece))
                sums += load(tables.yin_boost, 0) * others
    return _guide(tables, work, sums, exp_bonus)


@kernel
def adopt_board(tables: Tables, build: Array, work: Work) -> None:
    """Makes the build that `score_board` last scored the current one."""
    squares = 0
    for corner in range(SLOTS):
        squares += square_at(tables, build, corner)
    # A piece does not boost itself, but `score_swap` never moves a piece or reads its factor.
    for slot in range(SLOTS):
        store(work.rates, slot, load(work.trial_rates, slot))
        for lane in range(4):
            work.factors[slot, lane] = 1 + tables.yin_boost[0, lane] * (NO_PIECE * squares)
    for slot in range(SLOTS):
        if tables.shapes[build[slot]]:
            _spread(tables, work, build[slot], slot, 1.0)
    _keep_latest(work)


@inline
def score_swap(tables: Tables, build: Array, work: Work, slot: int, place: int) -> float:
    """The score if the items on `slot` and `place` changed places. Neither may be a Yin piece."""
    leaving, coming = build[slot], build[place]
    other = min(place, OFF_BOARD)
    old_shape, new_shape = whole(tables.shapes[leaving]), whole(tables.shapes[coming])
    gain = load(tables.rates, coming) - load(tables.rates, leaving)  # here, and the loss there

    # The two may reach each other, and so see the rates after the swap.
    to, fro = whole(tables.shapes_reaching[slot, other]), whole(tables.shapes_reaching[other, slot])
    old_mutual = float((to >> old_shape & 1) + (fro >> old_shape & 1))
    new_mutual = float((to >> new_shape & 1) + (fro >> new_shape & 1))
    old_reach = _reached(tables, work.rates, old_shape, other) + gain * old_mutual
    old_reach -= _reached(tables, work.rates, old_shape, slot)
    new_reach = _reached(tables, work.rates, new_shape, slot) - gain * new_mutual
    new_reach -= _reached(tables, work.rates, new_shape, other)

    change = gain * (load(work.factors, slot) - load(work.factors, other))
    change += load(tables.boosts, leaving) * old_reach + load(tables.boosts, coming) * new_reach
    bonus_change = (tables.exp_bonus[coming] - tables.exp_bonus[leaving]) * (place >= SLOTS)
    sums = load(work.sums, CURRENT) + change
    return _guide(tables, work, sums, work.exp_bonus[CURRENT] + bonus_change)


@inline
def adopt_swap(tables: Tables, build: Array, work: Work, slot: int, place: int) -> None:
    """Makes the swap that `score_swap` last scored the current state. `build` is as before it."""
    leaving, coming = build[slot], build[place]
    other = min(place, OFF_BOARD)
    if tables.shapes[leaving]:
        _spread(tables, work, leaving, slot, -1.0)
        _spread(tables, work, leaving, other, 1.0)
    if tables.shapes[coming]:
        _spread(tables, work, coming, other, -1.0)
        _spread(tables, work, coming, slot, 1.0)
    store(work.rates, slot, load(tables.rates, coming))
    store(work.rates, other, load(tables.rates, leaving))
    _keep_latest(work)


@inline
def _keep_latest(work: Work) -> None:
    store(work.sums, CURRENT, load(work.sums, LATEST))
    work.exp_bonus[CURRENT] = work.exp_bonus[LATEST]
