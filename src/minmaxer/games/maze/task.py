"""From a maze and options to a score or a problem, and from the best genome to an answer."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from minmaxer.files.errors import InputError
from minmaxer.files.text import Source
from minmaxer.games.maze.formats import read_maze
from minmaxer.games.maze.formats.writing import route_file
from minmaxer.games.maze.game import Walks
from minmaxer.games.maze.model import MOST_MOVES, genes_of, letters_of
from minmaxer.games.maze.picture.drawing import maze_svg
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
from minmaxer.games.spec import Answer
from minmaxer.jit import Array, Entry, whole
from minmaxer.run.chains import Problem
from minmaxer.run.story import Story

_PATIENCE_FOR_A_CELL = 250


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


class MazeTask:
    """`options` are those of `command.GAME`. Any may be left out."""

    def __init__(self, maze: Source, **options: Any) -> None:
        places = (options.get(name) for name in ("scen", "query", "start", "goal"))
        self.maze, name = read_maze(maze, *places)
        self._grid, self._story = grid_for(self.maze), Story([], None)
        self._moves, self._classic = options.get("moves"), bool(options.get("classic"))
        self._shortest = shortest_length(self._grid)
        if self._shortest is None:
            raise InputError("the goal cannot be reached from the start.", name)

    def score(self, progress: object) -> Answer:
        return self._answer(new_build(genes_of(self._moves or "")), searched=False)

    def problem(self, classic: bool) -> Problem:
        self._classic = classic
        self._answer(new_build(np.zeros(0)), searched=True)  # compiles
        return replace(self._problem(self._grid), tuned=self._tuned if classic else None)

    def answer(self, best: Array, target: float) -> Answer:
        return self._answer(self._steps(best), searched=True)

    def sketch(self, build: Array) -> Array:
        return genes_in(self._steps(build))

    def hear(self, story: Story) -> None:
        self._story = story

    def _problem(self, grid: Grid) -> Problem:
        start = new_build(np.zeros(grid.classic_genes), room_for(grid))
        problem = Problem(Walks(*grid), start, -math.inf, partial(new_work, grid), listener=self)
        return replace(
            problem, preview=self._preview, patience=_PATIENCE_FOR_A_CELL * grid.free_cells
        )

    def _preview(self, best: Array, others: Array) -> str:
        return maze_svg(self.maze, self.sketch(best), list(map(self.sketch, others)))

    def _tuned(self, settings: Mapping[str, float]) -> Problem:
        blanks = self._grid.free_cells - 1 - len(self.maze.goals)
        genes = max(2, round(settings["size"] * blanks))
        if genes > MOST_MOVES:
            raise InputError(f"a genome may have {MOST_MOVES:,} genes. Set a smaller size.")
        redraws = round(genes * settings["gene_percent"] / 100)
        return self._problem(self._grid._replace(classic_genes=genes, classic_redraws=redraws))

    def _steps(self, build: Array) -> Array:
        steps = new_build(genes_in(build))
        Entry(_keep_steps, self._grid, steps)()
        return steps

    def _answer(self, build: Array, searched: bool) -> Answer:
        own, points, reached, hits, revisits, turns = Entry(
            _judge, self._grid, build, new_work(self._grid)
        )()
        genes, shortest = genes_in(self._steps(build)), self._shortest or 0
        rows, columns = self.maze.places(genes)
        details = {
            "reached": bool(reached),
            "length": len(genes),
            "shortest": shortest,
            "gap": len(genes) - shortest if reached else None,
            "end": [int(rows[-1]), int(columns[-1])],
            "wall_hits": int(hits),
            "revisits": int(revisits),
            "turns_back": int(turns),
            "fitness": "classic" if self._classic else "default",
            "notes": list(self.maze.sheet.notes),
        }
        score = float(points if self._classic else own)
        report = partial(
            walk_report, self.maze, genes, score, details, self._story if searched else None
        )
        return Answer(
            score,
            {"moves": letters_of(genes)},
            details,
            report,
            export=lambda ending: route_file(self.maze, genes).encode(),
        )
