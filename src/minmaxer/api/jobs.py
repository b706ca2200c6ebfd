"""A command from its inputs to its result and report."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

from minmaxer.api.saving import Saving, interval
from minmaxer.files.disk import noting_inputs
from minmaxer.files.errors import InputError, unknown
from minmaxer.files.output import check_outputs, write_output
from minmaxer.files.pairs import parse_pairs
from minmaxer.files.text import Source, as_path
from minmaxer.games.spec import (
    LONG_RUN_OPTIONS,
    Answer,
    Form,
    GameSpec,
    SearchTask,
    Survey,
    Task,
)
from minmaxer.plugins.finding import Which, spec_of
from minmaxer.report.chart import progress_chart
from minmaxer.report.content import Gallery, Picture, Report
from minmaxer.report.figures import count
from minmaxer.run.hiring import cluster_at, staffed
from minmaxer.run.interrupts import deferred_interrupt
from minmaxer.run.options import Options, options_for
from minmaxer.run.progress import Progress
from minmaxer.run.result import Result
from minmaxer.run.runner import Outcome, Search
from minmaxer.search.catalog import shown

SEARCH_OPTIONS = (
    *("time", "evaluations", "patience", "target"),
    *("algorithm", "classic", "set", "seed", "chains", "threads"),
)
_ENDINGS = {
    "interrupt": " Stopped early.",
    "target": " The target was reached.",
    "patience": " Stopped for lack of gains.",
}

_Outcome = TypeVar("_Outcome")


@dataclass(frozen=True)
class Outputs:
    html: Path | None
    exports: Sequence[Path]


@dataclass(frozen=True)
class Job(Generic[_Outcome]):
    """A finished command."""

    result: _Outcome
    report: Callable[[], Report]
    export: Callable[[str], bytes] | None
    outputs: Outputs
    interrupted: bool = False

    def write_files(self) -> None:
        if self.export is not None:
            for path in self.outputs.exports:
                write_output(path, self.export(path.suffix.lower()))
        if self.outputs.html is not None:
            from minmaxer.report.page import page  # slow to import, and not always needed

            write_output(self.outputs.html, page(self.report()))


def score_job(
    game: Which,
    inputs: Sequence[Source],
    example: bool,
    html: Source | None,
    progress: Callable[[Progress], object] | None,
    **given: Any,
) -> Job[Result]:
    spec = spec_of(game)
    task, outputs = open_inputs(spec, "score", inputs, example, html, given)
    answer = cast(Task, task).score(progress)
    report = partial(_report, answer, example)
    return Job(result_of(spec, answer), report, answer.export, outputs, answer.interrupted)


def optimize_job(
    game: Which,
    inputs: Sequence[Source],
    example: bool,
    html: Source | None,
    progress: Callable[[Progress], object] | None,
    **given: Any,
) -> Job[Result]:
    spec = spec_of(game)
    wishes = {name: given.pop(name) for name in SEARCH_OPTIONS if name in given}
    long_run = {each.name: given.pop(each.name, None) for each in LONG_RUN_OPTIONS}
    settings = parse_pairs("--set", wishes.pop("set", None))
    options = options_for(spec.defaults, settings=settings, **wishes)
    saving = None
    if long_run["checkpoint"] is not None:
        path, every = as_path(long_run["checkpoint"]), interval(long_run["checkpoint_every"])
        saving = Saving(path, every, spec, inputs, example, given, wishes.get("threads"))
    elif long_run["checkpoint_every"] is not None:
        raise InputError("--checkpoint-every needs --checkpoint FILE.")
    opened, outputs = open_inputs(spec, "optimize", inputs, example, html, given, saving)
    if isinstance(opened, Survey):
        wishes |= {"set": settings, **long_run}
        return _survey_job(spec, opened, options, wishes, progress, outputs)
    with cluster_at(long_run["cluster"]) as crew:
        if crew:
            options = options_for(spec.defaults, settings=settings, crew=crew, **wishes)
        task = cast(SearchTask, opened)
        return search_job(spec, task, options, progress, outputs, example, saving)


def search_job(
    spec: GameSpec,
    task: SearchTask,
    options: Options,
    progress: Callable[[Progress], object] | None,
    outputs: Outputs,
    example: bool = False,
    saving: Saving | None = None,
    restore: Callable[[Search], None] = lambda search: None,
) -> Job[Result]:
    problem = task.problem(options.classic)
    with staffed(options, spec.defaults, problem) as options:
        search = Search(problem, options)
        restore(search)
        with deferred_interrupt(endings_too=saving is not None) as interrupt:
            outcome = search.run(interrupt, progress, saving.keeper(search) if saving else None)
            try:
                answer = task.answer(outcome.best, options.target)
            except InputError:
                if interrupt.requested:  # too soon to blame the input
                    raise KeyboardInterrupt from None
                raise

    def report() -> Report:
        content = replace(_report(answer, example), footer=_footer(options, outcome))
        if outcome.history:
            drawn = progress_chart(outcome.history, outcome.seconds)
            chart = Picture("Best score during the search", drawn)
            content = replace(content, blocks=[*content.blocks, Gallery([chart])])
        return content

    result = replace(result_of(spec, answer), search=_search_record(options, outcome))
    return Job(result, report, answer.export, outputs, interrupt.requested)


def _survey_job(
    spec: GameSpec,
    survey: Survey,
    options: Options,
    wishes: Mapping[str, Any],
    progress: Callable[[Progress], object] | None,
    outputs: Outputs,
) -> Job[Result]:
    for name, value in wishes.items():
        if name not in ("time", "threads", "seed") and value and value != "auto":
            raise InputError(f"--{name} does not go with an exhaustive search.")
    limit = math.inf if wishes.get("time") is None else options.time
    answer, record = survey.survey(limit, options.threads, progress)
    search = {"algorithm": "exhaustive", "seed": options.seed, "chains": 1, **record}
    result = replace(result_of(spec, answer), search=search | {"threads": options.threads})
    return Job(result, answer.report, answer.export, outputs, answer.interrupted)


def open_inputs(
    spec: GameSpec,
    command: str,
    inputs: Sequence[Source],
    example: bool,
    html: Source | None,
    given: Mapping[str, Any],
    saving: Saving | None = None,
    also_read: Sequence[Path] = (),
    also_written: Sequence[Path] = (),
) -> tuple[object, Outputs]:
    if example and inputs:
        raise InputError("give an input or --example, not both.")
    needed = [each for each in spec.inputs if command in each.commands]
    if example and len(spec.example) < len(needed):
        raise InputError(f"{spec.name} has no example.")
    if example:
        inputs, given = spec.example[: len(needed)], {**spec.example_options, **given}
    if not len(needed) <= len(inputs) <= len(spec.inputs):
        wanted = " ".join(each.metavar for each in spec.inputs) or "no input"
        raise InputError(
            f"{spec.name} {command} takes {wanted}{', or --example' * bool(spec.example)}."
        )
    known = [option.name for option in spec.options_of(command)]
    for name in given:
        if name not in known:
            shared = (*SEARCH_OPTIONS, *(each.name for each in LONG_RUN_OPTIONS)) * (
                command == "optimize"
            )
            raise InputError(unknown("option", name, [*known, *shared]))

    values = {
        each.name: _value(each.name, each.form, given.get(each.name)) for each in spec.options
    }
    opener: Callable[..., object] = (command != "score" and spec.open_search) or spec.open_task
    with saving.shelf.in_use() if saving else nullcontext(), noting_inputs() as read:
        task = opener(*inputs, **values)
    exports = [x for each in spec.options if each.form is Form.EXPORTS for x in values[each.name]]
    outputs = Outputs(None if html is None else as_path(html), exports)
    others = filter(None, [outputs.html, saving.path if saving else None])
    check_outputs([*exports, *others, *also_written], [*read, *also_read])
    return task, outputs


def _value(name: str, form: Form, value: Any) -> Any:
    if form is Form.PAIRS:
        return parse_pairs(f"--{name}", value)
    if form in (Form.LIST, Form.EXPORTS) and not isinstance(value, list | tuple | set):
        value = [] if value is None else [value]
    return list(map(as_path, value)) if form is Form.EXPORTS else value


def result_of(spec: GameSpec, answer: Answer) -> Result:
    return Result(
        game=spec.name,
        score=answer.score,
        error=answer.error,
        solution=answer.solution,
        details=answer.details,
    )


def _report(answer: Answer, example: bool) -> Report:
    report = answer.report()
    return replace(report, title=f"{report.title} (made-up example)") if example else report


def _search_record(options: Options, outcome: Outcome) -> dict[str, Any]:
    return {
        "algorithm": options.algorithm,
        "seed": options.seed,
        "chains": options.chains,
        "evaluations": outcome.evaluations,
        "seconds": math.ceil(outcome.seconds * 1e4) / 1e4,
        "threads": options.threads,
        "classic": options.classic,
        "parameters": {name: shown(value) for name, value in options.settings.items()},
        "stopped_by": outcome.stopped_by,
    }


def _footer(options: Options, outcome: Outcome) -> str:
    return (
        f"{options.algorithm}, {count(options.chains, 'chain')}, seed {options.seed}: "
        f"{count(outcome.evaluations, 'evaluation')} in {outcome.seconds:.1f} s."
        f"{_ENDINGS.get(outcome.stopped_by, '')}"
    )
