"""What a game gives the algorithms."""

import math
from abc import ABC, abstractmethod
from typing import Any

from minmaxer.jit import Array, copy, inline, interface
from minmaxer.search.chain import Chain, beats

NO_THRESHOLD = -math.inf
_SAMPLED_CHANGES = 1000


@interface
class Searchable(ABC):
    """A game as the algorithms see it: its scorer and its moves. Higher scores are better.

    A *build* is one candidate: a flat array whose type and room the game chooses. `work` is
    the game's own workspace, one for each chain. Every method takes legal builds and
    leaves legal builds, and draws its random numbers from `chain`.

    `threshold` is the score that the algorithm needs. A game with a costly score may give up as
    soon as it knows that this is out of reach, and return anything lower. Each call that returns a
    score counts as one evaluation; a game that takes many samples adds the others to
    `chain.evaluations` itself.

    A game that is also a NamedTuple of numbers, arrays and records is compiled.
    """

    __slots__ = ()

    @abstractmethod
    def randomize(self, build: Array, work: Any, chain: Chain) -> None:
        """Fills `build` with a random one."""

    @abstractmethod
    def mutate(self, build: Array, work: Any, chain: Chain) -> None:
        """Makes one random change."""

    @abstractmethod
    def score(self, build: Array, work: Any, chain: Chain, threshold: float) -> float:
        """Evaluates `build` in full."""

    def standing(self, work: Any, score: float) -> float:
        """How the build just scored or committed ranks as an answer.

        It differs from the score where that holds hints or soft penalties to guide the search.
        """
        return score

    def scatter(self, build: Array, work: Any, chain: Chain, count: int) -> None:
        """Makes so many random changes."""
        for _ in range(count):
            self.mutate(build, work, chain)

    def kick(self, build: Array, work: Any, chain: Chain) -> None:
        """Makes a change to the build's outline, which pays only once the details have followed."""
        self.mutate(build, work, chain)

    def copy(self, source: Array, target: Array) -> None:
        """A game whose builds vary in length copies only the part in use."""
        copy(source, target)

    def crossover(
        self, mother: Array, father: Array, child: Array, work: Any, chain: Chain
    ) -> None:
        """Fills `child` with a mix of its parents. By default, with a mutant of one."""
        self.copy(mother, child)
        self.mutate(child, work, chain)

    # A game that can score a change faster than a whole build overrides the next three.

    def begin(self, build: Array, work: Any, chain: Chain) -> float:
        """Evaluates `build` in full, and readies `work` for changes to it."""
        return self.score(build, work, chain, NO_THRESHOLD)

    def propose(
        self, build: Array, trial: Array, work: Any, chain: Chain, threshold: float
    ) -> float:
        """The score after one random change, which is noted in `trial` or `work` and not made."""
        self.copy(build, trial)
        self.mutate(trial, work, chain)
        return self.score(trial, work, chain, threshold)

    def commit(self, build: Array, trial: Array, work: Any) -> None:
        """Makes the change last proposed."""
        self.copy(trial, build)

    # A game that can list its single changes overrides the next two. Others get a random sample.

    def count_changes(self, build: Array, work: Any) -> int:
        return _SAMPLED_CHANGES

    def propose_change(
        self, build: Array, trial: Array, work: Any, chain: Chain, threshold: float, number: int
    ) -> float:
        """Like `propose`, for the change with this number. NaN if it does not apply to `build`."""
        return self.propose(build, trial, work, chain, threshold)


@inline
def initial_build(game: Searchable, chain: Chain, best: Array, build: Array, work: Any) -> None:
    """Fills `build` with the given one if this chain has yet to try that, else a random one."""
    if chain.from_start:
        chain.from_start = False
        game.copy(best, build)
    else:
        game.randomize(build, work, chain)


@inline
def keep_if_best(
    game: Searchable, chain: Chain, best: Array, build: Array, work: Any, score: float
) -> None:
    standing = game.standing(work, score)
    if beats(standing, chain.best):
        game.copy(build, best)
        chain.best = standing
        chain.last_gain = chain.evaluations


@inline
def evaluate(
    game: Searchable, chain: Chain, best: Array, build: Array, work: Any, threshold: float
) -> float:
    """Scores `build` in full, counts that, and keeps it if it is the best yet."""
    score = game.score(build, work, chain, threshold)
    chain.evaluations += 1
    if score >= threshold:
        keep_if_best(game, chain, best, build, work, score)
    return score


@inline
def begin_from(game: Searchable, chain: Chain, best: Array, build: Array, work: Any) -> float:
    """Like `evaluate`, for a build that proposals will follow."""
    score = game.begin(build, work, chain)
    chain.evaluations += 1
    keep_if_best(game, chain, best, build, work, score)
    return score
