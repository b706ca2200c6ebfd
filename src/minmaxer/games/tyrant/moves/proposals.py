"""Proposes lineups, and learns from their results. These are the moves' compiled entry points."""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from minmaxer.games.tyrant.moves.choices import Choices, key_of
from minmaxer.games.tyrant.moves.posterior import Evidence, Prior, record, refit
from minmaxer.games.tyrant.moves.steps import Draw, change, cross, deal
from minmaxer.jit import Array, copy, inline, kernel
from minmaxer.search.chain import exponential, random_bits, uniform

# What `propose` is to do.
MUTATE, DEAL, CROSS, VARY = range(4)

_SEVERAL = 0.35  # the chance of each further change in a challenger
_ANOTHER_COPY = 0.25
_MOST_CHANGES = 6
_MOST_REPEATS = 16  # variants in a row that are in the field already, before it is left short
_MOST_FAILURES = 320  # the same, while there is no challenger at all
_WORTH_OF_FUND = 0.25  # what all of it buys, on average, in the units of a card's worth
_COOLEST, _HOTTEST = 0.3, 1.2  # a draw's deviations, as a share of the posterior's

_BITS = 8  # of chance for one normal number
_NORMAL = np.array(
    [NormalDist().inv_cdf((x + 0.5) / 2**_BITS) for x in range(2**_BITS)], np.float32
)


class Proposer(NamedTuple):
    """All that the moves know before any battle."""

    choices: Choices
    prior: Prior
    learns: bool  # or else every card is as likely to be proposed as any other


def propose(
    proposer: Proposer, draw: Draw, evidence: Evidence, bonus: Array, task: int, lineups: Array
) -> int:
    """Changes the first of `lineups`, whose second is the father of a cross. Or to `VARY` it, fills
    the others with variants, all different, and returns the rows in use.

    `bonus` is added to the cards' worths.
    """
    choices, first = proposer.choices, lineups[0]
    refit(proposer.prior, evidence)
    count, repeats = 1, 0
    while repeats < (_MOST_REPEATS if count > 1 else _MOST_FAILURES):
        _sample_posterior(proposer, draw, evidence, bonus)
        if task == DEAL:
            deal(choices, draw, first)
        elif task == CROSS:
            cross(choices, draw, first, lineups[1])
        else:
            lineup = lineups[count if task == VARY else 0]
            copy(first, lineup)
            for _ in range(_MOST_CHANGES):
                change(choices, draw, lineup, _ANOTHER_COPY * proposer.learns)
                if task == MUTATE or uniform(draw.rng) > _SEVERAL:
                    break
        if task != VARY:
            break
        repeats += 1
        if _is_new(proposer, draw, lineups, count):
            count, repeats = count + 1, 0
        if count == len(lineups):
            break
    return count


def learn(
    proposer: Proposer, evidence: Evidence, lineups: Array, means: Array, spreads: Array
) -> None:
    """`means` has a column for each round, and `spreads` a row of `record`'s last two numbers."""
    for number in range(len(spreads)):
        deviation, noise = spreads[number, 0], spreads[number, 1]
        if deviation > 0:
            record(proposer.choices.limits, evidence, lineups, means[number], deviation, noise)


@inline
def _is_new(proposer: Proposer, draw: Draw, lineups: Array, row: int) -> bool:
    keys = draw.keys
    keys[0], keys[row] = (
        key_of(proposer.choices.limits, lineups[0]),
        key_of(proposer.choices.limits, lineups[row]),
    )
    first = 0
    while keys[first] != keys[row]:
        first += 1
    return first == row


@kernel
def _sample_posterior(proposer: Proposer, draw: Draw, evidence: Evidence, bonus: Array) -> None:
    choices, cards = proposer.choices, len(draw.worth)
    temperature = _COOLEST + (_HOTTEST - _COOLEST) * uniform(draw.rng)
    for block in range(proposer.prior.blocks):
        drawn, bits = draw.earliness if block else draw.worth, np.uint64(0)
        for card in range(cards):
            bits = bits >> np.uint64(_BITS) if card % (64 // _BITS) else random_bits(draw.rng)
            term, normal = block * cards + card, _NORMAL[bits % np.uint64(2**_BITS)]
            drawn[card] = evidence.means[term] + temperature * evidence.deviations[term] * normal
            if not proposer.learns:
                drawn[card] = uniform(draw.rng)
    # SP spent on one card are lost to the others.
    fund = choices.limits.fund
    rate = _WORTH_OF_FUND * exponential(draw.rng) / fund if fund and proposer.learns else 0.0
    for card in range(cards):
        draw.worth[card] += bonus[card] - rate * min(fund, choices.prices[card, 0])
