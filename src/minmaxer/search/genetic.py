"""A genetic algorithm.

Each generation breeds children from selected parents: by the game's crossover, perhaps followed by
a mutation, or else by a mutation alone. Then either the children replace all but the elite
(generational), or they join their parents and the worst are culled.
"""

from typing import Any

from minmaxer.jit import Array, Float, Int, inline, kernel
from minmaxer.search.catalog import Replacement, Selection
from minmaxer.search.chain import Chain, below, running, unit
from minmaxer.search.game import NO_BAR, Game, evaluate, fresh
from minmaxer.search.ranking import exchange, number_rows, rank


class State:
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

    generation: Int  # 0 while the first population is drawn
    born: Int  # members alive: the population, then this generation's children


class Member:
    score: Float
    row: Int
    wheel: Float  # where its share of the roulette wheel ends


def builds_needed(state: State) -> int:
    return state.population + _brood(state) + 1


def advance(
    game: Game, chain: Chain, state: State, best: Array, builds: Array, members: Array, work: Any
) -> None:
    while running(chain):
        if state.born == 0:
            number_rows(members)
        child = builds[members[state.born].row]
        if state.generation == 0:
            fresh(game, chain, best, child, work)
        else:
            _breed(game, chain, state, builds, members, child, work)
        members[state.born].score = evaluate(game, chain, best, child, work, NO_BAR)
        state.born += 1
        if state.born == state.population + (_brood(state) if state.generation else 0):
            _turn_over(state, members)
            chain.finished = state.generation > state.generations


@inline
def _brood(state: State) -> int:
    if state.replacement == Replacement.GENERATIONAL:
        return state.population - state.elite
    return state.children


@inline
def _breed(
    game: Game, chain: Chain, state: State, builds: Array, members: Array, child: Array, work: Any
) -> None:
    mother = builds[members[select(chain, state, members)].row]
    if unit(chain) <= state.crossover:
        father = builds[members[select(chain, state, members)].row]
        game.crossover(mother, father, child, work, chain)
        if unit(chain) > state.mutation:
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
        ball = unit(chain) * wheel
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
def _turn_over(state: State, members: Array) -> None:
    """Picks the survivors and ranks them."""
    if state.generation and state.replacement == Replacement.GENERATIONAL:
        for child in range(_brood(state)):
            exchange(members, state.elite + child, state.population + child)
        state.born = state.population
    rank(members, state.born)
    state.born = state.population
    state.generation += 1

    # Shares are the scores themselves, lifted if need be so that none is negative.
    lift = max(0.0, -members[state.population - 1].score)
    wheel = 0.0
    for index in range(state.population):
        wheel += members[index].score + lift
        members[index].wheel = wheel
