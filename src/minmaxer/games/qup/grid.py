"""The hex grid. Cell 0 is the centre; each ring starts at its top and runs clockwise."""

import functools
import re
from typing import TypeAlias

import numpy as np

from minmaxer.files.errors import InputError, folded, unknown
from minmaxer.jit import Array

Hex: TypeAlias = tuple[int, int]  # q and r. The third coordinate is -q - r

DIRECTIONS = ("up", "up-right", "down-right", "down", "down-left", "up-left")
_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
_LINES = (f"line {name}" for name in DIRECTIONS)
SHAPES = ("neighbours", "ring 2", "own ring", "lines", "others", "self", *_LINES)
_FARTHEST = 10  # rings, of a reach that is given cell by cell


def ring(size: int) -> list[Hex]:
    cells = [(0, -size)]
    for side in range(6 * bool(size)):
        across, down = _STEPS[(side + 2) % 6]
        for _ in range(size):
            cells.append((cells[-1][0] + across, cells[-1][1] + down))
    return cells[:-1] or cells


@functools.cache
def cells_within(radius: int) -> tuple[Hex, ...]:
    return tuple(cell for size in range(radius + 1) for cell in ring(size))


def ring_of(cell: Hex) -> int:
    return max(abs(cell[0]), abs(cell[1]), abs(cell[0] + cell[1]))


def shape_named(text: str) -> str:
    if re.fullmatch(r"\s*cells([\s,]+[0-9]{1,3})+\s*", text, re.I):
        numbers = dict.fromkeys(map(int, re.findall("[0-9]+", text)))
        if max(numbers) >= len(cells_within(_FARTHEST)):
            raise InputError(f"a reach has cells up to {len(cells_within(_FARTHEST)) - 1}.")
        return " ".join(["cells", *map(str, numbers)])
    found = re.fullmatch("ring([1-9]|1[0-9]|20)", folded(text))
    for shape in (*SHAPES, *([f"ring {found[1]}"] if found else [])):
        if folded(shape) == folded(text).replace("neighbors", "neighbours"):
            return shape
    raise InputError(unknown("place", text, SHAPES))


@functools.lru_cache(maxsize=256)
def ranks(shape: str, radius: int) -> Array:
    """For a node on each cell: in which turn the shape reaches each other cell, or -1."""
    cells = cells_within(radius)
    numbers = {cell: number for number, cell in enumerate(cells)}
    table = np.full((len(cells), len(cells)), -1, np.int16)
    for number, (q, r) in enumerate(cells):
        if shape in ("own ring", "others", "named"):
            reached = ring(ring_of((q, r))) if shape == "own ring" else list(cells)
            reached = [cell for cell in reached if cell != (q, r) or shape == "named"]
        else:
            reached = [(q + x, r + y) for x, y in _offsets(shape, radius)]
        inside = [numbers[cell] for cell in reached if cell in numbers]
        table[number, inside] = range(len(inside))
    return table


def _offsets(shape: str, radius: int) -> list[Hex]:
    kind, _, detail = shape.partition(" ")
    if kind == "cells":  # as if the node stood on cell 0
        return [cells_within(_FARTHEST)[int(number)] for number in detail.split()]
    if kind in ("line", "lines"):
        steps = [_STEPS[DIRECTIONS.index(detail)]] if detail else _STEPS
        return [(x * far, y * far) for x, y in steps for far in range(1, 2 * radius + 1)]
    return ring(int(detail) if detail else int(kind == "neighbours"))
