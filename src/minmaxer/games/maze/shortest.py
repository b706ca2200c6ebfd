"""The yardstick: breadth-first search. Only the answer is compared with it, after the search."""

import numpy as np

from minmaxer.games.maze.tables import GOAL, Grid
from minmaxer.jit import Array, Entry, whole


def shortest_length(grid: Grid) -> int | None:
    """The steps from the start to the nearest goal, or None if there is no way."""
    queue, seen = np.zeros(grid.free_cells, np.int32), np.zeros(len(grid.exits), np.bool_)
    length = int(Entry(_spread, grid, queue, seen)())
    return None if length < 0 else length


def _spread(grid: Grid, queue: Array, seen: Array) -> int:
    queue[0], seen[grid.start] = grid.start, True
    length, done, queued = 0, 0, 1
    while done < queued:
        ring_end = queued
        for index in range(done, ring_end):
            cell = whole(queue[index])
            exits = whole(grid.exits[cell])
            if exits & GOAL:
                return length
            for gene in range(4):
                beside = cell + grid.steps[gene]
                if exits >> gene & 1 and not seen[beside]:
                    queue[queued], seen[beside] = beside, True
                    queued += 1
        length, done = length + 1, ring_end
    return -1
