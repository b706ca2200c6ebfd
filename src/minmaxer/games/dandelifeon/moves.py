"""How a layout changes. Each build has a symmetry, which its moves keep.

Only a mirror or a half turn lets six cells reach the ring together at all often. Blockers go on the
envelope of the last run, since anywhere else they would change nothing.
"""

from minmaxer.games.dandelifeon.model import FEWEST_CELLS, MIDDLE, SIZE
from minmaxer.games.dandelifeon.rules import life
from minmaxer.games.dandelifeon.squares import (
    NOWHERE,
    has,
    image,
    nth_square,
    put,
    square_at,
)
from minmaxer.games.dandelifeon.tables import (
    ASYMMETRIC,
    BALANCING,
    BLOCKERS,
    CELLS,
    ENVELOPE,
    GOAL,
    HALF_TURN,
    MIRROR,
    OPEN,
    PAIRED,
    ROW_MIRROR,
    SYMMETRY,
    USABLE,
    Tables,
)
from minmaxer.jit import Array, inline, kernel, whole
from minmaxer.jit.plane import WORDS, count_bits, load_plane, store_plane
from minmaxer.search.chain import Chain, below

_SYMMETRY_TRIES = 8
_PATCH, _CLUMP = 4, 5  # the sides of two boxes
_MOST_STARTS, _GROWING_STEPS, _MOST_TRIES = 300, 7, 100


@kernel
def random_start(tables: Tables, build: Array, cells: int, blockers: int, chain: Chain) -> None:
    """A few cells in a small patch, with their images, and no blockers. They are ones that grow."""
    build[:] = 0
    build[SYMMETRY] = _any_symmetry(tables, cells, blockers, chain)
    build[GOAL + CELLS], build[GOAL + BLOCKERS] = cells, blockers
    scatter_cells(tables, build, chain)
    balance(tables, build)


@kernel
def scatter_cells(tables: Tables, build: Array, chain: Chain) -> None:
    """Within the build's goal, and under its symmetry."""
    symmetry, cells = whole(build[SYMMETRY]), whole(build[GOAL + CELLS])
    reach = 1 + tables.most_steps // 3  # about how far a pattern can grow in time
    for _ in range(_MOST_STARTS):
        build[:WORDS] = 0
        if tables.is_cramped:
            _scatter_in_area(tables, build, chain)
            if _grows(tables, build):
                break
            continue
        left, top = below(chain, SIZE - _PATCH + 1), below(chain, SIZE - _PATCH + 1)
        width, height, wanted = _PATCH, _PATCH, 4 + below(chain, 4)
        # On a mirror's axis, a patch and its image make one small pattern.
        if symmetry != HALF_TURN and symmetry and (cells < 10 or below(chain, 4)):
            wanted = 3 + below(chain, 2)
            if symmetry == MIRROR:
                left, width = MIDDLE, 2 + below(chain, 2)
            else:
                top, height = MIDDLE, 2 + below(chain, 2)
        if reach < MIDDLE - _PATCH and left != MIDDLE and top != MIDDLE:
            left = MIDDLE - reach - _PATCH + below(chain, 2 * reach + _PATCH + 2)
            top = MIDDLE - reach - _PATCH + below(chain, 2 * reach + _PATCH + 2)
        for _ in range(wanted):
            square = square_at(left + below(chain, width), top + below(chain, height))
            _add(tables, build, CELLS, square)
        if _grows(tables, build):
            break


@kernel
def _scatter_in_area(tables: Tables, build: Array, chain: Chain) -> None:
    """Each cell goes near another, so that a clump fits an area of any shape."""
    area, wanted = PAIRED + whole(build[SYMMETRY]), 4 + below(chain, whole(build[GOAL + CELLS]) - 3)
    _add(tables, build, CELLS, _any(tables.planes, area, chain))
    for _ in range(_MOST_TRIES):
        if 0 < _count(build, CELLS) < wanted:
            _add(tables, build, CELLS, _near(_any(build, CELLS, chain), 2, chain))


@kernel
def change(tables: Tables, build: Array, chain: Chain) -> None:
    most = whole(build[GOAL + BLOCKERS])
    if build[GOAL + CELLS] >= 10 and below(chain, 4 + 2 * most) < 3:
        _change_clumps(tables, build, chain)
    elif most == 0 or below(chain, 10) == 0:
        _change_cells(tables, build, chain)
    else:
        _change_blockers(tables, build, most, chain)
    balance(tables, build)


@kernel
def toggle(tables: Tables, build: Array, plane: int, square: int) -> None:
    if has(build, plane, square):
        _remove(build, plane, square)
    else:
        _add(tables, build, plane, square)
    balance(tables, build)


@kernel
def cross(tables: Tables, child: Array, father: Array, chain: Chain) -> None:
    """`child` keeps its cells, and trades some blockers for those of `father`."""
    for skipped in range(_count(father, BLOCKERS)):
        if below(chain, 4) == 0:
            if below(chain, 2):
                _remove(child, BLOCKERS, _any(child, BLOCKERS, chain))
            _add(tables, child, BLOCKERS, nth_square(father, BLOCKERS, skipped))
    balance(tables, child)


@inline
def balance(tables: Tables, build: Array) -> None:
    images = load_plane(tables.planes, BALANCING + whole(build[SYMMETRY]))
    store_plane(build, BLOCKERS, (load_plane(build, BLOCKERS) | images) & ~load_plane(build, CELLS))


@inline
def _grows(tables: Tables, build: Array) -> bool:
    board, free = load_plane(build, CELLS), load_plane(tables.planes, OPEN)
    reached = board
    for _ in range(_GROWING_STEPS):
        board = life(board) & free
        reached |= board
    return count_bits(reached) > 3 * _count(build, CELLS)


@inline
def _any_symmetry(tables: Tables, cells: int, blockers: int, chain: Chain) -> int:
    if tables.symmetry >= 0:
        return tables.symmetry
    symmetry = _usual_symmetry(cells, blockers, chain)
    if not tables.is_cramped:
        return symmetry
    for _ in range(_SYMMETRY_TRIES):
        if _count(tables.planes, PAIRED + symmetry) >= FEWEST_CELLS:
            return symmetry
        symmetry = MIRROR + below(chain, 3)
    return ASYMMETRIC


@inline
def _usual_symmetry(cells: int, blockers: int, chain: Chain) -> int:
    half_turns = 0 if cells < 10 else 11 if blockers < 4 else 2
    if below(chain, 16) < half_turns:
        return HALF_TURN
    return MIRROR if below(chain, 2) else ROW_MIRROR


@inline
def _change_blockers(tables: Tables, build: Array, most: int, chain: Chain) -> None:
    """Takes one away, nudges it, puts it elsewhere, or adds one."""
    spare, choice, old = most - _count(build, BLOCKERS), below(chain, 100), NOWHERE
    if spare < most and (choice < 22 or spare <= 0 or (spare == 1 and choice < 75)):
        old = nth_square(build, BLOCKERS, below(chain, most - spare))
        _remove(build, BLOCKERS, old)
        spare += 1 + (image(whole(build[SYMMETRY]), old) != old)
    if old == NOWHERE or choice >= 22:
        _add(tables, build, BLOCKERS, _on_envelope(build, spare == 1, chain))
    elif choice >= 9:
        _add(tables, build, BLOCKERS, _near(old, 2, chain))


@inline
def _on_envelope(build: Array, on_axis: bool, chain: Chain) -> int:
    for _ in range(_MOST_TRIES):
        y, x = divmod(below(chain, SIZE * SIZE), SIZE)
        x = MIDDLE if on_axis and build[SYMMETRY] == MIRROR else x
        y = MIDDLE if on_axis and build[SYMMETRY] == ROW_MIRROR else y
        if has(build, ENVELOPE, square_at(x, y)):
            return square_at(x, y)
    return NOWHERE


@inline
def _change_cells(tables: Tables, build: Array, chain: Chain) -> None:
    cell, choice = _any(build, CELLS, chain), below(chain, 10)
    if cell == NOWHERE:
        _add(tables, build, CELLS, square_at(below(chain, SIZE), below(chain, SIZE)))
        return
    if choice < 7:
        _remove(build, CELLS, cell)
    if choice >= 1:
        beside = _any(build, CELLS, chain) if choice < 4 else cell
        _add(tables, build, CELLS, _near(cell if beside == NOWHERE else beside, 2, chain))


@kernel
def _change_clumps(tables: Tables, build: Array, chain: Chain) -> None:
    """Three cells make a block or a blinker, which lies in wait and acts as a blocker."""
    choice, anchor = below(chain, 100), _any(build, CELLS, chain)
    is_full = _count(build, CELLS) + 6 > whole(build[GOAL + CELLS])
    if (choice < 60 or is_full) and anchor != NOWHERE:
        other = _any(build, CELLS, chain)
        anchor = other if _clump(build, other) < _clump(build, anchor) else anchor  # the smaller
        taken = 0
        for at in range(_CLUMP**2):
            square = _beside(anchor, at)
            if square != NOWHERE and has(build, CELLS, square):
                _remove(build, CELLS, square)
                taken |= 1 << at
        if choice < 25:
            anchor = _near(anchor, 2, chain)
            for at in range(_CLUMP**2):
                if taken >> at & 1 and anchor != NOWHERE:
                    _add(tables, build, CELLS, _beside(anchor, at))
    if choice >= 32:
        _add_three(tables, build, chain)


@inline
def _add_three(tables: Tables, build: Array, chain: Chain) -> None:
    middle = _on_envelope(build, False, chain)
    if middle == NOWHERE:
        return
    first, second = 2 * below(chain, 2) - 1, _CLUMP * (2 * below(chain, 2) - 1)  # an L
    if below(chain, 3) == 0:
        first = 1 if first > 0 else _CLUMP
        second = -first
    for at in range(3):
        shift = first * (at == 1) + second * (at == 2)
        _add(tables, build, CELLS, _beside(middle, _CLUMP**2 // 2 + shift))


@inline
def _beside(square: int, at: int) -> int:
    """Square number `at` of the clump's box around `square`."""
    reach = _CLUMP // 2
    return square_at((square & 31) + at % _CLUMP - reach, (square >> 5) + at // _CLUMP - reach)


@inline
def _clump(build: Array, square: int) -> int:
    """How many cells the clump's box around `square` holds."""
    cells = 0
    for at in range(_CLUMP**2):
        other = _beside(square, at)
        cells += other != NOWHERE and has(build, CELLS, other)
    return cells


@inline
def _count(build: Array, plane: int) -> int:
    return count_bits(load_plane(build, plane))


@kernel
def _any(build: Array, plane: int, chain: Chain) -> int:
    return nth_square(build, plane, below(chain, _count(build, plane)))


@inline
def _near(square: int, reach: int, chain: Chain) -> int:
    across, along = below(chain, 2 * reach + 1) - reach, below(chain, 2 * reach + 1) - reach
    return square_at((square & 31) + across, (square >> 5) + along)


@kernel
def _add(tables: Tables, build: Array, plane: int, square: int) -> None:
    """With its image, if both fit."""
    if square == NOWHERE or has(build, CELLS, square):
        return
    twin = image(whole(build[SYMMETRY]), square)
    fits = _count(build, plane) + 1 + (twin != square) <= whole(build[GOAL + plane])
    if (
        fits
        and has(tables.planes, USABLE + plane, square)
        and has(tables.planes, USABLE + plane, twin)
    ):
        put(build, plane, square, True)
        put(build, plane, twin, True)


@inline
def _remove(build: Array, plane: int, square: int) -> None:
    if square != NOWHERE:
        put(build, plane, square, False)
        put(build, plane, image(whole(build[SYMMETRY]), square), False)
