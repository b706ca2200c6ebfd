"""How a population fared, generation by generation: as a table, as charts and to be played."""

import time
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from minmaxer.files.spreadsheets import csv_of
from minmaxer.games.maze.breeding import COLUMNS
from minmaxer.games.maze.evolution import MOST_CELLS, Birth, Evolution
from minmaxer.games.maze.model import Maze
from minmaxer.games.maze.picture import population
from minmaxer.games.maze.picture.drawing import birth_svg, population_svg, walk_path
from minmaxer.jit import Array
from minmaxer.report.chart import chart_picture
from minmaxer.report.content import Block, Chart, Gallery, Picture, Table
from minmaxer.report.figures import figure

_ROWS_SHOWN, _FRAMES, _LAST_FRAME = 12, 50, 400
_REPLAY_SECONDS = 1
_OF_POPULATION = (
    '<p class="legend">The more walkers take a step, the darker it is. Dots show where the lost '
    "ones stop, and the blue line is the best.</p>"
)
_OF_BIRTH = (
    '<p class="legend">From the left: the mother, the father and the child. Her genes are purple '
    "and his are green, and the dot shows where each walker is at the cut.</p>"
)


def table_file(columns: Sequence[str], rows: Array) -> bytes:
    values = ([int(x) if x.is_integer() else round(x, 3) for x in row] for row in rows.tolist())
    return csv_of([columns, *values])


def blocks_of(maze: Maze, figures: Array, again: Callable[[], Evolution]) -> Iterator[Block]:
    """`figures` has rows of `breeding.COLUMNS`, and `again` starts the same run anew."""
    if not len(figures):
        return
    last_gain = int(figures[np.argmax(figures[:, COLUMNS.index("best")]), 0])
    # The best walk's takeover of the population comes a while after its last gain.
    last = min(int(figures[-1, 0]), 2 * last_gain + _ROWS_SHOWN)
    yield _table(figures, last_gain, last)
    if maze.sheet.free.sum() <= MOST_CELLS:
        yield from _played(maze, again(), min(last, _LAST_FRAME))
    if len(figures) > 1:
        yield Gallery([chart_picture(title, chart) for title, chart in charts_of(figures).items()])


def charts_of(figures: Array) -> dict[str, Chart]:
    def chart(names: dict[str, str]) -> Chart:
        curves = {x: figures[:, [0, COLUMNS.index(y)]].tolist() for x, y in names.items()}
        return Chart(curves, 1, float(figures[-1, 0]))

    return {
        "The spread of fitness, by generation (log scale)": chart(
            {x: x for x in ("best", "median", "worst")}
        ),
        "Diversity, by generation (log scale)": chart(
            {"different walks": "different_walks", "walks that reach the goal": "reached"}
        ),
    }


def _spread_out(last: int, most: int) -> list[int]:
    """Generations from 0 to `last`, closer together at the start, where most happens."""
    return sorted({round(each) - 1 for each in np.geomspace(1, last + 1, most).tolist()})


def _table(figures: Array, last_gain: int, last: int) -> Table:
    wanted = np.searchsorted(figures[:, 0], [*_spread_out(last, _ROWS_SHOWN), figures[-1, 0]])
    names = {"generation": "Generation", "best": "Best", "median": "Median", "worst": "Worst"}
    names |= {"reached": "Reach the goal", "different_walks": "Different walks"}
    shown = figures[np.unique(wanted)][:, [COLUMNS.index(name) for name in names]]
    rows = [[figure(round(value)) for value in row] for row in shown.tolist()]
    caption = f"The best walk last improved in generation {last_gain:,}."
    return Table("Fitness in some generations", list(names.values()), rows, caption, figures=True)


def _played(maze: Maze, evolution: Evolution, last: int) -> Iterator[Gallery]:
    crowds, births, deadline = [], [], time.perf_counter() + _REPLAY_SECONDS
    for generation in _spread_out(last, _FRAMES):
        while evolution.generation < generation and time.perf_counter() < deadline:
            evolution.breed()
        if evolution.generation < generation:
            break
        walkers = evolution.population()
        told = population.generation_in_words(evolution.figures[-1], walkers)
        marks = population.end_marks(maze, walkers), walk_path(maze, walkers[0].moves)
        crowds.append((told, *population.trodden_paths(maze, walkers), *marks))
        if evolution.count_births():
            births.append(_birth_frame(maze, generation, evolution.birth(0)))
    crowd = Picture("The population", population_svg(maze, crowds[0][1:]), frames=crowds)
    yield Gallery([crowd], _OF_POPULATION)
    if births:
        family = Picture("A child and its parents", birth_svg(maze, births[0][1:]), frames=births)
        yield Gallery([family], _OF_BIRTH)


def _birth_frame(maze: Maze, generation: int, birth: Birth) -> tuple[str, ...]:
    told = f"Generation {generation:,}. {population.birth_in_words(birth)}"
    return (told, *(path for paths in population.family_paths(maze, birth) for path in paths))
