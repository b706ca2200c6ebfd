"""Works out which of a grid's characters are walls, floor, start and goal."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from minmaxer.files.errors import InputError, quoted
from minmaxer.files.messages import Words, say
from minmaxer.files.text import Text
from minmaxer.games.maze.formats.characters import ROUTE
from minmaxer.games.maze.model import Place
from minmaxer.jit import Array

USUAL_STARTS, USUAL_GOALS, USUAL_FLOORS = "SAsa", "EGBegb", " ."

_LINES = frozenset("+-|") | {chr(code) for code in range(0x2500, 0x2580)}  # and box drawing
_LIKE_WALLS = "#Xx%*@Ww\u2588\u2593\u25a0\u2b1b"
_PACMAN_FLOORS = " oG1234"  # capsules and ghosts are not in the way
_SLIPS = 2  # a sign that there are no more of is taken for a slip, and not for the floor
_MOSTLY = 0.75  # of the border, for a sign to be the outer wall


@dataclass(frozen=True)
class Signs:
    """The characters of each meaning. A player may name some, and leave the rest empty."""

    walls: str = ""
    floors: str = ""
    starts: str = ""
    goals: str = ""
    notes: tuple[Words, ...] = field(default=(), compare=False)

    @property
    def all(self) -> str:
        return self.walls + self.floors + self.starts + self.goals


def evident_signs(text: Text, grid: Array, named: Signs, ends: Sequence[Place]) -> Signs:
    """Completes the `named` ones. `grid` has the characters' codes, and `ends` are on the floor.

    A character that is left without a meaning is for the caller to report.
    """
    present = "".join(map(chr, np.flatnonzero(np.bincount(grid.ravel()))))
    if "%" in present and "P" in present and not (named.all or "#" in present):
        return _pacman(grid)

    def unnamed(signs: str) -> str:
        return "".join(sign for sign in signs if sign in present and sign not in named.all)

    floors = named.floors + unnamed(USUAL_FLOORS)
    signs = replace(
        named,
        floors=floors,
        starts=named.starts or unnamed(USUAL_STARTS),
        goals=named.goals or unnamed(USUAL_GOALS),
    )
    others = [sign for sign in present if sign not in signs.all]
    if not signs.walls and "#" in others:
        signs = replace(signs, walls="#")
    if ROUTE in others and (floors or not _is_outer_wall(grid, ROUTE)):
        signs = _with_route(signs, grid)
    others = [sign for sign in others if sign not in signs.all]

    if not signs.walls:
        counts = np.bincount(grid.ravel())
        common = [sign for sign in present if counts[ord(sign)] > _SLIPS]
        # In a matrix of two signs, anything else is a slip, even an empty cell.
        if len(common) == 2 and {*common} <= {*others}:
            others, floors = common, named.floors
            signs = replace(signs, floors=floors)
        walls = _walls_among(text, others, grid, floors, ends)
        note = say("Walls are {walls}. If not, name them with {--wall}.", walls=_listed(walls))
        signs = replace(signs, walls=walls, notes=(note,) if walls else ())
        others = [sign for sign in others if sign not in walls]
    if not floors and len(others) == 1 and (grid == ord(others[0])).sum() > _SLIPS:
        signs = replace(signs, floors=signs.floors + others[0])
    return signs


def _pacman(grid: Array) -> Signs:
    note = "This is a Pacman layout: the route leads from P to the nearest dot, past any ghosts."
    return Signs("%", _PACMAN_FLOORS, "P", ".", (note,))


def _with_route(signs: Signs, grid: Array) -> Signs:
    """Stars are the route that an export has, unless they are the only walls."""
    stars = grid == ord(ROUTE)
    on_route = np.pad(np.isin(grid, list(map(ord, ROUTE + signs.starts + signs.goals))), 1)
    beside = sum(np.roll(on_route, step, axis).view(np.int8) for step in (-1, 1) for axis in (0, 1))
    loose_ends = np.count_nonzero(stars & (np.asarray(beside)[1:-1, 1:-1] < 2))
    if not signs.walls and (loose_ends or _is_outer_wall(grid, ROUTE)):
        return signs
    note = say("Each * is taken for floor. If they are walls, give {--wall} '#*'.")
    return replace(signs, floors=signs.floors + ROUTE, notes=(note,) if loose_ends > 1 else ())


def _walls_among(
    text: Text, others: Sequence[str], grid: Array, floors: str, ends: Sequence[Place]
) -> str:
    if not others:
        if len(floors) > 1 and not floors.strip(USUAL_FLOORS):
            raise _doubt(text, floors)
        return ""
    if floors and (len(others) == 1 or _LINES.issuperset(others)):
        return "".join(others)
    likely = [sign for sign in others if sign in _LIKE_WALLS]
    if len(likely) == 1:
        return likely[0]
    if floors or len(others) != 2:
        raise _doubt(text, others)
    # Some write a wall as 1, and some as 0. Only the ends and the outer wall can tell.
    height, width = grid.shape
    under = {chr(grid[place]) for place in ends if place[0] < height and place[1] < width}
    outer = {sign for sign in others if sign != "0" and _is_outer_wall(grid, sign)}
    told = outer | (set(others) - under if under & set(others) else set())
    if len(told) != 1:
        raise _doubt(text, others)
    return told.pop()


def _is_outer_wall(grid: Array, sign: str) -> bool:
    border = np.concatenate([grid[0], grid[-1], grid[1:-1, 0], grid[1:-1, -1]])
    return min(grid.shape) > 2 and bool(np.mean(border == ord(sign)) >= _MOSTLY)


def _doubt(text: Text, signs: Sequence[str]) -> InputError:
    template = "it is not evident which of {signs} are the walls. Name them with {--wall}."
    return text.error(say(template, signs=_listed(signs)))


def _listed(signs: Sequence[str]) -> str:
    return ", ".join(map(quoted, signs[:8])) + (" and more" if len(signs) > 8 else "")


def commonest(lines: Sequence[str]) -> str:
    """The one or two characters, besides spaces, that most of these lines are made of.

    Those of a title's underline are left out, as they are on few lines.
    """
    counts = Counter("".join("".join(lines).split()))
    written = [line for line in lines if line]
    return "".join(
        sign
        for sign, count in counts.most_common(2)
        if 5 * count >= counts.total()
        if sum(sign in line for line in written) > max(1, len(written) / 2)
    )
