"""Short searches from a given board, for all that is worked out beside the main one."""

import numpy as np

from minmaxer.games.cogs.command import GAME
from minmaxer.games.cogs.game import Cogs
from minmaxer.games.cogs.rules import LATEST, Work, score_board
from minmaxer.jit import Array, Entry, new_record
from minmaxer.run.refining import Refiner


def _evaluate(game: Cogs, work: Work, build: Array) -> None:
    score_board(game.tables, build, work)


class Searcher:
    """Scores and improves the builds of one game, whose objective may be changed in between."""

    def __init__(self, game: Cogs, seed: int) -> None:
        self.game, self._seed, self._work = game, seed, new_record(Work)
        self._evaluate = Entry(_evaluate, game, self._work, game.start)
        self._refiner = Refiner(game, game.start, new_record(Work), GAME.defaults.auto.settings)

    def standing_of(self, build: Array) -> float:
        self._evaluate(build)
        return float(self._work.standing)

    def sums_of(self, build: Array) -> Array:
        """The four lanes, then the EXP bonus."""
        self._evaluate(build)
        return np.append(self._work.sums[LATEST], self._work.exp_bonus[LATEST])

    def polish(self, build: Array, evaluations: int) -> tuple[Array, float]:
        self._seed += 1
        return self._refiner.refine(build, self.standing_of(build), evaluations, self._seed)

    def search(self, build: Array, evaluations: int) -> tuple[Array, float]:
        self._seed += 1
        standing = self.standing_of(build)
        return self._refiner.refine(build, standing, evaluations, self._seed, restarts=True)
