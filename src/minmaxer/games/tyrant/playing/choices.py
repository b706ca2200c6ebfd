"""From the rollouts' results to what each card is worth, and how sure that is."""

import math
from dataclasses import dataclass

import numpy as np

from minmaxer.games.tyrant.estimates import with_interval
from minmaxer.games.tyrant.model import Card, Mode
from minmaxer.games.tyrant.playing.choosing import Samples
from minmaxer.jit import Array
from minmaxer.search.estimates import Estimate

_MOST_GAINED = 0.75  # of what the best card still lacks
_FEW_PASTS = 30  # with fewer, their differences say too little of the error


@dataclass(frozen=True)
class Choice:
    """A card of the hand."""

    card: Card
    score: Estimate
    win: float  # the chance of it, whatever the mode scores
    behind: Estimate  # the best card. On the same luck, this is surer than the two scores


def choices_of(cards: list[Card], samples: Samples, mode: Mode) -> list[Choice]:
    """Best first. Among cards that always win, or always lose, the margin decides."""
    counts, rollouts, top = samples.counts, samples.counts.sum(), mode.top_score
    totals = zip(samples.points.sum(axis=0), samples.margins.sum(axis=0), strict=True)
    ranking = sorted(enumerate(totals), key=lambda each: each[1], reverse=True)
    best, choices = samples.points[:, ranking[0][0]], []
    for number, _ in ranking:
        points = samples.points[:, number]
        score, behind = _mean(points, counts), _mean(best - points, counts)
        most_variance = score.value * max(0, top - score.value)
        error = score.error
        if np.count_nonzero(counts) < _FEW_PASTS:
            error = max(error, math.sqrt(most_variance / rollouts))
        tosses = most_variance / error**2 if error and most_variance else rollouts
        score, win = with_interval(score.value, error, tosses, top), samples.wins[:, number].sum()
        choices.append(Choice(cards[number], score, float(win / rollouts), behind))
    return choices


def with_look_ahead(choices: list[Choice], gain: Estimate, mode: Mode) -> list[Choice]:
    """The best card gains so much. The others' odds grow by the same factor, so the order holds."""
    low, span = mode.lowest_score, mode.top_score - mode.lowest_score
    share = (choices[0].score.value - low) / span
    if not 0 < share < 1:
        return choices
    raised = share + min(max(0.0, gain.value) / span, _MOST_GAINED * (1 - share))
    factor = raised / (1 - raised) / (share / (1 - share))

    def lifted(score: float) -> float:
        own = max(0.0, (score - low) / span)
        return low + span * factor * own / (1 + (factor - 1) * own) if own else score

    best, results = lifted(choices[0].score.value), []
    for choice in choices:
        before, value = choice.score, lifted(choice.score.value)
        own = max(0.0, (value - low) / span)
        error = math.hypot(
            before.error, gain.error * min(1, own * (1 - own) / raised / (1 - raised))
        )
        # The interval grows with the error, and keeps its shape.
        wider = error / before.error if before.error else 1
        ends = (value + wider * (end - before.value) for end in (before.low, before.high))
        lowest, highest = (min(mode.top_score, max(0.0, end)) for end in ends)
        behind = Estimate(best - value, choice.behind.error)
        win = factor * choice.win / (1 + (factor - 1) * choice.win)
        results.append(Choice(choice.card, Estimate(value, error, (lowest, highest)), win, behind))
    return results


def _mean(sums: Array, counts: Array) -> Estimate:
    """The rollouts from one past are not independent, so the error is that between the pasts."""
    mean, pasts = sums.sum() / counts.sum(), np.count_nonzero(counts)
    squares = np.square(sums - mean * counts).sum() * pasts / max(1, pasts - 1)
    return Estimate(float(mean), math.sqrt(squares) / float(counts.sum()))
