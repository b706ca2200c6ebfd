"""Private. The games, one folder each."""

from minmaxer.games.cogs.command import COGS
from minmaxer.games.tyrant.command import TYRANT

GAMES = {game.name: game for game in (COGS, TYRANT)}
