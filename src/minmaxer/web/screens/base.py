"""What every screen does: from a draft to a command's arguments, and from its answer to a view."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

import msgspec

from minmaxer.api.advising import advice_of
from minmaxer.api.commands import Finished, read_command
from minmaxer.files.disk import Sandbox
from minmaxer.files.errors import InputError, about, message_of
from minmaxer.files.messages import OptionName, Wording, Words, printable, worded
from minmaxer.games.spec import GameSpec
from minmaxer.options.structs import Option, declared
from minmaxer.run.config import config_for, method_for
from minmaxer.run.defaults import Method
from minmaxer.run.options import AdviceOptions, CompareOptions, SearchOptions
from minmaxer.run.result import Result
from minmaxer.search.catalog import names_of
from minmaxer.web.blocks import blocks_of
from minmaxer.web.drafts import (
    Command,
    ComparisonChoices,
    Draft,
    FileRef,
    GameInput,
    SearchChoices,
    Settings,
    command_for,
)
from minmaxer.web.history import History
from minmaxer.web.screens.controls import (
    comparison_controls,
    methods_of,
    name_algorithms,
    options_from,
    search_controls,
    search_footer,
)
from minmaxer.web.views import ChartBlock, Choice, Control, Fact, Preview, Problem, Shown

_Input = TypeVar("_Input", bound=GameInput)

_LABELS = {"algorithm": "Algorithm", "classic": "Algorithm", "set": "Parameters", "vary": "Values"}
_LONGEST_NAME = 100


@dataclass(frozen=True)
class Context:
    """What a screen may need besides its input."""

    history: History
    is_example: bool
    is_compiled: bool = True  # or else a preview must do without compiled code


@dataclass
class Call:
    """A command's arguments, and the files that they name."""

    inputs: list[object] = field(default_factory=list)
    options: dict[str, object] = field(default_factory=dict)
    files: dict[Path, FileRef | bytes] = field(default_factory=dict)
    folders: tuple[Path, ...] = ()  # on the disk, that it may read

    def add(self, name: str, content: FileRef | bytes) -> Path:
        """Returns the path that the readers know the file by. It is only a name."""
        path = Path(file_name(name))
        while path in self.files:
            path = Path(f"another {path}")
        self.files[path] = content
        return path

    def sandbox(self, context: Context) -> Sandbox:
        files = {
            path: each if isinstance(each, bytes) else context.history.content_of(each)
            for path, each in self.files.items()
        }
        return Sandbox(files, self.folders)


class Findings:
    """Gathers the problems and notes of a preview, so that one problem does not hide the next."""

    def __init__(self, screen: "AnyScreen") -> None:
        self._screen = screen
        self.problems: list[Problem] = []
        self.notes: list[Words] = []

    @contextmanager
    def checking(self, field: str = "") -> Iterator[None]:
        """An error inside is noted at `field`, if that is given, and goes no further."""
        try:
            yield
        except InputError as error:
            problem = self._screen.problem(error)
            problem.field = field or problem.field
            if all(problem.message != each.message for each in self.problems):
                self.problems.append(problem)


class Screen(Wording, ABC, Generic[_Input]):
    """A game on the page. As a `Wording`, it names an option by its control's label."""

    has_controls = True
    has_classic = True
    input_type: type[_Input]
    controls: Sequence[Control] = ()  # for `GameInput.settings`
    labels: ClassVar[Mapping[str, str]] = {}  # of the options that the screen draws its own way

    def __init__(self, spec: GameSpec) -> None:
        self.spec, self.name = spec, spec.name
        self.search_controls = search_controls(spec)
        self.comparison_controls = comparison_controls(spec)
        self.methods = methods_of(spec, self.has_classic)

    # What a game's screen has to say.

    @abstractmethod
    def example(self, context: Context) -> _Input:
        """The made-up input that ships with the game."""

    @abstractmethod
    def load(
        self, given: _Input, target: str, files: Sequence[FileRef], context: Context
    ) -> tuple[_Input, Sequence[Words]]:
        """The input with these files read into the part that `target` names, and any notes."""

    @abstractmethod
    def view(self, given: _Input, findings: Findings, context: Context) -> msgspec.Struct | None:
        """What the player has, to be drawn at once."""

    @abstractmethod
    def call(self, given: _Input, command: Command, context: Context) -> Call:
        """The arguments that `settings` do not give."""

    @abstractmethod
    def facts(self, given: _Input, command: Command, context: Context) -> list[Fact]:
        """The same in words. The first one names the input in lists."""

    @abstractmethod
    def show(
        self, given: _Input, finished: Finished[Result], shown: Shown, context: Context
    ) -> None:
        """Fills in the answer of a score or a search. It has the report's words and charts."""

    def downloads(self, given: _Input, finished: Finished[Result]) -> dict[str, bytes]:
        """The answer in the game's own formats."""
        return {}

    def basis(self, context: Context) -> str:
        """Changes when something outside the draft does, so that earlier results are stale."""
        return ""

    def restored(self, present: _Input, earlier: _Input) -> _Input:
        """The input, once the player has gone back to that of an earlier run."""
        return earlier

    def suggestions(self, field: str, typed: str, context: Context) -> list[Choice]:
        """The names that a player may mean."""
        return []

    def live(self, draft: Draft, context: Context) -> msgspec.Struct:
        """Advice on the game under way, which is kept in no run."""
        raise InputError(f"{self.name} gives no advice during a game.")

    def method_named(self, name: str) -> Method:
        """One of `methods`."""
        is_classic = name == "classic"
        return method_for(self.spec.defaults, "auto" if is_classic else name, is_classic)

    def method_options(self, name: str, parameters: Settings) -> dict[str, object]:
        """Those that call for it."""
        return {
            "set": parameters,
            **({"classic": True} if name == "classic" else {"algorithm": name}),
        }

    # Its words.

    def option(self, name: str) -> str:
        controls = (*self.comparison_controls, *self.search_controls, *self.controls)
        labels = {**_LABELS, **{each.name: each.label for each in controls}, **self.labels}
        return f"\u201c{labels.get(name) or name.replace('_', ' ').capitalize()}\u201d"

    def file(self, name: str) -> str:
        return PureWindowsPath(name).name

    def problem(self, error: InputError) -> Problem:
        message = message_of(error).worded(self)
        if not error.file:
            message = message[:1].upper() + message[1:]
        return Problem(error.option or "", message)

    # What the routes ask of it.

    def new_draft(self, context: Context) -> Draft:
        given = self.example(context) if context.is_example else self.input_type()
        return Draft(given, SearchChoices(), ComparisonChoices())

    def typed(self, draft: Draft) -> Draft:
        """With its input checked, and with the defaults of any fields that are newer than it."""
        if isinstance(draft.input, self.input_type):
            return draft
        return msgspec.structs.replace(draft, input=msgspec.convert(draft.input, self.input_type))

    def preview(self, draft: Draft, context: Context) -> Preview:
        findings, view = Findings(self), None
        self._check_controls(draft, findings)
        with findings.checking():
            view = self.view(draft.input, findings, context)
        notes = [worded(note, self) for note in findings.notes]
        return Preview(view, findings.problems, notes, self.basis(context))

    def check(self, draft: Draft, command: Command, context: Context) -> None:
        """Raises `InputError` for what can be seen without reading the files."""
        if command in ("roster", "matrix") and not self.spec.question("roster"):
            raise InputError(f"{self.name} has no {command}.")
        call = self.call_of(draft, command, context)
        if command in ("score", "matrix"):
            read_command(self.spec, self.spec.score_options, "score", call.inputs, call.options)
        elif command == "optimize":
            config_for(self.spec.defaults, self.search_options(call))
        elif command == "advise":
            struct = advice_of(self.spec).options
            read_command(self.spec, struct, command, call.inputs, call.options)
        elif question := self.spec.question(command):
            read_command(self.spec, question.options, command, call.inputs, call.options)

    def search_options(self, call: Call) -> Any:
        struct = self.spec.optimize_options
        return read_command(self.spec, struct, "optimize", call.inputs, call.options)

    def seconds_to_lose(self, call: Call) -> float:
        """How long a search may take, if a checkpoint can save that."""
        return config_for(self.spec.defaults, self.search_options(call)).time

    def own_call(self, given: _Input, command: Command, context: Context) -> Call:
        """With the options of `settings`, but none of the search's."""
        call = self.call(given, command, context)
        options = options_from(
            given.settings, self.controls, self.spec.options_of(command_for(command))
        )
        return replace(call, options=options | call.options)

    def call_of(self, draft: Draft, command: Command, context: Context) -> Call:
        call = self.own_call(self.typed(draft).input, command, context)
        if command == "optimize":
            shared = declared(SearchOptions)
            call.options |= options_from(draft.search.settings, self.search_controls, shared)
            call.options |= self._method(draft.search)
        elif command == "compare":
            call.options |= self._comparison(draft)
        elif command in ("advise", "roster"):
            shared = declared(AdviceOptions)
            call.options |= options_from(draft.search.settings, self.search_controls, shared)
        return call

    def facts_of(self, draft: Draft, command: Command, context: Context) -> list[Fact]:
        facts, taken = (
            self.facts(draft.input, command, context),
            self.spec.options_of(command_for(command)),
        )
        facts += _facts(draft.input.settings, [x for x in self.controls if x.name in taken])
        search, comparison = draft.search, draft.comparison
        if command == "optimize" or (command == "compare" and comparison.varied):
            method = next(each for each in self.methods if each.name == search.method)
            facts.append(Fact("Algorithm", method.label))
            facts += _facts(search.parameters.get(search.method, {}), method.parameters)
        if command in ("optimize", "advise", "roster"):
            facts += _facts(search.settings, [x for x in self.search_controls if x.name in taken])
        elif command == "compare":
            facts += _facts(comparison.settings, self.comparison_controls)
        return facts

    def shown_of(
        self, draft: Draft, command: Command, finished: Finished[Any], context: Context
    ) -> Shown:
        report = finished.report()
        blocks = blocks_of(report.blocks, self)
        notes = [worded(note, self) for note in report.notes]
        shown = Shown(worded(report.headline, self), [], notes, blocks, report.footer)
        if command == "compare":
            name_algorithms(shown)
            return shown
        if command == "optimize" and (search := finished.result.search):
            shown.footer = search_footer(search)
        self.show(self.typed(draft).input, finished, shown, context)
        return shown

    def downloads_of(
        self, draft: Draft, command: Command, finished: Finished[Any]
    ) -> dict[str, bytes]:
        if command == "compare":
            return {"comparison.csv": finished.result.to_csv().encode()}
        return self.downloads(self.typed(draft).input, finished)

    def _method(self, search: SearchChoices) -> dict[str, object]:
        if all(search.method != each.name for each in self.methods):
            raise InputError("choose an algorithm.", option="algorithm")
        given = search.parameters.get(search.method, {})
        return self.method_options(
            search.method, {x: y.strip() for x, y in given.items() if y.strip()}
        )

    def _comparison(self, draft: Draft) -> dict[str, object]:
        comparison, shared = draft.comparison, declared(CompareOptions)
        options = options_from(comparison.settings, self.comparison_controls, shared)
        if comparison.varied:
            if not (values := re.findall("[^,; ]+", comparison.values)):
                raise InputError("enter the values to try, such as 10, 50, 200.", option="vary")
            return options | self._method(draft.search) | {"vary": {comparison.varied: values}}
        raced = [name for name in self.spec.defaults.algorithms if name not in comparison.left_out]
        if not raced:
            raise InputError("tick at least one algorithm.", option="contenders")
        return options | {"algorithm": raced}

    def _check_controls(self, draft: Draft, findings: Findings) -> None:
        """Each by itself, so that every slip is shown beside its own control."""

        def check(
            settings: Settings, controls: Sequence[Control], known: Mapping[str, Option]
        ) -> None:
            for name, value in options_from(settings, controls, known).items():
                with findings.checking(), about(name):
                    known[name].kind.read(OptionName(name), value)

        own = self.spec.options_of("score") | self.spec.options_of("optimize")
        check(draft.input.settings, self.controls, own)
        check(draft.search.settings, self.search_controls, own)
        shared = declared(CompareOptions)
        for each in self.comparison_controls:
            if value := draft.comparison.settings.get(each.name, "").strip():
                with findings.checking(f"comparison.{each.name}"):
                    shared[each.name].kind.read(OptionName(each.name), value)
        name = draft.search.method
        with findings.checking("algorithm"):
            method = self.method_named(name)
            parameters = names_of(method.algorithm, method.parameters)
            for key, value in draft.search.parameters.get(name, {}).items():
                if key in parameters and value.strip():
                    with findings.checking(f"set.{key}"):
                        parameters[key].read(value.strip())


AnyScreen: TypeAlias = Screen[Any]


def file_name(name: str) -> str:
    """A name that no system takes for a path, a web address or standard input."""
    name = re.sub(r"[/\\:]", " ", printable(name))[-_LONGEST_NAME:].strip(" .-")
    return re.sub(r"(?i)^www\.", "", name) or "the file"


def only_one(files: Sequence[FileRef], option: str) -> FileRef:
    if len(files) != 1:
        raise InputError("this takes one file at a time.", option=option)
    return files[0]


def charts_of(shown: Shown) -> list[Any]:
    return [block for block in shown.blocks if isinstance(block, ChartBlock)]


def _facts(settings: Settings, controls: Iterable[Control]) -> list[Fact]:
    facts = []
    for control in controls:
        if value := settings.get(control.name, "").strip():
            labels = {each.value: each.label for each in control.choices} | {"on": "yes"}
            unit = control.unit if value[-1].isdigit() else ""
            unit = unit.removesuffix("s") if value == "1" else unit
            facts.append(Fact(control.label, f"{labels.get(value, value)} {unit}".strip()))
    return facts
