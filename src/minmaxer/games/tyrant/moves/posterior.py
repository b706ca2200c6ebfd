"""What the battles so far say about each card: a Bayesian ridge regression.

A deck's score, in standard deviations of one battle, is taken for a sum: a worth for each card, a
term for its size and, in ordered play, each card's earliness (its gain from being played early)
times how early it comes. A worth or an earliness is a linear function of the card's traits, plus a
part of its own. Only differences within a round of battles count, and old rounds fade, because a
card's worth depends on the deck around it.

Proposals follow a random draw from the posterior (Thompson sampling, 1933), so a card is tried as
often as it may be the best.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from minmaxer.games.tyrant.building.space import Space
from minmaxer.games.tyrant.moves.traits import prior_strength, traits
from minmaxer.games.tyrant.rules.lineups import EMPTY
from minmaxer.jit import Array, Int, new_record
from minmaxer.search.noisy import Round

_ROWS = 4096
_HALF_LIFE = 1100  # rows; a race writes about 130
_ROWS_TO_REFIT = 32
_STEPS = 20

# Standard deviations before any battle.
_OWN_WORTH, _OWN_EARLINESS, _SIZE, _TRAIT = 0.08, 0.06, 0.1, 0.025
_MISFIT = 0.02  # of a deck's score from the sum
_LEAST_DEVIATION = 0.02
_WORTH_OF_STRENGTH = 0.06
_TABU_PENALTY = 100


class Counts:
    """How much evidence there is, and how much of it has been fitted."""

    written: Int
    fitted: Int
    rounds: Int


@dataclass(frozen=True)
class Evidence:
    """One chain's evidence, a row for each lineup in each round, and the fit to it."""

    counts: Counts
    lineups: Array
    incumbents: Array  # the first lineup of its round
    scores: Array
    weights: Array
    rounds: Array
    solution: Array
    means: Array  # of the worths, then the earlinesses, then the sizes
    deviations: Array
    tabu: Array  # a flag for each card


class PosteriorDraw(NamedTuple):
    """One guess at each card's worth, and at its gain from being played early."""

    worth: Array
    earliness: Array


class Posterior:
    """Fits the regression to a chain's evidence, and draws from it."""

    def __init__(self, space: Space) -> None:
        self._space, cards = space, len(space.cards)
        self._traits = _TRAIT * traits(space.cards)
        self._blocks = 2 if space.in_order else 1
        blocks = [np.full(cards, each) for each in (_OWN_WORTH, _OWN_EARLINESS)[: self._blocks]]
        self._own = np.concatenate([*blocks, np.full(space.most + 1, _SIZE)])
        self._prior = np.zeros(len(self._own))
        self._prior[:cards] = _WORTH_OF_STRENGTH * prior_strength(space.cards)

    def new_evidence(self) -> Evidence:
        lineups = np.zeros((2, _ROWS, self._space.fort_places.stop), np.int16)
        scores, weights, rounds = np.zeros(_ROWS), np.zeros(_ROWS), np.zeros(_ROWS, np.int64)
        solution = np.zeros(len(self._own) + self._blocks * self._traits.shape[1])
        fit = solution, self._prior.copy(), self._own.copy(), np.zeros(len(self._space.cards), bool)
        return Evidence(new_record(Counts), lineups[0], lineups[1], scores, weights, rounds, *fit)

    def record(self, evidence: Evidence, results: Round) -> None:
        if results.variance <= 0:
            return
        rows = (evidence.counts.written + np.arange(len(results.builds))) % _ROWS
        evidence.lineups[rows], evidence.incumbents[rows] = results.builds, results.builds[0]
        evidence.scores[rows] = (results.means - results.means[0]) / np.sqrt(results.variance)
        noise = max(0.05, results.gain_variance / results.variance / 2)
        evidence.weights[rows] = 1 / (noise / results.count + _MISFIT**2)
        evidence.rounds[rows] = evidence.counts.rounds % _ROWS
        evidence.counts.written += len(rows)
        evidence.counts.rounds += 1

    def draw(
        self, evidence: Evidence, rng: np.random.Generator, temperature: float
    ) -> PosteriorDraw:
        if evidence.counts.written - evidence.counts.fitted >= _ROWS_TO_REFIT:
            self._fit(evidence)
        drawn = evidence.means + temperature * evidence.deviations * rng.standard_normal(
            len(evidence.means)
        )
        cards = len(self._space.cards)
        return PosteriorDraw(
            drawn[:cards] - _TABU_PENALTY * evidence.tabu,
            drawn[(self._blocks - 1) * cards :][:cards],
        )

    def _fit(self, evidence: Evidence) -> None:
        written = evidence.counts.fitted = evidence.counts.written
        rows = min(written, _ROWS)
        weights = evidence.weights[:rows] * 0.5 ** (
            (written - 1 - np.arange(rows)) % _ROWS / _HALF_LIFE
        )
        rounds = evidence.rounds[:rows]
        round_weights = np.bincount(rounds, weights)[rounds]
        row, term, amount = self._differences(evidence.lineups[:rows], evidence.incumbents[:rows])

        def predicted(means: Array) -> Array:
            return np.bincount(row, amount * means[term], rows)

        def pull(scores: Array) -> Array:
            centred = scores - np.bincount(rounds, weights * scores)[rounds] / round_weights
            on_terms = np.bincount(term, amount * (weights * centred)[row], len(self._own))
            return self._gather(on_terms, self._own, self._traits)

        precision = np.bincount(term, amount**2 * weights[row], len(self._own))
        evidence.solution[:] = _conjugate_gradients(
            lambda x: x + pull(predicted(self._spread(x))),
            pull(evidence.scores[:rows] - predicted(self._prior)),
            evidence.solution,
            1 + self._gather(precision, self._own**2, self._traits**2),
        )
        evidence.means[:] = self._prior + self._spread(evidence.solution)
        evidence.deviations[:] = np.sqrt(1 / (self._own**-2 + precision / 2) + _LEAST_DEVIATION**2)

    # These use einsum, as a matrix product would wake threads that compete with the battles.

    def _spread(self, solution: Array) -> Array:
        """From the unknowns, each of variance 1, to the worths, earlinesses and sizes."""
        terms = self._own * solution[: len(self._own)]
        of_traits = solution[len(self._own) :].reshape(self._blocks, -1)
        shared = np.einsum("ct,bt->bc", self._traits, of_traits).ravel()
        terms[: len(shared)] += shared
        return np.asarray(terms)

    def _gather(self, terms: Array, own: Array, table: Array) -> Array:
        """The transpose of `_spread`."""
        of_cards = terms[: self._blocks * len(table)].reshape(self._blocks, -1)
        return np.concatenate([own * terms, np.einsum("ct,bc->bt", table, of_cards).ravel()])

    def _differences(self, lineups: Array, incumbents: Array) -> tuple[Array, ...]:
        """How each lineup differs from its round's first, as a sparse matrix."""
        both = self._terms(lineups), self._terms(incumbents)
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
