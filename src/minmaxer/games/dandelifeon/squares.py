"""Single squares of a plane that is stored in an array. A square is one number, 32 y + x."""

from minmaxer.games.dandelifeon.model import SIZE
from minmaxer.games.dandelifeon.tables import image_of
from minmaxer.jit import Array, inline, kernel, whole
from minmaxer.jit.plane import WORDS, word_of

NOWHERE = -1


@inline
def square_at(x: int, y: int) -> int:
    return WORDS * y + x if 0 <= x < SIZE and 0 <= y < SIZE else NOWHERE


@inline
def image(symmetry: int, square: int) -> int:
    x, y = image_of(symmetry, square & 31, square >> 5)
    return WORDS * y + x


@inline
def has(words: Array, plane: int, square: int) -> bool:
    return bool(whole(words[WORDS * plane + word_of(square >> 5)]) >> (square & 31) & 1)


@inline
def put(words: Array, plane: int, square: int, is_set: bool) -> None:
    word, bit = WORDS * plane + word_of(square >> 5), 1 << (square & 31)
    words[word] = whole(words[word]) & ~bit | bit * is_set


@kernel
def nth_square(words: Array, plane: int, skipped: int) -> int:
    """Of those that are set, in reading order."""
    for y in range(SIZE):
        row = whole(words[WORDS * plane + word_of(y)])
        count = bits_in(row)
        if skipped < count:
            for _ in range(skipped):
                row &= row - 1
            return WORDS * y + bits_in((row & -row) - 1)
        skipped -= count
    return NOWHERE


@inline
def bits_in(row: int) -> int:
    count = 0
    while row:  # the compiler knows this loop, and makes one instruction of it
        row &= row - 1
        count += 1
    return count
