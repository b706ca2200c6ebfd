"""Rollouts from a past, and the one compiled entry point of `tyrant next`."""

import numpy as np

from minmaxer.games.tyrant.rollouts.pasts import extend, replay
from minmaxer.games.tyrant.rollouts.policy import SQUARED_LEADS, credit, pick
from minmaxer.games.tyrant.rollouts.records import Job, Scene
from minmaxer.games.tyrant.rules.battle import Arena
from minmaxer.games.tyrant.rules.dealing import reseed, shuffle
from minmaxer.games.tyrant.rules.positions import restore, save
from minmaxer.games.tyrant.rules.scoring import margin_of, points_of
from minmaxer.games.tyrant.rules.state import Battle
from minmaxer.games.tyrant.rules.terms import ENEMY, HAND, PLAYER, RANDOM
from minmaxer.games.tyrant.rules.turn import play_turn, upkeep
from minmaxer.jit import Array, copy_record, inline, kernel, whole
from minmaxer.search.chain import below, random_bits

# What `work` is to do with each past.
REPLAY, EXTEND, CLIMB, LEARN, WEIGH = range(5)
POINTS, MARGINS = 0, HAND  # the first of `WEIGH`'s columns, of which each choice has one


def work(
    arena: Arena,
    scene: Scene,
    job: Job,
    enemies: Array,
    seeds: Array,
    weights: Array,
    results: Array,
) -> None:
    """Each past has an enemy, a row of seeds and a row of results. `LEARN`'s is one gradient."""
    battle = arena.battle
    for row in range(len(seeds)):
        copy_record(arena.enemies[enemies[row]], battle.decks[ENEMY])
        if job.task in (EXTEND, CLIMB):
            extend(battle, scene, job, seeds[row], results[row], job.task == CLIMB)
            continue
        replay(battle, scene, seeds[row], job.until)
        if job.task == REPLAY or battle.over:
            continue
        save(battle, battle.saved)
        for _ in range(job.tries):
            job.luck = random_bits(job)
            if job.task == LEARN:
                _learn(battle, scene, job, weights, results)
            else:
                _weigh(battle, scene, job, weights, results[row])


@inline
def _learn(battle: Battle, scene: Scene, job: Job, weights: Array, gradient: Array) -> None:
    """Two rollouts have the same luck, so what sets them apart is their choices."""
    first = scene.known.choices[below(job, scene.known.choice_count)]
    job.traced = 0
    lead = _roll_out(battle, scene, job, weights, first, True)
    middle = job.traced
    lead -= _roll_out(battle, scene, job, weights, first, True)
    credit(scene, 0, middle, lead, gradient)
    credit(scene, middle, job.traced, -lead, gradient)
    gradient[SQUARED_LEADS, 0] += lead * lead


@inline
def _weigh(battle: Battle, scene: Scene, job: Job, weights: Array, result: Array) -> None:
    for choice in range(scene.known.choice_count):
        value = _roll_out(battle, scene, job, weights, scene.known.choices[choice], False)
        result[POINTS + choice] += np.floor(value)
        result[MARGINS + choice] += value - np.floor(value)


@kernel
def _roll_out(
    battle: Battle, scene: Scene, job: Job, weights: Array, first: int, explores: bool
) -> float:
    """From the saved position, with that place of the hand first. Returns points and margin."""
    restore(battle, battle.saved, PLAYER)
    battle.seed = job.luck
    reseed(battle, 0)
    own, other = battle.sides[PLAYER], battle.sides[ENEMY]
    drawn = whole(own.played) + scene.known.hand_size
    shuffle(battle, own.cards, drawn, own.card_count, whole(own.card_count) - drawn)
    if battle.decks[ENEMY].ordering == RANDOM:
        unseen = whole(other.card_count) - whole(other.played)
        shuffle(battle, other.cards, other.played, other.card_count, unseen)
    place = first
    while True:
        if place:
            top = whole(own.played)
            own.cards[top], own.cards[top + place] = own.cards[top + place], own.cards[top]
        reseed(battle, battle.turn)
        play_turn(battle)
        if battle.over:
            return points_of(battle) + margin_of(battle)
        upkeep(battle)
        place = pick(battle, scene, job, weights, explores) if battle.moving == PLAYER else 0
