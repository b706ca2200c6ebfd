"""The inputs and options of `minmaxer dandelifeon`."""

from pathlib import Path

from minmaxer.games.pages import Canvas, Page
from minmaxer.games.spec import (
    ONLY_OPTIMIZE,
    ONLY_SCORE,
    Form,
    GameSpec,
    Option,
    deferred,
)
from minmaxer.run.options import Defaults, Method

_BLANK = "\n".join("." * 12 + ".F"[row == 12] + "." * 12 for row in range(25))

# The set-up of hashcatHitman's bees search.
_ORIGINAL = Method(
    "bees",
    {"scouts": 60, "sites": 55, "elite": 5, "elite_recruits": 10, "recruits": 5}
    | {"radius": 625, "flight": "exactly", "shrink": 0.8, "grain": 10, "swarm": 11}
    | {"abandon": 22, "barren": "total"},
)


GAME = GameSpec(
    name="dandelifeon",
    summary="Botania: the Dandelifeon's cells and blockers.",
    inputs=(
        Option(
            "board",
            "BOARD",
            "A text grid, an RLE file or a stored result. optimize needs none.",
            Form.LIST,
            ONLY_SCORE,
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
        Option("max_cells", "N", "The most cell blocks.", commands=ONLY_OPTIMIZE),
        Option("max_blockers", "N", "The most blockers to place.", commands=ONLY_OPTIMIZE),
        Option(
            "mask",
            "FILE",
            "A grid with # for a block that is there already, and x where nothing may be placed.",
            commands=ONLY_OPTIMIZE,
        ),
        Option(
            "symmetry",
            "NAME",
            "any (the default), mirror, row-mirror, half-turn or none.",
            commands=ONLY_OPTIMIZE,
        ),
        Option(
            "exhaustive",
            "",
            "Try every mirrored layout within the limits (by default 4 cells and 7 blockers).",
            Form.SWITCH,
            ONLY_OPTIMIZE,
        ),
        Option(
            "box",
            "N",
            "For --exhaustive: the cells lie in an N x N box. Default: 7.",
            commands=ONLY_OPTIMIZE,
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
    open_task=deferred("dandelifeon.task.DandelifeonTask"),
    open_search=deferred("dandelifeon.survey.open_search"),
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
)
