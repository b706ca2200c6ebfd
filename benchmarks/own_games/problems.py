"""The travelling salesman and the quadratic assignment problem, as a user would write them."""

from pathlib import Path

import numpy as np

import minmaxer
from minmaxer import moves


class Tour(minmaxer.Game):
    """A TSPLIB instance with EUC_2D distances, under 2-opt moves."""

    compiled, lower_is_better = True, True

    def __init__(self, file: Path) -> None:
        lines = file.read_text(encoding="ascii").partition("NODE_COORD_SECTION")[2].split()
        points = np.array([x for x in lines if x != "EOF"], float).reshape(-1, 3)[:, 1:]
        self.distances = np.floor(np.linalg.norm(points[:, np.newaxis] - points, axis=2) + 0.5)

    def start(self):
        return np.random.default_rng(0).permutation(len(self.distances))

    def randomize(self, build, dice):
        moves.shuffle(build, dice)

    def score(self, build):
        length = 0.0
        for place in range(len(build)):
            length += self.distances[build[place - 1], build[place]]
        return length

    def propose_change(self, build, change, dice):
        first, last = moves.two_places(len(build) - 1, dice)
        change[0], change[1] = first, last
        before, head, tail, after = build[first - 1], build[first], build[last], build[last + 1]
        added = self.distances[before, tail] + self.distances[head, after]
        return added - self.distances[before, head] - self.distances[tail, after]

    def apply_change(self, build, change):
        moves.reverse_between(build, change[0], change[1])


class Assignment(minmaxer.Game):
    """A symmetric QAPLIB instance, under swaps."""

    compiled, lower_is_better, checks_bounds = True, True, False

    def __init__(self, file: Path) -> None:
        size, *numbers = map(int, file.read_text(encoding="ascii").split())
        self.flows, self.distances = np.array(numbers, float).reshape(2, size, size)

    def start(self):
        return np.random.default_rng(0).permutation(len(self.flows))

    def randomize(self, build, dice):
        moves.shuffle(build, dice)

    def score(self, build):
        cost = 0.0
        for row in range(len(build)):
            for column in range(len(build)):
                cost += self.flows[row, column] * self.distances[build[row], build[column]]
        return cost

    def propose_change(self, build, change, dice):
        first, second = moves.two_places(len(build), dice)
        change[0], change[1] = first, second
        one, other, total = build[first], build[second], 0.0
        for place in range(len(build)):
            if place != first and place != second:
                flow = self.flows[first, place] - self.flows[second, place]
                there = build[place]
                total += flow * (self.distances[other, there] - self.distances[one, there])
        return 2 * total

    def apply_change(self, build, change):
        first, second = change[0], change[1]
        build[first], build[second] = build[second], build[first]
