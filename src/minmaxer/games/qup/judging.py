"""How many samples the search gives a move, and how it makes sure of its best build.

Most of a search is better off with many moves that are judged roughly than with a few exact ones.
The constants were set by trial. Judge a change to one by the `family` table of `benchmarks/qup`.
"""

import math
from typing import Annotated

from minmaxer.games.qup.scoring import (
    LEVELS,
    MOST_SAMPLES,
    Objective,
    Sampler,
    Samples,
    SamplingRule,
    error_at,
    falls_short,
    gain_of,
    recall,
    score_at,
    value_of,
)
from minmaxer.games.qup.tables import LONGEST_BUILD
from minmaxer.jit import Array, Float, Int, copy, copy_record, inline, kernel, new_record
from minmaxer.search.chain import Chain, below, meeting_of

# Levels of sampling: for a move, at most while annealing, for a whole score, and for a small gain.
_LEAST_LEVEL, _ROUGH_LEVEL, USUAL_LEVEL, _FINE_LEVEL = 1, 2, 5, 6
_SMALL_LOSS = 0.03  # where the algorithm accepts no more than this, the short tree will not do
_LENIENCY_TO_BLEND = 0.55  # so some coolings never do, and the others stop before their end
# With more, the search learns to exploit the luck of its few samples.
_PROPOSALS_ON_ONE_STREAM = 200

_NEAR_BEST = 0.1  # a build that seems within this share of the best is sampled beside it
_EVALUATIONS_FOR_A_SAMPLE = 600  # of those, so that a longer search tells closer builds apart


MOST_READINGS = 8  # that one search has to hold under
_FAR_ABOVE = 0.3  # a reading that scores so much more than the worst needs few samples
BARRIER = 100  # on the log scale, it puts a build that breaks a rule below all others
_Each = Annotated[Array, Samples, (MOST_READINGS,)]
_Scores = Annotated[Array, "f8", (MOST_READINGS,)]


class Work:
    """A chain's samples, with those of its current and best builds, and its sampling rules."""

    sampler: Annotated[Sampler, Sampler]
    sampling: Annotated[SamplingRule, SamplingRule]
    confirming: Annotated[SamplingRule, SamplingRule]  # on samples that all chains have alike
    current: _Each
    trial: _Each
    confirmed: _Each
    best: _Each
    best_build: Annotated[Array, "i2", (LONGEST_BUILD,)]
    best_standing: Float  # when it was found. The chain may since have been told of a better one
    proposals_left: Int  # on the current stream of samples
    usual_loss: Float  # that the algorithm accepts
    scores: _Scores  # of the current build
    trial_scores: _Scores
    worst: Int  # the reading under which the current build scores least
    standing: Float


# The parts of `Work` that each evaluation fills anew.
SCRATCH = ("work.sampler.match", "work.sampler.wired", "work.trial", "work.confirmed")


def new_work() -> Work:
    work = new_record(Work)
    rule = work.sampling
    rule.deviation, rule.to_reject, rule.to_accept, rule.least_level = 0.15, 0.5, 1, _LEAST_LEVEL
    rule.barrier = 0.1
    rule = work.confirming
    rule.deviation, rule.to_reject, rule.to_accept, rule.least_level = 0.3, 1, 2, USUAL_LEVEL
    rule.caution, rule.barrier = 2, BARRIER
    return work


@inline
def set_rule(objective: Objective, work: Work, chain: Chain) -> None:
    """For the moves to come. The colder the search, the more samples they may take."""
    rule, loss = work.sampling, work.usual_loss
    is_polishing = chain.has_met or chain.evaluations >= meeting_of(chain)
    is_climbing = loss == 0
    wanted = round(2 * math.log2(rule.deviation / max(loss, 1e-3)))
    most = _FINE_LEVEL if is_polishing or is_climbing else _ROUGH_LEVEL
    rule.top_level = max(_LEAST_LEVEL, min(wanted, most))
    rule.is_short = loss > _SMALL_LOSS
    blends = len(objective.weights) > 1 and chain.leniency > _LENIENCY_TO_BLEND
    rule.blend = blends * 1000 ** (chain.leniency - 1)


@kernel
def score_of(
    objective: Objective, build: Array, work: Work, chain: Chain, threshold: float, top_level: int
) -> float:
    """Leaves the build's samples in `work.trial`, unless the threshold is out of reach."""
    sampler, rule, lowest = work.sampler, work.sampling, math.inf
    _renews_stream(work, chain)
    for reading in range(len(objective.tables)):
        samples, score = recall(objective, sampler, rule, build, reading), 0.0
        for level in range(top_level + 1):
            score = score_at(objective, sampler, rule, build, samples, level)
            if score + error_at(rule, level) < threshold:
                return score
        copy_record(samples, work.trial[reading])
        work.trial_scores[reading], lowest = score, min(lowest, score)
    work.standing = _standing(objective, build, work, chain)
    return lowest


@kernel
def score_after(
    objective: Objective, build: Array, trial: Array, work: Work, chain: Chain, threshold: float
) -> float:
    """The score of `trial`, from how it compares with the current build.

    The worst reading goes first, as most moves fail there and then need no other.
    """
    sampler, rule, readings = work.sampler, work.sampling, len(objective.tables)
    needed = threshold - work.scores[work.worst]
    work.usual_loss += 0.02 * (min(-needed, 10.0) - work.usual_loss)
    if _renews_stream(work, chain):
        for reading in range(readings):
            copy_record(recall(objective, sampler, rule, build, reading), work.current[reading])
    lowest, is_gain, is_exact = math.inf, True, True
    for turn in range(readings):
        reading = (work.worst + turn) % readings
        before, known = work.scores[reading], work.current[reading]
        samples = recall(objective, sampler, rule, trial, reading)
        if falls_short(objective, sampler, samples, known, threshold - before):
            return threshold - 1
        gain = gain_of(objective, sampler, rule, trial, samples, build, known, threshold - before)
        score = before + gain
        if score < threshold:
            return float(score)
        copy_record(known if samples.key == known.key else samples, work.trial[reading])
        if gain and needed < 0:  # or else the errors of many small gains would add up
            level = min(rule.top_level, samples.levels - 1)
            score = max(threshold, score_at(objective, sampler, rule, trial, samples, level))
        work.trial_scores[reading], lowest = score, min(lowest, score)
        is_gain = is_gain and gain > work.scores[work.worst] - before
        is_exact = is_exact and work.trial[reading].is_exact

    # While few samples settle a move, only the builds that a turn begins with are ranked.
    work.standing = -math.inf
    is_precise = is_exact or needed >= 0 or rule.top_level == _FINE_LEVEL
    if is_precise and is_gain:
        value = value_of(work.trial[_worst_of(objective, work.trial)])
        if needed >= 0 or value > chain.best:
            work.standing = _standing(objective, trial, work, chain)
    return lowest


@inline
def adopt_trial(objective: Objective, work: Work) -> None:
    """The build that was scored last becomes the current one."""
    work.worst = 0
    for reading in range(len(objective.tables)):
        copy_record(work.trial[reading], work.current[reading])
        work.scores[reading] = work.trial_scores[reading]
        if work.scores[reading] < work.scores[work.worst]:
            work.worst = reading


@inline
def _worst_of(objective: Objective, samples: Array) -> int:
    worst = 0
    for reading in range(1, len(objective.tables)):
        if value_of(samples[reading]) < value_of(samples[worst]):
            worst = reading
    return worst


@inline
def _renews_stream(work: Work, chain: Chain) -> bool:
    work.proposals_left -= 1
    if work.proposals_left > 0:
        return False
    work.sampling.first = MOST_SAMPLES * (1 + below(chain, 2**31))
    work.proposals_left = _PROPOSALS_ON_ONE_STREAM
    return True


@kernel
def _standing(objective: Objective, build: Array, work: Work, chain: Chain) -> float:
    """A build that seems near the best yet meets that one on many more samples."""
    sampler, rule, readings = work.sampler, work.confirming, len(objective.tables)
    worst = _worst_of(objective, work.trial)
    value = value_of(work.trial[worst])
    if value <= chain.best - _NEAR_BEST * abs(chain.best):
        return value
    level = int(math.log2(1 + chain.evaluations / _EVALUATIONS_FOR_A_SAMPLE))
    top_level = rule.top_level = max(USUAL_LEVEL, min(level, LEVELS - 1))
    best = work.best_build[: len(build)]
    if work.best[0].levels and work.best_standing == chain.best:
        least = _logged(objective, value_of(work.best[_worst_of(objective, work.best)]))
        for turn in range(readings):
            known: Samples = work.best[(worst + turn) % readings]
            spare = _logged(objective, value_of(known)) - least if readings > 1 else 0.0
            samples = recall(objective, sampler, rule, build, known.reading)
            gain = spare + gain_of(objective, sampler, rule, build, samples, best, known, -spare)
            if gain <= 0:
                behind = objective.scale * math.sinh(_logged(objective, chain.best) + gain)
                return min(behind, chain.best)
        chain.best = -math.inf  # it takes the best build's place, however lucky that one was
    for turn in range(readings):
        reading = (worst + turn) % readings
        samples = recall(objective, sampler, rule, build, reading)
        spare = score_at(objective, sampler, rule, build, samples, USUAL_LEVEL)
        if turn == 0 or spare - _logged(objective, value) < _FAR_ABOVE:
            score_at(objective, sampler, rule, build, samples, top_level)
        value = min(value, value_of(samples)) if turn else value_of(samples)
        copy_record(samples, work.confirmed[reading])
    if value >= chain.best:
        for reading in range(readings):
            copy_record(work.confirmed[reading], work.best[reading])
        copy(build, best)
        work.best_standing = value
    return value


@inline
def _logged(objective: Objective, value: float) -> float:
    return math.asinh(value / objective.scale)


@inline
def confirmed_value(objective: Objective, build: Array, work: Work) -> float:
    lowest = math.inf
    for reading in range(len(objective.tables)):
        samples = recall(objective, work.sampler, work.confirming, build, reading)
        score_at(objective, work.sampler, work.confirming, build, samples, _FINE_LEVEL + 1)
        lowest = min(lowest, value_of(samples))
    return lowest
