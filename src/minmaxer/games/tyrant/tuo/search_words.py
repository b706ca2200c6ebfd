"""Reads those of TUO's words that steer a search. Without a search they do nothing."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from minmaxer.files.disk import is_file
from minmaxer.files.errors import InputError, choose, quoted
from minmaxer.files.numbers import Quantity
from minmaxer.files.text import Source
from minmaxer.games.tyrant.options import CardList, OptimizeOptions
from minmaxer.options.kinds import Real, Whole
from minmaxer.options.structs import Options, declared, option, read_options, repeated
from minmaxer.search.catalog import UNLIMITED


def each(words: str, meaning: Any) -> dict[str, Any]:
    return dict.fromkeys(words.split(), meaning)


_VALUES = {
    **each("-F freeze", "freeze"),
    "size": "size",
    "recent-percent": "recent_percent",
    **{word: word for word in ("fund", "endgame", "target", "mis", "timeout")},
    **{word: word.replace("-", "_") for word in ("genetic-pool", "genetic-gen", "beam-size")},
}
_REPEATED = {
    **each("mono -m -f factions", "faction"),
    **each("no-mono no-factions", "no_faction"),
    **each("skill strategy", "skill"),
    **each("no-skill no-strategy", "no_skill"),
    "allow-candidates": "allow",
    "disallow-candidates": "deny",
    "disallow-recipes": "deny_recipe",
}
_SETTINGS = {
    **each("-c keep-commander", {"keep_commander": True}),
    **each("dom+ dominion+ dom-owned", {"dominions": "owned"}),
    **each("dom- dominion- dom-maxed", {"dominions": "maxed"}),
    "dom-none": {"dominions": "keep"},
    "strict-ownedcards": {"strict_owned": True},
    "-o-": {"all_cards": True},
}
_CLIMB_OPTIONS = {
    **each("endgame-commander min-commander-fusion-level egc", "commander_endgame"),
    **each("iter-mul iterations-multiplier", "iter_mul"),
    **each("rbp recent-boost-percent", "recent_percent"),
    "use-all-card-levels": "any_level",
    "use-all-commander-levels": "any_commander_level",
}
_IDLE_CLIMB_OPTIONS = ("rb", "recent-boost", "rbt", "recent-boost-times")
_OPEN_THE_DECK = ("otd", "open-the-deck")
WORDS = (*_VALUES, *_REPEATED, *_SETTINGS, "genetic-opts", "-o")
# The word for each option, which is the last of several that TUO has for it.
WORD_FOR = {name: word for word, name in (_CLIMB_OPTIONS | _VALUES | _REPEATED).items()}


class Tuning(Options):
    """TUO's settings of its searches, which `tyrant optimize` has no options for."""

    mis: float = option(
        Real(0, quantity=Quantity.POINTS), "The least gain in points that counts.", default=0
    )
    timeout: float = option(
        Real(0, 10**5, quantity=Quantity.HOURS),
        "Hours for each search, or 0 for no limit.",
        default=0,
    )
    iter_mul: int = option(Whole(2, 10**6), "The growth of climbex's iterations.", default=10)
    # Their own limits are checked only by the operation that uses them.
    genetic_pool: int = option(Whole(0, UNLIMITED), "Decks in a generation.", default=0)
    genetic_gen: int = option(Whole(0, UNLIMITED), "Generations.", default=50)
    genetic_opts: tuple[float, ...] = repeated(Real(0), "The shares kept, crossed and mutated.")
    beam_size: int = option(Whole(0, UNLIMITED), "Decks in the beam.", default=0)
    size: int = option(Whole(0, UNLIMITED), "Either of those two.", default=0)
    recent_percent: float = option(
        Real(0, 100, quantity=Quantity.POINTS), "The share of cards that are recent.", default=5
    )


@dataclass
class SearchWords:
    """The words so far that steer a search."""

    # As they were typed, by the names in `OptimizeOptions` and `Tuning`.
    given: dict[str, Any] = field(default_factory=dict)
    inventories: list[Source | CardList] = field(default_factory=list)
    prefix: str = ""  # of the paths that follow
    opens_the_deck: bool = False

    def take(self, word: str, following: Callable[[], str]) -> bool:
        """False if it is no such word."""
        options = self.given
        if word in _VALUES:
            options[_VALUES[word]] = following()
        elif word in _REPEATED:
            options.setdefault(_REPEATED[word], []).append(following())
        elif word in _SETTINGS:
            options.update(_SETTINGS[word])
        elif word == "genetic-opts":
            options["genetic_opts"] = [following() for _ in range(3)]
        elif word == "-o" or word.startswith("-o="):
            self.inventories.append(self._inventory(word.removeprefix("-o")))
            options["all_cards"] = False
        elif word.startswith("climb-opts:"):
            for setting in filter(None, word.partition(":")[2].split(",")):
                self._take_climb_option(*setting.partition("=")[::2])
        else:
            return False
        return True

    def checked(
        self, matchup: Mapping[str, object], styles: set[str]
    ) -> tuple[OptimizeOptions, Tuning]:
        """`matchup` has the options that a simulation takes too."""
        refused = {
            "open-the-deck": self.opens_the_deck,
            "+hm": "+hm" in styles,
        }
        for word in filter(refused.get, refused):
            raise InputError(f"{quoted(word)} is not supported in a search.")
        tuning = {name: x for name, x in self.given.items() if name in declared(Tuning)}
        others = {name: x for name, x in self.given.items() if name not in tuning}
        options = read_options(OptimizeOptions, {**matchup, **others})
        tuned = read_options(Tuning, tuning)
        inventories, recent = tuple(self.inventories), tuned.recent_percent
        return replace(options, is_tuo=True, inventories=inventories, recent_percent=recent), tuned

    def _inventory(self, ending: str) -> Source | CardList:
        """That of `-o` with this ending. TUO puts the prefix before a path."""
        if not ending:
            usual = f"{self.prefix}data/ownedcards.txt"
            return usual if is_file(Path(usual)) else CardList("")
        text = ending.removeprefix("=")
        for path in (self.prefix + text, text):
            if is_file(Path(path)):
                return path
        return self.prefix + text if text.lower().endswith(".txt") else CardList(text)

    def _take_climb_option(self, spelt: str, value: str) -> None:
        name = choose(
            "climb option", spelt, (*_CLIMB_OPTIONS, *_IDLE_CLIMB_OPTIONS, *_OPEN_THE_DECK)
        )
        if name in _CLIMB_OPTIONS:
            self.given[_CLIMB_OPTIONS[name]] = value or True
        elif name in _OPEN_THE_DECK:
            self.opens_the_deck = True
