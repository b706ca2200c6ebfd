"""Cards, decks, effects and modes. Structs, because tens of thousands are read from a cache."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from msgspec import Struct

from minmaxer.files.messages import printable
from minmaxer.games.tyrant.rules import terms

LARGEST_VALUE = 1_000_000  # of a card's or an effect's numbers, so that sums fit in 32 bits
MOST_FLURRY = 100


class Skill(Struct, frozen=True, array_like=True):
    """A card's skill. The short names are those of the game's XML."""

    id: int
    x: int = 0
    n: int = 0
    all: bool = False
    faction: int = 0
    cooldown: int = 0
    s: int = 0
    s2: int = 0
    card_id: int = 0
    trigger: int = terms.UNTRIGGERED


class Card(Struct, frozen=True, array_like=True):
    """One level of a card."""

    id: int
    name: str  # with its level, unless that is the top one
    level: int = 1
    top_level: int = 1
    upgraded: int = 0  # the id of the next level, if there is one
    downgraded: int = 0  # and of the level before
    rarity: int = 1
    fusion_level: int = 0
    visible: bool = True  # players can have it
    kind: int = terms.ASSAULT
    role: int = terms.ORDINARY
    faction: int = 1
    attack: int = 0
    health: int = 0
    delay: int = 0
    skills: tuple[Skill, ...] = ()
    unknown_skills: tuple[str, ...] = ()
    fault: str = ""  # why it cannot be played, if its data is broken


@dataclass(frozen=True)
class Pool:
    """Cards of which `amount` are drawn for each battle, and dealt `replicates` times."""

    cards: tuple[Card, ...]
    amount: int
    replicates: int = 1
    of_fortresses: bool = False


@dataclass(frozen=True)
class Deck:
    """A commander with the cards that go with it."""

    name: str
    commander: Card
    cards: tuple[Card, ...] = ()
    dominion: Card | None = None
    fortresses: tuple[Card, ...] = ()
    pools: tuple[Pool, ...] = ()
    category: str = "Deck"  # or Custom Deck, Mission, Raid or Campaign
    number: int = 0  # its id, or its line
    upgrade_points: int = 0  # spent at random in each battle
    upgrade_room: int = 0
    effects: tuple[Skill, ...] = ()  # a raid's own
    locked: tuple[Card, ...] = ()  # marked with !, to stay in a search

    @property
    def fixed(self) -> list[Card]:
        """All but the pools, in the order of a deck string."""
        dominion = [self.dominion] if self.dominion else []
        return [self.commander, *dominion, *self.fortresses, *self.cards]

    @property
    def without_forts(self) -> list[Card]:
        """Those of `fixed` that come from the player's own cards."""
        return replace(self, fortresses=()).fixed

    @property
    def listed(self) -> list[Card]:
        return self.fixed + [card for pool in self.pools for card in pool.cards]

    def changes_from(self, other: "Deck") -> tuple[list[Card], list[Card]]:
        """The cards that went, and those that came."""
        ours, theirs = Counter(self.fixed), Counter(other.fixed)
        return list((theirs - ours).elements()), list((ours - theirs).elements())


def name_of(deck: Deck) -> str:
    return deck.name or printable(f"{deck.commander.name}'s deck")


NO_DECK = Deck("", Card(0, "", kind=terms.COMMANDER))  # for a search that starts from nothing


@dataclass(frozen=True)
class Effects:
    """The battleground effects on one side."""

    passive: Mapping[int, int] = field(default_factory=dict)
    skills: tuple[Skill, ...] = ()


@dataclass(frozen=True)
class Team:
    """One side's decks with their weights, and what goes for all of them."""

    decks: tuple[tuple[Deck, float], ...]
    ordering: int = terms.RANDOM
    hand: tuple[Card, ...] = ()
    effects: Effects = field(default_factory=Effects)


@dataclass(frozen=True)
class Mode:
    """A kind of battle: how it is scored, and who moves first."""

    scoring: int
    first_mover: int | None = None  # None leaves it as it is
    top_score: int = 100
    lowest_score: int = 0


MODES = {
    "win": Mode(terms.BY_WINS),
    "defense": Mode(terms.BY_DEFENSE),
    "pvp": Mode(terms.BY_WINS, terms.PLAYER),
    "pvp-defense": Mode(terms.BY_DEFENSE, terms.ENEMY),
    "gw": Mode(terms.BY_WAR, terms.ENEMY, 208, 20),
    "gw-defense": Mode(terms.BY_WAR_DEFENSE, terms.PLAYER, 208, 20),
    "brawl": Mode(terms.BY_BRAWL, terms.ENEMY, 100, 5),
    "brawl-defense": Mode(terms.BY_BRAWL_DEFENSE, terms.PLAYER, 100, 5),
    "raid": Mode(terms.BY_RAID, None, 100, 5),
    "campaign": Mode(terms.BY_CAMPAIGN, terms.ENEMY),
}


@dataclass(frozen=True)
class Matchup:
    """Every deck of the player meets every deck of the enemy."""

    player: Team
    enemy: Team
    mode: str
    first_mover: int
    turn_limit: int
    vips: frozenset[int]
    flexible_trials: int
    flexible_until: int
    enhances_late: bool

    @property
    def is_flexible(self) -> bool:
        return terms.FLEXIBLE in (self.player.ordering, self.enemy.ordering)

    def with_deck(self, deck: Deck) -> "Matchup":
        return replace(self, player=replace(self.player, decks=((deck, 1.0),)))

    @property
    def pairs(self) -> list[tuple[Deck, Deck, float]]:
        """With weights that add up to 1."""
        ours, theirs = self.player.decks, self.enemy.decks
        total = sum(weight for _, weight in ours) * sum(weight for _, weight in theirs)
        return [(own, other, x * y / total) for own, x in ours for other, y in theirs]
