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
    height, width = maze.sheet.walls.shape
    stretch = 2 if maze.sheet.kind in (Kind.DRAWING, Kind.MICROMOUSE) else 1  # characters are tall
    start, goals = (
        "".join(f"M{x} {y}h0" for y, x in (maze.sheet.character_at(*each) for each in places))
        for places in ([maze.start], maze.goals)
    )
    return (
        f'<svg viewBox="0 0 {width} {stretch * height}" role="img" aria-label="The maze" '
        f'style="max-height:85vh"><g transform="scale(1 {stretch}) translate(.5 .5)">'
        f'<image x="-.5" y="-.5" width="{width}" height="{height}" '
        f'style="image-rendering:pixelated" href="data:image/png;base64,{_png(maze.sheet.walls)}"/>'
        f'{rivals}<path data-layer d="{walk_path(maze, genes)}" stroke="#e0442f" {_THICK} '
        f'stroke-width="{3 if width < 250 else 1.6}"/>'
        f'<path d="{start}" stroke="#1a66d2" stroke-width="13" {_THICK}/>'
        f'<path d="{goals}" stroke="#1d8a4c" stroke-width="13" {_SQUARE}/>'
        "</g></svg>"
    )


def walk_path(maze: Maze, genes: Array) -> str:
    turns = 1 + np.flatnonzero(np.diff(genes))
    corners = np.concatenate([[0], turns, [len(genes)]])[: _MOST_TURNS + 1]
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
