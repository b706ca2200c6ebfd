"""What the readers of all kinds of maze file share."""

import re
from collections.abc import Sequence

import numpy as np

from minmaxer.files.errors import InputError, quoted
from minmaxer.files.lines import Line, as_typed, lines_of, signs_of
from minmaxer.files.messages import Words, say
from minmaxer.files.text import Text
from minmaxer.games.maze.model import Place
from minmaxer.jit import Array

MOST_SIDE = 20_000
MOST_CHARACTERS = 2**25
ROUTE = "*"


def drawn_lines(text: Text) -> list[Line]:
    """Without the spaces at their ends, and without empty lines above them."""
    lines = [line._replace(content=_drawn(line.content).rstrip()) for line in lines_of(text)]
    return lines[next((index for index, line in enumerate(lines) if line.content), 0) :]


def _drawn(content: str) -> str:
    signs = signs_of(content)
    return "".join(sign or " " for sign in signs) if signs else as_typed(content)


def without_indent(lines: Sequence[Line]) -> list[Line]:
    indent = min(len(x.content) - len(x.content.lstrip()) for x in lines if x.content)
    return [line._replace(content=line.content[indent:]) for line in lines]


def check_alphabet(text: Text, lines: Sequence[Line], alphabet: str, advice: Words) -> None:
    stranger = re.compile(f"[^{re.escape(alphabet)}]")
    for _, number, content in lines:
        if found := stranger.search(content):
            fault = f"character {found.start() + 1} is {quoted(found[0])}."
            raise text.error(say("{fault} {advice}", fault=fault, advice=advice), number)


def check_size(file: str, height: int, width: int, unit: str) -> None:
    if max(width, height) > MOST_SIDE or width * height > MOST_CHARACTERS:
        raise InputError(
            f"the maze is {height:,} x {width:,} {unit}. The limit is {MOST_SIDE:,} a side and "
            f"{MOST_CHARACTERS:,} in all.",
            file,
        )


def padded_lines(text: Text, lines: Sequence[Line]) -> tuple[str, ...]:
    """With spaces, to one length."""
    width = max(len(line.content) for line in lines)
    check_size(text.name, len(lines), width, "characters")
    return tuple(line.content.ljust(width) for line in lines)


def rectangle(text: Text, lines: Sequence[Line]) -> tuple[tuple[str, ...], Array]:
    """The padded lines, and their characters' ASCII codes."""
    padded = padded_lines(text, lines)
    codes = np.frombuffer("".join(padded).encode("ascii", "replace").upper(), np.uint8)
    return padded, codes.reshape(len(lines), -1)


def among(codes: Array, characters: str) -> Array:
    table = np.zeros(256, np.bool_)
    table[list(characters.encode())] = True
    return np.asarray(table[codes])


def places_of(codes: Array, characters: str) -> tuple[Place, ...]:
    return tuple((row, column) for row, column in np.argwhere(among(codes, characters)).tolist())


def skipped(lines: Sequence[Line], where: str) -> tuple[str, ...]:
    """A note on text that is no part of the maze, if there is any."""
    written = [line for line in lines if line.content]
    if not written:
        return ()
    _, number, content = written[0]
    return (f"The text {where} the maze was skipped, from line {number}: {quoted(content)}.",)
