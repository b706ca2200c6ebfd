"""A genetic algorithm.

Each generation breeds children from selected parents: by the game's crossover, perhaps followed by
a mutation, or else by a mutation alone. Then either the children replace all but the elite
(generational), or they join their parents and the worst are culled.

A population whose best has stalled gives way to a random one. Before that, the best build of the
earlier populations joins it for a while, so that crossover can combine what each got right.
"""

import math
from typing import Annotated, Any

from minmaxer.jit import Array, Float, Int, inline, kernel
from minmaxer.search.agreement import note_run
from minmaxer.search.catalog import Replacement, Selection
from minmaxer.search.chain import Chain, beats, below, running, uniform
from minmaxer.search.game import NO_THRESHOLD, Searchable, evaluate, initial_build
from minmaxer.search.generations import GenerationLog, note_generation
from minmaxer.search.ranking import exchange, number_rows, rank


class State(GenerationLog):
    """The parameters of `genetic`, and how far the current generation has come."""

    population: Int
    children: Int
    generations: Int
    selection: Int
    tournament: Int
    truncation: Float
    crossover: Float
    mutation: Float
    replacement: Int
    elite: Int
    stall: Int

    age: Int  # generations since this population was drawn; 0 while it is
    best_score: Float  # its best score so far
    idle: Int  # generations since then
    best_standing: Float  # of all its members so far
    joined: Annotated[bool, "?"]  # the chain's best build has been invited
    joining: Annotated[bool, "?"]  # and is the next child
    born: Int  # members alive: the population, then this generation's children


class Member:
    """One of the population, or one of its children."""

    score: Float
    row: Int
    wheel: Float  # where its share of the roulette wheel ends


def builds_needed(state: State) -> int:
    return state.population + _children(state) + 1


def advance(
    game: Searchable,
    chain: Chain,
    state: State,
    best: Array,
    builds: Array,
    members: Array,
    work: Any,
) -> None:
    while running(chain):
        if state.born == 0:
            number_rows(members)
            state.best_standing = -math.inf
        child = builds[members[state.born].row]
        if state.age == 0:
            initial_build(game, chain, best, child, work)
        elif state.joining:
            state.joining = False
            game.copy(best, child)
        else:
            _breed(game, chain, state, builds, members, child, work)
        members[state.born].score = score = evaluate(game, chain, best, child, work, NO_THRESHOLD)
        state.best_standing = max(state.best_standing, game.standing(work, score))
        add_member(chain, state, members)


@inline
def add_member(chain: Chain, state: State, members: Array) -> bool:
    """Counts the one that has just been scored. True if it has completed a generation."""
    state.born += 1
    if state.born < state.population + (_children(state) if state.age else 0):
        return False
    _replace(state, members)
    note_generation(state, members, state.population)
    _watch_for_stall(chain, state, members[0].score)
    chain.finished = state.generation > state.generations
    return True


@inline
def _children(state: State) -> int:
    if state.replacement == Replacement.GENERATIONAL:
        return state.population - state.elite
    return state.children


@inline
def _breed(
    game: Searchable,
    chain: Chain,
    state: State,
    builds: Array,
    members: Array,
    child: Array,
    work: Any,
) -> None:
    mother = builds[members[select(chain, state, members)].row]
    if uniform(chain) <= state.crossover:
        father = builds[members[select(chain, state, members)].row]
        game.crossover(mother, father, child, work, chain)
        if uniform(chain) > state.mutation:
            return
    else:
        game.copy(mother, child)
    game.mutate(child, work, chain)


@kernel
def select(chain: Chain, state: State, members: Array) -> int:
    """The rank of a parent."""
    if state.selection == Selection.TRUNCATION:
        return below(chain, max(1, round(state.truncation * state.population)))
    if state.selection == Selection.TOURNAMENT:
        winner = state.population
        for _ in range(state.tournament):
            winner = min(winner, below(chain, state.population))
        return winner
    wheel = members[state.population - 1].wheel
    if state.selection == Selection.ROULETTE and wheel > 0:
        ball = uniform(chain) * wheel
        low, high = 0, state.population - 1
        while low < high:
            middle = (low + high) // 2
            if members[middle].wheel < ball:
                low = middle + 1
            else:
                high = middle
        return low
    return below(chain, state.population)


@kernel
def _replace(state: State, members: Array) -> None:
    """Picks the survivors and ranks them."""
    if state.age and state.replacement == Replacement.GENERATIONAL:
        for child in range(_children(state)):
            exchange(members, state.elite + child, state.population + child)
        state.born = state.population
    rank(members, state.born)
    state.born = state.population
    state.age += 1

    # Shares are the scores themselves, lifted if need be so that none is negative.
    lift = max(0.0, -members[state.population - 1].score)
    wheel = 0.0
    for index in range(state.population):
        wheel += members[index].score + lift
        members[index].wheel = wheel


@kernel
def _watch_for_stall(chain: Chain, state: State, score: float) -> None:
    """A population that has stalled is joined by a better build from before, or else replaced."""
    state.idle += 1
    if state.age == 1 or beats(score, state.best_score):
        state.best_score, state.idle = score, 0
    if state.idle < state.stall:
        return
    if not state.joined:
        note_run(chain, state.best_standing)
    if state.joined or not beats(chain.best, state.best_standing):
        state.age = state.born = 0
        state.joined = False
    else:
        state.joined = state.joining = True
        state.idle = 0
