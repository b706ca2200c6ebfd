"""The textbook's genome and operators, which know nothing of the maze.

A gene says which way to turn before the next step: forward, right, back or left. A walker that
faces a wall then turns on clockwise, and goes back only where there is no other way. So every gene
is one step, and a stretch of genes keeps some of its sense when crossover moves it.
"""

import numpy as np

from minmaxer.games.maze.tables import GOAL, HEADER, Grid, at, length_of, set_length
from minmaxer.jit import Array, kernel, whole
from minmaxer.search.chain import Chain, below

TURN_LETTERS = "FRBL"  # a gene is the number of quarter turns to the right
_BACK = 2


def _move(exits: int, heading: int, turn: int) -> int:
    turns = [(turn + more) % 4 for more in range(4)]
    turns.sort(key=lambda each: each == _BACK != turn)
    moves = [(heading + each) % 4 for each in turns]
    return next((move for move in moves if exits >> move & 1), heading)


_MOVES = np.array(
    [
        _move(exits, heading, turn)
        for exits in range(16)
        for heading in range(4)
        for turn in range(4)
    ],
    np.int64,
)


@kernel
def walk_of(grid: Grid, genome: Array, walk: Array) -> None:
    """Fills `walk` with the genes' moves, up to the goal. At the start, the walker faces up."""
    cell, heading, steps, length = grid.start, 0, 0, length_of(genome)
    while steps < length and not grid.exits[at(cell)] & GOAL:
        exits, turn = whole(grid.exits[at(cell)]) & 15, whole(genome[at(HEADER + steps)])
        heading = _MOVES[at(16 * exits + 4 * heading + turn)]
        walk[at(HEADER + steps)] = heading
        cell += grid.steps[at(heading)]
        steps += 1
    set_length(walk, steps)


@kernel
def genome_of(walk: Array, genome: Array) -> None:
    """The reverse, for as much of the walk as there is room for."""
    heading, length = 0, min(length_of(walk), len(genome) - HEADER)
    for index in range(HEADER, HEADER + length):
        move = whole(walk[at(index)])
        genome[at(index)] = move - heading & 3
        heading = move
    set_length(genome, length)


@kernel
def draw(genome: Array, length: int, chain: Chain) -> None:
    set_length(genome, length)
    for index in range(HEADER, HEADER + length):
        genome[at(index)] = below(chain, 4)


@kernel
def redraw(genome: Array, chain: Chain) -> int:
    """Gives one gene another value. Returns its place."""
    place = below(chain, length_of(genome))
    genome[HEADER + place] = whole(genome[HEADER + place]) + 1 + below(chain, 3) & 3
    return place


@kernel
def cross(mother: Array, father: Array, child: Array, chain: Chain) -> tuple[int, int]:
    """One-point crossover. Both are cut at the same share of their lengths, which it returns."""
    hers = below(chain, length_of(mother) + 1)
    his = hers * length_of(father) // max(1, length_of(mother))
    rest = min(length_of(father) - his, len(child) - HEADER - hers)
    for index in range(HEADER, HEADER + hers):
        child[at(index)] = mother[at(index)]
    for offset in range(rest):
        child[at(HEADER + hers + offset)] = father[at(HEADER + his + offset)]
    set_length(child, hers + rest)
    return hers, his
