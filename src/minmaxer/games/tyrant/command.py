"""The inputs and options of `minmaxer tyrant`."""

from pathlib import Path
from typing import Any

from minmaxer.games.spec import Form, GameSpec, Option, Task, Tool

_ORDERS = "random (the default), ordered, exact-ordered or flexible."
_DATA = Option(
    "data",
    "DIR",
    "The folder with the game's XML, such as TUO's. Default: ./data if it has cards, or else a "
    "folder of minmaxer's own.",
)


def _open_task(*inputs: Any, **options: Any) -> Task:
    from minmaxer.games.tyrant.task import TyrantTask  # too slow to import for --help

    return TyrantTask(*inputs, **options)


def _fetch_data(**options: Any) -> str:
    from minmaxer.games.tyrant.download import fetch_data

    return fetch_data(**options)


GAME = GameSpec(
    name="tyrant",
    summary="Tyrant Unleashed: simulate battles between decks.",
    inputs=(
        Option("deck", "DECK", "Your cards with commas between them, a deck's name or a hash."),
        Option("enemy", "ENEMY", "The same, a mission or raid, a list (A:2;B) or a /regex/."),
    ),
    options=(
        _DATA,
        Option("suffix", "NAME", "Also read customdecks_NAME.txt and the like.", Form.LIST),
        Option("owned", "FILE", "Your cards, to be told of any in the deck that you lack."),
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
        Option("battles", "N", "Battles in all. Default: 100,000, or 2,000 with flexible play."),
        Option("precision", "POINTS", "Go on until the score is known to +- this, 95% sure."),
        Option("seed", "N", "The same seed and battles give the same result."),
        Option("threads", "N", "Default: one for each core."),
        Option("log", "", "Also tell the first battle, turn by turn.", Form.SWITCH),
    ),
    example=("Starter", "Gauntlet"),
    example_options={"data": Path(__file__).with_name("example")},
    open_task=_open_task,
    tools=(
        Tool(
            "fetch-data",
            "Download the cards and missions from the game's server.",
            (_DATA, Option("url", "URL", "Another server's folder of XML files.")),
            _fetch_data,
        ),
    ),
)
