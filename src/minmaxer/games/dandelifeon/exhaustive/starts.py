"""The places of patterns on the board, and the squares to try a first blocker on."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product

import numpy as np

from minmaxer.games.dandelifeon.branches import Starts
from minmaxer.games.dandelifeon.limits import Limits
from minmaxer.games.dandelifeon.model import CENTRE, SIZE, Layout, Square
from minmaxer.games.dandelifeon.patterns import Family, families
from minmaxer.games.dandelifeon.tables import HALF_TURN, MIRROR, ROW_MIRROR, image_of
from minmaxer.jit import Array

_SIDE = 3 * SIZE  # a pattern may be moved by less than the board's size, either way
# The ways to turn and flip the board: a symmetry's number, and whether x and y then trade places.
TURNS = tuple(product(range(4), (False, True)))


class PlacedPatterns:
    """Every start of so many cells with one symmetry."""

    def __init__(
        self, symmetry: int, cells: int, box: int, limits: Limits, poll: Callable[[], object] = bool
    ) -> None:
        self.symmetry, self._allowed = symmetry, limits.cell_squares
        self._families = families(symmetry, cells, box, poll)
        parts = [part for each in self._families for part in (each.due, each.shared)]
        self.arrays = Starts(
            np.array([square for part in parts for square in part], np.int8).reshape(-1, 2),
            np.cumsum([0, *map(len, parts)], dtype=np.int64),
            np.concatenate([np.zeros((0, 3), np.int32), *self._places()]),
        )

    def __len__(self) -> int:
        return len(self.arrays.places)

    def cells_of(self, number: int) -> list[frozenset[Square]]:
        """The ways to place the cells that a start stands for."""
        family, right, down = self.arrays.places[number].tolist()
        patterns = self._families[family].patterns
        moved = (frozenset((x + right, y + down) for x, y in each) for each in patterns)
        return [each for each in moved if each <= self._allowed]

    def _places(self) -> Iterator[Array]:
        # A bit for each way to move a pattern, so that all of them are tried at once.
        allowed = sum(1 << (y + 2 * SIZE) * _SIDE + x + 2 * SIZE for x, y in self._allowed)
        free = range(1 - SIZE, SIZE)
        across = [0] if self.symmetry in (MIRROR, HALF_TURN) else free
        along = [0] if self.symmetry in (ROW_MIRROR, HALF_TURN) else free
        moves = sum(1 << (y + SIZE) * _SIDE + x + SIZE for x, y in product(across, along))
        for number, family in enumerate(self._families):
            fitting = _fitting(family, allowed, moves).to_bytes(_SIDE * _SIDE // 8, "little")
            bits = np.flatnonzero(
                np.unpackbits(np.frombuffer(fitting, np.uint8), bitorder="little")
            )
            down, right = np.divmod(bits, _SIDE)
            rows = np.full_like(bits, number), right - SIZE, down - SIZE
            yield np.stack(rows, axis=1).astype(np.int32)


def _fitting(family: Family, allowed: int, moves: int) -> int:
    fitting = 0
    for pattern in family.patterns:
        fits = moves
        for x, y in pattern:
            fits &= allowed >> (y + SIZE) * _SIDE + x + SIZE
        fitting |= fits
    return fitting


def turned(turn: tuple[int, bool], squares: Iterable[Square]) -> frozenset[Square]:
    symmetry, is_swapped = turn
    images = (image_of(symmetry, *square) for square in squares)
    return frozenset((y, x) if is_swapped else (x, y) for x, y in images)


def least_turn(
    turns: Sequence[tuple[int, bool]], layout: Layout
) -> tuple[tuple[Square, ...], tuple[Square, ...]]:
    """Its cells and blockers, turned in a way that is the same for all its turns."""
    return min(
        (tuple(sorted(turned(each, layout.cells))), tuple(sorted(turned(each, layout.blockers))))
        for each in turns
    )


def turns_of(limits: Limits) -> list[tuple[int, bool]]:
    """Those that make no difference to the masks. None makes any to the rules."""
    return [x for x in TURNS if all(turned(x, each) == each for each in limits.masks)]


def blocker_groups(symmetry: int, limits: Limits) -> list[frozenset[Square]]:
    """The squares for blockers, in groups that are alike but for a turn of the board.

    Any layout can be turned so that its first blocker is on the least square of its group.
    """
    keeps_axis = symmetry in (MIRROR, ROW_MIRROR)
    turns = [each for each in turns_of(limits) if not (keeps_axis and each[1])]
    blockable = limits.blocker_squares - CENTRE
    pairs = ({square, image_of(symmetry, *square)} for square in blockable)
    groups = {
        frozenset().union(*(turned(each, pair) for each in turns))
        for pair in pairs
        if pair <= blockable
    }
    return sorted(groups, key=min)
