"""The board as the engine sees it."""

import math
from typing import NamedTuple

import numpy as np

from minmaxer.games.dandelifeon import moves
from minmaxer.games.dandelifeon.front import MEMORY, NO_ANSWER, Work, offer, standing_of, worth_of
from minmaxer.games.dandelifeon.goals import new_goal
from minmaxer.games.dandelifeon.model import FEWEST_CELLS, SIZE
from minmaxer.games.dandelifeon.rules import run
from minmaxer.games.dandelifeon.squares import has, image, square_at
from minmaxer.games.dandelifeon.tables import (
    BLOCKERS,
    CELLS,
    ENVELOPE,
    SYMMETRY,
    USABLE,
    Tables,
)
from minmaxer.jit import Array, inline, kernel, whole
from minmaxer.jit.plane import WORDS, count_bits, load_plane, store_plane
from minmaxer.search.chain import Chain
from minmaxer.search.game import Searchable

# The score that guides the search. A long run is worth something even without a harvest, as it has
# many long neighbours. Blockers are limited by a build's goal, and here earn a little, or the
# search would drift to short runs that use few of them.
_FOR_MANA, _FOR_STEPS, _FOR_A_BLOCKER, _FOR_EXCESS = 60, 40, 2, 20
_MOST_REWARDED = 9

_FACTORS = np.random.SeedSequence(0).generate_state(2 * WORDS, np.uint64)


class _Fields(NamedTuple):
    """The data that `Dandelifeon` is compiled with."""

    tables: Tables
    # The rest is for the searches that take turns with annealing.
    beam_layouts: int  # for each move
    tree_tables: Tables
    starts: Array  # builds, in a random order


class Dandelifeon(_Fields, Searchable):
    """The scorer and moves of a layout, for the algorithms."""

    __slots__ = ()

    def randomize(self, build: Array, work: Work, chain: Chain) -> None:
        cells, blockers = new_goal(self.tables, work, chain)
        moves.random_start(self.tables, build, cells, blockers, chain)

    def mutate(self, build: Array, work: Work, chain: Chain) -> None:
        moves.change(self.tables, build, chain)

    def crossover(
        self, mother: Array, father: Array, child: Array, work: Work, chain: Chain
    ) -> None:
        self.copy(mother, child)
        moves.cross(self.tables, child, father, chain)

    def score(self, build: Array, work: Work, chain: Chain, threshold: float) -> float:
        key = hash_of(build, 2 * WORDS)  # the cells and the blockers
        slot = whole(key >> np.uint64(32)) % MEMORY
        if work.hashes[slot] != key or work.scores[slot] >= threshold:
            work.hashes[slot], work.scores[slot] = key, _score(self.tables, build, work)
        return float(work.scores[slot])

    def standing(self, work: Work, score: float) -> float:
        return work.standing

    def count_changes(self, build: Array, work: Work) -> int:
        return 2 * SIZE * SIZE

    def propose_change(
        self, build: Array, trial: Array, work: Work, chain: Chain, threshold: float, number: int
    ) -> float:
        """Puts a cell or a blocker on a square of the envelope, or takes it off."""
        plane, square = number % 2, square_at(number // 2 % SIZE, number // 2 // SIZE)
        if not has(build, ENVELOPE, square) or image(whole(build[SYMMETRY]), square) < square:
            return math.nan
        self.copy(build, trial)
        moves.toggle(self.tables, trial, plane, square)
        return self.score(trial, work, chain, threshold)


@inline
def hash_of(words: Array, count: int) -> np.uint64:
    total = np.uint64(1)
    for word in range(count):
        total += _FACTORS[word] * np.uint64(words[word])
    return total


@kernel
def _score(tables: Tables, build: Array, work: Work) -> float:
    """Also notes the envelope in the build, and drops the blockers outside it."""
    board, blockers = load_plane(build, CELLS), load_plane(build, BLOCKERS)
    mana, steps, envelope, _ = run(tables, board, blockers, 0)
    blockers &= envelope
    store_plane(build, BLOCKERS, blockers)
    for_cells, for_blockers = (
        load_plane(tables.planes, USABLE + CELLS),
        load_plane(tables.planes, USABLE + BLOCKERS),
    )
    store_plane(build, ENVELOPE, envelope & (for_cells | for_blockers))
    cells, placed = count_bits(board), count_bits(blockers)
    work.steps_played += steps
    rank(tables, build, work, mana, cells, placed, steps)
    worth = _FOR_MANA * mana / tables.top_mana + _FOR_STEPS * steps / tables.most_steps
    excess = max(0, placed - tables.most_blockers) + max(0, FEWEST_CELLS - cells)
    return float(worth + _FOR_A_BLOCKER * min(placed, _MOST_REWARDED) - _FOR_EXCESS * excess)


@inline
def rank(
    tables: Tables, build: Array, work: Work, mana: int, cells: int, blockers: int, steps: int
) -> None:
    work.standing = NO_ANSWER
    if mana and cells <= tables.most_cells and blockers <= tables.most_blockers:
        worth = worth_of(tables, mana, cells, steps)
        work.standing = standing_of(worth, cells, blockers, steps) / tables.worth_parts
        if worth >= work.worth:
            offer(work, build, worth, cells, blockers, steps)
