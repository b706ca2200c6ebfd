"""Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983).

A change that loses d is accepted with probability exp(-d / T), the Metropolis rule. Here the
largest acceptable loss is drawn first, which is the same thing and lets a costly scorer stop early.

The search goes in stages, each at one temperature. `schedule` decides how long and how hot each
stage is, and which build it sets out from.
"""

import math
from typing import Any

from minmaxer.jit import Array, Float, spliced
from minmaxer.search import schedule
from minmaxer.search.chain import Chain, exponential, running
from minmaxer.search.game import Searchable, begin_from, keep_if_best
from minmaxer.search.schedule import ARCHIVE_SIZE, Schedule

_CURRENT, _TRIAL = ARCHIVE_SIZE, ARCHIVE_SIZE + 1  # the rows of `builds` after the archive


class State(Schedule):
    """The schedule, and what the current build is worth."""

    score: Float
    standing: Float


class Member:
    """What a build in the archive is worth."""

    standing: Float


def builds_needed(state: State) -> int:
    return ARCHIVE_SIZE + 2


def advance(
    game: Searchable,
    chain: Chain,
    state: State,
    best: Array,
    builds: Array,
    members: Array,
    work: Any,
) -> None:
    build, trial = builds[_CURRENT], builds[_TRIAL]
    while running(chain):
        length = schedule.stage_length(chain, state)
        # From a forbidden build, no move may ever lead to one that is allowed.
        is_stranded = state.score == -math.inf and chain.best > -math.inf
        if state.moves >= length or is_stranded:
            _begin_stage(game, chain, state, best, builds, members, work, is_stranded)
            continue

        while state.moves < length and running(chain):
            threshold = state.score - state.temperature * exponential(chain)
            score = game.propose(build, trial, work, chain, threshold)
            chain.evaluations += 1
            if score >= threshold:
                game.commit(build, trial, work)
                schedule.note_change(state, score - state.score)
                state.score = score
                state.standing = game.standing(work, score)
                keep_if_best(game, chain, best, build, work, score)
            schedule.note_move(state, state.score)


@spliced
def _begin_stage(
    game: Searchable,
    chain: Chain,
    state: State,
    best: Array,
    builds: Array,
    members: Array,
    work: Any,
    is_stranded: bool,
) -> None:
    """Puts the build that the next stage sets out from into the current row, and scores it."""
    build = builds[_CURRENT]
    if is_stranded:
        game.copy(best, build)
    elif schedule.is_over(state):
        chain.finished = True
    else:
        if schedule.ends_a_cooling(state) and state.standing > members[state.origin].standing:
            members[state.origin].standing = state.standing
            game.copy(build, builds[state.origin])
        source = schedule.next_stage(chain, state, members)
        chain.leniency = schedule.leniency(state)
        if source == schedule.RANDOM_BUILD:
            game.randomize(build, work, chain)
        elif source != schedule.CURRENT_BUILD:
            game.copy(builds[source], build)
    if not chain.finished:
        # Scoring in full at every stage clears rounding drift, and a noisy score's luck.
        state.score = begin_from(game, chain, best, build, work)
        state.standing = game.standing(work, state.score)
        if chain.from_start:
            chain.from_start = False
            members[0].standing = state.standing
