"""The inputs and options of `minmaxer maze`."""

import re
from dataclasses import replace
from enum import IntEnum, IntFlag
from pathlib import Path

from minmaxer.files.errors import InputError, choose, folded
from minmaxer.files.lines import check_signs
from minmaxer.files.messages import OptionName, say
from minmaxer.files.numbers import Quantity
from minmaxer.files.text import Source
from minmaxer.games.spec import GameSpec, Tool, deferred
from minmaxer.options.kinds import (
    Choice,
    CommaList,
    FreeText,
    InputPath,
    OutputPath,
    Real,
    ValueKind,
    Whole,
)
from minmaxer.options.structs import Options, argument, option, repeated, switch
from minmaxer.run.defaults import Defaults, Method
from minmaxer.run.options import SEED, CommonOptions, SearchOptions
from minmaxer.search.catalog import UNLIMITED, Parameter, names_of

_PLACE = CommaList("ROW,COLUMN")
_SIGNS = FreeText("SIGNS")
_ROOMS = Whole(1, 2000)


class PoolSelection(IntEnum):
    """How the original fills its mating pool."""

    ROULETTE = 0
    TOURNAMENT = 1  # in name only: it takes the fittest


# The seven parameters of Vinnygeek's AIProject, which may also be set by its own names.
_ORIGINAL = Method(
    "genetic",
    parameters=(
        Parameter("population", 10, "genomes", 2, 100_000, "numIndividuals"),
        Parameter("size", 2.0, "genes for each blank of the maze", 0.001, 100, "individualSize"),
        Parameter(
            "crossover_percent", 56.0, "of the population that mates", 0, 100, "crossoverIndex"
        ),
        Parameter(
            "selection", PoolSelection.TOURNAMENT, "roulette or tournament", alias="crossoverMethod"
        ),
        Parameter(
            "mutation_percent", 13.0, "of the population that mutates", 0, 100, "mutationIndex"
        ),
        Parameter(
            "gene_percent", 5.0, "of a mutant's genes redrawn", 0, 100, "mutationIndexGenotype"
        ),
        Parameter("generations", 27, "to breed", 0, UNLIMITED, "numGenerations"),
    ),
)


class Guided(IntFlag):
    """The operators that know about mazes."""

    EXPLORING = 1
    LOOP_REMOVAL = 2
    CROSSOVER = 4
    REGROWING = 8
    STRAIGHTENING = 16
    RESTART = 32


GUIDED_BY_NAME = {name.lower().replace("_", "-"): x for name, x in Guided.__members__.items()}
_GENETIC = names_of("genetic")
_STALL = 50  # generations, if restarts are switched on
# A weak selection and a rare mutation leave the work to a varied population, as textbooks have it.
TEXTBOOK = Method(
    "genetic",
    parameters=(
        replace(_GENETIC["population"], default=300, help="genomes in a generation"),
        _GENETIC["selection"],
        replace(_GENETIC["tournament"], default=2),
        _GENETIC["truncation"],
        Parameter("crossover", 0.8, "chance that a child has two parents; others are copies", 0, 1),
        Parameter("mutation", 0.1, "chance that one of a child's genes is changed", 0, 1),
        replace(_GENETIC["elite"], help="best genomes that live on unchanged"),
        Parameter("size", 2.0, "genes of a random genome, for each cell of the maze", 0.001, 100),
        _GENETIC["generations"],
        _GENETIC["stall"],
    ),
    chains=1,
)


class _Operators(ValueKind[str]):
    """`guided`, or `textbook` and any of the guided ones, with commas between them."""

    metavar, blank_is_missing = "NAMES", True

    def read(self, option: OptionName, given: object) -> str:
        known = ("guided", "textbook", *GUIDED_BY_NAME)
        parts = re.split("[,;+]", CommaList("").read(option, given))
        names = {choose("operator", part.strip(), known) for part in parts if part.strip()}
        if names <= {"guided"}:
            return "guided"
        if "guided" in names:
            template = (
                "{option} takes guided alone, or textbook with the guided ones that you name."
            )
            raise InputError(say(template, option=option))
        return ",".join(["textbook", *(name for name in GUIDED_BY_NAME if name in names)])


class MazeOptions(CommonOptions):
    """The maze with its start and goal, and where the route is written."""

    maze: Source = argument(
        InputPath("MAZE"), "A drawing, a grid, a picture, a micromouse file or a Moving AI map."
    )
    start: str | None = option(_PLACE, "Counted from 0. Default: the S in the file.")
    goal: str | None = option(_PLACE, "Default: the E, or each G.")
    wall: str = option(
        _SIGNS,
        "The signs of a wall, if they are not evident. For a picture: dark or light.",
        default="",
    )
    floor: str = option(_SIGNS, "The signs of the floor, besides spaces and dots.", default="")
    start_sign: str = option(_SIGNS, "The sign of the start, in the place of S.", default="")
    goal_sign: str = option(_SIGNS, "The signs of a goal, in the place of E and G.", default="")
    scen: Source | None = option(
        InputPath(), "A Moving AI scenario. Default: the one beside the map."
    )
    query: int | None = option(
        Whole(0, UNLIMITED), "Which of its queries, from 0. Default: the first."
    )
    export: tuple[Path, ...] = repeated(
        OutputPath(), "Write the maze with the route in it, as text or as a .png.", for_one_run=True
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        meanings = ("wall", "floor", "start_sign", "goal_sign")
        check_signs({name: getattr(self, name) for name in meanings})


class ScoreOptions(MazeOptions):
    """The options of `maze score`."""

    moves: str | None = option(FreeText("URDL..."), "The walk to score.")
    classic: bool = switch("Give the original's points.")


class OptimizeOptions(MazeOptions, SearchOptions):
    """The options of `maze optimize`."""

    operators: str = option(
        _Operators(),
        "guided, or textbook for plain crossover and mutation. Add guided ones to that with "
        f"commas: {', '.join(GUIDED_BY_NAME)}.",
        default="guided",
    )
    csv: Path | None = option(
        OutputPath(), "Write each generation's figures for a spreadsheet.", for_one_run=True
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.classic and self.is_textbook:
            raise InputError(say("{--classic} has operators of its own. Leave out {--operators}."))
        if self.csv and folded(self.algorithm) not in ("auto", "genetic"):
            raise InputError(
                say("{--csv} is for generations, which only the genetic algorithm has.")
            )

    @property
    def is_textbook(self) -> bool:
        return self.operators != "guided"

    @property
    def guided(self) -> Guided:
        names = self.operators.split(",") if self.is_textbook else GUIDED_BY_NAME
        return Guided(sum(GUIDED_BY_NAME.get(name, 0) for name in names))

    def usual_method(self) -> Method | None:
        if not self.is_textbook:
            return None
        return replace(
            TEXTBOOK, settings={"stall": _STALL} if Guided.RESTART in self.guided else {}
        )

    def score_quantity(self) -> Quantity:
        return Quantity.AMOUNT


class GenerateOptions(Options):
    """The options of `maze generate`."""

    width: int = option(_ROOMS, "In rooms.", default=16)
    height: int = option(_ROOMS, "In rooms.", default=16)
    braid: float | None = option(Real(1), "One extra opening for every N rooms.")
    loops: int | None = option(Whole(0, UNLIMITED), "Or so many extra openings. Default: 0.")
    seed: int | None = option(SEED, "The same seed gives the same maze.")
    format: str = option(
        Choice("format", ("drawing", "micromouse", "grid")), "How it is written.", default="drawing"
    )
    output: Path | None = option(OutputPath(), "Default: standard output.")

    def __post_init__(self) -> None:
        if self.width * self.height == 1:
            raise InputError("a maze needs two rooms, for its start and its goal.", option="width")
        if self.braid is not None and self.loops is not None:
            raise InputError(say("give {--braid} or {--loops}, not both."))


GAME = GameSpec(
    name="maze",
    summary="Mazes: evolve a route, and see how far it is from the shortest.",
    score_options=ScoreOptions,
    open_score=deferred("maze.task.WalkScore"),
    optimize_options=OptimizeOptions,
    open_search=deferred("maze.textbook_task.open_search"),
    example=(Path(__file__).with_name("example.txt"),),
    defaults=Defaults(
        time=10,
        auto=Method("genetic", {"population": 12, "crossover": 0.4, "elite": 2, "stall": 20}),
        classic=_ORIGINAL,
        forms={"--operators textbook": TEXTBOOK},
        others=(
            Method("anneal", {"hot": 3, "cold": 0.3, "steps": 10_000, "replays": 0}),
            Method("climb", {"restarts": "unlimited"}),
        ),
    ),
    tools=(
        Tool(
            "generate",
            "Make a random maze: a perfect one, or a braided one with loops.",
            GenerateOptions,
            deferred("maze.generating.generate"),
        ),
    ),
)
