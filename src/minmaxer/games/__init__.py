"""Private. The games, one folder each."""

from minmaxer.games.cogs.command import COGS

GAMES = {game.name: game for game in (COGS,)}
