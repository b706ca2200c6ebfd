"""The mutation of a walk that has not found the goal. It does not know where the goal is."""

from minmaxer.games.maze.moves.walks import adopt_route, adopt_walk, any_of, append
from minmaxer.games.maze.tables import (
    CELLS,
    GENES,
    GOAL,
    HEADER,
    MARKS,
    STRETCH,
    Grid,
    at,
    length_of,
)
from minmaxer.jit import Array, inline, kernel, whole
from minmaxer.search.chain import Chain, below

_FIRST_CELLS = 16  # the most that one mutation adds to an empty walk
_GROWTH = 4  # and one more for so many of the walk's steps


@kernel
def explore(grid: Grid, build: Array, work: Array, chain: Chain, first: int) -> None:
    """From a random point of the traced walk on, adds side trips into cells that it has missed.

    A new cell costs at most two genes, there and back, so the build always has room.
    """
    length, cells, marks, genes = length_of(build), work[CELLS], work[MARKS], work[GENES]
    wanted = 1 + below(chain, _FIRST_CELLS + length // _GROWTH)
    begin = below(chain, length + 1)
    for _ in range(length):
        if _untrodden(grid, marks, first, whole(cells[begin])):
            break
        begin = begin - 1 if begin else length

    count, trail = append(work, 0, build, 0, begin), work[STRETCH]
    step, cell, depth = begin, whole(cells[begin]), 0
    while wanted or (depth and step < length):
        choices = _untrodden(grid, marks, first, cell) if wanted else 0
        if choices:
            gene = any_of(chain, choices)
            if depth and choices >> whole(trail[depth - 1]) & 1 and below(chain, 2):
                gene = whole(trail[depth - 1])  # straight on
            trail[depth] = gene
            depth += 1
            wanted -= 1
        elif depth:
            depth -= 1
            gene = whole(trail[depth]) ^ 2
        elif step < length:
            gene = whole(build[HEADER + step])
            step += 1
        else:
            break
        genes[count] = gene
        count += 1
        cell += grid.steps[at(gene)]
        marks[at(cell)] = first
        if grid.exits[at(cell)] & GOAL:
            adopt_route(grid, work, count, build)
            return
    adopt_walk(work, append(work, count, build, step, length), build)


@inline
def _untrodden(grid: Grid, marks: Array, first: int, cell: int) -> int:
    """The genes, as bits, that lead from `cell` to one that the walk has not been in."""
    exits, choices = whole(grid.exits[at(cell)]), 0
    for gene in range(4):
        leads_on = exits >> gene & 1
        beside = cell + (grid.steps[gene] & -leads_on)
        choices |= (leads_on & whole(marks[at(beside)] < first)) << gene
    return choices
