"""What the operators share: following a genome, taking a random step, and removing loops."""

import numpy as np

from minmaxer.games.maze.command import Guided
from minmaxer.games.maze.tables import (
    CELLS,
    GENES,
    GOAL,
    HEADER,
    MARKS,
    Grid,
    at,
    fresh_marks,
    length_of,
    set_length,
)
from minmaxer.jit import Array, inline, kernel, whole
from minmaxer.search.chain import Chain, below

SPARE_MARKS = 64
_LOOP_REMOVAL = int(Guided.LOOP_REMOVAL)

# For each set of genes, as bits, its members repeated to fill 12 places.
_MEMBERS = np.array(
    [np.resize([gene for gene in range(4) if bits >> gene & 1] or [0], 12) for bits in range(16)],
    np.int64,
)


@inline
def any_of(chain: Chain, genes: int) -> int:
    """One of the genes whose bits are set."""
    return whole(_MEMBERS[at(genes), at(below(chain, 12))])


@kernel
def trace(grid: Grid, build: Array, work: Array) -> int:
    """Lists the walk's cells in `CELLS`, and marks each with its step plus the number returned.

    `SPARE_MARKS` numbers from that one on are also free for use in `SEEN`.
    """
    length, cells, marks = length_of(build), work[CELLS], work[MARKS]
    first, cell = fresh_marks(work, length + SPARE_MARKS), grid.start
    cells[0], marks[cell] = cell, first
    for step in range(1, length + 1):
        cell += grid.steps[build[at(HEADER + step - 1)]]
        cells[at(step)] = cell
        marks[at(cell)] = first + step
    return first


@inline
def arrives(grid: Grid, build: Array, work: Array) -> bool:
    """Whether the walk that was just traced ends on a goal."""
    return (whole(grid.exits[work[CELLS, length_of(build)]]) & GOAL) != 0


@kernel
def append(work: Array, count: int, build: Array, begin: int, end: int) -> int:
    """Adds a stretch of `build` to the `count` genes in `GENES`. Returns the new count."""
    genes = work[GENES]
    for offset in range(end - begin):
        genes[at(count + offset)] = build[at(HEADER + begin + offset)]
    return count + end - begin


@kernel
def adopt_walk(work: Array, count: int, build: Array) -> None:
    genes = work[GENES]
    for index in range(count):
        build[at(HEADER + index)] = genes[at(index)]
    set_length(build, count)


@kernel
def adopt_route(grid: Grid, work: Array, count: int, build: Array) -> None:
    """Like `adopt_walk`, up to the goal. Loop removal drops all between two visits to a cell."""
    genes, cells, marks = work[GENES], work[CELLS], work[MARKS]
    first, cell, length = fresh_marks(work, count + 1), grid.start, 0
    cells[0], marks[cell] = cell, first
    for index in range(count):
        if grid.exits[at(cell)] & GOAL:
            break
        gene = whole(genes[at(index)])
        cell += grid.steps[at(gene)]
        earlier = whole(marks[at(cell)]) - first
        if 0 <= earlier <= length and cells[at(earlier)] == cell and grid.guided & _LOOP_REMOVAL:
            length = earlier
        else:
            build[at(HEADER + length)] = gene
            length += 1
            cells[at(length)] = cell
            marks[at(cell)] = first + length
    set_length(build, length)
