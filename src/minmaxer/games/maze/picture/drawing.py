"""A maze with a walk in it, as SVG and in the terminal."""

import base64
import struct
import zlib
from collections.abc import Sequence

import numpy as np
from rich.text import Text

from minmaxer.files.messages import printable
from minmaxer.games.maze.formats.characters import ROUTE
from minmaxer.games.maze.formats.writing import marked_lines
from minmaxer.games.maze.model import Kind, Maze
from minmaxer.jit import Array

SHARES = (0, 0.05, 0.2, 0.5, 0.8)  # of a population. A step is drawn once for each that it reaches
_BEST, _MOTHER, _FATHER = "#e0442f", "#9440c9", "#0f9488"
_WIDEST_TEXT, _HIGHEST_TEXT, _OVERVIEW = 132, 130, 78
_MOST_TURNS = 30_000
_SLOW_TO_PACK = 2**18  # bytes
_THICK = (
    'vector-effect="non-scaling-stroke" stroke-linecap="round" stroke-linejoin="round" fill="none"'
)
_SQUARE = _THICK.replace("round", "square", 1)


def maze_svg(maze: Maze, genes: Array, others: Sequence[Array] = ()) -> str:
    faint = f'stroke="#f2a73b" stroke-width="2" opacity=".5" {_THICK}'
    rivals = "".join(f'<path d="{walk_path(maze, each)}" {faint}/>' for each in others)
    width = 3 if maze.sheet.walls.shape[1] < 250 else 1.6
    return _svg(maze, [rivals + _layer(walk_path(maze, genes), _BEST, width)])


def population_svg(maze: Maze, paths: Sequence[str]) -> str:
    """`paths` has one for each of `SHARES`, then the ends of the lost walks, then the best."""
    looks = [*(("#f2a73b55", 5),) * len(SHARES), ("#1c2430", 5), ("#1a5fc9", 2)]
    return _svg(maze, ["".join(_layer(x, *y) for x, y in zip(paths, looks, strict=True))])


def birth_svg(maze: Maze, paths: Sequence[str]) -> str:
    """The mother, the father and the child side by side. Each has three paths: two parts, a cut."""
    left_out, cut = ("#9aa5b499", 2), ("#1c2430", 9)
    hers, his = (_MOTHER, 2.5), (_FATHER, 2.5)
    looks = [hers, left_out, cut, left_out, his, cut, hers, his, cut]
    layers = [_layer(x, *y) for x, y in zip(paths, looks, strict=True)]
    return _svg(maze, ["".join(layers[at : at + 3]) for at in (0, 3, 6)])


def _layer(path: str, colour: str, width: float) -> str:
    return f'<path data-layer d="{path}" stroke="{colour}" stroke-width="{width}" {_THICK}/>'


def _svg(maze: Maze, drawings: Sequence[str]) -> str:
    """The maze once for each, with that drawn on it."""
    height, width = maze.sheet.walls.shape
    stretch = 2 if maze.sheet.kind in (Kind.DRAWING, Kind.MICROMOUSE) else 1  # characters are tall
    start, goals = (
        "".join(f"M{x} {y}h0" for y, x in (maze.sheet.character_at(*each) for each in places))
        for places in ([maze.start], maze.goals)
    )
    apart, walls = width * 1.03, _png(maze.sheet.walls)
    mazes = "".join(
        f'<g transform="scale(1 {stretch}) translate({number * apart + 0.5:g} .5)">'
        f'<image x="-.5" y="-.5" width="{width}" height="{height}" '
        f'style="image-rendering:pixelated" href="data:image/png;base64,{walls}"/>{drawing}'
        f'<path d="{start}" stroke="#1a66d2" stroke-width="13" {_THICK}/>'
        f'<path d="{goals}" stroke="#1d8a4c" stroke-width="13" {_SQUARE}/></g>'
        for number, drawing in enumerate(drawings)
    )
    size = f"{(len(drawings) - 1) * apart + width:g} {stretch * height}"
    opening = f'<svg viewBox="0 0 {size}" role="img" aria-label="The maze" style="max-height:85vh">'
    return f"{opening}{mazes}</svg>"


def walk_path(maze: Maze, genes: Array, first: int = 0) -> str:
    """From after so many steps."""
    turns = first + 1 + np.flatnonzero(np.diff(genes[first:]))
    corners = np.concatenate([[min(first, len(genes))], turns, [len(genes)]])[: _MOST_TURNS + 1]
    rows, columns = maze.sheet.character_at(*maze.places(genes[: corners[-1]]))
    return "M" + " ".join(map("{} {}".format, columns[corners].tolist(), rows[corners].tolist()))


def _png(walls: Array) -> str:
    """A pixel for each character is far smaller than a shape for each wall."""
    lines = np.pad(np.packbits(walls, axis=1), ((0, 0), (1, 0)))
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", *walls.shape[::-1], 1, 3, 0, 0, 0),
        b"PLTE" + bytes.fromhex("ffffff 566174"),
        b"IDAT" + zlib.compress(lines.tobytes(), 1 if lines.size > _SLOW_TO_PACK else -1),
        b"IEND",
    )
    framed = (struct.pack(">I", len(x) - 4) + x + struct.pack(">I", zlib.crc32(x)) for x in chunks)
    return base64.b64encode(b"\x89PNG\r\n\x1a\n" + b"".join(framed)).decode("ascii")


def maze_text(maze: Maze, genes: Array) -> Text:
    height, width = maze.sheet.walls.shape
    if width <= _WIDEST_TEXT and height <= _HIGHEST_TEXT:
        lines = [printable(line) for line in marked_lines(maze, genes)]
    else:
        scale = max(width, height) / _OVERVIEW
        rows, columns = maze.sheet.character_at(*maze.places(genes))
        tall = scale * (1 if maze.sheet.kind in (Kind.DRAWING, Kind.MICROMOUSE) else 2)
        rows, columns = (rows / tall).astype(int), (columns / scale).astype(int)
        marks = np.full((int(height / tall) + 1, int(width / scale) + 1), ".")
        marks[rows, columns] = ROUTE
        marks[rows[[0, -1]], columns[[0, -1]]] = "S", "E"
        lines = [
            *map("".join, marks),
            "The route from afar. --html and --export have the walls too.",
        ]
    text = Text("\n".join(lines), no_wrap=True)
    text.highlight_regex(r"\*+", "bold red")
    return text
