"""From a setting to a simulated score."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from minmaxer.files.errors import InputError, quoted
from minmaxer.files.messages import say
from minmaxer.games.tasks import Answer, ScoreTask
from minmaxer.games.tyrant.estimates import Estimates
from minmaxer.games.tyrant.matrix import matrix_of
from minmaxer.games.tyrant.model import name_of
from minmaxer.games.tyrant.narration import narrate
from minmaxer.games.tyrant.options import MOST_BATTLES, MatchupOptions, ScoreOptions
from minmaxer.games.tyrant.picture.reports import score_report
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.rules.battle import ENEMY_HEALTH, OWN_HEALTH, TURNS
from minmaxer.games.tyrant.setting import Setting, read_setting
from minmaxer.games.tyrant.simulation import Budget, Simulation
from minmaxer.run.options import seed_or_fresh, threads_or_cores
from minmaxer.run.pool import WorkerPool, cluster_at
from minmaxer.run.progress import OnProgress

_DEFAULT_BATTLES = 100_000
_DEFAULT_FLEXIBLE_BATTLES = 2000  # each takes hundreds of trial battles
_OUTCOMES = {"win": terms.WIN, "stall": terms.STALL, "loss": terms.LOSS}


def open_score(options: ScoreOptions) -> "DeckScore":
    return DeckScore(read_setting(options), options)


class DeckScore(ScoreTask):
    """The task of `tyrant score`: how a deck does against its enemies."""

    def __init__(self, setting: Setting, options: ScoreOptions) -> None:
        self._setting, self._options = setting, options
        self._pairings = setting.pairings
        check_sizes(setting, options)
        self._check_inventory()
        self._check_vips()

    def score(self, on_progress: OnProgress) -> Answer:
        options, seed = self._options, seed_or_fresh(self._options.seed)
        with (
            cluster_at(options.cluster) as cluster,
            WorkerPool(threads_or_cores(options.threads), cluster) as pool,
        ):
            budget = Budget(self._battles(), options.precision, seed, pool)
            simulation = self._setting.simulate(budget, on_progress)
        log = narrate(self._pairings, seed) if options.log else []
        return answer_for(self._setting, simulation, seed, log)

    def _battles(self) -> int:
        if self._options.battles:
            return self._options.battles
        if self._options.precision:
            return MOST_BATTLES
        return _DEFAULT_FLEXIBLE_BATTLES if self._setting.matchup.is_flexible else _DEFAULT_BATTLES

    def _check_vips(self) -> None:
        in_play = {card.id for each in self._pairings for card in each.tables.in_play}
        for card in map(self._setting.catalogue.card, sorted(self._setting.matchup.vips - in_play)):
            template = "{--vip} has no effect for {card}, which is not in your deck."
            self._setting.catalogue.warn(say(template, card=quoted(card.name)))

    def _check_inventory(self) -> None:
        """The folder's own list is only checked; a list that was asked for is held to the deck."""
        owned = self._setting.inventory(self._options.owned)
        if owned is None or not self._options.owned:
            return
        for deck, _ in self._setting.matchup.player.decks:
            used = Counter(deck.without_forts)
            for card, copies in used.items():
                if owned[card.id] < copies:
                    self._setting.catalogue.warn(
                        f"The deck has {copies} of {quoted(card.name)}, "
                        f"and you own {owned[card.id]}."
                    )


def check_sizes(setting: Setting, options: MatchupOptions) -> None:
    most = options.deck_size
    for deck, _ in setting.matchup.player.decks:
        if len(deck.cards) <= most or not deck.category.endswith("Deck"):
            continue
        if options.is_tuo:
            told = f"Your deck has {len(deck.cards)} cards, which is more than {most}."
            setting.catalogue.warn(f"{told} As in TUO, all of them are played.")
        else:
            template = (
                "your deck has {cards} cards, and the limit is {most}. Remove some, or raise "
                "the limit with {--deck-size}."
            )
            raise InputError(say(template, cards=len(deck.cards), most=most), option="deck")


def answer_for(
    setting: Setting, simulation: Simulation, seed: int, log: Sequence[str] = ()
) -> Answer:
    matchup, estimates = setting.matchup, simulation.estimates
    notes = [*setting.warnings, *simulation.notes]
    gauntlet = [
        {"deck": name_of(own), "enemy": name_of(other), "weight": weight}
        | {"score": estimates.of_pair(pair).score().value}
        | _figures(estimates.of_pair(pair))
        for pair, (own, other, weight) in enumerate(matchup.pairs)
    ]
    matrix = matrix_of(matchup, estimates)
    details = _figures(estimates) | {
        "mode": matchup.mode,
        "first_mover": ("player", "enemy")[matchup.first_mover],
        "seed": seed,
        "forts": list(map(setting.catalogue.written, matchup.player.decks[0][0].fortresses)),
        "seconds": round(simulation.seconds, 6),
        "gauntlet": gauntlet,
        "notes": list(map(str, notes)),
        **({"matrix": matrix.as_json()} if len(matrix.decks) > 1 else {}),
        **({"log": log} if log else {}),
    }
    report = partial(score_report, matchup, simulation, seed, log, notes)
    score, solution = estimates.score(), {"deck": _deck_string(setting)}
    answer = Answer(score.value, solution, details, report, score.reported_error)
    return replace(
        answer, interrupted=simulation.interrupted, export=lambda ending: matrix.as_csv()
    )


def _deck_string(setting: Setting) -> str:
    decks = setting.matchup.player.decks
    if len(decks) == 1:
        return setting.written(decks[0][0])
    return ";".join(f"{setting.written(deck)}:{weight:g}" for deck, weight in decks)


def _figures(estimates: Estimates) -> dict[str, Any]:
    each = {name: estimates.rate(outcome) for name, outcome in _OUTCOMES.items()}
    intervals = {name: [x.low, x.high] for name, x in (each | {"score": estimates.score()}).items()}
    return {
        **{name: rate.value for name, rate in each.items()},
        "intervals": intervals,
        "mean_turn": estimates.mean(TURNS),
        "commander_health": [estimates.mean(OWN_HEALTH), estimates.mean(ENEMY_HEALTH)],
        "battles": estimates.battles,
    }
