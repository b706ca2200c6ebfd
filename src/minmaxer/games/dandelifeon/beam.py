"""A beam search for layouts without symmetry, which places blockers in the order of their steps.

The beam holds some layouts, all at the same step. Each has a child for every square that is first
due on the next step, with a blocker there. A child is played to its end and scored by how late that
is and how close to a full harvest. It then competes for a place with any other whose board has the
same hash, so the beam needs no sorting and holds no board twice.
"""

from typing import Annotated

import numpy as np

from minmaxer.games.dandelifeon.closeness import closeness
from minmaxer.games.dandelifeon.front import Work
from minmaxer.games.dandelifeon.game import hash_of, rank
from minmaxer.games.dandelifeon.goals import beam_goal
from minmaxer.games.dandelifeon.moves import scatter_cells
from minmaxer.games.dandelifeon.rules import due_on, is_harvest, run
from minmaxer.games.dandelifeon.squares import nth_square, put
from minmaxer.games.dandelifeon.tables import (
    ASYMMETRIC,
    AVOIDED,
    BLOCKERS,
    BUILD_WORDS,
    CELLS,
    GOAL,
    OPEN,
    SYMMETRY,
    USABLE,
    Tables,
)
from minmaxer.jit import Array, Float, Int, copy, inline, kernel, whole
from minmaxer.jit.plane import WORDS, Plane, count_bits, is_empty, load_plane, store_plane
from minmaxer.search.chain import Chain, uniform

# Tuned on cells in two small patches off the axes, where a pass takes 20 to 40 ms.
_WIDTH, _STARTS, _LAST_STEP = 256, 128, 101
_FOR_CLOSENESS, _FOR_A_STEP, _FOR_A_BLOCKER, _NOISE = 60, 0.6, -0.2, 2
_BOARD, _SEEN = 2, 3  # a runner's planes, after its cells and its blockers


class Runner:
    """A layout in the beam, part of the way through its run."""

    planes: Annotated[Array, "u4", (4 * WORDS,)]
    score: Float
    last_step: Int  # of its run
    turn: Int  # of the beam, on which it took this place


class Beam:
    """Two rows of places, for this step and the next, and how far the step has come."""

    runners: Annotated[Array, Runner, (2 * _WIDTH,)]
    parent: Annotated[Runner, Runner]  # the one in hand, after the step
    untried: Annotated[Array, "u4", (WORDS,)]  # the squares for its children's blockers
    build: Annotated[Array, "u4", (BUILD_WORDS,)]  # the layout that was played last
    scratch: Annotated[Array, "u4", (WORDS,)]
    turn: Int  # counts the steps of all passes
    step: Int
    place: Int  # of the next parent, or on step 0, the starts so far
    layouts: Int


@kernel
def play_next(tables: Tables, beam: Beam, work: Work, chain: Chain) -> None:
    """Plays one more layout, and leaves it in `beam.build`."""
    parent, build = beam.parent, beam.build
    while beam.step and is_empty(load_plane(beam.untried, 0)):
        _next_parent(tables, beam)
    if beam.step:
        square = nth_square(beam.untried, 0, 0)
        put(beam.untried, 0, square, False)
        copy(parent.planes[: 2 * WORDS], build[: 2 * WORDS])
        put(build, BLOCKERS, square, True)
        board, seen = load_plane(parent.planes, _BOARD), load_plane(parent.planes, _SEEN)
    else:
        if beam.place == 0:
            beam.turn += 2  # which leaves the last pass's runners behind
            build[SYMMETRY] = ASYMMETRIC
            build[GOAL + CELLS], build[GOAL + BLOCKERS] = beam_goal(tables, work, chain)
        build[: 2 * WORDS] = 0
        scatter_cells(tables, build, chain)
        board = seen = load_plane(build, CELLS)
    cells, blockers = load_plane(build, CELLS), load_plane(build, BLOCKERS)
    board &= ~blockers
    mana, steps, envelope, last = run(tables, board, blockers | _walls(tables), beam.step)
    blockers |= envelope & _walls(tables)
    placed = count_bits(blockers)
    score = _FOR_CLOSENESS * closeness(last) + _FOR_A_STEP * min(steps, _LAST_STEP)
    score += _FOR_A_BLOCKER * placed + _NOISE * uniform(chain)
    if placed <= whole(build[GOAL + BLOCKERS]):
        _compete(beam, build, board, seen, score, steps)
    store_plane(build, BLOCKERS, blockers)
    beam.layouts += 1
    work.steps_played += steps - beam.step
    rank(tables, build, work, mana, count_bits(cells), placed, steps)
    if beam.step == 0:
        beam.place += 1
        if beam.place == _STARTS:
            _next_step(tables, beam)


@kernel
def _next_parent(tables: Tables, beam: Beam) -> None:
    """Takes it through the step, after which it competes for a place as it is."""
    if beam.place == _WIDTH:
        _next_step(tables, beam)
        return
    runner: Runner = beam.runners[(beam.turn - 1) % 2 * _WIDTH + beam.place]
    beam.place += 1
    if runner.turn != beam.turn - 1 or runner.last_step < beam.step:
        return
    due = due_on(tables, load_plane(runner.planes, _BOARD), beam.step)
    if is_harvest(tables, due, beam.step):
        return
    blockers, seen = load_plane(runner.planes, BLOCKERS), load_plane(runner.planes, _SEEN)
    blockers |= due & _walls(tables)
    store_plane(runner.planes, BLOCKERS, blockers)
    board = due & load_plane(tables.planes, OPEN) & ~blockers
    _compete(beam, runner.planes, board, seen | due, runner.score, runner.last_step)
    if count_bits(blockers) < whole(beam.build[GOAL + BLOCKERS]):
        _fill(beam.parent, runner.planes, board, seen | due)
        store_plane(beam.untried, 0, board & ~seen & load_plane(tables.planes, USABLE + BLOCKERS))


@inline
def _walls(tables: Tables) -> Plane:
    """The squares that must be blocked whenever they are due, which is often several at once."""
    return load_plane(tables.planes, AVOIDED) & load_plane(tables.planes, USABLE + BLOCKERS)


@inline
def _next_step(tables: Tables, beam: Beam) -> None:
    beam.turn, beam.place = beam.turn + 1, 0
    beam.step = (beam.step + 1) % min(tables.most_steps, _LAST_STEP)


@kernel
def _compete(
    beam: Beam, blocks: Array, board: Plane, seen: Plane, score: float, steps: int
) -> None:
    """`blocks` begins with the planes of the cells and the blockers."""
    store_plane(beam.scratch, 0, board)
    place = whole(hash_of(beam.scratch, WORDS) >> np.uint64(32)) % _WIDTH
    runner: Runner = beam.runners[beam.turn % 2 * _WIDTH + place]
    if runner.turn != beam.turn or score > runner.score:
        _fill(runner, blocks, board, seen)
        runner.score, runner.last_step, runner.turn = score, steps, beam.turn


@inline
def _fill(runner: Runner, blocks: Array, board: Plane, seen: Plane) -> None:
    store_plane(runner.planes, CELLS, load_plane(blocks, CELLS))
    store_plane(runner.planes, BLOCKERS, load_plane(blocks, BLOCKERS))
    store_plane(runner.planes, _BOARD, board)
    store_plane(runner.planes, _SEEN, seen)
