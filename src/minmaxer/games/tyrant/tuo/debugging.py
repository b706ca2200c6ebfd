"""Finds the battle that `debug` or `debuguntil` tells."""

import time

import numpy as np

from minmaxer.files.errors import InputError
from minmaxer.games.tyrant.estimates import Estimates
from minmaxer.games.tyrant.model import MODES
from minmaxer.games.tyrant.rules.battle import POINTS
from minmaxer.games.tyrant.setting import Setting
from minmaxer.games.tyrant.simulation import Fighter, Simulation

_MOST_ITERATIONS = 100_000


def iteration_within(
    setting: Setting, seed: int, low: float, high: float
) -> tuple[int, Simulation]:
    """The first iteration whose score is from `low` to `high`: its number, and its results."""
    matchup, fighter = setting.matchup, Fighter(setting.pairings, seed)
    started = time.perf_counter()
    weights = np.array([weight for _, _, weight in matchup.pairs])
    for number in range(_MOST_ITERATIONS):
        tallies = np.array([fighter(pair, number, 1) for pair in range(len(weights))])
        if low <= round(weights @ tallies[:, POINTS], 9) <= high:
            estimates = Estimates(tallies, weights, MODES[matchup.mode])
            return number, Simulation(estimates, time.perf_counter() - started, False)
    raise InputError(f"none of {_MOST_ITERATIONS:,} iterations scored from {low:g} to {high:g}.")
