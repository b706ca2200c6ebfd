"""Reads a maze of any kind, with its start and goal."""

import re
from dataclasses import replace
from pathlib import Path

from minmaxer.files.disk import is_file
from minmaxer.files.errors import InputError, about, quoted
from minmaxer.files.lines import MOST_TITLE_LINES
from minmaxer.files.messages import OptionName, say
from minmaxer.files.text import Text, as_path, read_text
from minmaxer.games.maze.command import MazeOptions
from minmaxer.games.maze.formats import drawings, movingai
from minmaxer.games.maze.formats.characters import drawn_lines
from minmaxer.games.maze.formats.grids import read_grid
from minmaxer.games.maze.model import Kind, Maze, Place, Sheet

_PLACE = re.compile(r"[(\[]?\s*([0-9]{1,9})\s*[,; ]\s*([0-9]{1,9})\s*[)\]]?")


def read_maze(options: MazeOptions) -> tuple[Maze, str]:
    """The maze, and the name that messages call it by."""
    text, path, scen, query = (
        read_text(options.maze),
        as_path(options.maze),
        options.scen,
        options.query,
    )
    scenario = None
    if any(map(movingai.SCENARIO_TOP.fullmatch, _head(text))):
        if scen is not None:
            raise text.error(say("this is a scenario already; with {--scen}, give the map."))
        scenario, text = text, read_text(_map_of(text, path, query))
    sheet = read_sheet(text)
    if scenario is not None:
        sheet = _with_query(sheet, scenario, query)
    else:
        if scen is None and sheet.kind == Kind.MOVINGAI and None in (options.start, options.goal):
            scen = _scenario_beside(path)
        if scen is not None:
            with about("scen"):
                sheet = _with_query(sheet, read_text(scen), query)
        elif query is not None:
            raise InputError(say("{--query} picks a line of a scenario. Give one with {--scen}."))

    starts = sheet.starts if options.start is None else (_place("start", options.start, sheet),)
    goals = sheet.goals if options.goal is None else (_place("goal", options.goal, sheet),)
    for places, name, mark in ((starts, "start", "S"), (goals, "goal", "E or G")):
        if not places:
            advice = say("Give {--scen}") if sheet.kind == Kind.MOVINGAI else f"Mark it with {mark}"
            template = "the maze has no {name}. {advice}, or give {option} as ROW,COLUMN."
            raise text.error(say(template, name=name, advice=advice, option=OptionName(name)))
    if len(starts) > 1:
        fault = f"the maze has {len(starts)} starts, such as {starts[0]} and {starts[1]}"
        raise text.error(say("{fault}. Keep one S, or give {--start} as ROW,COLUMN.", fault=fault))
    return Maze(sheet, starts[0], goals), text.name


def read_sheet(text: Text) -> Sheet:
    lines = drawn_lines(text)
    for top, line in enumerate(lines[:MOST_TITLE_LINES]):
        if movingai.MAP_TOP.fullmatch(line.content):
            return movingai.read_map(text, lines, top)
        if post := drawings.post_of(line.content):
            read = drawings.read_drawing if post == "+" else drawings.read_micromouse
            return read(text, lines, top)
    return read_grid(text, lines)


def _head(text: Text) -> list[str]:
    return text.content[:5000].split("\n")[:MOST_TITLE_LINES]


def _map_of(scenario: Text, path: Path, query: int | None) -> Path:
    asked = movingai.read_query(scenario, query)
    beside = path.parent / asked.map_name
    if not is_file(beside):
        template = "its map {name} is not beside it. Give the map, and {--scen}."
        raise scenario.error(say(template, name=quoted(asked.map_name)), asked.line)
    return beside


def _scenario_beside(path: Path) -> Path | None:
    names = (f"{path.name}.scen", f"{path.stem}.scen")
    return next(filter(is_file, (path.parent / name for name in names)), None)


def _with_query(sheet: Sheet, scenario: Text, query: int | None) -> Sheet:
    asked, (height, width) = movingai.read_query(scenario, query), sheet.free.shape
    if asked.size != (height, width):
        raise scenario.error(
            f"this query is for a map {asked.size[1]} wide and {asked.size[0]} high, and the "
            f"map is {width} wide and {height} high.",
            asked.line,
        )
    for name, place in (("start", asked.start), ("goal", asked.goal)):
        if fault := _fault(place, sheet):
            raise scenario.error(f"the {name} {fault}", asked.line)
    notes = sheet.notes
    if query is None:
        template = "The start and goal are those on line {line} of {name}. {--query} picks others."
        notes += (say(template, line=asked.line, name=quoted(scenario.name)),)
    return replace(sheet, starts=(asked.start,), goals=(asked.goal,), notes=notes)


def _place(name: str, value: str, sheet: Sheet) -> Place:
    option, found = OptionName(name), _PLACE.fullmatch(value.strip())
    if not found:
        template = "{option} takes ROW,COLUMN, counted from 0, not {value}."
        raise InputError(say(template, option=option, value=quoted(value)))
    place = int(found[1]), int(found[2])
    if fault := _fault(place, sheet):
        raise InputError(say("{option} {fault}", option=option, fault=fault))
    return place


def _fault(place: Place, sheet: Sheet) -> str:
    free, where = sheet.free, f"at row {place[0]}, column {place[1]}"
    height, width = free.shape
    if place[0] >= height or place[1] >= width:
        return f"{where} is outside the maze, which ends at row {height - 1}, column {width - 1}."
    return "" if free[place] else f"{where} is in a wall. Rows and columns count from 0."
