"""From a player's files and options to a score or a problem, and from the best build to a plan."""

from dataclasses import replace
from functools import partial
from typing import Any

from minmaxer.files.errors import about
from minmaxer.files.messages import Words
from minmaxer.games.cogs.answers import answer_with, check_floors, figures_of, objective_notes
from minmaxer.games.cogs.builds import build_from
from minmaxer.games.cogs.command import OptimizeOptions, ScoreOptions
from minmaxer.games.cogs.formats import read_workshop
from minmaxer.games.cogs.formats.layouts import read_layout
from minmaxer.games.cogs.model import SLOTS
from minmaxer.games.cogs.objectives import MAIN_STATS, objective_for
from minmaxer.games.cogs.picture import reports
from minmaxer.games.cogs.picture.drawing import board_svg, legend_html
from minmaxer.games.cogs.plan import totals_on_the_way
from minmaxer.games.cogs.proof.prover import BoardProver
from minmaxer.games.cogs.proposal import Offer, Proposal, proposal_for
from minmaxer.games.cogs.rules import Work, score_board
from minmaxer.games.cogs.searches import Searcher
from minmaxer.games.cogs.setting import read_setting
from minmaxer.games.cogs.spares import safe_to_delete, unused_spares
from minmaxer.games.tasks import Answer, ScoreTask, SearchTask
from minmaxer.jit import Array, new_record
from minmaxer.run.checkpoints.contents import Solution
from minmaxer.run.config import SearchConfig
from minmaxer.run.problem import Outcome, Problem
from minmaxer.run.progress import OnProgress

_SAME_SCORE = 1e-4  # two restarts that differ by less than this share agree
_SHARE_BESIDE_FRONT = 0.15  # of the time, for the search's own objective


class BoardScore(ScoreTask):
    """The task of `cogs score`: what the saved board, or a stored one, yields."""

    def __init__(self, options: ScoreOptions) -> None:
        self._workshop = workshop = read_workshop(options.file, options.locked)
        self._objective = objective_for(
            workshop, options.objective, options.weights, {}, options.shares
        )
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
        return answer_with(
            *board, {}, {}, self._notes, partial(reports.score_report, *board, self._notes)
        )


class BoardSearch(SearchTask):
    """The task of `cogs optimize`: the best board, and the swaps that lead to it."""

    def __init__(self, options: OptimizeOptions) -> None:
        self.setting = read_setting(options, options.classic)
        self._wants_front = options.trade_offs

    def problem(self, config: SearchConfig) -> Problem:
        game = self.setting.game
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
        setting = self.setting
        workshop, objective = setting.workshop, setting.objective
        check_floors(objective, setting.totals_of(outcome.best))
        proposal = proposal_for(setting, outcome, self._wants_front)
        layout, plan = proposal.best.layout, proposal.best.plan

        deletable, unused = safe_to_delete(workshop, layout, setting.limits), list[int]()
        details: dict[str, Any] = {"safe_to_delete": deletable}
        if proposal.front is not None:
            layouts = [layout, *(offer.layout for offer in proposal.front)]
            if workshop.from_save:
                layouts.append(workshop.layout)
            unused += unused_spares(workshop, layouts, deletable)
            details |= {"front": list(map(self._trade_off, proposal.front)), "unused": unused}
        notes: list[Words] = [*objective_notes(workshop, objective, layout)]
        notes += [*workshop.notes, *objective.notes]
        solution = {}
        if workshop.from_save:
            details |= self._plan_details(proposal)
            before = details["before"]["score"]
            notes += reports.shortcut_notes(objective, before, proposal)
            notes += reports.dip_notes(before, details["after_swaps"], plan.stops)
            notes += reports.character_notes(workshop, plan)
            solution = {"swaps": plan.pairs}
        report = partial(reports.search_report, setting, proposal, deletable, unused, notes)
        answer = answer_with(workshop, layout, objective, solution, details, notes, report)
        is_limited = setting.limits.most_swaps is not None
        return replace(answer, proviso=", with any number of swaps" if is_limited else "")

    def _plan_details(self, proposal: Proposal) -> dict[str, Any]:
        workshop, objective, plan = (
            self.setting.workshop,
            self.setting.objective,
            proposal.best.plan,
        )
        return {
            "before": figures_of(workshop, workshop.layout, objective),
            "after_swaps": list(map(objective.score, totals_on_the_way(workshop, plan))),
            "good_stops": list(plan.stops),
            "shorter_plans": [
                {
                    "swaps": offer.plan.pairs,
                    "score": objective.score(offer.totals),
                    "good_stops": list(offer.plan.stops),
                }
                for offer in proposal.shorter
            ],
        }

    def _trade_off(self, offer: Offer) -> dict[str, Any]:
        told: dict[str, Any] = {"layout": list(offer.layout)}
        if self.setting.workshop.from_save:
            told |= {"swaps": offer.plan.pairs, "good_stops": list(offer.plan.stops)}
        return told | {stat: offer.totals.stat(stat) for stat in MAIN_STATS}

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
        return board_svg(self.setting.workshop, self.setting.layout_of(best)) + legend_html(
            with_changes=False
        )
