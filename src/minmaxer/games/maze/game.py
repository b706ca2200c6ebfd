"""Walks through a maze as the engine sees them."""

from minmaxer.games.maze.moves import classic
from minmaxer.games.maze.moves.crossing import cross
from minmaxer.games.maze.moves.exploring import explore
from minmaxer.games.maze.moves.reshaping import regrow, straighten
from minmaxer.games.maze.moves.walks import arrives, trace
from minmaxer.games.maze.rules import classic_points, fitness
from minmaxer.games.maze.tables import HEADER, Grid, length_of, set_length
from minmaxer.jit import Array, copy, kernel
from minmaxer.search.chain import Chain, below
from minmaxer.search.game import Searchable


class Walks(Grid, Searchable):
    """The fitness and the genetic operators of walks, for the algorithms."""

    __slots__ = ()

    def randomize(self, build: Array, work: Array, chain: Chain) -> None:
        if self.classic_genes:
            classic.draw(self, build, chain)
        else:
            set_length(build, 0)
            _mutate(self, build, work, chain)

    def mutate(self, build: Array, work: Array, chain: Chain) -> None:
        if self.classic_genes:
            classic.redraw(self, build, chain)
        else:
            _mutate(self, build, work, chain)

    def crossover(
        self, mother: Array, father: Array, child: Array, work: Array, chain: Chain
    ) -> None:
        if self.classic_genes:
            classic.cross(self, mother, father, child)
        else:
            cross(self, mother, father, child, work, chain)

    def score(self, build: Array, work: Array, chain: Chain, threshold: float) -> float:
        if self.classic_genes:
            return classic_points(self, build, work)
        return fitness(self, build, work)

    def copy(self, source: Array, target: Array) -> None:
        used = HEADER + length_of(source)
        copy(source[:used], target[:used])


@kernel
def _mutate(grid: Grid, build: Array, work: Array, chain: Chain) -> None:
    first = trace(grid, build, work)
    if not arrives(grid, build, work):
        explore(grid, build, work, chain, first)
    elif length_of(build) == 0:  # the start is a goal
        return
    elif below(chain, 4) == 0:
        straighten(grid, build, work, chain)
    else:
        regrow(grid, build, work, chain, first)
