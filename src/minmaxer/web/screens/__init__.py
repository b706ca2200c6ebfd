"""The screens: for each game, what the player enters, and what is shown of it and of an answer.

Each has a script of the same name in `static/screens`, which draws it.
"""

import importlib
from functools import cache
from typing import TYPE_CHECKING, cast

from minmaxer.plugins.finding import added_games
from minmaxer.web.views import GameEntry

if TYPE_CHECKING:
    from minmaxer.web.screens.base import AnyScreen

OWN_GAMES = (
    GameEntry(
        "cogs",
        "Idleon cogs",
        "Finds the best cog board for your save, and takes you there one swap at a time.",
    ),
    GameEntry(
        "tyrant",
        "Tyrant Unleashed",
        "Simulates battles, and builds your best deck against a gauntlet, a mission or a raid.",
    ),
    GameEntry(
        "qup",
        "Q-UP",
        "Scores your skill grid as you move its nodes, and finds the best layout and upgrades.",
    ),
    GameEntry(
        "dandelifeon",
        "Dandelifeon",
        "Finds the cells and blockers that give Botania's flower the most mana for the least.",
    ),
    GameEntry(
        "maze",
        "Mazes",
        "Evolves a route through any maze, and shows how the algorithm's settings change that.",
    ),
)


@cache
def all_games() -> dict[str, GameEntry]:
    """Ours, then those that other packages add. None of those is imported yet."""
    games = {each.name: each for each in OWN_GAMES}
    for name, entry in added_games().items():
        told = entry.dist and entry.dist.metadata.json.get("summary")
        summary = str(told or "A game from another package.")
        games[name] = GameEntry(name, name.capitalize(), summary, is_added=True)
    return games


@cache
def screen_of(game: str) -> "AnyScreen":
    if any(game == each.name for each in OWN_GAMES):
        return cast("AnyScreen", importlib.import_module(f"{__name__}.{game}").SCREEN)
    from minmaxer.web.screens.plain import PlainScreen

    return PlainScreen(game)
