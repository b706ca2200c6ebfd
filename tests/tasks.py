"""Opens a game's tasks and problems as the commands do, for tests that look inside them."""

from minmaxer.api.commands import read_command
from minmaxer.games import GAMES
from minmaxer.options.structs import read_options
from minmaxer.run.config import config_for
from minmaxer.run.options import SearchOptions


def score_options(game, *inputs, **options):
    spec = GAMES[game]
    return read_command(spec, spec.score_options, "score", inputs, options)


def score_task(game, *inputs, **options):
    return GAMES[game].open_score(score_options(game, *inputs, **options))


def search_options(game, *inputs, **options):
    spec = GAMES[game]
    return read_command(spec, spec.optimize_options, "optimize", inputs, options)


def search_task(game, *inputs, **options):
    return GAMES[game].open_search(search_options(game, *inputs, **options))


def search_config(defaults, **options):
    return config_for(defaults, read_options(SearchOptions, {"seed": 1, "chains": 1, **options}))


def usual_problem(game, task):
    return task.problem(search_config(GAMES[game].defaults, threads=1))
