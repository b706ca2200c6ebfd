"""Every useful set of mirrored blockers for one start, depth first.

A blocker matters only from the step on which its square is first due to come alive. So a layout's
children each add one blocker on such a square, later in time or in order than its own last
one, and play on from that step. Each useful set is met once.
"""

from typing import NamedTuple

import numpy as np

from minmaxer.games.dandelifeon.front import NO_ANSWER, Work, offer, standing_of
from minmaxer.games.dandelifeon.model import MIDDLE
from minmaxer.games.dandelifeon.rules import due_on, is_harvest, run
from minmaxer.games.dandelifeon.squares import NOWHERE, image, nth_square, put
from minmaxer.games.dandelifeon.tables import (
    BLOCKERS,
    BUILD_WORDS,
    CELLS,
    MIRROR,
    OPEN,
    USABLE,
    Tables,
    image_of,
)
from minmaxer.jit import Array, Int, inline, kernel, new_record, new_records
from minmaxer.jit.plane import (
    WORDS,
    count_bits,
    is_empty,
    load_plane,
    plane_of,
    squares_of,
    store_plane,
)

_BOARD, _SEEN, _UNTRIED = range(3)  # the planes kept for each step of each level
_HALF, _AXIS = range(2)
_LAYOUTS_AT_A_TIME = 50_000


class Level:
    """One layout on the way down the search tree."""

    step: Int  # whose squares are being tried
    last_step: Int
    square: Int  # blocked for the level below
    spent: Int  # blockers


class Walk:
    """Where the depth-first search stands, so that it can pause."""

    depth: Int  # below 0 between two starts
    layouts: Int  # played so far


class Tree(NamedTuple):
    """All that one thread needs to search the blockers of a start."""

    tables: Tables
    sides: Array
    levels: Array
    history: Array
    build: Array
    hits: Array  # layouts of full mana, by blockers and step
    walk: Walk


def sides_of(tables: Tables) -> Array:
    """The squares that can be blocked with their image: in the left half, and on the axis."""
    usable, sides = (
        set(squares_of(load_plane(tables.planes, USABLE))),
        np.zeros(2 * WORDS, np.uint32),
    )
    paired = [square for square in usable if image_of(MIRROR, *square) in usable]
    for side, columns in ((_HALF, range(MIDDLE + 1)), (_AXIS, [MIDDLE])):
        store_plane(sides, side, plane_of(square for square in paired if square[0] in columns))
    return sides


def new_tree(tables: Tables) -> Tree:
    depth, steps = tables.most_blockers + 1, tables.most_steps + 1
    history, build = (
        np.zeros(depth * steps * 3 * WORDS, np.uint32),
        np.zeros(BUILD_WORDS, np.uint32),
    )
    hits, walk = np.zeros((depth, steps), np.int64), new_record(Walk)
    walk.depth = -1
    return Tree(tables, sides_of(tables), new_records(Level, depth), history, build, hits, walk)


def search_start(tree: Tree, work: Work) -> bool:
    """From the cells of `tree.build`. False if it has paused, and must be called again."""
    pause_at = tree.walk.layouts + _LAYOUTS_AT_A_TIME
    while tree.walk.layouts < pause_at:
        if not play_next(tree, work):
            return True
    return False


@inline
def play_next(tree: Tree, work: Work) -> bool:
    """Plays the next layout, and leaves it in `tree.build`. False if this start has no more."""
    tables, history, build, depth = tree.tables, tree.history, tree.build, tree.walk.depth
    if depth < 0:
        cells = load_plane(build, CELLS)
        for plane in (_BOARD, _SEEN):
            store_plane(history, plane, cells)
        store_plane(history, _UNTRIED, cells ^ cells)
        tree.levels[0].step = tree.levels[0].spent = 0
    else:
        while depth >= 0 and not _block_next(tree, depth):
            depth -= 1
        if depth < 0:
            tree.walk.depth = depth
            return False
        level: Level = tree.levels[depth]
        below: Level = tree.levels[depth + 1]
        below.step = level.step
        below.spent = level.spent + 1 + (level.square & 31 != MIDDLE)
        source, target = _place(tables, depth, level.step), _place(tables, depth + 1, level.step)
        for plane in (_BOARD, _SEEN, _UNTRIED):
            store_plane(history, target + plane, load_plane(history, source + plane))
    tree.walk.depth = depth + 1
    _visit(tree, work, depth + 1)
    return True


@inline
def _block_next(tree: Tree, depth: int) -> bool:
    """Moves this level's blocker on to its next square. False if none is left."""
    level: Level = tree.levels[depth]
    if level.square != NOWHERE:
        _block(tree.build, level.square, False)
    level.square = NOWHERE
    while level.step <= level.last_step:
        untried = _place(tree.tables, depth, level.step) + _UNTRIED
        if not is_empty(load_plane(tree.history, untried)):
            level.square = nth_square(tree.history, untried, 0)
            put(tree.history, untried, level.square, False)
            _block(tree.build, level.square, True)
            return True
        level.step += 1
    return False


@inline
def _place(tables: Tables, depth: int, step: int) -> int:
    return 3 * (depth * (tables.most_steps + 1) + step)


@inline
def _block(build: Array, square: int, is_set: bool) -> None:
    put(build, BLOCKERS, square, is_set)
    put(build, BLOCKERS, image(MIRROR, square), is_set)


@inline
def _visit(tree: Tree, work: Work, depth: int) -> None:
    level: Level = tree.levels[depth]
    mana, steps = _play(tree.tables, tree.sides, tree.history, tree.build, level, depth)
    tree.walk.layouts += 1
    work.steps_played += steps - level.step
    tree.hits[level.spent, steps] += mana == tree.tables.top_mana
    work.standing = NO_ANSWER
    if mana and mana >= work.mana:
        cells = count_bits(load_plane(tree.build, CELLS))
        work.standing = standing_of(mana, cells, level.spent, steps)
        offer(work, tree.build, mana, cells, level.spent, steps)


@kernel
def _play(
    tables: Tables, sides: Array, history: Array, build: Array, level: Level, depth: int
) -> tuple[int, int]:
    """Plays on from the level's step, and notes the squares on which its children may block."""
    blockers, at = load_plane(build, BLOCKERS), _place(tables, depth, level.step)
    free = load_plane(tables.planes, OPEN) & ~blockers
    board, seen = load_plane(history, at + _BOARD) & free, load_plane(history, at + _SEEN)
    mana, steps, _ = run(tables, board, blockers, level.step)
    level.square, level.last_step = NOWHERE, -1
    spare = tables.most_blockers - level.spent
    if spare:
        allowed = load_plane(sides, _HALF if spare > 1 else _AXIS)
        store_plane(history, at + _BOARD, board)
        store_plane(history, at + _UNTRIED, load_plane(history, at + _UNTRIED) & allowed)
        level.last_step = level.step
        for step in range(level.step + 1, steps + 1):
            due, at = due_on(tables, board, step), at + 3
            if is_harvest(tables, due, step):
                break
            board, level.last_step = due & free, step
            store_plane(history, at + _BOARD, board)
            store_plane(history, at + _UNTRIED, due & ~seen & allowed)
            seen |= due
            store_plane(history, at + _SEEN, seen)
    return mana, steps
