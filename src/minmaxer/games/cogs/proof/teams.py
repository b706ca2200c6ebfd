"""The sets of characters that the best board may have."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from minmaxer.games.cogs.tables import BUILD, EXP, FLAGGY, Tables
from minmaxer.games.cogs.totals import STATS
from minmaxer.jit import Array

_MOST_TEAMS = 24  # of one size
_LANE_OF = {"build": BUILD, "flaggy": FLAGGY, "player_exp": EXP, "flag_speed": FLAGGY}


@dataclass(frozen=True)
class Team:
    """Characters for the board, strongest first."""

    items: Sequence[int]
    rates: Array  # a row for each


def lanes_that_matter(tables: Tables) -> list[int]:
    """Those of a character's rates that have a weight or a floor."""
    matters = dict(zip(STATS, tables.weights + tables.floors, strict=True))
    return sorted({lane for stat, lane in _LANE_OF.items() if matters[stat]})


def teams_of(tables: Tables, characters: Sequence[int], size: int, slopes: Array) -> list[Team]:
    """No team leaves out a character that is as good in every lane as one that it has.

    If there are too many, one team stands for all: its n-th member has, lane by lane, the highest
    rate of any character but the first n - 1.
    """
    lanes = lanes_that_matter(tables)
    order = sorted(
        characters,
        key=lambda x: (-tables.rates[x] @ slopes[:4], (-tables.rates[x, lanes]).tolist()),
    )
    rates = tables.rates[order]
    is_as_good = np.all(rates[:, None, lanes] >= rates[None, :, lanes], axis=2)
    choices = list(islice(_choices(is_as_good, (), size), _MOST_TEAMS + 1))
    if len(choices) > _MOST_TEAMS:
        return [Team(order[:size], np.maximum.accumulate(rates[::-1])[::-1][:size])]
    return [Team([order[rank] for rank in ranks], rates[list(ranks)]) for ranks in choices]


def _choices(is_as_good: Array, chosen: tuple[int, ...], size: int) -> Iterator[tuple[int, ...]]:
    if len(chosen) == size:
        yield chosen
        return
    is_allowed = np.ones(len(is_as_good), bool)
    first = chosen[-1] + 1 if chosen else 0
    is_allowed[:first] = False
    for rank in set(range(first)).difference(chosen):
        is_allowed &= ~is_as_good[rank]
    for rank in range(first, len(is_as_good)):
        if np.count_nonzero(is_allowed[rank:]) < size - len(chosen):
            return
        if is_allowed[rank]:
            yield from _choices(is_as_good, (*chosen, rank), size)
            is_allowed &= ~is_as_good[rank]


def stacked(rates: Array, depth: int, lane: int) -> Array:
    """The first `depth` rates, with those of the rest shared out among the last of them.

    With one lane, a best board gives no character more boost than a stronger one. So a rate may be
    handed up to stronger characters. That raises the bound least if it levels the weakest.
    """
    kept, rest = rates[:depth].copy(), rates[depth:, lane].sum()
    for first in reversed(range(depth)):
        level = (kept[first:, lane].sum() + rest) / (depth - first)
        if first == 0 or level <= kept[first - 1, lane]:
            kept[first:, lane] = level
            break
    return kept
