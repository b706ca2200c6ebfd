"""The board as the engine sees it."""

import math
from typing import NamedTuple

from minmaxer.games.cogs import moves
from minmaxer.games.cogs.builds import exchange, swaps_needed, within_swaps
from minmaxer.games.cogs.model import SLOTS
from minmaxer.games.cogs.rules import Work, adopt_board, adopt_swap, score_board, score_swap
from minmaxer.games.cogs.tables import NO_PIECE, Tables
from minmaxer.jit import Array, copy, inline, kernel, whole
from minmaxer.search.chain import Chain, below
from minmaxer.search.game import NO_THRESHOLD, Searchable

_WHOLE_BOARD = -1
_REARRANGE_EVERY = 64  # proposals. Each costs as much as fifteen swaps
_MOST_UNDONE = 4  # swaps, to bring a rearranged board within the limit
# Falling 1% short of a floor costs about this many percent of the score.
_STRICT, _LENIENT = 30.0, 0.4


class _Fields(NamedTuple):
    """The data that `Cogs` is compiled with."""

    tables: Tables
    start: Array  # a legal build, as near to the given board as may be


class Cogs(_Fields, Searchable):
    """The cog board's scorer and moves, for the algorithms."""

    __slots__ = ()

    def randomize(self, build: Array, work: Work, chain: Chain) -> None:
        self.copy(self.start, build)
        moves.shuffle(self.tables, build, chain)
        _keep_within_swaps(self.tables, build, self.start, chain)

    def mutate(self, build: Array, work: Work, chain: Chain) -> None:
        if self.tables.classic:
            moves.swap_with_spare(self.tables, build, chain)
        elif below(chain, 10) == 0:
            moves.rearrange(self.tables, build, chain)
        else:
            moves.swap(self.tables, build, chain)
        _keep_within_swaps(self.tables, build, self.start, chain)

    def kick(self, build: Array, work: Work, chain: Chain) -> None:
        moves.move_character(self.tables, build, chain)
        _keep_within_swaps(self.tables, build, self.start, chain)

    def crossover(
        self, mother: Array, father: Array, child: Array, work: Work, chain: Chain
    ) -> None:
        self.copy(mother, child)
        moves.cross(self.tables, mother, father, child, work.settled, chain)
        _keep_within_swaps(self.tables, child, mother, chain)

    def score(self, build: Array, work: Work, chain: Chain, threshold: float) -> float:
        work.penalty = _STRICT
        if chain.leniency:
            work.penalty *= (_LENIENT / _STRICT) ** chain.leniency
        return score_board(self.tables, build, work)

    def standing(self, work: Work, score: float) -> float:
        return work.standing

    def begin(self, build: Array, work: Work, chain: Chain) -> float:
        score = self.score(build, work, chain, NO_THRESHOLD)
        adopt_board(self.tables, build, work)
        _note_swaps(self.tables, build, work)
        return score

    def propose(
        self, build: Array, trial: Array, work: Work, chain: Chain, threshold: float
    ) -> float:
        tables = self.tables
        if below(chain, _REARRANGE_EVERY):
            work.slot, work.place = slot, place = moves.draw_swap(tables, build, chain, False)
            score = score_swap(tables, build, work, slot, place)
            if score < threshold or not tables.counts_swaps:
                return score
            # Past the limit another swap has to be undone, which is slow. So this one must gain
            # at least as much as the search is willing to lose.
            is_slight = score - work.score <= work.score - threshold and threshold > -math.inf
            is_new = build[slot] == slot and build[place] == place
            if is_slight and is_new and work.swaps == tables.most_swaps:
                return -math.inf
            copy(build, trial)
            exchange(tables, trial, slot, place)
            if within_swaps(tables, trial):
                return score
            if is_slight:
                return -math.inf
            moves.send_home(tables, trial, trial, chain)  # any slot, even the new ones
        else:
            copy(build, trial)
            moves.rearrange(tables, trial, chain)
            if threshold > -math.inf and _is_far_too_long(tables, trial):
                return -math.inf
        _keep_within_swaps(tables, trial, build, chain)
        work.slot = _WHOLE_BOARD
        return score_board(tables, trial, work)

    def commit(self, build: Array, trial: Array, work: Work) -> None:
        if work.slot == _WHOLE_BOARD:
            copy(trial, build)
            adopt_board(self.tables, build, work)
        else:
            adopt_swap(self.tables, build, work, work.slot, work.place)
            exchange(self.tables, build, work.slot, work.place)
        _note_swaps(self.tables, build, work)

    def count_changes(self, build: Array, work: Work) -> int:
        """Each slot with each place, then each Yin piece's square on each corner."""
        tables = self.tables
        squares = whole(tables.piece_start[NO_PIECE]) * tables.corner_count
        return tables.slot_count * tables.place_count + squares

    def propose_change(
        self, build: Array, trial: Array, work: Work, chain: Chain, threshold: float, number: int
    ) -> float:
        tables = self.tables
        swaps = tables.slot_count * tables.place_count
        if number >= swaps:
            piece, corner = divmod(number - swaps, tables.corner_count)
            copy(build, trial)
            moves.gather_square(tables, trial, piece, tables.corners[corner])
        else:
            slot = whole(tables.places[number // tables.place_count])
            place = whole(tables.places[number % tables.place_count])
            if place <= slot or not moves.worth_trying(tables, build, slot, place):
                return math.nan
            if not tables.counts_swaps and not moves.moves_piece(tables, build, slot, place):
                work.slot, work.place = slot, place
                return score_swap(tables, build, work, slot, place)
            copy(build, trial)
            exchange(tables, trial, slot, place)
        if not within_swaps(tables, trial):
            return math.nan
        work.slot = _WHOLE_BOARD
        return score_board(tables, trial, work)


@inline
def _note_swaps(tables: Tables, build: Array, work: Work) -> None:
    if tables.counts_swaps:
        work.swaps, work.score = swaps_needed(tables, build), work.latest_score


@inline
def _is_far_too_long(tables: Tables, build: Array) -> bool:
    return tables.counts_swaps and swaps_needed(tables, build) > tables.most_swaps + _MOST_UNDONE


@kernel
def _keep_within_swaps(tables: Tables, build: Array, fallback: Array, chain: Chain) -> None:
    """Undoes random swaps until few enough are left, or if that fails, takes `fallback`."""
    for _ in range(2 * SLOTS):
        if within_swaps(tables, build):
            return
        moves.send_home(tables, build, fallback, chain)
    copy(fallback, build)
