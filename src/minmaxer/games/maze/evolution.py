"""One chain of the textbook algorithm, run a generation at a time so that it can be looked at."""

from dataclasses import dataclass, replace

import numpy as np

from minmaxer.games.maze import breeding
from minmaxer.games.maze.breeding import Member
from minmaxer.games.maze.moves.turns import walk_of
from minmaxer.games.maze.rules import lowest_arrival
from minmaxer.games.maze.tables import Grid, genes_in, new_build
from minmaxer.games.maze.textbook import NOT_DONE
from minmaxer.jit import Array, Entry
from minmaxer.run.chains import new_chain
from minmaxer.run.config import SearchConfig
from minmaxer.run.problem import Problem
from minmaxer.search.catalog import UNLIMITED

MOST_CELLS = 10_000  # of a maze whose population is drawn


@dataclass(frozen=True)
class Individual:
    """A genome, its walk, which has a move for each gene, and what that is worth."""

    genes: Array
    moves: Array
    fitness: float
    has_arrived: bool


@dataclass(frozen=True)
class Birth:
    """A child and its parents. The cuts and the mutated gene are as in `breeding.Member`."""

    child: Individual
    mother: Individual
    father: Individual | None
    mother_cut: int
    father_cut: int
    mutated: int


def _walk(grid: Grid, genome: Array, walk: Array) -> None:
    walk_of(grid, genome, walk)


class Walker:
    """Follows genomes of turns, one at a time."""

    def __init__(self, grid: Grid, room: int) -> None:
        self._walk = new_build(np.zeros(0), room)
        self._entry = Entry(_walk, grid, self._walk, self._walk)

    def moves_of(self, genome: Array) -> Array:
        self._entry(genome, self._walk)
        return genes_in(self._walk).copy()


class Evolution:
    """It goes just as the chain of that number does in a search. Generation 0 is the random one."""

    def __init__(self, grid: Grid, problem: Problem, config: SearchConfig, number: int = 0) -> None:
        endless = replace(config, patience=UNLIMITED, is_default=False, target=np.inf)
        self.grid, self._arrays = grid, new_chain(problem, endless, number, -np.inf)
        self._advance = self._arrays.entry(breeding.__name__, problem.game)
        self._walker = Walker(grid, len(problem.start))
        self.breed()

    @property
    def generation(self) -> int:
        return int(self._arrays.state.generation) - 1

    @property
    def has_ended(self) -> bool:
        return bool(self._arrays.chain.finished)

    @property
    def figures(self) -> Array:
        return breeding.figures_of(self._arrays.state)

    def breed(self) -> None:
        """One more generation."""
        state, chain = self._arrays.state, self._arrays.chain
        chain.pause_at = chain.evaluations + state.population - (state.elite if state.age else 0)
        self._advance()

    def population(self) -> list[Individual]:
        """The best first."""
        return [self._individual(each.row, each.score) for each in self._members()]

    def count_births(self) -> int:
        return len(self._children())

    def birth(self, number: int) -> Birth:
        """Children of two different parents come first, and among them the fittest."""
        member = self._children()[number]
        has_father = member.father != NOT_DONE
        return Birth(
            self._individual(member.row, member.score),
            self._individual(member.mother, member.mother_score),
            self._individual(member.father, member.father_score) if has_father else None,
            int(member.mother_cut),
            int(member.father_cut),
            int(member.mutated),
        )

    def _members(self) -> list[Member]:
        return list(self._arrays.members[: self._arrays.state.population])

    def _children(self) -> list[Member]:
        newborn = (each for each in self._members() if each.born_in == self.generation)
        children = [each for each in newborn if each.mother != NOT_DONE]
        return sorted(children, key=lambda x: bool(x.father in (NOT_DONE, x.mother)))

    def _individual(self, row: int, fitness: float) -> Individual:
        genome = self._arrays.builds[row]
        has_arrived = bool(fitness > lowest_arrival(self.grid))
        moves = self._walker.moves_of(genome)
        return Individual(genes_in(genome).copy(), moves, float(fitness), has_arrived)
