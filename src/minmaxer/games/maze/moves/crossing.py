"""Crossover where two walks meet."""

from minmaxer.games.maze.moves.walks import adopt_route, adopt_walk, append, arrives, trace
from minmaxer.games.maze.rules import tally
from minmaxer.games.maze.tables import GENES, GOAL, HEADER, MARKS, Grid, at, length_of
from minmaxer.jit import Array, kernel, whole
from minmaxer.search.chain import Chain, below


@kernel
def cross(
    grid: Grid, mother: Array, father: Array, child: Array, work: Array, chain: Chain
) -> None:
    first = trace(grid, father, work)
    if not arrives(grid, father, work):
        _join(grid, mother, father, child, work, chain, first)
        return
    marks, length = work[MARKS], length_of(mother)
    cell, count = grid.start, 0
    hers = his = 0  # their steps at the last meeting
    for step in range(1, length + 1):
        cell += grid.steps[mother[at(HEADER + step - 1)]]
        meeting = whole(marks[at(cell)]) - first
        if step == length and grid.exits[cell] & GOAL:
            meeting = length_of(father)  # any goal is as good as his
        if meeting <= his:
            continue
        lead = (step - hers) - (meeting - his)
        if meeting == his + 1 == his + step - hers and step < length:
            work[GENES, count] = mother[HEADER + hers]
            count += 1
        elif lead > 0 or (lead == 0 and below(chain, 2)):
            count = append(work, count, father, his, meeting)
        else:
            count = append(work, count, mother, hers, step)
        hers, his = step, meeting
    adopt_route(grid, work, append(work, count, father, his, length_of(father)), child)


@kernel
def _join(
    grid: Grid, mother: Array, father: Array, child: Array, work: Array, chain: Chain, first: int
) -> None:
    """The mother's walk up to a random cell that the father's has too, and his from there on."""
    marks, cell, hers, his = work[MARKS], grid.start, 0, 0
    for step in range(1, below(chain, max(1, length_of(mother))) + 1):
        cell += grid.steps[mother[at(HEADER + step - 1)]]
        if marks[at(cell)] >= first:
            hers, his = step, whole(marks[at(cell)]) - first
    length = length_of(father)
    if HEADER + hers + length - his <= len(child):
        adopt_walk(work, append(work, append(work, 0, mother, 0, hers), father, his, length), child)
        _, steps, _, revisits, _ = tally(grid, child, work)
        if 2 * revisits <= steps:  # a more wasteful child could run out of room to explore
            return
    adopt_walk(work, append(work, 0, father, 0, length), child)
