"""The inputs and options of `minmaxer tyrant`."""

import math
from dataclasses import replace
from pathlib import Path

from minmaxer.games.pages import Page
from minmaxer.games.spec import CLUSTER, Form, GameSpec, Option, Tool, deferred
from minmaxer.run.options import NOISY_METHODS, Defaults, Method

CLASSIC_ITERATIONS = 500

_ORDERS = "random (the default), ordered, exact-ordered or flexible."
_ORDERINGS = ("random", "ordered", "exact-ordered", "flexible")
_MODES = (
    "win",
    "defense",
    "pvp",
    "pvp-defense",
    "gw",
    "gw-defense",
    "brawl",
    "brawl-defense",
    "raid",
    "campaign",
)
_DATA = Option(
    "data",
    "DIR",
    "The folder with the game's XML, such as TUO's. Default: ./data if it has cards, or else a "
    "folder of minmaxer's own.",
)


def tuo_annealing(temperature: float, cooling: float) -> Method:
    """TUO takes a loss of d percent with the chance exp(-1000 d / T), and stops at T = 1."""
    return Method(
        "anneal", {"hot": temperature / 1000, "cold": 0.001, "cooling": cooling}, math.inf
    )


DEFAULTS = Defaults(
    time=10,
    auto=Method("race"),
    classic=tuo_annealing(100, 0.001),
    others=NOISY_METHODS,
    noisy=True,
)


def _of(command: str, *options: Option) -> list[Option]:
    return [replace(option, commands=(command,)) for option in options]


_SEARCH = _of(
    "optimize",
    Option("also_owned", "CARDS", "Cards to add to those that you own.", Form.LIST),
    Option("all_cards", "", "Try every card in the game, as if you owned them.", Form.SWITCH),
    Option("strict_owned", "", "Refuse a starting deck with cards that you lack.", Form.SWITCH),
    Option("fund", "SP", "Also upgrade and fuse cards, for up to this many SP."),
    Option("deny_recipe", "CARDS", "Cards that must not be fused.", Form.LIST),
    Option("endgame", "N", "The lowest fusion level of a unit: 1 for dual, 2 for quad."),
    Option("commander_endgame", "N", "The same for the commander."),
    Option("any_level", "", "Also try units that you own below their top level.", Form.SWITCH),
    Option("any_commander_level", "", "The same for commanders.", Form.SWITCH),
    Option("faction", "NAME", "Only cards of this faction. May be repeated.", Form.LIST),
    Option("no_faction", "NAME", "No cards of this faction.", Form.LIST),
    Option("skill", "NAME", "Only units with one of these skills.", Form.LIST),
    Option("no_skill", "NAME", "No units with this skill.", Form.LIST),
    Option("allow", "CARDS", "Cards to try whatever their level and fusion level.", Form.LIST),
    Option("deny", "CARDS", "Cards that must not be in the deck.", Form.LIST),
    Option("lock", "CARDS", "Cards that must be, like !Card in DECK.", Form.LIST),
    Option("freeze", "N", "The first N cards stay, in their places."),
    Option("keep_commander", "", "The commander stays.", Form.SWITCH),
    Option("dominions", "WHICH", "Those to try: owned (the default), maxed, or keep for none."),
    Option("min_size", "N", "The fewest cards that your deck may have. Default: 1."),
    Option("choose_forts", "N", "Choose the best N of --forts."),
    Option("battles", "N", "Fresh battles for the answer's score. Default: 10,000 to 100,000."),
)
_SCORE = _of(
    "score",
    Option("battles", "N", "Battles in all. Default: 100,000, or 2,000 with flexible play."),
    Option("precision", "POINTS", "Go on until the score is known to +- this, 95% sure."),
    Option("seed", "N", "The same seed and battles give the same result."),
    Option("threads", "N", "Default: one for each core."),
    CLUSTER,
    Option("log", "", "Also tell the first battle, turn by turn.", Form.SWITCH),
)


GAME = GameSpec(
    name="tyrant",
    summary="Tyrant Unleashed: simulate battles, and find the best deck.",
    inputs=(
        Option("deck", "DECK", "Your cards with commas between them, a deck's name or a hash."),
        Option("enemy", "ENEMY", "The same, a mission or raid, a list (A:2;B) or a /regex/."),
    ),
    options=(
        _DATA,
        Option("suffix", "NAME", "Also read customdecks_NAME.txt and the like.", Form.LIST),
        Option(
            "owned", "FILE", "Your cards. Default: the data folder's ownedcards.txt.", Form.LIST
        ),
        Option(
            "mode",
            "NAME",
            "win, defense, pvp, pvp-defense, gw, gw-defense, brawl, brawl-defense, raid or "
            "campaign. Default: raid or campaign against one, or else win.",
        ),
        Option("surge", "", "The enemy moves first, whatever the mode.", Form.SWITCH),
        Option("fight", "", "You move first, whatever the mode.", Form.SWITCH),
        Option(
            "effect", "NAME", "A battleground effect for both sides. May be repeated.", Form.LIST
        ),
        Option("your_effect", "NAME", "One for your side only.", Form.LIST),
        Option("enemy_effect", "NAME", "One for the enemy only.", Form.LIST),
        Option("order", "NAME", f"How you play your cards: {_ORDERS}"),
        Option("enemy_order", "NAME", "The same for the enemy."),
        Option("forts", "CARDS", "Fortresses to add to your deck."),
        Option("enemy_forts", "CARDS", "The same for the enemy."),
        Option("fort_pool", "N", "Draw only N of --forts for each battle."),
        Option("enemy_fort_pool", "N", "The same for the enemy."),
        Option("dominion", "CARD", "Replaces your deck's dominion."),
        Option("enemy_dominion", "CARD", "The same for the enemy."),
        Option("hand", "CARDS", "Cards that are on top of your deck, in this order."),
        Option("enemy_hand", "CARDS", "The same for the enemy."),
        Option("vip", "CARDS", "You lose if one of these cards of yours dies."),
        Option("turn_limit", "N", "The last turn before a stall. Default: 50."),
        Option("deck_size", "N", "The most cards that your deck may have. Default: 10."),
        Option("flexible_trials", "N", "Trial battles for each card in hand. Default: 20."),
        Option("flexible_rounds", "N", "Rounds in which flexible play chooses. Default: 20."),
        Option("hash", "CODEC", "How hashes are written: ext_b64 (the default), ddd_b64, wmt_b64."),
        *_SCORE,
        *_SEARCH,
    ),
    example=("Starter", "Gauntlet"),
    example_options={"data": Path(__file__).with_name("example")},
    defaults=DEFAULTS,
    open_task=deferred("tyrant.task.open_task"),
    open_search=deferred("tyrant.building.task.open_search"),
    page=Page(
        "Tyrant Unleashed",
        plain={
            "deck": "Your deck",
            "enemy": "Gauntlet, mission or deck",
            "mode": "Mode",
            "effect": "Battleground effects",
            "order": "Play order",
            "owned": "Your cards",
            "fund": "SP to spend",
        },
        files=("owned",),
        hidden=("data", "suffix", "cluster"),
        choices={"mode": _MODES, "order": _ORDERINGS, "enemy_order": _ORDERINGS},
        names=deferred("tyrant.suggestions.names_for"),
        completed=(
            "deck",
            "enemy",
            "effect",
            "your_effect",
            "enemy_effect",
            "forts",
            "enemy_forts",
            "dominion",
            "enemy_dominion",
            "hand",
            "vip",
            "allow",
            "deny",
            "lock",
            "also_owned",
        ),
        folder=deferred("tyrant.formats.folder.default_folder"),
    ),
    tools=(
        Tool(
            "fetch-data",
            "Download the cards and missions from the game's server.",
            (_DATA, Option("url", "URL", "Another server's folder of XML files.")),
            deferred("tyrant.download.fetch_data"),
        ),
    ),
)
