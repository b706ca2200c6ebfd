"""A layout as 25 lines of 25 signs."""

import re
from itertools import dropwhile

from minmaxer.files.errors import quoted
from minmaxer.files.lines import lines_of, signs_of
from minmaxer.files.text import Text
from minmaxer.games.dandelifeon.model import FLOWER, SIZE, Layout, Square

_SIGNS = {"": ".", ".": ".", "o": "o", "*": "o", "#": "#", "f": "F", "x": "x"}
_NO_SIGN = re.compile(r"[,;|\"'\s]")


def rows_of(layout: Layout) -> list[str]:
    signs = dict.fromkeys(layout.cells, "o") | dict.fromkeys(layout.blockers, "#") | {FLOWER: "F"}
    return ["".join(signs.get((x, y), ".") for x in range(SIZE)) for y in range(SIZE)]


def read_grid(text: Text) -> Layout:
    rows = [(x.number, _split(x.content)) for x in lines_of(text) if x.content.strip(" ")]
    rows = list(dropwhile(lambda row: _is_title(row[1]), rows))
    if len(rows) > SIZE:  # in a table, an empty row may be a spacer or a row of the board
        rows = [(number, row) for number, row in rows if any(row)]
    found: dict[str, set[Square]] = {sign: set() for sign in _SIGNS.values()}
    for y, (number, row) in enumerate(rows[:SIZE]):
        for x, sign in enumerate(row):
            if sign.lower() not in _SIGNS:
                raise text.error(
                    f"{quoted(sign)} in column {x + 1} means nothing. Use . for an empty square, "
                    "o for a cell, # for a blocker and F for the flower.",
                    number,
                )
            found[_SIGNS[sign.lower()]].add((x, y))
        if len(row) != SIZE:
            raise text.error(f"this row has {len(row)} squares, and needs {SIZE}.", number)
    if len(rows) != SIZE:
        last = rows[min(SIZE, len(rows) - 1)][0] if rows else None
        raise text.error(f"the board has {len(rows)} rows, and needs {SIZE}.", last)
    for _, y in found["F"] - {FLOWER} or {FLOWER} - found["F"] - found["."]:
        raise text.error("the flower, F, must be in column 13 of row 13.", rows[y][0])
    return Layout(frozenset(found["o"]), frozenset(found["#"]), frozenset(found["x"]))


def _split(line: str) -> list[str]:
    """Into signs, which may stand in a table's columns or have spaces between them."""
    fields = signs_of(line.replace("|", ","))
    if not fields or len(fields) < SIZE:
        return list(_NO_SIGN.sub("", line[:1000]).replace("\u2026", "..."))
    while len(fields) > SIZE and not fields[-1]:
        fields.pop()
    return fields


def _is_title(row: list[str]) -> bool:
    return 2 * sum(sign.lower() in _SIGNS for sign in row) <= len(row)
