"""The game's own form of `anneal`: it takes turns with the tree search of `exhaustive`.

The layouts with the fewest blocks are needles, which annealing finds only by luck. But those of
four mirrored cells are few enough to play them all in about a second, so the chains share them out.
"""

from typing import Annotated, Any

import numpy as np

from minmaxer.games.dandelifeon.exhaustive import Level, Tree, Walk, play_next
from minmaxer.games.dandelifeon.game import Dandelifeon
from minmaxer.games.dandelifeon.model import RULE_SETS
from minmaxer.games.dandelifeon.starts import USUAL_BLOCKERS, USUAL_CELLS
from minmaxer.games.dandelifeon.tables import BLOCKERS, BUILD_WORDS, CELLS, GOAL, MIRROR, SYMMETRY
from minmaxer.jit import Array, Int, kernel
from minmaxer.jit.plane import WORDS, load_plane, store_plane
from minmaxer.search import anneal
from minmaxer.search.chain import Chain, running
from minmaxer.search.game import keep_if_best

MOST_TREE_STEPS = max(rules.best_step for rules in RULE_SETS.values())
_DEPTH, _STEPS = USUAL_BLOCKERS + 1, MOST_TREE_STEPS + 1
_LAYOUTS_FOR_A_MOVE = 4  # of annealing. They take about twice its time

Member = anneal.Member
builds_needed = anneal.builds_needed


class State(anneal.State):
    """Annealing's, and where the tree search stands."""

    starts_begun: Int
    is_in_start: Annotated[bool, "?"]
    layouts_due: Int  # in all, by the end of the tree's turn
    walk: Annotated[Walk, Walk]
    levels: Annotated[Array, Level, (_DEPTH,)]
    history: Annotated[Array, "u4", (_DEPTH * _STEPS * 3 * WORDS,)]
    build: Annotated[Array, "u4", (BUILD_WORDS,)]
    hits: Annotated[Array, "i8", (_DEPTH, _STEPS)]


def advance(
    game: Dandelifeon,
    chain: Chain,
    state: State,
    best: Array,
    builds: Array,
    members: Array,
    work: Any,
) -> None:
    tables, walk = game.tree_tables, state.walk
    tree = Tree(tables, game.sides, state.levels, state.history, state.build, state.hits, walk)
    while running(chain):
        if walk.layouts >= state.layouts_due:
            if anneal.take_turn(game, chain, state, best, builds, members, work):
                state.layouts_due = _LAYOUTS_FOR_A_MOVE * (chain.evaluations - walk.layouts)
        elif not state.is_in_start:
            _next_start(game.starts, chain, state)
        elif play_next(tree, work):
            chain.evaluations += 1
            keep_if_best(game, chain, best, state.build, work, 0.0)
        else:
            state.is_in_start = False


@kernel
def _next_start(starts: Array, chain: Chain, state: State) -> None:
    number = state.starts_begun * chain.chains + chain.number
    if number * WORDS >= len(starts):
        state.layouts_due = 0
        return
    build = state.build
    store_plane(build, CELLS, load_plane(starts, number))
    build[SYMMETRY] = MIRROR
    build[GOAL + CELLS], build[GOAL + BLOCKERS] = USUAL_CELLS, USUAL_BLOCKERS
    state.starts_begun, state.is_in_start, state.walk.depth = state.starts_begun + 1, True, -1


def shuffled(starts: list[Any], seed: int) -> Array:
    """Planes, one after the other in one array."""
    words = np.zeros(len(starts) * WORDS, np.uint32)
    for place, number in enumerate(np.random.default_rng(seed).permutation(len(starts))):
        store_plane(words, place, starts[number])
    return words
