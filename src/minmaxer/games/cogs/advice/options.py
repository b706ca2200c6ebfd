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
    """Who joins and who leaves is told against the saved board."""
    workshop, most = base.setting.workshop, variant.setting.limits.most_characters
    before, after = (
        {x for x in layout if x >= 0 and workshop.cogs[x].kind == Kind.CHARACTER}
        for layout in (workshop.layout, variant.layout)
    )
    joining, leaving = (
        [workshop.cogs[x].name for x in sorted(moving)]
        for moving in (after - before, before - after)
    )
    is_more = most > base.setting.limits.most_characters
    what = f"Allow one {'more' if is_more else 'fewer'} character on the board, {most} in all"
    moves = [f"puts {listed(joining)} on"] if joining else []
    moves += [f"takes {listed(leaving)} off"] if leaving else []
    if is_more and gain <= 0:
        what += ": no use was found for one"
    elif moves:
        what += f", and optimize: that {', and '.join(moves)}"
    more = {"characters": most, "joining": joining, "leaving": leaving}
    return Option("character", f"{what}.", gain, more=more)


def cog_option(variant: Variant, gain: float) -> Option:
    index = variant.setting.workshop.offered[0]
    cog = f"a cog with {stats_of(variant.setting.workshop.cogs[index])}"
    if gain <= 0 or index not in variant.layout:
        return Option("cog", f"No use was found for {cog}.", 0, more={"slot": None})
    what = f"Once you optimize with it, {cog} would help."
    return Option("cog", what, gain, more={"slot": variant.layout.index(index)})
