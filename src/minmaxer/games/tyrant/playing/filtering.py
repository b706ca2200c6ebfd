"""Finds pasts that agree with all that the player has seen: a particle filter.

It goes from one corrected turn to the next. The pasts that agreed so far are drawn anew and taken
further, and those that agree again go on. If too few do, the nearest are changed a seed at a time.
"""

from dataclasses import dataclass

import numpy as np

from minmaxer.files.errors import InputError
from minmaxer.games.tyrant.playing.replayer import Call, Pasts, Replayer
from minmaxer.games.tyrant.playing.thinking import Thinking
from minmaxer.games.tyrant.rollouts.entry import CLIMB, EXTEND
from minmaxer.games.tyrant.rollouts.pasts import DISTANCE, MATCHES
from minmaxer.games.tyrant.rollouts.sightings import ENDED
from minmaxer.jit import Array

# These are for the usual effort.
_PASTS, _CORRECTED_PASTS, _TRIES = 2048, 512, 6
_ENOUGH = 24  # pasts that agree. With fewer, so many of the others climb
_CLIMBING_TRIES, _MOST_PARTS = 80, 8  # for each part, up to so many
# Each climb is made while so many times too few pasts agree, with so many times the tries. It goes
# back over so many corrected turns, since what a board does not show may have gone wrong there.
_CLIMBS = ((1, 1), (3, 3))
_CHUNKS = 4


@dataclass(frozen=True)
class Posterior:
    """The pasts to advise from."""

    pasts: Pasts
    weights: Array  # they add up to 1
    unmatched: list[int]  # the turns at which none agreed, so that the nearest were made to


def posterior_of(replayer: Replayer, thinking: Thinking) -> Posterior:
    rng, now, since = thinking.rng, replayer.story.turn, 0
    weights = np.array([each.probability for each in replayer.enemies])
    pasts = Pasts(np.arange(len(weights)), np.zeros((len(weights), now), np.uint64))
    unmatched, settled = list[int](), [0]  # the turns to which a climb may go back
    for turn in sorted({*replayer.corrected_turns, now}):
        is_corrected = turn in replayer.corrected_turns
        rows = thinking.scaled(_CORRECTED_PASTS if is_corrected else _PASTS, _ENOUGH)
        tries = _TRIES if is_corrected else 1
        pasts = pasts[drawn(weights, rows, rng)]
        results = _run(replayer, thinking, Call(EXTEND, pasts, 0, turn, since, tries))
        distances, weights = results[:, DISTANCE], results[:, MATCHES]
        for more, turns_back in _CLIMBS:
            if np.count_nonzero(weights) >= _ENOUGH / more:
                break
            start = settled[-turns_back:][0]
            nearest = np.argsort(np.where(weights, np.inf, distances), kind="stable")[:_ENOUGH]
            nearest = nearest[weights[nearest] == 0]
            climbers = pasts[nearest]
            tries = more * thinking.scaled(_CLIMBING_TRIES * min(_MOST_PARTS, turn - start), 10)
            results = _run(replayer, thinking, Call(CLIMB, climbers, 0, turn, start, tries))
            pasts.seeds[nearest], distances[nearest] = climbers.seeds, results[:, DISTANCE]
            weights[nearest] = results[:, MATCHES]
        if not weights.any():
            unmatched.append(turn)
            settled.clear()
            nearest = np.argsort(distances, kind="stable")[: _ENOUGH // 2]
            weights[nearest] = distances[nearest] < ENDED
        if not weights.any():
            raise InputError(
                f"with these cards, the battle would have ended before turn {turn}. If it has not, "
                "correct the board of an earlier turn, or check the decks, effects and fortresses.",
                option="played",
            )
        pasts, weights, since = pasts[weights > 0], weights[weights > 0] / weights.sum(), turn
        settled.append(turn)
    return Posterior(pasts, weights, unmatched)


def drawn(weights: Array, count: int, rng: np.random.Generator) -> Array:
    """Numbers of rows, each as often as its weight asks (systematic resampling), shuffled."""
    spots = (np.arange(count) + rng.random()) / count * weights.sum()
    rows = np.minimum(np.cumsum(weights).searchsorted(spots, side="right"), len(weights) - 1)
    return rng.permutation(rows)


def _run(replayer: Replayer, thinking: Thinking, call: Call) -> Array:
    results = np.zeros((len(call.pasts), 2))
    thinking.share_out(call, _CHUNKS, lambda part, rows: replayer(part, results[rows]))
    return results
