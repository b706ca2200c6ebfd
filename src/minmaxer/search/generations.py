"""The best and mean score of a population, generation by generation."""

from typing import Annotated

from minmaxer.jit import Array, Int, kernel

_EVERY_ONE = 100  # generations are noted; then ever fewer, evenly on a log scale
_ROWS = 2048  # enough for ten billion


class GenerationLog:
    """The part of a population's state that counts its generations, and notes their scores."""

    generation: Int  # those that are complete, the first random one included
    next_noted: Int
    noted: Int
    log: Annotated[Array, "f8", (_ROWS, 3)]  # generation, best, mean


@kernel
def note_generation(state: GenerationLog, members: Array, population: int) -> None:
    """Counts a generation, whose members are ranked. The newest always has the last row."""
    total = 0.0
    for index in range(population):
        total += members[index].score
    row = min(state.noted, _ROWS - 1)
    state.log[row, 0] = state.generation
    state.log[row, 1] = members[0].score
    state.log[row, 2] = total / population
    if state.generation >= state.next_noted:
        state.noted = row + 1
        state.next_noted = state.generation + 1 + state.generation // _EVERY_ONE
    state.generation += 1


def rows_of(state: GenerationLog) -> Array:
    """A copy of the rows in use."""
    rows = state.log[: state.noted + 1]
    return rows[: state.noted + bool(state.noted and rows[-1, 0] > rows[state.noted - 1, 0])].copy()
