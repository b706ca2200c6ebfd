"""The inputs and options of `minmaxer dandelifeon`."""

from pathlib import Path
from typing import Any

from minmaxer.games.pages import Canvas, Page
from minmaxer.games.spec import Form, GameSpec, Option, SearchTask, Survey, Task
from minmaxer.run.options import Defaults, Method

_OPTIMIZE = ("optimize",)
_BLANK = "\n".join("." * 12 + ".F"[row == 12] + "." * 12 for row in range(25))

# The set-up of hashcatHitman's bees search.
_ORIGINAL = Method(
    "bees",
    {"scouts": 60, "sites": 55, "elite": 5, "elite_recruits": 10, "recruits": 5}
    | {"radius": 625, "flight": "exactly", "shrink": 0.8, "grain": 10, "swarm": 11}
    | {"abandon": 22, "barren": "total"},
)


# These import on first use, which is too slow for --help.


def _open_task(*inputs: Any, **options: Any) -> Task:
    from minmaxer.games.dandelifeon.task import DandelifeonTask

    return DandelifeonTask(*inputs, **options)


def _open_search(*inputs: Any, **options: Any) -> SearchTask | Survey:
    from minmaxer.games.dandelifeon.survey import DandelifeonSurvey
    from minmaxer.games.dandelifeon.task import DandelifeonTask

    return (DandelifeonSurvey if options.get("exhaustive") else DandelifeonTask)(*inputs, **options)


GAME = GameSpec(
    name="dandelifeon",
    summary="Botania: the Dandelifeon's cells and blockers.",
    inputs=(
        Option(
            "board",
            "BOARD",
            "A text grid, an RLE file or a stored result. optimize needs none.",
            Form.LIST,
            ("score",),
        ),
    ),
    options=(
        Option(
            "rules",
            "VERSION",
            "1.7, 1.10, 1.20 (the default), 1.21, or your Minecraft version, such as 1.16.5.",
        ),
        Option(
            "max_steps",
            "N",
            "The last step. Default: the earliest that can pay the most, or 400 for score.",
        ),
        Option("max_cells", "N", "The most cell blocks.", commands=_OPTIMIZE),
        Option("max_blockers", "N", "The most blockers to place.", commands=_OPTIMIZE),
        Option(
            "mask",
            "FILE",
            "A grid with # for a block that is there already, and x where nothing may be placed.",
            commands=_OPTIMIZE,
        ),
        Option(
            "symmetry",
            "NAME",
            "any (the default), mirror, row-mirror, half-turn or none.",
            commands=_OPTIMIZE,
        ),
        Option(
            "exhaustive",
            "",
            "Try every mirrored layout within the limits (by default 4 cells and 7 blockers).",
            Form.SWITCH,
            _OPTIMIZE,
        ),
        Option(
            "box",
            "N",
            "For --exhaustive: the cells lie in an N x N box. Default: 7.",
            commands=_OPTIMIZE,
        ),
        Option(
            "export",
            "FILE",
            "Write the layout as .txt, .mcfunction, .schem, .litematic or .nbt. May be repeated.",
            Form.EXPORTS,
        ),
    ),
    example=(Path(__file__).with_name("example.txt"),),
    defaults=Defaults(
        time=10,
        auto=Method("anneal", {"hot": 5, "cold": 3, "steps": 3000, "reheats": 0}),
        classic=_ORIGINAL,
        others=(
            Method("climb", {"restarts": "unlimited"}),
            Method("compound", {"mutations": 1.5, "patience": 3000}),
            Method("bees", {"radius": 2, "abandon": 30}),
        ),
    ),
    open_task=_open_task,
    page=Page(
        "Botania's Dandelifeon",
        plain={
            "rules": "Minecraft version",
            "max_blockers": "Most blockers",
            "max_steps": "Most steps",
            "board": "A layout to play or to beat",
            "mask": "Squares that are taken",
        },
        files=("board", "mask"),
        hidden=("export",),
        choices={
            "rules": (
                "1.21.1",
                "1.20.1",
                "1.19.2",
                "1.18.2",
                "1.16.5",
                "1.12.2",
                "1.10.2",
                "1.7.10",
            ),
            "symmetry": ("any", "mirror", "row-mirror", "half-turn", "none"),
        },
        exports=(".litematic", ".schem", ".nbt", ".mcfunction", ".txt"),
        canvases={
            "board": Canvas(
                _BLANK,
                {".": ("empty", ""), "#": ("blocker", "#566174"), "o": ("cell", "#2fa862")},
                fixed="F",
            ),
            "mask": Canvas(
                _BLANK,
                {".": ("free", ""), "#": ("built on", "#566174"), "x": ("forbidden", "#d64545")},
                fixed="F",
            ),
        },
    ),
    open_search=_open_search,
)
