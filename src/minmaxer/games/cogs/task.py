"""From a player's files and options to a score or a problem, and from the best build to a plan."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from minmaxer.files.errors import InputError, about
from minmaxer.files.messages import Words, either
from minmaxer.games.cogs.builds import build_from, starting_build
from minmaxer.games.cogs.command import OptimizeOptions, ScoreOptions
from minmaxer.games.cogs.formats import read_workshop
from minmaxer.games.cogs.formats.layouts import read_layout
from minmaxer.games.cogs.game import Cogs
from minmaxer.games.cogs.limits import limits_for
from minmaxer.games.cogs.model import SLOTS, Layout, Workshop
from minmaxer.games.cogs.objectives import Objective, objective_for
from minmaxer.games.cogs.picture import reports
from minmaxer.games.cogs.picture.drawing import board_svg, legend_html
from minmaxer.games.cogs.picture.words import STAT_NAMES, stat_figure
from minmaxer.games.cogs.plan import totals_on_the_way
from minmaxer.games.cogs.ordering import Planner
from minmaxer.games.cogs.effort import effort_after
from minmaxer.games.cogs.ties import best_of_equals
from minmaxer.games.cogs.setting import read_setting
from minmaxer.games.cogs.proof.prover import BoardProver
from minmaxer.games.cogs.searches import Searcher
from minmaxer.games.cogs.rules import Work, score_board
from minmaxer.games.cogs.spares import safe_to_delete
from minmaxer.games.cogs.tables import origins_of, tables_for
from minmaxer.games.cogs.tidy import SCRATCH_BUILDS, tidy
from minmaxer.games.cogs.totals import Totals, slots_in_squares, totals_of
from minmaxer.games.tasks import Answer, ScoreTask, SearchTask
from minmaxer.jit import Array, Entry, new_record
from minmaxer.report.content import Report
from minmaxer.run.checkpoints.contents import Solution
from minmaxer.run.config import SearchConfig
from minmaxer.run.problem import Outcome, Problem
from minmaxer.run.progress import OnProgress

_SAME_SCORE = 1e-4  # two restarts that differ by less than this share agree
_SHARE_BESIDE_FRONT = 0.25  # of the time, for the search's own objective


class BoardScore(ScoreTask):
    """The task of `cogs score`: what the saved board, or a stored one, yields."""

    def __init__(self, options: ScoreOptions) -> None:
        self._workshop = workshop = read_workshop(options.file, options.locked)
        self._objective = objective_for(workshop, options.objective, options.weights, {}, options.shares)
        self._layout, self._notes = workshop.layout, [*workshop.notes, *self._objective.notes]
        if options.layout is not None:
            with about("layout"):
                self._layout = read_layout(options.layout, workshop)
        elif not workshop.from_save:
            self._notes.append(
                "A CSV file has no positions: its rows fill the open slots in order."
            )

    def score(self, on_progress: OnProgress) -> Answer:
        board = self._workshop, self._layout, self._objective
        return _answer(
            *board, {}, {}, self._notes, partial(reports.score_report, *board, self._notes)
        )


class BoardSearch(SearchTask):
    """The task of `cogs optimize`: the best board, and the swaps that lead to it."""

    def __init__(self, options: OptimizeOptions) -> None:
        self.setting = read_setting(options, options.classic)
        self._wants_front = options.trade_offs

    def problem(self, config: SearchConfig) -> Problem:
        game = self.setting.game
        if self.setting.workshop.from_save or not config.is_contest:
            Searcher(game, 0)  # compiles
        return Problem(
            game,
            game.start,
            partial(new_record, Work),
            self._standing_of,
            lowest_answer=0,
            tolerance=_SAME_SCORE,
            scratch=("work.trial_rates", "work.settled"),
            preview=self._preview,
            new_prover=lambda: BoardProver(Searcher(game, config.seed)),
            time_share=_SHARE_BESIDE_FRONT if self._wants_front else 1,
        )

    def answer(self, outcome: Outcome) -> Answer:
        setting, effort = self.setting, effort_after(outcome)
        workshop, objective = setting.workshop, setting.objective
        self._check_floors(setting.totals_of(outcome.best))
        best = best_of_equals(setting, objective, outcome.best, effort, outcome.config.target)
        plan=Planner(setting).plan(best, objective, 24)
        layout=plan.layout
        details={"before":_figures(workshop, workshop.layout, objective), "after_swaps":[objective.score(x) for x in totals_on_the_way(workshop,plan)]}
        return _answer(workshop, layout, objective, {"swaps":plan.pairs}, details, [], None)

    def solution_of(self, build: Array) -> Solution:
        """What stands on each slot, then the spares: each by its place in the save, or its row."""
        held = [self.setting.origins[item] for item in build[: len(self.setting.origins)]]
        return {"layout": held[:SLOTS], "spares": held[SLOTS:]}

    def build_of(self, solution: Solution) -> Array:
        held = [*solution["layout"], *solution["spares"]]
        return build_from(self.setting.game.tables, self.setting.origins, held)

    def _standing_of(self, build: Array, work: Work) -> float:
        fresh = new_record(Work)
        score_board(self.setting.game.tables, build, fresh)
        return float(fresh.standing)

    def _preview(self, best: Array, others: Array) -> str:
        return board_svg(self.setting.workshop, self.setting.layout_of(best)) + legend_html(with_changes=False)

    def _check_floors(self, totals: Totals) -> None:
        if unmet := self.setting.objective.unmet_floors(totals):
            misses = " and ".join(
                f"{STAT_NAMES[stat].lower()} {stat_figure(stat, totals.stat(stat))} for a floor of "
                f"{stat_figure(stat, self.setting.objective.floors[stat])}"
                for stat in unmet
            )
            raise InputError(
                f"no board was found that keeps to the floors; the nearest has {misses}. "
                "Lower a floor, or search for longer.",
                option="floor",
            )

    def _flaggy_notes(self) -> list[Words]:
        weights = self.setting.objective.weights
        others = [stat for stat, weight in weights.items() if weight and stat != "flaggy"]
        if self.setting.workshop.locked or not weights.get("flaggy") or not others:
            return []
        note = either(
            "No board slot is locked, so flaggy rate may be useless to you{unless}. "
            "To drop it, use {--objective} build, {--objective} exp or {--weights} {without}",
            "No board slot is locked, so flaggy rate may be useless to you{unless}. "
            "To drop it, choose another goal, or your own mix without flaggy.",
            unless=" unless you want the side slots sooner" if self.setting.workshop.side_flags else "",
            without=",".join(f"{stat}={weights[stat]:.4g}" for stat in others),
        )
        return [note]


def _figures(workshop: Workshop, layout: Layout, objective: Objective) -> dict[str, Any]:
    totals = totals_of(workshop, layout)
    return {
        "score": objective.score(totals),
        "build": totals.build,
        "flaggy": totals.flaggy,
        "exp_bonus": totals.exp_bonus,
        "player_exp": totals.player_exp,
        "characters": totals.characters,
        "flag_speed": {str(slot): speed for slot, speed in totals.flag_speeds.items()},
        "excogia_squares": len(slots_in_squares(workshop.board(layout))) // 4,
    }


def _answer(
    workshop: Workshop,
    layout: Layout,
    objective: Objective,
    solution: dict[str, Any],
    details: dict[str, Any],
    notes: Sequence[Words],
    report: Callable[[], Report],
) -> Answer:
    figures = _figures(workshop, layout, objective)
    score = figures.pop("score")
    aim = {"objective": objective.name, "weights": dict(objective.weights)}
    details = {**figures, **aim, **details, "notes": list(map(str, notes))}
    return Answer(score, {"layout": list(layout), **solution}, details, report)
