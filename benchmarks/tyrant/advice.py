"""`tyrant advise` against a separate `optimize` for each candidate, which owns the card."""

import math
import random
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import minmaxer
from benchmarks.tyrant.cases import Case, given_cases
from minmaxer.games.tyrant.building.filters import is_unit
from minmaxer.games.tyrant.moves.traits import bulk_of

_TOP = 3
_BATTLES = 400_000  # of each separate search


def cases(folder: Path, scratch: Path) -> Iterator[Case]:
    """`mid`, and the same with cards to upgrade that are about as strong as its deck."""
    mid = given_cases(folder)[0]
    yield mid
    catalogue, dice = mid.setting().catalogue, random.Random(18)
    cards = sorted(
        (x for x in catalogue.top_cards() if x.visible and is_unit(x)), key=lambda x: x.id
    )
    owned = mid.inventory()
    for card in dice.sample([x for x in cards if 35 <= bulk_of(x) <= 70 and x.downgraded], 25):
        owned[dice.choice(catalogue.levels_from(catalogue.first_level(card))[:-1]).id] += 1
    lines = [f"{catalogue.written(catalogue.card(x))} #{owned[x]}\n" for x in owned]
    (path := scratch / "upgrades.txt").write_text("".join(lines), encoding="utf-8")
    yield replace(mid, name="mid, 25 more to upgrade", owned=path)


def against_searches(folder: Path, seeds: int = 3) -> Iterator[tuple[str, ...]]:
    with tempfile.TemporaryDirectory() as scratch:
        for case in cases(folder, Path(scratch)):
            runs = [_advise(case, seed) for seed in range(seeds)]
            options = runs[0][0].details["options"]
            base = case.true_score(case.optimize(seed=1).solution["deck"], 200_000)
            gains = {x["card"]: _owning(case, x, Path(scratch)) - base for x in options}
            best = max(gains.values())
            misses, short = [], []
            for result, _ in runs:
                top = sorted(result.details["options"], key=lambda x: -x["gain"])[:_TOP]
                misses += [(x["gain"] - max(0, gains[x["card"]]), x["gain_error"]) for x in top]
                short.append(best - gains[top[0]["card"]])
            # The separate searches' own figures have a standard error of about 0.2.
            held = sum(abs(miss) <= 1.96 * math.hypot(error, 0.2) for miss, error in misses)
            yield (
                case.name,
                str(len(options)),
                f"{max(seconds for _, seconds in runs):.1f}",
                f"{best:.2f}",
                f"{held} of {len(misses)}",
                f"{max(abs(miss) for miss, _ in misses):.2f}",
                f"{max(short):.2f}",
            )


def _advise(case: Case, seed: int) -> tuple[minmaxer.Result, float]:
    options, began = {"data": case.data, "owned": case.owned, **case.battle}, time.perf_counter()
    result = minmaxer.advise("tyrant", case.start, case.gauntlet, seed=seed, **options)
    return result, time.perf_counter() - began


def _owning(case: Case, option: dict[str, Any], scratch: Path) -> float:
    """The best score once the card has been made, and its ingredients are gone."""
    changes = Counter[str]()
    for step in option["build"]:
        changes.update({step["card"]: step["copies"]})
        changes.subtract({name: each * step["copies"] for name, each in step["from"].items()})
    lines = [f"\n{name} ({copies:+})" for name, copies in changes.items() if copies]
    text = case.owned.read_text(encoding="utf-8") + "".join(lines)
    (path := scratch / "after.txt").write_text(text, encoding="utf-8")
    options = {"data": case.data, "owned": path, "battles": 100, **case.battle}
    found = minmaxer.optimize("tyrant", case.gauntlet, evaluations=_BATTLES, seed=1, **options)
    return case.true_score(found.solution["deck"])
