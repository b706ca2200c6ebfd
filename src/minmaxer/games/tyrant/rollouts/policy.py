"""The rollout policy, which picks the player's later cards, and learns while it does.

A card's score is a sum of weights, one for each *feature*: the card together with one fact of the
board, such as the unit that it would face. The chance of a pick is the softmax of the scores. The
weights follow the policy gradient (REINFORCE; Williams, 1992).
"""

import math

import numpy as np

from minmaxer.games.tyrant.rollouts.records import Job, Scene, Trace
from minmaxer.games.tyrant.rules.state import Battle
from minmaxer.games.tyrant.rules.terms import ASSAULT, ENEMY, HAND, PLAYER
from minmaxer.games.tyrant.rules.units import in_row, row_size, smaller
from minmaxer.jit import Array, inline, kernel, whole
from minmaxer.search.chain import GOLDEN, uniform

_BITS = 14
WEIGHTS = 2**_BITS  # the features are hashed to so many
_MOST_WATCHED = 5  # units in each row of assaults
MOST_FEATURES = 6 + 2 * _MOST_WATCHED
SLOPE, SPREAD, SQUARED_LEADS = range(3)  # the rows of a gradient. The last has one number


@kernel
def pick(battle: Battle, scene: Scene, job: Job, weights: Array, explores: bool) -> int:
    """The place in the hand of the card with the best score, or if it `explores`, of any."""
    hand, odds, features = battle.sides[PLAYER], scene.odds, scene.features
    size = smaller(HAND, whole(hand.card_count) - whole(hand.played))
    best, used = 0, 0
    for place in range(size if size > 1 else 0):
        used = _list_features(battle, hand.cards[whole(hand.played) + place], features[place])
        odds[place] = 0
        for number in range(used):
            odds[place] += weights[features[place, number]]
        if odds[place] > odds[best]:
            best = place
    if not explores or size < 2:
        return best

    highest, total = odds[best], 0.0
    for place in range(size):
        odds[place] = math.exp(odds[place] - highest)
        total += odds[place]
    chosen, rest = 0, uniform(job) * total - odds[0]
    while rest > 0 and chosen < size - 1:
        chosen += 1
        rest -= odds[chosen]
    for place in range(size):
        chance = odds[place] / total
        for number in range(smaller(used, len(scene.trace) - job.traced)):
            entry: Trace = scene.trace[job.traced]
            entry.feature, entry.slope = features[place, number], (place == chosen) - chance
            entry.spread = chance * (1 - chance)
            job.traced += 1
    return chosen


@kernel
def credit(scene: Scene, start: int, end: int, lead: float, gradient: Array) -> None:
    """For the choices in that stretch of the trace, whose rollout did better by `lead`."""
    for number in range(start, end):
        entry: Trace = scene.trace[number]
        gradient[SLOPE, entry.feature] += lead * entry.slope
        gradient[SPREAD, entry.feature] += entry.spread


@kernel
def _list_features(battle: Battle, card: int, features: Array) -> int:
    ours, theirs = row_size(battle, PLAYER, ASSAULT), row_size(battle, ENEMY, ASSAULT)
    opposite, delay, neighbour = -1, -1, -1
    if ours < theirs:
        unit = in_row(battle, ENEMY, ASSAULT, ours)
        opposite, delay = whole(unit.card), whole(unit.delay)
    if ours:
        neighbour = whole(in_row(battle, PLAYER, ASSAULT, ours - 1).card)
    features[0] = _feature(card, 0, 0)
    features[1] = _feature(card, 1, battle.sides[PLAYER].played)
    features[2] = _feature(card, 2, max(-2, min(2, theirs - ours)))
    features[3] = _feature(card, 3, opposite)
    features[4] = _feature(card, 4, delay)
    features[5] = _feature(card, 5, neighbour)
    used = 6
    for side in range(2):
        for slot in range(smaller(row_size(battle, side, ASSAULT), _MOST_WATCHED)):
            features[used] = _feature(card, 6 + side, in_row(battle, side, ASSAULT, slot).card)
            used += 1
    return used


@inline
def _feature(card: int, fact: int, value: int) -> int:
    key = np.uint64((whole(card) << 20) + (fact << 16) + whole(value) + 2) * GOLDEN
    return whole((key ^ (key >> np.uint64(32))) * GOLDEN >> np.uint64(64 - _BITS))
