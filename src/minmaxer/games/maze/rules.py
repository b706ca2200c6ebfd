"""What a walk is worth: the default fitness, and the original's points."""

from minmaxer.games.maze.tables import (
    GOAL,
    HEADER,
    MARKS,
    OUTER,
    Grid,
    at,
    fresh_marks,
    length_of,
)
from minmaxer.jit import Array, inline, kernel, whole

# Penalties, in steps. Until the goal is found, a new cell is worth `_NEW_CELL` of them.
_WALL_HIT, _REVISIT, _TURN_BACK = 2, 1, 2
_NEW_CELL = 8

_POINTS_NEW, _POINTS_OLD, _POINTS_WALL, _POINTS_GOAL, _POINTS_FLOOR = 50, -1, -2, 3000, 10


@kernel
def tally(grid: Grid, build: Array, work: Array) -> tuple[bool, int, int, int, int]:
    """Whether the walk reaches a goal, and its steps, wall hits, revisits and turns back."""
    exits, marks, mark = grid.exits, work[MARKS], fresh_marks(work, 1)
    cell, back = grid.start, -1
    steps = hits = revisits = turns = 0
    marks[cell] = mark
    here = whole(exits[cell])
    for index in range(HEADER, HEADER + length_of(build)):
        if here & GOAL:
            break
        gene = whole(build[at(index)])
        if not here >> gene & 1:
            hits += 1
            continue
        cell += grid.steps[at(gene)]
        here = whole(exits[at(cell)])
        steps += 1
        revisits += whole(marks[at(cell)] == mark)
        turns += whole(gene == back)
        marks[at(cell)] = mark
        back = gene ^ 2
    return (here & GOAL) != 0, steps, hits, revisits, turns


@inline
def fitness(grid: Grid, build: Array, work: Array) -> float:
    """Minus the steps and penalties. Walks that miss the goal rank below all that reach it."""
    reached, steps, hits, revisits, turns = tally(grid, build, work)
    penalty = _WALL_HIT * hits + _REVISIT * revisits + _TURN_BACK * turns
    cells = float(grid.free_cells)
    if not reached:
        unexplored = cells - 1 - (steps - revisits)
        return lowest_arrival(grid) - unexplored - penalty / _NEW_CELL
    cost = steps + penalty
    # No route without loops costs more than the cells. Costlier walks are squeezed in below.
    return float(-cost) if cost <= cells else lowest_arrival(grid) + cells * cells / cost


@inline
def lowest_arrival(grid: Grid) -> float:
    """The fitness that divides the walks that reach the goal from those that do not."""
    return -2.0 * grid.free_cells


@kernel
def classic_points(grid: Grid, build: Array, work: Array) -> float:
    """Random genes defeat branch prediction, so this counts with arithmetic."""
    exits, marks, mark = grid.exits, work[MARKS], fresh_marks(work, 1)
    cell = grid.start
    steps = new = inner_hits = 0
    marks[cell] = mark
    here = whole(exits[cell])
    for index in range(HEADER, HEADER + length_of(build)):
        if here & GOAL:
            break
        gene = whole(build[at(index)])
        ahead = here >> gene
        cell += grid.steps[at(gene)] & -(ahead & 1)
        here = whole(exits[at(cell)])
        steps += ahead & 1
        inner_hits += ~(ahead | ahead >> OUTER) & 1
        new += whole(marks[at(cell)] != mark)
        marks[at(cell)] = mark
    points = _POINTS_NEW * new + _POINTS_OLD * (steps - new) + _POINTS_WALL * inner_hits
    if here & GOAL:
        points += _POINTS_GOAL - _POINTS_NEW * min(1, steps)
    return float(points if points > 0 else _POINTS_FLOOR)
