"""What the battles so far say about each card: a Bayesian ridge regression.

A deck's score, in standard deviations of one battle, is taken for a sum: a worth for each card, a
term for its size and, in ordered play, each card's haste times how early it comes. A worth or a
haste is a linear function of the card's traits, plus a part of its own. Only differences within a
heat count, and old heats fade, because a card's worth depends on the deck around it.

Proposals follow a random draw from these beliefs (Thompson, 1933), so a card is tried as often as
it may be the best.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from minmaxer.games.tyrant.building.space import Space
from minmaxer.games.tyrant.moves.traits import might, traits
from minmaxer.games.tyrant.rules.lineups import EMPTY
from minmaxer.jit import Array, Int, new_record
from minmaxer.search.noisy import Heat

_ROWS = 4096
_HALF_LIFE = 1100  # rows; a race writes about 130
_ROWS_TO_REFIT = 32
_STEPS = 20

# Standard deviations before any battle.
_OWN_WORTH, _OWN_HASTE, _SIZE, _TRAIT = 0.08, 0.06, 0.1, 0.025
_MISFIT = 0.02  # of a deck's score from the sum
_LEAST_DOUBT = 0.02
_WORTH_OF_MIGHT = 0.06
_SHUN = 100


class Counts:
    written: Int
    fitted: Int
    heats: Int


@dataclass(frozen=True)
class Notes:
    """One chain's evidence, a row for each lineup in each heat, and the fit to it."""

    counts: Counts
    lineups: Array
    holders: Array  # the first lineup of its heat
    scores: Array
    weights: Array
    heats: Array
    solution: Array
    means: Array  # of the worths, then the hastes, then the sizes
    doubts: Array
    shunned: Array  # a flag for each card


class Hunch(NamedTuple):
    worth: Array
    haste: Array


class Beliefs:
    def __init__(self, space: Space) -> None:
        self._space, cards = space, len(space.cards)
        self._traits = _TRAIT * traits(space.cards)
        self._blocks = 2 if space.in_order else 1
        blocks = [np.full(cards, each) for each in (_OWN_WORTH, _OWN_HASTE)[: self._blocks]]
        self._own = np.concatenate([*blocks, np.full(space.most + 1, _SIZE)])
        self._prior = np.zeros(len(self._own))
        self._prior[:cards] = _WORTH_OF_MIGHT * might(space.cards)

    def new_notes(self) -> Notes:
        lineups = np.zeros((2, _ROWS, self._space.fort_places.stop), np.int16)
        scores, weights, heats = np.zeros(_ROWS), np.zeros(_ROWS), np.zeros(_ROWS, np.int64)
        solution = np.zeros(len(self._own) + self._blocks * self._traits.shape[1])
        fit = solution, self._prior.copy(), self._own.copy(), np.zeros(len(self._space.cards), bool)
        return Notes(new_record(Counts), lineups[0], lineups[1], scores, weights, heats, *fit)

    def record(self, notes: Notes, heat: Heat) -> None:
        if heat.spread <= 0:
            return
        rows = (notes.counts.written + np.arange(len(heat.builds))) % _ROWS
        notes.lineups[rows], notes.holders[rows] = heat.builds, heat.builds[0]
        notes.scores[rows] = (heat.means - heat.means[0]) / np.sqrt(heat.spread)
        noise = max(0.05, heat.noise / heat.spread / 2)
        notes.weights[rows] = 1 / (noise / heat.count + _MISFIT**2)
        notes.heats[rows] = notes.counts.heats % _ROWS
        notes.counts.written += len(rows)
        notes.counts.heats += 1

    def draw(self, notes: Notes, dice: np.random.Generator, boldness: float) -> Hunch:
        if notes.counts.written - notes.counts.fitted >= _ROWS_TO_REFIT:
            self._fit(notes)
        drawn = notes.means + boldness * notes.doubts * dice.standard_normal(len(notes.means))
        cards = len(self._space.cards)
        return Hunch(
            drawn[:cards] - _SHUN * notes.shunned, drawn[(self._blocks - 1) * cards :][:cards]
        )

    def _fit(self, notes: Notes) -> None:
        written = notes.counts.fitted = notes.counts.written
        rows = min(written, _ROWS)
        weights = notes.weights[:rows] * 0.5 ** (
            (written - 1 - np.arange(rows)) % _ROWS / _HALF_LIFE
        )
        heats = notes.heats[:rows]
        heat_weights = np.bincount(heats, weights)[heats]
        row, term, amount = self._differences(notes.lineups[:rows], notes.holders[:rows])

        def predicted(means: Array) -> Array:
            return np.bincount(row, amount * means[term], rows)

        def pull(scores: Array) -> Array:
            centred = scores - np.bincount(heats, weights * scores)[heats] / heat_weights
            on_terms = np.bincount(term, amount * (weights * centred)[row], len(self._own))
            return self._gather(on_terms, self._own, self._traits)

        evidence = np.bincount(term, amount**2 * weights[row], len(self._own))
        notes.solution[:] = _conjugate_gradients(
            lambda x: x + pull(predicted(self._spread(x))),
            pull(notes.scores[:rows] - predicted(self._prior)),
            notes.solution,
            1 + self._gather(evidence, self._own**2, self._traits**2),
        )
        notes.means[:] = self._prior + self._spread(notes.solution)
        notes.doubts[:] = np.sqrt(1 / (self._own**-2 + evidence / 2) + _LEAST_DOUBT**2)

    # These use einsum, as a matrix product would wake threads that compete with the battles.

    def _spread(self, solution: Array) -> Array:
        """From the unknowns, which each have variance 1, to the worths, hastes and sizes."""
        terms = self._own * solution[: len(self._own)]
        of_traits = solution[len(self._own) :].reshape(self._blocks, -1)
        shared = np.einsum("ct,bt->bc", self._traits, of_traits).ravel()
        terms[: len(shared)] += shared
        return np.asarray(terms)

    def _gather(self, terms: Array, own: Array, table: Array) -> Array:
        """The transpose of `_spread`."""
        of_cards = terms[: self._blocks * len(table)].reshape(self._blocks, -1)
        return np.concatenate([own * terms, np.einsum("ct,bc->bt", table, of_cards).ravel()])

    def _differences(self, lineups: Array, holders: Array) -> tuple[Array, ...]:
        """A sparse matrix of rows, terms and amounts: how each lineup differs from its holder."""
        both = self._terms(lineups), self._terms(holders)
        differs = (both[0][0] != both[1][0]) | (both[0][1] != both[1][1])
        parts = []
        for sign, (terms, amounts) in zip((1, -1), both, strict=True):
            rows, places = np.nonzero(differs & (amounts != 0))
            parts.append((rows, terms[rows, places], sign * amounts[rows, places]))
        return tuple(map(np.concatenate, zip(*parts, strict=True)))

    def _terms(self, lineups: Array) -> tuple[Array, Array]:
        space, lineups = self._space, lineups.astype(np.int64)
        cards = np.hstack([lineups[:, : space.slots.stop], lineups[:, space.fort_places]])
        filled = lineups[:, space.slots] != EMPTY
        size = filled.sum(axis=1, keepdims=True)
        terms = [cards, self._blocks * len(space.cards) + size]
        amounts = [cards != EMPTY, np.ones(size.shape)]
        if space.in_order:
            order = lineups[:, space.order]
            ranks = np.take_along_axis(filled, order, 1).cumsum(axis=1)
            places = np.take_along_axis(ranks, order.argsort(axis=1), 1)
            terms.append(len(space.cards) + lineups[:, space.slots])
            amounts.append(filled * (size + 1 - 2 * places) / np.maximum(1, size))
        return np.hstack(terms), np.hstack(amounts)


def _conjugate_gradients(
    times: Callable[[Array], Array], target: Array, guess: Array, diagonal: Array
) -> Array:
    """Goes from `guess` toward the x for which `times(x)` is `target`."""
    rest = target - times(guess)
    direction, size = rest / diagonal, (rest**2 / diagonal).sum()
    for _ in range(_STEPS):
        if size < 1e-6:
            break
        image = times(direction)
        step = size / (direction * image).sum()
        guess, rest = guess + step * direction, rest - step * image
        size, before = (rest**2 / diagonal).sum(), size
        direction = rest / diagonal + size / before * direction
    return guess
