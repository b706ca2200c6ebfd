"""From a board and options to a score or a problem, and from the best builds to an answer."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from minmaxer.files.errors import InputError, about, choose
from minmaxer.files.messages import Words, say
from minmaxer.files.text import Source, Text
from minmaxer.games.dandelifeon import alternating
from minmaxer.games.dandelifeon.answers import answer_from, answer_to
from minmaxer.games.dandelifeon.classic import Classic
from minmaxer.games.dandelifeon.command import KnownOptions, OptimizeOptions, ScoreOptions
from minmaxer.games.dandelifeon.formats.boards import read_layout
from minmaxer.games.dandelifeon.formats.grids import read_grid, rows_of
from minmaxer.games.dandelifeon.front import (
    NO_ANSWER,
    Work,
    builds_on_front,
    offer,
    standing_of,
    worth_of,
)
from minmaxer.games.dandelifeon.game import Dandelifeon
from minmaxer.games.dandelifeon.known import rivals
from minmaxer.games.dandelifeon.model import SYMMETRIES, Layout
from minmaxer.games.dandelifeon.picture.drawing import board_svg
from minmaxer.games.dandelifeon.picture.words import offset
from minmaxer.games.dandelifeon.setting import setting_of
from minmaxer.games.dandelifeon.tables import Tables, build_of, layout_of, tables_for
from minmaxer.games.tasks import Answer, ScoreTask, SearchTask
from minmaxer.jit import Array, new_record
from minmaxer.jit.plane import WORDS, plane_of, store_plane
from minmaxer.run.chains import ChainState
from minmaxer.run.checkpoints.contents import Solution
from minmaxer.run.config import SearchConfig
from minmaxer.run.problem import Outcome, Problem
from minmaxer.run.progress import OnProgress
from minmaxer.search.agreement import EarlyEnd

# Most restarts are after fewer blocks, and fail. The evaluations let the tree search finish.
_EARLY_END = EarlyEnd(reached=30, share=0, evaluations=12_000_000)


class LayoutScore(ScoreTask):
    """The task of `dandelifeon score`: the mana that a layout pays."""

    def __init__(self, options: ScoreOptions) -> None:
        setting, notes = setting_of(options), list[Words]()
        with about("board"):
            self._layout = read_layout(options.board, options, notes.append)
        self._setting = replace(setting, notes=[*setting.notes, *notes])
        mask = setting.limits.mask
        for square in sorted(setting.trespasses(self._layout)):
            place, option = f"the square {offset(square)} of the flower", "mask"
            if square in mask.blockers | mask.unusable:
                raise InputError(f"the layout uses {place}, which is taken.", option=option)
            what = "cell" if square in self._layout.cells else "blocker"
            cause = f"the layout has a {what} on {place}, where none may go."
            raise InputError(cause, option=f"{what}_mask")

    def score(self, on_progress: OnProgress) -> Answer:
        return answer_to(self._setting.play(self._layout), self._setting)


class KnownScore(ScoreTask):
    """The task of `dandelifeon known`: one of the best layouts known, to build as it is."""

    def __init__(self, options: KnownOptions) -> None:
        self._setting = setting_of(options)
        by_name = {each.known.name: each for each in rivals(self._setting)}
        fitting = [name for name, each in by_name.items() if each.fits]
        with about("name"):
            name = choose(
                "known layout", options.name or next(iter(fitting or by_name)), list(by_name)
            )
        if name not in fitting:
            what = name if options.name else "every known layout"
            raise InputError(
                f"however it is turned, {what} is outside your limits. Search for one that fits."
            )
        self._run = by_name[name].run

    def score(self, on_progress: OnProgress) -> Answer:
        return answer_to(self._run, self._setting)


class LayoutSearch(SearchTask):
    """The task of `dandelifeon optimize`: the most mana, from the fewest blocks."""

    def __init__(self, options: OptimizeOptions) -> None:
        self._setting = setting = setting_of(options)
        self._symmetry = -1 if options.symmetry == "any" else SYMMETRIES.index(options.symmetry)
        self._tables = tables_for(setting.rules, setting.limits, self._symmetry, setting.farm)
        self._start = Layout()
        if options.board is not None:
            self._read_start(options.board, options)

    def problem(self, config: SearchConfig) -> Problem:
        limits, tables = self._setting.limits, self._tables
        parts = int(tables.worth_parts)
        return Problem(
            self._classic(tables) if config.classic else self._game(tables, config),
            build_of(self._start, limits),
            partial(new_record, Work),
            self._standing_of,
            lowest_answer=0,
            score_of=lambda standing: math.floor(standing * parts) / parts,
            margin=1 / parts,  # restarts agree on the score, whatever their blocks
            early_end=_EARLY_END,
            algorithm_module=alternating.__name__ if config.algorithm == "anneal" else None,
            preview=lambda best, others: board_svg(layout_of(best, limits.mask), limits),
        )

    def _classic(self, tables: Tables) -> Classic:
        limits, placeable = self._setting.limits, np.zeros(2 * WORDS, np.uint32)
        for plane, squares in enumerate((limits.cell_squares, limits.blocker_squares)):
            store_plane(placeable, plane, plane_of(squares))
        return Classic(tables, placeable)

    def _game(self, tables: Tables, config: SearchConfig) -> Dandelifeon:
        setting = self._setting
        tree_tables = tables_for(setting.rules, alternating.tree_limits(setting.limits))
        beam = alternating.beam_layouts(setting.limits, self._symmetry)
        starts = alternating.tree_starts(setting.limits, self._symmetry, config.seed)
        return Dandelifeon(
            tables, beam, tree_tables, starts if config.algorithm == "anneal" else starts[:0]
        )

    def answer(self, outcome: Outcome) -> Answer:
        works = [each.work for each in outcome.chains]
        builds = [outcome.best, *(build for work in works for build in builds_on_front(work))]
        builds.sort(key=lambda build: build.tolist())  # ties go as they do within a front
        layouts = (layout_of(build, self._setting.limits.mask) for build in builds)
        answer = answer_from(self._setting, layouts, sum(int(x.steps_played) for x in works))
        if not answer.score:
            template = (
                "no layout was found that pays any mana within the limits. "
                "Loosen them, or raise {--time}."
            )
            raise InputError(say(template))
        return answer

    def solution_of(self, build: Array) -> Solution:
        return {"board": rows_of(layout_of(build, self._setting.limits.mask))}

    def build_of(self, solution: Solution) -> Array:
        layout = read_grid(Text("a board", "\n".join(solution["board"])))
        return build_of(layout, self._setting.limits)

    def best_builds(self, chain: ChainState) -> list[Array]:
        return [chain.best, *builds_on_front(chain.work)]

    def solutions_in_format_1(self, chain: Mapping[str, Array]) -> list[Solution]:
        front = chain["work"]["front"]["build"][: int(chain["work"]["entries"])]
        return [self.solution_of(build) for build in (chain["best"], *front)]

    def _read_start(self, board: Source, options: OptimizeOptions) -> None:
        notes = list(self._setting.notes)
        with about("board"):
            run = self._setting.play(read_layout(board, options, notes.append))
        if self._setting.is_valid(run):
            self._start = run.layout
        else:
            notes.append("Your board pays nothing within the limits, so it was set aside.")
        self._setting = replace(self._setting, notes=notes)

    def _standing_of(self, build: Array, work: Work) -> float:
        """Also offers the build to the chain's front."""
        setting, tables = self._setting, self._tables
        run = setting.play(layout_of(build, setting.limits.mask))
        if not setting.is_valid(run):
            return NO_ANSWER
        cells, blockers, steps = setting.costs(run)
        worth = worth_of(tables, run.mana, cells, steps)
        if worth >= work.worth:
            offer(work, build, worth, cells, blockers, steps)
        return float(standing_of(worth, cells, blockers, steps) / tables.worth_parts)
