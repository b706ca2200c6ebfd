"""A `Space` as compiled code reads it, and the limits that every lineup must keep to."""

import math
from typing import Annotated, NamedTuple

import numpy as np

from minmaxer.games.tyrant.building.space import Space
from minmaxer.games.tyrant.building.stock import DEEPEST
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.rules.lineups import COMMANDER, DOMINION, EMPTY, FIRST_SLOT
from minmaxer.jit import Array, Float, Int, inline, kernel, new_record, new_records, whole
from minmaxer.search.chain import GOLDEN, MIX_1

# The kinds of change.
REPLACE, ADD, REMOVE, NEW_COMMANDER, NEW_DOMINION, REORDER, NEW_FORT = range(7)


class Limits:
    """What a `Space` says of the deck as a whole."""

    most: Int
    fewest: Int
    frozen: Int
    fund: Float
    in_order: Annotated[bool, "?"]
    forts_in_order: Annotated[bool, "?"]
    wheel: Annotated[Array, "i8", (NEW_FORT + 1,)]  # the running total of the kinds' shares


class Ware:
    """A card of the stock, and how it is made."""

    owned: Float
    sp: Float  # infinite if it cannot be made
    first_part: Int
    part_end: Int


class Part:
    """So many copies of a ware: an ingredient, or a demand that has yet to be met."""

    ware: Int
    copies: Float
    depth: Int


class Choices(NamedTuple):
    """The cards for each place of a lineup, and what they cost."""

    limits: Limits
    commanders: Array
    dominions: Array
    units: Array
    forts: Array  # once for each copy
    loose: Array  # the places of the slots that may change
    prices: Array  # see `Space.prices`
    wares: Array  # the space's cards, then their ingredients. None if every card is to be had
    parts: Array


class Ledger(NamedTuple):
    """Scratch space for adding up a deck's cost."""

    left: Array  # copies of each ware
    demands: Array  # a stack


def choices_in(space: Space) -> Choices:
    commanders, dominions, units = (
        np.unique(space.indexes(cards))
        for cards in (space.commanders, space.dominions, space.units)
    )
    loose = FIRST_SLOT + np.array(sorted(set(range(space.most)) - space.fixed), np.int64)
    can_change = len(loose) > 0 and len(units) > 0
    can_resize = can_change and space.fewest < space.most
    shares = {
        REPLACE: 55 * can_change,
        ADD: 12 * can_resize,
        REMOVE: 10 * can_resize,
        NEW_COMMANDER: min(10, 4 * (len(commanders) - 1)),
        NEW_DOMINION: min(8, 4 * len(dominions)),
        REORDER: 35 * space.in_order,
        NEW_FORT: 15 * (space.chosen_forts > 0 and len(set(space.forts)) > 1),
    }
    limits = new_record(Limits)
    limits.most, limits.fewest, limits.frozen = space.most, space.fewest, space.frozen
    limits.fund, limits.wheel[:] = space.fund, np.cumsum(list(shares.values()))
    limits.in_order, limits.forts_in_order = space.in_order, space.ordering == terms.EXACT
    forts = space.indexes(space.forts)
    return Choices(limits, commanders, dominions, units, forts, loose, space.prices, *_wares(space))


def _wares(space: Space) -> tuple[Array, Array]:
    rows: list[tuple[float, float, int, int]] = []
    parts: list[tuple[int, int, int]] = []
    ids = [card.id for card in space.cards]
    numbers = {card: number for number, card in enumerate(ids)}
    while space.stock and len(rows) < len(ids):
        card, first = ids[len(rows)], len(parts)
        way = space.stock.short_way(card)
        for part, copies in way.ingredients.items() if way else ():
            if part not in numbers:
                numbers[part] = len(ids)
                ids.append(part)
            parts.append((numbers[part], copies, 0))
        rows.append((space.stock.owned[card], way.sp if way else math.inf, first, len(parts)))
    tables = new_records(Ware, len(rows)), new_records(Part, len(parts))
    for table, content in zip(tables, (rows, parts), strict=True):
        table[:] = np.array(content, table.dtype)
    return tables


def new_ledger(choices: Choices) -> Ledger:
    widest = (choices.wares["part_end"] - choices.wares["first_part"]).max(initial=0)
    return Ledger(np.zeros(len(choices.wares)), new_records(Part, 1 + (DEEPEST + 1) * widest))


@kernel
def cost_of(choices: Choices, ledger: Ledger, lineup: Array) -> float:
    """As `Space.cost`."""
    wares, left, demands = choices.wares, ledger.left, ledger.demands
    for number in range(len(wares)):
        left[number] = wares[number].owned
    cost = 0.0
    for place in range(FIRST_SLOT + choices.limits.most if len(wares) else 0):
        waiting = int(place != DOMINION and lineup[place] != EMPTY)
        demands[0].ware, demands[0].copies, demands[0].depth = lineup[place], 1, 0
        while waiting:
            waiting -= 1
            number, depth = demands[waiting].ware, demands[waiting].depth
            short = demands[waiting].copies - left[number]
            left[number] = max(0.0, -short)
            if short > 0:
                if wares[number].sp == math.inf or depth > DEEPEST:
                    return math.inf
                cost += short * wares[number].sp
                for index in range(wares[number].first_part, wares[number].part_end):
                    part, demand = choices.parts[index], demands[waiting]
                    demand.ware, demand.copies = part.ware, short * part.copies
                    demand.depth = depth + 1
                    waiting += 1
    return cost


@inline
def affords(choices: Choices, ledger: Ledger, lineup: Array) -> bool:
    return cost_of(choices, ledger, lineup) <= choices.limits.fund


@kernel
def allows(choices: Choices, ledger: Ledger, lineup: Array) -> bool:
    """As `Space.allows`."""
    first_fort = FIRST_SLOT + 2 * choices.limits.most
    for place in range(first_fort, len(lineup)):
        spare = -copies_of(lineup, lineup[place], first_fort, len(lineup))
        for fort in choices.forts:
            spare += fort == lineup[place]
        if spare < 0:
            return False
    is_large_enough = size_of(choices.limits, lineup) >= choices.limits.fewest
    return is_large_enough and affords(choices, ledger, lineup)


@kernel
def copies_of(lineup: Array, card: int, start: int, end: int) -> int:
    copies = 0
    while start < end:
        copies += lineup[start] == card
        start += 1
    return copies


@inline
def size_of(limits: Limits, lineup: Array) -> int:
    return limits.most - copies_of(lineup, EMPTY, FIRST_SLOT, FIRST_SLOT + limits.most)


@kernel
def key_of(limits: Limits, lineup: Array) -> np.uint64:
    """A hash that is equal for lineups with the same `Space.identity`."""
    key = _mixed(lineup[COMMANDER], 1) + _mixed(lineup[DOMINION], 2)
    order, listed = FIRST_SLOT + limits.most, 0
    for place in range(order, order + limits.most):
        card = lineup[FIRST_SLOT + whole(lineup[place])]
        if card != EMPTY:
            key += _mixed(card, 3 + listed * limits.in_order)
            listed += 1
    for place in range(order + limits.most, len(lineup)):
        key += _mixed(lineup[place], 1000 + place * limits.forts_in_order)
    return key


@inline
def _mixed(card: int, place: int) -> np.uint64:
    bits = np.uint64(whole(card) + 2 + (place << 16)) * GOLDEN
    bits = (bits ^ (bits >> np.uint64(32))) * MIX_1
    return bits ^ (bits >> np.uint64(29))
