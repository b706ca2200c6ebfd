"""Random mazes: perfect ones, with one way between any two rooms, and braided ones, with loops."""

import logging
import random

from minmaxer.files.messages import OptionName, printable
from minmaxer.files.numbers import whole_number
from minmaxer.files.output import check_output, write_output
from minmaxer.games.maze.command import GenerateOptions
from minmaxer.report.figures import count
from minmaxer.run.options import seed_or_fresh

_WALL, _OPEN, _START, _GOAL = b"# SE"
# For each format: a post, a wall beside a room, and the mark of the goal.
_STYLES = {"drawing": "+|E", "micromouse": "o|G", "grid": "##E"}

_log = logging.getLogger("minmaxer")


def generate(options: GenerateOptions) -> str:
    """`maze generate`: the maze, or if it went into a file, a line that says so."""
    rows, columns, path = options.height, options.width, options.output
    loops = loops_for(options)
    if path is not None:
        check_output(path, ())

    seed = seed_or_fresh(options.seed)
    text = maze_text(rows, columns, loops, seed, options.format)
    made = f"{columns} x {rows} rooms with {count(loops, 'loop')}, from seed {seed}"
    if path is not None:
        write_output(path, f"{text}\n")
        return printable(f"{made}, are in {path}")
    if options.seed is None:
        _log.warning("%s.", made)
    return text


def loops_for(options: GenerateOptions) -> int:
    spare_walls = (options.height - 1) * (options.width - 1)
    if options.braid is not None:
        return min(spare_walls, round(options.height * options.width / options.braid))
    return whole_number(OptionName("loops"), options.loops or 0, 0, spare_walls)


def maze_text(rows: int, columns: int, loops: int, seed: int, style: str = "drawing") -> str:
    """The start is the top left room, and the goal the bottom right one."""
    # Only `random()` is promised to give the same numbers in every version of Python.
    rng, stride = random.Random(seed), 2 * columns + 1
    plan = _carve(rows, columns, rng)
    walls = [
        row * stride + column
        for row in range(1, 2 * rows)
        for column in range(1 + row % 2, 2 * columns, 2)
        if plan[row * stride + column] == _WALL
    ]
    for _ in range(loops):
        index = int(rng.random() * len(walls))
        plan[walls[index]] = _OPEN
        walls[index] = walls[-1]
        walls.pop()
    plan[stride + 1], plan[-stride - 2] = _START, _GOAL
    lines = [plan[at : at + stride].decode() for at in range(0, len(plan), stride)]
    return "\n".join(lines if style == "grid" else drawn(lines, *_STYLES[style]))


def _carve(rows: int, columns: int, rng: random.Random) -> bytearray:
    """A grid in which rooms and walls alternate, dug by a depth-first random walk."""
    stride = 2 * columns + 1
    rooms = [[row * stride + 1 + 2 * x for x in range(columns)] for row in range(1, 2 * rows, 2)]
    plan = bytearray([_WALL]) * (stride * (2 * rows + 1))
    closed = {room for row in rooms for room in row}
    trail = [rooms[int(rng.random() * rows)][int(rng.random() * columns)]]
    while trail:
        room = trail[-1]
        closed.discard(room)
        plan[room] = _OPEN
        if ways := [way for way in (-stride, 1, stride, -1) if room + 2 * way in closed]:
            way = ways[int(rng.random() * len(ways))]
            plan[room + way] = _OPEN
            trail.append(room + 2 * way)
        else:
            trail.pop()
    return plan


def drawn(lines: list[str], post: str, side: str, goal: str) -> list[str]:
    """A grid in which rooms and walls alternate, with posts and lines for its walls."""
    inside = {"#": "---", " ": "   ", "S": " S ", "E": f" {goal} "}
    rows = []
    for row, line in enumerate(lines):
        edges = line[::2].replace("#", side if row % 2 else post)
        pairs = zip(edges, line[1::2], strict=False)
        rows.append("".join(edge + inside[room] for edge, room in pairs) + edges[-1])
    return rows
