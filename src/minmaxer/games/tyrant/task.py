"""From a setting to a simulated score."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from minmaxer.files.errors import InputError, quoted
from minmaxer.files.numbers import real_option, whole_option
from minmaxer.games.spec import Answer
from minmaxer.games.tyrant.estimates import Estimates
from minmaxer.games.tyrant.narration import narrate
from minmaxer.games.tyrant.picture.reports import name_of, score_report
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.rules.battle import ENEMY_HEALTH, OWN_HEALTH, TURNS
from minmaxer.games.tyrant.setting import Setting, read_setting
from minmaxer.games.tyrant.simulation import MOST_BATTLES, Budget, Simulation
from minmaxer.run.hiring import cluster_at
from minmaxer.run.options import seed_for, threads_for
from minmaxer.run.progress import Progress

_DEFAULT_BATTLES = 100_000
_DEFAULT_FLEXIBLE_BATTLES = 2000  # each takes hundreds of trial battles
_OUTCOMES = {"win": terms.WIN, "stall": terms.STALL, "loss": terms.LOSS}


def open_task(*inputs: Any, **options: Any) -> "TyrantTask":
    return TyrantTask(read_setting(*inputs, **options))


class TyrantTask:
    def __init__(self, setting: Setting) -> None:
        self._setting, self.pairings = setting, setting.pairings
        self._check_sizes()
        self.budget = self._budget()
        self._check_inventory()

    def score(self, progress: Callable[[Progress], object] | None) -> Answer:
        with cluster_at(self._setting.options.get("cluster")) as crew:
            simulation = self._setting.simulate(replace(self.budget, crew=crew), progress)
        return answer_for(self._setting, simulation, self.budget.seed)

    def _check_sizes(self) -> None:
        most = self._setting.deck_size
        for deck, _ in self._setting.matchup.player.decks:
            if len(deck.cards) > most and deck.category.endswith("Deck"):
                raise InputError(
                    f"your deck has {len(deck.cards)} cards, and the limit is {most}. Remove some, "
                    "or raise the limit with --deck-size (in TUO's words, -L)."
                )

    def _budget(self) -> Budget:
        option = self._setting.options.get
        battles, precision = option("battles"), option("precision")
        if precision is not None:
            precision = real_option("--precision", precision, 0.001, 1000)
        if battles is None:
            flexible = self._setting.matchup.is_flexible
            battles = _DEFAULT_FLEXIBLE_BATTLES if flexible else _DEFAULT_BATTLES
            battles = MOST_BATTLES if precision else battles
        battles = whole_option("--battles", battles, 1, MOST_BATTLES)
        return Budget(battles, precision, seed_for(option("seed")), threads_for(option("threads")))

    def _check_inventory(self) -> None:
        """The folder's own list is only checked; a list that was asked for is held to the deck."""
        owned = self._setting.inventory()
        if owned is None or not self._setting.options.get("owned"):
            return
        for deck, _ in self._setting.matchup.player.decks:
            used = Counter(card for card in deck.fixed if card.role != terms.FORTRESS)
            for card, copies in used.items():
                if owned[card.id] < copies:
                    self._setting.catalogue.warn(
                        f"The deck has {copies} of {quoted(card.name)}, "
                        f"and you own {owned[card.id]}."
                    )


def answer_for(setting: Setting, simulation: Simulation, seed: int) -> Answer:
    matchup, estimates, log = setting.matchup, simulation.estimates, []
    if setting.options.get("log"):
        log = narrate(setting.pairings, seed)
    gauntlet = [
        {"deck": name_of(own), "enemy": name_of(other), "weight": weight}
        | {"score": estimates.of_pair(pair).score().value}
        | _figures(estimates.of_pair(pair))
        for pair, (own, other, weight) in enumerate(matchup.pairs)
    ]
    details = _figures(estimates) | {
        "mode": matchup.mode,
        "first_mover": ("player", "enemy")[matchup.first_mover],
        "seed": seed,
        "seconds": round(simulation.seconds, 6),
        "gauntlet": gauntlet,
        "notes": setting.notes,
        **({"log": log} if log else {}),
    }
    report = partial(score_report, matchup, simulation, seed, log, setting.notes)
    score, solution = estimates.score(), {"deck": _deck_string(setting)}
    return Answer(score.value, solution, details, report, score.error, simulation.interrupted)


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
