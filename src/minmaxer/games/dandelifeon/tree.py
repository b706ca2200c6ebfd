"""Every useful set of blockers for one board, depth first.

A blocker matters only from the step on which its square is first due to come alive. So a layout's
children each add one blocker on such a square, later in time or in order than its own last
one, and play on from that step. Each useful set is met once. Under a symmetry, a blocker comes
with its image.
"""

from typing import NamedTuple

import numpy as np

from minmaxer.games.dandelifeon.rules import due_on, is_harvest, run
from minmaxer.games.dandelifeon.squares import NOWHERE, image, nth_square, put
from minmaxer.games.dandelifeon.tables import (
    AXIS,
    BLOCKERS,
    BUILD_WORDS,
    HALF,
    OPEN,
    SYMMETRY,
    Tables,
)
from minmaxer.jit import Array, Int, inline, kernel, new_record, new_records, whole
from minmaxer.jit.plane import WORDS, Plane, is_empty, load_plane, store_plane

# The planes that are kept for each step of each level: the live cells, the squares that have been
# due by then, and those first due on this step that have yet to get a blocker.
BOARD, SEEN, UNTRIED = range(3)


class Level:
    """One layout on the way down the search tree."""

    step: Int  # whose squares are being tried
    last_step: Int
    square: Int  # blocked for the level below
    spent: Int  # blockers


class Walk:
    """Where the depth-first search stands, so that it can pause."""

    depth: Int  # below 0 until the root is played
    layouts: Int  # played so far
    board_steps: Int
    mana: Int  # of the last layout
    steps: Int


class Tree(NamedTuple):
    """All that one thread needs to search the blockers of a board."""

    tables: Tables
    levels: Array
    history: Array
    build: Array  # holds the blockers and the symmetry
    walk: Walk


def new_tree(tables: Tables) -> Tree:
    depth, steps = tables.most_blockers + 1, tables.most_steps + 1
    history = np.zeros(depth * steps * 3 * WORDS, np.uint32)
    build = np.zeros(BUILD_WORDS, np.uint32)
    return Tree(tables, new_records(Level, depth), history, build, new_record(Walk))


@inline
def set_root(tree: Tree, board: Plane, seen: Plane, untried: Plane, step: int, spent: int) -> None:
    """The board after `step`, with the blockers of `tree.build`."""
    at = place_of(tree.tables, 0, step)
    store_plane(tree.history, at + BOARD, board)
    store_plane(tree.history, at + SEEN, seen)
    store_plane(tree.history, at + UNTRIED, untried)
    tree.levels[0].step, tree.levels[0].spent, tree.walk.depth = step, spent, -1


@inline
def play_next(tree: Tree) -> bool:
    """Plays the next layout, and leaves its blockers in `tree.build`. False if none is left."""
    depth, walk = tree.walk.depth, tree.walk
    if depth >= 0:
        while depth >= 0 and not descend(tree, depth):
            depth -= 1
        if depth < 0:
            return False
    walk.depth = depth + 1
    level: Level = tree.levels[walk.depth]
    walk.mana, walk.steps = _play(tree.tables, tree.history, tree.build, level, walk.depth)
    walk.layouts += 1
    walk.board_steps += walk.steps - level.step
    return True


@inline
def descend(tree: Tree, depth: int) -> bool:
    """Moves this level's blocker to its next square, if any, and sets up the level below."""
    level: Level = tree.levels[depth]
    if level.square != NOWHERE:
        _block(tree.build, level.square, False)
    level.square = NOWHERE
    while level.step <= level.last_step:
        at = place_of(tree.tables, depth, level.step)
        if not is_empty(load_plane(tree.history, at + UNTRIED)):
            level.square = nth_square(tree.history, at + UNTRIED, 0)
            target = place_of(tree.tables, depth + 1, level.step)
            for plane in (BOARD, SEEN, UNTRIED):
                store_plane(tree.history, target + plane, load_plane(tree.history, at + plane))
            put(tree.history, at + UNTRIED, level.square, False)
            put(tree.history, target + UNTRIED, level.square, False)
            below: Level = tree.levels[depth + 1]
            below.step = level.step
            below.spent = level.spent + _block(tree.build, level.square, True)
            return True
        level.step += 1
    return False


@inline
def place_of(tables: Tables, depth: int, step: int) -> int:
    return 3 * (depth * (tables.most_steps + 1) + step)


@inline
def _block(build: Array, square: int, is_set: bool) -> int:
    """Returns the number of squares."""
    twin = image(whole(build[SYMMETRY]), square)
    put(build, BLOCKERS, square, is_set)
    put(build, BLOCKERS, twin, is_set)
    return 1 + (twin != square)


@kernel
def _play(
    tables: Tables, history: Array, build: Array, level: Level, depth: int
) -> tuple[int, int]:
    """Plays on from the level's step, and notes the squares on which its children may block."""
    blockers, at = load_plane(build, BLOCKERS), place_of(tables, depth, level.step)
    free = load_plane(tables.planes, OPEN) & ~blockers
    board, seen = load_plane(history, at + BOARD) & free, load_plane(history, at + SEEN)
    mana, steps, _, _ = run(tables, board, blockers, level.step)
    level.square, level.last_step = NOWHERE, -1
    spare = tables.most_blockers - level.spent
    if spare:
        allowed = load_plane(tables.planes, (HALF if spare > 1 else AXIS) + whole(build[SYMMETRY]))
        store_plane(history, at + BOARD, board)
        store_plane(history, at + UNTRIED, load_plane(history, at + UNTRIED) & allowed)
        level.last_step = level.step
        for step in range(level.step + 1, steps + 1):
            due, at = due_on(tables, board, step), at + 3
            if is_harvest(tables, due, step):
                break
            board, level.last_step = due & free, step
            store_plane(history, at + BOARD, board)
            store_plane(history, at + UNTRIED, due & ~seen & allowed)
            seen |= due
            store_plane(history, at + SEEN, seen)
    return mana, steps
