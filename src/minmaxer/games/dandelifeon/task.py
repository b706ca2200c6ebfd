"""From a board and options to a score or a problem, and from the best builds to an answer."""

import math
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np

from minmaxer.files.errors import InputError, choose
from minmaxer.files.numbers import whole_option
from minmaxer.files.text import Source
from minmaxer.games.dandelifeon.classic import Classic
from minmaxer.games.dandelifeon.formats.boards import read_layout, read_mask
from minmaxer.games.dandelifeon.formats.exports import check_export, export
from minmaxer.games.dandelifeon.formats.grids import rows_of
from minmaxer.games.dandelifeon.formats.versions import version_from
from minmaxer.games.dandelifeon.front import Work, standing_of
from minmaxer.games.dandelifeon.game import NO_ANSWER, Dandelifeon
from minmaxer.games.dandelifeon.model import (
    FEWEST_CELLS,
    FIELD,
    FLOWER,
    SECONDS_A_STEP,
    SIZE,
    Layout,
)
from minmaxer.games.dandelifeon.picture.drawing import board_svg
from minmaxer.games.dandelifeon.picture.reports import layout_report
from minmaxer.games.dandelifeon.picture.words import ingredients, warnings
from minmaxer.games.dandelifeon.proof import Proof
from minmaxer.games.dandelifeon.replay import Replay, replay
from minmaxer.games.dandelifeon.tables import SYMMETRIES, Limits, build_of, layout_of, tables_for
from minmaxer.games.spec import Answer
from minmaxer.jit import Array, new_record
from minmaxer.jit.plane import WORDS, plane_of, store_plane
from minmaxer.run.chains import ChainState, Problem

_SCORED_STEPS, _MOST_STEPS = 400, 10_000


class DandelifeonTask:
    """`options` are those of `command.GAME`. Any may be left out."""

    def __init__(self, board: Source | None = None, **options: Any) -> None:
        def limit(name: str, usual: int, low: int, high: int) -> int:
            given = options.get(name)
            flag = "--" + name.replace("_", "-")
            return usual if given is None else whole_option(flag, given, low, high)

        self.version = version_from(options.get("rules"))
        self._notes = list(self.version.notes)
        for path in options.get("export") or ():
            check_export(path, self.version)
        self._given = None if board is None else read_layout(board, self._notes.append)
        mask = options.get("mask")
        self.limits = Limits(
            steps=limit("max_steps", self.version.rules.best_step, 1, _MOST_STEPS),
            cells=limit("max_cells", SIZE * SIZE, FEWEST_CELLS, SIZE * SIZE),
            blockers=limit("max_blockers", SIZE * SIZE, 0, SIZE * SIZE),
            mask=Layout() if mask is None else read_mask(mask),
        )
        self._scored_steps = limit("max_steps", _SCORED_STEPS, 1, _MOST_STEPS)
        symmetry = choose("symmetry", options.get("symmetry") or "any", ("any", *SYMMETRIES))
        self._symmetry = ("any", *SYMMETRIES).index(symmetry) - 1
        self._works: list[Work] = []

    def score(self, progress: object) -> Answer:
        return self._answer(replay(self._given or Layout(), self.version.rules, self._scored_steps))

    def problem(self, classic: bool) -> Problem:
        mask, tables = self.limits.mask, tables_for(self.version.rules, self.limits, self._symmetry)
        placeable = np.zeros(WORDS, np.uint32)
        store_plane(placeable, 0, plane_of(FIELD - mask.blockers - mask.unusable - {FLOWER}))
        game = Classic(tables, placeable) if classic else Dandelifeon(tables)
        start = self._valid_start()
        return Problem(
            game,
            build_of(start.layout if start else Layout(), self.limits),
            self._standing(start) if start else NO_ANSWER,
            partial(new_record, Work),
            lowest_answer=0,
            shown=lambda standing: float(math.floor(standing)),
            after=self._gather,
            preview=lambda best, others: board_svg(layout_of(best, mask), mask),
        )

    def answer(self, best: Array, target: float) -> Answer:
        answer = self.answer_from(self._works, [best], None)
        if not answer.score:
            raise InputError(
                "no layout was found that pays any mana within the limits. "
                "Loosen them, or search for longer."
            )
        return answer

    def answer_from(
        self, works: Sequence[Work], builds: list[Array], proof: Proof | None
    ) -> Answer:
        builds = [*builds, *(x.build for work in works for x in work.front[: work.entries])]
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
            "placed_blockers": len(best.layout.blockers - self.limits.mask.blockers),
            "board_steps": sum(int(work.steps_played) for work in works),
        }
        if proof:
            more["proof"] = {"complete": proof.is_complete, "statement": proof.statement}
            more["proof"]["findings"] = list(map(asdict, proof.findings))
        return self._answer(best, front, proof, more)

    def _gather(self, chains: Sequence[ChainState]) -> None:
        self._works = [each.work for each in chains]

    def _replay(self, layout: Layout) -> Replay:
        return replay(layout, self.version.rules, self.limits.steps)

    def _valid_start(self) -> Replay | None:
        if self._given is None:
            return None
        run = self._replay(
            Layout(self._given.cells, self._given.blockers | self.limits.mask.blockers)
        )
        if self._is_valid(run):
            return run
        self._notes.append("Your board pays nothing within the limits, so it was set aside.")
        return None

    def _is_valid(self, run: Replay) -> bool:
        limits, cells = self.limits, run.layout.cells
        placed = run.layout.blockers - limits.mask.blockers
        fits = len(cells) <= limits.cells and len(placed) <= limits.blockers
        trespasses = (cells | placed) & (limits.mask.unusable | limits.mask.blockers)
        return run.mana > 0 and fits and not trespasses

    def _standing(self, run: Replay) -> float:
        cells, blockers, steps = _costs(run)
        return standing_of(run.mana, cells, blockers - len(self.limits.mask.blockers), steps)

    def _answer(
        self,
        run: Replay,
        front: Sequence[Replay] = (),
        proof: Proof | None = None,
        more: dict[str, Any] | None = None,
    ) -> Answer:
        notes = [*warnings(run, self.version.rules), *self._notes]
        details = _figures(run) | {
            "end": run.end,
            "harvested": len(run.paid),
            "mana_per_second": run.mana / (run.steps * SECONDS_A_STEP),
            "ingredients": ingredients(len(run.layout.cells), self.version),
            "flower_destroyed": FLOWER in run.deleted,
            "blockers_destroyed": len(run.deleted - {FLOWER}),
            "rules": self.version.rules.name,
            "minecraft": self.version.minecraft,
            "notes": notes,
        }
        return Answer(
            float(run.mana),
            {"board": rows_of(run.layout)},
            details | (more or {}),
            partial(layout_report, run, self.version, self.limits.mask, front, proof, notes),
            export=partial(export, run.layout, self.version),
        )


def _costs(run: Replay) -> tuple[int, int, int]:
    return len(run.layout.cells), len(run.layout.blockers), run.steps


def _figures(run: Replay) -> dict[str, Any]:
    return {"mana": run.mana, **dict(zip(("cells", "blockers", "steps"), _costs(run), strict=True))}
