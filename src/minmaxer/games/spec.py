"""How a game describes itself, once, to the API and the front ends. Imports nothing heavy."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from minmaxer.options.structs import Option, Options, declared
from minmaxer.run.defaults import Defaults
from minmaxer.run.options import (
    AdviceOptions,
    BatchOptions,
    CommonOptions,
    CompareOptions,
    SearchOptions,
)

if TYPE_CHECKING:
    from minmaxer.games.tasks import AdviceTask, ExhaustiveTask, ScoreTask, SearchTask


def deferred(name: str) -> Callable[..., Any]:
    """A game's function or class, which is imported on first use: --help has no time for that."""
    module, _, attribute = f"{__package__}.{name}".rpartition(".")

    def call(*arguments: Any) -> Any:
        return getattr(importlib.import_module(module), attribute)(*arguments)

    return call


@dataclass(frozen=True)
class Tool:
    """A command of a game's own. `run` takes its options, and returns the text to print."""

    name: str
    help: str
    options: type[Options]
    run: Callable[[Any], str]


@dataclass(frozen=True)
class Question:
    """A command of a game's own that ends in a result and a report.

    If its options are `BatchOptions`, it opens a `BatchTask`, and otherwise a `ScoreTask`.
    """

    name: str
    help: str
    options: type[CommonOptions]
    open: Callable[[Any], Any]
    example: tuple[Any, ...]
    example_options: Mapping[str, object]  # besides the game's


@dataclass(frozen=True)
class Advice:
    """A game's `advise` command."""

    help: str
    options: type[AdviceOptions]
    open: Callable[[Any], AdviceTask]
    seconds: float  # that it takes by default
    evaluations: int  # that it spends at its usual effort, if it has no time limit


@dataclass(frozen=True)
class GameSpec:
    """A game's commands. Each has a struct of options, and a function that opens its task."""

    name: str
    summary: str
    score_options: type[CommonOptions]
    open_score: Callable[[Any], ScoreTask]
    optimize_options: type[SearchOptions]
    open_search: Callable[[Any], SearchTask | ExhaustiveTask]
    defaults: Defaults
    example: tuple[Any, ...]  # an input each
    example_options: Mapping[str, object] = field(default_factory=dict)
    tools: tuple[Tool, ...] = ()
    advice: Advice | None = None
    questions: tuple[Question, ...] = ()

    def question(self, command: str) -> Question | None:
        return next((each for each in self.questions if each.name == command), None)

    def example_of(self, command: str) -> tuple[tuple[Any, ...], Mapping[str, object]]:
        """Its inputs and its options."""
        if question := self.question(command):
            return question.example, {**self.example_options, **question.example_options}
        return self.example, self.example_options

    def options_of(self, command: str) -> dict[str, Option]:
        """First the game's own, then the shared ones."""
        if command == "compare":
            of_runs = self.options_of("optimize").items()
            return {name: x for name, x in of_runs if not x.is_for_one_run} | declared(
                CompareOptions
            )
        own: type[Options] = self.optimize_options
        common: type[Options] = SearchOptions
        if command == "score":
            own, common = self.score_options, CommonOptions
        elif command == "advise" and self.advice:
            own, common = self.advice.options, AdviceOptions
        elif question := self.question(command):
            own = question.options
            common = BatchOptions if issubclass(own, BatchOptions) else CommonOptions
        options, shared = declared(own), declared(common)
        return dict(sorted(options.items(), key=lambda each: each[0] in shared))
