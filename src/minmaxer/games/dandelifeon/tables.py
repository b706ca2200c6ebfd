"""The rules, the limits and the mask as a record, and layouts as builds."""

from collections.abc import Iterable
from typing import Annotated

import numpy as np

from minmaxer.games.dandelifeon.bounds import most_score
from minmaxer.games.dandelifeon.farm import Farm
from minmaxer.games.dandelifeon.limits import Limits
from minmaxer.games.dandelifeon.model import (
    CENTRE,
    EDGE,
    FIELD,
    FLOWER,
    MOST_HARVESTED,
    SIZE,
    SYMMETRIES,
    Layout,
    RuleSet,
    Square,
)
from minmaxer.jit import Array, Float, Int, inline, new_record
from minmaxer.jit.plane import WORDS, load_plane, plane_of, squares_of, store_plane

ASYMMETRIC, MIRROR, ROW_MIRROR, HALF_TURN = range(4)  # as in SYMMETRIES

# The planes of a build. The envelope holds the squares that its run tried to bring alive.
CELLS, BLOCKERS, ENVELOPE = range(3)
# The words after them. The goal is two: the most cells, and the most blockers.
SYMMETRY, GOAL = 3 * WORDS, 3 * WORDS + 1
BUILD_WORDS = 3 * WORDS + 8

# The planes of the tables. `USABLE` is two, for cells and for blockers.
OPEN, MIDDLE_NINE, FLOWER_SQUARE, FIXED, AVOIDED, USABLE = range(6)
# Each of these is one for each symmetry. A blocker in the half needs another on its image, unless
# it is on the axis. A paired square can take a cell, and so can its image.
BALANCING, HALF, AXIS, PAIRED, _PLANES = (USABLE + 2 + len(SYMMETRIES) * x for x in range(5))
_RATE_PARTS = 1000


class Tables:
    """The rules, the limits and the mask, as compiled code reads them."""

    planes: Annotated[Array, "u4", (_PLANES * WORDS,)]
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
    is_cramped: Annotated[bool, "?"]  # cells may go on less than half of the board
    # A layout's worth is its score in whole parts: mana, or a farm's thousandths of mana a second.
    worth_parts: Int
    top_worth: Int
    is_farm: Annotated[bool, "?"]
    cell_seconds: Float
    restart_seconds: Float


@inline
def image_of(symmetry: int, x: int, y: int) -> tuple[int, int]:
    return SIZE - 1 - x if symmetry & 1 else x, SIZE - 1 - y if symmetry & 2 else y


def tables_for(
    rules: RuleSet, limits: Limits, symmetry: int = -1, farm: Farm | None = None
) -> Tables:
    tables, fixed, blockable = new_record(Tables), limits.mask.blockers, limits.blocker_squares
    for_cells = limits.cell_squares - CENTRE
    planes: dict[int, Iterable[Square]] = {
        OPEN: FIELD - CENTRE - fixed,
        MIDDLE_NINE: CENTRE,
        FLOWER_SQUARE: {FLOWER},
        FIXED: fixed,
        AVOIDED: EDGE if limits.avoids_edge else (),
        USABLE + CELLS: for_cells,
        USABLE + BLOCKERS: blockable - CENTRE,
    }
    for each in range(len(SYMMETRIES)):
        images = {square: image_of(each, *square) for square in blockable - CENTRE}
        # A run stays symmetric if the mask's blocks are balanced by blockers on their images.
        planes[BALANCING + each] = [x for x, y in images.items() if y in fixed]
        planes[HALF + each] = [x for x, y in images.items() if x <= y and y in blockable]
        planes[AXIS + each] = [x for x, y in images.items() if x == y]
        planes[PAIRED + each] = [x for x in for_cells if image_of(each, *x) in for_cells]
    for number, squares in planes.items():
        store_plane(tables.planes, number, plane_of(squares))
    tables.mana_per_age, tables.oldest_paid = rules.mana_per_age, rules.oldest_paid
    tables.last_survival, tables.first_step_pays = rules.last_survival, rules.first_step_pays
    tables.pays_air_only, tables.symmetry = rules.pays_air_only, symmetry
    tables.most_steps, tables.most_cells = limits.steps, limits.cells
    tables.most_blockers = limits.blockers
    tables.top_mana = rules.mana(MOST_HARVESTED, limits.steps)
    tables.is_cramped = 2 * len(for_cells) < len(FIELD)
    tables.is_farm, tables.worth_parts = farm is not None, _RATE_PARTS if farm else 1
    tables.top_worth = int(most_score(rules, limits.steps, farm) * tables.worth_parts)
    if farm:
        tables.cell_seconds, tables.restart_seconds = farm.cell_seconds, farm.restart_seconds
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
