"""A *past* is one way in which the battle may have gone so far: a seed for each of its parts.

Part 0 is the deal, and part t is turn t. Each ends with the next turn's upkeep, after which a
player sees the board and picks a card.
"""

import numpy as np

from minmaxer.games.tyrant.rollouts.records import Job, Scene
from minmaxer.games.tyrant.rollouts.sightings import distance_of, make_agree
from minmaxer.games.tyrant.rules.dealing import set_up
from minmaxer.games.tyrant.rules.positions import restore, save
from minmaxer.games.tyrant.rules.state import Battle
from minmaxer.games.tyrant.rules.terms import PLAYER
from minmaxer.games.tyrant.rules.turn import play_turn, upkeep
from minmaxer.jit import Array, copy, inline, kernel, whole
from minmaxer.search.chain import below, random_bits

DISTANCE, MATCHES = range(2)  # the columns of a result


@kernel
def replay(battle: Battle, scene: Scene, seeds: Array, until: int) -> None:
    """From the deal to that turn. Each board on the way is made to agree with its sightings."""
    for part in range(until):
        _play_part(battle, scene, seeds[part], part)
        if battle.over:
            return
        make_agree(battle, scene)


@kernel
def extend(
    battle: Battle, scene: Scene, job: Job, seeds: Array, result: Array, climbs: bool
) -> None:
    """Tries seeds for the parts from `job.since` to `job.until`, and keeps the best that it finds.

    Each try is a fresh one. Or if it `climbs`, it begins with the given seeds, changes one or two
    at a time, and stops once the board agrees.
    """
    replay(battle, scene, seeds, job.since)
    save(battle, battle.saved)
    trial, parts = scene.kept, job.until - job.since
    result[DISTANCE], result[MATCHES] = 2.0**60, 0
    for attempt in range(job.tries):
        copy(seeds, trial)
        if not climbs:
            for part in range(job.since, job.until):
                trial[part] = random_bits(job)
        elif attempt:
            for _ in range(1 + below(job, 2)):
                trial[job.since + below(job, parts)] = random_bits(job)
        if job.since:
            restore(battle, battle.saved, PLAYER)
        distance = 0.0
        for part in range(job.since, job.until):
            if part == 0 or not battle.over:
                _play_part(battle, scene, trial[part], part)
            distance += distance_of(battle, scene, part + 1)
        if distance <= result[DISTANCE]:
            result[DISTANCE] = distance
            copy(trial, seeds)
        result[MATCHES] += distance == 0
        if climbs and distance == 0:
            return


@kernel
def _play_part(battle: Battle, scene: Scene, seed: np.uint64, part: int) -> None:
    if part == 0:
        battle.seed = seed
        set_up(battle)
        for side in range(2):
            _put_on_top(battle, scene, side)
    else:
        battle.rng = seed
        play_turn(battle)
    if not battle.over:
        upkeep(battle)


@inline
def _put_on_top(battle: Battle, scene: Scene, side: int) -> None:
    """The cards that the side has shown, at the levels that it was dealt. The rest keep their
    order. A card that a pool has not dealt takes the place of one that has not been shown."""
    cards, count = battle.sides[side].cards, whole(battle.sides[side].card_count)
    for top in range(scene.known.counts[side]):
        wanted, found = scene.known.cards[side, top], -1
        for place in range(count - 1, top - 1, -1):
            is_kin = scene.chains[cards[place]] == scene.chains[wanted]
            if cards[place] == wanted or (is_kin and (found < 0 or cards[found] != wanted)):
                found = place
        if found < 0:
            found = count - 1
            while found > top and _is_shown_later(scene, side, top, cards[found]):
                found -= 1
            cards[found] = wanted
        for place in range(found, top, -1):
            cards[place], cards[place - 1] = cards[place - 1], cards[place]


@kernel
def _is_shown_later(scene: Scene, side: int, top: int, card: int) -> bool:
    place = top + 1
    while place < scene.known.counts[side]:
        if scene.chains[scene.known.cards[side, place]] == scene.chains[card]:
            return True
        place += 1
    return False
