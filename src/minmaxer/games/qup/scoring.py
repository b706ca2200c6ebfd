"""Scores a build for the search, with as few samples as the decision needs.

Builds are compared on the same random numbers. Their samples double until it is clear whether the
gain is enough. Most moves change neither who fires whom nor the order, or lead to a wiring that was
tried a moment ago. So samples are remembered by wiring, and such a build costs none.
"""

import math
from typing import Annotated, NamedTuple

import numpy as np

from minmaxer.games.qup.match import Match, play_first, play_tree
from minmaxer.games.qup.model import SEQUENCES
from minmaxer.games.qup.tables import Tables
from minmaxer.games.qup.wiring import key_of, wire
from minmaxer.jit import Array, Float, Int, copy_record, inline, kernel

LEVELS = 11  # at level n, a build has 2**n samples
MOST_SAMPLES = 2 ** (LEVELS - 1)
_MEMORY = 2048
_ROWS = len(SEQUENCES) + 1
FLOORS = 2  # on XP and gold
# On the log scale of scores: what it costs to fall wholly short of a floor, or to be cut short.
_PENALTY = 30
_ROUNDING = 1e-9
_SCREEN_MARGIN = 0.1


class Objective(NamedTuple):
    """What the search maximizes: weights on the flips of a match, under its worst reading."""

    tables: Array  # for each reading of the rules
    ranks: Array
    tree: Array
    weights: Array  # rows over the tree's flips. The objective is the lowest, the guide the last
    short_tree: Array  # see `short_tree`. Where that does not suit, these two repeat the last
    short_weights: Array
    measure: int
    scale: float  # below it, scores are about linear
    is_screened: bool  # see `falls_short`
    conversions: Array  # for each reading, a factor and an offset that make their scores comparable
    floors: Array  # the least XP and gold, under the first reading. 0 for none
    floor_weights: Array  # over the whole tree


class Samples:
    """What the samples of one wiring have shown so far."""

    key: Annotated[np.uint64, "u8"]  # of the wiring, and of the first sample's number
    reading: Int
    levels: Int
    is_exact: Annotated[bool, "?"]
    was_cut_short: Annotated[bool, "?"]
    first_flip: Float  # what it pays. NaN until it is played
    do_all_flips_pay: Annotated[bool, "?"]
    values: Annotated[Array, "f8", (LEVELS,)]  # the objective, at each level
    guides: Annotated[Array, "f8", (LEVELS,)]
    totals: Annotated[Array, "f8", (_ROWS,)]
    earned: Annotated[Array, "f8", (FLOORS,)]
    earned_squares: Annotated[Array, "f8", (FLOORS,)]


class SamplingRule:
    """Which samples a comparison takes, and when it has enough."""

    first: Int  # the number of the first sample
    deviation: Float  # of one sample
    is_short: Annotated[bool, "?"]  # they are of the short tree
    top_level: Int
    least_level: Int  # at which a build may be accepted
    to_reject: Float  # standard errors by which the gain must be out of reach
    to_accept: Float
    blend: Float  # see `score_at`
    caution: Float  # standard errors by which a floor must be met
    barrier: Float  # the further cost of missing one at all


class Sampler:
    """A chain's means of taking samples, and its memory of them."""

    match: Annotated[Match, Match]
    wired: Annotated[np.uint64, "u8"]  # the key of the samples that `match` is wired for
    memory: Annotated[Array, Samples, (_MEMORY,)]


@kernel
def recall(
    objective: Objective, sampler: Sampler, rule: SamplingRule, build: Array, reading: int
) -> Samples:
    """The samples that are known of this build. They stay valid until the next call."""
    tables: Tables = objective.tables[reading]
    wire(tables, objective.ranks, build, sampler.match.flip)
    salt = rule.first + rule.is_short + 2 * reading
    key = sampler.wired = key_of(tables, build, sampler.match.flip, salt)
    samples: Samples = sampler.memory[(key >> np.uint64(32)) % np.uint64(_MEMORY)]
    if samples.key != key:
        samples.key, samples.reading, samples.levels, samples.is_exact = key, reading, 0, False
        samples.first_flip, samples.do_all_flips_pay = math.nan, False
    return samples


@kernel
def score_at(
    objective: Objective,
    sampler: Sampler,
    rule: SamplingRule,
    build: Array,
    samples: Samples,
    level: int,
) -> float:
    """On a log scale, since builds differ by factors, but linear up to a share of the guide.

    That smooths the cliff where a worst sequence passes 0, and leads toward large means, near
    which the best worst sequences often lie.
    """
    while samples.levels <= level and not samples.is_exact:
        if sampler.wired != samples.key:
            wire(objective.tables[samples.reading], objective.ranks, build, sampler.match.flip)
            sampler.wired = samples.key
        _double(objective, sampler.match, rule, samples)
    level = min(level, samples.levels - 1)
    scale = objective.scale + rule.blend * max(0.0, samples.guides[level])
    return math.asinh(samples.values[level] / scale) + math.log(scale / objective.scale)


@inline
def falls_short(
    objective: Objective, sampler: Sampler, samples: Samples, known: Samples, needed: float
) -> bool:
    """Whether one flip shows that the build just recalled cannot gain what is needed.

    That holds where all flips fire the same nodes, and so rise and fall together.
    """
    if not known.do_all_flips_pay or samples.levels:
        return False
    if math.isnan(samples.first_flip):
        tables, flip = objective.tables[samples.reading], sampler.match.flip
        flip.was_cut_short = False
        paid = play_first(tables, objective.tree, flip, objective.measure)
        samples.first_flip = 0.0 if flip.was_cut_short else paid
    return samples.first_flip < known.first_flip * math.exp(needed - _SCREEN_MARGIN)


@inline
def value_of(samples: Samples) -> float:
    """The objective, by all the samples that there are."""
    return float(samples.values[samples.levels - 1])


@inline
def error_at(rule: SamplingRule, level: int) -> float:
    """Of a score or a gain, roughly."""
    return rule.deviation / math.sqrt(1 << level)


@inline
def _double(objective: Objective, match: Match, rule: SamplingRule, samples: Samples) -> None:
    level, count = samples.levels, 1 << samples.levels
    tree = objective.short_tree if rule.is_short else objective.tree
    weights = objective.short_weights if rule.is_short else objective.weights
    has_floors = samples.reading == 0 and objective.floors[0] + objective.floors[1] > 0
    if count == 1:
        samples.totals[:], samples.earned[:], samples.earned_squares[:] = 0, 0, 0
        samples.was_cut_short = False
    match.flip.was_cut_short = False
    for number in range(count >> 1, count):
        play_tree(objective.tables[samples.reading], tree, match, np.uint64(rule.first + number))
        for row in range(len(weights)):
            total = 0.0
            for flip in range(len(tree)):
                total += weights[row, flip] * match.measures[objective.measure, flip]
            samples.totals[row] += total
        for floor in range(FLOORS * has_floors):
            total = 0.0
            for flip in range(len(tree)):
                total += objective.floor_weights[flip] * match.measures[1 + floor, flip]
            samples.earned[floor] += total
            samples.earned_squares[floor] += total * total
    samples.was_cut_short |= match.flip.was_cut_short
    if objective.is_screened:
        samples.first_flip = match.outcomes[0].measures[objective.measure]
        lower = min(match.measures[objective.measure, 0], match.measures[objective.measure, 1])
        samples.do_all_flips_pay = min(lower, samples.first_flip) > 0 and not samples.was_cut_short
    lowest = math.inf
    for row in range(len(weights)):
        lowest = min(lowest, samples.totals[row])
    factor = objective.conversions[samples.reading, 0]
    offset = objective.conversions[samples.reading, 1]
    value = lowest / count * factor + offset
    samples.guides[level] = samples.totals[len(weights) - 1] / count * factor + offset
    samples.levels, samples.is_exact = level + 1, level == 0 and not match.by_chance

    shortfall = _shortfall(objective, rule, samples, count) if has_floors else 0.0
    if samples.was_cut_short:  # what it paid until then says nothing
        value, shortfall, samples.guides[level] = 0.0, 1.0, 0.0
    if shortfall:
        is_sure = samples.is_exact or level >= rule.least_level
        cost = _PENALTY * shortfall + rule.barrier * is_sure
        value = objective.scale * math.sinh(math.asinh(value / objective.scale) - cost)
    samples.values[level] = value


@inline
def _shortfall(objective: Objective, rule: SamplingRule, samples: Samples, count: int) -> float:
    """The shares that are missing from the floors, added up."""
    shortfall = 0.0
    for floor in range(FLOORS):
        mean = samples.earned[floor] / count
        variance = samples.earned_squares[floor] / count - mean * mean
        # A figure that chance has no part in has a variance that is only rounding.
        error = math.sqrt(variance / count) if variance > _ROUNDING * mean * mean else 0.0
        wanted = objective.floors[floor] * (1 - _ROUNDING)
        if wanted > 0:
            shortfall += min(1.0, max(0.0, 1 - (mean - rule.caution * error) / wanted))
    return shortfall


@kernel
def gain_of(
    objective: Objective,
    sampler: Sampler,
    rule: SamplingRule,
    build: Array,
    samples: Samples,
    known_build: Array,
    known: Samples,
    needed: float,
) -> float:
    """The score of `build` less that of the known one, as far as it matters beside `needed`."""
    gain = 0.0
    # What has been sampled already costs nothing.
    level = max(0, min(samples.levels - 1, rule.top_level))
    while samples.key != known.key:
        gain = score_at(objective, sampler, rule, build, samples, level)
        gain -= score_at(objective, sampler, rule, known_build, known, level)
        if samples.is_exact and known.is_exact:
            break
        if level and gain == 0:  # the two differ only in what does not count
            key = samples.key
            copy_record(known, samples)
            samples.key = key
            break
        error = error_at(rule, level)
        is_accepted = level >= rule.least_level and gain - rule.to_accept * error > needed
        if is_accepted or gain + rule.to_reject * error < needed or level >= rule.top_level:
            break
        level += 1
    return gain
