"""The one compiled entry point of `tyrant next`."""

import numpy as np

from minmaxer.games.tyrant.rollouts.futures import look_ahead, roll_out
from minmaxer.games.tyrant.rollouts.pasts import extend, replay
from minmaxer.games.tyrant.rollouts.policy import SQUARED_LEADS, credit
from minmaxer.games.tyrant.rollouts.records import Job, Scene
from minmaxer.games.tyrant.rules.battle import Arena
from minmaxer.games.tyrant.rules.positions import save
from minmaxer.games.tyrant.rules.scoring import outcome_of
from minmaxer.games.tyrant.rules.state import Battle
from minmaxer.games.tyrant.rules.terms import ENEMY, HAND, WIN
from minmaxer.jit import Array, copy_record, inline
from minmaxer.search.chain import below, random_bits

# What `work` is to do with each past.
REPLAY, EXTEND, CLIMB, LEARN, WEIGH, LOOK_AHEAD = range(6)
POINTS, MARGINS, WINS, COLUMNS = range(0, 4 * HAND, HAND)  # of `WEIGH`: one for each choice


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
        if job.task == LOOK_AHEAD:
            look_ahead(battle, scene, job, weights, results[row])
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
    shown, job.traced = scene.known.hand_size, 0
    lead = roll_out(battle, scene, job, weights, first, shown, True)
    middle = job.traced
    lead -= roll_out(battle, scene, job, weights, first, shown, True)
    credit(scene, 0, middle, lead, gradient)
    credit(scene, middle, job.traced, -lead, gradient)
    gradient[SQUARED_LEADS, 0] += lead * lead


@inline
def _weigh(battle: Battle, scene: Scene, job: Job, weights: Array, result: Array) -> None:
    for choice in range(scene.known.choice_count):
        first = scene.known.choices[choice]
        value = roll_out(battle, scene, job, weights, first, scene.known.hand_size, False)
        result[POINTS + choice] += np.floor(value)
        result[MARGINS + choice] += value - np.floor(value)
        result[WINS + choice] += outcome_of(battle) == WIN
