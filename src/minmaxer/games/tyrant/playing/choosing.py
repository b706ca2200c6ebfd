"""What each card of the hand is worth: a policy for the later cards is learnt, then measured."""

import math
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from minmaxer.games.tyrant.model import Card
from minmaxer.games.tyrant.playing.filtering import Posterior, drawn
from minmaxer.games.tyrant.playing.replayer import Call, Pasts, Replayer
from minmaxer.games.tyrant.playing.thinking import Thinking
from minmaxer.games.tyrant.rollouts.entry import (
    COLUMNS,
    LEARN,
    LOOK_AHEAD,
    MARGINS,
    POINTS,
    WEIGH,
    WINS,
)
from minmaxer.games.tyrant.rollouts.futures import CROSS_CHECKED, ROLLOUTS, SEEMING
from minmaxer.games.tyrant.rollouts.policy import SLOPE, SPREAD, SQUARED_LEADS, WEIGHTS
from minmaxer.jit import Array
from minmaxer.search.estimates import Estimate
from minmaxer.search.sequential import estimate_of

# These were set by trial. Judge a change to one by the `next` table of `benchmarks/tyrant`.
_LEARNT, _WEIGHED = 0.5, 0.8  # shares of the budget. The rest is for looking ahead
_STEP, _DAMPING = 1.0, 20.0
_BATCH = 256  # pasts between two steps
_TRIES = 2  # from each past, which has to be replayed
_CHUNKS = 8
_LOOKS, _LOOKING_TRIES = 8, 24  # battles in a batch, and trials of each card
# So weighted, the two figures of a look-ahead match what one with 200 trials gains.
_OF_SEEMING, _OF_CROSS_CHECKED = 0.45, 0.2


@dataclass(frozen=True)
class Samples:
    """The results of each choice's rollouts, added up for each past of the posterior."""

    counts: Array
    points: Array  # a column for each choice
    margins: Array
    wins: Array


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
        while story.has_later_choices and thinking.spent < _LEARNT:
            _, pasts = self._draw(thinking.scaled(_BATCH, 64))
            call = Call(LEARN, pasts, 0, story.turn, tries=_TRIES)
            gradient = sum(thinking.share_out(call, _CHUNKS, self._gradient), np.zeros((1, 1)))
            pairs = len(pasts) * _TRIES
            thinking.rollouts += 2 * pairs
            if deviation := math.sqrt(gradient[SQUARED_LEADS, 0] / pairs):
                self._weights += _STEP * gradient[SLOPE] / deviation / (gradient[SPREAD] + _DAMPING)

    def weigh(self) -> Samples:
        story, thinking, size = self._replayer.story, self._thinking, len(self._posterior.pasts)
        counts, sums = np.zeros(size), np.zeros((size, COLUMNS))
        while not counts.any() or thinking.spent < (_WEIGHED if story.has_later_choices else 1):
            rows, pasts = self._draw(thinking.scaled(_BATCH, 64))
            call = Call(WEIGH, pasts, 0, story.turn, tries=_TRIES)
            np.add.at(sums, rows, np.vstack(thinking.share_out(call, _CHUNKS, self._results)))
            np.add.at(counts, rows, _TRIES)
            thinking.rollouts += len(pasts) * _TRIES * len(story.choices)
        choices = np.arange(len(story.choices))
        return Samples(counts, *(sums[:, first + choices] for first in (POINTS, MARGINS, WINS)))

    def look_ahead(self, card: Card) -> Estimate:
        """After that card, what later advice will gain over the policy, as it sees each board."""
        story, thinking, gains = self._replayer.story, self._thinking, list[float]()
        while story.has_later_choices and (not gains or thinking.spent < 1):
            first = story.hand.index(card)
            call = Call(LOOK_AHEAD, self._draw(_LOOKS)[1], 0, story.turn, 0, _LOOKING_TRIES, first)
            results = np.vstack(thinking.share_out(call, _CHUNKS, self._results))
            mixed = (
                _OF_SEEMING * results[:, SEEMING] + _OF_CROSS_CHECKED * results[:, CROSS_CHECKED]
            )
            gains += mixed.tolist()
            # A battle that ends before the next choice has no trials, but must use up the budget.
            thinking.rollouts += int(np.maximum(_LOOKING_TRIES, results[:, ROLLOUTS]).sum())
        return estimate_of(np.array(gains or [0]))

    def _gradient(self, call: Call, rows: slice) -> Array:
        gradient = np.zeros((SQUARED_LEADS + 1, WEIGHTS))
        self._replayer(call, gradient, self._weights)
        return gradient

    def _results(self, call: Call, rows: slice) -> Array:
        results = np.zeros((len(call.pasts), COLUMNS))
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
