"""What a report says, apart from where it is shown."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from rich.console import RenderableType

from minmaxer.files.messages import Words
from minmaxer.report.scatter import Scatter


@dataclass(frozen=True)
class Table:
    """Rows of text under a header."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    caption: Words = ""
    figures: bool = False  # all columns but the first hold numbers
    steps: bool = False  # its rows are numbered, and ticked off in turn
    terminal_columns: int | None = None  # the rest appear only on a page, which has more room
    terminal_rows: int | None = None  # likewise
    wraps: bool = False  # its cells hold sentences
    # For each row, the `data-spot` marks to light up in the pictures while it is pointed at.
    spots: Sequence[Sequence[int]] = ()


Curve: TypeAlias = Sequence[tuple[float, float]]  # each value holds until the next


@dataclass(frozen=True)
class Chart:
    """Named curves over a log scale that runs from `first` to `last`."""

    curves: Mapping[str, Curve]
    first: float
    last: float
    unit: str = ""


@dataclass(frozen=True)
class Picture:
    """A drawing for a page, and if it has one, its form for the terminal."""

    title: str
    svg: str  # trusted markup: whoever draws it escapes the user's text
    terminal: RenderableType | None = None
    # To be played: each has a caption, then a `d` for each of the SVG's paths with `data-layer`.
    frames: Sequence[Sequence[str]] = ()
    chart: Chart | None = None  # what it plots, for a page that draws it at its own size


@dataclass(frozen=True)
class Gallery:
    """Pictures that stand side by side and share a legend."""

    pictures: Sequence[Picture]
    legend: str = ""  # trusted markup
    terminal_legend: RenderableType | None = None


@dataclass(frozen=True)
class Listing:
    """Lines of plain text."""

    title: str
    lines: Sequence[str]


@dataclass(frozen=True)
class Choices:
    """Other answers. Each is a row of the table and a dot of the chart, and a click shows it."""

    table: Table
    scatter: Scatter
    # For each of them. It is called only for a page.
    blocks_of: Callable[[int], Sequence["Block"]]


Block: TypeAlias = Table | Gallery | Listing | Choices


@dataclass(frozen=True)
class Report:
    """All that a command tells the player."""

    title: str
    headline: Words
    blocks: Sequence[Block]  # the most important first
    notes: Sequence[Words] = ()
    footer: str = ""
