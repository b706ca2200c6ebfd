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


def short_weights(weights: Array) -> Array:
    """Half of a flip's weight goes to the one with as many losses before it, and half to the one
    with as many in a row."""
    shares = np.zeros((len(PATHS), len(SHORT_PATHS)))
    for row, path in zip(shares, PATHS, strict=True):
        before = path[:-1]
        for losses in (before.count("L"), len(before) - len(before.rstrip("L"))):
            row[SHORT_PATHS.index("L" * losses + path[-1])] += 0.5
    return np.ascontiguousarray(weights @ shares)
