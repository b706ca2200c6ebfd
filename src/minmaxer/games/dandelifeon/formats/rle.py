"""The run-length encoding that Golly and other Life programs save. It holds cells only."""

import re
from collections.abc import Callable

from minmaxer.files.errors import quoted
from minmaxer.files.text import Text
from minmaxer.games.dandelifeon.model import FIELD, FLOWER, MIDDLE, SIZE, Layout, Square

HEADER = re.compile(
    r"^[ \t]*x *= *([0-9]{1,9}) *, *y *= *([0-9]{1,9}) *(?:, *rule *= *([^:\s]*).*)?$", re.I | re.M
)
_POSITION = re.compile(r"^#(?:CXRLE.*?Pos *=|[PR]) *(-?[0-9]{1,9})[, ]+(-?[0-9]{1,9})", re.M)
_RUN = re.compile(r"(?=\S)([0-9]{0,9})\s*(\S)")
_LIFE = ("b3/s23", "23/3", "life", "s23/b3")


def read_rle(text: Text, header: re.Match[str], note: Callable[[str], None]) -> Layout:
    def line_at(position: int) -> int:
        return text.content.count("\n", 0, position) + 1

    width, height = int(header[1]), int(header[2])
    if header[3] and header[3].lower() not in _LIFE:
        raise text.error(f"the rule is {quoted(header[3])}, not B3/S23.", line_at(header.start()))
    if position := _POSITION.search(text.content):  # the flower is at 0, 0
        left, y = MIDDLE + int(position[1]), MIDDLE + int(position[2])
    else:
        left, y = MIDDLE - width // 2, MIDDLE - height // 2
        if (width, height) != (SIZE, SIZE):
            note("The pattern has no position, so it is centred on the flower, as Golly would.")
    cells, x = set[Square](), left
    for run in _RUN.finditer(text.content, header.end()):
        length, tag = int(run[1] or 1), run[2].lower()
        if tag == "!":
            return Layout(frozenset(cells))
        if tag not in "bo$":
            raise text.error(f"{quoted(run[2])} is not b, o, $ or !.", line_at(run.start(2)))
        for square in ((x + step, y) for step in range(length * (tag == "o"))):
            if square not in FIELD or square == FLOWER:
                where = (
                    "on the flower" if square == FLOWER else f"outside the {SIZE} x {SIZE} board"
                )
                raise text.error(f"a cell lies {where}.", line_at(run.start(2)))
            cells.add(square)
        x, y = (left, y + length) if tag == "$" else (x + length, y)
    raise text.error("the pattern is cut short: it has no ! at its end.")
