"""Searches for the Medic, over points, Q-Downs, objectives and settings.

The search was tuned on the even numbers only.
"""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

SIZE = 16
SEEDS = range(1, 11)
LONG_RUNS, LONG_SECONDS = 2, 40
_SETTINGS = ("angel_counts_all_gains", "bleeding_uses_losses", "reductions_are_gains")


def write_build(folder: Path, name: str = "build", **fields: object) -> Path:
    (path := folder / f"{name}.json").write_text(json.dumps({"class": "medic", **fields}), "ascii")
    return path


def family(scratch: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    """Each build, which has no layout, and the options to search it with."""
    plain = [(None, "mean"), (18, "mean"), (18, "worst"), (None, "worst")]
    for number in range(SIZE):
        dice = random.Random(number)
        if number < len(plain):
            qdown, (points, objective), settings = 700_000, plain[number], {}
        else:
            qdown = dice.choice((2000, 15_000, 100_000, 700_000, 3_000_000))
            points, objective = (
                dice.choice((3, 6, 9, 12, 24, 36)),
                ("mean", "mean", "worst")[number % 3],
            )
            settings = dict.fromkeys(dice.sample(_SETTINGS, dice.choice((0, 1, 1, 2))), "off")
        build = write_build(scratch, f"family-{number}", qdown=qdown)
        yield build, {"points": points, "objective": objective, "setting": settings}
