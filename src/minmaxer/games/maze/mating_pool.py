"""The genetic algorithm of `--classic`, which works in place, through a mating pool.

Each generation has two halves. First a pool is filled, by roulette or with the fittest, and its
members pair off; the two children of a pair take their parents' places. Then some members, picked
at random, mutate. After each half everyone is scored, and if the best build so far has been lost,
it takes the place of the worst.
"""

from typing import Any

from minmaxer.games.maze.command import PoolSelection
from minmaxer.jit import Array, Float, Int, inline, kernel
from minmaxer.search.chain import Chain, beats, below, running, uniform
from minmaxer.search.game import NO_THRESHOLD, Searchable, evaluate, initial_build
from minmaxer.search.generations import GenerationLog, note_generation
from minmaxer.search.ranking import exchange, number_rows, rank

_DRAWING, _CROSSING, _MUTATING = range(3)


class State(GenerationLog):
    """The algorithm's parameters, and how far this generation has come."""

    population: Int
    generations: Int
    selection: Int
    crossover_percent: Float
    mutation_percent: Float

    half: Int
    scored: Int  # members, in this half


class Member:
    """A genome's score and place."""

    score: Float
    row: Int
    mate: Int  # the row of the build that has this place in the pool


def builds_needed(state: State) -> int:
    return state.population + 2


def advance(
    game: Searchable,
    chain: Chain,
    state: State,
    best: Array,
    builds: Array,
    members: Array,
    work: Any,
) -> None:
    size = state.population
    while running(chain):
        if state.scored == 0:
            if state.half == _DRAWING:
                number_rows(members)
            elif state.half == _CROSSING:
                _cross(game, chain, state, builds, members, work)
            else:
                for index in range(round(size * state.mutation_percent / 100)):
                    exchange(members, index, index + below(chain, size - index))
                    game.mutate(builds[members[index].row], work, chain)
        build = builds[members[state.scored].row]
        if state.half == _DRAWING:
            initial_build(game, chain, best, build, work)
        members[state.scored].score = evaluate(game, chain, best, build, work, NO_THRESHOLD)
        state.scored += 1
        if state.scored < size:
            continue

        rank(members, size)
        if beats(chain.best, members[0].score):
            game.copy(best, builds[members[size - 1].row])
            members[size - 1].score = chain.best
            rank(members, size)
        if state.half != _CROSSING:
            note_generation(state, members, size)
            chain.finished = state.generation > state.generations
        state.half = _MUTATING if state.half == _CROSSING else _CROSSING
        state.scored = 0


@inline
def _cross(
    game: Searchable, chain: Chain, state: State, builds: Array, members: Array, work: Any
) -> None:
    places = _fill_pool(chain, state, members)
    daughter, son = builds[state.population], builds[state.population + 1]
    for pair in range(round(places / 2)):
        mother, father = builds[members[pair].mate], builds[members[places - 1 - pair].mate]
        game.crossover(mother, father, daughter, work, chain)
        game.crossover(father, mother, son, work, chain)
        game.copy(daughter, mother)
        game.copy(son, father)


@kernel
def _fill_pool(chain: Chain, state: State, members: Array) -> int:
    """Fills it in a random order, from members that are ranked and score above 0."""
    places = round(state.population * state.crossover_percent / 100)
    wheel = 0.0
    for index in range(state.population):
        wheel += members[index].score
    for place in range(places):
        chosen = place
        if state.selection == PoolSelection.ROULETTE:
            chosen, ball = 0, uniform(chain) * wheel - members[0].score
            while ball > 0 and chosen < state.population - 1:
                chosen += 1
                ball -= members[chosen].score
        other = below(chain, place + 1)
        members[place].mate = members[other].mate
        members[other].mate = members[chosen].row
    return places
