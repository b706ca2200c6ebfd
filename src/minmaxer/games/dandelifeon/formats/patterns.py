"""Patterns that are smaller than the board, and where on it they go."""

from collections.abc import Callable, Iterable

from minmaxer.files.errors import InputError
from minmaxer.files.messages import Words, either, say
from minmaxer.games.dandelifeon.model import FIELD, FLOWER, MIDDLE, SIZE, Layout, Square

Note = Callable[[Words], None]


def corner_for(width: int, height: int, offset: Square | None, note: Note) -> Square:
    """The square of a pattern's top left corner. `offset` is that corner's from the flower."""
    if offset:
        return MIDDLE + offset[0], MIDDLE + offset[1]
    if (width, height) != (SIZE, SIZE):
        note(say("The pattern has no position, so it is centred on the flower. {--at} moves it."))
    return MIDDLE - width // 2, MIDDLE - height // 2


def fault_of(square: Square) -> Words | None:
    """Why a pattern cannot have a block on this square."""
    if square in FIELD and square != FLOWER:
        return None
    where = "on the flower" if square == FLOWER else f"outside the {SIZE} x {SIZE} board"
    template = (
        "a cell lies {where}. Place the pattern with {--at} X,Y: its top left corner, in squares "
        "right and down from the flower, such as -9,-9.{rle}"
    )
    return say(template, where=where, rle=either(" In RLE, #CXRLE Pos=x,y does the same.", ""))


def placed(
    file: str, cells: Iterable[Square], blockers: Iterable[Square], corner: Square
) -> Layout:
    """From squares that count from the pattern's corner."""
    moved = [
        frozenset((corner[0] + x, corner[1] + y) for x, y in each) for each in (cells, blockers)
    ]
    for square in sorted(moved[0] | moved[1]):
        if fault := fault_of(square):
            raise InputError(fault, file)
    return Layout(*moved)


def beyond_the_board(file: str) -> InputError:
    return InputError(
        f"there are cells beyond the {SIZE} x {SIZE} board around the flower. Those are not "
        "modelled, so remove them.",
        file,
    )
