"""A player's words and files, read: the cards and the matchup, for a score or a search."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from minmaxer.files.errors import about
from minmaxer.files.lines import Line
from minmaxer.files.notes import Warnings, log_warning
from minmaxer.files.text import Source, read_text
from minmaxer.games.tyrant.formats.catalogue import Catalogue
from minmaxer.games.tyrant.formats.effects import EffectBook
from minmaxer.games.tyrant.formats.folder import Folder, uncommented
from minmaxer.games.tyrant.formats.gauntlets import DeckBook
from minmaxer.games.tyrant.formats.inventory import read_inventory
from minmaxer.games.tyrant.formats.names import simplified
from minmaxer.games.tyrant.matchups import MatchupReader
from minmaxer.games.tyrant.model import Deck, Matchup
from minmaxer.games.tyrant.options import MatchupOptions
from minmaxer.games.tyrant.simulation import Budget, Simulation, simulate
from minmaxer.games.tyrant.tables import Pairing, pairings_for
from minmaxer.run.progress import OnProgress


@dataclass(frozen=True)
class Setting:
    """The game's data, and the matchup that is to be played with it."""

    folder: Folder
    catalogue: Catalogue
    codec: str  # of hashes
    matchup: Matchup
    warnings: Warnings

    @cached_property
    def pairings(self) -> list[Pairing]:
        """Making them also checks that the decks can be played."""
        return pairings_for(self.matchup, self.catalogue)

    def with_deck(self, deck: Deck) -> "Setting":
        return replace(self, matchup=self.matchup.with_deck(deck))

    def inventory(
        self, files: Sequence[Source], named: Sequence[str] = (), with_default: bool | None = None
    ) -> Counter[int] | None:
        """The cards in these files and those named. None if there is no list of cards at all.

        The folder's own list counts if `with_default` says so, or else if there are no files.
        """
        with_default = not files if with_default is None else with_default
        with about("owned"):
            lines = list(self.folder.lines("ownedcards")) if with_default else []
            for source in files:
                lines += uncommented(read_text(source))
        owned = read_inventory(lines, self.catalogue)
        for text in named:
            parts = (Line("", 0, part.strip()) for part in text.split(",") if part.strip())
            owned += read_inventory(parts, self.catalogue)
        return owned if lines or files or named else None

    def simulate(self, budget: Budget, on_progress: OnProgress = None) -> Simulation:
        simulation = simulate(self.matchup, self.pairings, budget, on_progress)
        for note in simulation.notes:
            log_warning(note)
        return simulation

    def written(self, deck: Deck) -> str:
        return ", ".join(map(self.catalogue.written, deck.fixed))


def read_setting(options: MatchupOptions) -> Setting:
    warnings = Warnings()
    with about("data"):
        folder = Folder(options.data, options.suffix, warnings.warn)
        abbreviations = {
            simplified(name): card for name, card, _ in folder.definitions("cardabbrs")
        }
        catalogue = Catalogue(folder.cards(), abbreviations, warnings.warn)
        decks, effects = DeckBook(folder, catalogue, options.hash), EffectBook(folder)
    matchup = MatchupReader(catalogue, decks, effects).matchup(options)
    return Setting(folder, catalogue, options.hash, matchup, warnings)
