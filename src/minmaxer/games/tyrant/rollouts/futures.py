"""Plays a battle out from one of the player's turns."""

from minmaxer.games.tyrant.rollouts.policy import pick
from minmaxer.games.tyrant.rollouts.records import Job, Scene
from minmaxer.games.tyrant.rules.dealing import reseed, shuffle
from minmaxer.games.tyrant.rules.positions import restore, save
from minmaxer.games.tyrant.rules.scoring import margin_of, points_of
from minmaxer.games.tyrant.rules.state import Battle
from minmaxer.games.tyrant.rules.terms import ENEMY, HAND, PLAYER, RANDOM
from minmaxer.games.tyrant.rules.turn import play_turn, upkeep
from minmaxer.games.tyrant.rules.units import smaller
from minmaxer.jit import Array, inline, kernel, whole
from minmaxer.search.chain import random_bits

SEEMING, CROSS_CHECKED, ROLLOUTS = range(3)  # the columns of a look-ahead's result


@kernel
def roll_out(
    battle: Battle, scene: Scene, job: Job, weights: Array, first: int, shown: int, explores: bool
) -> float:
    """From the saved position, with that place of the hand first, and the policy after it.

    So many cards of the hand are `shown`. Returns the points, plus the margin as a small fraction.
    """
    restore(battle, battle.saved, PLAYER)
    battle.seed = job.luck
    _deal_the_unseen(battle, shown)
    _play_round(battle, first)
    while not battle.over:
        _play_round(battle, pick(battle, scene, job, weights, explores))
    return points_of(battle) + margin_of(battle)


@kernel
def look_ahead(battle: Battle, scene: Scene, job: Job, weights: Array, result: Array) -> None:
    """Plays one battle in which each later card is chosen by trials, as `next` will choose it.

    It adds up what those choices gain over the policy's. The best of some noisy means seems better
    than it is. So the gain is also told by choosing with half the trials and judging by the rest,
    which makes it seem worse (the double estimator; van Hasselt, 2010).
    """
    sums = scene.sums
    battle.seed = random_bits(job)
    _deal_the_unseen(battle, scene.known.hand_size)
    _play_round(battle, job.first)
    while not battle.over:
        usual = pick(battle, scene, job, weights, False)
        rivals = _rivals_of(battle, usual)
        for place in range(HAND):
            sums[0, place] = sums[1, place] = 0
        save(battle, battle.saved)
        for trial in range(job.tries if rivals else 0):
            job.luck = random_bits(job)
            value = roll_out(battle, scene, job, weights, usual, HAND, False)
            result[ROLLOUTS] += 1
            for place in range(HAND):
                if rivals >> place & 1:
                    other = roll_out(battle, scene, job, weights, place, HAND, False)
                    sums[trial % 2, place] += other - value
                    result[ROLLOUTS] += 1
        best = _best_place(sums, 1, 1, usual)
        result[SEEMING] += (sums[0, best] + sums[1, best]) / job.tries
        checked = sums[1, _best_place(sums, 1, 0, usual)] + sums[0, _best_place(sums, 0, 1, usual)]
        result[CROSS_CHECKED] += checked / job.tries
        restore(battle, battle.saved, PLAYER)
        battle.seed = random_bits(job)
        _play_round(battle, best)


@inline
def _rivals_of(battle: Battle, usual: int) -> int:
    """A bit for each place of the hand that has another card, and the first copy of it."""
    cards, top = battle.sides[PLAYER].cards, whole(battle.sides[PLAYER].played)
    rivals = 0
    for place in range(smaller(HAND, whole(battle.sides[PLAYER].card_count) - top)):
        card = cards[top + place]
        is_repeated = place > 0 and (card == cards[top] or card == cards[top + place - 1])
        if card != cards[top + usual] and not is_repeated:
            rivals |= 1 << place
    return rivals


@kernel
def _best_place(sums: Array, of_first: int, of_second: int, usual: int) -> int:
    best, most = usual, 0.0
    for place in range(HAND):
        gain = of_first * sums[0, place] + of_second * sums[1, place]
        if gain > most:
            best, most = place, gain
    return best


@kernel
def _deal_the_unseen(battle: Battle, shown: int) -> None:
    reseed(battle, 0)
    own, other = battle.sides[PLAYER], battle.sides[ENEMY]
    drawn = whole(own.played) + shown
    shuffle(battle, own.cards, drawn, own.card_count, whole(own.card_count) - drawn)
    if battle.decks[ENEMY].ordering == RANDOM:
        unseen = whole(other.card_count) - whole(other.played)
        shuffle(battle, other.cards, other.played, other.card_count, unseen)


@kernel
def _play_round(battle: Battle, place: int) -> None:
    """The player's turn, with that card of the hand, and the enemy's."""
    own = battle.sides[PLAYER]
    if place:
        top = whole(own.played)
        own.cards[top], own.cards[top + place] = own.cards[top + place], own.cards[top]
    while True:
        reseed(battle, battle.turn)
        play_turn(battle)
        if battle.over:
            return
        upkeep(battle)
        if battle.moving == PLAYER:
            return
