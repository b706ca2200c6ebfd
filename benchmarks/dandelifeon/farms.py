"""Made-up farms, with the squares that their machinery reaches."""

from collections.abc import Iterable
from pathlib import Path
from statistics import median
from typing import Any

import minmaxer
from benchmarks.measuring import Rows
from minmaxer.games.dandelifeon.formats.grids import rows_of
from minmaxer.games.dandelifeon.model import FIELD, Layout, Square

_LONG_SECONDS = 60


def _box(left: int, top: int, width: int, height: int) -> set[Square]:
    return {(left + x, top + y) for x in range(width) for y in range(height)}


FARMS: dict[str, dict[str, Any]] = {
    "no masks": {},
    "slow cells, 3 blockers": {"cell_time": 2, "restart_time": 10, "max_blockers": 3},
    "cells in two rows along a wall": {"cell_mask": _box(0, 23, 25, 2)},
    "cells in a 5 x 5 patch off the axes": {"cell_mask": _box(2, 3, 5, 5)},
    "cells in a 4 x 2 patch, off the edge": {"cell_mask": _box(14, 7, 4, 2), "avoid_edge": True},
    # The search was tuned on those above, and not on these.
    "cells in one row, `1.10`": {"cell_mask": _box(7, 4, 11, 1), "rules": "1.10"},
    "blockers in the north only": {"blocker_mask": _box(0, 0, 25, 12), "cell_time": 1},
    "cells in a corner, `1.7`": {"cell_mask": _box(17, 17, 8, 8), "rules": "1.7"},
    "cells in two patches, off the edge": {
        "cell_mask": _box(3, 6, 4, 4) | _box(18, 6, 4, 4),
        "avoid_edge": True,
    },
    "cells in a 3 x 6 patch off the axes": {"cell_mask": _box(19, 14, 3, 6), "restart_time": 5},
}


def options_for(farm: dict[str, Any], scratch: Path) -> dict[str, Any]:
    options = {"objective": "farm", **farm}
    for name in farm.keys() & {"cell_mask", "blocker_mask"}:
        options[name] = scratch / f"{name}.txt"
        rows = rows_of(Layout(FIELD & farm[name]))
        options[name].write_text("\n".join(rows), encoding="ascii")
    return options


def farms(scratch: Path, seeds: Iterable[int]) -> Rows:
    """Default runs against the best of all runs, among them a long one unless they reach the bound.

    A run ends once it is within 1% of the bound, as nothing can then beat it by more.
    """
    for name, farm in FARMS.items():
        options = options_for(farm, scratch)
        bound = minmaxer.optimize("dandelifeon", time=1, seed=0, **options).details["bound"]
        results = [
            minmaxer.optimize("dandelifeon", seed=seed, time=10, target=0.99 * bound, **options)
            for seed in seeds
        ]
        scores = sorted(result.score for result in results)
        best = bound
        if scores[0] < 0.99 * bound:
            long = minmaxer.optimize("dandelifeon", seed=0, time=_LONG_SECONDS, **options)
            best = max(long.score, scores[-1])
        near = f"{sum(score >= 0.99 * best for score in scores)} of {len(scores)}"
        yield name, *(f"{x:.1f}" for x in (bound, best, median(scores), scores[0])), near
