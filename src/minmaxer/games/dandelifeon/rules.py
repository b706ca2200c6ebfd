"""The flower's game of Life, on the whole board at once.

Ages need no storage: all cells are placed at age 0, so after step t every live cell has age t.
"""

from minmaxer.games.dandelifeon.model import STORE
from minmaxer.games.dandelifeon.tables import (
    AVOIDED,
    FIXED,
    FLOWER_SQUARE,
    MIDDLE_NINE,
    OPEN,
    Tables,
)
from minmaxer.jit import inline, rarely
from minmaxer.jit.plane import (
    Band,
    Plane,
    bands_of,
    count_bits,
    down,
    is_empty,
    joined,
    left,
    load_plane,
    right,
    up,
)

_LOOK_BACK = 4  # steps, which catches empty, still and blinking boards


@inline
def life(board: Plane) -> Plane:
    """B3/S23. Each row's sums of three are made once, and serve the rows above and below."""
    first, second, third = bands_of(board)
    first_sums, second_sums, third_sums = _sums(first), _sums(second), _sums(third)
    above = down(third_sums[0]), down(third_sums[1])
    below = up(first_sums[0]), up(first_sums[1])
    return joined(
        _born_or_kept(above, first, second_sums),
        _born_or_kept(first_sums, second, third_sums),
        _born_or_kept(second_sums, third, below),
    )


@inline
def _sums(band: Band) -> tuple[Band, Band]:
    """Of each square and the two beside it: the ones and the twos."""
    west, east = left(band), right(band)
    return west ^ east ^ band, (west & east) | ((west ^ east) & band)


@inline
def _born_or_kept(above: tuple[Band, Band], band: Band, below: tuple[Band, Band]) -> Band:
    one, two = left(band) ^ right(band), left(band) & right(band)
    outer_one = above[0] ^ below[0]
    carry = (above[0] & below[0]) | (outer_one & one)
    # Two or three neighbours: exactly one of the four twos is set.
    an_odd_number = (above[1] ^ below[1]) ^ (carry ^ two)
    in_one_pair = (above[1] | below[1]) ^ (carry | two)
    return an_odd_number & in_one_pair & ((outer_one ^ one) | band)


@inline
def due_on(tables: Tables, board: Plane, step: int) -> Plane:
    """The squares that would be alive after this step, but for blockers and the harvest."""
    due = life(board)
    if step > tables.last_survival:
        due &= ~board
    return due


@inline
def is_harvest(tables: Tables, due: Plane, step: int) -> bool:
    """A blocker does not shield the ring: the game looks for births there regardless."""
    if is_empty(due & load_plane(tables.planes, MIDDLE_NINE)):
        return False
    return step > 1 or tables.first_step_pays


@inline
def paid_squares(tables: Tables, due: Plane, board: Plane, blockers: Plane) -> Plane:
    paid = due & load_plane(tables.planes, MIDDLE_NINE)
    if tables.pays_air_only:
        standing = load_plane(tables.planes, FIXED) | load_plane(tables.planes, FLOWER_SQUARE)
        paid &= ~(board | blockers | standing)
    return paid


@inline
def mana_for(tables: Tables, paid: Plane, step: int) -> int:
    return min(STORE, count_bits(paid) * tables.mana_per_age * min(step, tables.oldest_paid))


@inline
def run(tables: Tables, board: Plane, blockers: Plane, step: int) -> tuple[int, int, Plane, Plane]:
    """Goes on after `step`. Returns the mana, the last step, the envelope and the last board.

    A run with a live cell on an avoided square ends there, and pays nothing.
    """
    free, envelope, earlier = load_plane(tables.planes, OPEN) & ~blockers, board, board
    avoided = load_plane(tables.planes, AVOIDED)
    endings = load_plane(tables.planes, MIDDLE_NINE) | avoided & free
    plain_until = min(tables.most_steps, tables.last_survival)
    while step < tables.most_steps and is_empty(board & avoided):
        step += 1
        due = due_on(tables, board, step)
        if is_harvest(tables, due, step):
            paid = paid_squares(tables, due, board, blockers)
            return mana_for(tables, paid, step), step, envelope, board
        envelope |= due
        board = due & free
        if not is_empty(board & avoided):
            break
        # The same again for the steps with no special rule. This loop is where all the time goes.
        while step < plain_until:
            step += 1
            due = life(board)
            if rarely(not is_empty(due & endings)):
                if not is_harvest(tables, due, step):
                    return 0, step, envelope | due, board
                paid = paid_squares(tables, due, due ^ due, blockers)  # the ring was empty
                return mana_for(tables, paid, step), step, envelope, board
            envelope |= due
            board = due & free
            if step % _LOOK_BACK == 0:
                if is_empty(board ^ earlier) and plain_until == tables.most_steps:
                    return 0, step, envelope, board
                earlier = board
    return 0, step, envelope, board
