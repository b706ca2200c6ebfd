"""Mazes that list each room's walls: micromouse `.num` and `.maz` files, and pyamaze's CSV."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from minmaxer.files.errors import InputError, folded, quoted
from minmaxer.files.lines import MOST_LINES, MOST_TITLE_LINES, Line, entries_of
from minmaxer.files.tables import read_table
from minmaxer.files.text import Text
from minmaxer.games.maze.formats.characters import MOST_SIDE
from minmaxer.games.maze.model import Ends, Kind, Place, Sheet
from minmaxer.jit import Array
from minmaxer.report.figures import count

_NORTH, _EAST, _SOUTH, _WEST = range(4)  # also the order of the bits in a `.maz`
_MAZ_SIDES = (16, 32)
_NUM_LINE = re.compile(r"([0-9]{1,6})[ \t,;]+([0-9]{1,6})((?:[ \t,;]+[01]){4})")
_PYAMAZE_CELL = re.compile(r"\(?\s*([1-9][0-9]{0,5})\s*[,;]\s*([1-9][0-9]{0,5})\s*\)?")

_Rooms = dict[Place, tuple[int, Sequence[bool]]]  # each one's line in the file, and its walls


def read_maz(name: str, content: bytes) -> Sheet | None:
    """A byte for each room, column by column from the bottom left. None if it is no such file."""
    side, is_named = math.isqrt(len(content)), name.lower().endswith(".maz")
    is_binary = max(content, default=255) < 16 and bool(content.strip())
    if side**2 == len(content) and (is_binary or (is_named and side in _MAZ_SIDES)):
        bytes_by_room = np.frombuffer(content, np.uint8).reshape(side, side).T[::-1]
        walls = (bytes_by_room[:, :, np.newaxis] >> np.arange(4) & 1).astype(np.bool_)
        if is_binary or (walls[0, :, _NORTH].all() and walls[:, 0, _WEST].all()):
            return _sheet(name, walls)
    if is_named and is_binary:
        cause = f"a .maz file has 256 bytes, one for each room, and this has {len(content):,}."
        raise InputError(cause, name)
    return None


def is_num(text: Text, lines: Sequence[Line]) -> bool:
    """A small one looks like a matrix of 0 and 1, but for its first two columns."""
    head = [line.strip() for line in text.content[:5000].split("\n")[:-1] or [text.content]]
    found = [match for line in head if (match := _NUM_LINE.fullmatch(line))]
    if 2 * len(found) <= sum(map(bool, head)):
        return False
    places = {(match[1], match[2]) for match in found}
    written = sum(bool(line.content) for line in lines)
    is_complete = len(places) == len(found) and written >= 4 and ("0", "0") in places
    is_counted = any(int(number) > 3 for place in places for number in place)
    return text.name.lower().endswith(".num") or is_complete or (is_counted and len(places) > 8)


def read_num(text: Text) -> Sheet:
    """Lines of `x y N E S W`, with y from the bottom and 1 for a wall."""
    rooms: _Rooms = {}
    for line in entries_of(text):
        found = _NUM_LINE.fullmatch(line.content)
        if not found:
            raise line.error(f"{quoted(line.content)} is not a room: x, y and four of 0 or 1.")
        walls = [sign == "1" for sign in re.findall("[01]", found[3])]
        _add(text, rooms, (int(found[2]), int(found[1])), line.number, walls)
    return _sheet(text.name, _walls_of(text, rooms, "x {1}, y {0}", 0)[::-1])


def is_pyamaze(text: Text) -> bool:
    head = text.content[:5000].split("\n")[:MOST_TITLE_LINES]
    cells = ({folded(cell).strip('"') for cell in re.split("[,;\t]", line)} for line in head)
    return any(each >= {"cell", "e", "w", "n", "s"} for each in cells)


def read_pyamaze(text: Text) -> Sheet:
    """A row for each room `(row, column)`, counted from 1, with 1 for each side that is open."""
    rooms: _Rooms = {}
    for row in read_table(text, words=["cell"], numbers="NESW", most_rows=MOST_LINES):
        found = _PYAMAZE_CELL.fullmatch(row.cells["cell"])
        if not found:
            raise row.error("cell", f"{quoted(row.cells['cell'])} is not like (1, 1).")
        for side in "NESW":
            if row.number(side) not in (0, 1):
                raise row.error(side, f"expected 0 or 1, not {quoted(row.cells[side])}.")
        walls = [row.number(side) == 0 for side in "NESW"]
        _add(text, rooms, (int(found[1]) - 1, int(found[2]) - 1), row.line, walls)
    all_walls = _walls_of(text, rooms, "({0}, {1})", 1)
    last = (len(all_walls) - 1, all_walls.shape[1] - 1)
    usual = Ends(last, ((0, 0),), "the last cell, as in pyamaze", "the cell (1, 1), as in pyamaze")
    return replace(_sheet(text.name, all_walls), usual_ends=usual)


def _add(text: Text, rooms: _Rooms, place: Place, line: int, walls: Sequence[bool]) -> None:
    if place in rooms:
        raise text.error(f"this room is on line {rooms[place][0]} too.", line)
    rooms[place] = (line, walls)


def _walls_of(text: Text, rooms: _Rooms, form: str, first: int) -> Array:
    """Each room's four. `form` and `first` are how the file names a room and counts."""
    if not rooms:
        raise text.error("there are no rooms in it.")
    height, width = (1 + max(each) for each in zip(*rooms, strict=True))
    places = ((row, column) for row in range(height) for column in range(width))
    if missing := next((place for place in places if place not in rooms), None):
        room = form.format(missing[0] + first, missing[1] + first)
        raise text.error(f"the room {room} is missing. Was all of it copied?")
    return np.array([rooms[place][1] for place in sorted(rooms)]).reshape(height, width, 4)


def _sheet(name: str, walls: Array) -> Sheet:
    """Draws the rooms as a micromouse maze. A wall stands if either of its rooms says so."""
    height, width, _ = walls.shape
    if 4 * max(height, width) >= MOST_SIDE:
        raise InputError(
            f"the maze has more rooms a side than the limit of {MOST_SIDE // 4 - 1:,}.", name
        )
    across, down = np.ones((height + 1, width), np.bool_), np.ones((height, width + 1), np.bool_)
    above, below = walls[:-1, :, _SOUTH], walls[1:, :, _NORTH]
    left, right = walls[:, :-1, _EAST], walls[:, 1:, _WEST]
    across[1:-1], down[:, 1:-1] = above | below, left | right

    characters = np.full((2 * height + 1, 4 * width + 1), " ")
    characters[::2, ::4] = "o"
    characters[1::2, ::4] = np.where(down, "|", " ")
    for offset in (1, 2, 3):
        characters[::2, offset::4] = np.where(across, "-", " ")
    lines = tuple(characters.view(f"U{characters.shape[1]}").ravel().tolist())
    notes: tuple[str, ...] = ()
    if disputed := int((above != below).sum() + (left != right).sum()):
        notes = (
            f"For {count(disputed, 'wall')}, only one of two rooms has it. Such a wall stands.",
        )
    return Sheet(Kind.MICROMOUSE, lines, characters != " ", notes=notes)
