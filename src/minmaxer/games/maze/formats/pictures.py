"""Mazes as pictures. The walker steps from pixel to pixel."""

import io
import re
import warnings
from dataclasses import replace

import numpy as np

from minmaxer.files.errors import InputError, choose
from minmaxer.files.strangers import PICTURE_SIGNATURE
from minmaxer.games.maze.formats.characters import check_size
from minmaxer.games.maze.formats.ends import ends_at_gaps
from minmaxer.games.maze.model import Kind, Maze, Place, Sheet
from minmaxer.jit import Array

ENDING = ".png"

_SIGNATURE = re.compile(PICTURE_SIGNATURE + rb"|BM.{4}\0{4}", re.S)
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_RED, _GREEN = 0, 1
_VIVID = 80  # of 255, by which a mark's colour outweighs the other two
_MOSTLY = 0.6  # of a side, for it to be an outer wall
_COLOURS = ((255, 255, 255), (0, 0, 0), (245, 200, 110), (0, 170, 0), (220, 0, 0))
_ROUTE, _START, _GOAL = 2, 3, 4  # after the floor and the wall


def is_picture(content: bytes) -> bool:
    return bool(_SIGNATURE.match(content))


def read_picture(name: str, content: bytes, wall: str) -> Sheet:
    """Dark is wall, unless `wall` says light. A green mark is the start, and a red one the goal."""
    shade = choose(
        "shade of a picture's walls", wall or "dark", ("dark", "light", "black", "white")
    )
    pixels, brightness = _pixels(name, content)
    green, red = (_vivid(pixels, channel) for channel in (_GREEN, _RED))
    middle = (int(brightness.min()) + int(brightness.max())) / 2
    walls = brightness < middle if shade in ("dark", "black") else brightness > middle
    # A colour that makes up most of the walls is no mark.
    green, red = (x & bool((x & walls).sum() < (walls & ~x).sum()) for x in (green, red))
    walls &= ~(green | red)
    if not walls.any():
        raise InputError("this picture is all one shade, so it has no walls.", name)

    usual, notes = None, []
    # A margin is no part of the maze, or the shortest route would lead round the outside.
    if box := _outer_wall(walls):
        inside, walls = walls[box], np.ones_like(walls)
        walls[box] = inside
        usual = ends_at_gaps(~inside, (box[0].start, box[1].start))
        if inside.shape != walls.shape:
            rows, columns = (f"{each.start} to {each.stop - 1}" for each in box)
            notes.append(f"The maze is rows {rows} and columns {columns}. The rest is a margin.")
    signs = np.where(walls, np.uint8(ord("#")), np.uint8(ord(" ")))
    lines = tuple(row.tobytes().decode("ascii") for row in signs)
    sheet = Sheet(Kind.GRID, lines, walls, notes=tuple(notes), usual_ends=usual)
    if (green & ~walls).any() and (red & ~walls).any():
        return replace(sheet, starts=(_middle(green & ~walls),), goals=(_middle(red & ~walls),))
    return sheet


def _outer_wall(walls: Array) -> tuple[slice, slice] | None:
    """The rectangle that it encloses, with itself, if there is one. A caption lies outside it."""
    spans = []
    for axis in (1, 0):
        counts = walls.sum(axis=axis)
        long = np.flatnonzero(counts >= _MOSTLY * counts.max())
        spans.append(slice(int(long[0]), int(long[-1]) + 1))
    inside = walls[spans[0], spans[1]]
    sides = (inside[0], inside[-1], inside[:, 0], inside[:, -1])
    is_frame = all(side.mean() >= _MOSTLY for side in sides) and not inside.all()
    return (spans[0], spans[1]) if is_frame and 2 * inside.sum() > walls.sum() else None


def _pixels(name: str, content: bytes) -> tuple[Array, Array]:
    """Their colours and their brightness, on white where the picture is transparent."""
    from PIL import Image  # slow to import, and seldom needed

    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(content), formats=_FORMATS)
        check_size(name, image.height, image.width, "pixels")
        colours = image.point(lambda x: x / 257) if image.mode.startswith("I") else image
        white = Image.new("RGBA", image.size, "white")
        flat = Image.alpha_composite(white, colours.convert("RGBA"))
    except InputError:
        raise
    except (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError) as error:
        cause = str(error).partition(" <")[0]
        raise InputError(f"this picture cannot be read ({cause}).", name) from None
    return np.asarray(flat)[:, :, :3], np.asarray(flat.convert("L"))


def _vivid(pixels: Array, channel: int) -> Array:
    others = np.maximum(pixels[:, :, channel - 1], pixels[:, :, channel - 2])
    return np.asarray(pixels[:, :, channel].astype(np.int16) - others > _VIVID)


def _middle(mark: Array) -> Place:
    places = np.argwhere(mark)
    row, column = places[np.abs(places - places.mean(axis=0)).sum(axis=1).argmin()].tolist()
    return row, column


def route_picture(maze: Maze, genes: Array) -> bytes:
    """A pixel for each character, in colours that `read_picture` reads back."""
    from PIL import Image  # slow to import, and seldom needed

    colours = maze.sheet.walls.astype(np.uint8)
    rows, columns = maze.sheet.character_at(*maze.places(genes))
    if maze.sheet.kind == Kind.MICROMOUSE:  # its rooms are several characters apart
        steps = np.arange(4 * len(rows) - 3) / 4
        rows, columns = (np.interp(steps, range(len(x)), x).astype(int) for x in (rows, columns))
    colours[rows, columns] = _ROUTE
    colours[maze.sheet.character_at(*maze.start)] = _START
    colours[maze.sheet.character_at(*np.transpose(maze.goals))] = _GOAL
    image = Image.fromarray(colours)
    image.putpalette([value for colour in _COLOURS for value in colour])
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()
