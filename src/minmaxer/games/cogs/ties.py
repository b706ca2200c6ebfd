"""Among boards that score the same, finds the one that is best at what the score leaves out."""

import math
from dataclasses import replace

from minmaxer.games.cogs.objectives import MAIN_STATS, Objective, useful_stats
from minmaxer.games.cogs.searches import Searcher
from minmaxer.games.cogs.setting import Setting
from minmaxer.games.cogs.totals import totals_of
from minmaxer.jit import Array
from minmaxer.run.effort import Effort

# A worth is the share of the score that a doubling of another total counts for. Each search has
# one, which is then lowered step by step until its board loses at most `_SAME` of the score.
_WORTHS, _LOWERINGS = (3e-3, 3e-3, 1e-3, 1e-4), (1, 0.1, 0.01, 0.001)
_SAME = 3e-6
_SEARCH, _POLISH = 700_000, 400_000  # evaluations
_HOT, _COLD = 0.03, 1e-4  # the temperatures of a polish, as shares of its worth
_IDLE_FLAGGY = 0.01  # with no slot to unlock, flaggy rate counts only this much of another total
_CHOICES = 12


def best_of_equals(
    setting: Setting, objective: Objective, build: Array, effort: Effort, target: float = math.inf
) -> list[Array]:
    """For a save, a few that are tidied. They stay above the given board, and a met `target`."""
    plain = setting.searcher(effort.seed, objective)
    standing, given = plain.standing_of(build), plain.standing_of(setting.game.start)
    lowest = max(standing * (1 - _SAME), given, target if standing >= target else -math.inf)
    left_out = _left_out(setting, objective, build)

    def tidied(searcher: Searcher, board: Array, target: float = math.inf) -> list[Array]:
        return searcher.equals(board, _CHOICES, target) if setting.workshop.from_save else [board]

    def search(number: int) -> list[Array]:
        board, judge = build, setting.searcher(0, objective)
        for lowering in _LOWERINGS:
            worth = lowering * _WORTHS[number]
            small = {stat: worth * standing * weight for stat, weight in left_out.items()}
            mixed = replace(objective, weights={**objective.weights, **small})
            searcher = setting.searcher(effort.seed + 10 * number, mixed)
            if lowering == 1:
                board = searcher.search(board, effort.of(_SEARCH))[0]
            board = searcher.polish(board, effort.of(_POLISH), (_HOT * worth, _COLD * worth))[0]
            if boards := [x for x in tidied(searcher, board) if judge.standing_of(x) >= lowest]:
                return boards
        return []

    if left_out and standing > 0 and effort.of(_POLISH):
        found = [boards for boards in effort.map(search, range(len(_WORTHS))) if boards]
        if found:
            others = Objective("others", left_out)
            return max(found, key=lambda boards: others.score(setting.totals_of(boards[0])))
    return tidied(plain, plain.polish(build, effort.of(_POLISH))[0], target)


def _left_out(setting: Setting, objective: Objective, build: Array) -> dict[str, float]:
    """Weights for the totals that have none, under which each counts about 1."""
    workshop = setting.workshop
    given, found = totals_of(workshop, workshop.layout), setting.totals_of(build)
    weights = {}
    for stat in MAIN_STATS:
        size = max(given.stat(stat), found.stat(stat))
        if size > 0 and not objective.weights.get(stat):
            weights[stat] = (1 if stat in useful_stats(workshop) else _IDLE_FLAGGY) / size
    return weights
