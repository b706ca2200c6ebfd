"""Hill climbing with compound mutations.

A step makes k mutations at once and keeps the result if it is better. k is geometric,
P(k) = (1 - p) p**(k - 1) with mean 1 / (1 - p): mostly small, but now and then large enough to
leave a local optimum. A climb that runs out of patience gives way to an independent one.
"""

from typing import Annotated, Any

from minmaxer.jit import Array, Float, Int
from minmaxer.search.agreement import note_run
from minmaxer.search.chain import Chain, beats, running, uniform
from minmaxer.search.game import NO_THRESHOLD, Searchable, evaluate, initial_build


class State:
    """The parameters of `compound`, and how far the current climb has come."""

    mutations: Float
    patience: Int
    restarts: Int

    climbs: Int  # ended so far
    climbing: Annotated[bool, "?"]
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
    another = 1.0 - 1.0 / state.mutations
    while running(chain):
        if not state.climbing:
            initial_build(game, chain, best, build, work)
            current.score = evaluate(game, chain, best, build, work, NO_THRESHOLD)
            current.standing = game.standing(work, current.score)
            state.failures = 0
            state.climbing = True
            continue

        game.copy(build, trial)
        game.mutate(trial, work, chain)
        while uniform(chain) <= another:
            game.mutate(trial, work, chain)
        score = evaluate(game, chain, best, trial, work, current.score)
        state.failures += 1
        if beats(score, current.score):
            game.copy(trial, build)
            current.score, current.standing = score, game.standing(work, score)
            state.failures = 0
        elif state.failures >= state.patience:
            state.climbing = False
            state.climbs += 1
            note_run(chain, current.standing)
            chain.finished = state.climbs > state.restarts
