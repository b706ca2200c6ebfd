"""The maze, a genome and a chain's scratch space as flat arrays."""

from typing import NamedTuple

import numpy as np

from minmaxer.games.maze.command import Guided
from minmaxer.games.maze.model import OFFSETS, Kind, Maze
from minmaxer.jit import Array, inline, kernel, whole

# In a cell's `exits`, bit g says that gene g leads on, and bit OUTER + g that it meets the edge.
OUTER = 4
GOAL = 1 << 8

HEADER = 4  # a build's first bytes hold the number of its genes

# The rows of `work`. The first two are indexed by cell, and the others by step.
MARKS, SEEN, CELLS, GENES, STRETCH = range(5)
_LAST_MARK = 2**31 - 1


class Grid(NamedTuple):
    """All that a search knows of the maze. Cells are numbered row by row."""

    exits: Array
    steps: Array  # what each gene adds to a cell's number
    start: int
    free_cells: int
    classic_genes: int  # the length of every genome under --classic, or else 0
    classic_redraws: int
    first_genes: int  # the length of a random genome of the textbook's, or else 0
    guided: int  # the bits of the guided operators that are in use


def grid_for(maze: Maze) -> Grid:
    sheet, free = maze.sheet, maze.sheet.free
    height, width = free.shape
    inner = np.ones_like(free)
    if sheet.kind != Kind.MICROMOUSE:  # whose outer wall is not made of cells
        inner[[0, -1]] = inner[:, [0, -1]] = False
    exits = np.zeros(free.shape, np.uint16)
    for gene, (down, right) in enumerate(OFFSETS):
        beside = np.s_[1 + down : 1 + down + height, 1 + right : 1 + right + width]
        leads_on = free & np.pad(free, 1)[beside]
        if sheet.kind == Kind.MICROMOUSE:
            leads_on &= ~sheet.walls[1 + down :: 2, 2 + 2 * right :: 4][:height, :width]
        exits[leads_on] |= 1 << gene
        exits[~leads_on & ~np.pad(inner, 1)[beside]] |= 1 << (OUTER + gene)
    exits[tuple(np.transpose(maze.goals))] |= GOAL
    steps = np.array([down * width + right for down, right in OFFSETS], np.int64)
    start = maze.start[0] * width + maze.start[1]
    return Grid(exits.ravel(), steps, start, int(free.sum()), 0, 0, 0, int(~Guided(0)))


def room_for(grid: Grid) -> int:
    """The most genes that a search needs: enough to enter each cell and come back from it."""
    return grid.classic_genes or grid.first_genes + 2 * grid.free_cells


def new_build(genes: Array, room: int = 0) -> Array:
    build = np.zeros(HEADER + max(room, len(genes)), np.uint8)
    build[HEADER : HEADER + len(genes)] = genes
    set_length(build, len(genes))
    return build


def genes_in(build: Array) -> Array:
    return build[HEADER : HEADER + length_of(build)]


def new_work(grid: Grid) -> Array:
    """The system lends zeroed memory a page at a time, so only what walks touch is really used."""
    return np.zeros((STRETCH + 1, max(len(grid.exits), 2 * grid.free_cells) + 2), np.int32)


@inline
def at(index: int) -> np.uint64:
    """An index that compiled code need not test for being negative."""
    return np.uint64(index)


@inline
def length_of(build: Array) -> int:
    low = whole(build[0]) | whole(build[1]) << 8
    return low | whole(build[2]) << 16 | whole(build[3]) << 24


@inline
def set_length(build: Array, length: int) -> None:
    for byte in range(HEADER):
        build[byte] = length >> 8 * byte & 255


@kernel
def fresh_marks(work: Array, count: int) -> int:
    """The first of `count` numbers that are higher than any in `MARKS` and `SEEN`.

    So nothing has to be wiped between two walks, and a walk's cost does not depend on the maze.
    """
    first = whole(work[MARKS, -1]) + 1
    if first + count > _LAST_MARK:
        for cell in range(work.shape[1]):
            work[MARKS, cell] = work[SEEN, cell] = 0
        first = 1
    work[MARKS, -1] = first + count - 1
    return first
