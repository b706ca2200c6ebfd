"""A generation of the textbook algorithm, as paths on the maze and in words."""

from collections.abc import Sequence

import numpy as np

from minmaxer.games.maze.evolution import Birth, Individual
from minmaxer.games.maze.model import Maze
from minmaxer.games.maze.picture.drawing import SHARES, walk_path
from minmaxer.games.maze.textbook import BY_GUIDE, NOT_DONE
from minmaxer.jit import Array
from minmaxer.report.figures import count, figure


def trodden_paths(maze: Maze, population: Sequence[Individual]) -> list[str]:
    """For each of `SHARES`, the steps that at least that share of the walkers take."""
    height, width = maze.sheet.free.shape
    walkers = np.zeros((2, height, width), np.int32)  # who go right from a cell, or down
    for each in population:
        rows, columns = maze.places(each.moves)
        ends = np.minimum(rows[1:], rows[:-1]), np.minimum(columns[1:], columns[:-1])
        walkers[1 - each.moves % 2, *ends] += 1  # once, however often it takes the step
    (top, bottom), (left, right) = maze.sheet.character_at(np.arange(2), np.arange(2))
    strokes = f"h{right - left}", f"v{bottom - top}"
    paths = []
    for share in SHARES:
        ways, *cells = np.nonzero(walkers >= max(1, share * len(population)))
        places = zip(ways, *maze.sheet.character_at(*cells), strict=True)
        paths.append("".join(f"M{x} {y}{strokes[way]}" for way, y, x in places))
    return paths


def end_marks(maze: Maze, population: Sequence[Individual]) -> str:
    """Where those that miss the goal stop."""
    lost = (each for each in population if not each.has_arrived)
    return "".join(sorted({mark_after(maze, each.moves, len(each.moves)) for each in lost}))


def mark_after(maze: Maze, moves: Array, steps: int) -> str:
    rows, columns = maze.sheet.character_at(*maze.places(moves[:steps]))
    return f"M{columns[-1]} {rows[-1]}h0"


def family_paths(maze: Maze, birth: Birth) -> list[tuple[str, str, str]]:
    """For the mother, the father and the child: the walk before its cut, after it, and the cut."""
    is_cut = birth.father is not None and birth.mother_cut != BY_GUIDE
    cuts = birth.mother_cut, birth.father_cut, birth.mother_cut
    found = []
    for each, cut in zip((birth.mother, birth.father, birth.child), cuts, strict=True):
        if each is None:
            found.append(("", "", ""))
        elif is_cut:
            mark = mark_after(maze, each.moves, cut)
            found.append(
                (walk_path(maze, each.moves[:cut]), walk_path(maze, each.moves, cut), mark)
            )
        else:
            whole = walk_path(maze, each.moves)
            found.append(("", whole, "") if each is birth.father else (whole, "", ""))
    return found


def individual_in_words(each: Individual) -> str:
    outcome = "reaches the goal in" if each.has_arrived else "is lost after"
    return f"{outcome} {count(len(each.moves), 'step')}, fitness {figure(each.fitness, 4)}"


def generation_in_words(figures: Array, population: Sequence[Individual]) -> str:
    """`figures` is its row of `breeding.COLUMNS`."""
    generation, *_, reached, _, different = figures.astype(int).tolist()
    return (
        f"Generation {generation:,}: {count(different, 'different walk')}. {reached:,} of "
        f"{len(population):,} reach the goal. The best {individual_in_words(population[0])}."
    )


def birth_in_words(birth: Birth) -> str:
    if birth.father is None:
        told = "The child is a copy of one parent."
    elif birth.mother_cut == BY_GUIDE:
        told = "The child changes from one parent's walk to the other's where they meet."
    else:
        told = (
            f"The child has the mother's first {count(birth.mother_cut, 'gene')}, and then the "
            f"father's last {len(birth.father.genes) - birth.father_cut:,}."
        )
    if birth.mutated == NOT_DONE:
        return told
    if birth.mutated == BY_GUIDE:
        return f"{told} A guided mutation changed it."
    return f"{told} Its gene {birth.mutated + 1:,} mutated."
