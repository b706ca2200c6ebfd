"""The board, the cogs and the places where a cog can be."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TypeAlias

from minmaxer.files.messages import Words

COLUMNS = 12
ROWS = 8
SLOTS = COLUMNS * ROWS

# One index covers every place, as in the save. The board comes first, row by row from the top.
RACK = range(SLOTS, 108)
INVENTORY = range(108, 228)
SIDES = range(228, 252)
_SHELF_COLUMNS = 3
_PAGE_SIZE = 15

EMPTY = -1
Layout: TypeAlias = tuple[int, ...]  # for each slot, an index into `Workshop.cogs`, or EMPTY

# Yin pieces 0 to 3 make an Excogia square at these distances from its top left slot.
SQUARE = (0, 1, COLUMNS, COLUMNS + 1)
# Each piece of a square then boosts every other slot by these percentages.
YIN_BUILD_BOOST = 1.25
YIN_EXP_BOOST = 20.0

# Far beyond the game's numbers, and small enough that no product of them overflows.
LARGEST_RATE = 1e60
LARGEST_PERCENT = 1e15


class Kind(IntEnum):
    """What can stand on a place."""

    COG = 0
    CHARACTER = 1
    TINY = 2
    BLANK = 3


class Shape(IntEnum):
    """Named as in the save. Excogia's boost depends on its neighbours, so it is no shape."""

    NONE = 0
    ADJACENT = 1
    DIAGONAL = 2
    UP = 3
    DOWN = 4
    LEFT = 5
    RIGHT = 6
    ROW = 7
    COLUMN = 8
    CORNERS = 9
    AROUND = 10


def covers(shape: Shape, right: int, down: int) -> bool:
    """Whether a cog boosts the slot that lies so far to its right and below it."""
    across, along = abs(right), abs(down)
    return (across, along) != (0, 0) and {
        Shape.NONE: False,
        Shape.ADJACENT: across + along == 1,
        Shape.DIAGONAL: across == along == 1,
        Shape.UP: across <= 1 and down in (-1, -2),
        Shape.DOWN: across <= 1 and down in (1, 2),
        Shape.LEFT: along <= 1 and right in (-1, -2),
        Shape.RIGHT: along <= 1 and right in (1, 2),
        Shape.ROW: along == 0,
        Shape.COLUMN: across == 0,
        Shape.CORNERS: across == along == 2,
        Shape.AROUND: across + along <= 2,
    }[shape]


@functools.cache
def offsets(shape: Shape) -> tuple[tuple[int, int], ...]:
    """Every (right, down) that the shape covers, as far as the board is wide and high."""
    downs, rights = range(1 - ROWS, ROWS), range(1 - COLUMNS, COLUMNS)
    return tuple((right, down) for down in downs for right in rights if covers(shape, right, down))


@functools.cache
def reach(shape: Shape, slot: int) -> list[int]:
    row, column = divmod(slot, COLUMNS)
    return [
        slot + down * COLUMNS + right
        for right, down in offsets(shape)
        if 0 <= column + right < COLUMNS and 0 <= row + down < ROWS
    ]


@dataclass(frozen=True)
class Cog:
    """A cog or a character. Two that compare equal are interchangeable, whatever their names."""

    name: str = field(compare=False)
    kind: Kind = Kind.COG
    build: float = 0
    flaggy: float = 0
    exp_bonus: float = 0  # percent, like the boosts
    exp_rate: float = 0  # a character's EXP an hour, before boosts and bonus
    shape: Shape = Shape.NONE
    build_boost: float = 0
    flaggy_boost: float = 0
    exp_boost: float = 0
    flag_boost: float = 0
    yin: int | None = None  # which piece of an Excogia square it is
    tiny_stat: str = ""  # the total that a tiny cog raises from a side slot
    tiny_bonus: float = 0  # and by what percentage
    # The input does not tell all that this cog does, so it is never called safe to delete.
    doubtful: bool = field(default=False, compare=False)

    @property
    def boosts(self) -> tuple[float, float, float, float]:
        return (self.build_boost, self.flaggy_boost, self.exp_boost, self.flag_boost)


BLANK = Cog("empty", Kind.BLANK)


@dataclass(frozen=True)
class Workshop:
    """All that a player has.

    From a save, `cogs` is indexed by place. From a CSV, which has no positions, it is indexed by
    row, and `layout` holds the rows in order.
    """

    cogs: tuple[Cog, ...]
    layout: Layout
    locked: frozenset[int]
    from_save: bool
    flags: tuple[int, ...] = ()  # on the board
    side_flags: int = 0
    flaggy_multiplier: float = 1
    inventory: range = INVENTORY  # the part that is unlocked
    tiny_bonus: tuple[float, float, float] = (0, 0, 0)  # percent build, flaggy and EXP
    open_sides: tuple[int, ...] = ()  # places
    progress: Mapping[int, float] = field(default_factory=dict)  # towards unlocking, by slot
    offered: tuple[int, ...] = ()  # spares that the player might get, and so have no place
    notes: tuple[Words, ...] = ()

    @property
    def open_slots(self) -> list[int]:
        return [slot for slot in range(SLOTS) if slot not in self.locked]

    def board(self, layout: Layout) -> list[Cog]:
        return [BLANK if index == EMPTY else self.cogs[index] for index in layout]

    def indexes_of(self, kind: Kind) -> list[int]:
        return [index for index, cog in enumerate(self.cogs) if cog.kind == kind]


def place_name(place: int) -> str:
    """Where a place is, as the game lays it out. Rows and columns count from 1, top left."""
    if place < SLOTS:
        area, (row, column) = "board", divmod(place, COLUMNS)
    elif place in RACK:
        area, (row, column) = "rack", divmod(place - RACK.start, _SHELF_COLUMNS)
    elif place in INVENTORY:
        page, position = divmod(place - INVENTORY.start, _PAGE_SIZE)
        area, (row, column) = f"page {page + 1}", divmod(position, _SHELF_COLUMNS)
    else:
        side, row = divmod(place - SIDES.start, len(SIDES) // 2)
        return f"{('left', 'right')[side]} side row {row + 1}"
    return f"{area} row {row + 1} column {column + 1}"
