"""From a maze and options to a score or a problem, and from the best genome to an answer."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

import numpy as np

from minmaxer.files.errors import InputError, about
from minmaxer.games.maze import mating_pool
from minmaxer.games.maze.command import MazeOptions, OptimizeOptions, ScoreOptions
from minmaxer.games.maze.formats import read_maze
from minmaxer.games.maze.formats.writing import route_file
from minmaxer.games.maze.game import Walks
from minmaxer.games.maze.model import MOST_MOVES, genes_of, letters_of
from minmaxer.games.maze.picture.drawing import maze_svg
from minmaxer.games.maze.picture.generations import table_file
from minmaxer.games.maze.picture.reports import walk_report
from minmaxer.games.maze.rules import classic_points, fitness, tally
from minmaxer.games.maze.shortest import shortest_length
from minmaxer.games.maze.tables import (
    GOAL,
    HEADER,
    Grid,
    genes_in,
    grid_for,
    length_of,
    new_build,
    new_work,
    room_for,
    set_length,
)
from minmaxer.games.tasks import Answer, ScoreTask, SearchTask
from minmaxer.jit import Array, Entry, whole
from minmaxer.report.content import Block
from minmaxer.run.checkpoints.contents import Solution
from minmaxer.run.config import SearchConfig
from minmaxer.run.problem import Outcome, Problem
from minmaxer.run.progress import OnProgress
from minmaxer.run.trajectory import Trajectory

_PATIENCE_FOR_A_CELL = 250
_LOGGED = ("generation", "best", "mean")


def _judge(grid: Grid, build: Array, work: Array) -> tuple[float, float, bool, int, int, int]:
    reached, _, hits, revisits, turns = tally(grid, build, work)
    return (
        fitness(grid, build, work),
        classic_points(grid, build, work),
        reached,
        hits,
        revisits,
        turns,
    )


def _keep_steps(grid: Grid, build: Array) -> None:
    """Drops the genes that hit a wall, and those after the goal."""
    cell, kept = grid.start, 0
    for index in range(length_of(build)):
        gene, exits = whole(build[HEADER + index]), whole(grid.exits[cell])
        if exits >> gene & 1 and not exits & GOAL:
            build[HEADER + kept] = gene
            cell, kept = cell + grid.steps[gene], kept + 1
    set_length(build, kept)


class _MazeTask:
    """A maze that can be solved, and what any walk through it is worth."""

    def __init__(self, options: MazeOptions, classic: bool) -> None:
        with about("maze"):
            self.maze, name = read_maze(options)
        self._grid, self._classic = grid_for(self.maze), classic
        if (shortest := shortest_length(self._grid)) is None:
            raise InputError("the goal cannot be reached from the start.", name, option="maze")
        self._shortest = shortest

    def _steps(self, build: Array) -> Array:
        """The genes of a build that are steps of its walk."""
        steps = new_build(genes_in(build))
        Entry(_keep_steps, self._grid, steps)()
        return genes_in(steps)

    def _answer(
        self,
        build: Array,
        trajectory: Trajectory | None,
        of_generations: Callable[[], Iterable[Block]] | None = None,
    ) -> Answer:
        judge = Entry(_judge, self._grid, build, new_work(self._grid))
        own, points, reached, hits, revisits, turns = judge()
        genes = self._steps(build)
        rows, columns = self.maze.places(genes)
        details = {
            "reached": bool(reached),
            "length": len(genes),
            "shortest": self._shortest,
            "gap": len(genes) - self._shortest if reached else None,
            "end": [int(rows[-1]), int(columns[-1])],
            "wall_hits": int(hits),
            "revisits": int(revisits),
            "turns_back": int(turns),
            "fitness": "classic" if self._classic else "default",
            "notes": list(map(str, self.maze.sheet.notes)),
        }
        score = float(points if self._classic else own)
        return Answer(
            score,
            {"moves": letters_of(genes)},
            details,
            partial(walk_report, self.maze, genes, score, details, trajectory, of_generations),
            export=partial(route_file, self.maze, genes),
            noun="route",
        )


class WalkScore(_MazeTask, ScoreTask):
    """The task of `maze score`: how far a walk gets."""

    def __init__(self, options: ScoreOptions) -> None:
        super().__init__(options, options.classic)
        self._genes = genes_of(options.moves or "")

    def score(self, on_progress: OnProgress) -> Answer:
        return self._answer(new_build(self._genes), None)


class RouteSearch(_MazeTask, SearchTask):
    """The task of `maze optimize`: a short route from the start to a goal."""

    def __init__(self, options: OptimizeOptions) -> None:
        super().__init__(options, options.classic)

    def problem(self, config: SearchConfig) -> Problem:
        self._answer(new_build(np.zeros(0)), None)  # compiles
        grid = self._classic_grid(config) if self._classic else self._grid
        start = new_build(np.zeros(grid.classic_genes), room_for(grid))
        return Problem(
            Walks(*grid),
            start,
            partial(new_work, grid),
            partial(self._standing_of, start),
            patience=_PATIENCE_FOR_A_CELL * grid.free_cells,
            scratch=("work",),
            preview=self._preview,
            summarize=self._steps,
            algorithm_module=mating_pool.__name__ if self._classic else None,
        )

    def answer(self, outcome: Outcome) -> Answer:
        answer = self._answer(new_build(self._steps(outcome.best)), outcome.trajectory)
        bound = None if self._classic else float(-self._shortest)
        figures = outcome.trajectory.generations if outcome.trajectory else None
        table = None if figures is None else partial(table_file, _LOGGED, figures)
        return replace(answer, details=answer.details | {"bound": bound}, table=table)

    def solution_of(self, build: Array) -> Solution:
        """Under `--classic`, with the moves that hit a wall."""
        return {"moves": letters_of(genes_in(build))}

    def build_of(self, solution: Solution) -> Array:
        build = new_build(genes_of(solution["moves"]))
        return build if self._classic else new_build(self._steps(build), room_for(self._grid))

    def _standing_of(self, start: Array, build: Array, work: Array) -> float:
        if np.array_equal(build, start):  # it only stands in until there is a walk
            return -math.inf
        own, points, *_ = Entry(_judge, self._grid, build, work)()
        return float(points if self._classic else own)

    def _preview(self, best: Array, others: Array) -> str:
        return maze_svg(self.maze, self._steps(best), list(map(self._steps, others)))

    def _classic_grid(self, config: SearchConfig) -> Grid:
        blanks = self._grid.free_cells - 1 - len(self.maze.goals)
        genes = max(2, round(config.settings["size"] * blanks))
        if genes > MOST_MOVES:
            cause = f"a genome may have {MOST_MOVES:,} genes. Set a smaller size."
            raise InputError(cause, option="set")
        redraws = round(genes * config.settings["gene_percent"] / 100)
        return self._grid._replace(classic_genes=genes, classic_redraws=redraws)
