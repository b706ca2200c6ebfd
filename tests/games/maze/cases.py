"""The maze for the conformance test."""

from minmaxer.games.maze.model import letters_of
from minmaxer.games.maze.tables import genes_in
from tests.games.maze.plain import walk
from tests.tasks import search_task
from tests.toys import Case


def maze():
    task = search_task("maze", example=True)

    def is_legal(build):
        moves = letters_of(genes_in(build))
        return walk(task.maze.sheet.lines, moves)[1] == moves

    return Case(task.problem, is_legal, evaluations=3000)


CASES = {"maze": maze}
