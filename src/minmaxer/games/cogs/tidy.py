"""Shortens a plan. The search moves every cog that it may, whether or not that helps."""

from minmaxer.games.cogs import moves
from minmaxer.games.cogs.builds import (
    BLANK,
    corner_step,
    on_board,
    place_of,
    square_at,
    swaps_needed,
)
from minmaxer.games.cogs.game import Cogs
from minmaxer.games.cogs.model import COLUMNS, SLOTS
from minmaxer.games.cogs.rules import Work, score_board
from minmaxer.games.cogs.tables import NO_PIECE, Tables
from minmaxer.jit import Array, copy, inline, kernel, whole

# A swap that gains less than this share of the score is not worth the player's time.
SWAP_PRICE = 1e-7
_MOST_GIVEN_UP = 20  # in all, as a multiple of that
SCRATCH_BUILDS = 3


def tidy(game: Cogs, best: Array, scratch: Array, work: Work, target: float) -> None:
    """Rewrites `best` to need fewer swaps, without falling below a `target` that it has reached.

    The same pattern often scores the same elsewhere on the board, nearer to where its cogs are
    now. So each position of it is tried, with all cogs that do not matter sent home.
    """
    tables = game.tables
    shifted, candidate, trial = scratch[0], scratch[1], scratch[2]
    score_board(tables, game.start, work)
    given = work.standing
    score_board(tables, best, work)
    price = SWAP_PRICE * abs(work.standing)
    lowest = max(work.standing - _MOST_GIVEN_UP * price, given)
    if work.standing >= target:
        lowest = max(lowest, target)
    fewest = swaps_needed(tables, best)
    if given >= max(lowest, work.standing - fewest * price) and _no_emptier(
        tables, game.start, best
    ):
        copy(game.start, best)
        return
    copy(best, shifted)
    for position in range(SLOTS):
        score_board(tables, shifted, work)
        if work.standing >= lowest:
            copy(shifted, candidate)
            swaps = _save_swaps(game, candidate, trial, work, price, lowest, False)
            if swaps < fewest or position == 0:
                fewest = swaps
                copy(candidate, best)
        moves.shift(tables, shifted, 1, 1 if position % COLUMNS == COLUMNS - 1 else 0)
    _save_swaps(game, best, trial, work, price, lowest, True)


@kernel
def _save_swaps(
    game: Cogs,
    build: Array,
    trial: Array,
    work: Work,
    price: float,
    lowest: float,
    thorough: bool,
) -> int:
    """Makes every exchange that saves swaps and costs less than their price. Returns those left.

    Unless `thorough`, it only tries to give each slot its first item back.
    """
    tables, start = game.tables, game.start
    score_board(tables, build, work)
    standing, swaps = work.standing, swaps_needed(tables, build)
    before = swaps + 1
    while swaps < before:
        before = swaps
        for slot in range(SLOTS):
            squares = whole(tables.piece_start[1]) if square_at(tables, start, slot) else 0
            for choice in range(-squares, tables.item_count if thorough else 1):
                if choice >= 0 and build[slot] == slot:
                    break
                copy(build, trial)
                if choice < 0:
                    _send_square_home(tables, trial, -1 - choice, slot)
                else:
                    place = choice if thorough else place_of(tables, build, slot)
                    moves.try_exchange(tables, trial, slot, place)
                saved = swaps - swaps_needed(tables, trial)
                if saved > 0 and _no_emptier(tables, trial, build):
                    score_board(tables, trial, work)
                    if work.standing >= max(lowest, standing - saved * price):
                        copy(trial, build)
                        standing, swaps = work.standing, swaps - saved
    return swaps


@kernel
def _send_square_home(tables: Tables, build: Array, number: int, corner: int) -> None:
    """Piece by piece, a square would lose its boost on the way."""
    moves.gather_square(tables, build, number, corner)
    for piece in range(NO_PIECE):
        slot = corner + corner_step(piece)
        moves.try_exchange(tables, build, slot, place_of(tables, build, slot))


@inline
def _no_emptier(tables: Tables, build: Array, other: Array) -> bool:
    """Filling a slot is worth a swap, even with a cog that the characters dwarf."""
    return on_board(tables, build, BLANK) <= on_board(tables, other, BLANK)
