"""Which game is meant: one of ours, one that a package adds, or a programmer's own."""

from typing import TYPE_CHECKING, TypeAlias

from minmaxer.files.errors import InputError, choose, folded, quoted
from minmaxer.games import GAMES
from minmaxer.games.spec import GameSpec
from minmaxer.plugins.game import Game

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

Which: TypeAlias = str | Game | type[Game]

_OUR_COMMANDS = ("serve", "resume", *GAMES)


def spec_of(game: object) -> GameSpec:
    if isinstance(game, str) and folded(game) in GAMES:
        return GAMES[folded(game)]
    from minmaxer.plugins.specs import spec_for

    if isinstance(game, Game) or (isinstance(game, type) and issubclass(game, Game)):
        return spec_for(game)
    added = added_games()
    entry = added[choose("game", game, [*GAMES, *added])]
    try:
        found = entry.load()
    except Exception as error:  # it is someone else's module
        raise InputError(f"the game {quoted(entry.name)} cannot be loaded: {error!r}") from error
    if not (isinstance(found, type) and issubclass(found, Game)):
        raise InputError(f"the entry point {entry.value} is no subclass of minmaxer.Game.")
    return spec_for(found, entry.name)


def added_games() -> dict[str, "EntryPoint"]:
    """None is imported yet, so a broken one harms only its own command."""
    from importlib.metadata import entry_points  # slow, and our own games do without

    found = entry_points(group="minmaxer.games")
    return {each.name: each for each in found if folded(each.name) not in _OUR_COMMANDS}
