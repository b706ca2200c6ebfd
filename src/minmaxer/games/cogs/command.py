"""The inputs and options of `minmaxer cogs`."""

from pathlib import Path

from minmaxer.games.pages import Page
from minmaxer.games.spec import ONLY_OPTIMIZE, ONLY_SCORE, Form, GameSpec, Option, deferred
from minmaxer.run.options import Defaults, Method

# The genetic algorithm as Cogstruction's README describes it.
_COGSTRUCTION = Method(
    "genetic",
    {
        "population": 1000,
        "children": 500,
        "generations": 200,
        "selection": "uniform",
        "replacement": "cull",
        "crossover": 0.5,
        "mutation": 0,
    },
)


GAME = GameSpec(
    name="cogs",
    summary="Legends of Idleon: the construction cog board.",
    inputs=(
        Option(
            "file",
            "FILE",
            "The save JSON from Idleon Toolbox or Idleon Efficiency, or Cogstruction's cog CSV. "
            "- is standard input.",
        ),
    ),
    options=(
        Option("locked", "FILE", "Cogstruction's CSV of locked slots, for a cog CSV."),
        Option(
            "objective",
            "NAME",
            "build, flaggy, exp, flag-speed, balanced (the default for a save) or cogstruction "
            "(the default for a CSV).",
        ),
        Option(
            "weights",
            "TOTAL=W,...",
            "Your own objective: weights on build, flaggy, player_exp, exp_bonus and flag_speed.",
            Form.PAIRS,
        ),
        Option(
            "floor",
            "TOTAL=X",
            "Keep a total at X or more: build=1.5T, or build=95% of the saved board's.",
            Form.PAIRS,
            ONLY_OPTIMIZE,
        ),
        Option(
            "pin",
            "WHAT",
            "Leave this where it is: a character's name, a slot (R3C5), an inventory place "
            "(P2R1C3) or the whole rack (rack). May be repeated.",
            Form.LIST,
            ONLY_OPTIMIZE,
        ),
        Option(
            "max_characters",
            "N",
            "Most characters on the board. Default: as many as now, at least 1.",
            commands=ONLY_OPTIMIZE,
        ),
        Option("max_swaps", "N", "Find the best board within N swaps.", commands=ONLY_OPTIMIZE),
        Option(
            "layout",
            "FILE",
            "Score the board of a result stored from --json, instead of the saved one.",
            commands=ONLY_SCORE,
        ),
    ),
    example=(Path(__file__).with_name("example.json"),),
    defaults=Defaults(time=5, auto=Method("anneal"), classic=_COGSTRUCTION),
    open_task=deferred("cogs.task.CogsTask"),
    page=Page(
        "Idleon cogs",
        plain={
            "file": "Your save",
            "objective": "What matters",
            "max_swaps": "Most swaps",
            "pin": "Pinned",
        },
        files=("file", "locked"),
        hidden=("layout",),
        choices={"objective": ("balanced", "build", "flaggy", "exp", "flag-speed", "cogstruction")},
        picks="pin",
        hint="Point at a cog to see its reach. Click it to pin it where it is.",
    ),
)
