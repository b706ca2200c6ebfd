"""The inputs and options of `minmaxer tyrant`."""

from pathlib import Path
from typing import Literal, NamedTuple

from minmaxer.files.errors import InputError
from minmaxer.files.lines import Line
from minmaxer.files.messages import OptionName, say
from minmaxer.files.numbers import Quantity, whole_number
from minmaxer.files.text import Source
from minmaxer.games.tyrant.formats.hashes import CODECS
from minmaxer.games.tyrant.rules.terms import MOST_DEALT, MOST_LISTED, ORDERINGS
from minmaxer.options.kinds import Choice, CommaList, FreeText, InputPath, OutputPath, Real, Whole
from minmaxer.options.structs import Options, argument, option, optional_argument, repeated, switch
from minmaxer.run.options import (
    ADDRESS,
    CLUSTER_HELP,
    COUNT,
    SEED,
    THREADS,
    TIME,
    AdviceOptions,
    BatchOptions,
    CommonOptions,
    SearchOptions,
)

MOST_BATTLES, MOST_SP = 10**12, 10**9
NEXT_SECONDS = 0.6
MODE_NAMES = (
    *("win", "defense", "pvp", "pvp-defense", "gw", "gw-defense"),
    *("brawl", "brawl-defense", "raid", "campaign"),
)

_CARDS, _CARD, _NAME = CommaList("CARDS"), CommaList("CARD"), FreeText("NAME")
_ORDER = Choice("order", ORDERINGS)
_BATTLES, _FORTS, _FUSION_LEVEL = Whole(1, MOST_BATTLES), Whole(0, MOST_DEALT), Whole(0, 2)
_MOST_TURNS = 1000
_SP = Whole(0, MOST_SP, "SP")
_FOR_THE_ENEMY = "The same for the enemy."
_DECK_HELP = "Your cards with commas between them, a deck's name or a hash."
_DATA_HELP = (
    "The folder with the game's XML, such as TUO's. Default: ./data if it has cards, or else a "
    "folder of minmaxer's own."
)


class CardList(NamedTuple):
    """Cards with commas between them, in the place of a file that has one on each line."""

    text: str

    def lines(self) -> list[Line]:
        return [Line("", 0, part.strip()) for part in self.text.split(",") if part.strip()]


class MatchupOptions(CommonOptions):
    """Who fights whom, with which cards, under which rules."""

    deck: str = argument(FreeText("DECK"), _DECK_HELP)
    enemy: str = argument(
        FreeText("ENEMY"), "A deck, a mission or raid, a list of them (A:2;B) or a /regex/."
    )
    data: Source | None = option(InputPath("DIR"), _DATA_HELP)
    suffix: tuple[str, ...] = repeated(_NAME, "Also read customdecks_NAME.txt and the like.")
    owned: tuple[Source, ...] = repeated(
        InputPath(), "Your cards. Default: the data folder's ownedcards.txt."
    )
    mode: str | None = option(
        Choice("mode", MODE_NAMES), "Default: raid or campaign against one, or else win."
    )
    surge: bool = switch("The enemy moves first, whatever the mode.")
    fight: bool = switch("You move first, whatever the mode.")
    effect: tuple[str, ...] = repeated(_NAME, "A battleground effect for both sides.")
    your_effect: tuple[str, ...] = repeated(_NAME, "One for your side only.")
    enemy_effect: tuple[str, ...] = repeated(_NAME, "One for the enemy only.")
    order: str = option(_ORDER, "How you play your cards.", default="random")
    enemy_order: str = option(_ORDER, "How the enemy plays its cards.", default="random")
    forts: str | None = option(_CARDS, "Fortresses to add to your deck.")
    enemy_forts: str | None = option(_CARDS, _FOR_THE_ENEMY)
    fort_pool: int | None = option(_FORTS, "Draw only N of {--forts} for each battle.")
    enemy_fort_pool: int | None = option(_FORTS, _FOR_THE_ENEMY)
    dominion: str | None = option(_CARD, "Replaces your deck's dominion.")
    enemy_dominion: str | None = option(_CARD, _FOR_THE_ENEMY)
    hand: str | None = option(_CARDS, "Cards that are on top of your deck, in this order.")
    enemy_hand: str | None = option(_CARDS, _FOR_THE_ENEMY)
    vip: str | None = option(_CARDS, "You lose if one of these cards of yours dies.")
    turn_limit: int = option(Whole(1, _MOST_TURNS), "The last turn before a stall.", default=50)
    deck_size: int = option(
        Whole(1, MOST_DEALT), "The most cards that your deck may have.", default=10
    )
    flexible_trials: int = option(
        Whole(1, 1000), "Trial battles for each card in hand.", default=20
    )
    flexible_rounds: int = option(
        Whole(0, _MOST_TURNS), "Rounds in which flexible play chooses.", default=20
    )
    hash: str = option(
        Choice("hash codec", CODECS, "CODEC"), "How hashes are written.", default=CODECS[0]
    )
    late_enhance: bool = switch("Enhance comes after the turn's card is played, and can reach it.")

    is_tuo: bool = False  # `minmaxer-tuo` is asking, so what TUO lets pass is at most a warning

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.surge and self.fight:
            raise InputError(say("give {--surge} or {--fight}, not both."))


class ScoreOptions(MatchupOptions):
    """The options of `tyrant score`."""

    battles: int | None = option(
        _BATTLES, "Battles in all. Default: 100,000, or 2,000 with flexible play."
    )
    precision: float | None = option(
        Real(0.001, 1000, "POINTS", Quantity.POINTS),
        "Go on until the score is known to +- this, 95% sure.",
    )
    seed: int | None = option(SEED, "The same seed and battles give the same result.")
    threads: int | None = option(THREADS, "Default: one for each core.")
    cluster: str | None = option(ADDRESS, CLUSTER_HELP)
    log: bool = switch("Also tell the first battle, turn by turn.")
    csv: Path | None = option(OutputPath(), "Also write each deck's scores for a spreadsheet.")


class DeckOptions(MatchupOptions):
    """Which decks a search may try."""

    deck: str = optional_argument(
        FreeText("[DECK]"), f"{_DECK_HELP} Leave it out to start from nothing.", default=""
    )
    also_owned: tuple[str, ...] = repeated(_CARDS, "Cards to add to those that you own.")
    all_cards: bool = switch("Try every card in the game, as if you owned them.")
    strict_owned: bool = switch("Refuse a starting deck with cards that you lack.")
    fund: int = option(_SP, "Also upgrade and fuse cards, for up to this many SP.", default=0)
    deny_recipe: tuple[str, ...] = repeated(_CARDS, "Cards that must not be fused.")
    endgame: int = option(
        _FUSION_LEVEL, "The lowest fusion level of a unit: 1 for dual, 2 for quad.", default=0
    )
    commander_endgame: int = option(_FUSION_LEVEL, "The same for the commander.", default=0)
    any_level: bool = switch("Also try units that you own below their top level.")
    any_commander_level: bool = switch("The same for commanders.")
    faction: tuple[str, ...] = repeated(_NAME, "Only cards of this faction.")
    no_faction: tuple[str, ...] = repeated(_NAME, "No cards of this faction.")
    skill: tuple[str, ...] = repeated(
        _NAME, "Only units with one of these skills, or with recent, the newest."
    )
    no_skill: tuple[str, ...] = repeated(_NAME, "No units with this skill.")
    allow: tuple[str, ...] = repeated(_CARDS, "Cards to try whatever their level and fusion level.")
    deny: tuple[str, ...] = repeated(_CARDS, "Cards that must not be in the deck.")
    lock: tuple[str, ...] = repeated(_CARDS, "Cards that must be, like !Card in DECK.")
    freeze: int = option(
        Whole(0, MOST_LISTED), "The first N cards stay, in their places.", default=0
    )
    keep_commander: bool = switch("The commander stays.")
    dominions: str = option(
        Choice("choice of dominions", ("owned", "built", "maxed", "keep"), "WHICH"),
        "Those to try; built adds those that your shards can make, and keep tries no other.",
        default="owned",
    )
    min_size: int = option(
        Whole(0, MOST_DEALT), "The fewest cards that your deck may have.", default=1
    )
    choose_forts: int | None = option(_FORTS, "Choose the best N of {--forts}.")
    battles: int | None = option(
        _BATTLES, "Fresh battles for the answer's score. Default: 10,000 to 100,000."
    )

    # Only `minmaxer-tuo` sets these, for what TUO's words ask.
    only: Literal["order", "forts"] | None = None  # nothing else about the deck may change
    inventories: tuple[Source | CardList, ...] = ()  # in the place of `owned`, and in order
    recent_percent: float = 5  # of all cards, for the skill `recent`

    def __post_init__(self) -> None:
        super().__post_init__()
        whole_number(OptionName("min_size"), self.min_size, 0, self.deck_size)


class OptimizeOptions(DeckOptions, SearchOptions):
    """The options of `tyrant optimize`."""

    # Only `minmaxer-tuo` sets these.
    iterations: int | None = None  # battles against each enemy that settle a comparison
    confidence: float = 0.99  # with which a deck must be unable to win, to be dropped early
    least_gain: float = 0  # in points, for a deck to count as better
    caution: float = 0  # see `NoisyGame`

    def score_quantity(self) -> Quantity:
        return Quantity.POINTS


class AdviseOptions(DeckOptions, AdviceOptions):
    """The options of `tyrant advise`."""

    fund: int | None = option(  # type: ignore[assignment]
        _SP, "The most SP that you would spend. Default: no limit."
    )
    offer: tuple[str, ...] = repeated(
        _CARDS, "Cards that you could buy, each perhaps with a price in SP, as in 'Bane ($500)'."
    )

    # These have no part in it.
    all_cards: bool = False
    choose_forts: int | None = None


class _Folder(Options):
    """Last among the bases, so that it is the first input."""

    folder: Source = argument(
        InputPath("FOLDER"), "It has a list of cards for each member, like TUO's ownedcards.txt."
    )


class RosterOptions(DeckOptions, BatchOptions, _Folder):
    """The options of `tyrant roster`."""

    defense_enemy: str | None = option(
        FreeText("ENEMY"), "The decks that attack your members. Default: ENEMY."
    )
    no_defense: bool = switch("Find only the decks for attack.")
    dominions: str = option(
        Choice("choice of dominions", ("owned", "built"), "WHICH"),
        "Those to try; built adds those that a member's shards can make.",
        default="owned",
    )

    # These are about one player's deck, or would give members cards that they lack.
    deck: str = ""
    owned: tuple[Source, ...] = ()
    dominion: str | None = None
    hand: str | None = None
    all_cards: bool = False
    strict_owned: bool = True
    freeze: int = 0
    keep_commander: bool = False
    choose_forts: int | None = None


class NextOptions(MatchupOptions):
    """The options of `tyrant next`."""

    hand: str | None = option(_CARDS, "The cards in your hand.")
    played: str | None = option(_CARDS, "Those that you have played, in order.")
    enemy_played: str | None = option(
        _CARDS, "The same for the enemy. Its commander and dominion may be among them."
    )
    enemy_commander: str | None = option(_CARD, "It tells which of the enemy's decks you may face.")
    board: tuple[str, ...] = repeated(
        CommaList("UNITS"),
        "What you see on your side, such as 'commander=40, Bane=12, Taross=dead'. "
        "For an earlier turn, begin with 'turn 5:'.",
    )
    enemy_board: tuple[str, ...] = repeated(CommaList("UNITS"), _FOR_THE_ENEMY)
    time: float | None = option(TIME, f"Time to think. Default: {NEXT_SECONDS}.")
    evaluations: int | None = option(
        COUNT, "About so many trial battles. Alone, it lifts the time limit."
    )
    seed: int | None = option(SEED, "The same seed and evaluations give the same result.")
    threads: int | None = option(THREADS, "Default: one for each core.")

    # These have no part in it.
    order: str = "random"
    enemy_hand: str | None = None
    owned: tuple[Source, ...] = ()
    flexible_trials: int = 1
    flexible_rounds: int = 0


class FetchOptions(Options):
    """The options of `tyrant fetch-data`."""

    data: Source | None = option(InputPath("DIR"), _DATA_HELP)
    url: str | None = option(FreeText("URL"), "Another server's folder of XML files.")
