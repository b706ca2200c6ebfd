"""The workshop as flat arrays, for compiled code.

The search has its own numbering of *places*: the 96 slots, then a pool of the spares that may move.
*Item* n is whatever starts on place n, be it a cog, a character, a blank or a flag.
"""

import functools
from typing import Annotated

import numpy as np

from minmaxer.games.cogs.formats.sheets import MOST_ROWS
from minmaxer.games.cogs.limits import Limits
from minmaxer.games.cogs.model import (
    BLANK,
    COLUMNS,
    EMPTY,
    RACK,
    SLOTS,
    SQUARE,
    YIN_BUILD_BOOST,
    YIN_EXP_BOOST,
    Cog,
    Kind,
    Shape,
    Workshop,
    reach,
)
from minmaxer.games.cogs.objectives import FLOOR_SLACK, Objective
from minmaxer.games.cogs.totals import STATS
from minmaxer.jit import Array, Float, Int, new_record

ITEMS = SLOTS + MOST_ROWS + 1  # with one that the player asks about
OFF_BOARD = SLOTS  # the slot that stands for the whole pool: it yields and reaches nothing
REACH = 12  # the most slots that a shape reaches
# Shorter reaches are padded with dummy slots, so that loops over them need no branch.
PADDED_SLOTS = OFF_BOARD + 1 + REACH
NO_PIECE = len(SQUARE)

# The lanes of a quad. A flag is an item whose rate is its share in the mean flag speed.
BUILD, FLAGGY, EXP, FLAG = range(4)
BONUS = 4  # where the EXP bonus stands among a board's sums, after the lanes
STAT_COUNT = len(STATS)

_ItemQuads = Annotated[Array, "f8", (ITEMS, 4)]
_ItemBytes = Annotated[Array, "u1", (ITEMS,)]
_ItemList = Annotated[Array, "u2", (ITEMS,)]
_SlotList = Annotated[Array, "u1", (SLOTS,)]


class Tables:
    """The cogs, the board, the objective and the limits, as compiled code reads them."""

    rates: _ItemQuads
    boosts: _ItemQuads  # as fractions
    yin_boost: Annotated[Array, "f8", (1, 4)]
    exp_bonus: Annotated[Array, "f8", (ITEMS,)]
    shapes: _ItemBytes
    kind: _ItemBytes
    piece: _ItemBytes  # of an Excogia square
    twin: _ItemList  # the first item that is equal to this one
    from_rack: _ItemBytes
    movable: _ItemBytes  # for the item and its place alike

    reach: Annotated[Array, "u1", (len(Shape), OFF_BOARD + 1, REACH)]
    # [a, b] has a bit for each shape that reaches slot b from slot a.
    shapes_reaching: Annotated[Array, "u2", (OFF_BOARD + 1, OFF_BOARD + 1)]
    nearby: Annotated[Array, "u1", (SLOTS, SLOTS)]  # the free slots that could boost this one
    nearby_count: _SlotList

    item_count: Int  # and so of places
    places: _ItemList  # those that may change, the slots first
    place_count: Int
    slot_count: Int
    pieces: _ItemList  # the Yin pieces, sorted by their corner
    piece_start: Annotated[Array, "u2", (len(SQUARE) + 1,)]
    corners: _SlotList  # where a square's top left piece can stand
    corner_count: Int

    weights: Annotated[Array, "f8", (STAT_COUNT,)]  # in the order of STATS
    floors: Annotated[Array, "f8", (STAT_COUNT,)]
    has_floors: Annotated[bool, "?"]
    small_score: Float  # well below that of any good board, but above 0
    side_flags: Float  # their share in the mean flag speed
    fewest_characters: Int
    most_characters: Int
    fewest_cogs: Int
    counts_swaps: Annotated[bool, "?"]
    most_swaps: Int
    classic: Annotated[bool, "?"]


def origins_of(workshop: Workshop, limits: Limits) -> list[int]:
    """For each item, its index in `workshop.cogs`, or EMPTY for a blank that has none."""
    if not workshop.from_save:
        placed = set(workshop.layout)
        return [*workshop.layout, *(row for row in range(len(workshop.cogs)) if row not in placed)]
    shelves = [place for place in (*RACK, *workshop.inventory) if place not in limits.pinned]
    spares = [place for place in shelves if workshop.cogs[place].kind in (Kind.COG, Kind.CHARACTER)]
    # An empty place is of use only to take a character that is one too many.
    blanks = [place for place in shelves if workshop.cogs[place].kind == Kind.BLANK]
    on_board = sum(cog.kind == Kind.CHARACTER for cog in workshop.cogs[:SLOTS])
    blanks = blanks[: max(0, on_board - limits.most_characters)]
    return [*range(SLOTS), *spares, *blanks, *workshop.offered]


def tables_for(
    workshop: Workshop, origins: list[int], objective: Objective, limits: Limits, classic: bool
) -> Tables:
    tables = new_record(Tables)
    items = [BLANK if origin == EMPTY else workshop.cogs[origin] for origin in origins]
    fixed = workshop.locked | limits.pinned
    places = [place for place in range(len(items)) if place >= SLOTS or place not in fixed]
    _describe_items(tables, workshop, items)
    _list_items(tables, items, places)
    _map_board(tables, items)
    tables.from_rack[: len(items)] = [workshop.from_save and each in RACK for each in origins]

    set_objective(tables, objective)
    tables.fewest_characters = limits.fewest_characters
    tables.most_characters = limits.most_characters
    tables.fewest_cogs = limits.fewest_cogs
    tables.counts_swaps = limits.most_swaps is not None
    tables.most_swaps = limits.most_swaps or 0
    tables.classic = classic
    return tables


def set_objective(tables: Tables, objective: Objective) -> None:
    tables.weights[:] = [objective.weights.get(stat, 0) for stat in STATS]
    tables.floors[:] = [objective.floors.get(stat, 0) * (1 - FLOOR_SLACK) for stat in STATS]
    tables.has_floors = any(objective.floors.values())
    weights = [weight for weight in objective.weights.values() if weight]
    tables.small_score = max(1e-3 * min(weights, default=1), 1e-100)


def _describe_items(tables: Tables, workshop: Workshop, items: list[Cog]) -> None:
    tables.item_count = len(items)
    first_equal: dict[Cog, int] = {}
    for item, cog in enumerate(items):
        tables.rates[item] = (cog.build, cog.flaggy * workshop.flaggy_multiplier, cog.exp_rate, 0)
        tables.boosts[item] = np.divide(cog.boosts, 100)
        tables.exp_bonus[item] = cog.exp_bonus
        tables.shapes[item] = cog.shape
        tables.kind[item] = cog.kind
        tables.piece[item] = NO_PIECE if cog.yin is None else cog.yin
        tables.twin[item] = first_equal.setdefault(cog, item)
    tables.yin_boost[0, [BUILD, EXP]] = (YIN_BUILD_BOOST / 100, YIN_EXP_BOOST / 100)
    flag_share = 1 / max(1, len(workshop.flags) + workshop.side_flags)
    tables.rates[list(workshop.flags), FLAG] = flag_share
    tables.side_flags = workshop.side_flags * flag_share


def _list_items(tables: Tables, items: list[Cog], places: list[int]) -> None:
    tables.movable[places] = True
    tables.place_count = _fill(tables.places, places)
    tables.slot_count = sum(place < SLOTS for place in places)
    pieces = [[item for item in places if items[item].yin == piece] for piece in range(NO_PIECE)]
    _fill(tables.pieces, [item for group in pieces for item in group])
    tables.piece_start[1:] = np.cumsum([len(group) for group in pieces])


@functools.cache
def _reaches() -> tuple[Array, Array]:
    """`Tables.reach` and `Tables.shapes_reaching`, which are the same for every board."""
    reaches = np.tile(np.arange(OFF_BOARD + 1, PADDED_SLOTS), (len(Shape), OFF_BOARD + 1, 1))
    shapes = np.zeros((OFF_BOARD + 1, OFF_BOARD + 1), np.uint16)
    for shape in Shape:
        for slot in range(SLOTS):
            reached = reach(shape, slot)
            _fill(reaches[shape, slot], reached)
            shapes[slot, reached] |= 1 << shape
    return reaches, shapes


def _map_board(tables: Tables, items: list[Cog]) -> None:
    tables.reach[:], tables.shapes_reaching[:] = _reaches()
    owned = sum({1 << cog.shape for cog in items})
    for slot in range(SLOTS):
        boosting = (tables.shapes_reaching[:SLOTS, slot] & owned).astype(bool)
        boosting[slot] = True
        nearby = np.flatnonzero(boosting & tables.movable[:SLOTS].astype(bool))
        tables.nearby_count[slot] = _fill(tables.nearby[slot], nearby.tolist())

    def can_hold(slot: int, piece: int) -> bool:
        if tables.movable[slot]:
            return bool(tables.piece_start[piece] < tables.piece_start[piece + 1])
        return items[slot].yin == piece

    corners = [
        corner
        for corner in range(SLOTS - COLUMNS)
        if corner % COLUMNS < COLUMNS - 1
        and all(can_hold(corner + step, piece) for piece, step in enumerate(SQUARE))
    ]
    tables.corner_count = _fill(tables.corners, corners)


def _fill(array: Array, values: list[int]) -> int:
    array[: len(values)] = values
    return len(values)
