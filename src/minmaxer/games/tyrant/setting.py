"""A player's words and files, read: the cards and the matchup, for a score or a search."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from minmaxer.files.errors import InputError, choose
from minmaxer.files.lines import Line
from minmaxer.files.notes import warn
from minmaxer.files.numbers import whole_option
from minmaxer.files.text import read_text
from minmaxer.games.tyrant.formats.catalogue import Catalogue
from minmaxer.games.tyrant.formats.effects import EffectBook
from minmaxer.games.tyrant.formats.folder import Folder, uncommented
from minmaxer.games.tyrant.formats.gauntlets import DeckBook
from minmaxer.games.tyrant.formats.hashes import CODECS
from minmaxer.games.tyrant.formats.inventory import read_inventory
from minmaxer.games.tyrant.formats.names import simplified
from minmaxer.games.tyrant.matchups import MatchupReader, SideWishes
from minmaxer.games.tyrant.model import Deck, Matchup
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.rules.battle import LIMITED
from minmaxer.games.tyrant.simulation import Budget, Simulation, simulate
from minmaxer.games.tyrant.tables import Pairing, pairings_for
from minmaxer.run.progress import Progress


@dataclass(frozen=True)
class Setting:
    options: Mapping[str, Any]  # those of `command.GAME`. Any may be left out
    folder: Folder
    catalogue: Catalogue
    codec: str
    matchup: Matchup
    notes: list[str]  # the warnings so far

    @property
    def deck_size(self) -> int:
        size = self.options.get("deck_size")
        return whole_option("the deck size", 10 if size is None else size, 1, terms.MOST_DEALT)

    @cached_property
    def pairings(self) -> list[Pairing]:
        """Making them also checks that the decks can be played."""
        return pairings_for(self.matchup, self.catalogue)

    def with_deck(self, deck: Deck) -> "Setting":
        return replace(self, matchup=self.matchup.with_deck(deck))

    def inventory(self) -> Counter[int] | None:
        """None if there is no list of cards at all."""
        sources, named = self.options.get("owned"), self.options.get("also_owned") or ()
        lines = list(
            self.folder.lines("ownedcards")
            if self.options.get("default_owned", not sources)
            else ()
        )
        for source in sources or ():
            lines += uncommented(read_text(source))
        owned = read_inventory(lines, self.catalogue)
        for text in named:
            parts = (Line("", 0, part.strip()) for part in str(text).split(",") if part.strip())
            owned += read_inventory(parts, self.catalogue)
        return owned if lines or sources or named else None

    def simulate(
        self,
        budget: Budget,
        progress: Callable[[Progress], object] | None = None,
    ) -> Simulation:
        simulation = simulate(self.matchup, self.pairings, budget, progress)
        if limited := int(simulation.estimates.tallies[:, LIMITED].sum()):
            self.catalogue.warn(
                f"The limit of {terms.ROW} units in a row was reached in {limited:,} of "
                f"{simulation.estimates.battles:,} battles; further summons failed there."
            )
        return simulation

    def written(self, deck: Deck) -> str:
        return ", ".join(map(self.catalogue.written, deck.fixed))


def read_setting(deck: object, enemy: object, **options: Any) -> Setting:
    option, notes = options.get, list[str]()
    note = partial(warn, notes)
    folder = Folder(option("data"), [str(each) for each in option("suffix") or ()], note)
    abbreviations = {simplified(name): card for name, card, _ in folder.definitions("cardabbrs")}
    catalogue = Catalogue(folder.cards(), abbreviations, note)
    codec = choose("hash codec", option("hash") or CODECS[0], CODECS)
    if option("surge") and option("fight"):
        raise InputError("give --surge or --fight, not both.")

    if option("choose_forts"):  # until the search has chosen, they are drawn at random
        options["fort_pool"] = option("choose_forts")

    def side(decks: object, prefix: str, own_effects: str) -> SideWishes:
        effects = [*(option("effect") or ()), *(option(own_effects) or ())]
        names = ("order", "forts", "fort_pool", "dominion", "hand")
        return SideWishes(decks, effects=effects, **{x: option(prefix + x) for x in names})

    reader = MatchupReader(catalogue, DeckBook(folder, catalogue, codec), EffectBook(folder))
    matchup = reader.matchup(
        side(deck, "", "your_effect"),
        side(enemy, "enemy_", "enemy_effect"),
        mode=option("mode"),
        first_mover=terms.ENEMY if option("surge") else terms.PLAYER if option("fight") else None,
        turn_limit=option("turn_limit"),
        vip=option("vip"),
        flexible_trials=option("flexible_trials"),
        flexible_rounds=option("flexible_rounds"),
    )
    return Setting(options, folder, catalogue, codec, matchup, notes)
