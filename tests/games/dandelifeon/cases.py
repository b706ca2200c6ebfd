"""The Dandelifeon problems for the conformance test."""

import tempfile
from pathlib import Path

from minmaxer.games.dandelifeon.model import Layout
from minmaxer.games.dandelifeon.tables import layout_of
from tests.games.dandelifeon.plain import grid
from tests.tasks import search_task
from tests.toys import Case

FIXED, UNUSABLE = {(3, 4), (12, 20)}, {(x, 6) for x in range(9)}


def masked():
    with tempfile.TemporaryDirectory() as folder:
        mask = Path(folder, "mask.txt")
        mask.write_text("\n".join(grid((), FIXED, UNUSABLE)), encoding="ascii")
        task = search_task("dandelifeon", mask=mask, max_cells=12, rules="1.7")

    def is_legal(build):
        layout = layout_of(build, Layout())
        placed = layout.cells | layout.blockers
        return (
            len(layout.cells) <= 12
            and not layout.cells & layout.blockers
            and not placed & (FIXED | UNUSABLE)
            and all(max(square) < 25 for square in placed)
        )

    return Case(task.problem, is_legal, evaluations=10_000)


CASES = {"dandelifeon": masked}
