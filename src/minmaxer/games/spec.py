"""How a game describes itself, once, to the API and the command line. Imports nothing heavy."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from minmaxer.run.options import Defaults

if TYPE_CHECKING:
    from minmaxer.jit import Array
    from minmaxer.report.content import Report
    from minmaxer.run.chains import Problem


class Form(Enum):
    VALUE = auto()  # passed on as it is, or None
    FILE = auto()  # the same, and protected from being written over
    LIST = auto()  # may be repeated, and arrives as a list
    PAIRS = auto()  # NAME=VALUE,... or a mapping, and arrives as a dict


@dataclass(frozen=True)
class Option:
    name: str
    metavar: str
    help: str
    form: Form = Form.VALUE
    commands: tuple[str, ...] = ("score", "optimize")


@dataclass(frozen=True)
class Answer:
    score: float
    solution: dict[str, Any]
    details: dict[str, Any]
    report: Callable[[], Report]  # drawn only if someone looks
    error: float | None = None


class Task(Protocol):
    """A game's inputs and options, read and checked."""

    def score(self) -> Answer:
        """What the given build is worth."""

    def problem(self, classic: bool) -> Problem:
        """What to search. Anything that `answer` needs compiled is compiled here."""

    def answer(self, best: Array, target: float) -> Answer:
        """The search's best build, evaluated afresh."""


@dataclass(frozen=True)
class GameSpec:
    name: str
    summary: str
    inputs: tuple[Option, ...]
    options: tuple[Option, ...]
    example: tuple[Path, ...]
    defaults: Defaults
    open_task: Callable[..., Task]  # takes the inputs, and every option by name

    def options_of(self, command: str) -> list[Option]:
        return [option for option in self.options if command in option.commands]
