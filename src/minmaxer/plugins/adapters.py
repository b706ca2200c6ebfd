"""A public `Game` as the engine's: plain or compiled, exact or noisy."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from minmaxer.jit import Array, Entry, copy, new_record
from minmaxer.plugins.dice import dice_of
from minmaxer.run.spreading import Spread
from minmaxer.search.chain import GOLDEN, Chain, roll
from minmaxer.search.game import NO_BAR, Game
from minmaxer.search.noisy import NoisyGame

_NOT_A_SCORE = "the game's score is NaN or infinity. Only minus infinity is allowed."
_NOT_A_SAMPLE = "the game's sample is NaN or infinite."


class Work(NamedTuple):
    spare: Array
    has_met_illegal: Array  # one flag


class _Fields(NamedTuple):
    own: Any  # the public game, or its compiled twin
    start: Array  # flat, like every build in the engine
    shape: tuple[int, ...]
    wanders: bool  # it has no `randomize` of its own


class _Moves(Game):
    __slots__ = ()
    own: Any
    start: Array
    shape: tuple[int, ...]
    wanders: bool

    def mutate(self, build: Array, work: Any, chain: Chain) -> None:
        self.own.move(build.reshape(self.shape), dice_of(chain))

    def crossover(
        self, mother: Array, father: Array, child: Array, work: Any, chain: Chain
    ) -> None:
        copy(mother, child)
        self.own.crossover(child.reshape(self.shape), father.reshape(self.shape), dice_of(chain))


class _Exact(_Moves):
    __slots__ = ()

    def randomize(self, build: Array, work: Work, chain: Chain) -> None:
        copy(self.start, build)
        if not (self.wanders and work.has_met_illegal[0]):
            self.own.randomize(build.reshape(self.shape), dice_of(chain))
            return
        # Blind moves might never find their way back to a build that is allowed.
        for _ in range(min(2 * len(build), (chain.horizon - chain.evaluations) // 100)):
            copy(build, work.spare)
            self.mutate(build, work, chain)
            chain.evaluations += 1
            if self.score(build, work, chain, NO_BAR) == -math.inf:
                copy(work.spare, build)

    def score(self, build: Array, work: Work, chain: Chain, bar: float) -> float:
        score = float(self.own.score(build.reshape(self.shape)))
        if not math.isfinite(score):
            if score != -math.inf:
                raise ValueError(_NOT_A_SCORE)
            work.has_met_illegal[0] = True
        return score


class Compiled(_Fields, _Exact):
    __slots__ = ()


@dataclass(frozen=True)
class Plain(_Exact):
    own: Any
    start: Array
    shape: tuple[int, ...]
    wanders: bool


class Noisy(_Moves, NoisyGame):
    """Only its samples are compiled."""

    def __init__(self, plain: Plain, sampled: Compiled | Plain) -> None:
        self.own, self.start, self.shape = plain.own, plain.start, plain.shape
        self.spread = Spread(_Sampler(sampled))

    def randomize(self, build: Array, work: Any, chain: Chain) -> None:
        copy(self.start, build)
        self.own.randomize(build.reshape(self.shape), dice_of(chain))

    def sample(self, builds: Array, stream: int, first: int, count: int) -> Array:
        return self.spread(builds, stream, first, count)


@dataclass(frozen=True)
class _Sampler:
    game: Compiled | Plain

    def __call__(self, builds: Array, stream: int, first: int, count: int) -> Array:
        rows = np.array(builds, self.game.start.dtype).reshape(-1, len(self.game.start))
        values = np.empty((len(rows), count))
        numbers = np.arange(first, first + count, dtype=np.uint64)
        Entry(
            _take, self.game, rows, np.uint64(stream) + numbers * GOLDEN, new_record(Chain), values
        )()
        if not np.isfinite(values).all():
            raise ValueError(_NOT_A_SAMPLE)
        return values


def _take(game: Any, builds: Array, seeds: Array, record: Chain, values: Array) -> None:
    for column in range(len(seeds)):
        for row in range(len(builds)):
            record.dice = seeds[column]
            record.dice = roll(record)  # or one sample's rolls would be the next one's
            values[row, column] = game.own.sample(builds[row].reshape(game.shape), dice_of(record))
