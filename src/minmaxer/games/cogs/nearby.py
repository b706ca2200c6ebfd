"""Moves the best board's pattern to where the characters and their boosts are now.

A shifted pattern often loses a little at the board's edge, which a short search can win back.
"""

from dataclasses import replace

import numpy as np

from minmaxer.games.cogs.builds import swaps_needed
from minmaxer.games.cogs.model import COLUMNS, SLOTS, Kind
from minmaxer.games.cogs.setting import Setting
from minmaxer.jit import Array
from minmaxer.run.effort import Effort

_SLOTS_FOR_A_LOSS = 30  # so a loss of 10% counts as much as being 3 slots farther away
_POSITIONS, _TRIES = 3, 2  # and tries at each
_POLISH = 300_000  # evaluations
_HOT, _COLD = 5e-4, 1e-6  # shares of the score


def limit_near(setting: Setting, best: Array) -> int:
    """A limit on swaps that leaves room to improve a board, but not to shift all of it."""
    tables = setting.game.tables
    needed = swaps_needed(tables, setting.searcher(0).equals(best, 1)[0])
    limit = max(needed, (needed + int(tables.slot_count)) // 2)
    return limit if setting.limits.most_swaps is None else min(limit, setting.limits.most_swaps)


def nearby_boards(setting: Setting, best: Array, most_swaps: int, effort: Effort) -> list[Array]:
    """The nearest first. They may score less than `best`."""
    judge = setting.searcher(0, replace(setting.objective, floors={}))
    standing = judge.standing_of(best)

    def cost(board: Array) -> float:
        loss = 1 - judge.standing_of(board) / standing
        return _mean_walk(setting, board) + _SLOTS_FOR_A_LOSS * loss

    shifted = sorted(judge.positions(best), key=cost)

    def mend(number: int) -> Array:
        searcher = setting.searcher(effort.seed + number, most_swaps=most_swaps)
        board = searcher.shortened(shifted[number // _TRIES])
        return searcher.polish(board, effort.of(_POLISH), (_HOT, _COLD))[0]

    return effort.map(mend, range(_POSITIONS * _TRIES))


def _mean_walk(setting: Setting, board: Array) -> float:
    """In rows and columns, for the characters that stay on the board."""
    items = board[:SLOTS].astype(int)  # an item's number is the slot that it comes from
    stays = (setting.game.tables.kind[items] == Kind.CHARACTER) & (items < SLOTS)
    before, after = np.divmod(items[stays], COLUMNS), np.divmod(np.flatnonzero(stays), COLUMNS)
    return float(abs(np.subtract(before, after)).sum() / max(1, stays.sum()))
