"""What a player could change next: a slot, a tiny cog, a character, or one more cog."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from minmaxer.files.errors import InputError
from minmaxer.games.cogs.limits import limits_of_save
from minmaxer.games.cogs.model import COLUMNS, ROWS, SIDES, Cog, Kind, Workshop
from minmaxer.games.cogs.setting import Setting

# The flaggy rate times hours that a slot takes to unlock, for the board's top left quarter. The
# rest is its mirror image. The figures are Idleon Toolbox's.
_UNLOCK_COSTS = (
    (2.5e8, 5e7, 1.75e7, 3e5, 1e5, 31250),
    (5e7, 1e6, 187500, 8750, 1500, 625),
    (1.75e7, 312500, 15000, 225, 25, 25),
    (2.5e6, 50000, 3250, 100, 25, 25),
)
_TINY_RATES = {"build": "build", "flaggy": "flaggy", "player_exp": "exp_rate"}


@dataclass(frozen=True)
class TinySwap:
    """A spare tiny cog, and the side slot to drag it onto."""

    spare: int
    side: int


def unlock_cost(slot: int) -> float:
    row, column = divmod(slot, COLUMNS)
    return _UNLOCK_COSTS[min(row, ROWS - 1 - row)][min(column, COLUMNS - 1 - column)]


def with_slot_open(setting: Setting, slot: int) -> Setting:
    workshop = setting.workshop
    flags = tuple(flag for flag in workshop.flags if flag != slot)
    opened = replace(workshop, locked=workshop.locked - {slot}, flags=flags)
    return Setting(opened, setting.objective, setting.limits)


def with_characters(setting: Setting, most: int) -> Setting | None:
    """None if the pins or the limit on swaps do not allow it."""
    workshop, limits = setting.workshop, setting.limits
    try:
        changed = limits_of_save(workshop, limits.pinned, most, limits.most_swaps)
    except InputError:
        return None
    return Setting(workshop, setting.objective, changed)


def with_cog(setting: Setting, cog: Cog) -> Setting:
    workshop = setting.workshop
    more = replace(workshop, cogs=(*workshop.cogs, cog), offered=(len(workshop.cogs),))
    return Setting(more, setting.objective, setting.limits)


def without_cog(setting: Setting, index: int) -> Setting:
    """A cog with no stats stands in for it, and for a character a character."""
    cogs = list(setting.workshop.cogs)
    cogs[index] = Cog(cogs[index].name, cogs[index].kind)
    return Setting(replace(setting.workshop, cogs=tuple(cogs)), setting.objective, setting.limits)


def with_tiny_swap(setting: Setting, swap: TinySwap) -> Setting:
    """Tiny cogs multiply the characters' rates, which the save gives with them."""
    workshop = setting.workshop
    coming, leaving = workshop.cogs[swap.spare], workshop.cogs[swap.side]
    now = 100 + dict(zip(_TINY_RATES, workshop.tiny_bonus, strict=True))[coming.tiny_stat]
    factor, rate = 1 + (coming.tiny_bonus - leaving.tiny_bonus) / now, _TINY_RATES[coming.tiny_stat]
    cogs = [
        replace(cog, **{rate: getattr(cog, rate) * factor}) if cog.kind == Kind.CHARACTER else cog
        for cog in workshop.cogs
    ]
    return Setting(replace(workshop, cogs=tuple(cogs)), setting.objective, setting.limits)


def tiny_swaps(
    workshop: Workshop, pinned: frozenset[int], worths: dict[str, float]
) -> list[TinySwap]:
    """Swaps that lose nothing and can all be made. `worths` are the gains of 1% in each total.

    Empty side slots take the spares that gain most. Then a spare replaces a weaker one of its type.
    """
    cogs, bonus = workshop.cogs, dict(zip(_TINY_RATES, workshop.tiny_bonus, strict=True))
    tinies = workshop.indexes_of(Kind.TINY)
    spares = [x for x in tinies if x not in SIDES and cogs[x].tiny_stat and x not in pinned]

    def rank(spare: int) -> tuple[float, float]:
        share = cogs[spare].tiny_bonus / (100 + bonus[cogs[spare].tiny_stat])
        return worths.get(cogs[spare].tiny_stat, 0) * share, share

    swaps = []
    for side in workshop.open_sides:
        if cogs[side].kind == Kind.BLANK and spares:
            swaps.append(TinySwap(max(spares, key=rank), side))
            spares.remove(swaps[-1].spare)
            bonus[cogs[swaps[-1].spare].tiny_stat] += cogs[swaps[-1].spare].tiny_bonus
    return [*swaps, *_upgrades(cogs, spares)]


def _upgrades(cogs: Sequence[Cog], spares: Sequence[int]) -> Iterator[TinySwap]:
    sides = range(SIDES.start, len(cogs))
    for stat in _TINY_RATES:
        placed, waiting = (
            sorted(
                (x for x in places if cogs[x].tiny_stat == stat), key=lambda x: cogs[x].tiny_bonus
            )
            for places in (sides, spares)
        )
        for side, spare in zip(placed, reversed(waiting), strict=False):
            if cogs[spare].tiny_bonus > cogs[side].tiny_bonus:
                yield TinySwap(spare, side)
