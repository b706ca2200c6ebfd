"""The inputs and options of `minmaxer dandelifeon`."""

import re
from pathlib import Path

from minmaxer.files.errors import InputError, folded, quoted
from minmaxer.files.lines import check_signs
from minmaxer.files.messages import OptionName, say
from minmaxer.files.numbers import Quantity
from minmaxer.files.text import Source
from minmaxer.games.dandelifeon.formats.versions import version_from
from minmaxer.games.dandelifeon.model import FEWEST_CELLS, SIZE, SYMMETRIES, Square
from minmaxer.games.spec import GameSpec, Question, deferred
from minmaxer.options.kinds import Choice, FreeText, InputPath, OutputPath, Real, ValueKind, Whole
from minmaxer.options.structs import argument, option, optional_argument, repeated, switch
from minmaxer.run.defaults import Defaults, Method
from minmaxer.run.options import CommonOptions, SearchOptions

# The set-up of hashcatHitman's bees search.
_ORIGINAL = Method(
    "bees",
    {"scouts": 60, "sites": 55, "elite": 5, "elite_recruits": 10, "recruits": 5}
    | {"radius": 625, "flight": "exactly", "shrink": 0.8, "grain": 10, "swarm": 11}
    | {"abandon": 22, "barren": "total"},
)


class _MinecraftVersion(ValueKind[str]):
    """A Minecraft version that Botania has a Dandelifeon for."""

    metavar, blank_is_missing = "VERSION", True

    def read(self, option: OptionName, given: object) -> str:
        version_from(given)
        return str(given)


class _Offset(ValueKind[Square]):
    """Squares right and down from the flower."""

    metavar, blank_is_missing = "X,Y", True

    def read(self, option: OptionName, given: object) -> Square:
        found = re.fullmatch(
            r"[(\[]?\s*([-+]?[0-9]{1,6})\s*[,; ]\s*([-+]?[0-9]{1,6})\s*[)\]]?", str(given).strip()
        )
        if not found:
            template = "{option} takes X,Y, such as -9,-9, not {value}."
            raise InputError(say(template, option=option, value=quoted(given)))
        return int(found[1]), int(found[2])


STEPS_TO_SCORE = 400
_STEPS = Whole(1, 10_000)
_BOARD_HELP = "A text grid, an RLE or .cells pattern, a schematic or a stored result."
_EDGE_HELP = "Keep every cell off the edge, where the next flower's field begins."
# An exhaustive search has no use for these.
_OF_THE_ENGINE = ("evaluations", "patience", "target", "classic", "set", "chains")
_SECONDS = Real(0, 3600, "SECONDS", Quantity.SECONDS)
# These depend on a player's machinery, so they are no numbers of the game's.
CELL_SECONDS, RESTART_SECONDS = 0.5, 2.0


class LayoutOptions(CommonOptions):
    """Which rules a layout is played by, and how it is read and written."""

    rules: str = option(
        _MinecraftVersion(),
        "1.7, 1.10, 1.20, 1.21, or your Minecraft version, such as 1.16.5.",
        default="1.20",
    )
    export: tuple[Path, ...] = repeated(
        OutputPath(),
        "Write the layout as .txt, .mcfunction, .schem, .litematic or .nbt.",
        for_one_run=True,
    )
    at: Square | None = option(
        _Offset(), "Put a pattern's top left corner so many squares right and down from the flower."
    )
    mask: Source | None = option(
        InputPath(),
        "A grid with # for a block that is there already, and x where nothing may be placed.",
    )
    cell_mask: Source | None = option(
        InputPath(), "A grid with o where cells may go, such as where your dispensers reach."
    )
    blocker_mask: Source | None = option(InputPath(), "A grid with o where blockers may go.")
    objective: str = option(
        Choice("objective", ("mana", "farm")),
        "mana, in one run; or farm, for mana a second over many runs.",
        default="mana",
    )
    cell_time: float | None = option(
        _SECONDS, f"For a farm: the time to place each cell. Default: {CELL_SECONDS:g}."
    )
    restart_time: float | None = option(
        _SECONDS, f"For a farm: any other time between two runs. Default: {RESTART_SECONDS:g}."
    )
    cell_sign: str = option(FreeText("SIGNS"), "More signs for a cell in a grid.", default="")
    blocker_sign: str = option(FreeText("SIGNS"), "More signs for a blocker.", default="")

    def __post_init__(self) -> None:
        super().__post_init__()
        check_signs({"cell_sign": self.cell_sign, "blocker_sign": self.blocker_sign})
        for name in ("cell_time", "restart_time"):
            if getattr(self, name) is not None and self.objective != "farm":
                template = "{option} is for a farm, so set {--objective} to farm."
                raise InputError(say(template, option=OptionName(name)), option=name)


class ScoreOptions(LayoutOptions):
    """The options of `dandelifeon score`."""

    board: Source = argument(InputPath("BOARD"), _BOARD_HELP, may_repeat=True)
    max_steps: int = option(_STEPS, "The last step to play.", default=STEPS_TO_SCORE)


class OptimizeOptions(LayoutOptions, SearchOptions):
    """The options of `dandelifeon optimize`."""

    board: Source | None = optional_argument(InputPath("BOARD"), f"{_BOARD_HELP} None is needed.")
    max_steps: int | None = option(
        _STEPS, "The last step. Default: the earliest that can pay the most."
    )
    max_cells: int | None = option(Whole(FEWEST_CELLS, SIZE * SIZE), "The most cell blocks.")
    max_blockers: int | None = option(Whole(0, SIZE * SIZE), "The most blockers to place.")
    symmetry: str = option(
        Choice("symmetry", ("any", *SYMMETRIES)), "That of the layouts to try.", default="any"
    )
    avoid_edge: bool = switch(_EDGE_HELP)
    exhaustive: bool = switch(
        "Try every layout within the limits. Default: 4 cells and 7 blockers, or with "
        "{--symmetry} none, 3 blockers.",
        for_one_run=True,
    )
    box: int | None = option(
        Whole(1, SIZE),
        "For {--exhaustive}: the cells lie in an N x N box. Default: anywhere.",
        for_one_run=True,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.at and self.board is None:
            raise InputError(say("{--at} places a board, and none is given."))
        if not self.exhaustive:
            return
        unused = [name for name in _OF_THE_ENGINE if getattr(self, name)]
        if folded(self.algorithm) != "auto":
            unused.append("algorithm")
        if unused:
            template = "{option} does not go with {--exhaustive}."
            raise InputError(say(template, option=OptionName(unused[0])))
        if self.board is not None:
            raise InputError(say("{--exhaustive} tries every layout, and takes no board."))
        if self.objective == "farm":
            raise InputError(say("{--exhaustive} is for the most mana in one run, not for a farm."))

    def score_quantity(self) -> Quantity:
        return Quantity.DECIMAL if self.objective == "farm" else Quantity.AMOUNT


class KnownOptions(LayoutOptions):
    """The options of `dandelifeon known`."""

    name: str | None = optional_argument(
        FreeText("NAME"), "As in the table of known layouts. Default: the best."
    )
    avoid_edge: bool = switch(_EDGE_HELP)


GAME = GameSpec(
    name="dandelifeon",
    summary="Botania: the Dandelifeon's cells and blockers.",
    score_options=ScoreOptions,
    open_score=deferred("dandelifeon.task.LayoutScore"),
    optimize_options=OptimizeOptions,
    open_search=deferred("dandelifeon.exhaustive.task.open_search"),
    questions=(
        Question(
            "known",
            "Show one of the best layouts known, and list the others.",
            KnownOptions,
            deferred("dandelifeon.task.KnownScore"),
            example=(),
            example_options={},
        ),
    ),
    example=(Path(__file__).with_name("example.txt"),),
    defaults=Defaults(
        time=10,
        auto=Method("anneal", {"hot": 5, "cold": 3, "steps": 3000, "reheats": 0, "replays": 0}),
        classic=_ORIGINAL,
        others=(
            Method("climb", {"restarts": "unlimited"}),
            Method("compound", {"mutations": 1.5, "patience": 3000}),
            Method("bees", {"radius": 2, "abandon": 30}),
        ),
    ),
)
