"""What a board yields, in plain Python. Every figure that is shown comes from here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import fsum

from minmaxer.games.cogs.model import (
    COLUMNS,
    SLOTS,
    SQUARE,
    YIN_BUILD_BOOST,
    YIN_EXP_BOOST,
    Cog,
    Kind,
    Layout,
    Workshop,
    reach,
)

# The totals that an objective can weigh, by the names that options use.
STATS = ("build", "flaggy", "player_exp", "exp_bonus", "flag_speed")


@dataclass
class Boost:
    """The percentages that reach one slot."""

    build: float = 0
    flaggy: float = 0
    exp: float = 0
    flag: float = 0


@dataclass(frozen=True)
class Totals:
    """What a board yields. Rates are per hour."""

    build: float
    flaggy: float
    player_exp: float
    exp_bonus: float
    flag_speed: float  # the mean over all flags
    flag_speeds: Mapping[int, float]  # by board slot
    characters: int

    def stat(self, name: str) -> float:
        return float(getattr(self, name))


def slots_in_squares(board: Sequence[Cog]) -> list[int]:
    """The slots of the Yin pieces that stand in whole Excogia squares, four at a time."""
    return [
        corner + step
        for corner in range(SLOTS - COLUMNS)
        if corner % COLUMNS < COLUMNS - 1
        and all(board[corner + step].yin == piece for piece, step in enumerate(SQUARE))
        for step in SQUARE
    ]


def boosts_on(board: Sequence[Cog]) -> list[Boost]:
    boosts = [Boost() for _ in range(SLOTS)]
    for slot, cog in enumerate(board):
        for reached in reach(cog.shape, slot):
            boosts[reached].build += cog.build_boost
            boosts[reached].flaggy += cog.flaggy_boost
            boosts[reached].exp += cog.exp_boost
            boosts[reached].flag += cog.flag_boost
    pieces = slots_in_squares(board)
    for slot, boost in enumerate(boosts):
        others = len(pieces) - (slot in pieces)
        boost.build += others * YIN_BUILD_BOOST
        boost.exp += others * YIN_EXP_BOOST
    return boosts


def totals_of(workshop: Workshop, layout: Layout) -> Totals:
    board = workshop.board(layout)
    boosts = boosts_on(board)
    boosted = list(zip(board, boosts, strict=True))
    exp_bonus = fsum(cog.exp_bonus for cog in board)
    exp_rate = fsum(cog.exp_rate * (1 + boost.exp / 100) for cog, boost in boosted)
    flaggy = fsum(cog.flaggy * (1 + boost.flaggy / 100) for cog, boost in boosted)
    flaggy *= workshop.flaggy_multiplier
    speeds = {slot: flaggy * (1 + boosts[slot].flag / 100) for slot in workshop.flags}
    every_speed = [*speeds.values(), *[flaggy] * workshop.side_flags]
    return Totals(
        build=fsum(cog.build * (1 + boost.build / 100) for cog, boost in boosted),
        flaggy=flaggy,
        player_exp=exp_rate * (1 + exp_bonus / 100),
        exp_bonus=exp_bonus,
        flag_speed=fsum(every_speed) / max(1, len(every_speed)),
        flag_speeds=speeds,
        characters=sum(cog.kind == Kind.CHARACTER for cog in board),
    )
