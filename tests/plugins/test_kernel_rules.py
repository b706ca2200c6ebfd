import inspect
import math
import random
from random import shuffle

import numpy as np
import pytest

import minmaxer
from tests.plugins.games import CompiledBackpack

PRICES = {"apple": 3}
TABLE = np.array([1.0, 2.0, 4.0])


def run(game):
    return minmaxer.optimize(game, evaluations=300, algorithm="compound", seed=1, chains=1)


def ping(count):
    return pong(count - 1) if count else 0


def pong(count):
    return ping(count)


def parse(build):
    return int(hex(build[0]), 16)


class Recurses(CompiledBackpack):
    def score(self, build):
        return ping(3)


class RecursesThroughSelf(CompiledBackpack):
    def score(self, build):
        return self.score(build[1:]) if len(build) else 0.0


class UsesAList(CompiledBackpack):
    def score(self, build):
        return len(self.names)


class UsesAGlobalDict(CompiledBackpack):
    def score(self, build):
        return PRICES["apple"]


class WritesAnArray(CompiledBackpack):
    def move(self, build, dice):
        self.values[0] = 1


class WritesAField(CompiledBackpack):
    def move(self, build, dice):
        self.room = 1


class RollsItsOwn(CompiledBackpack):
    def move(self, build, dice):
        build[random.randrange(30)] = 1


class RollsWithNumPy(CompiledBackpack):
    def move(self, build, dice):
        build[np.random.randint(30)] = 1


class Shuffles(CompiledBackpack):
    def move(self, build, dice):
        shuffle(build)


class MixesTypes(CompiledBackpack):
    def score(self, build):
        return build if build[0] else 1.0


class CallsABadHelper(CompiledBackpack):
    def score(self, build):
        return self.inner(build)

    def inner(self, build):
        return parse(build)


class Imports(CompiledBackpack):
    def score(self, build):
        import json

        return len(json.dumps(1))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "function", "rule"),
    [
        (Recurses, ping, "call itself"),
        (RecursesThroughSelf, RecursesThroughSelf.score, "call itself"),
        (UsesAList, UsesAList.score, "names is a list"),
        (UsesAGlobalDict, UsesAGlobalDict.score, "globals must be numbers.*PRICES"),
        (WritesAnArray, WritesAnArray.move, "must not be changed"),
        (WritesAField, WritesAField.move, "must not be changed"),
        (RollsItsOwn, RollsItsOwn.move, "from the dice"),
        (RollsWithNumPy, RollsWithNumPy.move, "from the dice"),
        (Shuffles, Shuffles.move, "from the dice"),
        (MixesTypes, MixesTypes.score, "one type"),
        (CallsABadHelper, parse, "that Numba supports.*hex"),
        (Imports, Imports.score, "that Numba supports"),
    ],
)
def test_a_broken_rule_is_named_with_its_function(game, function, rule):
    with pytest.raises(minmaxer.InputError, match=rule) as caught:
        run(game())
    error, (lines, first) = caught.value, inspect.getsourcelines(function)
    assert error.cause.startswith(f"{function.__qualname__} breaks a kernel rule")
    assert (error.file, first <= error.line < first + len(lines)) == (__file__, True)
    assert len(error.cause) < 400


def weigh(game, build, bonus=1.0):
    return bonus * (game._shape[0] + build.sum())


def test_ordinary_python_compiles():
    offset = 3

    class Varied(CompiledBackpack):
        SCALE = 2

        def __init__(self):
            super().__init__()
            self._shape, self.copy = (1, 2), 5  # `copy` is also a method of the engine's games

        @property
        def half(self):
            return self.room / 2

        @staticmethod
        def twice(value):
            return 2 * value

        def part(self, build, start=0):
            return sum([TABLE[each] for each in build[start:]])

        def score(self, build):
            scratch = np.zeros(3)
            scratch[1] = max(0.0, CompiledBackpack.score(self, build))
            scratch[0] = self.part(build, start=2) + self.part(build) + self.twice(self.half)
            return math.sqrt(scratch.sum()) * self.SCALE + offset + weigh(self, build) + self.copy

        def crossover(self, build, other, dice):
            build[:5] = other[:5]

    compiled = run(Varied())
    Varied.compiled = False
    assert without_time(compiled) == without_time(run(Varied()))


def without_time(result):
    return result.score, result.solution


def test_an_index_out_of_bounds_is_an_error_and_no_crash():
    class Strays(CompiledBackpack):
        def move(self, build, dice):
            build[10**9] = 1

    with pytest.raises(IndexError):
        run(Strays())
