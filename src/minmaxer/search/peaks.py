"""The climbs of `race`: where each one stands, and which have met on the same peak."""

import math

import numpy as np

from minmaxer.jit import Array, Float, Int
from minmaxer.search.estimates import Estimate
from minmaxer.search.noisy import NoisyGame, standing_of

FREE, CLIMBING, RESTING, DROPPED = range(4)


class Climb:
    """One hill climb. When it has ended, it stands for all that ended on its peak."""

    status: Int
    races: Int
    stalls: Int  # races in a row without a clear gain
    visits: Int  # climbs that have ended here, itself included
    score: Float  # of its head, by its last race
    error: Float


class Peaks:
    """A view of the climbs' records, and of their *heads*: the builds where they stand."""

    def __init__(self, game: NoisyGame, climbs: Array, heads: Array) -> None:
        self._game, self.climbs, self.heads = game, np.asarray(climbs), heads

    def having(self, *statuses: int) -> list[int]:
        return [
            at for at, status in enumerate(self.climbs["status"].tolist()) if status in statuses
        ]

    def standings(self) -> Array:
        """Minus infinity for a climb that is not in the running."""
        values = [standing_of(Estimate(each["score"], each["error"])) for each in self.climbs]
        is_running = (self.climbs["status"] == CLIMBING) | (self.climbs["status"] == RESTING)
        return np.where(is_running, values, -math.inf)

    def begin(self) -> int:
        """Makes room for a new climb, if need be in the place of the worst that rests."""
        standings = self.standings()
        climb = min(self.having(FREE, RESTING, DROPPED), key=lambda at: standings[at])
        self.climbs[climb] = CLIMBING, 0, 0, 1, -math.inf, 0.0
        return climb

    def note(self, climb: int, mean: Estimate) -> None:
        self.climbs["score"][climb], self.climbs["error"][climb] = mean.value, mean.error

    def twin_of(self, climb: int, others: list[int]) -> int | None:
        """The first of the others that is on the same peak."""
        alike = (x for x in others if self._game.are_alike(self.heads[climb], self.heads[x]))
        return next(alike, None)

    def merge(self, climb: int, into: int) -> None:
        self.climbs["visits"][into] += self.climbs["visits"][climb]
        self.climbs["status"][climb] = FREE
