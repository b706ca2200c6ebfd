"""The top of the search tree, where many starts lead to the same board and so are searched once.

Most small patterns soon run the same course, if a step or two apart: four cells have a fifth as
many different boards with two blockers as there are ways to reach them. So the first two levels are
listed and merged. A merged branch may put a blocker wherever any of its origins may, and it has the
clock of the earliest. It thus stands for more than all its origins' layouts. What it seems to pay
is only a reason to play those layouts from their cells.
"""

from typing import Annotated, NamedTuple

import numpy as np

from minmaxer.games.dandelifeon.model import STORE
from minmaxer.games.dandelifeon.rules import due_on, is_harvest, mana_for, run
from minmaxer.games.dandelifeon.squares import NOWHERE, lowest_bit, put, square_at
from minmaxer.games.dandelifeon.tables import (
    AVOIDED,
    BLOCKERS,
    CELLS,
    MIDDLE_NINE,
    OPEN,
    Tables,
)
from minmaxer.games.dandelifeon.tree import (
    BOARD,
    SEEN,
    UNTRIED,
    Level,
    Tree,
    descend,
    place_of,
    play_next,
    set_root,
)
from minmaxer.jit import Array, Int, inline, kernel, rarely, whole
from minmaxer.jit.plane import WORDS, Plane, count_bits, is_empty, load_plane, store_plane

PLACED = 3  # after the planes of the tree, a branch has that of its blockers
FIRST_BLOCKER, LATER_BLOCKERS = range(2)
LIST_FIRST, LIST_NEXT, SEARCH, PLAY = range(4)  # what `work_on` can do
MOST_CHILDREN = 625
_LAYOUTS_AT_A_TIME = 50_000
_ONE_SQUARE = np.packbits(np.eye(32 * WORDS, dtype=bool), bitorder="little").view("<u4")  # planes


class Branch:
    """A board with its first blockers, on the step of the last one."""

    planes: Annotated[Array, "u4", (4 * WORDS,)]
    step: Int
    latest: Int  # the step on which the slowest of its origins has this board
    spent: Int  # blockers
    origin: Int  # a start's number, or that of a branch on the level above


class Cursor:
    """How far a list of starts or branches has been worked through."""

    task: Int
    at: Int
    end: Int
    stride: Int
    listed: Int
    is_within: Annotated[bool, "?"]  # a branch
    layouts_before: Int  # that branch
    wanted: Int  # mana, for which the search pauses
    promise: Int  # the most that the last layout's origins may pay


class Starts(NamedTuple):
    """Families of patterns, and their places on the board."""

    squares: Array  # x and y: for each family those that are due, and then the shared ones
    ends: Array  # of those lists, after a 0
    places: Array  # a family, and how far it is moved right and down


def work_on(
    tree: Tree, cursor: Cursor, first: Array, starts: Starts, source: Array, target: Array
) -> None:
    """One entry point for all tasks, which compiles sooner than four."""
    if cursor.task == LIST_FIRST:
        _list_first(tree, cursor, first, starts, target)
    elif cursor.task == LIST_NEXT:
        _list_next(tree, cursor, source, target)
    elif cursor.task == SEARCH:
        _search(tree, cursor, source)
    else:
        cells, blockers = load_plane(tree.build, CELLS), load_plane(tree.build, BLOCKERS)
        tree.walk.mana, tree.walk.steps, _, _ = run(tree.tables, cells, blockers, 0)


@kernel
def _list_first(tree: Tree, cursor: Cursor, first: Array, starts: Starts, target: Array) -> None:
    """The starts' boards when the first blocker is due, or without one, after step 1."""
    tables, blockers = tree.tables, load_plane(first, FIRST_BLOCKER)
    later, free = load_plane(first, LATER_BLOCKERS), load_plane(tables.planes, OPEN)
    while cursor.at < cursor.end and cursor.listed < len(target):
        branch: Branch = target[cursor.listed]
        _place(starts, cursor.at, branch.planes)
        due, seen = load_plane(branch.planes, BOARD), load_plane(branch.planes, SEEN)
        step = 1
        if not is_empty(blockers):
            due, seen, step = _until_due(tables, due, seen, blockers)
        if step:
            store_plane(branch.planes, BOARD, due if is_empty(blockers) else due & free & ~blockers)
            store_plane(branch.planes, SEEN, seen | due)
            store_plane(branch.planes, UNTRIED, due & ~seen & later)
            store_plane(branch.planes, PLACED, blockers)
            branch.step = branch.latest = step
            branch.spent, branch.origin = count_bits(blockers), cursor.at
            cursor.listed += 1
        cursor.at += 1


@inline
def _place(starts: Starts, number: int, planes: Array) -> None:
    family, right, down = starts.places[number]
    planes[: 2 * WORDS] = 0
    for plane in (BOARD, SEEN):
        part = 2 * whole(family) + plane
        for at in range(starts.ends[part], starts.ends[part + 1]):
            x, y = starts.squares[at]
            square = square_at(whole(x) + whole(right), whole(y) + whole(down))
            if square != NOWHERE:
                put(planes, plane, square, True)


@inline
def _until_due(tables: Tables, due: Plane, seen: Plane, wanted: Plane) -> tuple[Plane, Plane, int]:
    """From step 1. The step is 0 if the run ends before the wanted squares are due."""
    free, avoided = load_plane(tables.planes, OPEN), load_plane(tables.planes, AVOIDED)
    before = board = due ^ due
    for step in range(1, tables.most_steps + 1):
        if is_harvest(tables, due, step) or not is_empty(seen & wanted):
            break
        if not is_empty(due & wanted):
            return due, seen, step
        repeats = is_empty(due & free ^ before) and tables.most_steps <= tables.last_survival
        before, board = board, due & free
        if repeats or is_empty(board) or not is_empty(board & avoided):
            break
        seen |= due
        due = due_on(tables, board, step + 1)
    return due, seen, 0


@kernel
def _list_next(tree: Tree, cursor: Cursor, source: Array, target: Array) -> None:
    """The branches' children."""
    while cursor.at < cursor.end and cursor.listed + MOST_CHILDREN <= len(target):
        parent: Branch = source[cursor.at]
        _enter(tree, parent)
        _play_next(tree)
        while descend(tree, 0):
            child: Branch = target[cursor.listed]
            level: Level = tree.levels[1]
            at, blockers = place_of(tree.tables, 1, level.step), load_plane(tree.build, BLOCKERS)
            for plane in (BOARD, SEEN, UNTRIED):
                store_plane(child.planes, plane, load_plane(tree.history, at + plane))
            store_plane(child.planes, BOARD, load_plane(child.planes, BOARD) & ~blockers)
            store_plane(child.planes, PLACED, blockers)
            child.step, child.latest = level.step, level.step + parent.latest - parent.step
            child.spent, child.origin = level.spent, cursor.at
            cursor.listed += 1
        cursor.at += 1


@kernel
def _search(tree: Tree, cursor: Cursor, source: Array) -> None:
    """Pauses now and then, and at a layout that promises the wanted mana."""
    tables, walk = tree.tables, tree.walk
    pause_at, cursor.promise = walk.layouts + _LAYOUTS_AT_A_TIME, 0
    while cursor.at < cursor.end and walk.layouts < pause_at and cursor.promise < cursor.wanted:
        branch: Branch = source[cursor.at]
        board = load_plane(branch.planes, BOARD)
        if not cursor.is_within:
            cursor.is_within, cursor.layouts_before = True, walk.layouts
            _enter(tree, branch)
            if is_harvest(tables, board, branch.step):
                paid = board & load_plane(tables.planes, MIDDLE_NINE)
                cursor.promise = mana_for(tables, paid, branch.step)
        elif _play_next(tree):
            cursor.promise = _promise(tables, walk.mana, walk.steps, branch.latest - branch.step)
            if tree.levels[walk.depth].spent + 1 == tables.most_blockers:
                _sift_leaves(tree, branch.latest - branch.step, cursor.wanted)
        else:
            cursor.at, cursor.is_within = cursor.at + cursor.stride, False


@kernel
def _sift_leaves(tree: Tree, delay: int, wanted: int) -> None:
    """Plays the children of a layout that has one blocker left, and keeps only the promising ones.

    Nearly all layouts are such leaves, and this spares them the bookkeeping of the tree.
    """
    tables, history, walk = tree.tables, tree.history, tree.walk
    level: Level = tree.levels[walk.depth]
    blockers = load_plane(tree.build, BLOCKERS)
    for step in range(level.step, level.last_step + 1):
        at = place_of(tables, walk.depth, step)
        if is_empty(load_plane(history, at + UNTRIED)):
            continue
        first_word, filled = (at + UNTRIED) * WORDS, 0
        for word in range(WORDS):
            filled |= whole(history[first_word + word] != 0) << word
        while filled:
            word = lowest_bit(filled)
            bits, kept, filled = whole(history[first_word + word]), 0, filled & filled - 1
            while bits:
                blocker = load_plane(_ONE_SQUARE, 32 * word + lowest_bit(bits))
                board = load_plane(history, at + BOARD) & ~blocker
                mana, steps, _, _ = run(tables, board, blockers | blocker, step)
                if rarely(_promise(tables, mana, steps, delay) >= wanted):
                    kept |= bits & -bits
                else:
                    walk.layouts, walk.board_steps = (
                        walk.layouts + 1,
                        walk.board_steps + steps - step,
                    )
                bits &= bits - 1
            history[first_word + word] = kept


@kernel
def _play_next(tree: Tree) -> bool:
    return play_next(tree)


@inline
def _promise(tables: Tables, mana: int, steps: int, delay: int) -> int:
    """What the same harvest pays `delay` steps later, or at the limit."""
    if mana == 0 or mana == STORE:
        return mana
    latest = min(steps + delay, tables.most_steps, tables.oldest_paid)
    return min(STORE, mana // min(steps, tables.oldest_paid) * latest)


@inline
def _enter(tree: Tree, branch: Branch) -> None:
    board, seen = load_plane(branch.planes, BOARD), load_plane(branch.planes, SEEN)
    store_plane(tree.build, BLOCKERS, load_plane(branch.planes, PLACED))
    set_root(tree, board, seen, load_plane(branch.planes, UNTRIED), branch.step, branch.spent)
