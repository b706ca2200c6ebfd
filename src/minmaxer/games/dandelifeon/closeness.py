"""How near a run without symmetry comes to a full harvest.

Six cells are born only from two opposite sides of the ring at once. A symmetric run that fills one
side fills the other too, but any other must be led there: its mana alone would draw it to one
corner, where it never gets beyond four cells.
"""

import numpy as np

from minmaxer.games.dandelifeon.model import FIELD, MIDDLE, Square
from minmaxer.games.dandelifeon.rules import life
from minmaxer.jit import Array, inline, kernel
from minmaxer.jit.plane import WORDS, Plane, count_bits, load_plane, plane_of, store_plane

_SIDES = ((0, -1), (0, 1), (-1, 0), (1, 0))  # in pairs of opposites
_REACHES = (2, 4, 6, 8)  # from the square that is three away from the flower
# For each side: its three ring squares, the three beyond those, and the squares within each reach.
_RING, _BEYOND, _NEAR = range(3)
_ZONES_OF_A_SIDE = _NEAR + len(_REACHES)
_FOR_BIRTHS, _FOR_BEYOND, _FOR_NEAR = 0.3, 0.25, 0.45  # of a side's credit. Others did as well
_ENOUGH_NEAR = 2  # cells


def _zones_of(right: int, down: int) -> list[list[Square]]:
    places = {}  # how far out each square is on this side, and how far to either hand
    for x, y in FIELD:
        east, south = x - MIDDLE, y - MIDDLE
        places[x, y] = east * right + south * down, abs(east * down + south * right)
    rows = [[x for x, (out, off) in places.items() if out == row and off <= 1] for row in (1, 2)]
    return rows + [
        [x for x, (out, off) in places.items() if out >= 0 and abs(out - 3) + off <= reach]
        for reach in _REACHES
    ]


def _all_zones() -> Array:
    zones = [zone for side in _SIDES for zone in _zones_of(*side)]
    words = np.zeros(len(zones) * WORDS, np.uint32)
    for number, zone in enumerate(zones):
        store_plane(words, number, plane_of(zone))
    return words


_ZONES = _all_zones()


@kernel
def closeness(board: Plane) -> float:
    """From 0 to 1, for the board before a run's last step."""
    due, best = life(board), 0.0
    for side in range(0, len(_SIDES), 2):
        best = max(best, (_credit(board, due, side) + _credit(board, due, side + 1)) / 2)
    return best


@inline
def _credit(board: Plane, due: Plane, side: int) -> float:
    first, near = side * _ZONES_OF_A_SIDE, 0
    births = count_bits(due & load_plane(_ZONES, first + _RING))
    beyond = count_bits(board & load_plane(_ZONES, first + _BEYOND))
    for zone in range(first + _NEAR, first + _ZONES_OF_A_SIDE):
        near += min(_ENOUGH_NEAR, count_bits(board & load_plane(_ZONES, zone)))
    filled = (_FOR_BIRTHS * births + _FOR_BEYOND * beyond) / 3
    return filled + _FOR_NEAR * near / (_ENOUGH_NEAR * len(_REACHES))
