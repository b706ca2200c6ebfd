"""Short searches from a given board, for all that is worked out beside the main one."""

import math
from collections.abc import Iterable

import numpy as np

from minmaxer.games.cogs.command import GAME
from minmaxer.games.cogs.game import Cogs
from minmaxer.games.cogs.model import SLOTS
from minmaxer.games.cogs.rules import LATEST, Work, score_board
from minmaxer.games.cogs.tables import BONUS, BUILD, EXP, FLAG, FLAGGY
from minmaxer.games.cogs.tidy import POSITIONS, SCRATCH_BUILDS, list_positions, shorten, tidy
from minmaxer.jit import Array, Entry, new_record
from minmaxer.run.refining import Refiner

_FEWEST_EVALUATIONS = 2000  # any fewer would all go to finding the temperatures


def _add_up(game: Cogs, work: Work, boards: Array, sums: Array) -> None:
    for row in range(len(boards)):
        score_board(game.tables, boards[row], work)
        for lane in range(BONUS):
            sums[row, lane] = work.sums[LATEST, lane]
        sums[row, BONUS] = work.exp_bonus[LATEST]


class Scorer:
    """Scores the boards of one game. It is for one thread at a time."""

    def __init__(self, game: Cogs) -> None:
        self.game, self._work = game, new_record(Work)
        boards, sums = np.zeros((0, SLOTS), np.uint16), np.zeros((0, BONUS + 1))
        self._add_up = Entry(_add_up, game, self._work, boards, sums)

    def standing_of(self, build: Array) -> float:
        self.sums_of(build)
        return float(self._work.standing)

    def sums_of(self, builds: Array) -> Array:
        """The four lanes, then the EXP bonus: of one build, or of each in a table of them."""
        boards = np.array(builds[..., :SLOTS], np.uint16, ndmin=2, order="C")
        sums = np.zeros((len(boards), BONUS + 1))
        self._add_up(boards, sums)
        return sums.reshape(*builds.shape[:-1], BONUS + 1)

    def totals_of(self, builds: Array) -> Array:
        """Likewise, in the order of `STATS`."""
        sums = self.sums_of(builds).T
        player_exp = sums[EXP] * (1 + sums[BONUS] / 100)
        flag_speed = sums[FLAGGY] * (sums[FLAG] + self.game.tables.side_flags)
        return np.array([sums[BUILD], sums[FLAGGY], player_exp, sums[BONUS], flag_speed]).T


class Searcher(Scorer):
    """Improves them too. Each search returns a build that is no worse, and its standing."""

    def __init__(self, game: Cogs, seed: int) -> None:
        super().__init__(game)
        self._seed = seed
        self._refiner = Refiner(game, game.start, new_record(Work), GAME.defaults.auto.settings)
        scratch = np.tile(game.start, (SCRATCH_BUILDS, 1))
        self._tidy = Entry(tidy, game, new_record(Work), scratch, scratch, game.start, 0.0)
        self._shorten = Entry(shorten, game, new_record(Work), scratch, game.start.copy())
        self._list_positions = Entry(list_positions, game, scratch, game.start)

    def polish(
        self, build: Array, evaluations: int, temperatures: tuple[float, float] = (0, 0)
    ) -> tuple[Array, float]:
        """Reheats it again and again. `temperatures` are shares of its score."""
        unit = 1 if self.game.tables.has_floors else abs(self.standing_of(build))
        hot, cold = temperatures
        return self._refine(build, evaluations, (hot * unit, cold * unit), restarts=False)

    def search(self, build: Array, evaluations: int) -> tuple[Array, float]:
        """Sets out from random boards too."""
        return self._refine(build, evaluations, (0, 0), restarts=True)

    def equals(self, build: Array, most: int, target: float = math.inf) -> list[Array]:
        """Boards that are as good, and take the fewest swaps."""
        found = np.tile(build, (most, 1))
        return list(found[: self._tidy(found, build.copy(), float(target))])

    def positions(self, build: Array) -> list[Array]:
        """The board shifted and mirrored in every way, as far as the limits let its cogs move."""
        found = np.tile(build, (POSITIONS, 1))
        self._list_positions(found, build.copy())
        return list(found)

    def shortened(self, build: Array) -> Array:
        """What is left of a board within this game's limit on swaps."""
        shortened = build.copy()
        self._shorten(shortened)
        return shortened

    def best_of(self, builds: Iterable[Array]) -> Array:
        return max(builds, key=self.standing_of)

    def _refine(
        self, build: Array, evaluations: int, temperatures: tuple[float, float], restarts: bool
    ) -> tuple[Array, float]:
        standing = self.standing_of(build)
        if evaluations < _FEWEST_EVALUATIONS:
            return build, standing
        self._seed += 1
        found = self._refiner.refine(
            build, standing, evaluations, self._seed, temperatures, restarts
        )
        return found, self.standing_of(found)
