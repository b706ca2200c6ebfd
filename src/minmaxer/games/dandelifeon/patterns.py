"""Every way to place a few cells so that each of them matters, grouped by their first step.

A cell matters only if some 3 x 3 window holds it and two others. So patterns are grown window by
window. A pattern is one number here, with a bit for each square of a canvas that is much larger
than the board.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, reduce
from itertools import combinations, product
from operator import and_

from minmaxer.games.dandelifeon.model import MIDDLE, Square
from minmaxer.games.dandelifeon.tables import ASYMMETRIC, HALF_TURN, MIRROR, ROW_MIRROR

_ROW, _MIDDLE = 64, 32  # the canvas's width, and where the flower is on it
_FLOWER = _MIDDLE * _ROW + _MIDDLE
_WINDOW = [y * _ROW + x for y, x in product((-1, 0, 1), repeat=2)]
# Three cells never get further than one square from where they are placed. So two such groups
# never meet, unless the middle of one's window is this near to the other.
_REACH_OF_THREE = 5


@dataclass(frozen=True)
class Family:
    """Patterns that are all the same after one step. Its squares may be moved onto the board."""

    due: tuple[Square, ...]  # on the first step
    shared: tuple[Square, ...]  # by all the patterns, so that no blocker can be there
    patterns: tuple[tuple[Square, ...], ...]


def families(symmetry: int, cells: int, box: int, poll: Callable[[], object]) -> list[Family]:
    """Those of so many cells. A pattern that only adds to a smaller one of its family is left out.

    `poll` is called all the while, and may raise.
    """
    is_turned = symmetry == ROW_MIRROR
    symmetry = MIRROR if is_turned else symmetry
    smaller: dict[int, list[int]] = defaultdict(list)
    members: dict[int, list[int]] = defaultdict(list)
    for pattern in _patterns(symmetry, cells, box):
        poll()
        if due := _life(pattern):
            shift = _shift_for(due, symmetry)
            kept = members if pattern.bit_count() == cells else smaller
            kept[_shifted(due, shift)].append(_shifted(pattern, shift))

    def squares(pattern: int) -> tuple[Square, ...]:
        return tuple((y, x) if is_turned else (x, y) for x, y in _squares(pattern))

    found = []
    for due in sorted(members):
        own = sorted(x for x in members[due] if all(other & ~x for other in smaller[due]))
        if own:
            found.append(Family(squares(due), squares(reduce(and_, own)), tuple(map(squares, own))))
    return found


def _patterns(symmetry: int, most_cells: int, box: int) -> Iterator[int]:
    """Each once, wherever it lies."""
    by_size: list[set[int]] = [{0}, *(set() for _ in range(most_cells))]
    for size, patterns in enumerate(by_size):
        for pattern in patterns:
            yield pattern
            if size == most_cells:
                continue
            outside = ~_room_around(pattern, box)
            for addition in _additions(pattern, most_cells - size, symmetry, box):
                grown = pattern | addition
                if not addition & outside and size < grown.bit_count() <= most_cells:
                    by_size[grown.bit_count()].add(_shifted(grown, _shift_for(grown, symmetry)))


def _additions(pattern: int, spare: int, symmetry: int, box: int) -> Iterator[int]:
    """What fills a window up to three cells, or adds one to a window that has them."""
    cells, parts = _bits(pattern), set[tuple[int, ...]]()
    for middle, held in Counter(cell + step for cell in cells for step in _WINDOW).items():
        if (needed := max(1, 3 - held)) <= spare:
            empty = [middle + step for step in _WINDOW if not pattern >> middle + step & 1]
            parts.update(combinations(empty, needed))
    for part in parts:
        addition = _with_images(part, symmetry)
        if addition.bit_count() == 1 or _fits(addition, box):
            yield addition
    # The pattern's first cell is on the flower's row, and those of a half turn are around it.
    reach = min(box, 2 + _REACH_OF_THREE) if len(cells) == 3 else box if cells else 1
    yield from _triples(symmetry, min(spare, 6), reach, box)


@cache
def _triples(symmetry: int, most_cells: int, reach: int, box: int) -> list[int]:
    """Three cells in one window, with their images, within `reach` of the flower."""
    if most_cells < 3:
        return []
    free, fixed = range(-reach, reach + 1), range(-(box // 2), box // 2 + 1)
    rows, columns = fixed if symmetry == HALF_TURN else free, fixed if symmetry else free
    triples = {
        _with_images(part, symmetry)
        for y, x in product(rows, columns)
        for part in combinations([_FLOWER + y * _ROW + x + step for step in _WINDOW], 3)
    }
    return [each for each in triples if each.bit_count() <= most_cells and _fits(each, box)]


def _with_images(cells: Iterable[int], symmetry: int) -> int:
    pattern = 0
    for cell in cells:
        y, x = divmod(cell, _ROW)
        x, y = 2 * _MIDDLE - x if symmetry & 1 else x, 2 * _MIDDLE - y if symmetry & 2 else y
        pattern |= 1 << cell | 1 << y * _ROW + x
    return pattern


def _shift_for(pattern: int, symmetry: int) -> int:
    """Takes its first cell as near to the flower as the symmetry allows."""
    first = (pattern & -pattern).bit_length() - 1
    if symmetry == ASYMMETRIC:
        return _FLOWER - first
    return (_MIDDLE - first // _ROW) * _ROW if symmetry == MIRROR else 0


def _shifted(pattern: int, shift: int) -> int:
    return pattern << shift if shift >= 0 else pattern >> -shift


def _life(pattern: int) -> int:
    one = two = three = four = five = 0  # the squares whose window holds at least so many cells
    for step in _WINDOW:
        moved = _shifted(pattern, step)
        five, four, three = five | four & moved, four | three & moved, three | two & moved
        two, one = two | one & moved, one | moved
    return three & ~four | four & ~five & pattern


def _fits(pattern: int, box: int) -> bool:
    return all(max(each) - min(each) < box for each in zip(*_squares(pattern), strict=True))


def _room_around(pattern: int, box: int) -> int:
    """The squares that could each share a box with all of the pattern."""
    if not pattern:
        return -1
    rows, columns = zip(*(divmod(bit, _ROW) for bit in _bits(pattern)), strict=True)
    left, top = max(columns) - box + 1, max(rows) - box + 1
    width, height = min(columns) + box - left, min(rows) + box - top
    return _shifted(_rectangle(width, height), top * _ROW + left)


@cache
def _rectangle(width: int, height: int) -> int:
    return sum((1 << max(0, width)) - 1 << y * _ROW for y in range(height))


def _bits(pattern: int) -> list[int]:
    bits = []
    while pattern:
        bits.append(pattern.bit_length() - 1)
        pattern ^= 1 << bits[-1]
    return bits


def _squares(pattern: int) -> list[Square]:
    corner = _MIDDLE - MIDDLE
    return [(bit % _ROW - corner, bit // _ROW - corner) for bit in _bits(pattern)]
