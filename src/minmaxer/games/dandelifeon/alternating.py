"""The game's own form of `anneal`: it takes turns with a tree search and a beam search.

The layouts with the fewest blocks are needles, which annealing finds only by luck. But those of
four mirrored cells are few enough to play them all in about a second, so the chains share them out.
And annealing hardly ever harvests six cells without a symmetry, which the beam search does.
"""

from dataclasses import replace
from typing import Annotated, Any

import numpy as np

from minmaxer.games.dandelifeon import beam
from minmaxer.games.dandelifeon.beam import Beam
from minmaxer.games.dandelifeon.exhaustive.scope import (
    USUAL_BLOCKERS,
    USUAL_CELLS,
    distinct_symmetries,
    keeps_symmetry,
    room_with_symmetry,
)
from minmaxer.games.dandelifeon.exhaustive.starts import PlacedPatterns, least_turn, turns_of
from minmaxer.games.dandelifeon.game import Dandelifeon, rank
from minmaxer.games.dandelifeon.limits import Limits
from minmaxer.games.dandelifeon.model import CENTRE, RULE_SETS, SIZE, Layout
from minmaxer.games.dandelifeon.tables import (
    ASYMMETRIC,
    BLOCKERS,
    BUILD_WORDS,
    CELLS,
    GOAL,
    HALF_TURN,
    MIRROR,
    ROW_MIRROR,
    SYMMETRY,
)
from minmaxer.games.dandelifeon.tree import Level, Tree, Walk, play_next, set_root
from minmaxer.jit import Array, Int, copy, kernel
from minmaxer.jit.plane import WORDS, load_plane, plane_of, store_plane
from minmaxer.search import anneal
from minmaxer.search.chain import Chain, running
from minmaxer.search.game import keep_if_best

_MOST_TREE_STEPS = max(rules.best_step for rules in RULE_SETS.values())
_OFF_THE_EDGE = 10  # blockers. Runs that must keep off it need more, and are far fewer
_DEPTH, _STEPS = _OFF_THE_EDGE + 1, _MOST_TREE_STEPS + 1
_LAYOUTS_FOR_A_MOVE = 4  # of annealing. They take about twice its time
_BEAM_BESIDE_SYMMETRY, _BEAM_ALONE = 3, 12  # layouts for a move, likewise
_ENOUGH_TO_STEER = 6  # blockers

Member = anneal.Member
builds_needed = anneal.builds_needed


class State(anneal.State):
    """Annealing's, and where the other two stand."""

    starts_begun: Int
    is_in_start: Annotated[bool, "?"]
    layouts_due: Int  # in all, by the end of the tree's turn
    walk: Annotated[Walk, Walk]
    levels: Annotated[Array, Level, (_DEPTH,)]
    history: Annotated[Array, "u4", (_DEPTH * _STEPS * 3 * WORDS,)]
    build: Annotated[Array, "u4", (BUILD_WORDS,)]
    beam_due: Int
    beam: Annotated[Beam, Beam]


def advance(
    game: Dandelifeon,
    chain: Chain,
    state: State,
    best: Array,
    builds: Array,
    members: Array,
    work: Any,
) -> None:
    walk = state.walk
    tree = Tree(game.tree_tables, state.levels, state.history, state.build, walk)
    while running(chain):
        if state.beam.layouts < state.beam_due:
            beam.play_next(game.tables, state.beam, work, chain)
            chain.evaluations += 1
            keep_if_best(game, chain, best, state.beam.build, work, 0.0)
        elif walk.layouts >= state.layouts_due:
            if anneal.take_turn(game, chain, state, best, builds, members, work):
                moves = chain.evaluations - walk.layouts - state.beam.layouts
                state.layouts_due = _LAYOUTS_FOR_A_MOVE * moves
                state.beam_due = game.beam_layouts * moves
        elif not state.is_in_start:
            _next_start(tree, game.starts, chain, state)
        elif play_next(tree):
            chain.evaluations += 1
            work.steps_played += walk.steps - state.levels[walk.depth].step
            blockers = state.levels[walk.depth].spent
            rank(game.tables, state.build, work, walk.mana, USUAL_CELLS, blockers, walk.steps)
            keep_if_best(game, chain, best, state.build, work, 0.0)
        else:
            state.is_in_start = False


@kernel
def _next_start(tree: Tree, starts: Array, chain: Chain, state: State) -> None:
    number = state.starts_begun * chain.chains + chain.number
    if number >= len(starts):
        state.layouts_due = 0
        return
    copy(starts[number], state.build)
    cells = load_plane(state.build, CELLS)
    set_root(tree, cells, cells, cells ^ cells, 0, 0)
    state.starts_begun, state.is_in_start = state.starts_begun + 1, True


def beam_layouts(limits: Limits, only_symmetry: int) -> int:
    """For each move of annealing. On an open board, a symmetry serves far better than the beam."""
    if only_symmetry > ASYMMETRIC or (only_symmetry < 0 and not limits.is_masked):
        return 0
    if limits.blockers < _ENOUGH_TO_STEER:
        return 1
    paired = (room_with_symmetry(each, limits) for each in (MIRROR, ROW_MIRROR, HALF_TURN))
    is_alone = only_symmetry == ASYMMETRIC or max(paired) < USUAL_CELLS
    return _BEAM_ALONE if is_alone else _BEAM_BESIDE_SYMMETRY


def tree_limits(limits: Limits) -> Limits:
    blockers = min(limits.blockers, _OFF_THE_EDGE if limits.avoids_edge else USUAL_BLOCKERS)
    return replace(limits, steps=min(limits.steps, _MOST_TREE_STEPS), blockers=blockers)


def tree_starts(limits: Limits, only_symmetry: int, seed: int) -> Array:
    """Builds of four mirrored cells outside the ring, in a random order."""
    mirrors = [x for x in (MIRROR, ROW_MIRROR) if only_symmetry in (-1, x)]
    builds = []
    for symmetry in distinct_symmetries([x for x in mirrors if keeps_symmetry(x, limits)], limits):
        placed = PlacedPatterns(symmetry, USUAL_CELLS, SIZE, limits)
        turns = [each for each in turns_of(limits) if not each[1]]
        starts = (cells for number in range(len(placed)) for cells in placed.cells_of(number))
        for cells, _ in sorted({least_turn(turns, Layout(x)) for x in starts if not x & CENTRE}):
            builds.append(build := np.zeros(BUILD_WORDS, np.uint32))
            store_plane(build, CELLS, plane_of(cells))
            build[SYMMETRY] = symmetry
            build[GOAL + CELLS], build[GOAL + BLOCKERS] = USUAL_CELLS, tree_limits(limits).blockers
    table = np.array(builds, np.uint32).reshape(-1, BUILD_WORDS)
    return np.random.default_rng(seed).permutation(table)
