"""From a player's words and files to a simulated score."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from minmaxer.files.errors import InputError, choose, quoted
from minmaxer.files.numbers import real_option, whole_option
from minmaxer.files.text import read_text
from minmaxer.games.spec import Answer
from minmaxer.games.tyrant.estimates import Estimates
from minmaxer.games.tyrant.formats.catalogue import Catalogue
from minmaxer.games.tyrant.formats.effects import EffectBook
from minmaxer.games.tyrant.formats.folder import Folder, lines_of
from minmaxer.games.tyrant.formats.gauntlets import DeckBook
from minmaxer.games.tyrant.formats.hashes import CODECS
from minmaxer.games.tyrant.formats.inventory import read_inventory
from minmaxer.games.tyrant.formats.names import simplified
from minmaxer.games.tyrant.matchups import MatchupReader, SideWishes
from minmaxer.games.tyrant.narration import narrate
from minmaxer.games.tyrant.picture.reports import name_of, score_report
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.rules.battle import ENEMY_HEALTH, LIMITED, OWN_HEALTH, TURNS
from minmaxer.games.tyrant.simulation import MOST_BATTLES, Budget, Simulation, simulate
from minmaxer.games.tyrant.tables import pairings_for
from minmaxer.run.options import seed_for, threads_for
from minmaxer.run.progress import Progress

_DEFAULT_BATTLES = 100_000
_DEFAULT_FLEXIBLE_BATTLES = 2000  # each takes hundreds of trial battles
_OUTCOMES = {"win": terms.WIN, "stall": terms.STALL, "loss": terms.LOSS}

_log = logging.getLogger("minmaxer")


class TyrantTask:
    """`options` are those of `command.GAME`. Any may be left out."""

    def __init__(self, deck: object, enemy: object, **options: Any) -> None:
        self._option = option = options.get
        self.notes: list[str] = []
        folder = Folder(option("data"), [str(each) for each in option("suffix") or ()], self._warn)
        abbreviations = {
            simplified(name): card for name, card, _ in folder.definitions("cardabbrs")
        }
        self.catalogue = Catalogue(folder.cards(), abbreviations, self._warn)
        self.codec = choose("hash codec", option("hash") or CODECS[0], CODECS)
        decks = DeckBook(folder, self.catalogue, self.codec)
        self.matchup = MatchupReader(self.catalogue, decks, EffectBook(folder)).matchup(
            self._side(deck, "", "your_effect"),
            self._side(enemy, "enemy_", "enemy_effect"),
            mode=option("mode"),
            first_mover=self._first_mover(),
            turn_limit=option("turn_limit"),
            vip=option("vip"),
            deck_size=option("deck_size"),
            flexible_trials=option("flexible_trials"),
            flexible_rounds=option("flexible_rounds"),
        )
        self._pairings = pairings_for(self.matchup, self.catalogue)
        self.budget = self._budget()
        self._check_inventory(folder)
        self.files: Sequence[Path] = folder.files

    def score(self, progress: Callable[[Progress], object] | None) -> Answer:
        return self.answer(self.simulate(self.budget, progress))

    def simulate(self, budget: Budget, progress: Callable[[Progress], object] | None) -> Simulation:
        simulation = simulate(self.matchup, self._pairings, budget, progress)
        if limited := int(simulation.estimates.tallies[:, LIMITED].sum()):
            self._warn(
                f"The limit of {terms.ROW} units in a row was reached in {limited:,} of "
                f"{simulation.estimates.battles:,} battles; further summons failed there."
            )
        return simulation

    def answer(self, simulation: Simulation) -> Answer:
        matchup, estimates, seed = self.matchup, simulation.estimates, self.budget.seed
        log = narrate(self._pairings, seed) if self._option("log") else []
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
            "notes": self.notes,
            **({"log": log} if log else {}),
        }
        report = partial(score_report, matchup, simulation, seed, log, self.notes)
        score = estimates.score()
        solution = {"deck": self._deck_string()}
        return Answer(score.value, solution, details, report, score.error, simulation.interrupted)

    def _warn(self, message: str) -> None:
        if message not in self.notes:
            self.notes.append(message)
            _log.warning("Warning: %s", message)

    def _side(self, decks: object, prefix: str, own_effects: str) -> SideWishes:
        effects = [*(self._option("effect") or ()), *(self._option(own_effects) or ())]
        names = ("order", "forts", "fort_pool", "dominion", "hand")
        return SideWishes(decks, effects=effects, **{x: self._option(prefix + x) for x in names})

    def _first_mover(self) -> int | None:
        if self._option("surge") and self._option("fight"):
            raise InputError("give --surge or --fight, not both.")
        return (
            terms.ENEMY
            if self._option("surge")
            else terms.PLAYER
            if self._option("fight")
            else None
        )

    def _budget(self) -> Budget:
        battles, precision = self._option("battles"), self._option("precision")
        if precision is not None:
            precision = real_option("--precision", precision, 0.001, 1000)
        if battles is None:
            flexible = terms.FLEXIBLE in (self.matchup.player.ordering, self.matchup.enemy.ordering)
            battles = _DEFAULT_FLEXIBLE_BATTLES if flexible else _DEFAULT_BATTLES
            battles = MOST_BATTLES if precision else battles
        battles = whole_option("--battles", battles, 1, MOST_BATTLES)
        return Budget(
            battles, precision, seed_for(self._option("seed")), threads_for(self._option("threads"))
        )

    def _check_inventory(self, folder: Folder) -> None:
        """The folder's own list is only checked; a list that was asked for is held to the deck."""
        if (source := self._option("owned")) is None:
            read_inventory(folder.lines("ownedcards"), self.catalogue)
            return
        owned = read_inventory(lines_of(read_text(source)), self.catalogue)
        folder.files.append(Path(source))
        for deck, _ in self.matchup.player.decks:
            used = Counter(card for card in deck.fixed if card.role != terms.FORTRESS)
            for card, copies in used.items():
                if owned[card.id] < copies:
                    have = f"you own {owned[card.id]}"
                    self._warn(f"The deck has {copies} of {quoted(card.name)}, and {have}.")

    def _deck_string(self) -> str:
        decks = self.matchup.player.decks
        strings = [", ".join(map(self.catalogue.written, deck.fixed)) for deck, _ in decks]
        if len(decks) == 1:
            return strings[0]
        return ";".join(
            f"{text}:{weight:g}" for text, (_, weight) in zip(strings, decks, strict=True)
        )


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
