"""The inputs and options of `minmaxer qup`."""

from collections.abc import Mapping
from pathlib import Path

from minmaxer.files.errors import InputError, quoted
from minmaxer.files.messages import OptionName, say
from minmaxer.files.numbers import Quantity
from minmaxer.files.text import Source
from minmaxer.games.qup.formats.ranks import rank_named
from minmaxer.games.qup.model import (
    CLASSES,
    LARGEST,
    LARGEST_RADIUS,
    MOST_BB,
    MOST_NODES,
    OBJECTIVES,
    PATHS,
    SIDES,
    USUAL_RADIUS,
)
from minmaxer.games.spec import Advice, GameSpec, Question, Tool, deferred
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
from minmaxer.run.options import SEED, AdviceOptions, CommonOptions, SearchOptions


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


class _Rank(ValueKind[str]):
    """A rank whose Q-Down is known."""

    metavar, blank_is_missing = "RANK", True

    def read(self, option: OptionName, given: object) -> str:
        return rank_named(given)


_AMOUNT = Real(0, LARGEST, quantity=Quantity.AMOUNT)
_POINTS = Whole(0, 10_000)


class BuildOptions(CommonOptions):
    """A build, and what is laid over it."""

    build: Source = argument(
        InputPath("BUILD"),
        "A JSON or TOML build, the game's export string or a file with it, or a class's name.",
    )
    qdown: float | None = option(_AMOUNT, "The Q that a lost flip costs at your rank.")
    rank: str | None = option(_Rank(), "Your rank, such as Gold 3, if its Q-Down is known.")
    unlocked: int | None = option(
        Whole(1, MOST_NODES), "You have the class's first N nodes. Default: all with numbers."
    )
    upgrade: Mapping[str, object] = pairs(
        "NODE=LEVELS", "A node's level on each track, such as EMT=3,1. May be repeated."
    )
    place: Mapping[str, object] = pairs(
        "NODE=CELL", "Put a movable node on this cell, or with off, off the grid."
    )
    initial_bb: int | None = option(
        Whole(0, MOST_BB), "The Medic's battle bonus before the match. Default: 0."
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

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.qdown is not None and self.rank is not None:
            raise InputError(say("give {--qdown} or {--rank}, not both."), option="rank")


class JudgedOptions(BuildOptions):
    """With what the build is judged by."""

    objective: str = option(
        Choice("objective", OBJECTIVES),
        "The mean or the worst match Q, xp or gold.",
        default="mean",
    )


class AnswerOptions(JudgedOptions):
    """With what else may be told of the one build that is the answer."""

    export: tuple[Path, ...] = repeated(
        OutputPath(), "Write the game's export string, if one came in.", for_one_run=True
    )
    trace: bool = switch("Also list each firing of one match.")


class GoalOptions(JudgedOptions):
    """With what a search must keep to."""

    readings: str = option(
        Choice("readings", ("usual", "all"), "usual|all"),
        "With all, the build must hold under every reading of the doubtful rules.",
        default="usual",
        for_one_run=True,
    )
    min_xp: float | None = option(_AMOUNT, "The least XP that a match must pay on average.")
    min_gold: float | None = option(_AMOUNT, "The least gold that a match must pay on average.")


class ScoreOptions(AnswerOptions):
    """The options of `qup score`."""

    flips: str | None = option(_Flips(), "Score this one sequence of wins and losses.")
    seed: int | None = option(SEED, "The same seed gives the same samples.")


class OptimizeOptions(AnswerOptions, GoalOptions, SearchOptions):
    """The options of `qup optimize`."""

    points: int | None = option(
        _POINTS, "Spend N upgrade points afresh. Default: the upgrades stay."
    )
    new_points: int | None = option(_POINTS, "Spend N more points. Those that are spent stay.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.points is not None and self.new_points is not None:
            raise InputError(say("give {--points} or {--new-points}, not both."), option="points")
        if self.readings == "all" and self.target is not None:
            cause = say("a search under all {--readings} has no one score, so takes no {--target}.")
            raise InputError(cause, option="target")

    def score_quantity(self) -> Quantity:
        return Quantity.AMOUNT


class AdviseOptions(GoalOptions, AdviceOptions):
    """The options of `qup advise`."""

    new_points: int | None = option(_POINTS, "Also plan where the next N points go together.")
    offer: tuple[str, ...] = repeated(
        FreeText("ITEM"), "An item that you could buy. Default: all that you do not carry."
    )


class CheckOptions(BuildOptions):
    """The options of `qup check`."""

    seen: tuple[object, ...] = repeated(
        AsGiven("FLIPS:Q[:NODE=CELL,...]"),
        "A match so far, the Q that its last flip showed, and the layout if it was not your own.",
    )


class MergeOptions(Options):
    """The options of `qup merge`."""

    mine: Source = argument(InputPath("MINE"), "Your node file. Where the two differ, it counts.")
    theirs: Source = argument(InputPath("THEIRS"), "Another node file of the same class.")
    output: Path = option(OutputPath(), "Default: merged.toml.", default=Path("merged.toml"))


class TemplateOptions(Options):
    """The options of `qup template`."""

    name: str = argument(Choice("class", CLASSES, "CLASS"), "Your class.")
    output: str | None = option(
        FreeText("FILE"), "Default: CLASS.toml, or standard output if that is redirected."
    )
    build: Source | None = option(
        InputPath("EXPORT"), "Your export string. Only its nodes are listed, with their cells."
    )


_EXAMPLE = Path(__file__).with_name("example.toml")

GAME = GameSpec(
    name="qup",
    summary="Q-UP: the skill grid's nodes and upgrades.",
    score_options=ScoreOptions,
    open_score=deferred("qup.task.BuildScore"),
    optimize_options=OptimizeOptions,
    open_search=deferred("qup.task.BuildSearch"),
    example=(_EXAMPLE,),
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
    advice=Advice(
        "Where the next upgrade point should go, and what each item would add.",
        AdviseOptions,
        deferred("qup.advice.task.PointAdvice"),
        seconds=25,
        evaluations=2_000_000,
    ),
    questions=(
        Question(
            "check",
            "Settle the doubtful rules, or find a mistyped number, from the Q that the game shows.",
            CheckOptions,
            deferred("qup.checking.task.FlipCheck"),
            example=(_EXAMPLE,),
            example_options={},
        ),
    ),
    tools=(
        Tool(
            "template",
            "Write a node file with a class's names, for you to fill in.",
            TemplateOptions,
            deferred("qup.formats.templates.write_template"),
        ),
        Tool(
            "merge",
            "Join two node files of one class.",
            MergeOptions,
            deferred("qup.formats.merging.merge_files"),
        ),
    ),
)
