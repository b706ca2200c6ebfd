"""Mazes drawn with posts and walls: the original's, with `+`, and micromouse files, with `o`."""

import re
from collections.abc import Sequence

from minmaxer.files.errors import quoted
from minmaxer.files.lines import Line
from minmaxer.files.messages import Words, say
from minmaxer.files.text import Text
from minmaxer.games.maze.formats.characters import (
    ROUTE,
    among,
    check_alphabet,
    places_of,
    rectangle,
    skipped,
    without_indent,
)
from minmaxer.games.maze.model import Kind, Sheet

_OUTER_WALL = re.compile(r"\s*([+oO])[-+oO SEGseg*]*")
_POSTS = re.compile(r"[oO](?:(?:---|[ *]{3})[oO])+")
_ROOMS = re.compile(r"(?:[| *][ *SGEsge]{3})+[| ]")


def post_of(line: str) -> str | None:
    """The character for a post, if this line could be the top or bottom wall of a drawing."""
    found = _OUTER_WALL.fullmatch(line)
    return found[1] if found and "-" in line else None


def read_drawing(text: Text, lines: Sequence[Line], top: int) -> Sheet:
    """`lines[top]` is the top wall. The walker steps from character to character."""
    written = [line for line in lines[top:] if line.content]
    bottom = max(index for index, line in enumerate(written) if post_of(line.content))
    drawn, notes = _frame(text, lines[:top], written[: bottom + 1], written[bottom + 1 :])
    for _, number, content in drawn:
        if "\t" in content:
            raise text.error("this line has a tab, whose width is unknown. Use spaces.", number)
    padded, codes = rectangle(text, drawn)
    goal = "E" if (codes == ord("E")).any() else "G"
    walls = ~among(codes, f" {ROUTE}S{goal}")
    starts, goals = places_of(codes, "S"), places_of(codes, goal)
    if (odd := walls & ~among(codes, "+-|#")).any():
        row, column = divmod(int(odd.argmax()), odd.shape[1])
        template = (
            "Signs such as {sign} on line {line} are taken for walls. If they are not, name them "
            "with {--floor}, {--start-sign} or {--goal-sign}."
        )
        doubt = say(template, sign=quoted(padded[row][column]), line=drawn[row].number)
        notes = (*notes, doubt)
    return Sheet(Kind.DRAWING, padded, walls, starts, goals, notes=notes)


def read_micromouse(text: Text, lines: Sequence[Line], top: int) -> Sheet:
    """`lines[top]` is the top wall. The walker steps from room to room."""
    written = [line for line in lines[top:] if line.content]
    ends = (index for index, line in enumerate(written) if line.content.lstrip()[0] not in "oO|")
    end = next(ends, len(written))
    drawn, notes = _frame(text, lines[:top], written[:end], written[end:])
    advice = "A micromouse maze has o, ---, |, S, G and spaces."
    check_alphabet(text, drawn, f"oO-| SGEsge{ROUTE}", advice)
    padded, codes = rectangle(text, drawn)
    for index, (line, content) in enumerate(zip(drawn, padded, strict=True)):
        if not (_ROOMS if index % 2 else _POSTS).fullmatch(content):
            wanted = "rooms, such as '| S |   |'" if index % 2 else "posts, such as 'o---o   o'"
            raise text.error(f"this should be a line of {wanted}.", line.number)
    if len(drawn) % 2 == 0:
        raise text.error("the maze has no bottom wall. Was all of it copied?", drawn[-1].number)
    starts, goals = (
        tuple(dict.fromkeys((row // 2, column // 4) for row, column in places_of(codes, marks)))
        for marks in ("S", "GE")
    )
    return Sheet(Kind.MICROMOUSE, padded, among(codes, "O-|"), starts, goals, notes=notes)


def _frame(
    text: Text, above: Sequence[Line], inside: Sequence[Line], below: Sequence[Line]
) -> tuple[list[Line], tuple[Words, ...]]:
    """The lines of the maze, checked against the top wall, and notes on the others."""
    if len(inside) < 3 or (below and below[0].content.lstrip()[0] in "|+"):
        last = (below or inside)[-1].number
        raise text.error("the maze has no bottom wall. Was all of it copied?", last)
    drawn = without_indent(inside)
    width = len(drawn[0].content)
    for _, number, content in drawn:
        # A line of rooms is short if it has a gap in the right wall.
        if len(content) > width or (len(content) < width and content[0] in "+oO"):
            cause = f"this line has {len(content)} characters, and the top wall has {width}."
            raise text.error(cause, number)
    return drawn, (*skipped(above, "above"), *skipped(below, "below"))
