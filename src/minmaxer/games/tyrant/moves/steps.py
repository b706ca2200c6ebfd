"""How a lineup may change.

Each move follows a draw from the posterior: the card that seems worst goes, and the best comes.
"""

import math
from typing import NamedTuple

import numpy as np

from minmaxer.games.tyrant.moves import choices as kinds
from minmaxer.games.tyrant.moves.choices import (
    Choices,
    Ledger,
    Limits,
    affords,
    allows,
    copies_of,
    cost_of,
    new_ledger,
    size_of,
)
from minmaxer.games.tyrant.rules.lineups import COMMANDER, DOMINION, EMPTY, FIRST_SLOT
from minmaxer.jit import Array, copy, inline, kernel, new_record, whole
from minmaxer.search.catalog import MOST_CHALLENGERS
from minmaxer.search.chain import Rng, below, uniform

_TRIES = 6
_ANY_SLOT = 0.3  # the chance that a card goes whatever it seems worth
_OVERSPEND = 0.35  # that a card comes in even if others must go to pay for it
_NOWHERE = -1


class Draw(NamedTuple):
    """One guess at each card's worth and at its gain from being played early, and scratch space."""

    rng: Rng
    worth: Array
    earliness: Array
    ledger: Ledger
    before: Array  # a lineup
    dropped: Array  # and another
    keys: Array  # of a field of lineups


def new_draw(choices: Choices, lineup: Array) -> Draw:
    worth, earliness = np.zeros((2, len(choices.prices)))
    keys = np.zeros(MOST_CHALLENGERS + 1, np.uint64)
    return Draw(
        new_record(Rng), worth, earliness, new_ledger(choices), lineup.copy(), lineup.copy(), keys
    )


@kernel
def change(choices: Choices, draw: Draw, lineup: Array, another_copy: float) -> None:
    """Makes one change, unless several tries find none that is allowed.

    A card that comes in is followed by each further copy with the chance `another_copy`.
    """
    limits, rng = choices.limits, draw.rng
    copy(lineup, draw.before)
    for _ in range(_TRIES if limits.wheel[-1] else 0):
        kind, spot = 0, below(rng, limits.wheel[-1])
        while limits.wheel[kind] <= spot:
            kind += 1
        if kind == kinds.REORDER:
            _reorder(limits, draw, lineup)
        elif kind == kinds.NEW_FORT:
            _new_fort(choices, rng, lineup)
        else:
            _exchange(choices, draw, lineup, kind, another_copy)
        for place in range(len(lineup)):
            if lineup[place] != draw.before[place]:
                if allows(choices, draw.ledger, lineup):
                    return
                break
        copy(draw.before, lineup)


@inline
def _exchange(choices: Choices, draw: Draw, lineup: Array, kind: int, another_copy: float) -> None:
    """Puts another card, or none, in one place."""
    limits, rng = choices.limits, draw.rng
    if kind == kinds.NEW_COMMANDER or kind == kinds.NEW_DOMINION:
        place = COMMANDER if kind == kinds.NEW_COMMANDER else DOMINION
    else:
        place = (
            _free(choices, lineup) if kind == kinds.ADD else _weakest(choices, draw, lineup, EMPTY)
        )
    if place == _NOWHERE:
        return
    old = whole(lineup[place])
    if kind == kinds.REMOVE:
        lineup[place] = EMPTY
    else:
        overspends = limits.fund > 0 and place != DOMINION and uniform(rng) <= _OVERSPEND
        put(choices, draw, lineup, place, old, overspends)
        if overspends:
            economise(choices, draw, lineup, place)
    new = whole(lineup[place])
    if place < FIRST_SLOT or new == old:
        return
    # Cards often work only in numbers, so several copies may come or go together.
    while True:
        if limits.in_order and new != EMPTY and (kind == kinds.ADD or uniform(rng) <= 0.6):
            _rank(limits, draw, lineup, place - FIRST_SLOT)
        if uniform(rng) > another_copy:
            return
        place = _NOWHERE
        for other in choices.loose:
            if lineup[other] == old:
                place = other
        if place == _NOWHERE and new != EMPTY:
            place = _weakest(choices, draw, lineup, new)
        if place == _NOWHERE:
            return
        leaving, lineup[place] = lineup[place], new
        if not allows(choices, draw.ledger, lineup):
            lineup[place] = leaving
            return


@kernel
def deal(choices: Choices, draw: Draw, lineup: Array) -> None:
    """Chooses everything anew."""
    limits, rng = choices.limits, draw.rng
    copy(lineup, draw.before)
    for place in choices.loose:
        lineup[place] = EMPTY
    for place in range(FIRST_SLOT):
        put(choices, draw, lineup, place, EMPTY, False)
    smallest = (limits.fewest + limits.most) // 2
    fill(choices, draw, lineup, smallest + below(rng, limits.most + 1 - smallest))
    first_fort = FIRST_SLOT + 2 * limits.most
    for place in range(
        first_fort - limits.most + limits.frozen if limits.in_order else first_fort, first_fort
    ):
        other = place + below(rng, first_fort - place)
        lineup[place], lineup[other] = lineup[other], lineup[place]
    wanted = len(lineup) - first_fort
    for index in range(len(choices.forts)):
        if below(rng, len(choices.forts) - index) < wanted:
            wanted -= 1
            lineup[first_fort + wanted] = choices.forts[index]
    if not allows(choices, draw.ledger, lineup):
        copy(draw.before, lineup)


@kernel
def cross(choices: Choices, draw: Draw, child: Array, father: Array) -> None:
    """`child` is a copy of its mother. A coin decides which places go to its father."""
    order, most = FIRST_SLOT + choices.limits.most, choices.limits.most
    copy(child, draw.before)
    is_fathers = False
    for place in range(len(child)):
        if place <= order or place == order + most:  # the order and the fortresses stay whole
            is_fathers = below(draw.rng, 2) == 1
        if is_fathers:
            child[place] = father[place]
    economise(choices, draw, child, COMMANDER)
    if not allows(choices, draw.ledger, child):
        copy(draw.before, child)


@kernel
def fill(choices: Choices, draw: Draw, lineup: Array, size: int) -> None:
    for place in choices.loose:
        if lineup[place] == EMPTY and size_of(choices.limits, lineup) < size:
            put(choices, draw, lineup, place, EMPTY, False)


@kernel
def economise(choices: Choices, draw: Draw, lineup: Array, kept: int) -> None:
    """Keeps the best cards that can be had together, and replaces the others."""
    if affords(choices, draw.ledger, lineup):
        return
    size, dropped = size_of(choices.limits, lineup), draw.dropped
    for place in choices.loose:
        dropped[place] = EMPTY
        if place != kept:
            dropped[place], lineup[place] = lineup[place], EMPTY
    while True:
        best = _NOWHERE
        for place in choices.loose:
            if dropped[place] == EMPTY:
                continue
            if best == _NOWHERE or draw.worth[dropped[place]] > draw.worth[dropped[best]]:
                best = place
        if best == _NOWHERE:
            break
        lineup[best], dropped[best] = dropped[best], EMPTY
        if not affords(choices, draw.ledger, lineup):
            lineup[best] = EMPTY
    fill(choices, draw, lineup, size)


@kernel
def put(
    choices: Choices, draw: Draw, lineup: Array, place: int, unwanted: int, overspends: bool
) -> None:
    """Puts the best card there that can be had, other than `unwanted`."""
    limits, old = choices.limits, lineup[place]
    pool = choices.units
    if place < FIRST_SLOT:
        pool = choices.commanders if place == COMMANDER else choices.dominions
    lineup[place] = EMPTY
    must_check = limits.fund > 0 and not overspends
    left = limits.fund - (cost_of(choices, draw.ledger, lineup) if must_check else 0.0)
    ceiling, refused = math.inf, EMPTY
    for _ in range(4 * _TRIES):
        best, most_worth = EMPTY, -math.inf
        for card in pool:
            worth = draw.worth[card]
            if worth > most_worth and (worth < ceiling or (worth == ceiling and card > refused)):
                copies = copies_of(lineup, card, FIRST_SLOT, FIRST_SLOT + limits.most)
                if card != unwanted and choices.prices[card, copies] <= left:
                    best, most_worth = card, worth
        if best == EMPTY:
            break
        lineup[place] = best
        if not must_check or affords(choices, draw.ledger, lineup):
            return
        lineup[place], ceiling, refused = EMPTY, most_worth, best
    lineup[place] = old


@inline
def _free(choices: Choices, lineup: Array) -> int:
    for place in choices.loose:
        if lineup[place] == EMPTY:
            return whole(place)
    return _NOWHERE


@kernel
def _weakest(choices: Choices, draw: Draw, lineup: Array, spared: int) -> int:
    """The place of the card that is to go."""
    is_any, weakest, least = uniform(draw.rng) <= _ANY_SLOT, _NOWHERE, math.inf
    for place in choices.loose:
        if lineup[place] != EMPTY and lineup[place] != spared:
            worth = uniform(draw.rng) if is_any else draw.worth[lineup[place]]
            if worth < least:
                weakest, least = place, worth
    return weakest


@inline
def _new_fort(choices: Choices, rng: Rng, lineup: Array) -> None:
    first = FIRST_SLOT + 2 * choices.limits.most
    place, other = first + below(rng, len(lineup) - first), first + below(rng, len(lineup) - first)
    lineup[other] = lineup[place]
    lineup[place] = choices.forts[below(rng, len(choices.forts))]


@inline
def _reorder(limits: Limits, draw: Draw, lineup: Array) -> None:
    """Moves one card to where it seems to belong, or all of them, or one to a random place."""
    order, free = FIRST_SLOT + limits.most + limits.frozen, limits.most - limits.frozen
    choice, slot = uniform(draw.rng), _NOWHERE
    for _ in range(4 * free):
        slot = whole(lineup[order + below(draw.rng, free)])
        if lineup[FIRST_SLOT + slot] != EMPTY and choice <= 0.5:
            _rank(limits, draw, lineup, slot)
        elif lineup[FIRST_SLOT + slot] != EMPTY:
            move_to(limits, lineup, slot, limits.frozen + below(draw.rng, free))
        if lineup[FIRST_SLOT + slot] != EMPTY and choice > 0.1:
            return


@kernel
def _rank(limits: Limits, draw: Draw, lineup: Array, slot: int) -> None:
    """Moves a card to where its earliness belongs."""
    order, own = FIRST_SLOT + limits.most, draw.earliness[lineup[FIRST_SLOT + slot]]
    position = best = limits.frozen
    gain = most_gain = 0.0
    for place in range(order + limits.frozen, order + limits.most):
        if lineup[place] != slot:
            card = lineup[FIRST_SLOT + whole(lineup[place])]
            gain += 0.0 if card == EMPTY else draw.earliness[card] - own
            position += 1
            if gain > most_gain:
                best, most_gain = position, gain
    move_to(limits, lineup, slot, best)


@kernel
def move_to(limits: Limits, lineup: Array, slot: int, position: int) -> None:
    place = order = FIRST_SLOT + limits.most
    while lineup[place] != slot:
        place += 1
    step = 1 if order + position > place else -1
    while place != order + position:
        lineup[place] = lineup[place + step]
        place += step
    lineup[place] = slot
