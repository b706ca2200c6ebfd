"""Reads a layout or a mask, in whichever form it comes."""

from minmaxer.files.documents import checked, parse_json
from minmaxer.files.errors import InputError
from minmaxer.files.messages import either, say
from minmaxer.files.strangers import RESULT, wanted_content, wanted_text
from minmaxer.files.text import Source, Text
from minmaxer.games.dandelifeon.command import LayoutOptions
from minmaxer.games.dandelifeon.formats import grids, rle, schematics
from minmaxer.games.dandelifeon.formats.blocks import layout_in
from minmaxer.games.dandelifeon.formats.patterns import Note
from minmaxer.games.dandelifeon.model import FIELD, FLOWER, Layout, Square

_WANTED = "Give a grid of 25 x 25 signs, an RLE or .cells pattern, or a schematic."
_WANTED_AS_MASK = "Give a grid of 25 x 25 signs, or a schematic."


def read_layout(source: Source, options: LayoutOptions, note: Note) -> Layout:
    name, content = wanted_content(source, _WANTED)
    if schematics.is_schematic(content):
        return layout_in(name, schematics.read_schematic(name, content), options.at, note)
    text = wanted_text(name, content, _WANTED, also=[RESULT])
    if rle.is_rle(text):
        return rle.read_rle(text, options.at, note)
    if schematics.is_function(text):
        return layout_in(name, schematics.read_function(text), options.at, note)
    named = dict.fromkeys(options.cell_sign, "o") | dict.fromkeys(options.blocker_sign, "#")
    if text.content.lstrip().startswith("{"):
        text, named = _grid_in(text), {}
    if grids.is_pattern(text) or options.at:
        return grids.read_pattern(text, named, options.at, note)
    layout = grids.read_grid(text, named, note)
    if layout.unusable:
        raise text.error(grids.X_IN_A_BOARD)
    if layout.blockers and not layout.cells:
        advice = either("give {--cell-sign} '#'", "enter it under {--cell-sign}")
        note(say("The board has blockers and no cells. If # is a cell, {advice}.", advice=advice))
    return layout


def read_mask(source: Source, note: Note) -> Layout:
    name, content = wanted_content(source, _WANTED_AS_MASK)
    if schematics.is_schematic(content):
        mask = layout_in(name, schematics.read_schematic(name, content), None, note)
    else:
        mask = grids.read_grid(wanted_text(name, content, _WANTED_AS_MASK))
    if mask.cells:
        what = either("a mask has", "taken squares have")
        template = (
            "{what} no cells: # is a block that stays, x a square to leave empty. "
            "For where cells may go, use {--cell-mask}."
        )
        raise InputError(say(template, what=what), name)
    return mask


def read_barred(source: Source, note: Note) -> frozenset[Square]:
    """The squares that a mask for cells or for blockers does not allow.

    It marks either those that may be used, with a cell or a blocker, or the others, with x.
    """
    name, content = wanted_content(source, _WANTED_AS_MASK)
    if schematics.is_schematic(content):
        marks = layout_in(name, schematics.read_schematic(name, content), None, note)
    else:
        marks = grids.read_grid(wanted_text(name, content, _WANTED_AS_MASK))
    if allowed := marks.cells or marks.blockers:
        return FIELD - allowed - {FLOWER}
    if not marks.unusable:
        cause = "this marks no square. Put o on those that may be used, or x on the others."
        raise InputError(cause, name)
    return marks.unusable


def schematic_as_text(content: bytes) -> str | None:
    """For the page, whose fields hold text. None if it is no schematic."""
    if not schematics.is_schematic(content):
        return None
    layout = layout_in("", schematics.read_schematic("", content), None, lambda words: None)
    return "\n".join(grids.rows_of(layout))


def _grid_in(text: Text) -> Text:
    """That of a stored result."""
    result = checked(text, "result", parse_json(text), dict[str, object])
    if "solution" not in result:
        raise text.error(f"this is JSON, but no result of minmaxer. {_WANTED}")
    solution = checked(text, "solution", result.get("solution"), dict[str, object])
    rows = checked(text, "solution.board", solution.get("board"), list[str])
    return Text(f"{text.name}, solution.board", "\n".join(rows))
