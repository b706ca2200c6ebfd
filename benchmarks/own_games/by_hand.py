"""One textbook cooling, compiled by hand for each problem, and the same in simanneal."""

import math
import random

import numba
import numpy as np
from simanneal import Annealer

from benchmarks.own_games.problems import Assignment, Tour


@numba.njit(inline="always")
def _next(state):
    """Xorshift64*, which is several times as fast as NumPy's generator in Numba."""
    state ^= state >> np.uint64(12)
    state ^= state << np.uint64(25)
    state ^= state >> np.uint64(27)
    return state, np.int64((state * np.uint64(0x2545F4914F6CDD1D)) >> np.uint64(32))


@numba.njit(inline="always")
def _two_places(state, count):
    state, first = _next(state)
    state, second = _next(state)
    first, second = first * count >> 32, second * (count - 1) >> 32
    second += second >= first
    return state, min(first, second), max(first, second)


@numba.njit(inline="always")
def _accepts(state, loss, temperature):
    if loss <= 0 or loss > 20 * temperature:
        return state, loss <= 0
    state, bits = _next(state)
    return state, bits < 2.0**32 * math.exp(-loss / temperature)


@numba.njit
def _cool_tour(distances, tour, cost, hot, cold, steps, state):
    best, temperature, ratio = cost, hot, (cold / hot) ** (1 / steps)
    for _ in range(steps):
        state, first, last = _two_places(state, len(tour) - 1)
        before, head, tail, after = tour[first - 1], tour[first], tour[last], tour[last + 1]
        loss = distances[before, tail] + distances[head, after]
        loss -= distances[before, head] + distances[tail, after]
        state, is_accepted = _accepts(state, loss, temperature)
        if is_accepted:
            while first < last:
                tour[first], tour[last] = tour[last], tour[first]
                first, last = first + 1, last - 1
            cost += loss
            best = min(best, cost)
        temperature *= ratio
    return best


@numba.njit
def _cool_assignment(flows, distances, places, cost, hot, cold, steps, state):
    best, temperature, ratio = cost, hot, (cold / hot) ** (1 / steps)
    for _ in range(steps):
        state, first, second = _two_places(state, len(places))
        one, other, loss = places[first], places[second], 0.0
        for place in range(len(places)):
            if place != first and place != second:
                flow, there = flows[first, place] - flows[second, place], places[place]
                loss += flow * (distances[other, there] - distances[one, there])
        state, is_accepted = _accepts(state, 2 * loss, temperature)
        if is_accepted:
            places[first], places[second] = other, one
            cost += 2 * loss
            best = min(best, cost)
        temperature *= ratio
    return best


def cool(game: Tour | Assignment, hot: float, cold: float, steps: int, seed: int) -> float:
    """The lowest cost that one geometric cooling meets."""
    rng = np.random.default_rng(seed)
    build, state = rng.permutation(game.start()), rng.integers(1, 2**64, dtype=np.uint64)
    run = build, game.score(build), hot, cold, steps, state
    if isinstance(game, Tour):
        return _cool_tour(game.distances, *run)
    return _cool_assignment(game.flows, game.distances, *run)


class _Dice:
    below = staticmethod(random.randrange)


class Simanneal(Annealer):
    """It has to make each move before it can judge it, and copies the state to take one back."""

    copy_strategy, updates = "method", 0

    def __init__(self, game: Tour | Assignment, hot: float, cold: float, steps: int) -> None:
        super().__init__(game.start())
        self.game, self.Tmax, self.Tmin, self.steps = game, hot, cold, steps

    def energy(self) -> float:
        return self.game.score(self.state)

    def move(self) -> float:
        loss = self.game.propose_change(self.state, change := [0, 0], _Dice)
        self.game.apply_change(self.state, change)
        return loss
