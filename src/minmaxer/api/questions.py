"""A game's own commands that end in a result, such as `tyrant next` and `tyrant roster`."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from typing import Any, cast

from minmaxer.api.commands import (
    Finished,
    answered,
    checking_outputs,
    finished,
    read_command,
    recipe_of,
    telling_of_compiles,
)
from minmaxer.files.disk import InputStore, note_input
from minmaxer.files.errors import InputError, quoted
from minmaxer.files.messages import say
from minmaxer.files.text import as_path
from minmaxer.games.spec import GameSpec, Question
from minmaxer.games.tasks import BatchTask
from minmaxer.plugins.finding import Which, spec_of
from minmaxer.run.checkpoints.contents import BATCH_FORMAT, BatchCheckpoint, BatchHeader
from minmaxer.run.checkpoints.keeping import CheckpointFile
from minmaxer.run.interrupts import deferred_interrupt
from minmaxer.run.options import BatchOptions, ResumeOptions, exports_of, seed_or_fresh
from minmaxer.run.progress import OnProgress
from minmaxer.run.result import Result


def run_question(
    command: str,
    game: Which,
    inputs: Sequence[object],
    given: Mapping[str, object],
    on_progress: OnProgress,
) -> Finished[Result]:
    spec = spec_of(game)
    question = _question(spec, command)
    options = read_command(spec, question.options, command, inputs, given)
    if isinstance(options, BatchOptions):
        return _run_batch(spec, question, options, InputStore(), None, on_progress)
    return answered(spec, question.open, options, on_progress)


def resume_batch(
    spec: GameSpec, stored: BatchCheckpoint, own: ResumeOptions, on_progress: OnProgress
) -> Finished[Result]:
    if own.export or own.checkpoint_every is not None:
        template = "this is a {command}, which takes neither {--export} nor {--checkpoint-every}."
        raise InputError(say(template, command=stored.header.command))
    recipe, question = stored.header.recipe, _question(spec, stored.header.command)
    given = recipe.options | {
        "example": recipe.example,
        "time": own.time,
        "evaluations": own.evaluations,
        "threads": own.threads or recipe.threads,
        "checkpoint": own.checkpoint or own.file,
        "cluster": own.cluster,
        "csv": own.csv,
        "html": own.html,
    }
    options = cast(
        BatchOptions, read_command(spec, question.options, question.name, recipe.inputs, given)
    )
    earlier = own, stored.header.progress
    return _run_batch(spec, question, options, InputStore(stored.inputs), earlier, on_progress)


def _question(spec: GameSpec, command: str) -> Question:
    if (question := spec.question(command)) is None:
        raise InputError(f"{spec.name} has no command {quoted(command)}.")
    return question


def _run_batch(
    spec: GameSpec,
    question: Question,
    options: BatchOptions,
    store: InputStore,
    earlier: tuple[ResumeOptions, dict[str, Any]] | None,
    on_progress: OnProgress,
) -> Finished[Result]:
    path, resumed = options.checkpoint, as_path(earlier[0].file) if earlier else None
    is_new_file = path is not None and (resumed is None or path.resolve() != resumed.resolve())
    with (
        telling_of_compiles(on_progress),
        checking_outputs([*exports_of(options), options.html, path]),
        store.in_use() if path else nullcontext(),
    ):
        if resumed and is_new_file:
            note_input(resumed)
        task: BatchTask = question.open(options)
    progress = earlier[1] if earlier else None
    if progress is None or options.time or options.evaluations:
        progress = task.plan(seed_or_fresh(options.seed), progress)

    recipe = recipe_of(spec, question.name, options, BatchOptions, options.threads, 0)
    file = CheckpointFile(path, store.contents) if path else None

    def header(progress: dict[str, Any], is_finished: bool) -> BatchHeader:
        files = list(store.contents)
        return BatchHeader(BATCH_FORMAT, question.name, recipe, is_finished, progress, files)

    def save(progress: dict[str, Any], is_finished: bool) -> None:
        if file:
            file.save(header(progress, is_finished))

    with deferred_interrupt(endings_too=path is not None) as interrupt:
        if file and is_new_file:
            file.begin(header(progress, False))
        answer, record = task.run(progress, save, interrupt, on_progress)
    return finished(answer, answer.result(spec.name, record), options)
