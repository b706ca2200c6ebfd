"""From a player's words and files to a search, and from its best lineup to the answer."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from minmaxer.files.errors import InputError
from minmaxer.files.numbers import whole_option
from minmaxer.games.spec import Answer
from minmaxer.games.tyrant.building.planning import Planner
from minmaxer.games.tyrant.building.trials import Trials
from minmaxer.games.tyrant.building.verdict import Judge, Verdict
from minmaxer.games.tyrant.command import CLASSIC_ITERATIONS
from minmaxer.games.tyrant.game import DeckGame
from minmaxer.games.tyrant.model import MODES, Deck
from minmaxer.games.tyrant.picture.drawing import deck_svg
from minmaxer.games.tyrant.picture.search_report import search_report
from minmaxer.games.tyrant.setting import Setting, read_setting
from minmaxer.games.tyrant.simulation import MOST_BATTLES, Budget, Simulation
from minmaxer.games.tyrant.task import answer_for
from minmaxer.jit import Array
from minmaxer.report.figures import count
from minmaxer.run.chains import ChainState, Problem
from minmaxer.run.options import Options
from minmaxer.run.spreading import Spread
from minmaxer.search.noisy import FINALISTS, MOST_SAMPLES

_MEASURED_SHARE = 1 / 12  # of the search's battles go again to the answer's score
_FEWEST_MEASURED, _MOST_MEASURED = 10_000, 100_000
_BATTLES_TO_PICK_A_START = 400
_FLEXIBLE_SLOWDOWN = 50


def open_search(*inputs: Any, **options: Any) -> "DeckSearch":
    return DeckSearch(read_setting(*inputs, **options))


class DeckSearch:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self._budget = Budget(0, None, 0, 1)
        battles = setting.options.get("battles")
        self._battles = (
            0 if battles is None else whole_option("--battles", battles, 1, MOST_BATTLES)
        )
        self._scale = _FLEXIBLE_SLOWDOWN if setting.matchup.is_flexible else 1
        self.on_new_best: Callable[[Deck], object] = lambda deck: None
        planner = Planner(setting)
        self.given = self._best_start(planner)
        self.space = planner.space(self.given)
        self._trials = Spread(Trials(self.space, setting.matchup, setting.catalogue))
        self._finalists: list[Array] = []

    def problem(self, classic: bool) -> Problem:
        space, matchup = self.space, self.setting.matchup
        self.game = game = DeckGame(space, self._trials, MODES[matchup.mode].top_score, not classic)
        option = self.setting.options.get
        iterations = option("iterations", CLASSIC_ITERATIONS * classic)
        game.samples = min(MOST_SAMPLES, iterations * len(matchup.enemy.decks))
        game.confidence, game.least_gain = option("confidence", 0.99), option("least_gain", 0)
        game.on_new_best = lambda lineup: self.on_new_best(space.deck(lineup))
        self._start = start = space.base_lineup()
        game.moves.settle(start, game.first_hunch())
        if not space.allows(start):
            raise InputError(f"your cards do not make a deck of {count(space.fewest, 'card')}.")
        return Problem(
            game,
            start,
            -np.inf,
            partial(game.new_work, start),
            before=self._before,
            after=self._after,
            preview=lambda best, others: deck_svg(space.deck(best).fixed),
        )

    def answer(self, best: Array, target: float) -> Answer:
        self.verdict = verdict = self._verdict(best)
        setting = self.setting.with_deck(verdict.deck)
        scored = answer_for(setting, verdict.simulation, self._budget.seed)
        report = partial(search_report, setting, verdict)
        return replace(scored, details=scored.details | self._details(verdict), report=report)

    def measure(self, deck: Deck, battles: int, salt: int = 0) -> Simulation:
        budget = replace(self._budget, battles=battles, seed=(self._budget.seed + salt) % 2**64)
        return self.setting.with_deck(deck).simulate(budget)

    def _best_start(self, planner: Planner) -> Deck:
        decks = [deck for deck, _ in self.setting.matchup.player.decks]
        if self.setting.options.get("strict_owned"):
            decks = [deck for deck in decks if not planner.lacks(deck)]
            if not decks:
                raise InputError("the starting deck cannot be built from your cards and fund.")
        if len(decks) == 1:
            return decks[0]
        battles = _BATTLES_TO_PICK_A_START // self._scale
        return max(decks, key=lambda deck: self.measure(deck, battles).estimates.score().value)

    def _before(self, options: Options) -> None:
        self._trials.use(options.threads, options.crew)
        self._budget = replace(
            self._budget, seed=options.seed, threads=options.threads, crew=options.crew
        )

    def _after(self, chains: Sequence[ChainState]) -> None:
        spent = int(_MEASURED_SHARE * sum(each.chain.evaluations for each in chains))
        fewest = max(self.game.samples, _FEWEST_MEASURED // self._scale)
        battles = self._battles or max(fewest, min(_MOST_MEASURED, spent))
        self._budget = replace(self._budget, battles=battles)
        lists = [each.work.finalists[: each.work.book.listed] for each in chains]
        self._finalists = [
            x for rank in range(FINALISTS) for y in lists for x in y[rank : rank + 1]
        ]

    def _verdict(self, best: Array) -> Verdict:
        space, battles = self.space, self._budget.battles
        paired = min(battles, _MOST_MEASURED)
        judge = Judge(space, self._trials, self._budget.seed)
        changed = space.identity(best) != space.identity(self._start)
        if not (changed and judge.is_better(best, self._start, max(2, paired // 2))):
            best = self._start
        deck, given = space.deck(best), self.given
        simulation = self.measure(deck, battles)
        same = given.fixed == deck.fixed or (
            not space.in_order and Counter(given.fixed) == Counter(deck.fixed)
        )
        before = simulation if same else self.measure(given, max(1, battles // 2), salt=1)
        neighbours = judge.neighbours(best, self._finalists[:FINALISTS], max(2, paired // 8))
        steps = space.stock.steps(space.needed(best)) if space.stock else []
        return Verdict(deck, simulation, given, before.estimates, *neighbours, steps)

    def _details(self, verdict: Verdict) -> dict[str, Any]:
        written, before = self.setting.catalogue.written, verdict.before.score()
        removed, added = verdict.deck.changes_from(verdict.given)
        return {
            "start": {
                "deck": self.setting.written(verdict.given),
                "score": before.value,
                "error": before.error,
            },
            "gain": verdict.gain.value,
            "gain_error": verdict.gain.error,
            "removed": list(map(written, removed)),
            "added": list(map(written, added)),
            "contributions": [
                {"card": written(card), "points": gap.value, "error": gap.error}
                for card, gap in verdict.contributions
            ],
            "ties": [
                {"deck": self.setting.written(deck), "difference": gap.value, "error": gap.error}
                for deck, gap in verdict.ties
            ],
            "cost": verdict.cost,
            "build": [
                {
                    "action": "upgrade" if step.is_upgrade else "fuse",
                    "card": written(step.card),
                    "copies": step.copies,
                    "from": {written(card): each for card, each in step.ingredients},
                    "sp": step.sp,
                }
                for step in verdict.steps
            ],
        }
