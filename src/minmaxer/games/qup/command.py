"""The inputs and options of `minmaxer qup`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from minmaxer.games.pages import Knob, Page
from minmaxer.games.spec import (
    ONLY_OPTIMIZE,
    ONLY_SCORE,
    Form,
    GameSpec,
    Option,
    Tool,
    deferred,
)
from minmaxer.run.options import Defaults, Method


def _knobs(result: Any) -> Iterator[Knob]:
    solution, choices = result.solution, result.details["choices"]
    for name in choices["movable"]:
        yield Knob("place", name, [solution["layout"].get(name)], [choices["cells"] - 1])
    for name, steps in choices["tracks"].items():
        yield Knob("upgrade", name, solution["upgrades"].get(name, [0] * len(steps)), steps)


GAME = GameSpec(
    name="qup",
    summary="Q-UP: the skill grid's nodes and upgrades.",
    inputs=(
        Option(
            "build", "BUILD", "A JSON or TOML build, or the game's export string or a file with it."
        ),
    ),
    options=(
        Option("qdown", "N", "The Q that a lost flip costs at your rank."),
        Option(
            "upgrade",
            "NODE=LEVELS",
            "A node's level on each track, such as EMT=3,1. May be repeated.",
            Form.PAIRS,
        ),
        Option(
            "place",
            "NODE=CELL",
            "Put a movable node on this cell, or with off, off the grid.",
            Form.PAIRS,
        ),
        Option("export", "FILE", "Write the game's export string, if one came in.", Form.EXPORTS),
        Option("initial_bb", "N", "The Medic's battle bonus before the match. Default: 0."),
        Option("objective", "NAME", "mean (the default) or worst match Q, xp or gold."),
        Option(
            "points",
            "N",
            "Spend N upgrade points afresh. Default: the upgrades stay.",
            commands=ONLY_OPTIMIZE,
        ),
        Option("nodes", "FILE", "A node file that adds to the class, or corrects it.", Form.LIST),
        Option("item", "NAME", "An item from a node file that you carry.", Form.LIST),
        Option("teammate", "CLASS[:Q[:MULT]]", "One of up to three.", Form.LIST),
        Option("side", "NAME", "Your team's side of the coin: q, up or either (the default)."),
        Option("setting", "NAME=on|off", "The reading of a doubtful rule.", Form.PAIRS),
        Option("radius", "N", "Rings of the grid. Default: 8."),
        Option("flips", "WLLW", "Score this one sequence of wins and losses.", commands=ONLY_SCORE),
        Option("trace", "", "Also list each firing of one match.", Form.SWITCH),
        Option("seed", "N", "The same seed gives the same samples.", commands=ONLY_SCORE),
    ),
    example=(Path(__file__).with_name("example.toml"),),
    defaults=Defaults(
        time=20,
        auto=Method("anneal", {"hot": 0.5, "cold": 0.04, "steps": 12_000, "reheats": 2}),
        classic=Method("compound", {"patience": 5000}),
        others=(Method("compound", {"patience": 3000}), Method("genetic", {"population": 50})),
    ),
    open_task=deferred("qup.task.QupTask"),
    page=Page(
        "Q-UP",
        plain={
            "build": "Your export string or build",
            "qdown": "Q-Down",
            "objective": "What matters",
            "points": "Upgrade points",
        },
        files=("build", "nodes"),
        hidden=("export",),
        choices={"objective": ("mean", "worst", "xp", "gold"), "side": ("either", "q", "up")},
        exports=(".txt",),
        drops="place",
        hint="Drag a node to another cell, or change the numbers below, and the score follows.",
        knobs=_knobs,
    ),
    tools=(
        Tool(
            "template",
            "Write a node file with a class's names, for you to fill in.",
            (
                Option(
                    "output",
                    "FILE",
                    "Default: CLASS.toml, or standard output if that is redirected.",
                ),
            ),
            deferred("qup.formats.templates.write_template"),
            (
                Option(
                    "name", "CLASS", "wizard, gambler, medic, pro, troll, streamer, whale or robot."
                ),
            ),
        ),
    ),
)
