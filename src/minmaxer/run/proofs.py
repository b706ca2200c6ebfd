"""A game's exact method, which the engine runs beside the search."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator

from minmaxer.jit import Array
from minmaxer.search.chain import beats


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
