"""Each change as an option, with its gain, its cost and a sentence."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from minmaxer.games.cogs.advice.changes import TinySwap, unlock_cost
from minmaxer.games.cogs.advice.variants import Variant
from minmaxer.games.cogs.model import Kind, Layout, Workshop, place_name
from minmaxer.games.cogs.picture.words import listed, stats_of
from minmaxer.games.cogs.totals import boosts_on, totals_of


@dataclass(frozen=True)
class Option:
    """`cost` is in hours. It is None for a slot that no flaggy rate is there to unlock."""

    kind: str
    what: str
    gain: float
    cost: float | None = 0
    more: dict[str, Any] = field(default_factory=dict)

    @property
    def rate(self) -> float:
        """The gain for an hour."""
        if self.cost == 0:
            return math.copysign(math.inf, self.gain) if self.gain else 0
        return self.gain / self.cost if self.cost else 0

    def as_json(self) -> dict[str, Any]:
        # Each gain is the difference of two exact scores.
        own = {"kind": self.kind, "what": self.what, "gain": self.gain, "gain_error": 0.0}
        return {**own, "cost": self.cost, **self.more}


def best_first(options: Sequence[Option]) -> list[Option]:
    return sorted(options, key=lambda option: (option.rate, option.gain), reverse=True)


def unlock_option(workshop: Workshop, layout: Layout, slot: int, gain: float) -> Option:
    """Its time is that of a flag there, with this board."""
    left = max(0.0, unlock_cost(slot) - workshop.progress.get(slot, 0))
    boost = boosts_on(workshop.board(layout))[slot].flag
    speed = totals_of(workshop, layout).flaggy * (1 + boost / 100)
    hours = left / speed if speed else None
    more = {"slot": slot, "flaggy_needed": left, "has_flag": slot in workshop.flags}
    return Option("unlock", f"Unlock {place_name(slot)}.", gain, hours, more)


def tiny_option(workshop: Workshop, swap: TinySwap, gain: float) -> Option:
    coming, leaving = workshop.cogs[swap.spare], workshop.cogs[swap.side]
    held = "is empty" if leaving.kind == Kind.BLANK else f"has {stats_of(leaving)}"
    what = (
        f"Drag the tiny cog with {stats_of(coming)} from {place_name(swap.spare)} onto "
        f"{place_name(swap.side)}, which {held}."
    )
    return Option("tiny", what, gain, more={"swaps": [[swap.spare, swap.side]]})


def character_option(base: Variant, variant: Variant, gain: float) -> Option:
    cogs, most = base.setting.workshop.cogs, variant.setting.limits.most_characters
    before, after = (
        {x for x in each.layout if x >= 0 and cogs[x].kind == Kind.CHARACTER}
        for each in (base, variant)
    )
    joining, leaving = ([cogs[x].name for x in sorted(y)] for y in (after - before, before - after))
    is_more = most > base.setting.limits.most_characters
    what = f"One {'more' if is_more else 'fewer'} character on the board: "
    if joining and leaving:
        what += f"{listed(joining)} in place of {listed(leaving)}."
    elif joining:
        what += f"put {listed(joining)} on it, who then makes no cogs."
    elif leaving:
        what += f"take {listed(leaving)} off it, who can then make cogs."
    else:
        what += "the best board has no use for one." if is_more else "the best board has fewer."
    more = {"characters": most, "joining": joining, "leaving": leaving}
    return Option("character", what, gain, more=more)


def cog_option(variant: Variant, gain: float) -> Option:
    index = variant.setting.workshop.offered[0]
    cog = f"A cog with {stats_of(variant.setting.workshop.cogs[index])}"
    if gain <= 0 or index not in variant.layout:
        return Option("cog", f"{cog} would not help.", 0, more={"slot": None})
    slot = variant.layout.index(index)
    return Option("cog", f"{cog} would help, on {place_name(slot)}.", gain, more={"slot": slot})
