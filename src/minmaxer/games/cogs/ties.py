"""Among boards that score the same, finds the one that is best at what the score leaves out."""

import math
from dataclasses import replace

from minmaxer.games.cogs.builds import swaps_needed
from minmaxer.games.cogs.nearby import limit_near, nearby_boards
from minmaxer.games.cogs.objectives import MAIN_STATS, Objective, useful_stats
from minmaxer.games.cogs.ordering import Candidate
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
_SWAPS_FOR_A_LOSS = 300  # so 1% of another total is worth 3 swaps
_CHOICES = 12


def best_of_equals(
    setting: Setting, objective: Objective, build: Array, effort: Effort, target: float = math.inf
) -> list[Candidate]:
    """For a save, a few that are tidied. They stay above the given board, and a met `target`."""
    plain = setting.searcher(effort.seed, objective)
    may_search = effort.share > 0 and plain.standing_of(build) > 0 and not effort.is_over
    nearby, near_limit = list[Array](), None
    if may_search and setting.workshop.from_save:
        near_limit = limit_near(setting, build)
        nearby = nearby_boards(setting, build, near_limit, effort)
        moved, tidy = plain.best_of(nearby), plain.equals(build, 1)[0]  # tidying may gain too
        if plain.standing_of(moved) > plain.standing_of(plain.best_of([build, tidy])) * (1 + _SAME):
            build = moved.copy()
    standing, given = plain.standing_of(build), plain.standing_of(setting.game.start)
    lowest = max(standing * (1 - _SAME), given, target if standing >= target else -math.inf)
    nearby = [board for board in nearby if plain.standing_of(board) >= lowest]
    left_out = _left_out(setting, objective, build)

    def tidied(searcher: Searcher, board: Array, target: float = math.inf) -> list[Array]:
        return searcher.equals(board, _CHOICES, target) if setting.workshop.from_save else [board]

    def search(job: tuple[int, Array, float]) -> list[Array]:
        number, start, first_worth = job
        board, judge = start, setting.searcher(0, objective)
        most_swaps = None if start is build else near_limit
        for lowering in _LOWERINGS:
            worth = lowering * first_worth
            small = {stat: worth * standing * weight for stat, weight in left_out.items()}
            mixed = replace(objective, weights={**objective.weights, **small})
            searcher = setting.searcher(effort.seed + 10 * number, mixed, most_swaps)
            if lowering == 1 and start is build:  # a nearby pattern is to stay where it is
                board = searcher.search(board, effort.of(_SEARCH))[0]
            board = searcher.polish(board, effort.of(_POLISH), (_HOT * worth, _COLD * worth))[0]
            if boards := [x for x in tidied(searcher, board) if judge.standing_of(x) >= lowest]:
                return boards
        return []

    boards: list[Array] = []
    if left_out and may_search:
        starts = [(build, worth) for worth in _WORTHS]
        starts += [(board, worth) for board in nearby[:1] for worth in _WORTHS[-2:]]
        jobs = [(number, start, worth) for number, (start, worth) in enumerate(starts)]
        boards = [board for found in effort.map(search, jobs) for board in found]
    if not boards:
        polished = plain.polish(build, effort.of(_POLISH))[0]
        nearby = [
            x for x in nearby if plain.standing_of(x) >= plain.standing_of(polished) * (1 - _SAME)
        ]
        boards = [x for start in (polished, *nearby[:1]) for x in tidied(plain, start, target)]
    return _most_promising(setting, boards, Objective("others", left_out))


def _most_promising(setting: Setting, boards: list[Array], others: Objective) -> list[Candidate]:
    scores = [others.score(setting.totals_of(board)) for board in boards]
    candidates = [
        Candidate(board, _SWAPS_FOR_A_LOSS * (max(scores) - score))
        for board, score in zip(boards, scores, strict=True)
    ]
    if setting.workshop.from_save:
        candidates.sort(key=lambda x: x.handicap + swaps_needed(setting.game.tables, x.build))
    else:
        candidates.sort(key=lambda x: x.handicap)
    return candidates[:_CHOICES]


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
