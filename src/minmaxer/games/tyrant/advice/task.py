"""From a player's cards to what they should get next."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, cast

from minmaxer.files.errors import about, quoted
from minmaxer.files.messages import Words, say
from minmaxer.games.tasks import AdviceTask, Answer
from minmaxer.games.tyrant.advice.candidates import candidates_of, read_offers
from minmaxer.games.tyrant.advice.searches import AdviceSearches
from minmaxer.games.tyrant.advice.verdicts import Option, Rung, curve_of, ranking_of, unused_cards
from minmaxer.games.tyrant.building.planning import Planner
from minmaxer.games.tyrant.building.searching import best_start, plain_game, slowdown_of
from minmaxer.games.tyrant.building.stock import Stock, step_record
from minmaxer.games.tyrant.building.supplies import read_supplies
from minmaxer.games.tyrant.formats.recipes import SHARD
from minmaxer.games.tyrant.game import starting_lineup
from minmaxer.games.tyrant.model import Card
from minmaxer.games.tyrant.options import MOST_SP, AdviseOptions, DeckOptions
from minmaxer.games.tyrant.picture.advice_report import Advised, advice_report, what_to_do
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.setting import read_setting
from minmaxer.games.tyrant.simulation import Budget
from minmaxer.games.tyrant.task import answer_for
from minmaxer.run.effort import Effort
from minmaxer.run.pool import WorkerPool

_MEASURED_SHARE = 1 / 60  # of all battles go again to the score
_FEWEST_MEASURED, _MOST_MEASURED = 10_000, 100_000


class CardAdvice(AdviceTask):
    """The task of `tyrant advise`."""

    def __init__(self, given: AdviseOptions) -> None:
        self._given, self._setting = given, read_setting(given)
        setting, catalogue = self._setting, self._setting.catalogue
        self._cap = MOST_SP if given.fund is None else given.fund
        # To a search, a fund of 0 means that nothing is made, not even by a fusion, which is free.
        self._options = cast(DeckOptions, replace(given, fund=max(1, self._cap)))
        supplies = read_supplies(setting, self._options)
        # A list without shards may just leave them out, and then a reset would be poor advice.
        if given.dominions == "owned" and supplies.owned and supplies.owned[SHARD]:
            self._options = replace(self._options, dominions="built")
            supplies = replace(supplies, shard_rates=setting.folder.shard_rates())
        unbuilt = given.dominions.replace("built", "owned")
        as_things_are = replace(self._options, fund=0, dominions=unbuilt)
        planner = Planner(setting, as_things_are, supplies)
        self._space = space = planner.space(best_start(setting, as_things_are, planner))
        self._locked = planner.locked(space.base)
        self._owned = space.stock.owned if space.stock else Counter()  # with the deck's own cards
        self._supplies = replace(supplies, owned=self._owned)
        self._funded = Planner(setting, self._options, self._supplies).space(space.base)
        with about("offer"):
            self._offers = read_offers(given.offer, catalogue)
        stock, steps = Stock(self._owned, supplies.recipes, catalogue), self._funded.dominion_steps
        self._all = list(candidates_of(stock, self._offers, steps, supplies.filters, catalogue))
        self._candidates = [
            each
            for each in self._all
            if each.cost <= self._cap
            if each.card.kind != terms.COMMANDER or self._may_change(space.base.commander)
            if each.card.role != terms.DOMINION or self._may_change(space.base.dominion)
        ]
        starting_lineup(space)  # for its check
        with WorkerPool(1) as pool:
            plain_game(space, setting, pool)  # compiles

    def advise(self, effort: Effort) -> Answer:
        setting, catalogue, evaluations = (
            self._setting,
            self._setting.catalogue,
            self._given.evaluations,
        )
        arguments = (
            self._options,
            self._supplies,
            self._space,
            self._candidates,
            effort,
            evaluations,
        )
        findings = AdviceSearches(setting.quiet(), *arguments).run()
        options = ranking_of(findings)
        curve = curve_of(findings, options, self._funded)
        unweighed = [each for each in self._all if each not in findings.options]
        unused = unused_cards(findings, options, unweighed, self._owned, self._funded, catalogue)

        fewest = _FEWEST_MEASURED // slowdown_of(setting.matchup)
        battles = max(fewest, min(_MOST_MEASURED, int(_MEASURED_SHARE * effort.spent)))
        budget = Budget(
            self._given.battles or battles, None, effort.seed, effort.pool, effort.interrupt
        )
        setting = setting.with_deck(findings.base)
        simulation = setting.simulate(budget)
        answer, score = answer_for(setting, simulation, effort.seed), simulation.estimates.score()
        notes = [*self._notes(options), *setting.warnings, *simulation.notes]
        details = answer.details | {
            "options": list(map(self._option, options)),
            "curve": [self._rung(each, score.value) for each in curve],
            "unused": list(map(catalogue.written, unused)),
            "notes": list(map(str, notes)),
        }
        advised = Advised(setting, score, options, curve, unused, notes)
        return replace(answer, details=details, report=partial(advice_report, advised), export=None)

    def _may_change(self, leader: Card | None) -> bool:
        """Whether the deck's commander, or its dominion, may give way to another."""
        is_commander = leader == self._space.base.commander
        is_kept = self._given.keep_commander if is_commander else self._given.dominions == "keep"
        return not is_kept and leader not in self._locked

    def _notes(self, options: list[Option]) -> Iterator[Words]:
        weighed = {each.candidate.offer for each in options}
        for offer in (each for each in self._offers if each not in weighed):
            why = (
                "costs more than {--fund}"
                if offer.price > self._cap
                else "has no place in the deck"
            )
            yield say(f"{{card}} {why}, and was not weighed.", card=quoted(offer.card.name))
        if self._options.dominions in ("keep", "maxed") or self._funded.dominion_steps:
            return
        if not self._owned[SHARD] and self._setting.folder.has("levels.xml"):
            yield say(
                "Your list has no shards, so no dominion was weighed. To count them, add a line "
                "such as 'Dominion Shard #500' to it, or give that with {--also-owned}."
            )
        elif self._owned[SHARD] and not self._supplies.shard_rates:
            yield "The data folder has no levels.xml, so the dominions' costs are not known."
        elif self._owned[SHARD]:
            yield f"Your {self._owned[SHARD]:,} shards bring no other dominion to its top level."

    def _option(self, option: Option) -> dict[str, Any]:
        candidate, catalogue = option.candidate, self._setting.catalogue
        return {
            "kind": "card",
            "what": what_to_do(candidate),
            "gain": option.gain.value,
            "gain_error": option.gain.error,
            "cost": candidate.cost,
            "card": catalogue.written(candidate.card),
            "deck": self._setting.written(option.deck),
            "shards": candidate.shards,
            "buy": catalogue.written(candidate.offer.card) if candidate.offer else None,
            "build": [step_record(step, catalogue) for step in candidate.steps],
            "rebuilt": option.is_rebuilt,
        }

    def _rung(self, rung: Rung, base: float) -> dict[str, Any]:
        return {
            "fund": rung.cost,
            "score": base + rung.gain.value,
            "gain": rung.gain.value,
            "gain_error": rung.gain.error,
            "deck": self._setting.written(rung.deck),
            "shards": sum(step.shards for step in rung.steps),
            "build": [step_record(step, self._setting.catalogue) for step in rung.steps],
        }
