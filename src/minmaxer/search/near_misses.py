"""Lets annealing propose again the moves that were accepted of late, or nearly so.

When it is cold, almost all random moves are hopeless, and the few that are not stay so for a while.
This is a candidate list that needs no help from the game: a move follows from the state of the RNG,
so it is that state which is remembered.
"""

from typing import Annotated

import numpy as np

from minmaxer.jit import Array, Float, Int, inline
from minmaxer.search.chain import Chain

# These were set by trial. Judge a change to one by the `quality` table of `benchmarks/own_games`.
_REMEMBERED, _FEWEST = 4096, 256
_COMMON = 0.1  # where a larger share of the moves are near misses, none need be remembered
_NEAR = 3  # times the loss that would have been accepted
RUN = 64  # moves. Replays and fresh ones take turns in runs, which the processor can foresee


class NearMisses:
    """The states of the RNG that led to such moves."""

    replays: Float  # the share of moves that are taken from them
    noted: Int
    noted_before: Int  # this stage
    replayed: Int  # the place of the last one
    states: Annotated[Array, "u8", (_REMEMBERED,)]


@inline
def replays_in_a_run(misses: NearMisses) -> int:
    return round(misses.replays * RUN) if misses.noted_before >= _FEWEST else 0


@inline
def before_move(misses: NearMisses, chain: Chain, is_replayed: bool) -> np.uint64:
    """Returns the state of the chain's own RNG."""
    own = chain.rng
    if is_replayed:
        following = misses.replayed + 1
        misses.replayed = following if following < min(misses.noted, _REMEMBERED) else 0
        chain.rng = misses.states[np.uint64(misses.replayed)]
    return own


@inline
def after_move(
    misses: NearMisses, chain: Chain, is_replayed: bool, own: np.uint64, loss: float, slack: float
) -> None:
    if is_replayed:
        chain.rng = own
    elif misses.replays and loss != 0 and loss < _NEAR * slack:
        misses.states[np.uint64(misses.noted % _REMEMBERED)] = own
        misses.noted += 1


@inline
def end_stage(misses: NearMisses, fresh_moves: int) -> None:
    if misses.noted - misses.noted_before > _COMMON * fresh_moves:
        misses.noted = 0
    misses.noted_before = misses.noted
