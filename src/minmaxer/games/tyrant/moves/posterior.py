"""What the battles so far say about each card: a Bayesian ridge regression.

A deck's score, in standard deviations of one battle, is taken for a sum of *terms*: a worth for
each card, one for the deck's size and, in ordered play, each card's earliness (its gain from being
played early) times how early it comes. A worth or an earliness is a linear function of the card's
traits, plus a part of its own. Only differences within a round of battles count, and old rounds
fade, because a card's worth depends on the deck around it.

Proposals follow a random draw from the posterior (Thompson sampling, 1933), so a card is tried as
often as it may be the best.
"""

import math
from typing import Annotated, NamedTuple

import numpy as np

from minmaxer.games.tyrant.building.space import Space
from minmaxer.games.tyrant.moves.choices import Limits, size_of
from minmaxer.games.tyrant.moves.traits import prior_strength, traits
from minmaxer.games.tyrant.rules.lineups import EMPTY, FIRST_SLOT
from minmaxer.jit import Array, Int, inline, kernel, new_record, new_records, whole

_ROWS, _ENTRIES = 2048, 16384  # the sizes of two rings
_HALF_LIFE = 1100  # rows; a race writes about 130
_ROWS_TO_REFIT = 32
_STEPS = 8  # of conjugate gradients in a fit, which goes on from the last one

# Standard deviations before any battle.
_OWN_WORTH, _OWN_EARLINESS, _SIZE, _TRAIT = 0.08, 0.06, 0.1, 0.025
_MISFIT = 0.02  # of a deck's score from the sum
_LEAST_DEVIATION = 0.02
_WORTH_OF_STRENGTH = 0.06

# The rows of `Evidence.vectors`.
_SOLUTION, _REST, _DIRECTION, _IMAGE, _DIAGONAL, _TERMS, _SUMS = range(7)
_FADE = 0.5 ** (1 / _HALF_LIFE)


class Counts:
    """How much evidence has been written in all, and how much of it has been fitted."""

    rows: Int
    entries: Int
    fitted: Int


class Row:
    """One lineup's result in one round, beside that of the round's first."""

    start: Int  # its entries
    end: Int
    gain: Annotated[float, "f4"]
    weight: Annotated[float, "f4"]
    residual: Annotated[float, "f4"]  # scratch
    is_first: Annotated[bool, "?"]


class Difference:
    """By how much one term differs between a lineup and its round's first."""

    term: Annotated[int, "u2"]
    amount: Annotated[float, "f4"]


class Prior(NamedTuple):
    """What is taken for known before any battle."""

    means: Array  # of the terms: the worths, then the earlinesses, then the sizes
    deviations: Array  # of their own parts
    traits: Array  # a row for each, with a column for each card
    blocks: int  # 2 if there are earlinesses beside the worths


class Evidence(NamedTuple):
    """One climb's results, and the fit to them."""

    counts: Counts
    rows: Array
    entries: Array
    vectors: Array  # over the unknowns: the terms' own parts, then the traits' weights
    means: Array
    deviations: Array


def prior_for(space: Space) -> Prior:
    cards = len(space.cards)
    blocks = [np.full(cards, each) for each in (_OWN_WORTH, _OWN_EARLINESS)[: 1 + space.in_order]]
    deviations = np.concatenate([*blocks, np.full(space.most + 1, _SIZE)])
    means = np.zeros(len(deviations))
    means[:cards] = _WORTH_OF_STRENGTH * prior_strength(space.cards)
    return Prior(
        means, deviations, np.ascontiguousarray(_TRAIT * traits(space.cards).T), len(blocks)
    )


def new_evidence(prior: Prior) -> Evidence:
    vectors = np.zeros((_SUMS + 1, len(prior.means) + 2 * len(prior.traits)))
    records = new_record(Counts), new_records(Row, _ROWS), new_records(Difference, _ENTRIES)
    evidence = Evidence(*records, vectors, *np.zeros((2, len(prior.means))))
    forget(prior, evidence)
    return evidence


def forget(prior: Prior, evidence: Evidence) -> None:
    evidence.counts.rows = evidence.counts.entries = evidence.counts.fitted = 0
    evidence.means[:] = prior.means
    evidence.deviations[:], evidence.vectors[:] = prior.deviations, 0


@kernel
def record(
    limits: Limits, evidence: Evidence, lineups: Array, means: Array, deviation: float, noise: float
) -> None:
    """Notes a round. `means` is NaN for a lineup that sat it out.

    `deviation` is that of one battle, and `noise` the variance of a mean, in those units.
    """
    counts, cards = (
        evidence.counts,
        (len(evidence.means) - limits.most - 1) // (1 + limits.in_order),
    )
    for index in range(len(means)):
        if math.isnan(means[index]):
            continue
        row: Row = evidence.rows[counts.rows % _ROWS]
        row.start, row.is_first = counts.entries, index == 0
        row.gain, row.weight = (means[index] - means[0]) / deviation, 1 / (noise + _MISFIT**2)
        for place in range(len(lineups[0]) + 1):
            term, amount = _term(limits, lineups[index], cards, place)
            first_term, first_amount = _term(limits, lineups[0], cards, place)
            if term == first_term:
                amount, first_amount = amount - first_amount, 0.0
            _enter(evidence, term, amount)
            _enter(evidence, first_term, -first_amount)
        row.end = counts.entries
        counts.rows += 1


@kernel
def _term(limits: Limits, lineup: Array, cards: int, place: int) -> tuple[int, float]:
    """The term that a place stands for, and its factor. The place after the last is the size."""
    order = FIRST_SLOT + limits.most
    if place == len(lineup):
        return (1 + limits.in_order) * cards + size_of(limits, lineup), 1.0
    if not order <= place < order + limits.most:
        return whole(lineup[place]), 1.0 if lineup[place] != EMPTY else 0.0
    card = whole(lineup[place - limits.most])
    if card == EMPTY or not limits.in_order:
        return EMPTY, 0.0
    size, rank, at = size_of(limits, lineup), 1, order
    while lineup[at] != place - order:
        rank += lineup[FIRST_SLOT + whole(lineup[at])] != EMPTY
        at += 1
    return cards + card, (size + 1 - 2 * rank) / size


@inline
def _enter(evidence: Evidence, term: int, amount: float) -> None:
    if amount != 0:
        entry: Difference = evidence.entries[evidence.counts.entries % _ENTRIES]
        entry.term, entry.amount = term, amount
        evidence.counts.entries += 1


@kernel
def refit(prior: Prior, evidence: Evidence) -> None:
    """Solves the normal equations by preconditioned conjugate gradients, if there is news."""
    counts, vectors, terms = evidence.counts, evidence.vectors, len(prior.means)
    if counts.rows - counts.fitted < _ROWS_TO_REFIT:
        return
    counts.fitted = counts.rows
    solution, rest, direction = vectors[_SOLUTION], vectors[_REST], vectors[_DIRECTION]
    image, diagonal = vectors[_IMAGE], vectors[_DIAGONAL]

    _sum_rows(evidence, 0.0, 2)
    for term in range(terms):
        precision = prior.deviations[term] ** -2 + vectors[_SUMS, term] / 2
        evidence.deviations[term] = math.sqrt(1 / precision + _LEAST_DEVIATION**2)
    _gather(prior, evidence, diagonal, 2)

    # The first step only works out what is left to explain.
    size = 0.0
    for step in range(_STEPS + 1):
        _spread(prior, evidence, direction if step else solution, 0.0 if step else 1.0)
        _sum_rows(evidence, 0.0 if step else 1.0, 1)
        _gather(prior, evidence, image, 1)
        curvature = 0.0
        for index in range(len(image)):
            image[index] += direction[index] if step else solution[index]
            curvature += direction[index] * image[index]
        length, before, size = size / curvature if step else 0.0, size, 0.0
        for index in range(len(image)):
            solution[index] += length * direction[index]
            rest[index] = rest[index] - length * image[index] if step else -image[index]
            size += rest[index] ** 2 / (1 + diagonal[index])
        if size < 1e-6:
            break
        kept = size / before if step else 0.0
        for index in range(len(image)):
            direction[index] = rest[index] / (1 + diagonal[index]) + kept * direction[index]
    _spread(prior, evidence, solution, 1.0)
    for term in range(terms):
        evidence.means[term] = vectors[_TERMS, term]


@kernel
def _spread(prior: Prior, evidence: Evidence, unknowns: Array, of_prior: float) -> None:
    """From the unknowns, each of variance 1, to the terms."""
    terms, (count, cards) = evidence.vectors[_TERMS], prior.traits.shape
    for term in range(len(prior.means)):
        terms[term] = of_prior * prior.means[term] + prior.deviations[term] * unknowns[term]
    for block in range(prior.blocks):
        of_cards = terms[block * cards :]
        for trait in range(count):
            weight, values = unknowns[len(prior.means) + block * count + trait], prior.traits[trait]
            for card in range(cards):
                of_cards[card] += weight * values[card]


@kernel
def _gather(prior: Prior, evidence: Evidence, unknowns: Array, power: int) -> None:
    """The transpose of `_spread`, applied to the sums. With a power of 2, of its squares."""
    sums, (count, cards) = evidence.vectors[_SUMS], prior.traits.shape
    for term in range(len(prior.means)):
        unknowns[term] = sums[term] * _raised(prior.deviations[term], power)
    for block in range(prior.blocks):
        of_traits = unknowns[len(prior.means) + block * count :]
        of_traits[:count] = 0
        for card in range(cards):
            total = sums[block * cards + card]
            for trait in range(count if total else 0):
                of_traits[trait] += total * _raised(prior.traits[trait, card], power)


@kernel
def _sum_rows(evidence: Evidence, of_gain: float, power: int) -> None:
    """For each term, the weighted sum over the rows of its amount times the row's residual, which
    is centred within its round. With a power of 2, of its amount squared."""
    counts, terms, sums = evidence.counts, evidence.vectors[_TERMS], evidence.vectors[_SUMS]
    sums[:] = 0
    end, fade, total = counts.rows, 1.0, 0.0
    for number in range(counts.rows - 1, max(0, counts.rows - _ROWS) - 1, -1):
        row: Row = evidence.rows[number % _ROWS]
        if row.start < counts.entries - _ENTRIES:
            break
        residual = -of_gain * row.gain
        for index in range(row.start, row.end):
            entry: Difference = evidence.entries[np.uint64(index % _ENTRIES)]
            residual += entry.amount * terms[entry.term]
        row.residual, total, fade = residual, total + residual, fade * _FADE
        if row.is_first:
            mean = total / (end - number)
            for other in range(number + 1, end):
                row = evidence.rows[other % _ROWS]
                weight = fade * row.weight * (1.0 if power == 2 else row.residual - mean)
                for index in range(row.start, row.end):
                    entry = evidence.entries[np.uint64(index % _ENTRIES)]
                    sums[entry.term] += weight * _raised(entry.amount, power)
            end, total = number, 0.0


@inline
def _raised(value: float, power: int) -> float:
    return value * value if power == 2 else value
