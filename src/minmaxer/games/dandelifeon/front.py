"""Of the layouts that score the most, those that no other beats on cells, blockers and steps."""

from typing import Annotated

from minmaxer.games.dandelifeon.model import SECONDS_A_STEP
from minmaxer.games.dandelifeon.tables import BUILD_WORDS, Tables
from minmaxer.jit import Array, Float, Int, copy, inline, kernel

NO_ANSWER = -1.0  # the standing of a layout that pays nothing within the limits
_ROOM = 128
MEMORY = 4096


class FrontMember:
    """A layout on the Pareto front, with its costs."""

    cells: Int
    blockers: Int
    steps: Int
    build: Annotated[Array, "u4", (BUILD_WORDS,)]


class Work:
    """A chain's Pareto front, and its memory of recent scores."""

    standing: Float
    steps_played: Int
    # Recent layouts, by their hash. Most of a layout's neighbours are proposed again and again.
    hashes: Annotated[Array, "u8", (MEMORY,)]
    scores: Annotated[Array, "f8", (MEMORY,)]
    worth: Int  # of the front
    entries: Int
    front: Annotated[Array, FrontMember, (_ROOM,)]


def builds_on_front(work: Work) -> list[Array]:
    return list(work.front["build"][: work.entries])


@inline
def worth_of(tables: Tables, mana: int, cells: int, steps: int) -> int:
    """The score in whole parts, rounded down."""
    if not tables.is_farm:
        return mana
    seconds = steps * SECONDS_A_STEP + cells * tables.cell_seconds + tables.restart_seconds
    return int(mana / seconds * tables.worth_parts)


@inline
def standing_of(worth: int, cells: int, blockers: int, steps: int) -> float:
    """The worth, plus a fraction that ranks layouts of equal worth."""
    cost = (min(cells, 159) * 400 + min(blockers, 399)) * 256 + min(steps, 255)
    return worth + 1 - (cost + 1) / (160 * 400 * 256 + 1)


@kernel
def offer(work: Work, build: Array, worth: int, cells: int, blockers: int, steps: int) -> None:
    """`worth` is at least the front's."""
    if worth > work.worth:
        work.worth, work.entries = worth, 0
    for index in range(work.entries):
        old: FrontMember = work.front[index]
        if old.cells <= cells and old.blockers <= blockers and old.steps <= steps:
            is_equal = old.cells == cells and old.blockers == blockers and old.steps == steps
            if is_equal and _sorts_before(build, old.build):
                copy(build, old.build)
            return
    kept = 0
    for index in range(work.entries):
        old = work.front[index]
        if old.cells < cells or old.blockers < blockers or old.steps < steps:
            work.front[kept] = work.front[index]
            kept += 1
    work.entries = min(kept + 1, _ROOM)
    new: FrontMember = work.front[work.entries - 1]
    new.cells, new.blockers, new.steps = cells, blockers, steps
    copy(build, new.build)


@inline
def _sorts_before(build: Array, other: Array) -> bool:
    """Settles a tie in a way that does not depend on which came first."""
    for word in range(BUILD_WORDS):
        if build[word] != other[word]:
            return bool(build[word] < other[word])
    return False
