"""How a game describes itself, once, to the API and the command line. Imports nothing heavy."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from minmaxer.games.pages import Page
from minmaxer.run.options import Defaults

if TYPE_CHECKING:
    from minmaxer.jit import Array
    from minmaxer.report.content import Report
    from minmaxer.run.chains import Problem
    from minmaxer.run.progress import Progress


ONLY_SCORE, ONLY_OPTIMIZE = ("score",), ("optimize",)


def deferred(name: str) -> Callable[..., Any]:
    """A game's function or class, which is imported on first use: --help has no time for that."""
    module, _, attribute = f"{__package__}.{name}".rpartition(".")

    def call(*arguments: Any, **options: Any) -> Any:
        return getattr(importlib.import_module(module), attribute)(*arguments, **options)

    return call


class Form(Enum):
    VALUE = auto()  # passed on as it is, or None
    SWITCH = auto()  # on or off
    LIST = auto()  # may be repeated, and arrives as a list. Such inputs are scored one by one
    PAIRS = auto()  # NAME=VALUE,... or a mapping, and arrives as a dict
    EXPORTS = auto()  # files for `Answer.export` to fill. Arrives as a list of paths, to be vetted


@dataclass(frozen=True)
class Option:
    name: str
    metavar: str
    help: str
    form: Form = Form.VALUE
    commands: tuple[str, ...] = ("score", "optimize")  # for others, an input is optional


@dataclass(frozen=True)
class Answer:
    score: float
    solution: dict[str, Any]
    details: dict[str, Any]
    report: Callable[[], Report]  # drawn only if someone looks
    error: float | None = None
    interrupted: bool = False  # Ctrl-C cut a sampled score short
    export: Callable[[str], bytes] | None = None  # the build as a file with this ending


class Task(Protocol):
    """A game's inputs and options, read and checked. Nothing is read later."""

    def score(self, progress: Callable[[Progress], object] | None) -> Answer:
        """What the given build is worth."""


class SearchTask(Protocol):
    def problem(self, classic: bool) -> Problem:
        """What to search. Anything that `answer` needs compiled is compiled here."""

    def answer(self, best: Array, target: float) -> Answer:
        """The search's best build, evaluated afresh."""


@runtime_checkable
class Survey(Protocol):
    """A complete search of a game's own, which takes the engine's place."""

    def survey(
        self, seconds: float, threads: int, progress: Callable[[Progress], object] | None
    ) -> tuple[Answer, dict[str, Any]]:
        """Also returns its `evaluations`, `seconds` and `stopped_by`."""


@dataclass(frozen=True)
class Tool:
    """A command of a game's own. It takes its inputs and options by name, and returns its text."""

    name: str
    help: str
    options: tuple[Option, ...]
    run: Callable[..., str]
    inputs: tuple[Option, ...] = ()


@dataclass(frozen=True)
class GameSpec:
    name: str
    summary: str
    inputs: tuple[Option, ...]
    options: tuple[Option, ...]
    example: tuple[Any, ...]  # an input each
    # Takes the inputs, and every option by name. Without `open_search`, it is a `SearchTask` too.
    open_task: Callable[..., Task]
    defaults: Defaults
    open_search: Callable[..., SearchTask | Survey] | None = None
    example_options: Mapping[str, object] = field(default_factory=dict)
    tools: tuple[Tool, ...] = ()
    page: Page | None = None

    def options_of(self, command: str) -> list[Option]:
        return [option for option in self.options if command in option.commands]


CLUSTER = Option("cluster", "ADDRESS", "Run it on a Dask cluster, such as tcp://host:8786.")
# Apart from `search_options`, since the page must take no path or address from a request.
LONG_RUN_OPTIONS = (
    Option("checkpoint", "FILE", "Save the search as it goes, for: minmaxer resume FILE"),
    Option("checkpoint_every", "SECONDS", "Time between two saves. Default: 60."),
    CLUSTER,
)


def search_options(defaults: Defaults) -> tuple[Option, ...]:
    """Those that every game's `optimize` has."""
    names = ", ".join(defaults.algorithms)
    algorithms = f"auto (the default, here {defaults.auto.algorithm}), {names}."
    spent, chains = ("Samples", "one") if defaults.noisy else ("Builds", "one for each thread")
    return (
        Option("time", "SECONDS", f"Time to search for. Default: {defaults.time:g}."),
        Option("evaluations", "N", f"{spent} to score, in all. Alone, it lifts the time limit."),
        Option("patience", "N", "Stop each chain after N evaluations without a gain."),
        Option("target", "SCORE", "Stop at this score."),
        Option("algorithm", "NAME", algorithms),
        Option("set", "NAME=VALUE", "Set a parameter of the algorithm.", Form.PAIRS),
        Option("seed", "N", "The same seed, chains and evaluations give the same result."),
        Option("chains", "N", f"Independent searches. Default: {chains}."),
        Option("threads", "N", "Default: one for each core."),
        Option(
            "classic",
            "",
            "Use the algorithm and parameters of the game's original tool.",
            Form.SWITCH,
        ),
    )
