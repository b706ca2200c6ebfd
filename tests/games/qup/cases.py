"""The Q-UP problem for the conformance test."""

from pathlib import Path

from minmaxer.games.qup.tables import changed_to
from tests.tasks import search_task
from tests.toys import Case


def medic():
    task = search_task("qup", example=True, points=9, objective="worst")

    def is_legal(array):
        build = changed_to(task.build, array)
        cells = [cell for node in build.nodes if (cell := build.cell_of(node)) is not None]
        levels = [
            pair
            for x in build.nodes
            for pair in zip(build.upgrades.get(x.name, ()), x.steps, strict=False)
        ]
        return (
            array[: len(build.nodes)].tolist()
            == [-1 if x is None else x for x in map(build.cell_of, build.nodes)]
            and len(set(cells)) == len(cells)
            and 0 <= min(cells) <= max(cells) < 217
            and build.points <= 9
            and all(0 <= level <= most for level, most in levels)
        )

    small = search_task("qup", Path(__file__).parent / "samples" / "build-1.toml", points=1)
    return Case(task.problem, is_legal, 1500, False, 6, smaller=small.problem)


CASES = {"qup": medic}
