"""From the blocks of a schematic to the layout at its flower's height."""

import re
from collections.abc import Sequence

import numpy as np

from minmaxer.files.errors import InputError
from minmaxer.files.messages import say
from minmaxer.games.dandelifeon.formats.patterns import Note, beyond_the_board, corner_for
from minmaxer.games.dandelifeon.formats.schematics import Region
from minmaxer.games.dandelifeon.model import FIELD, FLOWER, MIDDLE, SIZE, Layout, Square
from minmaxer.jit import Array
from minmaxer.report.figures import count

_AIR, _CELL, _FLOWER, _BLOCKER = range(4)
# Up to Minecraft 1.12, all of Botania's working flowers are one block.
_NAMES = {
    _AIR: re.compile(r"(?:minecraft:)?(?:(?:cave_|void_)?air|structure_void)"),
    _CELL: re.compile(r"botania:cell_?block"),
    _FLOWER: re.compile(r"botania:(?:floating_?)?(?:dandelifeon|specialflower)"),
}


def layout_in(file: str, regions: Sequence[Region], offset: Square | None, note: Note) -> Layout:
    """`offset`, that of its north-west corner from the flower, is for one that has no flower."""
    places = np.concatenate([np.zeros((0, 3), int), *(region.places for region in regions)])
    kinds = np.concatenate(
        [[], *(np.array([*map(_kind, x.palette)], int)[x.states] for x in regions)]
    )
    flowers, cells = places[kinds == _FLOWER], places[kinds == _CELL]
    if len(flowers) > 1:
        raise InputError(f"there are {len(flowers)} flowers in it. Save one, with its board.", file)
    if len(flowers) and offset:
        raise InputError(say("this has its own flower, so it takes no {--at}."), file, option="at")
    flower = flowers[0] if len(flowers) else _missing_flower(file, places, cells, offset, note)

    def squares_of(kind: int) -> frozenset[Square]:
        found = places[(kinds == kind) & (places[:, 1] == flower[1])] - flower + MIDDLE
        return frozenset((x, z) for x, _, z in found.tolist())

    layout = Layout(squares_of(_CELL), squares_of(_BLOCKER) & FIELD - {FLOWER})
    if not layout.cells <= FIELD:
        raise beyond_the_board(file)
    if FLOWER in layout.cells:
        raise InputError(say("a cell lies on the flower. Place the blocks with {--at} X,Y."), file)
    if elsewhere := len(cells) - len(layout.cells):
        note(f"Only the flower's height counts, which leaves out {count(elsewhere, 'cell block')}.")
    return layout


def _kind(name: str) -> int:
    plain = re.split(r"[\[{]", name.lower(), maxsplit=1)[0]  # without the block's properties
    return next((kind for kind, pattern in _NAMES.items() if pattern.fullmatch(plain)), _BLOCKER)


def _missing_flower(
    file: str, places: Array, cells: Array, offset: Square | None, note: Note
) -> Array:
    """Its place, at the height of the cells."""
    heights = np.unique((cells if len(cells) else places)[:, 1])
    if len(heights) != 1:
        raise InputError("there is no Dandelifeon in it, and no one layer of cell blocks.", file)
    low, high = places.min(axis=0), places.max(axis=0)
    width, _, length = (high - low + 1).tolist()
    if offset is None and (width, length) != (SIZE, SIZE):
        template = (
            "there is no Dandelifeon in it. Give {--at} X,Y: its north-west corner, in blocks east "
            "and south from the flower."
        )
        raise InputError(say(template), file)
    left, top = corner_for(width, length, offset, note)
    return np.array([low[0] + MIDDLE - left, heights[0], low[2] + MIDDLE - top])
