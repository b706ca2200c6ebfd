"""A chain's RNG as the public `Dice`. Compiled and plain dice give the same numbers."""

import operator
from typing import NamedTuple

import numpy as np

from minmaxer.jit import whole
from minmaxer.jit.user_code import compiled_as
from minmaxer.plugins.game import Dice
from minmaxer.search import chain as chains
from minmaxer.search.chain import random_bits

_MOST = 2**32
_BAD_LIMIT = "dice.below takes a whole number from 1 to 2**32."
_GOLDEN, _MIX_1, _MIX_2 = map(int, (chains.GOLDEN, chains.MIX_1, chains.MIX_2))
_WORD = 2**64 - 1


class _CompiledDice(NamedTuple):
    """What `dice_of` gives in compiled code."""

    record: chains.Rng

    def below(self, limit: int) -> int:
        if not 1 <= limit <= _MOST:
            raise ValueError(_BAD_LIMIT)
        return chains.below(self.record, limit)

    def random(self) -> float:
        return whole(random_bits(self.record) >> np.uint64(11)) * 2.0**-53


class _PlainDice:
    """What it gives in Python, whose integers are several times as fast as NumPy's."""

    def __init__(self, record: chains.Rng) -> None:
        self._state = np.asarray(record)["rng"]

    def below(self, limit: int) -> int:
        if not 1 <= limit <= _MOST:
            raise ValueError(_BAD_LIMIT)
        return (self._random_bits() >> 32) * operator.index(limit) >> 32

    def random(self) -> float:
        return (self._random_bits() >> 11) * 2.0**-53

    def _random_bits(self) -> int:
        bits: int = (self._state.item() + _GOLDEN) & _WORD
        self._state[()] = bits
        bits = (bits ^ bits >> 30) * _MIX_1 & _WORD
        bits = (bits ^ bits >> 27) * _MIX_2 & _WORD
        return bits ^ bits >> 31


@compiled_as(_CompiledDice)
def dice_of(record: chains.Rng) -> Dice:
    return _PlainDice(record)
