"""A maze as its file gives it, and walks as letters."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeAlias

import numpy as np

from minmaxer.files.errors import InputError, quoted
from minmaxer.files.messages import Words, say
from minmaxer.jit import Array

Place: TypeAlias = tuple[int, int]  # row and column, from 0 at the top left

LETTERS = "URDL"  # a gene is the index of its letter
OFFSETS = ((-1, 0), (0, 1), (1, 0), (0, -1))
MOST_MOVES = 2**25


class Kind(StrEnum):
    """The format of a maze file."""

    DRAWING = "drawing"
    MICROMOUSE = "micromouse"
    MOVINGAI = "movingai"
    GRID = "grid"


class Ends(NamedTuple):
    """The start and goals of a maze that marks none, and how each is put into words."""

    start: Place
    goals: tuple[Place, ...]
    start_is: str
    goal_is: str


@dataclass(frozen=True, eq=False)
class Sheet:
    """The characters of a maze file.

    A *cell* is a place where the walker can stand: a room in a micromouse maze, and a character in
    the other kinds.
    """

    kind: Kind
    lines: tuple[str, ...]  # all of one length
    walls: Array  # true for each character that is one
    starts: tuple[Place, ...] = ()  # the cells that the file marks
    goals: tuple[Place, ...] = ()
    header: tuple[str, ...] = ()  # lines that the format needs above the maze
    notes: tuple[Words, ...] = ()
    usual_ends: Ends | None = None  # if they are not those of its kind

    @property
    def free(self) -> Array:
        """True for each cell that is no wall."""
        return ~(self.walls[1::2, 2::4] if self.kind == Kind.MICROMOUSE else self.walls)

    def character_at(self, row: Array | int, column: Array | int) -> tuple[Array, Array]:
        """The lines and columns of the characters that stand for these cells."""
        rows, columns = np.asarray(row), np.asarray(column)
        return (2 * rows + 1, 4 * columns + 2) if self.kind == Kind.MICROMOUSE else (rows, columns)


@dataclass(frozen=True, eq=False)
class Maze:
    """A maze with its start and goals."""

    sheet: Sheet
    start: Place
    goals: tuple[Place, ...]  # reaching any one ends the walk

    def places(self, genes: Array) -> tuple[Array, Array]:
        """The rows and columns that a walk with no wall hits passes, from the start on."""
        places = np.empty((2, 1 + len(genes)), np.int32)
        places[:, 0] = self.start
        places[:, 1:] = np.array(OFFSETS, np.int8).T[:, genes]
        rows, columns = np.cumsum(places, axis=1, out=places)
        return rows, columns


def genes_of(moves: str) -> Array:
    """Reads letters in any case, with or without spaces and commas between them."""
    letters = "".join(moves.replace(",", " ").split())
    if len(letters) > MOST_MOVES:
        raise InputError(
            say("{--moves} has more letters than the limit of {most:,}.", most=MOST_MOVES)
        )
    if rest := letters.lstrip(LETTERS + LETTERS.lower()):
        fault = f"letter {len(letters) - len(rest) + 1} is {quoted(rest[0])}"
        raise InputError(say("{--moves}: {fault}. Use U, R, D and L.", fault=fault))
    table = bytes.maketrans(LETTERS.encode(), bytes(range(4)))
    return np.frombuffer(letters.upper().encode().translate(table), np.uint8)


def letters_of(genes: Array) -> str:
    return genes.tobytes().translate(bytes.maketrans(bytes(range(4)), LETTERS.encode())).decode()
