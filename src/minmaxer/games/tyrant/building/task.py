"""From a player's words and files to a search, and from its best lineup to the answer."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, cast

from minmaxer.files.errors import quoted
from minmaxer.games.tasks import Answer, SearchTask
from minmaxer.games.tyrant.building.planning import Planner
from minmaxer.games.tyrant.building.searching import best_start, problem_of, slowdown_of
from minmaxer.games.tyrant.building.stock import step_record
from minmaxer.games.tyrant.building.supplies import read_supplies
from minmaxer.games.tyrant.building.trials import Trials
from minmaxer.games.tyrant.building.verdict import Judge, Verdict
from minmaxer.games.tyrant.command import CLASSIC_ITERATIONS
from minmaxer.games.tyrant.game import DeckGame, starting_lineup
from minmaxer.games.tyrant.model import MODES, Deck
from minmaxer.games.tyrant.options import OptimizeOptions
from minmaxer.games.tyrant.picture.search_report import search_report
from minmaxer.games.tyrant.rules.lineups import EMPTY
from minmaxer.games.tyrant.setting import Setting, read_setting
from minmaxer.games.tyrant.simulation import Budget, Simulation
from minmaxer.games.tyrant.task import answer_for
from minmaxer.jit import Array
from minmaxer.run.chains import ChainState
from minmaxer.run.checkpoints.contents import Solution
from minmaxer.run.config import SearchConfig
from minmaxer.run.parallel_sampling import ParallelSampler
from minmaxer.run.problem import Outcome, Problem
from minmaxer.search.noisy import FINALISTS, MOST_SAMPLES

_MEASURED_SHARE = 1 / 12  # of the search's battles go again to the answer's score
_FEWEST_MEASURED, _MOST_MEASURED = 10_000, 100_000


def open_search(options: OptimizeOptions) -> "DeckSearch":
    if options.choose_forts:  # until the search has chosen, they are drawn at random
        return DeckSearch(read_setting(replace(options, fort_pool=options.choose_forts)), options)
    return DeckSearch(read_setting(options), options)


class DeckSearch(SearchTask):
    """The task of `tyrant optimize`: the best deck from the player's cards.

    `on_improvement` gets each new best deck, and how many decks have been tried.
    """

    def __init__(
        self,
        setting: Setting,
        options: OptimizeOptions,
        on_improvement: Callable[[Deck, int], object] | None = None,
    ) -> None:
        self.setting, self._options, self._on_improvement = setting, options, on_improvement
        self.slowdown = slowdown_of(setting.matchup)
        iterations = options.iterations
        if iterations is None:
            iterations = CLASSIC_ITERATIONS if options.classic else 0
        # The battles that settle a comparison, or 0 if they grow with the run.
        self.samples = min(MOST_SAMPLES, iterations * len(setting.matchup.enemy.decks))

        planner = Planner(setting, options, read_supplies(setting, options))
        self.given = best_start(setting, options, planner)
        if not options.deck:
            against = quoted(options.enemy)
            setting.catalogue.warn(
                f"No deck was given, so one is built from nothing against {against}."
            )
        self.space = space = planner.space(self.given)
        self._start = starting_lineup(space)
        self._trials = Trials(space, setting.matchup, setting.catalogue)

    def problem(self, config: SearchConfig) -> Problem:
        game = DeckGame(
            self.space,
            ParallelSampler(self._trials, config.pool),
            span=MODES[self.setting.matchup.mode].top_score,
            samples=self.samples,
            confidence=self._options.confidence,
            least_gain=self._options.least_gain,
            caution=self._options.caution,
            learns=not config.classic,
            on_improvement=self._on_improvement,
        )
        return problem_of(game, self.space, self._start)

    def answer(self, outcome: Outcome) -> Answer:
        return self.answer_with(self.verdict(outcome), outcome.config.seed)

    def verdict(self, outcome: Outcome) -> Verdict:
        space, config, best = self.space, outcome.config, outcome.best
        game, usual = cast(DeckGame, outcome.problem.game), self._usual_battles(outcome)
        battles = self._options.battles or usual
        paired = min(battles, _MOST_MEASURED)
        judge = Judge(space, game.trials, config.seed, outcome.interrupt)
        changed = space.identity(best) != space.identity(self._start)
        # Not `battles`: a handful of them must not overrule a whole search.
        deciding = min(usual, _MOST_MEASURED) // 2
        if not (changed and judge.is_better(best, self._start, deciding)):
            best = self._start
        deck, given = space.deck(best), self.given
        budget = Budget(battles, None, config.seed, config.pool, outcome.interrupt)
        simulation = self.measure(deck, budget)
        before = simulation
        if self._options.deck and not self._is_same(deck, given):
            before = self.measure(
                given, replace(budget, battles=max(1, battles // 2), seed=config.seed + 1)
            )
        lists = [chain.work.finalists for chain in outcome.chains]
        finalists = [each[rank] for rank in range(FINALISTS) for each in lists if rank < len(each)]
        neighbours = judge.neighbours(best, finalists[:FINALISTS], max(2, paired // 8))
        start = given if self._options.deck else None
        steps, tried = space.steps(deck), len(game.tried)
        return Verdict(deck, simulation, start, before.estimates, *neighbours, steps, tried)

    def answer_with(self, verdict: Verdict, seed: int) -> Answer:
        setting = self.setting.with_deck(verdict.deck)
        scored = answer_for(setting, verdict.simulation, seed)
        report = partial(search_report, setting, verdict)
        return replace(scored, details=scored.details | self._details(verdict), report=report)

    def measure(self, deck: Deck, budget: Budget) -> Simulation:
        return self.setting.with_deck(deck).simulate(replace(budget, seed=budget.seed % 2**64))

    def solution_of(self, build: Array) -> Solution:
        """Each card by a name that TUO reads. `forts` has only those that the search chooses."""
        deck, written = self.space.deck(build), self.setting.catalogue.written
        return {
            "commander": written(deck.commander),
            "dominion": written(deck.dominion) if deck.dominion else None,
            "cards": list(map(written, deck.cards)),
            "forts": list(map(written, deck.fortresses[len(self.space.base.fortresses) :])),
        }

    def build_of(self, solution: Solution) -> Array:
        space, written = self.space, self.setting.catalogue.written
        index = {written(card): at for at, card in enumerate(space.cards)}
        lineup = space.lineup_of(
            index[solution["commander"]],
            index[solution["dominion"]] if solution["dominion"] else EMPTY,
            [index[name] for name in solution["cards"]],
            [index[name] for name in solution["forts"]],
        )
        if not space.allows(lineup):
            raise ValueError("the deck breaks a limit")
        return lineup

    def best_builds(self, chain: ChainState) -> list[Array]:
        return [chain.best, *chain.work.finalists]

    def solutions_in_format_1(self, chain: Mapping[str, Array]) -> list[Solution]:
        finalists = chain["work.finalists"][: int(chain["work.book"]["listed"])]
        return [self.solution_of(lineup) for lineup in (chain["best"], *finalists)]

    def _usual_battles(self, outcome: Outcome) -> int:
        fewest = max(self.samples, _FEWEST_MEASURED // self.slowdown)
        share = min(_MOST_MEASURED, int(_MEASURED_SHARE * outcome.evaluations))
        return max(fewest, share)

    def _is_same(self, deck: Deck, other: Deck) -> bool:
        if self.space.in_order:
            return deck.fixed == other.fixed
        return Counter(deck.fixed) == Counter(other.fixed)

    def _details(self, verdict: Verdict) -> dict[str, Any]:
        written, before = self.setting.catalogue.written, verdict.before.score()
        (removed, added), start = verdict.changes, None
        if verdict.given:
            deck = self.setting.written(verdict.given)
            start = {"deck": deck, "score": before.value, "error": before.reported_error}
        return {
            "start": start,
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
            "build": [step_record(step, self.setting.catalogue) for step in verdict.steps],
        }
