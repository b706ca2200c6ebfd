"""From a board and options to a score or a problem, and from the best builds to an answer."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import numpy as np

from minmaxer.files.errors import InputError, about
from minmaxer.files.messages import Words
from minmaxer.files.text import Source, Text
from minmaxer.games.dandelifeon import alternating
from minmaxer.games.dandelifeon.classic import Classic
from minmaxer.games.dandelifeon.command import LayoutOptions, OptimizeOptions, ScoreOptions
from minmaxer.games.dandelifeon.exhaustive import sides_of
from minmaxer.games.dandelifeon.formats.boards import read_layout, read_mask
from minmaxer.games.dandelifeon.formats.exports import check_export, export
from minmaxer.games.dandelifeon.formats.grids import read_grid, rows_of
from minmaxer.games.dandelifeon.formats.versions import version_from
from minmaxer.games.dandelifeon.front import NO_ANSWER, Work, builds_on_front, offer, standing_of
from minmaxer.games.dandelifeon.game import Dandelifeon
from minmaxer.games.dandelifeon.model import (
    FIELD,
    FLOWER,
    SECONDS_A_STEP,
    SIZE,
    SYMMETRIES,
    Layout,
    Version,
)
from minmaxer.games.dandelifeon.picture.drawing import board_svg
from minmaxer.games.dandelifeon.picture.reports import layout_report
from minmaxer.games.dandelifeon.picture.words import ingredients, offset, warnings
from minmaxer.games.dandelifeon.proof import Proof
from minmaxer.games.dandelifeon.replay import Replay, replay
from minmaxer.games.dandelifeon.starts import (
    USUAL_BLOCKERS,
    USUAL_BOX,
    USUAL_CELLS,
    mirrored_starts,
)
from minmaxer.games.dandelifeon.tables import (
    MIRROR,
    Limits,
    Tables,
    build_of,
    layout_of,
    tables_for,
)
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
        self._version, self._steps = _version(options), options.max_steps
        self._notes: list[Words] = list(self._version.notes)
        with about("board"):
            given = read_layout(options.board, options, self._notes.append)
        self._mask = mask = _mask(options, self._notes)
        placed = given.blockers - mask.blockers
        if clashes := sorted((given.cells | placed) & (mask.blockers | mask.unusable)):
            cause = (
                f"the layout uses the square {offset(clashes[0])} of the flower, which is taken."
            )
            raise InputError(cause, option="mask")
        self._layout = Layout(given.cells, given.blockers | mask.blockers)

    def score(self, on_progress: OnProgress) -> Answer:
        run = replay(self._layout, self._version.rules, self._steps)
        return _answer(run, self._version, self._notes, self._mask)


class LayoutSearch(SearchTask):
    """The task of `dandelifeon optimize`: the most mana, from the fewest blocks."""

    def __init__(self, options: OptimizeOptions) -> None:
        self.version = _version(options)
        self._notes: list[Words] = list(self.version.notes)
        mask = _mask(options, self._notes)
        self.limits = Limits(
            steps=options.max_steps or self.version.rules.best_step,
            cells=options.max_cells or SIZE * SIZE,
            blockers=SIZE * SIZE if options.max_blockers is None else options.max_blockers,
            mask=mask,
        )
        self._symmetry = -1 if options.symmetry == "any" else SYMMETRIES.index(options.symmetry)
        self._start = (
            Layout() if options.board is None else self._read_start(options.board, options)
        )

    def problem(self, config: SearchConfig) -> Problem:
        mask, tables = self.limits.mask, tables_for(self.version.rules, self.limits, self._symmetry)
        placeable = np.zeros(WORDS, np.uint32)
        store_plane(placeable, 0, plane_of(FIELD - mask.blockers - mask.unusable - {FLOWER}))
        return Problem(
            Classic(tables, placeable) if config.classic else self._game(tables, config),
            build_of(self._start, self.limits),
            partial(new_record, Work),
            self._standing_of,
            lowest_answer=0,
            score_of=lambda standing: float(math.floor(standing)),
            margin=1,  # restarts agree on the mana, whatever their blocks
            early_end=_EARLY_END,
            algorithm_module=alternating.__name__ if config.algorithm == "anneal" else None,
            preview=lambda best, others: board_svg(layout_of(best, mask), mask),
        )

    def _game(self, tables: Tables, config: SearchConfig) -> Dandelifeon:
        limits = replace(
            self.limits,
            steps=min(self.limits.steps, alternating.MOST_TREE_STEPS),
            blockers=min(self.limits.blockers, USUAL_BLOCKERS),
        )
        starts = []
        if config.algorithm == "anneal" and self._symmetry in (-1, MIRROR):
            starts = list(mirrored_starts(USUAL_CELLS, USUAL_BOX, limits.mask))
        tree_tables = tables_for(self.version.rules, limits)
        shuffled = alternating.shuffled(starts, config.seed)
        return Dandelifeon(tables, tree_tables, sides_of(tree_tables), shuffled)

    def answer(self, outcome: Outcome) -> Answer:
        answer = self.answer_from([each.work for each in outcome.chains], [outcome.best], None)
        if not answer.score:
            raise InputError(
                "no layout was found that pays any mana within the limits. "
                "Loosen them, or search for longer."
            )
        return answer

    def solution_of(self, build: Array) -> Solution:
        return {"board": rows_of(layout_of(build, self.limits.mask))}

    def build_of(self, solution: Solution) -> Array:
        return build_of(read_grid(Text("a board", "\n".join(solution["board"]))), self.limits)

    def best_builds(self, chain: ChainState) -> list[Array]:
        return [chain.best, *builds_on_front(chain.work)]

    def solutions_in_format_1(self, chain: Mapping[str, Array]) -> list[Solution]:
        front = chain["work"]["front"]["build"][: int(chain["work"]["entries"])]
        return [self.solution_of(build) for build in (chain["best"], *front)]

    def answer_from(
        self, works: Sequence[Work], builds: list[Array], proof: Proof | None
    ) -> Answer:
        """The best of these builds and of those on the chains' fronts."""
        builds = [*builds, *(build for work in works for build in builds_on_front(work))]
        builds.sort(key=lambda build: build.tolist())  # ties go as they do within a front
        runs = [self._replay(layout_of(build, self.limits.mask)) for build in builds]
        runs = [run for run in runs if self._is_valid(run)]
        runs.sort(key=lambda run: (-run.mana, *_costs(run)))
        front: list[Replay] = []
        for run in runs:
            beaten = any(all(map(int.__le__, _costs(x), _costs(run))) for x in front)
            if run.mana == runs[0].mana and not beaten:
                front.append(run)
        best = front[0] if front else self._replay(Layout(blockers=self.limits.mask.blockers))
        more: dict[str, Any] = {
            "front": [_figures(run) | {"board": rows_of(run.layout)} for run in front],
            "board_steps": sum(int(work.steps_played) for work in works),
        }
        if proof:
            more["proof"] = {"complete": proof.is_complete, "statement": proof.statement}
            more["proof"]["findings"] = list(map(asdict, proof.findings))
        return _answer(best, self.version, self._notes, self.limits.mask, front, proof, more)

    def _replay(self, layout: Layout) -> Replay:
        return replay(layout, self.version.rules, self.limits.steps)

    def _read_start(self, board: Source, options: OptimizeOptions) -> Layout:
        with about("board"):
            given = read_layout(board, options, self._notes.append)
        layout = Layout(given.cells, given.blockers | self.limits.mask.blockers)
        if self._is_valid(self._replay(layout)):
            return layout
        self._notes.append("Your board pays nothing within the limits, so it was set aside.")
        return Layout()

    def _is_valid(self, run: Replay) -> bool:
        limits, cells = self.limits, run.layout.cells
        placed = run.layout.blockers - limits.mask.blockers
        fits = len(cells) <= limits.cells and len(placed) <= limits.blockers
        trespasses = (cells | placed) & (limits.mask.unusable | limits.mask.blockers)
        return run.mana > 0 and fits and not trespasses

    def _standing_of(self, build: Array, work: Work) -> float:
        """Also offers the build to the chain's front."""
        run = self._replay(layout_of(build, self.limits.mask))
        if not self._is_valid(run):
            return NO_ANSWER
        cells, blockers, steps = _costs(run)
        placed = blockers - len(self.limits.mask.blockers)
        if run.mana >= work.mana:
            offer(work, build, run.mana, cells, placed, steps)
        return standing_of(run.mana, cells, placed, steps)


def _version(options: LayoutOptions) -> Version:
    version = version_from(options.rules)
    with about("export"):
        for path in options.export:
            check_export(path, version)
    return version


def _mask(options: LayoutOptions, notes: list[Words]) -> Layout:
    with about("mask"):
        return Layout() if options.mask is None else read_mask(options.mask, notes.append)


def _answer(
    run: Replay,
    version: Version,
    input_notes: Sequence[Words],
    mask: Layout,
    front: Sequence[Replay] = (),
    proof: Proof | None = None,
    more: dict[str, Any] | None = None,
) -> Answer:
    notes = [*warnings(run, version.rules), *input_notes]
    details = _figures(run) | {
        "placed_blockers": len(run.layout.blockers - mask.blockers),
        "end": run.end,
        "harvested": len(run.paid),
        "mana_per_second": run.mana / (run.steps * SECONDS_A_STEP),
        "ingredients": ingredients(len(run.layout.cells), version),
        "flower_destroyed": FLOWER in run.deleted,
        "blockers_destroyed": len(run.deleted - {FLOWER}),
        "rules": version.rules.name,
        "minecraft": version.minecraft,
        "notes": list(map(str, notes)),
    }
    return Answer(
        float(run.mana),
        {"board": rows_of(run.layout)},
        details | (more or {}),
        partial(layout_report, run, version, mask, front, proof, notes),
        export=partial(export, run.layout, version),
    )


def _costs(run: Replay) -> tuple[int, int, int]:
    return len(run.layout.cells), len(run.layout.blockers), run.steps


def _figures(run: Replay) -> dict[str, Any]:
    return {"mana": run.mana, **dict(zip(("cells", "blockers", "steps"), _costs(run), strict=True))}
