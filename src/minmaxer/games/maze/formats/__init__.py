"""Reads a maze of any kind, with its start and goal."""

from dataclasses import replace
from pathlib import Path

from minmaxer.files.disk import is_file
from minmaxer.files.errors import InputError, about, quoted
from minmaxer.files.lines import MOST_TITLE_LINES
from minmaxer.files.messages import either, say
from minmaxer.files.strangers import wanted_content, wanted_text
from minmaxer.files.text import Text, as_path, read_text
from minmaxer.games.maze.command import MazeOptions
from minmaxer.games.maze.formats import drawings, grids, movingai, pictures, rooms
from minmaxer.games.maze.formats.characters import drawn_lines
from minmaxer.games.maze.formats.ends import fault_of, maze_with_ends, place_from
from minmaxer.games.maze.formats.signs import Signs
from minmaxer.games.maze.formats.writing import marked_lines
from minmaxer.games.maze.model import Kind, Maze, Place, Sheet, genes_of

_WANTED = "Give a maze: a drawing, a grid, a picture, a micromouse file or a Moving AI map."


def read_maze(options: MazeOptions) -> tuple[Maze, str]:
    """The maze, and the name that messages call it by."""
    start, goal = place_from("start", options.start), place_from("goal", options.goal)
    sheet, name = read_sheet(options, [x for x in (start, goal) if x])
    return maze_with_ends(name, sheet, start, goal), name


def read_sheet(options: MazeOptions, ends: list[Place]) -> tuple[Sheet, str]:
    """The same before its start and goal are settled. `ends` are those that the options give."""
    name, content = wanted_content(options.maze, _WANTED)
    path, scen, query, scenario = as_path(options.maze), options.scen, options.query, None
    if (sheet := _binary_sheet(name, content, options.wall)) is None:
        text = wanted_text(name, content, _WANTED)
        if any(map(movingai.SCENARIO_TOP.fullmatch, _head(text))):
            if scen is not None:
                raise text.error(say("this is a scenario already; with {--scen}, give the map."))
            scenario, text = text, read_text(_map_of(text, path, query))
        named = Signs(options.wall, options.floor, options.start_sign, options.goal_sign)
        name, sheet = text.name, _text_sheet(text, named, ends)
    if scenario is not None:
        sheet = _with_query(sheet, scenario, query)
    else:
        if scen is None and sheet.kind == Kind.MOVINGAI and len(ends) < 2:
            scen = _scenario_beside(path)
        if scen is not None:
            with about("scen"):
                sheet = _with_query(sheet, read_text(scen), query)
        elif query is not None:
            raise InputError(say("{--query} picks a line of a scenario. Give one with {--scen}."))
    return sheet, name


def binary_as_text(content: bytes) -> str | None:
    """For the page, whose fields hold text. None if it is neither a picture nor a `.maz`."""
    if (sheet := _binary_sheet("", content, "")) is None:
        return None
    if not (sheet.usual_ends or sheet.starts):
        return "\n".join(sheet.lines)
    return "\n".join(marked_lines(maze_with_ends("", sheet, None, None), genes_of("")))


def _binary_sheet(name: str, content: bytes, wall: str) -> Sheet | None:
    if pictures.is_picture(content):
        return pictures.read_picture(name, content, wall)
    return rooms.read_maz(name, content)


def _text_sheet(text: Text, named: Signs, ends: list[Place]) -> Sheet:
    if rooms.is_pyamaze(text):
        return rooms.read_pyamaze(text)
    lines = drawn_lines(grids.as_plain_rows(text))
    if rooms.is_num(text, lines) and not named.all:
        return rooms.read_num(text)
    table = grids.own_signs_for(named)
    for top, line in enumerate(lines[:MOST_TITLE_LINES]):
        if movingai.MAP_TOP.fullmatch(line.content):
            return movingai.read_map(text, lines, top)
        if post := drawings.post_of(line.content.translate(table)):
            read = drawings.read_drawing if post == "+" else drawings.read_micromouse
            return read(text, [x._replace(content=x.content.translate(table)) for x in lines], top)
    return grids.read_grid(text, lines, named, ends)


def _head(text: Text) -> list[str]:
    return text.content[:5000].split("\n")[:MOST_TITLE_LINES]


def _map_of(scenario: Text, path: Path, query: int | None) -> Path:
    asked = movingai.read_query(scenario, query)
    beside = path.parent / asked.map_name
    if not is_file(beside):
        cause = either(
            "its map {name} is not beside it. Give the map, and {--scen}.",
            "load it together with its map, {name}.",
            name=quoted(asked.map_name),
        )
        raise scenario.error(cause, asked.line)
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
        if fault := fault_of(place, sheet):
            raise scenario.error(f"the {name} {fault}", asked.line)
    notes = sheet.notes
    if query is None:
        template = "The start and goal are those on line {line} of {name}. {--query} picks others."
        notes += (say(template, line=asked.line, name=quoted(scenario.name)),)
    return replace(sheet, starts=(asked.start,), goals=(asked.goal,), notes=notes)
