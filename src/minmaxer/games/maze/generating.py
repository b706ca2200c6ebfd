"""Random mazes: perfect ones, with one way between any two rooms, and braided ones, with loops."""

import logging
import random

from minmaxer.files.errors import InputError, choose, printable
from minmaxer.files.numbers import real_option, whole_option
from minmaxer.files.output import check_output, write_output
from minmaxer.files.text import as_path
from minmaxer.report.figures import count
from minmaxer.run.options import seed_for

_MOST_SIDE = 2000
_WALL, _OPEN, _START, _GOAL = b"# SE"
# For each format: a post, a wall beside a room, and the mark of the goal.
_STYLES = {"drawing": "+|E", "micromouse": "o|G", "grid": "##E"}

_log = logging.getLogger("minmaxer")


def generate(
    width: object = None,
    height: object = None,
    braid: object = None,
    loops: object = None,
    seed: object = None,
    format: object = None,
    output: object = None,
) -> str:
    """`maze generate`: the maze, or if it went into a file, a line that says so."""
    columns = whole_option("--width", 16 if width is None else width, 1, _MOST_SIDE)
    rows = whole_option("--height", 16 if height is None else height, 1, _MOST_SIDE)
    if rows * columns == 1:
        raise InputError("a maze needs two rooms, for its start and its goal.")
    spare_walls = (rows - 1) * (columns - 1)
    if braid is not None and loops is not None:
        raise InputError("give --braid or --loops, not both.")
    openings = whole_option("--loops", loops or 0, 0, spare_walls)
    if braid is not None:
        openings = min(spare_walls, round(rows * columns / real_option("--braid", braid, 1)))
    style, dice = choose("format", format or "drawing", _STYLES), seed_for(seed)
    path = None if output is None else as_path(output)
    if path is not None:
        check_output(path, ())

    text = maze_text(rows, columns, openings, dice, style)
    made = f"{columns} x {rows} rooms with {count(openings, 'loop')}, from seed {dice}"
    if path is not None:
        write_output(path, f"{text}\n")
        return printable(f"{made}, are in {path}")
    if seed is None:
        _log.warning("%s.", made)
    return text


def maze_text(rows: int, columns: int, loops: int, seed: int, style: str = "drawing") -> str:
    """The start is the top left room, and the goal the bottom right one."""
    # Only `random()` is promised to give the same numbers in every version of Python.
    dice, stride = random.Random(seed), 2 * columns + 1
    plan = _carve(rows, columns, dice)
    walls = [
        row * stride + column
        for row in range(1, 2 * rows)
        for column in range(1 + row % 2, 2 * columns, 2)
        if plan[row * stride + column] == _WALL
    ]
    for _ in range(loops):
        index = int(dice.random() * len(walls))
        plan[walls[index]] = _OPEN
        walls[index] = walls[-1]
        walls.pop()
    plan[stride + 1], plan[-stride - 2] = _START, _GOAL
    lines = [plan[at : at + stride].decode() for at in range(0, len(plan), stride)]
    return "\n".join(lines if style == "grid" else _drawn(lines, *_STYLES[style]))


def _carve(rows: int, columns: int, dice: random.Random) -> bytearray:
    """A grid in which rooms and walls alternate, dug by a depth-first random walk."""
    stride = 2 * columns + 1
    rooms = [[row * stride + 1 + 2 * x for x in range(columns)] for row in range(1, 2 * rows, 2)]
    plan = bytearray([_WALL]) * (stride * (2 * rows + 1))
    closed = {room for row in rooms for room in row}
    trail = [rooms[int(dice.random() * rows)][int(dice.random() * columns)]]
    while trail:
        room = trail[-1]
        closed.discard(room)
        plan[room] = _OPEN
        if ways := [way for way in (-stride, 1, stride, -1) if room + 2 * way in closed]:
            way = ways[int(dice.random() * len(ways))]
            plan[room + way] = _OPEN
            trail.append(room + 2 * way)
        else:
            trail.pop()
    return plan


def _drawn(lines: list[str], post: str, side: str, goal: str) -> list[str]:
    inside = {"#": "---", " ": "   ", "S": " S ", "E": f" {goal} "}
    drawn = []
    for row, line in enumerate(lines):
        edges = line[::2].replace("#", side if row % 2 else post)
        pairs = zip(edges, line[1::2], strict=False)
        drawn.append("".join(edge + inside[room] for edge, room in pairs) + edges[-1])
    return drawn
