"""Reads the flips that a player saw in the game."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from minmaxer.files.errors import InputError, folded, quoted
from minmaxer.files.fields import fields_of
from minmaxer.files.numbers import Quantity, real_number, whole_number
from minmaxer.games.qup.formats.builds import rearranged
from minmaxer.games.qup.model import MOST_BB, PATHS, Build

_KEYS = ("flips", "q", "layout", "initial_bb")
_LARGEST, _ROUNDING = 1e70, 1e-9


@dataclass(frozen=True)
class Seen:
    """The Q of the last of a match's flips so far."""

    build: Build  # as it stood in that match
    flips: str
    q: float
    tolerance: float  # since the game rounds what it shows

    def fits(self, q: float) -> bool:
        return abs(q - self.q) < self.tolerance


def read_seen(build: Build, given: object) -> Seen:
    """It is a table, or text such as `LW:1500:Angel=7,Focus=8,bb=2`."""
    fields = fields_of(_table_of(given) if isinstance(given, str) else given, "key", _KEYS)
    flips = str(fields.get("flips", "")).strip().upper()
    if flips not in PATHS or "q" not in fields:
        raise InputError(
            "a flip is the wins and losses so far, and the Q of the last, such as W:350 or "
            f"WL:-1200. {quoted(given)} is not."
        )
    q = real_number("the flip's Q", fields["q"], -_LARGEST, _LARGEST, Quantity.AMOUNT)
    if "initial_bb" in fields:
        bonus = whole_number("the battle bonus", fields["initial_bb"], 0, MOST_BB)
        build = replace(build, counters={**build.counters, "bb": bonus})
    if "layout" in fields:
        build = rearranged(build, fields["layout"], {x: [*y] for x, y in build.upgrades.items()})
    return Seen(build, flips, q, _tolerance(str(fields["q"]), q))


def seen_text(flips: str, q: str, layout: Mapping[str, int]) -> str:
    cells = ",".join(f"{name}={cell}" for name, cell in layout.items())
    return f"{flips}:{q}:{cells or 'none'}"


def _table_of(text: str) -> dict[str, object]:
    table: dict[str, object] = dict(zip(("flips", "q"), text.split(":", 2), strict=False))
    parts = [part for rest in text.split(":", 2)[2:] for part in rest.split(",") if part.strip()]
    layout: dict[str, str] = {}
    for name, _, value in (part.rpartition("=") for part in parts):
        if folded(name) == "bb":
            table["initial_bb"] = value
        elif name or folded(value) == "none":
            layout |= {name.strip(): value} if name else {}
            table["layout"] = layout
        else:
            raise InputError(f"{quoted(value)} has no cell after its name.")
    return table


def _tolerance(typed: str, q: float) -> float:
    """A figure such as 1.25M is known only to its last digit."""
    if q and typed.strip()[-1].isalpha():
        digits = len(re.sub("[^0-9]", "", typed).lstrip("0"))
        return float(10 ** (math.floor(math.log10(abs(q))) + 1 - digits))
    return max(1.0, _ROUNDING * abs(q))
