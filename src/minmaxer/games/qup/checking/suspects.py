"""The numbers that could explain a flip that no reading fits.

Each number of each node is changed alone, until the flip pays what was seen. It is a suspect if the
value that does so is a round one.
"""

import difflib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from minmaxer.games.qup import tables as t
from minmaxer.games.qup.checking.seen import Seen
from minmaxer.games.qup.measuring import Meter
from minmaxer.games.qup.model import MOST_TIMES, PATHS, Node, Reading
from minmaxer.jit import Array

_MOST_STOCK, _MOST_DIGITS, _SECANT_STEPS = 15, 5, 12
_ALIKE = 0.6
_FOR_A_DOUBT = 0.1  # of likeness, for each rule that must be read the other way too


@dataclass(frozen=True)
class Suspect:
    """A number, and what it would have to be."""

    node: str
    what: str  # activations, firings or amount
    entered: float
    needed: float
    likeness: float  # of the two as typed. A slip of the finger leaves most digits right


@dataclass(frozen=True)
class _Number:
    """A place in a program's tables."""

    node: int
    what: str
    array: Array
    index: int


def find_suspects(seen: Seen, readings: Sequence[Reading]) -> list[Suspect] | None:
    """The likeliest first. None if chance has a part in the flip."""
    build, found = seen.build, dict[tuple[str, str, float], Suspect]()
    paths = [path for path in PATHS if seen.flips.startswith(path)]
    array = t.array_of(build)
    for side in ("q", "up") if build.side == "either" else (build.side,):
        meter = Meter(replace(build, side=side), readings, 0, paths=paths)
        for number, reading in enumerate(readings):
            paid = partial(_paid, meter, array, number, len(paths) - 1)
            if meter.sure_q(array, number) is None:
                return None
            turned = sum(is_on != build.settings[name] for name, is_on in reading.items())
            for place in _numbers(meter.tables[number : number + 1], build.nodes, array):
                entered, name = float(place.array[place.index]), build.nodes[place.node].name
                if (needed := _needed(place, paid, seen)) is not None:
                    likeness = _likeness(entered, needed) - _FOR_A_DOUBT * turned
                    key = name, place.what, entered
                    if key not in found or found[key].likeness < likeness:
                        found[key] = Suspect(*key, needed, likeness)
    return sorted(found.values(), key=lambda each: -each.likeness)


def _paid(meter: Meter, array: Array, reading: int, flip: int) -> float:
    each = meter.sure_q(array, reading)
    return float("nan") if each is None else float(each[flip])


def _numbers(tables: Array, nodes: Sequence[Node], array: Array) -> Iterator[_Number]:
    """Those that the player typed, for the nodes that are in play."""
    steps, values = tables["steps"][0], tables["values"][0][: tables["value_count"][0]]
    for number, node in enumerate(nodes):
        if array[number] == t.OFF_GRID and not node.is_item:
            continue
        yield _Number(number, "activations", tables["nodes"]["stock"][0], number)
        for at in (values["node"] == number).nonzero()[0]:
            what = "amount" if values["register"][at] else "activations"
            yield _Number(number, what, values["levels"][at], array[values["place"][at]])
        sums = [effect.amount.terms for effect in node.effects]
        typed = {
            factor
            for terms in sums
            for names, factor in terms.items()
            if not names or abs(factor) != 1
        }
        is_own = (steps["node"] == number) & (
            (steps["action"] <= t.REDUCE) | (steps["action"] >= t.FIRE)
        )
        for at in is_own.nonzero()[0][: 2 * len(sums) + 1]:
            amount = steps["amount"][at]
            if steps["action"][at] == t.FIRE:
                yield _Number(number, "firings", steps["times"], at)
            elif amount["constant"] in typed:
                yield _Number(number, "amount", steps["amount"]["constant"], at)
            for term in range(amount["start"], amount["end"]):
                if tables["terms"]["factor"][0][term] in typed:
                    yield _Number(number, "amount", tables["terms"]["factor"][0], term)


def _needed(place: _Number, paid: Callable[[], float], seen: Seen) -> float | None:
    entered = place.array[place.index]

    def paid_with(value: float) -> float:
        place.array[place.index] = value
        q = paid()
        place.array[place.index] = entered
        return q

    if place.what == "amount":
        root = _secant(lambda value: paid_with(value) - seen.q, float(entered))
        values = [float(f"{root:.{digits}g}") for digits in range(1, _MOST_DIGITS + 1)]
        # One with many digits fits almost any flip, so it must look like what was typed.
        values = [x for at, x in enumerate(values) if at < 2 or _likeness(entered, x) >= _ALIKE]
        values = [value for value in values if value * entered > 0]
    else:
        most = MOST_TIMES if place.what == "firings" else _MOST_STOCK + int(entered)
        values = sorted(map(float, range(1, most + 1)), key=lambda value: abs(value - entered))
    return next((value for value in values if seen.fits(paid_with(value))), None)


def _secant(miss: Callable[[float], float], start: float) -> float:
    before, now = start, 1.25 * start
    missed = miss(before)
    for _ in range(_SECANT_STEPS):
        misses = miss(now)
        if not abs(misses - missed) > 0:
            break
        before, now, missed = now, now - misses * (now - before) / (misses - missed), misses
    return now


def _likeness(entered: float, needed: float) -> float:
    """A number with few digits fits by chance more easily, and has none to keep."""
    first, second = (f"{value:.12g}" for value in (entered, needed))
    if len(first) == len(second) == 1:
        return 0.6
    return difflib.SequenceMatcher(None, first, second).ratio()
