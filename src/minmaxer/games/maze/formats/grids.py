"""Plain grids, with `#` for a wall."""

from collections.abc import Sequence

from minmaxer.files.lines import Line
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

_ALPHABET = f"#. SEGABsegab{ROUTE}"
_WITHOUT_ALPHABET = str.maketrans("", "", _ALPHABET)


def read_grid(text: Text, lines: Sequence[Line]) -> Sheet:
    rows = [index for index, line in enumerate(lines) if _is_row(line.content)]
    if not rows:
        raise text.error(
            "this is not a maze. Expected a drawing (+---+), a micromouse maze (o---o), a Moving "
            "AI map (type octile) or a grid of # and spaces or dots.",
            lines[0].number,
        )
    drawn = list(lines[rows[0] : rows[-1] + 1])
    if not any(line.content for line in drawn[1::2]):  # line ends that were converted twice
        drawn = drawn[::2]
    drawn = without_indent(drawn)
    advice = "A grid has # for walls, spaces or dots for floor, S for the start and E for the goal."
    check_alphabet(text, drawn, _ALPHABET, advice)
    padded, codes = rectangle(text, drawn)
    width, dotted = codes.shape[1], (codes == ord(".")).any()
    for _, number, content in drawn:
        # Where spaces are the floor, a gap in the right wall leaves a line short.
        if not content or (dotted and len(content) < width):
            cause = f"this line has {len(content)} characters, and the longest has {width}."
            raise text.error(cause, number)
    starts, goals = places_of(codes, "SA"), places_of(codes, "EGB")
    notes = (*skipped(lines[: rows[0]], "above"), *skipped(lines[rows[-1] + 1 :], "below"))
    return Sheet(Kind.GRID, padded, among(codes, "#"), starts, goals, notes=notes)


def _is_row(content: str) -> bool:
    """A row with a slip in it still counts, so that it is reported and not taken for a title."""
    marks = "".join(content.split())
    strangers = len(marks.translate(_WITHOUT_ALPHABET))
    return bool(marks) and (not strangers or marks.count("#") + marks.count(".") > strangers)
