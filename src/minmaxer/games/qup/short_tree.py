"""Six flips that stand for all 38 of a match, while the search is still rough.

If a win resets every counter, a flip depends only on its result and on the losses before it. Those
six then stand exactly for three quarters of a match's mean, and nearly so for the rest.
"""

import numpy as np

from minmaxer.games.qup import tables as t
from minmaxer.games.qup.model import PATHS
from minmaxer.jit import Array

SHORT_PATHS = ["W", "L", "LW", "LL", "LLW", "LLL"]


def suits_short_tree(tables: t.Tables) -> bool:
    counters = tables.counters[: tables.counter_count]
    are_reset = np.isin(counters["reset"], (t.EACH_FLIP, t.AFTER_WIN)) & (counters["start"] == 0)
    return bool(are_reset.all() and not tables.counts_wins)


def only_the_result_counts(tables: t.Tables) -> bool:
    """Nothing is random or looks back, so one win and one loss stand exactly for all flips."""
    counters = tables.counters[: tables.counter_count]
    looks_back = (counters["reset"] != t.EACH_FLIP).any() or counters["start"].any()
    return not (looks_back or tables.counts_wins or tables.counts_losses or _is_random(tables))


def all_flips_fire_alike(tables: t.Tables) -> bool:
    """As with the Wizard: nothing is random, and no node on the grid waits for a win or a loss."""
    triggers = tables.nodes["trigger"][: tables.node_count]
    on_grid = triggers[~tables.nodes["is_item"][: tables.node_count]]
    return bool(np.isin(on_grid, (t.PASSIVE, t.FLIP, t.TRIGGERED)).all()) and not _is_random(tables)


def _is_random(tables: t.Tables) -> bool:
    return bool((tables.steps["action"] == t.CHANCE).any() or tables.aims["is_shuffled"].any())


def weights_by_result(weights: Array) -> Array:
    results = np.array([[path[-1] == first for first in PATHS[:2]] for path in PATHS])
    return np.ascontiguousarray(weights @ results)


def short_weights(weights: Array) -> Array:
    """Half of a flip's weight goes to the one with as many losses before it, and half to the one
    with as many in a row."""
    shares = np.zeros((len(PATHS), len(SHORT_PATHS)))
    for row, path in zip(shares, PATHS, strict=True):
        before = path[:-1]
        for losses in (before.count("L"), len(before) - len(before.rstrip("L"))):
            row[SHORT_PATHS.index("L" * losses + path[-1])] += 0.5
    return np.ascontiguousarray(weights @ shares)
