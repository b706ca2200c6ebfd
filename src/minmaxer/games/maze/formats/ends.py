"""The start and the goals: those that are given, marked, or usual for the kind of maze."""

import re
from dataclasses import replace

import numpy as np

from minmaxer.files.errors import InputError, quoted
from minmaxer.files.messages import OptionName, say
from minmaxer.games.maze.model import Ends, Kind, Maze, Place, Sheet
from minmaxer.jit import Array

_MOST_NOTCHES = 100
_WIDER = 3  # than a notch, a gap is at least so many times
_PLACE = re.compile(r"[(\[]?\s*([0-9]{1,9})\s*[,; ]\s*([0-9]{1,9})\s*[)\]]?")


def place_from(name: str, value: str | None) -> Place | None:
    if value is None:
        return None
    found = _PLACE.fullmatch(value.strip())
    if not found:
        template = "{option} takes ROW,COLUMN, counted from 0, not {value}."
        raise InputError(say(template, option=OptionName(name), value=quoted(value)))
    return int(found[1]), int(found[2])


def maze_with_ends(file: str, sheet: Sheet, start: Place | None, goal: Place | None) -> Maze:
    """`start` and `goal` are those of the options."""
    for name, place in (("start", start), ("goal", goal)):
        if place and (fault := fault_of(place, sheet)):
            raise InputError(say("{option} {fault}", option=OptionName(name), fault=fault))
    starts, goals = (start,) if start else sheet.starts, (goal,) if goal else sheet.goals
    if not (starts and goals) and (usual := _usual_ends(sheet, starts, goals)):
        told = "No {name} is marked, so it is {where}. {option} gives another."
        for name, places, where in (
            ("start", starts, usual.start_is),
            ("goal", goals, usual.goal_is),
        ):
            if not places:
                note = say(told, name=name, where=where, option=OptionName(name))
                sheet = replace(sheet, notes=(*sheet.notes, note))
        starts, goals = starts or (usual.start,), goals or usual.goals

    for places, name, mark in ((starts, "start", "S"), (goals, "goal", "E or G")):
        if not places:
            advice = say("Give {--scen}") if sheet.kind == Kind.MOVINGAI else f"Mark it with {mark}"
            template = "the maze has no {name}. {advice}, or give {option} as ROW,COLUMN."
            raise InputError(say(template, name=name, advice=advice, option=OptionName(name)), file)
    if len(starts) > 1:
        fault = f"the maze has {len(starts)} starts, such as {starts[0]} and {starts[1]}"
        template = "{fault}. Keep one S, or give {--start} as ROW,COLUMN."
        raise InputError(say(template, fault=fault), file)
    return Maze(sheet, starts[0], goals)


def fault_of(place: Place, sheet: Sheet) -> str:
    free, where = sheet.free, f"at row {place[0]}, column {place[1]}"
    height, width = free.shape
    if place[0] >= height or place[1] >= width:
        return f"{where} is outside the maze, which ends at row {height - 1}, column {width - 1}."
    return "" if free[place] else f"{where} is in a wall. Rows and columns count from 0."


def _usual_ends(sheet: Sheet, starts: tuple[Place, ...], goals: tuple[Place, ...]) -> Ends | None:
    if sheet.kind == Kind.MOVINGAI:
        return None
    if sheet.kind == Kind.MICROMOUSE:
        return sheet.usual_ends or _contest_ends(*sheet.free.shape)
    ends = sheet.usual_ends or ends_at_gaps(sheet.free, (0, 0))
    # One end that is known must leave no doubt which gap the other one is.
    if ends and (starts or goals) and ends.start not in starts and not {*ends.goals} & {*goals}:
        return None
    return ends


def _contest_ends(height: int, width: int) -> Ends:
    rows, columns = ({(size - 1) // 2, size // 2} for size in (height, width))
    middle = tuple((row, column) for row in sorted(rows) for column in sorted(columns))
    return Ends(
        (height - 1, 0),
        middle,
        "the bottom left room, as in a contest",
        "the middle, as in a contest",
    )


def ends_at_gaps(free: Array, corner: Place) -> Ends | None:
    """The two gaps in the outer wall, if it has just two. `corner` is the place of `free[0, 0]`."""
    height, width = free.shape
    if min(height, width) < 3:
        return None
    around = [
        *((0, column) for column in range(width - 1)),
        *((row, width - 1) for row in range(height - 1)),
        *((height - 1, column) for column in range(width - 1, 0, -1)),
        *((row, 0) for row in range(height - 1, 0, -1)),
    ]
    is_open = free[tuple(np.transpose(around))]
    begins = np.flatnonzero(is_open & ~np.roll(is_open, 1))
    if not 2 <= len(begins) <= _MOST_NOTCHES or is_open.mean() > 0.5:
        return None
    gaps = []
    for begin in begins:
        length = int(np.roll(is_open, -begin).argmin())
        places = (around[(begin + step) % len(around)] for step in range(length))
        gaps.append([(corner[0] + row, corner[1] + column) for row, column in places])
    # In a picture, the lines may leave a notch at a corner.
    gaps = [gap for gap in gaps if _WIDER * len(gap) > max(map(len, gaps))]
    if len(gaps) != 2:
        return None
    first, second = sorted(gaps, key=min)
    start, goal = first[len(first) // 2], second[len(second) // 2]
    start_is, goal_is = (f"the gap at row {row}, column {column}" for row, column in (start, goal))
    return Ends(start, (goal,), start_is, goal_is)
