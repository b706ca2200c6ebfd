"""The inputs and options of `minmaxer qup`."""

from collections.abc import Mapping
from pathlib import Path

from minmaxer.files.errors import InputError, quoted
from minmaxer.files.messages import OptionName, say
from minmaxer.files.numbers import Quantity
from minmaxer.files.text import Source
from minmaxer.games.qup.model import (
    CLASSES,
    LARGEST,
    LARGEST_RADIUS,
    MOST_BB,
    OBJECTIVES,
    PATHS,
    SIDES,
    USUAL_RADIUS,
)
from minmaxer.games.spec import GameSpec, Tool, deferred
from minmaxer.options.kinds import (
    AsGiven,
    Choice,
    FreeText,
    InputPath,
    OutputPath,
    Real,
    ValueKind,
    Whole,
)
from minmaxer.options.structs import Options, argument, option, pairs, repeated, switch
from minmaxer.run.defaults import Defaults, Method
from minmaxer.run.options import SEED, CommonOptions, SearchOptions


class _Flips(ValueKind[str]):
    """A match or its start, as wins and losses."""

    metavar, blank_is_missing = "WLLW", True

    def read(self, option: OptionName, given: object) -> str:
        flips = "".join(str(given).upper().replace(",", "").split())
        if flips and flips not in PATHS:
            template = (
                "{option} takes a match or its start, such as WLLW, and {flips} is none. "
                "A match ends with the third W or L."
            )
            raise InputError(say(template, option=option, flips=quoted(flips)))
        return flips


class BuildOptions(CommonOptions):
    """A build, what is laid over it, and what it is judged by."""

    build: Source = argument(
        InputPath("BUILD"), "A JSON or TOML build, or the game's export string or a file with it."
    )
    qdown: float | None = option(
        Real(0, LARGEST, quantity=Quantity.AMOUNT), "The Q that a lost flip costs at your rank."
    )
    upgrade: Mapping[str, object] = pairs(
        "NODE=LEVELS", "A node's level on each track, such as EMT=3,1. May be repeated."
    )
    place: Mapping[str, object] = pairs(
        "NODE=CELL", "Put a movable node on this cell, or with off, off the grid."
    )
    export: tuple[Path, ...] = repeated(
        OutputPath(), "Write the game's export string, if one came in.", for_one_run=True
    )
    initial_bb: int | None = option(
        Whole(0, MOST_BB), "The Medic's battle bonus before the match. Default: 0."
    )
    objective: str = option(
        Choice("objective", OBJECTIVES),
        "The mean or the worst match Q, xp or gold.",
        default="mean",
    )
    nodes: tuple[Source, ...] = repeated(
        InputPath(), "A node file that adds to the class, or corrects it."
    )
    item: tuple[str, ...] = repeated(FreeText("NAME"), "An item from a node file that you carry.")
    teammate: tuple[object, ...] = repeated(AsGiven("CLASS[:Q[:MULT]]"), "One of up to three.")
    side: str | None = option(
        Choice("side", SIDES), "Your team's side of the coin, if you know it."
    )
    setting: Mapping[str, object] = pairs("NAME=on|off", "The reading of a doubtful rule.")
    radius: int | None = option(
        Whole(1, LARGEST_RADIUS), f"Rings of the grid. Default: {USUAL_RADIUS}."
    )
    trace: bool = switch("Also list each firing of one match.")


class ScoreOptions(BuildOptions):
    """The options of `qup score`."""

    flips: str | None = option(_Flips(), "Score this one sequence of wins and losses.")
    seed: int | None = option(SEED, "The same seed gives the same samples.")


class OptimizeOptions(BuildOptions, SearchOptions):
    """The options of `qup optimize`."""

    points: int | None = option(
        Whole(0, 10_000), "Spend N upgrade points afresh. Default: the upgrades stay."
    )

    def score_quantity(self) -> Quantity:
        return Quantity.AMOUNT


class TemplateOptions(Options):
    """The options of `qup template`."""

    name: str = argument(Choice("class", CLASSES, "CLASS"), "Your class.")
    output: str | None = option(
        FreeText("FILE"), "Default: CLASS.toml, or standard output if that is redirected."
    )


GAME = GameSpec(
    name="qup",
    summary="Q-UP: the skill grid's nodes and upgrades.",
    score_options=ScoreOptions,
    open_score=deferred("qup.task.BuildScore"),
    optimize_options=OptimizeOptions,
    open_search=deferred("qup.task.BuildSearch"),
    example=(Path(__file__).with_name("example.toml"),),
    defaults=Defaults(
        time=20,
        auto=Method(
            "anneal",
            {
                "hot": 0.13,
                "cold": 0.03,
                "steps": 10_000,
                "population": 14,
                "reheats": 1,
                "replays": 0,
            },
        ),
        classic=Method("compound", {"patience": 5000}),
        others=(Method("compound", {"patience": 3000}), Method("genetic", {"population": 50})),
    ),
    tools=(
        Tool(
            "template",
            "Write a node file with a class's names, for you to fill in.",
            TemplateOptions,
            deferred("qup.formats.templates.write_template"),
        ),
    ),
)
