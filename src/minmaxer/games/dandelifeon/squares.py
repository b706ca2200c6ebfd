"""Single squares of a plane that is stored in an array. A square is one number, 32 y + x."""

import numpy as np

from minmaxer.games.dandelifeon.model import SIZE
from minmaxer.games.dandelifeon.tables import image_of
from minmaxer.jit import Array, inline, kernel, whole
from minmaxer.jit.plane import WORDS, bit_of, square_of

NOWHERE = -1
_BITS = np.array([bit_of(x, y) for y in range(SIZE) for x in range(32)], np.uint16)


@inline
def square_at(x: int, y: int) -> int:
    return 32 * y + x if 0 <= x < SIZE and 0 <= y < SIZE else NOWHERE


@inline
def image(symmetry: int, square: int) -> int:
    x, y = image_of(symmetry, square & 31, square >> 5)
    return 32 * y + x


@inline
def has(words: Array, plane: int, square: int) -> bool:
    bit = whole(_BITS[square])
    return bool(whole(words[WORDS * plane + (bit >> 5)]) >> (bit & 31) & 1)


@inline
def put(words: Array, plane: int, square: int, is_set: bool) -> None:
    word, bit = WORDS * plane + (whole(_BITS[square]) >> 5), 1 << (whole(_BITS[square]) & 31)
    words[word] = whole(words[word]) & ~bit | bit * is_set


@kernel
def nth_square(words: Array, plane: int, skipped: int) -> int:
    """Of those that are set, in the order of their bits."""
    for number in range(WORDS):
        word = whole(words[WORDS * plane + number])
        count = _bits_in(word)
        if skipped < count:
            for _ in range(skipped):
                word &= word - 1
            x, y = square_of(32 * number + lowest_bit(word))
            return 32 * y + x
        skipped -= count
    return NOWHERE


@inline
def lowest_bit(word: int) -> int:
    return _bits_in((word & -word) - 1)


@inline
def _bits_in(row: int) -> int:
    count = 0
    while row:  # the compiler knows this loop, and makes one instruction of it
        row &= row - 1
        count += 1
    return count
