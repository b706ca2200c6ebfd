"""Reads a layout or a mask, in whichever form it comes."""

from collections.abc import Callable

from minmaxer.files.documents import checked, parse_json
from minmaxer.files.text import Source, Text, read_text
from minmaxer.games.dandelifeon.formats.grids import read_grid
from minmaxer.games.dandelifeon.formats.rle import HEADER, read_rle
from minmaxer.games.dandelifeon.model import Layout


def read_layout(source: Source, note: Callable[[str], None]) -> Layout:
    text = read_text(source)
    if header := HEADER.search(text.content):
        return read_rle(text, header, note)
    layout = read_grid(_grid_in(text) if text.content.lstrip().startswith("{") else text)
    if layout.unusable:
        raise text.error("x belongs in a mask. A board has only . o # and F.")
    return layout


def read_mask(source: Source) -> Layout:
    text = read_text(source)
    mask = read_grid(text)
    if mask.cells:
        raise text.error("a mask has no cells: # is a block that stays, x a square to leave empty.")
    return mask


def _grid_in(text: Text) -> Text:
    """That of a stored result."""
    result = checked(text, "result", parse_json(text), dict[str, object])
    solution = checked(text, "solution", result.get("solution"), dict[str, object])
    rows = checked(text, "solution.board", solution.get("board"), list[str])
    return Text(f"{text.name}, solution.board", "\n".join(rows))
