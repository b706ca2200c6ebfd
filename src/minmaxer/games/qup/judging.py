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


class Work:
    """A chain's samples, with those of its current and best builds, and its sampling rules."""

    sampler: Annotated[Sampler, Sampler]
    sampling: Annotated[SamplingRule, SamplingRule]
    confirming: Annotated[SamplingRule, SamplingRule]  # on samples that all chains have alike
    current: Annotated[Samples, Samples]
    trial: Annotated[Samples, Samples]
    best: Annotated[Samples, Samples]
    best_build: Annotated[Array, "i2", (LONGEST_BUILD,)]
    best_standing: Float  # when it was found. The chain may since have been told of a better one
    proposals_left: Int  # on the current stream of samples
    usual_loss: Float  # that the algorithm accepts
    score: Float  # of the current build
    trial_score: Float
    standing: Float


# The parts of `Work` that each evaluation fills anew.
SCRATCH = ("work.sampler.match", "work.sampler.wired", "work.trial")


def new_work() -> Work:
    work = new_record(Work)
    rule = work.sampling
    rule.deviation, rule.to_reject, rule.to_accept, rule.least_level = 0.15, 0.5, 1, _LEAST_LEVEL
    rule = work.confirming
    rule.deviation, rule.to_reject, rule.to_accept, rule.least_level = 0.3, 1, 2, USUAL_LEVEL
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
    sampler, rule, score = work.sampler, work.sampling, 0.0
    _renews_stream(work, chain)
    samples = recall(objective, sampler, rule, build)
    for level in range(top_level + 1):
        score = score_at(objective, sampler, rule, build, samples, level)
        if score + error_at(rule, level) < threshold:
            return score
    copy_record(samples, work.trial)
    work.standing = _standing(objective, build, work, chain)
    return score


@kernel
def score_after(
    objective: Objective, build: Array, trial: Array, work: Work, chain: Chain, threshold: float
) -> float:
    """The score of `trial`, from how it compares with the current build."""
    needed, sampler, rule = threshold - work.score, work.sampler, work.sampling
    work.usual_loss += 0.02 * (min(-needed, 10.0) - work.usual_loss)
    if _renews_stream(work, chain):
        copy_record(recall(objective, sampler, rule, build), work.current)
    samples = recall(objective, sampler, rule, trial)
    gain = gain_of(objective, sampler, rule, trial, samples, build, work.current, needed)
    work.trial_score = work.score + gain
    if work.trial_score < threshold:
        return work.trial_score

    copy_record(work.current if samples.key == work.current.key else samples, work.trial)
    if gain and needed < 0:  # or else the errors of many small gains would add up
        level = min(rule.top_level, samples.levels - 1)
        work.trial_score = max(threshold, score_at(objective, sampler, rule, trial, samples, level))
    # While few samples settle a move, only the builds that a turn begins with are ranked.
    work.standing = -math.inf
    is_precise = work.trial.is_exact or needed >= 0 or rule.top_level == _FINE_LEVEL
    if is_precise and gain > 0 and (needed >= 0 or value_of(work.trial) > chain.best):
        work.standing = _standing(objective, trial, work, chain)
    return work.trial_score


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
    value, sampler, rule = value_of(work.trial), work.sampler, work.confirming
    if value <= chain.best - _NEAR_BEST * abs(chain.best):
        return value
    level = int(math.log2(1 + chain.evaluations / _EVALUATIONS_FOR_A_SAMPLE))
    rule.top_level = max(USUAL_LEVEL, min(level, LEVELS - 1))
    samples, best = recall(objective, sampler, rule, build), work.best_build[: len(build)]
    if work.best.levels and work.best_standing == chain.best:
        gain = gain_of(objective, sampler, rule, build, samples, best, work.best, 0.0)
        if gain <= 0:
            behind = objective.scale * math.sinh(math.asinh(chain.best / objective.scale) + gain)
            return min(behind, chain.best)
        chain.best = -math.inf  # it takes the best build's place, however lucky that one was
    score_at(objective, sampler, rule, build, samples, rule.top_level)
    if value_of(samples) >= chain.best:
        copy_record(samples, work.best)
        copy(build, best)
        work.best_standing = value_of(samples)
    return value_of(samples)


@inline
def confirmed_value(objective: Objective, build: Array, work: Work) -> float:
    samples = recall(objective, work.sampler, work.confirming, build)
    score_at(objective, work.sampler, work.confirming, build, samples, _FINE_LEVEL + 1)
    return value_of(samples)
