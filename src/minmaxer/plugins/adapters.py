"""A public `Game` as the engine's `Searchable`: plain or compiled, exact or noisy."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from minmaxer.jit import Array, Entry, borrowed, copy, inline, new_record, rarely, shaped
from minmaxer.plugins.dice import dice_of
from minmaxer.run.parallel_sampling import ParallelSampler
from minmaxer.search.chain import GOLDEN, Chain, random_bits
from minmaxer.search.game import NO_THRESHOLD, Searchable
from minmaxer.search.noisy import NoisyGame

_NOT_A_SCORE = (
    "the game's score is NaN or infinity. Only minus infinity is allowed, "
    "or plus infinity if lower is better."
)
_NOT_A_SAMPLE = "the game's sample is NaN or infinite."
_WALKS_IN_BUDGET = 100  # a walk to a random build is cut short, so that so many would still fit
_SPAN_BUILDS, _SPAN_SAMPLES = 4, 8
_CURRENT, _PROPOSED = range(2)


class Work(NamedTuple):
    """A chain's workspace, for a game with an exact score."""

    spare: Array
    change: Array  # the move last proposed
    scores: Array  # of the current build, and after that move
    has_met_forbidden: Array  # one flag


class _Fields(NamedTuple):
    """The data that `Compiled` is compiled with."""

    own: Any  # the public game, or its compiled stand-in
    start: Array  # flat, like every build in the engine
    shape: tuple[int, ...]
    has_randomize: bool  # of its own
    start_is_allowed: bool
    sign: float  # -1 if lower is better. In the engine, higher always is


class _Moves(Searchable):
    """Passes the engine's moves on to the public game."""

    __slots__ = ()
    own: Any
    start: Array
    shape: tuple[int, ...]

    def mutate(self, build: Array, work: Any, chain: Chain) -> None:
        borrowed(self.own).move(shaped(build, self.shape), dice_of(chain))

    def crossover(
        self, mother: Array, father: Array, child: Array, work: Any, chain: Chain
    ) -> None:
        copy(mother, child)
        borrowed(self.own).crossover(
            shaped(child, self.shape), shaped(father, self.shape), dice_of(chain)
        )


class _Exact(_Moves):
    """Passes its score on too."""

    __slots__ = ()
    has_randomize: bool
    start_is_allowed: bool
    sign: float

    def randomize(self, build: Array, work: Work, chain: Chain) -> None:
        """If random builds can be forbidden, this walks from the start along allowed ones.

        From a forbidden build, blind moves might never find their way back.
        """
        copy(self.start, build)
        steps = min(2 * len(build), (chain.horizon - chain.evaluations) // _WALKS_IN_BUDGET)
        if self.has_randomize or not work.has_met_forbidden[0]:
            borrowed(self.own).randomize(shaped(build, self.shape), dice_of(chain))
            if not (work.has_met_forbidden[0] and self.start_is_allowed and steps):
                return
            chain.evaluations += 1
            if self.score(build, work, chain, NO_THRESHOLD) > -math.inf:
                return
            copy(self.start, build)
        for _ in range(steps):
            copy(build, work.spare)
            self.mutate(build, work, chain)
            chain.evaluations += 1
            if self.score(build, work, chain, NO_THRESHOLD) == -math.inf:
                copy(work.spare, build)

    def score(self, build: Array, work: Work, chain: Chain, threshold: float) -> float:
        return _checked(
            self.sign * float(borrowed(self.own).score(shaped(build, self.shape))), work
        )


class _ByChanges(_Exact):
    """Scores a move by its change alone."""

    __slots__ = ()

    def begin(self, build: Array, work: Work, chain: Chain) -> float:
        work.scores[_CURRENT] = score = self.score(build, work, chain, NO_THRESHOLD)
        return score

    def propose(
        self, build: Array, trial: Array, work: Work, chain: Chain, threshold: float
    ) -> float:
        change = borrowed(self.own).propose_change(
            shaped(build, self.shape), borrowed(work.change), dice_of(chain)
        )
        score = float(work.scores[_CURRENT]) + self.sign * change
        if rarely(not math.isfinite(score)):
            if work.scores[_CURRENT] == -math.inf:  # no change can be counted from there
                copy(build, trial)
                borrowed(self.own).apply_change(shaped(trial, self.shape), borrowed(work.change))
                score = self.score(trial, work, chain, threshold)
            _checked(score, work)
        work.scores[_PROPOSED] = score
        return float(score)

    def commit(self, build: Array, trial: Array, work: Work) -> None:
        borrowed(self.own).apply_change(shaped(build, self.shape), borrowed(work.change))
        work.scores[_CURRENT] = work.scores[_PROPOSED]


@inline
def _checked(score: float, work: Work) -> float:
    if not math.isfinite(score):
        if score != -math.inf:
            raise ValueError(_NOT_A_SCORE)
        work.has_met_forbidden[0] = True
    return score


class Compiled(_Fields, _Exact):
    """A game with `compiled = True`."""

    __slots__ = ()


@dataclass(frozen=True)
class Plain(_Exact):
    """A game that runs interpreted."""

    own: Any
    start: Array
    shape: tuple[int, ...]
    has_randomize: bool
    start_is_allowed: bool
    sign: float


class CompiledByChanges(_Fields, _ByChanges):
    """A game with `compiled = True` and `propose_change`."""

    __slots__ = ()


class PlainByChanges(Plain, _ByChanges):
    """An interpreted game with `propose_change`."""


class Noisy(_Moves, NoisyGame):
    """A game of chance. Only its samples are compiled."""

    def __init__(self, plain: Plain, sampler: ParallelSampler) -> None:
        self.own, self.start, self.shape = plain.own, plain.start, plain.shape
        self._sampler = sampler
        builds, chain = np.tile(self.start, (_SPAN_BUILDS, 1)), new_record(Chain)
        for build in builds[1:]:
            self.randomize(build, None, chain)
        self.span = float(np.ptp(sampler(builds, 0, 0, _SPAN_SAMPLES))) or 1.0

    def randomize(self, build: Array, work: Any, chain: Chain) -> None:
        copy(self.start, build)
        borrowed(self.own).randomize(shaped(build, self.shape), dice_of(chain))

    def sample(self, builds: Array, stream: int, first: int, count: int) -> Array:
        return self._sampler(builds, stream, first, count)


@dataclass(frozen=True)
class GameSampler:
    """Takes a public game's samples, in the way of `NoisyGame.sample`."""

    game: Compiled | CompiledByChanges | Plain

    def __call__(self, builds: Array, stream: int, first: int, count: int) -> Array:
        rows = np.array(builds, self.game.start.dtype).reshape(-1, len(self.game.start))
        values = np.empty((len(rows), count))
        seeds = np.uint64(stream) + np.arange(first, first + count, dtype=np.uint64) * GOLDEN
        Entry(_take, self.game, rows, seeds, new_record(Chain), values)()
        if not np.isfinite(values).all():
            raise ValueError(_NOT_A_SAMPLE)
        return self.game.sign * values


def _take(game: Any, builds: Array, seeds: Array, record: Chain, values: Array) -> None:
    for column in range(len(seeds)):
        for row in range(len(builds)):
            record.rng = seeds[column]
            record.rng = random_bits(record)  # or one sample's numbers would be the next one's
            values[row, column] = borrowed(game.own).sample(
                shaped(builds[row], game.shape), dice_of(record)
            )
