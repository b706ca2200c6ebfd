"""`optimize` and `resume` for a game's own complete search, which takes the engine's place."""

import math
from dataclasses import asdict, replace
from typing import Any

from minmaxer.api.commands import Finished, checking_outputs, finished, read_command, recipe_of
from minmaxer.files.disk import InputStore, note_input
from minmaxer.files.errors import InputError
from minmaxer.files.install import typed_command
from minmaxer.files.messages import OptionName, printable, say
from minmaxer.files.notes import log_warning
from minmaxer.files.text import as_path
from minmaxer.games.spec import GameSpec
from minmaxer.games.tasks import ExhaustiveTask, Sitting
from minmaxer.run.checkpoints.contents import BATCH_FORMAT, BatchCheckpoint, BatchHeader
from minmaxer.run.checkpoints.keeping import CheckpointFile
from minmaxer.run.interrupts import deferred_interrupt
from minmaxer.run.options import (
    CHECKPOINT_SECONDS,
    ResumeOptions,
    SearchOptions,
    exports_of,
    seed_or_fresh,
    threads_or_cores,
)
from minmaxer.run.pool import WorkerPool, cluster_at
from minmaxer.run.progress import OnProgress
from minmaxer.run.result import Result
from minmaxer.search.agreement import Agreement


def search_exhaustively(
    spec: GameSpec,
    task: ExhaustiveTask,
    options: SearchOptions,
    store: InputStore,
    on_progress: OnProgress,
    progress: dict[str, Any] | None = None,
    is_new_file: bool = True,
) -> Finished[Result]:
    every = CHECKPOINT_SECONDS if options.checkpoint_every is None else options.checkpoint_every
    recipe = recipe_of(spec, "optimize", options, SearchOptions, options.threads, every)
    file = CheckpointFile(options.checkpoint, store.contents) if options.checkpoint else None
    progress, threads = progress or {}, threads_or_cores(options.threads)

    def header(progress: dict[str, Any], is_finished: bool) -> BatchHeader:
        files = list(store.contents)
        return BatchHeader(BATCH_FORMAT, "optimize", recipe, is_finished, progress, files)

    def save(progress: dict[str, Any], is_finished: bool) -> None:
        if file:
            file.save(header(progress, is_finished))

    with (
        cluster_at(options.cluster) as cluster,
        deferred_interrupt(endings_too=file is not None) as interrupt,
        WorkerPool(threads, cluster) as pool,
    ):
        if file and is_new_file:
            file.begin(header(progress, False))
        seconds = options.time or math.inf
        sitting = Sitting(progress, seconds, pool, interrupt, on_progress, save, every)
        answer, record = task.search(sitting)
    answer = replace(answer, details=answer.details | {"agreement": asdict(Agreement(0, 0))})
    if file and record["stopped_by"] == "time":
        resume = f'{typed_command()} resume "{options.checkpoint}"'
        log_warning(printable(f"The time is up. To go on: {resume}"))
    search = {"algorithm": "exhaustive", "seed": seed_or_fresh(options.seed), "chains": 1}
    return finished(
        answer, answer.result(spec.name, search | record | {"threads": threads}), options
    )


def resume_exhaustive(
    spec: GameSpec, stored: BatchCheckpoint, own: ResumeOptions, on_progress: OnProgress
) -> Finished[Result]:
    """Without `--time`, it goes on to the end."""
    for name in ("evaluations", "csv"):
        if getattr(own, name):
            template = "{option} does not go with an exhaustive search."
            raise InputError(say(template, option=OptionName(name)))
    recipe, path = stored.header.recipe, as_path(own.file)
    target, every = own.checkpoint or path, own.checkpoint_every
    given = recipe.options | {
        "time": own.time,
        "threads": own.threads or recipe.threads,
        "checkpoint": target,
        "checkpoint_every": recipe.checkpoint_every if every is None else every,
        "cluster": own.cluster,
        "export": own.export,
        "html": own.html,
    }
    options = read_command(spec, spec.optimize_options, "optimize", recipe.inputs, given)
    store, is_new_file = InputStore(stored.inputs), target.resolve() != path.resolve()
    with checking_outputs([*exports_of(options), options.html, target]), store.in_use():
        if is_new_file:
            note_input(path)
        task = spec.open_search(options)
    if not isinstance(task, ExhaustiveTask):
        raise InputError("this checkpoint is damaged: it holds no exhaustive search.", str(path))
    progress = stored.header.progress
    return search_exhaustively(spec, task, options, store, on_progress, progress, is_new_file)
