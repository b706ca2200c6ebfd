"""Shortens a plan. The search moves every cog that it may, whether or not that helps."""

import math

from minmaxer.games.cogs import moves
from minmaxer.games.cogs.builds import (
    BLANK,
    corner_step,
    on_board,
    place_of,
    square_at,
    swaps_needed,
    within_swaps,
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
POSITIONS = 4 * SLOTS  # of a pattern and its mirror images


def tidy(game: Cogs, work: Work, scratch: Array, found: Array, best: Array, target: float) -> int:
    """Fills rows of `found` with boards as good as `best` that need few swaps. Returns how many.

    The same pattern often scores the same elsewhere on the board, nearer to where its cogs are
    now. So each position of it and of its mirror images is tried, with all cogs that do not matter
    sent home. None falls below a `target` that `best` has reached.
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
    is_as_good = given >= max(lowest, work.standing - swaps_needed(tables, best) * price)
    if is_as_good and _no_emptier(tables, game.start, best):
        copy(game.start, found[0])
        return 1
    count = 0
    for position in range(POSITIONS):
        _next_position(tables, best, position, shifted)
        score_board(tables, shifted, work)
        if position == 0 or work.standing >= lowest:
            copy(shifted, candidate)
            swaps = _save_swaps(game, candidate, trial, work, price, lowest, False)
            row = count if count < len(found) else _longest(tables, found)
            is_wanted = row == count or swaps < swaps_needed(tables, found[row])
            if is_wanted and within_swaps(tables, candidate):
                copy(candidate, found[row])
                count = max(count, row + 1)
    for row in range(count):
        _save_swaps(game, found[row], trial, work, price, lowest, True)
    return count


def list_positions(game: Cogs, found: Array, best: Array) -> None:
    for position in range(POSITIONS):
        copy(found[max(0, position - 1)], found[position])
        _next_position(game.tables, best, position, found[position])


@kernel
def _next_position(tables: Tables, best: Array, position: int, shifted: Array) -> None:
    """`shifted` holds `best` in the position before, and is moved on."""
    if position % SLOTS:
        moves.shift(tables, shifted, 1, 0 if position % COLUMNS else 1)
        return
    copy(best, shifted)
    for axis in range(2):
        if position // SLOTS >> axis & 1:
            _mirror(tables, shifted, axis == 0)


@kernel
def _longest(tables: Tables, builds: Array) -> int:
    longest = 0
    for row in range(len(builds)):
        if swaps_needed(tables, builds[row]) >= swaps_needed(tables, builds[longest]):
            longest = row
    return longest


def shorten(game: Cogs, work: Work, scratch: Array, build: Array) -> None:
    """Undoes the swaps that cost least to undo, until `build` keeps to the limit on swaps."""
    tables, trial, best = game.tables, scratch[0], scratch[1]
    work.penalty = 1.0
    while not within_swaps(tables, build):
        swaps, highest = swaps_needed(tables, build), -math.inf
        copy(game.start, best)
        for slot in range(SLOTS):
            copy(build, trial)
            moves.try_exchange(tables, trial, slot, place_of(tables, build, slot))
            if build[slot] != slot and swaps_needed(tables, trial) < swaps:
                score = score_board(tables, trial, work)
                if score > highest:
                    highest = score
                    copy(trial, best)
        copy(best, build)


@kernel
def _mirror(tables: Tables, build: Array, left_to_right: bool) -> None:
    """Or else top to bottom. Excogia squares move whole."""
    step = 1 if left_to_right else COLUMNS
    for corner in range(SLOTS):
        if square_at(tables, build, corner):  # mirrored twice, its pieces end up in order
            for slot in (corner, corner + COLUMNS + 1 - step):
                moves.try_exchange(tables, build, slot, slot + step)
    for slot in range(SLOTS):
        row, column = divmod(slot, COLUMNS)
        across = row * COLUMNS + COLUMNS - 1 - column
        image = across if left_to_right else SLOTS - 1 - across
        if slot < image:
            moves.try_exchange(tables, build, slot, image)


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
