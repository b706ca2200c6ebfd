"""What all commands share: reading their options, opening their inputs, and writing their files."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from minmaxer.files.disk import noting_inputs
from minmaxer.files.errors import InputError
from minmaxer.files.messages import COMMAND_LINE, Wording, say
from minmaxer.files.output import check_outputs, write_output
from minmaxer.games.spec import GameSpec
from minmaxer.games.tasks import Answer, ScoreTask
from minmaxer.jit.entries import announcing_compiles
from minmaxer.options.structs import changed_values, declared, inputs_of, read_options
from minmaxer.plugins.finding import Which, spec_of
from minmaxer.report.content import Report
from minmaxer.run.checkpoints.contents import Recipe
from minmaxer.run.options import CommonOptions, exports_of
from minmaxer.run.progress import OnProgress, Phase, announce
from minmaxer.run.result import Result

_Result = TypeVar("_Result")
_Struct = TypeVar("_Struct", bound=CommonOptions)


@dataclass(frozen=True)
class Finished(Generic[_Result]):
    """A command whose work is done, and whose files are yet to be written."""

    result: _Result
    report: Callable[[], Report]
    html: Path | None
    exports: Sequence[Path]
    export: Callable[[str], bytes] | None  # the content of an export with this ending
    interrupted: bool = False
    csv: Path | None = None
    table: Callable[[], bytes] | None = None  # see `Answer`

    def write_files(self, wording: Wording = COMMAND_LINE) -> None:
        """If one cannot be written, the others still are."""
        contents: dict[Path, str | bytes] = {}
        if self.export is not None:
            contents |= {path: self.export(path.suffix.lower()) for path in self.exports}
        if self.csv is not None and self.table is not None:
            contents[self.csv] = self.table()
        if self.html is not None:
            from minmaxer.report.page import page  # slow to import, and not always needed

            contents[self.html] = page(self.report(), wording)
        failures = []
        for path, content in contents.items():
            try:
                write_output(path, content)
            except InputError as error:
                failures.append(error)
        if failures:
            raise failures[0]


def run_score(
    game: Which, inputs: Sequence[object], given: Mapping[str, object], on_progress: OnProgress
) -> Finished[Result]:
    spec = spec_of(game)
    options = read_command(spec, spec.score_options, "score", inputs, given)
    return answered(spec, spec.open_score, options, on_progress)


def answered(
    spec: GameSpec,
    open_task: Callable[[Any], ScoreTask],
    options: CommonOptions,
    on_progress: OnProgress,
) -> Finished[Result]:
    with telling_of_compiles(on_progress):
        with checking_outputs([*exports_of(options), options.html]):
            task = open_task(options)
        answer = task.score(on_progress)
    return finished(answer, answer.result(spec.name), options)


def read_command(
    spec: GameSpec,
    struct: type[_Struct],
    command: str,
    inputs: Sequence[object],
    given: Mapping[str, object],
) -> _Struct:
    """A command's struct, from its inputs in order and its options by name."""
    places = inputs_of(struct)
    needed = sum(each.is_required for each in places.values())
    given = {name: x for name, x in given.items() if x is not None or name not in declared(struct)}
    if given.get("example"):
        if inputs:
            raise InputError(say("give an input or {--example}, not both."))
        example, its_options = spec.example_of(command)
        if len(example) < needed:
            raise InputError(f"{spec.name} has no example.", option="example")
        usual = sum(each.is_required or each.default is not None for each in places.values())
        inputs, given = example[:usual], {**its_options, **given}
    if not needed <= len(inputs) <= len(places) or given.keys() & places.keys():
        wanted = " ".join(each.kind.metavar for each in places.values()) or "no input"
        ending = say(", or {--example}") if spec.example else ""
        cause = say(
            "{usage}{ending}.", usage=f"{spec.name} {command} takes {wanted}", ending=ending
        )
        raise InputError(cause)
    left_out = [name for name, each in places.items() if not each.is_required][
        len(inputs) - needed :
    ]
    names = [name for name in places if name not in left_out]
    return read_options(struct, dict(zip(names, inputs, strict=True)) | given)


def recipe_of(
    spec: GameSpec,
    command: str,
    options: CommonOptions,
    shared: type[CommonOptions],
    threads: int | None,
    checkpoint_every: float,
) -> Recipe:
    """Without the `shared` options, or the example's own inputs, which lie elsewhere in another
    install."""
    known, inputs = declared(type(options)), inputs_of(type(options))
    of_example = spec.example_of(command)[1] if options.example else {}
    stored = {
        name: known[name].kind.stored(value)
        for name, value in changed_values(options).items()
        if name not in declared(shared) and not known[name].kind.is_output
        if name not in of_example or value != of_example[name]
    }
    return Recipe(
        game=spec.name,
        inputs=[stored[name] for name in inputs if name in stored and not options.example],
        example=options.example,
        options={name: value for name, value in stored.items() if name not in inputs},
        threads=threads,
        checkpoint_every=checkpoint_every,
    )


@contextmanager
def checking_outputs(outputs: Sequence[Path | None]) -> Iterator[None]:
    """Afterwards, refuses an output that cannot be written, or is a file that was read inside."""
    with noting_inputs() as read:
        yield
    check_outputs([path for path in outputs if path is not None], read)


@contextmanager
def telling_of_compiles(on_progress: OnProgress) -> Iterator[None]:
    with announcing_compiles(lambda: announce(on_progress, Phase.COMPILING)):
        yield


def finished(answer: Answer, result: Result, options: CommonOptions) -> Finished[Result]:
    @cache
    def report() -> Report:
        content = answer.report()
        if options.example:
            return replace(content, title=f"{content.title} (made-up example)")
        return content

    csv = getattr(options, "csv", None) if answer.table else None
    exports = [path for path in exports_of(options) if path != csv]
    return Finished(
        result, report, options.html, exports, answer.export, answer.interrupted, csv, answer.table
    )
