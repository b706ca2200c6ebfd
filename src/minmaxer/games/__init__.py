"""The games, one folder each, whose `command.GAME` describes it."""

import importlib
import pkgutil

from minmaxer.games.spec import GameSpec

GAMES: dict[str, GameSpec] = {
    folder.name: importlib.import_module(f"{__name__}.{folder.name}.command").GAME
    for folder in pkgutil.iter_modules(__path__)
    if folder.ispkg
}
