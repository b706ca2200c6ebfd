"""Reads Cogstruction's two CSV files, also as Idleon Toolbox exports them."""

from dataclasses import replace

from minmaxer.files.errors import folded, quoted, unknown
from minmaxer.files.messages import Words, either, printable
from minmaxer.files.numbers import Quantity
from minmaxer.files.tables import Row, read_table
from minmaxer.files.text import Text
from minmaxer.games.cogs.model import (
    COLUMNS,
    EMPTY,
    LARGEST_PERCENT,
    LARGEST_RATE,
    ROWS,
    SLOTS,
    Cog,
    Kind,
    Shape,
    Workshop,
)

MOST_ROWS = 5000

_TYPES = {
    "Character": Shape.NONE,
    "Cog": Shape.NONE,
    "Plus_Cog": Shape.ADJACENT,
    "X_Cog": Shape.DIAGONAL,
    "Up_Cog": Shape.UP,
    "Down_Cog": Shape.DOWN,
    "Left_Cog": Shape.LEFT,
    "Right_Cog": Shape.RIGHT,
    "Row_Cog": Shape.ROW,
    "Col_Cog": Shape.COLUMN,
    "Omni_Cog": Shape.CORNERS,
    "Yang_Cog": Shape.AROUND,
}
_SPELLINGS = {folded(name): name for name in _TYPES}
_BOOSTS = ("build_rate_boost", "flaggy_rate_boost", "flaggy_speed", "exp_rate_boost")
_NUMBERS = ("build_rate", "flaggy_rate", "exp_mult", "exp_rate", *_BOOSTS)


def read_sheet(cog_text: Text, locked_slots: frozenset[int] | None) -> Workshop:
    rows = read_table(cog_text, words=("cog type", "name"), numbers=_NUMBERS, most_rows=MOST_ROWS)
    cogs = tuple(_cog(row) for row in rows)
    locked = locked_slots or frozenset()

    layout = [EMPTY] * SLOTS
    open_slots = [slot for slot in range(SLOTS) if slot not in locked]
    for slot, index in zip(open_slots, range(len(cogs)), strict=False):
        layout[slot] = index
    characters = sum(cog.kind == Kind.CHARACTER for cog in cogs)
    if characters > len(open_slots):
        raise cog_text.error(
            f"every character in a CSV file is placed, but there are {characters} characters "
            f"for {len(open_slots)} open slots."
        )

    notes: list[Words] = []
    if locked_slots is None:
        note = either(
            "Without {--locked}, all 96 slots count as open.",
            "Without Cogstruction's file of locked slots, all 96 slots count as open.",
        )
        notes.append(note)
    if doubtful := sum(cog.doubtful for cog in cogs):
        notes.append(
            f"{doubtful} plain cogs have no stats, or boosts that need a shape and are ignored. "
            "Toolbox exports tiny, Yin and crystal cogs that way; the save describes them in full."
        )
    return Workshop(cogs, tuple(layout), locked, from_save=False, notes=tuple(notes))


def _cog(row: Row) -> Cog:
    cog_type = _SPELLINGS.get(folded(row.cells["cog type"]))
    if cog_type is None:
        raise row.text.error(unknown("cog type", row.cells["cog type"], _TYPES), row.line)
    values = {column: _value(row, column) for column in _NUMBERS}
    cog = Cog(cog_type.replace("_", " "), Kind.COG, values["build_rate"], values["flaggy_rate"])
    if cog_type == "Character":
        name = printable(row.cells["name"]) or cog.name
        return replace(cog, name=name, kind=Kind.CHARACTER, exp_rate=values["exp_rate"])
    cog = replace(cog, exp_bonus=values["exp_mult"])
    if cog_type == "Cog":
        stray_boost = any(values[column] for column in _BOOSTS)
        return replace(cog, doubtful=stray_boost or not any(values.values()))
    return replace(
        cog,
        shape=_TYPES[cog_type],
        build_boost=values["build_rate_boost"],
        flaggy_boost=values["flaggy_rate_boost"],
        exp_boost=values["exp_rate_boost"],
        flag_boost=values["flaggy_speed"],
    )


def _value(row: Row, column: str) -> float:
    """A rate as it is, and a fraction as a percentage."""
    is_rate = column.endswith("_rate")
    number = row.number(column, Quantity.AMOUNT if is_rate else Quantity.DECIMAL) or 0
    value = float(number if is_rate else number * 100)
    if not 0 <= value <= (LARGEST_RATE if is_rate else LARGEST_PERCENT):
        fault = "negative" if value < 0 else "too large"
        raise row.error(column, f"{quoted(row.cells[column])} is {fault}.")
    return abs(value)  # without the sign of -0


def read_locked_slots(text: Text) -> frozenset[int]:
    rows = read_table(text, numbers=("empties_x", "empties_y"), most_rows=MOST_ROWS)
    return frozenset(
        _coordinate(row, "empties_x", COLUMNS)
        + COLUMNS * (ROWS - 1 - _coordinate(row, "empties_y", ROWS))  # y counts from the bottom
        for row in rows
    )


def _coordinate(row: Row, column: str, limit: int) -> int:
    number = row.number(column)
    if number is None or number not in range(limit):
        cause = f"expected a whole number from 0 to {limit - 1}, not {quoted(row.cells[column])}."
        raise row.error(column, cause)
    return int(number)
