"""The maze's screen."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Annotated, ClassVar, Literal

import numpy as np
from msgspec import Meta, Struct, ValidationError, convert, field
from msgspec.structs import replace

from minmaxer.api.commands import Finished, read_command
from minmaxer.files.errors import InputError, about
from minmaxer.files.messages import Words
from minmaxer.games.maze.command import GAME, TEXTBOOK, GenerateOptions, ScoreOptions
from minmaxer.games.maze.formats import read_maze, read_sheet
from minmaxer.games.maze.formats.ends import maze_with_ends
from minmaxer.games.maze.generating import drawn, loops_for, maze_text
from minmaxer.games.maze.model import Kind, Place, Sheet, genes_of
from minmaxer.games.maze.picture.drawing import walk_path
from minmaxer.games.maze.shortest import shortest_length
from minmaxer.games.maze.tables import grid_for
from minmaxer.games.spec import GameSpec
from minmaxer.options.structs import declared, read_options
from minmaxer.report.content import Gallery
from minmaxer.report.figures import count, figure
from minmaxer.run.defaults import Method
from minmaxer.run.options import seed_or_fresh
from minmaxer.run.result import Result
from minmaxer.web.drafts import Command, Draft, FileRef, GameInput, Settings
from minmaxer.web.screens.base import Call, Context, Findings, Screen, charts_of, only_one
from minmaxer.web.screens.controls import method_view, options_from, switch, text
from minmaxer.web.screens.maze_live import GenerationView, Watcher, Watching
from minmaxer.web.views import Fact, Shown, Total

_MOST_SIDE = 2100  # squares. The whole maze is stored again with every stroke
_Row = Annotated[str, Meta(pattern="^[# SE]+$", max_length=_MOST_SIDE)]
_BLANK = ["#" * 31, f"#{'S':<29}#", *[f"#{'':29}#"] * 17, f"#{'E':>29}#", "#" * 31]
_READING = (
    text("wall", "Signs of a wall", "If they are not evident. For a picture: dark or light."),
    text("floor", "Signs of the floor", "Besides spaces and dots."),
    text("start_sign", "Sign of the start", "In the place of S."),
    text("goal_sign", "Signs of a goal", "In the place of E and G."),
    text("query", "Line of a scenario", "For a Moving AI map, counted from 0.", usual=0),
)
_MAKING = (
    text("width", "Width", "", "rooms", 16),
    text("height", "Height", "", "rooms", 16),
    text("loops", "Loops", "Extra openings. Without any, there is one route.", "", 0),
)
_TEXTBOOK, _SWITCH = "textbook", "guided-"
_GUIDED = [
    switch(f"{_SWITCH}{name}", label, help)
    for name, (label, help) in {
        "exploring": ("Exploring", "A mutation may add side trips into cells that were missed."),
        "loop-removal": ("Loop removal", "A route loses all between two visits to a cell."),
        "crossover": ("Guided crossover", "Between two meetings, a child takes the shorter way."),
        "regrowing": ("Regrowing", "A mutation may find another way round a stretch."),
        "straightening": ("Straightening", "A mutation may iron out needless bends."),
        "restart": ("Restarts", "A population is drawn anew after 50 generations without a gain."),
    }.items()
]


class MazeInput(GameInput):
    """A maze as squares: # for a wall, S for the start and E for a goal."""

    name: str = "Your drawing"
    squares: Annotated[list[_Row], Meta(min_length=1, max_length=_MOST_SIDE)] = field(
        default_factory=lambda: list(_BLANK)
    )
    # "rooms": rooms and walls alternate, and a step goes from room to room, as for a micromouse.
    # "drawing": the squares are characters, twice as high as wide.
    shape: Literal["grid", "drawing", "rooms"] = "grid"


class MazeView(Struct):
    """What is known of the maze before any search."""

    told: str


class MazeDetail(Struct):
    """A walk, and how it evolved. A path goes through squares of the run's own maze."""

    moves: str
    frames: list[tuple[str, str]]  # a caption and an SVG path each. The last is the answer


class MazeScreen(Screen[MazeInput]):
    """A maze that is drawn, generated or loaded."""

    input_type = MazeInput
    controls = (
        text("moves", "Your own walk", "U, R, D and L for up, right, down and left."),
        *_READING,
        *_MAKING,
    )
    labels: ClassVar[Mapping[str, str]] = {
        "scen": "Scenario",
        "start": "Start",
        "goal": "Goal",
        "operators": "Algorithm",
    }

    def __init__(self, spec: GameSpec) -> None:
        super().__init__(spec)
        textbook = method_view(_TEXTBOOK, "Textbook genetic algorithm", TEXTBOOK)
        textbook.parameters += _GUIDED
        self.methods.insert(1, textbook)
        self._watcher = Watcher()

    def method_named(self, name: str) -> Method:
        return TEXTBOOK if name == _TEXTBOOK else super().method_named(name)

    def method_options(self, name: str, parameters: Settings) -> dict[str, object]:
        if name != _TEXTBOOK:
            return super().method_options(name, parameters)
        switched = {x.name: x.name.removeprefix(_SWITCH) for x in _GUIDED if x.name in parameters}
        settings = {x: y for x, y in parameters.items() if x not in switched}
        return {"set": settings, "operators": [_TEXTBOOK, *switched.values()]}

    def live(self, draft: Draft, context: Context) -> GenerationView:
        try:
            wanted = convert(draft.live, Watching)
        except ValidationError as error:
            raise InputError(f"that is no generation to show ({error}).") from None
        search = replace(draft.search, method=_TEXTBOOK)
        call = self.call_of(replace(draft, search=search), "optimize", context)
        call.options.setdefault("seed", wanted.seed)
        options = self.search_options(call)
        if not context.is_compiled:
            return GenerationView(is_compiling=True)
        with call.sandbox(context).in_use():
            return self._watcher.view((call.files, call.options), options, wanted)

    def example(self, context: Context) -> MazeInput:
        maze, _ = read_maze(read_command(GAME, ScoreOptions, "score", [], {"example": True}))
        return _with_sheet(MazeInput(), maze.sheet, [maze.start], maze.goals, "A made-up maze")

    def load(
        self, given: MazeInput, target: str, files: Sequence[FileRef], context: Context
    ) -> tuple[MazeInput, Sequence[Words]]:
        if target in ("generated", "empty"):
            return _made(given, is_empty=target == "empty"), ()
        call = Call(options=options_from(given.settings, _READING, GAME.options_of("score")))
        maps = [each for each in files if not each.name.lower().endswith(".scen")] or files
        file = only_one(maps, "maze")
        path = call.add(file.name, file)
        for scenario in (each for each in files if each != file):
            call.options["scen"] = call.add(scenario.name, scenario)
        with call.sandbox(context).in_use():
            sheet, name = read_sheet(
                read_command(GAME, ScoreOptions, "score", [path], call.options), []
            )
        starts, goals = sheet.starts, sheet.goals
        with suppress(InputError):  # a start or a goal that is missing is drawn on the picture
            maze = maze_with_ends(name, sheet, None, None)
            sheet, starts, goals = maze.sheet, (maze.start,), maze.goals
        return _with_sheet(given, sheet, starts, goals, file.name), sheet.notes

    def view(self, given: MazeInput, findings: Findings, context: Context) -> MazeView:
        with findings.checking("moves"):
            genes_of(given.settings.get("moves", ""))
        call = self.call(given, "optimize", context)
        with about("maze"), call.sandbox(context).in_use():
            maze, _ = read_maze(self.search_options(call))
        if not context.is_compiled:
            return MazeView(f"{_size(given)}.")
        if (shortest := shortest_length(grid_for(maze))) is None:
            raise InputError("the goal cannot be reached from the start.", option="maze")
        return MazeView(f"{_size(given)}. The shortest route has {count(shortest, 'step')}.")

    def call(self, given: MazeInput, command: Command, context: Context) -> Call:
        for sign, what in (("S", "start"), ("E", "goal")):
            if not any(sign in row for row in given.squares):
                raise InputError(f"the maze has no {what}. Draw one.", option="maze")
        if sum(row.count("S") for row in given.squares) > 1:
            raise InputError("the maze has several starts. Draw the one to keep.", option="maze")
        call = Call()
        if given.shape == "rooms":
            lines = drawn(given.squares, "o", "|", "G")
        else:
            lines = [row.replace(" ", ".") for row in given.squares]
            call.options |= {"wall": "#", "floor": "."}
        call.inputs.append(call.add(given.name, "\n".join(lines).encode()))
        return call

    def facts(self, given: MazeInput, command: Command, context: Context) -> list[Fact]:
        return [Fact("Maze", f"{given.name}, {_size(given)}")]

    def show(
        self, given: MazeInput, finished: Finished[Result], shown: Shown, context: Context
    ) -> None:
        result, gallery = finished.result, finished.report().blocks[0]
        assert isinstance(gallery, Gallery)
        call = self.call(given, "optimize", context)
        with call.sandbox(context).in_use():
            maze, _ = read_maze(self.search_options(call))
        moves = result.solution["moves"]
        frames = [(caption, path) for caption, path in gallery.pictures[-1].frames]
        frames.append(
            (f"The answer: {count(len(moves), 'step')}", walk_path(maze, genes_of(moves)))
        )
        shown.blocks, shown.detail = charts_of(shown), MazeDetail(moves, frames)
        shown.totals = [
            Total("Steps", f"{result.details['length']:,}"),
            Total("Shortest", f"{result.details['shortest']:,}"),
            Total("Fitness", figure(result.score)),
        ]

    def downloads(self, given: MazeInput, finished: Finished[Result]) -> dict[str, bytes]:
        assert finished.export
        files = {f"route{ending}": finished.export(ending) for ending in (".txt", ".png")}
        return files | ({"generations.csv": finished.table()} if finished.table else {})


def _with_sheet(
    given: MazeInput, sheet: Sheet, starts: Sequence[Place], goals: Sequence[Place], name: str
) -> MazeInput:
    is_rooms = sheet.kind == Kind.MICROMOUSE
    walls = sheet.walls[:, ::2] if is_rooms else sheet.walls
    if max(walls.shape) > _MOST_SIDE:
        raise InputError(f"the page takes mazes of up to {_MOST_SIDE:,} squares a side.")
    codes = np.where(walls, ord("#"), ord(" ")).astype(np.uint8)
    for sign, places in (("E", goals), ("S", starts)):
        for row, column in places:
            codes[(2 * row + 1, 2 * column + 1) if is_rooms else (row, column)] = ord(sign)
    shape = "rooms" if is_rooms else "drawing" if sheet.kind == Kind.DRAWING else "grid"
    squares = [row.tobytes().decode() for row in codes]
    return replace(given, name=name, squares=squares, shape=shape)


def _made(given: MazeInput, is_empty: bool) -> MazeInput:
    making = given.settings
    options = read_options(
        GenerateOptions, options_from(making, _MAKING, declared(GenerateOptions))
    )
    for name, rooms in (("width", options.width), ("height", options.height)):
        if 2 * rooms + 1 > _MOST_SIDE:
            raise InputError(f"the page takes up to {(_MOST_SIDE - 1) // 2:,} rooms.", option=name)
    with about("loops"):
        made = maze_text(
            options.height, options.width, loops_for(options), seed_or_fresh(None), "grid"
        )
    rows = made.split("\n")
    if is_empty:
        rows[1:-1] = [f"#{row[1:-1].replace('#', ' ')}#" for row in rows[1:-1]]
    name = "Your drawing" if is_empty else "A generated maze"
    return replace(given, name=name, squares=rows, shape="grid")


def _size(given: MazeInput) -> str:
    width, height = len(given.squares[0]), len(given.squares)
    if given.shape == "rooms":
        return f"{width // 2} \u00d7 {height // 2} rooms"
    return f"{width} \u00d7 {height} squares"


SCREEN = MazeScreen(GAME)
