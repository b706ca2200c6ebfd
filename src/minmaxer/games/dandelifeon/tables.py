"""The rules, the limits and the mask as a record, and layouts as builds."""

from dataclasses import dataclass, field
from typing import Annotated

import numpy as np

from minmaxer.games.dandelifeon.model import (
    CENTRE,
    FIELD,
    FLOWER,
    MOST_HARVESTED,
    SIZE,
    SYMMETRIES,
    Layout,
    RuleSet,
)
from minmaxer.jit import Array, Int, inline, new_record
from minmaxer.jit.plane import WORDS, load_plane, plane_of, squares_of, store_plane

ASYMMETRIC, MIRROR, ROW_MIRROR, HALF_TURN = range(4)  # as in SYMMETRIES

# The planes of a build. The envelope holds the squares that its run tried to bring alive.
CELLS, BLOCKERS, ENVELOPE = range(3)
# The words after them. The goal is two: the most cells, and the most blockers.
SYMMETRY, GOAL = 3 * WORDS, 3 * WORDS + 1
BUILD_WORDS = 3 * WORDS + 8

# The planes of the tables. The last is followed by one for each further symmetry.
OPEN, MIDDLE_NINE, FLOWER_SQUARE, FIXED, USABLE, BALANCING = range(6)


@dataclass(frozen=True)
class Limits:
    """The most that a layout may take, and the squares that it may not use."""

    steps: int
    cells: int = SIZE * SIZE
    blockers: int = SIZE * SIZE  # that the player places
    mask: Layout = field(default_factory=Layout)


class Tables:
    """The rules, the limits and the mask, as compiled code reads them."""

    planes: Annotated[Array, "u4", ((BALANCING + len(SYMMETRIES)) * WORDS,)]
    mana_per_age: Int
    oldest_paid: Int
    last_survival: Int
    first_step_pays: Annotated[bool, "?"]
    pays_air_only: Annotated[bool, "?"]
    most_steps: Int
    most_cells: Int
    most_blockers: Int
    top_mana: Int
    symmetry: Int  # the only one to try, or -1


@inline
def image_of(symmetry: int, x: int, y: int) -> tuple[int, int]:
    return SIZE - 1 - x if symmetry & 1 else x, SIZE - 1 - y if symmetry & 2 else y


def tables_for(rules: RuleSet, limits: Limits, symmetry: int = -1) -> Tables:
    tables, fixed = new_record(Tables), limits.mask.blockers
    usable = FIELD - CENTRE - fixed - limits.mask.unusable
    # A run stays symmetric if the mask's blocks are balanced by blockers on their images.
    images = [{image_of(each, *square) for square in fixed} for each in range(len(SYMMETRIES))]
    planes = (
        FIELD - CENTRE - fixed,
        CENTRE,
        {FLOWER},
        fixed,
        usable,
        *(usable & x for x in images),
    )
    for number, squares in enumerate(planes):
        store_plane(tables.planes, number, plane_of(squares))
    tables.mana_per_age, tables.oldest_paid = rules.mana_per_age, rules.oldest_paid
    tables.last_survival, tables.first_step_pays = rules.last_survival, rules.first_step_pays
    tables.pays_air_only, tables.symmetry = rules.pays_air_only, symmetry
    tables.most_steps, tables.most_cells = limits.steps, limits.cells
    tables.most_blockers = limits.blockers
    tables.top_mana = rules.mana(MOST_HARVESTED, limits.steps)
    return tables


def build_of(layout: Layout, limits: Limits) -> Array:
    build = np.zeros(BUILD_WORDS, np.uint32)
    store_plane(build, CELLS, plane_of(layout.cells))
    store_plane(build, BLOCKERS, plane_of(layout.blockers - limits.mask.blockers))
    build[GOAL + CELLS] = min(limits.cells, len(layout.cells) or 8)
    build[GOAL + BLOCKERS] = min(limits.blockers, max(len(layout.blockers), 8))
    for symmetry in range(len(SYMMETRIES)):
        parts = (layout.cells, layout.blockers)
        if all({image_of(symmetry, *square) for square in part} == part for part in parts):
            build[SYMMETRY] = symmetry
    return build


def layout_of(build: Array, mask: Layout) -> Layout:
    cells, blockers = (frozenset(squares_of(load_plane(build, x))) for x in (CELLS, BLOCKERS))
    return Layout(cells, blockers | mask.blockers)
