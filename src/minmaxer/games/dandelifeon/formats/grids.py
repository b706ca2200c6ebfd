"""A layout as lines of signs: 25 of 25, or a smaller pattern such as a `.cells` file."""

import re
from collections.abc import Mapping
from itertools import dropwhile

from minmaxer.files.errors import quoted
from minmaxer.files.lines import lines_of, signs_of
from minmaxer.files.messages import either, say
from minmaxer.files.text import Text
from minmaxer.games.dandelifeon.formats.patterns import Note, beyond_the_board, corner_for, placed
from minmaxer.games.dandelifeon.model import FLOWER, SIZE, Layout, Square

_OWN = {"": ".", ".": ".", "o": "o", "*": "o", "#": "#", "f": "F", "x": "x"}
# Those of other programs and of players, in lower case.
_OTHERS = {
    **dict.fromkeys("0_-\u00b7\u25a1", "."),
    **dict.fromkeys("c1@\u2588\u25a0", "o"),
    **dict.fromkeys("bw", "#"),
    "d": "F",
}
_MEANINGS = {"o": "a cell", "#": "a blocker"}
_NO_SIGN = re.compile(r"[,;|\"'\s]")
_SIDES = "|\u2502\u2503\u2551"
_FRAMED = re.compile(f" *[{_SIDES}]([^{_SIDES}]*)[{_SIDES}] *")
_FRAME = re.compile(
    " *[+\u250c-\u254b\u2552-\u2570][-= \u2500\u2501\u2550]+[+\u250c-\u254b\u2552-\u2570] *"
)
_RULE = re.compile("[-=_| :]*[-=_]{3}[-=_| :]*")
_NUMBERED = re.compile(rf" *-?[0-9]{{1,2}}:?((?: +[^\s0-9]){{{SIZE}}}) *")

X_IN_A_BOARD = either(
    "x belongs in a mask. If it is a cell or a blocker here, give {--cell-sign} x or "
    "{--blocker-sign} x.",
    "x marks a square to keep empty, so load this as taken squares. If it is a cell or a blocker "
    "here, enter it under {--cell-sign} or {--blocker-sign}.",
)

_Rows = list[tuple[int, list[str]]]  # each with the number of its line


def rows_of(layout: Layout) -> list[str]:
    signs = dict.fromkeys(layout.cells, "o") | dict.fromkeys(layout.blockers, "#") | {FLOWER: "F"}
    return ["".join(signs.get((x, y), ".") for x in range(SIZE)) for y in range(SIZE)]


def read_grid(
    text: Text, named: Mapping[str, str] | None = None, note: Note = lambda words: None
) -> Layout:
    """`named` has the player's own signs, each with the one of ours that it stands for."""
    named = named or {}
    lines = [x for x in lines_of(text) if x.content.strip(" ") and not _FRAME.fullmatch(x.content)]
    unruled = [line for line in lines if not _RULE.fullmatch(line.content)]
    if len(unruled) >= SIZE:  # or else such lines are empty rows of the board
        lines = unruled
    rows = [(line.number, _split(line.content)) for line in lines]
    rows = list(dropwhile(lambda row: _is_title(row[1], named), rows))
    if len(rows) > SIZE:  # in a table, an empty row may be a spacer or a row of the board
        rows = [(number, row) for number, row in rows if any(row)]
    rows = _without_border(text, rows, named)
    for number, row in rows[:SIZE]:
        _check_signs(text, number, row, named)
        if len(row) != SIZE:
            raise text.error(f"this row has {len(row)} squares, and needs {SIZE}.", number)
    if len(rows) != SIZE:
        last = rows[min(SIZE, len(rows) - 1)][0] if rows else None
        raise text.error(f"the board has {len(rows)} rows, and needs {SIZE}.", last)
    found = _squares(rows, named, note)
    for _, y in found["F"] - {FLOWER} or {FLOWER} - found["F"] - found["."]:
        raise text.error("the flower, F, must be in column 13 of row 13.", rows[y][0])
    return Layout(frozenset(found["o"]), frozenset(found["#"]), frozenset(found["x"]))


def is_pattern(text: Text) -> bool:
    """Whether it is in the plain text form of Life programs."""
    return text.name.lower().endswith(".cells") or text.content.lstrip().startswith("!")


def read_pattern(text: Text, named: Mapping[str, str], offset: Square | None, note: Note) -> Layout:
    """Its lines may end early, or be empty. Those that begin with ! are comments."""
    lines = [line for line in lines_of(text) if not line.content.lstrip().startswith("!")]
    rows = [
        (x.number, _split(x.content)) for x in dropwhile(lambda x: not x.content.strip(), lines)
    ]
    for number, row in rows:
        _check_signs(text, number, row, named)
    found = _squares(rows, named, note)
    if found["x"]:
        raise text.error(X_IN_A_BOARD)
    width = max((len(row) for _, row in rows), default=0)
    if offset is None and len(found["F"]) == 1:
        offset = next((-x, -y) for x, y in found["F"])
    return placed(text.name, found["o"], found["#"], corner_for(width, len(rows), offset, note))


def _meaning(sign: str, named: Mapping[str, str]) -> str | None:
    return named.get(sign) or _OWN.get(sign.lower()) or _OTHERS.get(sign.lower())


def _check_signs(text: Text, number: int, row: list[str], named: Mapping[str, str]) -> None:
    for x, sign in enumerate(row):
        if _meaning(sign, named) is None:
            template = (
                "{sign} in column {column} means nothing. Use . for an empty square, o for a cell, "
                "# for a blocker and F for the flower, or give {--cell-sign} or {--blocker-sign}."
            )
            raise text.error(say(template, sign=quoted(sign), column=x + 1), number)


def _squares(rows: _Rows, named: Mapping[str, str], note: Note) -> dict[str, set[Square]]:
    """By our own sign for them."""
    found: dict[str, set[Square]] = {sign: set() for sign in _OWN.values()}
    foreign: dict[str, str] = {}
    for y, (_, row) in enumerate(rows):
        for x, sign in enumerate(row):
            meaning = _meaning(sign, named) or "."
            found[meaning].add((x, y))
            if sign not in named and sign.lower() not in _OWN and meaning in _MEANINGS:
                foreign[sign] = _MEANINGS[meaning]
    if foreign:
        told = " and ".join(f"{quoted(sign)} as {what}" for sign, what in foreign.items())
        note(say("Read {told}. If not, give {--cell-sign} or {--blocker-sign}.", told=told))
    return found


def _without_border(text: Text, rows: _Rows, named: Mapping[str, str]) -> _Rows:
    """The board in the middle of a larger square, whose other squares are no cells."""
    margin, is_odd = divmod(len(rows) - SIZE, 2)
    if margin <= 0 or is_odd or any(len(row) != len(rows) for _, row in rows):
        return rows
    inner = [(number, row[margin:-margin]) for number, row in rows[margin:-margin]]
    cells = [
        sum(_meaning(x, named) == "o" for _, row in each for x in row) for each in (rows, inner)
    ]
    if cells[0] > cells[1]:
        raise beyond_the_board(text.name)
    return inner


def _split(line: str) -> list[str]:
    """Into signs, which may stand in a frame, in a table's columns or with spaces between them."""
    if framed := _FRAMED.fullmatch(line):
        inside = framed[1]
        spaced = [inside[at::2] for at in (0, 1) if not inside[1 - at :: 2].strip()]
        for row in (inside, *spaced):
            if len(row) == SIZE:
                return [sign.strip() for sign in row]
        line = inside
    if numbered := _NUMBERED.fullmatch(line):  # as `score` prints it
        line = numbered[1]
    fields = signs_of(line.replace("|", ","))
    if not fields or len(fields) < SIZE:
        return list(_NO_SIGN.sub("", line[:1000]).replace("\u2026", "..."))
    if line.lstrip().startswith("|") and line.rstrip().endswith("|") and len(fields) == SIZE + 2:
        del fields[0]
    while len(fields) > SIZE and not fields[-1]:
        fields.pop()
    return fields


def _is_title(row: list[str], named: Mapping[str, str]) -> bool:
    if len(row) >= SIZE:
        return 2 * sum(_meaning(sign, named) is not None for sign in row) <= len(row)
    return 2 * sum(sign.lower() in _OWN or sign in named for sign in row) <= len(row)
