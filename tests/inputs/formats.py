"""A small valid file of each format that minmaxer reads, and a command that reads it."""

import base64
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import minmaxer
from minmaxer.games import GAMES
from minmaxer.games.maze.generating import maze_text
from tests.conftest import ROOT
from tests.games.cogs.made_up import CSV_HEADER, TINY, character, cog, save, yin


def text_of(path):
    return Path(path).read_text(encoding="utf-8")


@dataclass
class Format:
    name: str  # of the file under test
    files: dict[str, str]
    run: Callable  # takes the folder, and options for every command
    wrap: Callable = field(default=lambda content: content)

    @property
    def text(self):
        return self.files[self.name]

    def outcome(self, folder, content):
        for name, text in self.files.items():
            (folder / name).write_bytes(text.encode())
        (folder / self.name).write_bytes(self.wrap(content))
        return self.run(folder, html=folder / "report.html")


def search(game, *inputs, **options):
    return minmaxer.optimize(game, *inputs, seed=1, threads=1, **{"evaluations": 200, **options})


def formats(run, files, **names):
    return {label: Format(name, files, run) for label, name in names.items()}


def alone(run, text):
    return Format("input", {"input": text}, lambda folder, **x: run(folder / "input", **x))


PLACES = {0: character("Zoë", a=2.5e20, b=330, c=7), 1: cog(a=3, d=10, h="row", f=50), 228: TINY}
SAVE = save(PLACES | {108 + piece: yin(piece) for piece in range(4)}, range(30), [90], gems=2)
SHEETS = {
    "cogs.csv": f"{CSV_HEADER}\nCharacter,Zoë,500.5,132,,40,,,,\n"
    "Row_Cog,,58,8,0.07,,0.17,,,0.5\nCog,,1200.25,,,,,,,\n",
    "locked.csv": "empties_x,empties_y\n0,0\n11,7\n",
}
RESULT = {"format": 1, "game": "cogs", "score": 1, "error": None, "details": {}}
LAYOUT = {
    **SHEETS,
    "result.json": json.dumps(RESULT | {"solution": {"layout": [2, 1, 0] + [-1] * 93}}, indent=1),
}

TYRANT = {x.name: text_of(x) for x in GAMES["tyrant"].example_options["data"].glob("*.*")} | {
    "skills_set.xml": "<root>\n<cardSet><id>1000</id><visible>1</visible></cardSet>\n</root>",
    "missions.xml": """<root><mission><id>7</id><name>Drill</name><commander>1010</commander>
<levels>3</levels><deck><always_include><card replicates="2">10</card></always_include>
<card_pool amount="1"><card>20</card><card>30</card></card_pool></deck></mission></root>""",
    "raids.xml": """<root><raid><id>1</id><name>Trial Raid</name><commander>1010</commander>
<levels>4</levels><deck><always_include><card>10</card><card>20</card></always_include></deck></raid>
</root>""",
    "bges.txt": "Storm: Strike all 2; Calm\nCalm: Heal+Protect all 1; Bloodlust 2\n",
    "cardabbrs.txt": "// Short names\nDT: Drill Trooper\nFM: Field Medic\n",
    "disallowed_candidates.txt": "Signal Tower\nMind Thief\n",
}
TYRANT["customdecks.txt"] += "Mine: Captain Example, DT #2, FM\nAll: Gauntlet:2;Drill-2;/^Sw/\n"


def decks(folder, enemy="All", **options):
    battle = {"data": folder, "effect": "Storm", "fund": 20, "battles": 20}
    return search("tyrant", "Mine", enemy, **battle, **options)


BOARD = text_of(GAMES["dandelifeon"].example[0])
MASK = "\n".join("x#" + "." * 10 + ".F"[row == 12] + "." * 12 for row in range(25))
BLINKER = "".join(f"setblock ~{x} ~ ~-4 botania:cell_block\n" for x in (3, 4, 5))

QUP = {x.name: text_of(x) for x in (ROOT / "tests" / "games" / "qup" / "samples").iterdir()}
MEDIC = {"class": "medic", "qdown": 900, "unlocked": ["Panic", "Angel"], "layout": {"Angel": 7}}
LOADOUT = {
    "character": 1,
    "nodes": [
        {"name": "Angel", "gridPosition": {"x": 1, "y": -1, "z": 0}, "isInventory": False},
        {"name": "Panic", "gridPosition": {"x": 0, "y": 1, "z": -1}, "isInventory": False},
        {"name": "EMT", "gridPosition": {"x": 2, "y": -1, "z": -1}, "isInventory": False},
        {"name": "Focus", "gridPosition": {"x": 0, "y": 0, "z": 0}, "isInventory": True},
    ],
}

MAP = {
    "arena.map": "type octile\nheight 3\nwidth 5\nmap\n.....\n.@T@.\n.....\n",
    "arena.map.scen": "version 1\n0\tarena.map\t5\t3\t0\t0\t4\t2\t5.41421356\n",
}


def grid(path, **options):
    return search("qup", path, evaluations=20, points=2, **options)


def route(path, **options):
    return search("maze", path, export=path.with_name("route"), **options)


def life(path, **options):
    return minmaxer.score("dandelifeon", path, max_steps=110, **options)


def life_within(**masks):
    return life(GAMES["dandelifeon"].example[0], **masks)


FORMATS = {
    "cogs save": alone(lambda path, **x: search("cogs", path, **x), json.dumps(SAVE, indent=1)),
    "cogs decoded save": alone(
        lambda path, **x: search("cogs", path, **x),
        json.dumps({key: json.loads(value) for key, value in SAVE["data"].items()}),
    ),
    **formats(
        lambda folder, **x: search("cogs", folder / "cogs.csv", locked=folder / "locked.csv", **x),
        SHEETS,
        cogs_sheet="cogs.csv",
        cogs_locked="locked.csv",
    ),
    "stored result": Format(
        "result.json",
        LAYOUT,
        lambda x, **more: minmaxer.score("cogs", x / "cogs.csv", layout=x / "result.json", **more),
    ),
    **formats(
        decks,
        TYRANT,
        **{f"tyrant {name}": name for name in TYRANT if name != "raids.xml"},
    ),
    "tyrant raids.xml": Format("raids.xml", TYRANT, lambda x, **y: decks(x, "Trial Raid", **y)),
    "dandelifeon grid": alone(life, BOARD),
    "dandelifeon rle": alone(life, "#CXRLE Pos=-1,3\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"),
    "dandelifeon function": alone(life, "setblock ~ ~ ~ botania:dandelifeon\n" + BLINKER),
    "dandelifeon mask": alone(
        lambda path, **x: search("dandelifeon", mask=path, max_steps=9, evaluations=2000, **x), MASK
    ),
    "dandelifeon cell mask": alone(
        lambda path, **x: life_within(cell_mask=path, **x), BOARD.replace("#", ".")
    ),
    **formats(
        lambda folder, **x: grid(folder / "build-1.toml", **x),
        QUP,
        qup_build="build-1.toml",
        qup_nodes="nodes-1.toml",
    ),
    "qup json": alone(grid, json.dumps(MEDIC | {"upgrades": {"Panic": [1]}}, indent=1)),
    "qup export": alone(
        lambda path, **x: grid(path, qdown=900, **x),
        f"QUP-LOADOUT-v1:{base64.b64encode(json.dumps(LOADOUT).encode()).decode()}\n",
    ),
    **{
        f"maze {style}": alone(route, maze_text(3, 4, 1, 1, style))
        for style in ("drawing", "micromouse", "grid")
    },
    "maze stars": alone(route, maze_text(3, 4, 1, 1, "grid").replace("#", "*")),
    "maze matrix": alone(route, "1,0,1,1\n1,0,0,1\n1,1,0,1\n1,1,0,1\n"),
    "maze num": alone(
        route, "".join(f"{x // 2} {x % 2} {x % 2} 0 {1 - x % 2} 0\n" for x in range(8))
    ),
    "maze pyamaze": alone(route, 'cell,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,1,0,0\n'),
    **formats(
        lambda folder, **x: route(folder / "arena.map", query=0, **x),
        MAP,
        maze_map="arena.map",
        maze_scenario="arena.map.scen",
    ),
}

# Those whose text is not what a player saves.
INNER_FORMATS = {
    "inside a qup export": Format(
        "input",
        {"input": json.dumps(LOADOUT)},
        FORMATS["qup export"].run,
        lambda content: b"QUP-LOADOUT-v1:" + base64.b64encode(content),
    )
}
