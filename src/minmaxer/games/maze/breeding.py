"""The genetic algorithm of `--operators textbook`, which notes all that a lesson wants to show.

It is the engine's generational one, but that crossover and mutation each have a chance of their
own, so that either can be changed alone.
"""

import math
from typing import Annotated

import numpy as np

from minmaxer.games.maze import textbook
from minmaxer.games.maze.rules import lowest_arrival
from minmaxer.games.maze.tables import HEADER, at, length_of
from minmaxer.games.maze.textbook import NOT_DONE, WALK, Turns
from minmaxer.jit import Array, Float, Int, inline, kernel, whole
from minmaxer.search import genetic
from minmaxer.search.chain import GOLDEN, Chain, running, uniform
from minmaxer.search.game import NO_THRESHOLD, evaluate, initial_build
from minmaxer.search.ranking import number_rows

COLUMNS = (
    *("generation", "evaluations", "best", "median", "mean", "worst"),
    *("reached", "best_steps", "different_walks"),
)
EVERY_ONE = 10_000  # generations have their figures noted. After those, ever fewer
_ROWS, _THINNING = 12_000, 100

builds_needed = genetic.builds_needed


class State(genetic.State):
    """That of the engine's algorithm, and each generation's figures."""

    listed: Int
    next_listed: Int
    figures: Annotated[Array, "f8", (_ROWS, len(COLUMNS))]


class Member(genetic.Member):
    """One of the population, and where it came from."""

    digest: Annotated[np.uint64, "u8"]  # of its walk
    born_in: Int  # a generation
    # Its parents' rows, which keep their builds until the next generation is bred.
    mother: Int
    father: Int
    mother_score: Float
    father_score: Float
    mother_cut: Int
    father_cut: Int
    mutated: Int  # the gene


def advance(
    game: Turns, chain: Chain, state: State, best: Array, builds: Array, members: Array, work: Array
) -> None:
    while running(chain):
        if state.born == 0:
            number_rows(members)
            state.best_standing = -math.inf
            chain.from_start = chain.from_start and length_of(best) > 0
        member: Member = members[state.born]
        child = builds[member.row]
        member.mother = member.father = member.mutated = NOT_DONE
        if state.age == 0:
            initial_build(game, chain, best, child, work)
        elif state.joining:
            state.joining = False
            game.copy(best, child)
        else:
            _breed(game, chain, state, builds, members, member, work)
        member.score = evaluate(game, chain, best, child, work, NO_THRESHOLD)
        member.digest, member.born_in = _digest(work[WALK]), state.generation
        state.best_standing = max(state.best_standing, member.score)
        if genetic.add_member(chain, state, members):
            _list_figures(game, chain, state, builds, members)


@inline
def _breed(
    game: Turns,
    chain: Chain,
    state: State,
    builds: Array,
    members: Array,
    member: Member,
    work: Array,
) -> None:
    child, mother = builds[member.row], members[genetic.select(chain, state, members)]
    member.mother, member.mother_score = mother.row, mother.score
    if uniform(chain) <= state.crossover:
        father = members[genetic.select(chain, state, members)]
        member.father, member.father_score = father.row, father.score
        cuts = textbook.cross(game, builds[mother.row], builds[father.row], child, work, chain)
        member.mother_cut, member.father_cut = cuts
    else:
        game.copy(builds[mother.row], child)
    if uniform(chain) <= state.mutation:
        member.mutated = textbook.mutate(game, child, work, chain)


@kernel
def _digest(walk: Array) -> np.uint64:
    digest = np.uint64(1)
    for index in range(HEADER, HEADER + length_of(walk)):
        digest = digest * GOLDEN + np.uint64(walk[at(index)])
    return digest


@kernel
def _list_figures(game: Turns, chain: Chain, state: State, builds: Array, members: Array) -> None:
    """Of the generation that has just been ranked. The newest always has the last row."""
    size, total, reached, different, first_alike = state.population, 0.0, 0, 0, 0
    for index in range(size):
        member: Member = members[index]
        total += member.score
        reached += member.score > lowest_arrival(game)
        if member.score != members[first_alike].score:
            first_alike = index
        earlier = first_alike
        while members[earlier].digest != member.digest:
            earlier += 1
        different += earlier == index
    generation, row = state.generation - 1, state.figures[min(state.listed, _ROWS - 1)]
    row[0], row[1], row[2] = generation, chain.evaluations, members[0].score
    row[3] = (members[(size - 1) // 2].score + members[size // 2].score) / 2
    row[4], row[5], row[6] = total / size, members[size - 1].score, reached
    row[7], row[8] = length_of(builds[whole(members[0].row)]), different
    if generation >= state.next_listed:
        state.listed = min(state.listed + 1, _ROWS - 1)
        state.next_listed = generation + 1 + max(0, generation - EVERY_ONE) // _THINNING


def figures_of(state: State) -> Array:
    """A row of `COLUMNS` for each generation that was noted, and for the last."""
    has_newer = state.listed and state.figures[state.listed, 0] > state.figures[state.listed - 1, 0]
    return state.figures[: state.listed + bool(has_newer)].copy()
