"""The textbook algorithm on the maze's screen, a generation at a time."""

import threading
import time
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from minmaxer.files.errors import InputError
from minmaxer.games.maze.breeding import COLUMNS, EVERY_ONE
from minmaxer.games.maze.command import GAME, OptimizeOptions
from minmaxer.games.maze.evolution import MOST_CELLS, Birth, Evolution, Individual
from minmaxer.games.maze.model import Maze
from minmaxer.games.maze.moves.turns import TURN_LETTERS
from minmaxer.games.maze.picture import population
from minmaxer.games.maze.picture.drawing import walk_path
from minmaxer.games.maze.picture.generations import charts_of, table_file
from minmaxer.games.maze.textbook import BY_GUIDE
from minmaxer.games.maze.textbook_task import TextbookSearch
from minmaxer.jit import Array
from minmaxer.run.config import config_for
from minmaxer.web.blocks import chart_block
from minmaxer.web.views import ChartBlock

_MOST_WATCHED = 2000  # genomes
_BARS, _LETTERS_SHOWN = 30, 10
_BREEDING_SECONDS = 1  # for one request. The page then asks again


class Watching(Struct):
    """What the page wants to see."""

    seed: Annotated[int, Meta(ge=0, lt=2**53)]  # unless the draft has one
    generation: Annotated[int, Meta(ge=0, le=EVERY_ONE)]
    child: int = 0
    wants_table: bool = False


class Relative(Struct):
    """A parent or a child. Each pair is before the cut, and after it."""

    name: str
    told: str
    paths: tuple[str, str]
    cut: str  # its mark on the maze
    genes: tuple[int, int]
    letters: tuple[str, str]  # of the genes beside the cut


class Spread(Struct):
    """A histogram of fitness."""

    low: float
    high: float
    lost: list[int]
    arrived: list[int]


class GenerationView(Struct):
    """One generation. Its paths are as those of `MazeDetail`."""

    generation: int = 0
    seed: str = ""
    told: str = ""
    trodden: list[str] = []  # the steps that ever larger shares of the population take
    ends: str = ""  # of the walks that miss the goal
    best: str = ""
    spread: Spread | None = None
    birth: str = ""
    family: list[Relative] = []
    charts: list[ChartBlock] = []
    table: str = ""  # as CSV
    is_last: bool = False
    is_behind: bool = False  # it has yet to reach the generation that was asked for
    is_compiling: bool = False


class Watcher:
    """Keeps the last run that was watched, since the next request is mostly for a step more."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._held: tuple[object, TextbookSearch, Evolution] | None = None

    def view(self, key: object, options: OptimizeOptions, wanted: Watching) -> GenerationView:
        """`key` is equal for equal mazes and options, as the options themselves never are."""
        with self._lock:
            task, evolution = self._run_for(key, options, wanted.generation)
            deadline = time.perf_counter() + _BREEDING_SECONDS
            while evolution.generation < wanted.generation and not evolution.has_ended:
                evolution.breed()
                if time.perf_counter() > deadline:
                    break
            view = _view(task.maze, evolution, wanted)
        view.seed = str(options.seed)
        return view

    def _run_for(
        self, key: object, options: OptimizeOptions, generation: int
    ) -> tuple[TextbookSearch, Evolution]:
        if self._held is None or self._held[0] != key or self._held[2].generation > generation:
            task, config = TextbookSearch(options), config_for(GAME.defaults, options)
            if task.maze.sheet.free.sum() > MOST_CELLS:
                raise InputError(
                    f"only a maze of up to {MOST_CELLS:,} free squares can be watched."
                )
            if config.settings["population"] > _MOST_WATCHED:
                raise InputError(f"only a population of up to {_MOST_WATCHED:,} can be watched.")
            self._held = key, task, task.evolution(config)
        return self._held[1:]


def _view(maze: Maze, evolution: Evolution, wanted: Watching) -> GenerationView:
    walkers, figures = evolution.population(), evolution.figures
    is_last = evolution.has_ended or evolution.generation == EVERY_ONE
    view = GenerationView(
        generation=evolution.generation,
        told=population.generation_in_words(figures[-1], walkers),
        trodden=population.trodden_paths(maze, walkers),
        ends=population.end_marks(maze, walkers),
        best=walk_path(maze, walkers[0].moves),
        spread=_spread(walkers, figures),
        charts=[chart_block(title, chart) for title, chart in charts_of(figures).items()],
        table=table_file(COLUMNS, figures).decode() if wanted.wants_table else "",
        is_last=is_last,
        is_behind=evolution.generation < wanted.generation and not is_last,
    )
    if births := evolution.count_births():
        number = wanted.child % births
        birth = evolution.birth(number)
        view.birth = f"Child {number + 1:,} of {births:,}. {population.birth_in_words(birth)}"
        view.family = _family(maze, birth)
    return view


def _spread(walkers: list[Individual], figures: Array) -> Spread:
    """The axis covers all generations so far, so that the bars can be seen to move."""
    low = float(figures[:, COLUMNS.index("worst")].min())
    lost, arrived = (
        np.histogram([x.fitness for x in walkers if x.has_arrived == kind], _BARS, (low, 0))[0]
        for kind in (False, True)
    )
    return Spread(low, 0, lost.tolist(), arrived.tolist())


def _family(maze: Maze, birth: Birth) -> list[Relative]:
    is_cut = birth.father is not None and birth.mother_cut != BY_GUIDE
    names = ("Mother" if birth.father else "Parent", "Father", "Child")
    cuts = birth.mother_cut, birth.father_cut, birth.mother_cut
    members, family = (birth.mother, birth.father, birth.child), []
    for name, each, cut, (before, after, mark) in zip(
        names, members, cuts, population.family_paths(maze, birth), strict=True
    ):
        if each is not None:
            whole = 0 if name == "Father" else len(each.genes)
            at = min(cut, len(each.genes)) if is_cut else whole
            beside = each.genes[:at][-_LETTERS_SHOWN:], each.genes[at:][:_LETTERS_SHOWN]
            first, second = ("".join(TURN_LETTERS[x] for x in part) for part in beside)
            told, genes = population.individual_in_words(each), (at, len(each.genes) - at)
            family.append(Relative(name, told, (before, after), mark, genes, (first, second)))
    return family
