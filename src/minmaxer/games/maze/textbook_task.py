"""`optimize` with the textbook's operators, and a run of it that can be watched."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from minmaxer.files.errors import InputError
from minmaxer.games.maze import breeding
from minmaxer.games.maze.command import GAME, TEXTBOOK, OptimizeOptions
from minmaxer.games.maze.evolution import Evolution, Walker
from minmaxer.games.maze.model import MOST_MOVES, genes_of, letters_of
from minmaxer.games.maze.moves.turns import genome_of
from minmaxer.games.maze.picture.drawing import maze_svg
from minmaxer.games.maze.picture.generations import blocks_of, table_file
from minmaxer.games.maze.tables import Grid, length_of, new_build, room_for
from minmaxer.games.maze.task import RouteSearch
from minmaxer.games.maze.textbook import Turns, new_work
from minmaxer.games.tasks import Answer
from minmaxer.jit import Array
from minmaxer.run.checkpoints.contents import Solution
from minmaxer.run.config import SearchConfig, config_for
from minmaxer.run.problem import Outcome, Problem
from minmaxer.search.catalog import names_of

_PATIENCE_FOR_A_CELL = 1000
_USUAL_SIZE = names_of(TEXTBOOK.algorithm, TEXTBOOK.parameters)["size"].default


def open_search(options: OptimizeOptions) -> RouteSearch:
    return TextbookSearch(options) if options.is_textbook else RouteSearch(options)


class TextbookSearch(RouteSearch):
    """Its builds are genomes of turns. A solution, as ever, is the walk."""

    def __init__(self, options: OptimizeOptions) -> None:
        super().__init__(options)
        self._guided = int(options.guided)
        self._room = room_for(self._grid_for(config_for(GAME.defaults, options)))

    def problem(self, config: SearchConfig) -> Problem:
        self._answer(new_build(np.zeros(0)), None)  # compiles
        grid, is_genetic = self._grid_for(config), config.algorithm == TEXTBOOK.algorithm
        start = new_build(np.zeros(0), room_for(grid))
        self._moves_of(start)
        return Problem(
            Turns(*grid),
            start,
            partial(new_work, grid),
            self._standing,
            patience=_PATIENCE_FOR_A_CELL * grid.free_cells,
            scratch=("work",),
            preview=self._preview,
            summarize=self._moves_of,
            algorithm_module=breeding.__name__ if is_genetic else None,
        )

    def answer(self, outcome: Outcome) -> Answer:
        walk, config = new_build(self._moves_of(outcome.best)), outcome.config
        bound = {"bound": float(-self._shortest)}
        if config.algorithm != TEXTBOOK.algorithm:
            answer = self._answer(walk, outcome.trajectory)
            return replace(answer, details=answer.details | bound)
        leader = max(outcome.chains, key=lambda each: each.chain.best)
        figures = breeding.figures_of(leader.state)
        again = partial(self.evolution, config, int(leader.chain.number))
        answer = self._answer(
            walk, outcome.trajectory, partial(blocks_of, self.maze, figures, again)
        )
        return replace(
            answer,
            details=answer.details | bound | {"generations": int(leader.state.generation)},
            table=partial(table_file, breeding.COLUMNS, figures),
        )

    def evolution(self, config: SearchConfig, chain: int = 0) -> Evolution:
        return Evolution(self._grid_for(config), self.problem(config), config, chain)

    def solution_of(self, build: Array) -> Solution:
        return {"moves": letters_of(self._moves_of(build))}

    def build_of(self, solution: Solution) -> Array:
        walk = new_build(self._steps(new_build(genes_of(solution["moves"]))))
        genome = new_build(np.zeros(0), self._room)
        genome_of(walk, genome)
        return genome

    def _grid_for(self, config: SearchConfig) -> Grid:
        settings = config.settings
        genes = max(1, round(settings.get("size", _USUAL_SIZE) * self._grid.free_cells))
        if genes > MOST_MOVES:
            cause = f"a genome may have {MOST_MOVES:,} genes. Set a smaller size."
            raise InputError(cause, option="set")
        if config.algorithm == TEXTBOOK.algorithm and settings["elite"] >= settings["population"]:
            cause = (
                f"elite ({settings['elite']}) must be below population ({settings['population']})."
            )
            raise InputError(cause, option="set")
        return self._grid._replace(first_genes=genes, guided=self._guided)

    def _moves_of(self, genome: Array) -> Array:
        return Walker(self._grid, length_of(genome)).moves_of(genome)

    def _standing(self, genome: Array, work: Array) -> float:
        if length_of(genome) == 0:  # it only stands in until there is a walk
            return -math.inf
        return self._answer(new_build(self._moves_of(genome)), None).score

    def _preview(self, best: Array, others: Array) -> str:
        return maze_svg(self.maze, self._moves_of(best), list(map(self._moves_of, others)))
