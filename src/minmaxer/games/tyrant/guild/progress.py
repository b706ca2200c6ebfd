"""How far a roster has come. A checkpoint stores this, so fields may only be added."""

import math
from typing import Literal, TypeAlias

from msgspec import Struct

Side: TypeAlias = Literal["attack", "defense"]

# The parts of the budget. A first deck for defence has that for attack to start from.
_FIRST_WEIGHTS, _LATER_WEIGHT = {"attack": 1.6, "defense": 1.0}, 1.0
_LONGEST_SEARCH, _MOST_BATTLES = 6, 1_000_000  # or else Ctrl-C and the checkpoint would wait long
_MOST_PASSES = 1000


class Cards(Struct, frozen=True):
    """A deck, by its cards' ids."""

    commander: int
    dominion: int | None
    cards: tuple[int, ...]


class Best(Struct, frozen=True):
    """A member's deck for one side, measured in battles that its search never saw."""

    decks: list[Cards]  # then the runners-up
    score: float
    error: float
    win: float


class Round(Struct):
    """One search for each member. All of them see the decks of the earlier rounds."""

    side: Side
    weight: float
    is_last: bool  # for its side
    found: dict[str, Best] = {}  # by member


class RosterProgress(Struct):
    """`best` has the decks of the rounds that are done, and `rounds` those that are to come."""

    seed: int
    seconds_left: float | None  # None for no limit
    battles_by_weight: float | None
    rounds: list[Round]
    best: dict[Side, dict[str, Best]] = {}
    rounds_done: int = 0
    battles: int = 0
    seconds: float = 0

    def latest(self, side: Side) -> dict[str, Best]:
        found = dict(self.best.get(side, {}))
        for each in self.rounds:
            if each.side == side:
                found |= each.found
        return found


def rounds_for(sides: list[Side], seconds: float, battles: float) -> list[Round]:
    """`seconds` and `battles` are what there is for each deck."""
    needed = min(seconds / _LONGEST_SEARCH, battles / _MOST_BATTLES, _MOST_PASSES)
    passes = max(2, math.ceil(needed))
    return [
        Round(side, _LATER_WEIGHT if number else _FIRST_WEIGHTS[side], number == passes - 1)
        for number in range(passes)
        for side in sides
    ]
