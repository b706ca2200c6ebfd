"""What each card of the hand is worth: a policy for the later cards is learnt, then measured."""

import math
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from minmaxer.games.tyrant.playing.filtering import Posterior, drawn
from minmaxer.games.tyrant.playing.replayer import Call, Pasts, Replayer
from minmaxer.games.tyrant.playing.thinking import Thinking
from minmaxer.games.tyrant.rollouts.entry import LEARN, MARGINS, POINTS, WEIGH
from minmaxer.games.tyrant.rollouts.policy import SLOPE, SPREAD, SQUARED_LEADS, WEIGHTS
from minmaxer.games.tyrant.rules.terms import HAND
from minmaxer.jit import Array

# These were set by trial. Judge a change to one by the `next` table of `benchmarks/tyrant`.
_LEARNING_SHARE = 0.55
_STEP, _DAMPING = 1.0, 20.0
_BATCH = 256  # pasts between two steps
_TRIES = 2  # from each past, which has to be replayed
_CHUNKS = 8


@dataclass(frozen=True)
class Samples:
    """The results of each choice's rollouts, added up for each past of the posterior."""

    counts: Array
    points: Array  # a column for each choice
    margins: Array


class Chooser:
    """Plays the battle out from the pasts of a posterior."""

    def __init__(self, replayer: Replayer, posterior: Posterior, thinking: Thinking) -> None:
        self._replayer, self._posterior, self._thinking = replayer, posterior, thinking
        self._weights = np.zeros(WEIGHTS)
        looks: dict[Hashable, int] = {}
        groups = np.array([looks.setdefault(x.appearance, len(looks)) for x in replayer.enemies])
        # The board cannot tell the decks of a group apart, so any of them may go with a past.
        odds = np.array([each.probability for each in replayer.enemies])
        self._groups, self._odds = groups, odds / np.bincount(groups, odds)[groups]

    def enemy_probabilities(self) -> Array:
        if not self._replayer.corrected_turns:
            return np.array([each.probability for each in self._replayer.enemies])
        groups = self._groups[self._posterior.pasts.enemies]
        shares = np.bincount(groups, self._posterior.weights, len(self._groups))
        probabilities: Array = shares[self._groups] * self._odds
        return probabilities

    def learn(self) -> None:
        """Each step is the gradient, scaled by how much each weight could change the choices."""
        story, thinking = self._replayer.story, self._thinking
        if len({*story.hand, *story.undrawn}) < 2 or len(story.hand + tuple(story.undrawn)) < 3:
            return  # no later turn has a choice
        while thinking.spent < _LEARNING_SHARE:
            _, pasts = self._draw(thinking.scaled(_BATCH, 64))
            call = Call(LEARN, pasts, 0, story.turn, tries=_TRIES)
            gradient = sum(thinking.share_out(call, _CHUNKS, self._gradient), np.zeros((1, 1)))
            pairs = len(pasts) * _TRIES
            thinking.rollouts += 2 * pairs
            if deviation := math.sqrt(gradient[SQUARED_LEADS, 0] / pairs):
                self._weights += _STEP * gradient[SLOPE] / deviation / (gradient[SPREAD] + _DAMPING)

    def weigh(self) -> Samples:
        story, thinking, size = self._replayer.story, self._thinking, len(self._posterior.pasts)
        counts, sums = np.zeros(size), np.zeros((size, 2 * HAND))
        while not counts.any() or thinking.spent < 1:
            rows, pasts = self._draw(thinking.scaled(_BATCH, 64))
            call = Call(WEIGH, pasts, 0, story.turn, tries=_TRIES)
            np.add.at(sums, rows, np.vstack(thinking.share_out(call, _CHUNKS, self._results)))
            np.add.at(counts, rows, _TRIES)
            thinking.rollouts += len(pasts) * _TRIES * len(story.choices)
        choices = np.arange(len(story.choices))
        return Samples(counts, sums[:, POINTS + choices], sums[:, MARGINS + choices])

    def _gradient(self, call: Call, rows: slice) -> Array:
        gradient = np.zeros((SQUARED_LEADS + 1, WEIGHTS))
        self._replayer(call, gradient, self._weights)
        return gradient

    def _results(self, call: Call, rows: slice) -> Array:
        results = np.zeros((len(call.pasts), 2 * HAND))
        self._replayer(call, results, self._weights)
        return results

    def _draw(self, count: int) -> tuple[Array, Pasts]:
        rng = self._thinking.rng
        rows = drawn(self._posterior.weights, count, rng)
        pasts = self._posterior.pasts[rows]
        order = np.argsort(self._groups, kind="stable")
        # Each group's odds add up to 1, so group g has the stretch from g to g + 1.
        spots = self._groups[pasts.enemies] + rng.uniform(1e-9, 1 - 1e-9, count)
        return rows, Pasts(order[np.cumsum(self._odds[order]).searchsorted(spots)], pasts.seeds)
