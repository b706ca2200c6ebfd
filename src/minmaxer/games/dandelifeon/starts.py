"""Every mirrored way to place a few cells, from which the tree search sets out."""

import math
from collections.abc import Iterator
from itertools import combinations

from minmaxer.games.dandelifeon.model import CENTRE, MIDDLE, SIZE, Layout, Square
from minmaxer.games.dandelifeon.tables import MIRROR, ROW_MIRROR, image_of
from minmaxer.jit.plane import Plane, plane_of

# The family that is searched completely in about a second.
USUAL_CELLS, USUAL_BLOCKERS, USUAL_BOX = 4, 7, 7


def mirrored_starts(cells: int, box: int, mask: Layout) -> Iterator[Plane]:
    """If the mask allows it, only one of each two that are the same upside down."""
    barred, flips = plane_of(CENTRE | mask.blockers | mask.unusable), is_symmetric(mask, ROW_MIRROR)
    axis = [(MIDDLE, y) for y in range(box)]
    side = [(MIDDLE - x, y) for x in range(1, box // 2 + 1) for y in range(box)]
    for pairs in range(cells // 2 + 1):
        for left in combinations(side, pairs):
            for middle in combinations(axis, cells - 2 * pairs):
                pattern = [*left, *middle, *(image_of(MIRROR, *square) for square in left)]
                yield from (x for x in _placed(pattern, flips) if not x & barred)


def _placed(pattern: list[Square], flips: bool) -> Iterator[Plane]:
    """At every height. A pattern with an empty first row is another one, placed lower."""
    rows = [y for _, y in pattern]
    if min(rows) == 0:
        for top in range(SIZE - max(rows)):
            upright = plane_of((x, top + y) for x, y in pattern)
            if not flips or upright <= plane_of((x, SIZE - 1 - top - y) for x, y in pattern):
                yield upright


def count_patterns(box: int, most_cells: int) -> int:
    return sum(
        math.comb(box * (box // 2), pairs) * math.comb(box, singles)
        for pairs in range(most_cells // 2 + 1)
        for singles in range(min(box, most_cells - 2 * pairs) + 1)
    )


def is_symmetric(mask: Layout, symmetry: int) -> bool:
    parts = (mask.blockers, mask.unusable)
    return all({image_of(symmetry, *square) for square in part} == part for part in parts)
