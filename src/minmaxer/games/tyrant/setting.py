"""A player's words and files, read: the cards and the matchup, for a score or a search."""

import copy
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from minmaxer.files.errors import about
from minmaxer.files.messages import Words
from minmaxer.files.notes import Warnings, log_warning
from minmaxer.files.strangers import read_wanted
from minmaxer.files.text import Source
from minmaxer.games.tyrant.formats.catalogue import Catalogue
from minmaxer.games.tyrant.formats.effects import EffectBook
from minmaxer.games.tyrant.formats.folder import Folder, uncommented
from minmaxer.games.tyrant.formats.gauntlets import DeckBook
from minmaxer.games.tyrant.formats.inventory import cards_on, read_inventory
from minmaxer.games.tyrant.formats.mentions import without_comment
from minmaxer.games.tyrant.formats.names import simplified
from minmaxer.games.tyrant.matchups import MatchupReader
from minmaxer.games.tyrant.model import Deck, Matchup
from minmaxer.games.tyrant.options import CardList, MatchupOptions
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.simulation import Budget, Simulation, simulate
from minmaxer.games.tyrant.tables import Pairing, pairings_for
from minmaxer.run.progress import OnProgress

_WANTED = "Give a list of your cards like TUO's ownedcards.txt, with one on each line."


@dataclass(frozen=True)
class Setting:
    """The game's data, and the matchup that is to be played with it."""

    folder: Folder
    catalogue: Catalogue
    codec: str  # of hashes
    matchup: Matchup
    warnings: Warnings
    is_tuo: bool

    @cached_property
    def pairings(self) -> list[Pairing]:
        """Making them also checks that the decks can be played."""
        return pairings_for(self.matchup, self.catalogue)

    def with_deck(self, deck: Deck) -> "Setting":
        return replace(self, matchup=self.matchup.with_deck(deck))

    def quiet(self) -> "Setting":
        """For searches whose inputs have been checked, and would only be warned of again."""
        catalogue = copy.copy(self.catalogue)
        catalogue.warn = lambda words: None
        return replace(self, catalogue=catalogue)

    def inventory(
        self, sources: Sequence[Source | CardList], more: Sequence[str] = ()
    ) -> Counter[int] | None:
        """The cards of these files and lists, or without any, those of the folder's own files.

        The lists in `more` are added to them. None if there is no list of cards at all.
        """
        with about("owned"):
            lines = [] if sources else list(self.folder.lines("ownedcards"))
            for source in sources:
                if isinstance(source, CardList):
                    lines += source.lines()
                else:
                    lines += uncommented(read_wanted(source, _WANTED, may_be_empty=self.is_tuo))
        owned = read_inventory(lines, self.catalogue)
        for _, entry in cards_on(CardList(",".join(more)).lines(), self.catalogue):
            owned[entry.card.id] = max(0, owned[entry.card.id] + int(f"{entry.sign}{entry.count}"))
        return owned if lines or sources or more else None

    def simulate(self, budget: Budget, on_progress: OnProgress = None) -> Simulation:
        simulation = simulate(self.matchup, self.pairings, budget, on_progress)
        for note in simulation.notes:
            log_warning(note)
        return simulation

    def written(self, deck: Deck) -> str:
        """A fortress that the data does not mark as one is left out: it would read as a card."""
        forts = tuple(card for card in deck.fortresses if card.role == terms.FORTRESS)
        return ", ".join(map(self.catalogue.written, replace(deck, fortresses=forts).fixed))


def catalogue_in(folder: Folder, warn: Callable[[Words], None]) -> Catalogue:
    index = folder.cards()
    # As in TUO, a card's own name wins only where it is written in the simplified form.
    abbreviations = {
        simplified(name): without_comment(card)
        for name, card, _ in folder.definitions("cardabbrs")
        if name not in index.ids
    }
    return Catalogue(index, abbreviations, warn)


def read_setting(options: MatchupOptions) -> Setting:
    warnings = Warnings()
    with about("data"):
        folder = Folder(options.data, options.suffix, warnings.warn)
        catalogue = catalogue_in(folder, warnings.warn)
        decks, effects = DeckBook(folder, catalogue, options.hash), EffectBook(folder)
    matchup = MatchupReader(catalogue, decks, effects, options).matchup()
    return Setting(folder, catalogue, options.hash, matchup, warnings, options.is_tuo)
