"""The Moving AI Lab's `.map` files, and the `.scen` files that hold their starts and goals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from minmaxer.files.errors import InputError, error_at, quoted
from minmaxer.files.lines import Line, entries_of
from minmaxer.files.messages import OptionName
from minmaxer.files.numbers import whole_number
from minmaxer.files.text import Text
from minmaxer.games.maze.formats.characters import (
    MOST_SIDE,
    ROUTE,
    among,
    check_alphabet,
    rectangle,
    skipped,
)
from minmaxer.games.maze.model import Kind, Place, Sheet

MAP_TOP = re.compile(r"\s*type\s+octile", re.IGNORECASE)
SCENARIO_TOP = re.compile(r"\s*version\s+[0-9.,]+[\s,;]*", re.IGNORECASE)
_SIZE = re.compile(r"\s*(height|width)\s+([0-9]{1,9})", re.IGNORECASE)
_LONGEST_QUERY = 500
_FREE, _BLOCKED = f".GS{ROUTE}", "@OTW"


@dataclass(frozen=True)
class Query:
    """One line of a scenario: a start and a goal on a map."""

    line: int
    map_name: str  # without its folders
    size: Place
    start: Place
    goal: Place


def read_map(text: Text, lines: Sequence[Line], top: int) -> Sheet:
    """`lines[top]` is the first of the header."""
    written = [x._replace(content=x.content.strip()) for x in lines[top:] if x.content]
    header, rows = written[:4], written[4:]
    found = [_SIZE.fullmatch(line.content) for line in header[1:3]]
    sizes = {each[1].lower(): int(each[2]) for each in found if each}
    if len(sizes) < 2 or not rows or header[3].content.lower() != "map":
        cause = "a map begins with four lines: type octile, height H, width W and map."
        raise text.error(cause, header[0].number)
    if len(rows) != sizes["height"]:
        cause = f"the header says height {sizes['height']}, and the map has {len(rows)} lines."
        raise text.error(cause, rows[-1].number)
    for _, number, content in rows:
        if len(content) != sizes["width"]:
            cause = f"the header says width {sizes['width']}, and this line has {len(content)}."
            raise text.error(cause, number)
    alphabet = _FREE + _BLOCKED
    advice = "A map has . G S for free cells and @ O T W for blocked ones."
    check_alphabet(text, rows, alphabet + alphabet.lower(), advice)
    padded, codes = rectangle(text, rows)
    heading, notes = tuple(line.content for line in header), skipped(lines[:top], "above")
    return Sheet(Kind.MOVINGAI, padded, among(codes, _BLOCKED), header=heading, notes=notes)


def read_query(text: Text, wanted: int | None) -> Query:
    """The query with this number, counted from 0."""
    lines = entries_of(text)
    top = next((at for at, line in enumerate(lines) if SCENARIO_TOP.fullmatch(line.content)), None)
    if top is None or top + 1 == len(lines):
        raise text.error("a scenario has the line 'version 1', and then a query on each line.", 1)
    queries = lines[top + 1 :]
    try:
        wanted = whole_number(OptionName("query"), wanted or 0, 0, len(queries) - 1)
    except InputError as error:
        raise error_at(error, text.name, None) from None
    _, number, content = queries[wanted]
    found = len(content) <= _LONGEST_QUERY and _fields(content)
    if not found or max(found[1]) > MOST_SIDE:
        raise text.error(
            f"{quoted(content)} is not a query: bucket, map, width, height, start x, start y, "
            "goal x, goal y and length.",
            number,
        )
    name, (width, height, start_x, start_y, goal_x, goal_y) = found
    name = re.split(r"[/\\]", name)[-1]
    return Query(number, name, (height, width), (start_y, start_x), (goal_y, goal_x))


def _fields(content: str) -> tuple[str, list[int]] | None:
    """A query's map and its six whole numbers. Tabs divide them, or else what a person used."""
    mark = next((each for each in "\t;" if each in content.strip()), None)
    if mark is None and content.count(",") >= 8:
        mark = ","
    fields = [each.strip(' "') for each in content.strip().split(mark)]
    numbers = fields[2:8]
    if len(fields) < 9 or not all(each.isascii() and each.isdigit() for each in numbers):
        return None
    return fields[1], [int(each) for each in numbers]
