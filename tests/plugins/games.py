"""Small made-up games, written against the public API alone."""

import math

import numpy as np

import minmaxer


class Backpack(minmaxer.Game):
    """Most builds are not allowed."""

    def __init__(self, room=40):
        self.weights = np.arange(30) * 7 % 11 + 3
        self.values = np.arange(30) * 5 % 13 + 1.0
        self.room = room
        self.names = [f"thing {number}" for number in range(30)]

    def start(self):
        return [0] * 30

    def move(self, build, dice):
        for _ in range(1 + (dice.random() < 0.5)):
            build[dice.below(len(build))] ^= 1

    def score(self, build):
        fits = (self.weights * build).sum() <= self.room
        return (self.values * build).sum() if fits else -math.inf

    def describe(self, build):
        return {"packed": [self.names[at] for at in np.flatnonzero(build)], "count": build.sum()}

    def optimum(self):
        best = [0] * (self.room + 1)
        for weight, value in zip(self.weights, self.values, strict=True):
            for room in range(self.room, weight - 1, -1):
                best[room] = max(best[room], best[room - weight] + value)
        return best[-1]


class CompiledBackpack(Backpack):
    compiled = True


class Archery(minmaxer.Game):
    """A game of chance: the best build is all 3, and hits 80% of the time."""

    def start(self):
        return [0, 0, 0, 0]

    def move(self, build, dice):
        build[dice.below(4)] = dice.below(4)

    def sample(self, build, dice):
        return dice.random() < 0.2 + build.sum() / 20


class CompiledArchery(Archery):
    compiled = True
