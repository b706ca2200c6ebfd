"""First-improvement hill climbing.

Goes through the game's single changes in turn and makes each one that improves the score. A full
pass without one ends the climb, on a local optimum.
"""

import math
from typing import Annotated, Any

from minmaxer.jit import Array, Float, Int
from minmaxer.search.agreement import note_run
from minmaxer.search.chain import Chain, beats, running
from minmaxer.search.game import Searchable, begin_from, initial_build, keep_if_best


class State:
    """The parameters of `climb`, and how far the current climb has come."""

    restarts: Int

    climbs: Int  # ended so far
    climbing: Annotated[bool, "?"]
    changes: Int
    number: Int  # of the change last tried
    failures: Int  # in a row


class Member:
    """What the current build is worth."""

    score: Float
    standing: Float


def builds_needed(state: State) -> int:
    return 2


def advance(
    game: Searchable,
    chain: Chain,
    state: State,
    best: Array,
    builds: Array,
    members: Array,
    work: Any,
) -> None:
    build, trial = builds[0], builds[1]
    current: Member = members[0]
    while running(chain):
        if not state.climbing:
            initial_build(game, chain, best, build, work)
            current.score = begin_from(game, chain, best, build, work)
            current.standing = game.standing(work, current.score)
            state.changes = game.count_changes(build, work)
            state.number = -1
            state.failures = 0
            state.climbing = True
        elif state.failures >= state.changes:
            state.climbing = False
            state.climbs += 1
            note_run(chain, current.standing)
            chain.finished = state.climbs > state.restarts
        else:
            state.number = (state.number + 1) % state.changes
            state.failures += 1
            score = game.propose_change(build, trial, work, chain, current.score, state.number)
            if math.isnan(score):
                continue
            chain.evaluations += 1
            if beats(score, current.score):
                game.commit(build, trial, work)
                current.score, current.standing = score, game.standing(work, score)
                keep_if_best(game, chain, best, build, work, score)
                state.changes = game.count_changes(build, work)
                state.failures = 0
