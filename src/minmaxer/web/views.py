"""What the server gives the page to show. Text in it is ready to read."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct

from minmaxer.web.drafts import Command, Draft, Marks

Status: TypeAlias = Literal["running", "done", "failed"]


class Choice(Struct):
    """One of the values that a control offers."""

    value: str
    label: str
    help: str = ""


class Control(Struct):
    """An option, in the player's words."""

    name: str
    label: str
    help: str
    kind: Literal["text", "switch", "choice"] = "text"
    unit: str = ""
    usual: str = ""  # what holds while it is left empty
    choices: list[Choice] = []
    slider: tuple[float, float, float] | None = None  # lowest, highest, and the step


class MethodView(Struct):
    """An algorithm as a game uses it."""

    name: str
    label: str
    algorithm: str
    parameters: list[Control]


class Problem(Struct):
    """Why the input cannot be used, and the control that it is about."""

    field: str
    message: str


class Preview(Struct):
    """A draft, as the readers understand it."""

    view: Any  # the screen's own. None if there is nothing to show yet
    problems: list[Problem]
    notes: list[str]
    basis: str  # see `Screen.basis`


class Fact(Struct):
    """One part of a run's input or settings."""

    label: str
    value: str


class Total(Struct):
    """A figure that the player knows, and what became of it."""

    label: str
    now: str
    before: str = ""
    change: str = ""
    share: float = 0  # of the gain or, below 0, the loss


class TableBlock(Struct, tag="table"):
    """Rows of text under a header."""

    title: str
    header: list[str]
    rows: list[list[str]]
    caption: str = ""
    is_figures: bool = False


class ChartBlock(Struct, tag="chart"):
    """Named curves over a log scale."""

    title: str
    curves: dict[str, list[tuple[float, float]]]
    first: float
    last: float
    unit: str


class PictureBlock(Struct, tag="picture"):
    """A drawing that a game made itself."""

    title: str
    svg: str


class TextBlock(Struct, tag="text"):
    """Lines of plain text."""

    title: str
    lines: list[str]


Block: TypeAlias = TableBlock | ChartBlock | PictureBlock | TextBlock


class Shown(Struct):
    """A run's answer. The history stores it, so here too fields may only be added."""

    headline: str
    totals: list[Total] = []
    notes: list[str] = []
    blocks: list[Block] = []
    footer: str = ""
    detail: Any = None  # the screen's own


class RunRecord(Struct):
    """What a run was given, and what came of it."""

    draft: Draft
    basis: str
    facts: list[Fact]
    shown: Shown | None = None
    problem: Problem | None = None


class RunEntry(Struct):
    """A run in a list."""

    id: str
    game: str
    is_example: bool
    command: Command
    started: float  # seconds since 1970
    status: Status
    subject: str  # names its input
    headline: str


class Run(Struct):
    """A run, whole."""

    entry: RunEntry
    record: RunRecord
    marks: Marks
    files: list[str]


class Running(Struct):
    """How far a run has come."""

    entry: RunEntry
    told: str
    share: float | None = None
    chart: ChartBlock | None = None
    picture: str = ""


class Pulse(Struct):
    """What an open page asks for again and again."""

    revision: int  # of the screen's draft
    is_compiled: bool
    runs: list[RunEntry]  # the newest first
    running: list[Running]  # of every game
    marks: dict[str, Marks]  # of the runs that were asked about, unless they have been deleted


class GameEntry(Struct):
    """A game that has a screen."""

    name: str
    title: str
    summary: str
    is_added: bool = False  # by another package


class Site(Struct):
    """What every page shows."""

    games: list[GameEntry]
    warning: str


class Opened(Struct):
    """A screen as it is opened."""

    controls: list[Control]
    search_controls: list[Control]
    comparison_controls: list[Control]
    methods: list[MethodView]
    has_example: bool
    blank: Draft
    drafts: list[Draft]  # the present one last, and before it those that Undo goes back to
    revision: int


class Loaded(Struct):
    """An input with a file read into it."""

    input: Any
    notes: list[str]
