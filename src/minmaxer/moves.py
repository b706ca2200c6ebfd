"""Ready-made moves and crossovers for a game of your own. They work compiled and in plain Python.

Each changes `build` in place. A crossover mixes a part of `other` into it.
"""

from typing import Any as _Any

import numpy as _np

from minmaxer.plugins.game import Dice as _Dice

__all__ = [
    "block_crossover",
    "cycle_crossover",
    "exchange",
    "flip",
    "insert",
    "order_crossover",
    "repaint",
    "reverse",
    "reverse_between",
    "shuffle",
    "subset_crossover",
    "swap",
    "swap_neighbours",
    "two_places",
    "uniform_crossover",
]


def two_places(count: int, dice: _Dice) -> tuple[int, int]:
    """Two different places below `count`, the lower first. With only one place, that one twice."""
    if count < 2:
        return 0, 0
    first, second = dice.below(count), dice.below(count - 1)
    second += second >= first
    return min(first, second), max(first, second)


# For a permutation: a build of one dimension, whose entries may only change their order.


def swap(build: _Any, dice: _Dice) -> None:
    """Two entries change places. It suits a grid too."""
    entries = build.flat
    first, second = two_places(len(entries), dice)
    entries[first], entries[second] = entries[second], entries[first]


def reverse(build: _Any, dice: _Dice) -> None:
    """Turns a stretch around. In a route, that is the 2-opt move."""
    first, last = two_places(len(build), dice)
    reverse_between(build, first, last)


def reverse_between(build: _Any, first: int, last: int) -> None:
    """Turns around the entries from place `first` to place `last`, both included."""
    while first < last:
        build[first], build[last] = build[last], build[first]
        first, last = first + 1, last - 1


def insert(build: _Any, dice: _Dice) -> None:
    """Takes one entry out, and puts it back elsewhere."""
    source, target = two_places(len(build), dice)
    if dice.below(2):
        source, target = target, source
    entry, step = build[source], 1 if source < target else -1
    for place in range(source, target, step):
        build[place] = build[place + step]
    build[target] = entry


def shuffle(build: _Any, dice: _Dice) -> None:
    """Puts all entries in a random order, for `randomize`. It suits a subset or a grid too."""
    entries = build.flat
    for place in range(len(entries) - 1, 0, -1):
        other = dice.below(place + 1)
        entries[place], entries[other] = entries[other], entries[place]


def order_crossover(build: _Any, other: _Any, dice: _Dice) -> None:
    """A stretch takes the order that its entries have in `other`. For when the order matters."""
    first, last = two_places(len(build), dice)
    for entry in other:
        for place in range(first, last + 1):
            if build[place] == entry:
                build[first], build[place] = build[place], build[first]
                first += 1
                break


def cycle_crossover(build: _Any, other: _Any, dice: _Dice) -> None:
    """Each entry stays where one of the parents has it. For when the places matter."""
    is_done = build == other
    for start in range(len(build)):
        is_taken, place, leaving = dice.below(2) == 1, start, build[start]
        while not is_done[place]:
            is_done[place], coming = True, other[place]
            if is_taken:
                build[place] = coming
            if coming != leaving:
                place = int(_np.argmax((build == coming) & ~is_done))


# For a subset: a build of 0 and 1, of any shape.


def flip(build: _Any, dice: _Dice) -> None:
    """Adds one member, or drops one."""
    entries = build.flat
    place = dice.below(len(entries))
    entries[place] = not entries[place]


def exchange(build: _Any, dice: _Dice) -> None:
    """Drops one member and adds another, so that their number stays."""
    entries = build.flat
    members = 0
    for place in range(len(entries)):
        members += entries[place] != 0
    if members == 0 or members == len(entries):
        return
    leaving, coming = dice.below(members), dice.below(len(entries) - members)
    for place in range(len(entries)):
        if entries[place]:
            entries[place], leaving = leaving != 0, leaving - 1
        else:
            entries[place], coming = coming == 0, coming - 1


def subset_crossover(build: _Any, other: _Any, dice: _Dice) -> None:
    """Keeps the parents' shared members, and draws the rest from their others, to the same size."""
    entries, others = build.reshape(-1), other.reshape(-1)
    places = _np.flatnonzero(entries != others)
    wanted = _np.count_nonzero(entries[places])
    for index in range(len(places)):
        is_member = dice.below(len(places) - index) < wanted
        entries[places[index]] = is_member
        wanted -= is_member


def uniform_crossover(build: _Any, other: _Any, dice: _Dice) -> None:
    """A coin decides whose entry each place gets. It suits a grid too."""
    entries, others = build.reshape(-1), other.reshape(-1)
    for place in range(len(entries)):
        if dice.below(2):
            entries[place] = others[place]


# For a grid: a build of rows and columns.


def repaint(build: _Any, kinds: int, dice: _Dice) -> None:
    """Gives one square another number, from 0 to `kinds` - 1. It suits a build of any shape."""
    entries = build.flat
    place = dice.below(len(entries))
    if kinds > 1:
        kind = dice.below(kinds - 1)
        entries[place] = kind + (kind >= entries[place])


def swap_neighbours(build: _Any, dice: _Dice) -> None:
    """Two squares that share a side change places."""
    rows, columns = build.shape
    across, down = rows * (columns - 1), (rows - 1) * columns
    if across + down == 0:
        return
    is_down = int(dice.below(across + down) < down)
    row, column = dice.below(rows - is_down), dice.below(columns - 1 + is_down)
    other_row, other_column = row + is_down, column + 1 - is_down
    entry = build[row, column]
    build[row, column] = build[other_row, other_column]
    build[other_row, other_column] = entry


def block_crossover(build: _Any, other: _Any, dice: _Dice) -> None:
    """Copies a rectangle of `other`."""
    top, bottom = two_places(build.shape[0] + 1, dice)
    left, right = two_places(build.shape[1] + 1, dice)
    for row in range(top, bottom):
        for column in range(left, right):
            build[row, column] = other[row, column]
