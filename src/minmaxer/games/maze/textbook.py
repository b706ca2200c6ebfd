"""Genomes of turns as the engine sees them, with any of the guided operators that are wanted."""

import numpy as np

from minmaxer.games.maze.command import Guided
from minmaxer.games.maze.moves import crossing, turns
from minmaxer.games.maze.moves.exploring import explore
from minmaxer.games.maze.moves.reshaping import regrow, straighten
from minmaxer.games.maze.moves.walks import adopt_route, append, arrives, trace
from minmaxer.games.maze.rules import fitness
from minmaxer.games.maze.tables import HEADER, STRETCH, Grid, length_of, room_for, set_length
from minmaxer.jit import Array, copy, inline, kernel
from minmaxer.search.chain import Chain, below
from minmaxer.search.game import Searchable

# Further rows of `work`, which hold walks as builds do. `WALK` has that of the last genome scored.
WALK, _MOTHER, _FATHER = range(STRETCH + 1, STRETCH + 4)
# In the place of a gene's number: nothing was done, or a guided operator did it.
NOT_DONE, BY_GUIDE = -1, -2
_EXPLORING, _REGROWING = int(Guided.EXPLORING), int(Guided.REGROWING)
_STRAIGHTENING, _CROSSOVER = int(Guided.STRAIGHTENING), int(Guided.CROSSOVER)
_LOOP_REMOVAL = int(Guided.LOOP_REMOVAL)


class Turns(Grid, Searchable):
    """The fitness and the genetic operators of `--operators textbook`, for the algorithms."""

    __slots__ = ()

    def randomize(self, build: Array, work: Array, chain: Chain) -> None:
        turns.draw(build, self.first_genes, chain)

    def mutate(self, build: Array, work: Array, chain: Chain) -> None:
        mutate(self, build, work, chain)

    def crossover(
        self, mother: Array, father: Array, child: Array, work: Array, chain: Chain
    ) -> None:
        cross(self, mother, father, child, work, chain)

    def score(self, build: Array, work: Array, chain: Chain, threshold: float) -> float:
        return _score(self, build, work)

    def copy(self, source: Array, target: Array) -> None:
        used = HEADER + length_of(source)
        copy(source[:used], target[:used])


def new_work(grid: Grid) -> Array:
    """A guided operator may join two genomes, or add a trip to every cell."""
    width = max(len(grid.exits), 2 * room_for(grid) + 2 * grid.free_cells) + 2 * HEADER
    return np.zeros((_FATHER + 1, width), np.int32)


@kernel
def _score(grid: Grid, genome: Array, work: Array) -> float:
    """Also drops the genes after the goal."""
    walk = work[WALK]
    turns.walk_of(grid, genome, walk)
    set_length(genome, length_of(walk))
    if grid.guided & _LOOP_REMOVAL:
        trace(grid, walk, work)
        if arrives(grid, walk, work):
            adopt_route(grid, work, append(work, 0, walk, 0, length_of(walk)), walk)
            _adopt_if_shorter(walk, genome)
    return fitness(grid, walk, work)


@inline
def _adopt_if_shorter(walk: Array, genome: Array) -> None:
    if length_of(walk) < length_of(genome):
        turns.genome_of(walk, genome)


@kernel
def cross(
    grid: Grid, mother: Array, father: Array, child: Array, work: Array, chain: Chain
) -> tuple[int, int]:
    """Returns where each parent was cut."""
    if not grid.guided & _CROSSOVER:
        return turns.cross(mother, father, child, chain)
    turns.walk_of(grid, mother, work[_MOTHER])
    turns.walk_of(grid, father, work[_FATHER])
    crossing.cross(grid, work[_MOTHER], work[_FATHER], work[WALK], work, chain)
    turns.genome_of(work[WALK], child)
    return BY_GUIDE, BY_GUIDE


@kernel
def mutate(grid: Grid, genome: Array, work: Array, chain: Chain) -> int:
    """By one of the mutations that apply, each as likely as the next. Returns the gene's place."""
    walk, first, choices = work[WALK], 0, 0
    if grid.guided & (_EXPLORING | _REGROWING | _STRAIGHTENING):
        turns.walk_of(grid, genome, walk)
        first = trace(grid, walk, work)
        is_route = arrives(grid, walk, work)
        choices = grid.guided & (_REGROWING | _STRAIGHTENING if is_route else _EXPLORING)
    if length_of(genome) == 0:
        turns.draw(genome, grid.first_genes, chain)
        return NOT_DONE
    pick = below(chain, 1 + (choices != 0) + (choices == _REGROWING | _STRAIGHTENING))
    if pick == 0 or length_of(walk) == 0:
        return turns.redraw(genome, chain)
    if choices == _EXPLORING:
        explore(grid, walk, work, chain, first)
    elif pick == 1 and choices & _REGROWING:
        regrow(grid, walk, work, chain, first)
    else:
        straighten(grid, walk, work, chain)
    turns.genome_of(walk, genome)
    return BY_GUIDE
