"""From a player's files and options to a problem, and from its best build to an answer."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from minmaxer.files.errors import InputError
from minmaxer.files.text import Source
from minmaxer.games.cogs.builds import starting_build
from minmaxer.games.cogs.formats import read_workshop
from minmaxer.games.cogs.formats.layouts import read_layout
from minmaxer.games.cogs.game import Cogs
from minmaxer.games.cogs.limits import limits_for
from minmaxer.games.cogs.model import Layout
from minmaxer.games.cogs.objectives import objective_for
from minmaxer.games.cogs.picture import reports
from minmaxer.games.cogs.picture.drawing import board_svg, legend_html
from minmaxer.games.cogs.picture.words import stat_figure
from minmaxer.games.cogs.plan import plan_for
from minmaxer.games.cogs.rules import Work, score_board
from minmaxer.games.cogs.spares import safe_to_delete
from minmaxer.games.cogs.tables import origins_of, tables_for
from minmaxer.games.cogs.tidy import SCRATCH_BUILDS, tidy
from minmaxer.games.cogs.totals import Totals, slots_in_squares, totals_of
from minmaxer.games.spec import Answer
from minmaxer.jit import Array, Entry, new_record
from minmaxer.report.content import Report
from minmaxer.run.chains import Problem


class CogsTask:
    """`options` are those of `command.GAME`. Any may be left out."""

    def __init__(self, file: Source, **options: Any) -> None:
        option = options.get
        self.workshop = workshop = read_workshop(file, option("locked"))
        self.objective = objective_for(
            workshop, option("objective"), option("weights", {}), option("floor", {})
        )
        self.limits = limits_for(
            workshop, option("pin", ()), option("max_characters"), option("max_swaps")
        )
        self.origins = origins_of(workshop, self.limits)
        layout = option("layout")
        self._layout = None if layout is None else read_layout(layout, workshop)
        self._notes = [*self.workshop.notes, *self.objective.notes]

    def score(self, progress: object) -> Answer:
        layout, notes = self._layout or self.workshop.layout, self._notes
        if self._layout is None and not self.workshop.from_save:
            notes = [*notes, "A CSV file has no positions: its rows fill the open slots in order."]
        report = partial(reports.score_report, self.workshop, layout, self.objective, notes)
        return self._answer(layout, {}, {}, notes, report)

    def problem(self, classic: bool) -> Problem:
        game = self._game(classic)
        work = new_record(Work)
        score_board(game.tables, game.start, work)
        if self.workshop.from_save:
            self._tidier(game, game.start, 0)  # compiles
        return Problem(
            game,
            game.start,
            work.standing,
            partial(new_record, Work),
            lowest_answer=0,
            preview=self._preview,
        )

    def answer(self, best: Array, target: float) -> Answer:
        workshop, best = self.workshop, best.copy()
        if workshop.from_save:
            self._tidier(self._game(classic=False), best, target)()
        wanted = [self.origins[item] for item in best[: len(workshop.layout)]]
        plan = plan_for(workshop, wanted, self.limits.pinned) if workshop.from_save else None
        layout = plan.layout if plan else tuple(wanted)
        self._check_floors(totals_of(workshop, layout))

        slots = len(workshop.open_slots) - self.limits.fewest_characters
        deletable = safe_to_delete(workshop, layout, slots)
        notes = [*self._notes, *self._flaggy_notes()]
        details: dict[str, Any] = {"safe_to_delete": deletable}
        if plan is None:
            shown = (workshop, layout, self.objective, deletable, notes)
            return self._answer(
                layout, {}, details, notes, partial(reports.placement_report, *shown)
            )
        notes += reports.character_notes(workshop, plan)
        details["before"] = self._figures(workshop.layout)
        swaps = {"swaps": [list(swap.places) for swap in plan.swaps]}
        report = partial(reports.plan_report, workshop, plan, self.objective, deletable, notes)
        return self._answer(layout, swaps, details, notes, report)

    def _preview(self, best: Array, others: Array) -> str:
        layout = tuple(self.origins[item] for item in best[: len(self.workshop.layout)])
        return board_svg(self.workshop, layout) + legend_html(with_changes=False)

    def _game(self, classic: bool) -> Cogs:
        tables = tables_for(self.workshop, self.origins, self.objective, self.limits, classic)
        return Cogs(tables, starting_build(tables))

    def _tidier(self, game: Cogs, best: Array, target: float) -> Entry:
        scratch = np.tile(best, (SCRATCH_BUILDS, 1))
        return Entry(tidy, game, best, scratch, new_record(Work), float(target))

    def _check_floors(self, totals: Totals) -> None:
        if unmet := self.objective.unmet_floors(totals):
            misses = " and ".join(
                f"{stat} {stat_figure(stat, totals.stat(stat))} for a floor of "
                f"{stat_figure(stat, self.objective.floors[stat])}"
                for stat in unmet
            )
            raise InputError(
                f"no board was found that keeps to the floors; the nearest has {misses}. "
                "Lower a floor, or search for longer."
            )

    def _flaggy_notes(self) -> list[str]:
        weights = self.objective.weights
        others = [stat for stat, weight in weights.items() if weight and stat != "flaggy"]
        if self.workshop.locked or not weights.get("flaggy") or not others:
            return []
        without = ",".join(f"{stat}={weights[stat]:.4g}" for stat in others)
        unless = " unless you want the side slots sooner" if self.workshop.side_flags else ""
        return [
            f"No board slot is locked, so flaggy rate may be useless to you{unless}. "
            f"To drop it, use --objective build, --objective exp or --weights {without}"
        ]

    def _figures(self, layout: Layout) -> dict[str, Any]:
        totals = totals_of(self.workshop, layout)
        return {
            "score": self.objective.score(totals),
            "build": totals.build,
            "flaggy": totals.flaggy,
            "exp_bonus": totals.exp_bonus,
            "player_exp": totals.player_exp,
            "characters": totals.characters,
            "flag_speed": {str(slot): speed for slot, speed in totals.flag_speeds.items()},
            "excogia_squares": len(slots_in_squares(self.workshop.board(layout))) // 4,
        }

    def _answer(
        self,
        layout: Layout,
        solution: dict[str, Any],
        details: dict[str, Any],
        notes: list[str],
        report: Callable[[], Report],
    ) -> Answer:
        figures = self._figures(layout)
        score = figures.pop("score")
        objective = {"objective": self.objective.name, "weights": dict(self.objective.weights)}
        details = {**figures, **objective, **details, "notes": notes}
        return Answer(score, {"layout": list(layout), **solution}, details, report)
