"""Plain grids, with a sign for each square."""

import math
import re
from collections.abc import Sequence

import numpy as np

from minmaxer.files.lines import Line
from minmaxer.files.messages import say
from minmaxer.files.text import Text
from minmaxer.games.maze.formats.characters import (
    ROUTE,
    among,
    check_alphabet,
    padded_lines,
    places_of,
    rectangle,
    skipped,
    without_indent,
)
from minmaxer.games.maze.formats.signs import (
    USUAL_FLOORS,
    USUAL_GOALS,
    USUAL_STARTS,
    Signs,
    commonest,
    evident_signs,
)
from minmaxer.games.maze.model import Kind, Place, Sheet
from minmaxer.jit import Array

_OWN_SIGNS = {
    "walls": "#",
    "floors": USUAL_FLOORS + ROUTE,
    "starts": USUAL_STARTS,
    "goals": USUAL_GOALS,
}
_FAMILIES = {own[0]: own for own in _OWN_SIGNS.values()}  # a grid keeps any of these as it is
_ADVICE = (
    "A grid has # for walls, spaces or dots for floor, S for the start and E for the goal. Name "
    "other signs with {--wall}, {--floor}, {--start-sign} or {--goal-sign}."
)
_SAMPLE = 60  # lines, and characters of each, that show which signs a grid is made of
_SIZE = re.compile(r"\s*[0-9]+(?:[ ,x]+[0-9]+)?")  # as above the matrix in many an exercise
# A matrix as a program has it or prints it, perhaps with a name: `maze = [[1, 0], [1, 1]]`.
_NESTED = re.compile(r"[^\[{\n]{0,100}[\[{]\s*[\[{]")
_INNER_LIST = re.compile(r"[\[{]([^\[\]{}]*)[\]}]")
_DIGIT_AS_DECIMAL = re.compile(r"\b([0-9])\.0*(?:e\+00)?(?![0-9.])")


def as_plain_rows(text: Text) -> Text:
    """Turns a program's matrix into a line for each row, and its 1.0 into 1."""
    content = text.content.replace("\ufe0f", "")  # which follows many an emoji
    is_nested = _NESTED.match(content.lstrip())
    if is_nested or re.match(r"\s*[0-9]\.0+(?:e\+00)?[,;\t ]", content):
        content = _DIGIT_AS_DECIMAL.sub(r"\1", content)
    if is_nested:
        content = "\n".join(" ".join(row.split()) for row in _INNER_LIST.findall(content))
    return Text(text.name, content)


def read_grid(text: Text, lines: Sequence[Line], named: Signs, ends: Sequence[Place]) -> Sheet:
    """The sheet has minmaxer's own signs, whichever the file has."""
    middle = lines[max(0, len(lines) // 2 - _SAMPLE // 2) :][:_SAMPLE]
    bulk = (
        "#." + commonest([line.content[:_SAMPLE] for line in middle]) + named.walls + named.floors
    )
    alphabet = str.maketrans("", "", bulk + "".join(_OWN_SIGNS.values()) + named.all)
    rows = [at for at, line in enumerate(lines) if _is_row(line.content, bulk, alphabet)]
    if len(rows) > 2 and _is_size(lines[rows[0]].content, lines[rows[1]].content):
        del rows[0]
    if not rows:
        raise text.error(
            "this is not a maze. Expected a drawing (+---+), a grid of signs or of 0 and 1, a "
            "picture, a micromouse maze, a Moving AI map or pyamaze's CSV.",
            lines[0].number,
        )
    drawn = list(lines[rows[0] : rows[-1] + 1])
    if not any(line.content for line in drawn[1::2]):  # line ends that were converted twice
        drawn = drawn[::2]
    drawn = _without_gaps(without_indent(drawn))
    if not any(" " in line.content for line in drawn):  # so an empty line is no row of floor
        drawn = [line for line in drawn if line.content]
    padded = padded_lines(text, drawn)
    grid = np.array(padded).view(np.uint32).reshape(len(drawn), -1)
    width, has_spaces = grid.shape[1], any(" " in line.content for line in drawn)
    for _, number, content in drawn:
        # Where spaces are the floor, a gap in the right wall leaves a line short.
        if not content or (len(content) < width and not _may_be_short(grid, has_spaces)):
            cause = f"this line has {len(content)} characters, and the longest has {width}."
            raise text.error(cause, number)

    signs = evident_signs(text, grid, named, ends)
    check_alphabet(text, drawn, signs.all, say(_ADVICE))
    table = {x: y for x, y in own_signs_for(signs).items() if chr(x) not in _FAMILIES[y]}
    own = [
        line._replace(content=row.translate(table)) for line, row in zip(drawn, padded, strict=True)
    ]
    padded, codes = rectangle(text, own)
    starts, goals = places_of(codes, "SA"), places_of(codes, "EGB")
    notes = (*skipped(lines[: rows[0]], "above"), *skipped(lines[rows[-1] + 1 :], "below"))
    return Sheet(Kind.GRID, padded, among(codes, "#"), starts, goals, notes=(*notes, *signs.notes))


def own_signs_for(signs: Signs) -> dict[int, str]:
    """A table that translates each sign into minmaxer's usual one for that meaning."""
    return {
        ord(sign): own[0] for meaning, own in _OWN_SIGNS.items() for sign in getattr(signs, meaning)
    }


def _is_row(content: str, bulk: str, alphabet: dict[int, int | None]) -> bool:
    """A row with a slip in it still counts, so that it is reported and not taken for a title."""
    marks = "".join(content.split())
    strangers = len(marks.translate(alphabet))
    return bool(marks) and (not strangers or sum(map(marks.count, set(bulk))) > strangers)


def _is_size(first: str, second: str) -> bool:
    return len(first) < len(second) and bool(_SIZE.fullmatch(first))


def _may_be_short(grid: Array, has_spaces: bool) -> bool:
    is_dotted = (grid == ord(".")).any() and not (grid == ord("%")).any()
    return not is_dotted and (has_spaces or bool((grid == ord("#")).any()))


def _without_gaps(lines: list[Line]) -> list[Line]:
    """If the signs have spaces between them, then those spaces are no floor."""
    full = max((line.content for line in lines), key=lambda content: len(content.replace(" ", "")))
    stride = math.gcd(*(at for at, sign in enumerate(full) if sign != " "))
    if stride < 2 or len(lines) < 2 or len(full.split()) < 3:
        return lines
    rows = [line.content[::stride] for line in lines]
    for line, row in zip(lines, rows, strict=True):
        if row.replace(" ", "") != line.content.replace(" ", ""):
            if all(len(word) == 1 for each in lines for word in each.content.split()) and _is_even(
                lines
            ):
                raise line.error("the signs on this line do not stand below those of the others.")
            return lines
    return [line._replace(content=row) for line, row in zip(lines, rows, strict=True)]


def _is_even(lines: Sequence[Line]) -> bool:
    """Whether all lines have as many signs."""
    return len({len(line.content.split()) for line in lines}) == 1
