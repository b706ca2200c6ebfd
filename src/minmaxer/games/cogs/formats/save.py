"""Reads the save JSON of Idleon Toolbox and Idleon Efficiency."""

import math
import re
from dataclasses import replace
from typing import Annotated, Any, TypeVar

import msgspec

from minmaxer.files.documents import checked, parse_json
from minmaxer.files.errors import InputError, folded, quoted, unknown
from minmaxer.files.messages import printable
from minmaxer.files.text import Text
from minmaxer.games.cogs.formats.names import cog_name
from minmaxer.games.cogs.model import (
    BLANK,
    EMPTY,
    INVENTORY,
    LARGEST_PERCENT,
    LARGEST_RATE,
    RACK,
    SIDES,
    SLOTS,
    Cog,
    Kind,
    Shape,
    Workshop,
    place_name,
)
from minmaxer.games.cogs.totals import Boost, boosts_on

_Rate = Annotated[float, msgspec.Meta(ge=0, le=LARGEST_RATE)]
_Percent = Annotated[float, msgspec.Meta(ge=0, le=LARGEST_PERCENT)]
_Progress = Annotated[float, msgspec.Meta(ge=-1e300, le=1e300)]
_Flag = Annotated[int, msgspec.Meta(ge=-1, lt=SLOTS + len(SIDES))]
_Purchases = Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]
_T = TypeVar("_T")

_LONG_KEYS = {"CogO": "CogOrder", "CogM": "CogMap", "FlagU": "FlagUnlock", "FlagP": "FlagsPlaced"}
_GEMS = "GemItemsPurchased"
_INVENTORY_GEM = 116
_FLAGGY_GEM = 118
_OPEN = -11
_SHAPES = {shape.name.lower(): shape for shape in Shape}
_CORNERS = ("top left", "top right", "bottom left", "bottom right")
_TINY_TYPES = {"a": ("build", 4), "_": ("flaggy", 2), "b": ("player_exp", 1)}  # and their strengths


class _Stats(msgspec.Struct):
    """One cog's numbers, under the letters that the save has for them."""

    build: _Rate = msgspec.field(default=0, name="a")
    exp: _Rate = msgspec.field(default=0, name="b")
    flaggy: _Rate = msgspec.field(default=0, name="c")
    exp_bonus: _Percent = msgspec.field(default=0, name="d")
    build_boost: _Percent = msgspec.field(default=0, name="e")
    exp_boost: _Percent = msgspec.field(default=0, name="f")
    flaggy_boost: _Percent = msgspec.field(default=0, name="g")
    shape: str | None = msgspec.field(default=None, name="h")
    flag_boost: _Percent = msgspec.field(default=0, name="j")


class _Save:
    """The save's values by their short keys, each unwrapped from its string of JSON."""

    def __init__(self, text: Text) -> None:
        self.text = text
        document = parse_json(text)
        if isinstance(document, dict) and isinstance(document.get("data"), dict):
            document = document["data"]
        self._values: dict[str, Any] = document if isinstance(document, dict) else {}

    def has(self, key: str) -> bool:
        return self._values.get(self._spelling(key)) is not None

    def get(self, key: str, expected: type[_T]) -> _T:
        if not self.has(key):
            raise self.text.error(
                f"there is no {key} in it, so it is not a whole Idleon save. "
                "Use 'Copy raw data' in Idleon Toolbox or 'Copy Raw JSON' in Idleon Efficiency."
            )
        key = self._spelling(key)
        value = self._values[key]
        if isinstance(value, str):
            value = parse_json(self.text, key, value)
        return checked(self.text, key, value, expected)

    def check(self, key: str, index: int, value: object, expected: type[_T]) -> _T:
        return checked(self.text, self._spelling(key), value, expected, f"[{index}]")

    def error(self, key: str, cause: str) -> InputError:
        key = self._spelling(key)
        return self.text.error(f"{key}: {cause}", self.text.line_of(f'"{key}"'))

    def _spelling(self, key: str) -> str:
        long = _LONG_KEYS.get(key, key)
        return long if key not in self._values and long in self._values else key


def read_save(text: Text) -> Workshop:
    save = _Save(text)
    ids = save.get("CogO", list[str])
    if len(ids) not in (INVENTORY.stop, SIDES.stop):
        raise save.error("CogO", f"expected {INVENTORY.stop} or {SIDES.stop} ids, not {len(ids)}.")
    stats = _stats_by_place(save, len(ids))
    cogs = [_cog(save, place, cog_id, stats.get(place)) for place, cog_id in enumerate(ids)]

    progress = save.get("FlagU", list[_Progress])
    if len(progress) < SLOTS:
        raise save.error("FlagU", f"expected at least {SLOTS} numbers, not {len(progress)}.")
    locked = {slot for slot in range(SLOTS) if progress[slot] != _OPEN}
    placed = set(save.get("FlagP", list[_Flag])) - {-1} if save.has("FlagP") else set()
    flags = sorted(slot for slot in placed if slot < SLOTS and cogs[slot].kind == Kind.BLANK)
    _check_places(save, cogs, locked)

    notes = [
        f"The save has no stats for {cog.name} ({place_name(place)}); they count as 0."
        for place, cog in enumerate(cogs)
        if cog.doubtful
    ]
    if not save.has(_GEMS):
        notes.append("The save has no gem purchases, so flaggy is shown without their multiplier.")
    return Workshop(
        cogs=_with_base_exp(cogs),
        layout=tuple(EMPTY if cogs[slot].kind == Kind.BLANK else slot for slot in range(SLOTS)),
        locked=frozenset(locked.union(flags)),
        from_save=True,
        flags=tuple(flags),
        side_flags=sum(slot >= SLOTS for slot in placed),
        flaggy_multiplier=1 + 0.5 * _purchases(save, _FLAGGY_GEM),
        inventory=_usable_inventory(cogs, _purchases(save, _INVENTORY_GEM)),
        tiny_bonus=_tiny_bonus(cogs[SIDES.start :]),
        open_sides=tuple(
            place
            for place, state in zip(range(SIDES.start, len(ids)), progress[SLOTS:], strict=False)
            if state == _OPEN
        ),
        progress={slot: max(0.0, progress[slot]) for slot in locked},
        notes=tuple(notes),
    )


def _stats_by_place(save: _Save, places: int) -> dict[int, _Stats]:
    entries = save.get("CogM", list[Any] | dict[str, Any])  # type: ignore[arg-type]
    stats = {}
    for key, entry in entries.items() if isinstance(entries, dict) else enumerate(entries):
        if not re.fullmatch("0|[1-9][0-9]{0,2}", str(key)) or int(key) >= places:
            raise save.error("CogM", f"{quoted(key)} is not a place from 0 to {places - 1}.")
        if entry is not None:
            stats[int(key)] = save.check("CogM", int(key), entry, _Stats)
    return stats


def _cog(save: _Save, place: int, cog_id: str, stats: _Stats | None) -> Cog:
    if cog_id == "Blank":
        return BLANK
    if cog_id.startswith("CogSm"):
        return _tiny_cog(cog_id)
    if not cog_id.startswith(("Cog", "Player_")):
        raise save.error("CogO", f"{quoted(cog_id)} ({place_name(place)}) is not a cog's id.")
    name, doubtful, stats = printable(cog_id), stats is None, stats or _Stats()
    cog = Cog(cog_name(name), Kind.COG, stats.build, stats.flaggy, stats.exp_bonus)
    cog = replace(cog, doubtful=doubtful)
    if re.fullmatch("CogZA0[0-3]", cog_id):  # its saved boosts say only how it last stood
        piece = int(cog_id[-1])
        return replace(cog, name=f"Yin Cog ({_CORNERS[piece]})", yin=piece)
    if cog_id.startswith("Player_"):
        cog = replace(cog, name=name.removeprefix("Player_"), kind=Kind.CHARACTER)
        cog = replace(cog, exp_rate=stats.exp)
    if not stats.shape:
        return cog
    if folded(stats.shape) not in _SHAPES:
        raise save.error("CogM", f"{place_name(place)}: {unknown('shape', stats.shape, _SHAPES)}")
    return replace(
        cog,
        shape=_SHAPES[folded(stats.shape)],
        build_boost=stats.build_boost,
        flaggy_boost=stats.flaggy_boost,
        exp_boost=stats.exp_boost,
        flag_boost=stats.flag_boost,
    )


def _check_places(save: _Save, cogs: list[Cog], locked: set[int]) -> None:
    for place, cog in enumerate(cogs):
        if place in locked:
            allowed: tuple[Kind, ...] = ()
        elif place < SLOTS:
            allowed = (Kind.COG, Kind.CHARACTER)
        elif place in RACK:
            allowed = (Kind.CHARACTER,)
        else:
            allowed = (Kind.TINY,) if place in SIDES else tuple(Kind)
        if cog.kind not in (Kind.BLANK, *allowed):
            why = ", which is locked" if place in locked else ""
            raise save.error("CogO", f"{cog.name} cannot be on {place_name(place)}{why}.")


def _with_base_exp(cogs: list[Cog]) -> tuple[Cog, ...]:
    """The saved EXP rates include the saved board's boosts. Takes those out."""
    boosts = boosts_on(cogs[:SLOTS]) + [Boost()] * (len(cogs) - SLOTS)
    bonus = 1 + math.fsum(cog.exp_bonus for cog in cogs[:SLOTS]) / 100
    return tuple(
        replace(cog, exp_rate=cog.exp_rate / ((1 + boost.exp / 100) * bonus))
        for cog, boost in zip(cogs, boosts, strict=True)
    )


def _purchases(save: _Save, item: int) -> int:
    gems = save.get(_GEMS, list[Any]) if save.has(_GEMS) else []
    return save.check(_GEMS, item, gems[item], _Purchases) if item < len(gems) else 0


def _usable_inventory(cogs: list[Cog], purchases: int) -> range:
    """The formula is uncertain, so a place that is in use counts as unlocked in any case."""
    used = [place + 1 for place in INVENTORY if cogs[place].kind != Kind.BLANK]
    end = max([INVENTORY.start + 96 + 4 * purchases, *used])
    return range(INVENTORY.start, min(end, INVENTORY.stop))


def _tiny_cog(cog_id: str) -> Cog:
    cog = Cog("Tiny Cog", Kind.TINY)
    if found := re.fullmatch("CogSm([a_b])([0-9])", cog_id):
        (stat, strength), level = _TINY_TYPES[found[1]], int(found[2])
        return replace(cog, tiny_stat=stat, tiny_bonus=strength * 5 * (1 + level**2) * (5 + level))
    return cog


def _tiny_bonus(cogs: list[Cog]) -> tuple[float, float, float]:
    build, flaggy, exp = (
        sum(cog.tiny_bonus for cog in cogs if cog.tiny_stat == stat)
        for stat, _ in _TINY_TYPES.values()
    )
    return build, flaggy, exp
