"""A game's exact method, and the share of a search that the engine gives it.

In a run that only the clock limits, it takes turns with the chains. In any other it follows them,
for an amount of work that depends on theirs alone, so that the run can be repeated.
"""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator

from minmaxer.jit import Array
from minmaxer.run.config import SearchConfig
from minmaxer.search.catalog import UNLIMITED
from minmaxer.search.chain import beats

PROVED = 1e-4  # a bound that is within this share of the score ends the search

_HEAD_START = 0.08  # seconds in which the chains find it a good build, or a tenth of the run
# Of the seconds of all threads, it may take so many and this share, but never more than the most.
_FREE_SECONDS, _SHARE, _MOST_SHARE = 1.5, 0.15, 0.8
_BRIEF_SECONDS = 1  # in a shorter run that most is less, as the answer matters more than its proof
_LEAST_WORK, _MOST_WORK = 500_000, 50_000_000  # in evaluations, when it follows the chains
_OVERTIME = 0.1  # the share of the time limit by which it may then pass it


class Prover(ABC):
    """Lowers a proved bound step by step, and may find better builds on the way."""

    def __init__(self, start: Array, bound: float) -> None:
        self.bound = bound  # no legal build has a higher standing
        self.best, self.standing = start, -math.inf  # the best build that it knows of
        self.spent = 0  # so far, in the evaluations that would have taken as long
        self.is_done = False
        self._steps = self.steps()

    @abstractmethod
    def steps(self) -> Iterator[None]:
        """Each takes a few milliseconds. Before the first, `best` is a legal build."""

    def offer(self, build: Array, standing: float) -> None:
        if beats(standing, self.standing):
            self.best, self.standing = build.copy(), standing

    def advance(self) -> None:
        try:
            next(self._steps)
        except StopIteration:
            self.is_done = True


class Proof:
    """A prover within one search."""

    def __init__(self, prover: Prover, config: SearchConfig, threads: int) -> None:
        self.prover, self._config, self._threads = prover, config, threads
        counts = (config.evaluations, config.patience)
        self._takes_turns = counts == (UNLIMITED, UNLIMITED) and config.target == math.inf
        self._seconds = 0.0
        # Whoever names an algorithm, or gives it very little to spend, wants to see what it finds.
        self.feeds = config.is_usual_method and config.evaluations >= 2 * _LEAST_WORK

    def settles(self, standing: float) -> bool:
        """Whether there is no use in searching on from a build of this standing."""
        bound = self.prover.bound
        return self.feeds and self.prover.is_done and bound - standing <= PROVED * abs(bound)

    def wants_turn(self, elapsed: float) -> bool:
        has_waited = elapsed >= min(_HEAD_START, self._config.time / 10)
        most_share = _MOST_SHARE * min(1, self._config.time / _BRIEF_SECONDS)
        is_in_turn = self._seconds < most_share * self._threads * elapsed
        return self._takes_turns and has_waited and is_in_turn and self._has_time(elapsed)

    def take_turn(self, seconds: float) -> None:
        began = time.perf_counter()
        while not self.prover.is_done and time.perf_counter() < began + seconds:
            self.prover.advance()
        self._seconds += time.perf_counter() - began

    def follow(self, evaluations: int, elapsed: float, must_stop: Callable[[], bool]) -> None:
        """Takes what is still due to it, once the chains have ended after `elapsed` seconds."""
        limit, began = self._config.time, time.perf_counter()
        if not self._takes_turns:
            limit = max(limit, elapsed + _OVERTIME * limit)
        work = min(_MOST_WORK, max(_LEAST_WORK, evaluations // 2))
        while time.perf_counter() - began < limit - elapsed and not must_stop():
            if self._takes_turns and self._has_time(elapsed):
                self.take_turn(1e-3)
            elif not (self._takes_turns or self.prover.is_done) and self.prover.spent < work:
                self.prover.advance()
            else:
                return

    def _has_time(self, elapsed: float) -> bool:
        allowed = _FREE_SECONDS + _SHARE * self._threads * elapsed
        return not self.prover.is_done and self._seconds < allowed
