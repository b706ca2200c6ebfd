"""`optimize`: from the options through a search to the answer."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from minmaxer.api.commands import (
    Finished,
    checking_outputs,
    finished,
    read_command,
    recipe_of,
    telling_of_compiles,
)
from minmaxer.api.exhausting import search_exhaustively
from minmaxer.files.disk import InputStore
from minmaxer.files.errors import InputError
from minmaxer.files.messages import Words, either, say
from minmaxer.files.notes import log_warning
from minmaxer.games.spec import GameSpec
from minmaxer.games.tasks import Answer, ExhaustiveTask, SearchTask, search_record
from minmaxer.plugins.finding import Which, spec_of
from minmaxer.report.chart import chart_picture, progress_chart
from minmaxer.report.content import Gallery, Report
from minmaxer.report.figures import count, figure, percent_at_most
from minmaxer.run.checkpoints.contents import Solution
from minmaxer.run.checkpoints.writer import CheckpointWriter
from minmaxer.run.config import SearchConfig, config_for
from minmaxer.run.interrupts import Interrupt, deferred_interrupt
from minmaxer.run.options import CHECKPOINT_SECONDS, SearchOptions, exports_of
from minmaxer.run.pool import cluster_at, opened
from minmaxer.run.problem import Outcome
from minmaxer.run.progress import OnProgress, Phase, announce
from minmaxer.run.result import Result
from minmaxer.run.runner import Search, SearchState
from minmaxer.run.series import Series

_FAR_BELOW = 10  # times. Such a target was most likely meant in another unit
_CONVINCING = 3  # restarts that end on the best score. With fewer, a longer run is advised
_LONGER = 5  # times
_CLOSE, _TOO_LOOSE = 0.0025, 0.5  # shares of the score, by which a bound lies above it
ENDING_WORDS = {
    "interrupt": " Stopped early.",
    "target": " The target was reached.",
    "patience": " Stopped for lack of gains.",
    "agreement": " Ended early, as enough restarts agreed.",
    "proof": " Ended early, as the proof was complete.",
}


def run_optimize(
    game: Which, inputs: Sequence[object], given: Mapping[str, object], on_progress: OnProgress
) -> Finished[Result]:
    spec = spec_of(game)
    options = read_command(spec, spec.optimize_options, "optimize", inputs, given)
    config_for(spec.defaults, options)  # its checks take no time, unlike the inputs'
    store = InputStore()
    with telling_of_compiles(on_progress), ExitStack() as to_the_end:
        with (
            checking_outputs([*exports_of(options), options.html, options.checkpoint]),
            store.in_use() if options.checkpoint else nullcontext(),
        ):
            task = spec.open_search(options)
        if isinstance(task, ExhaustiveTask):
            return search_exhaustively(spec, task, options, store, on_progress)

        with configured(spec, task, options) as config:
            first, writer = Search(task.problem(config), config), None
            # Even while the workers are let go, Ctrl-C must not cost the answer.
            interrupt = to_the_end.enter_context(
                deferred_interrupt(endings_too=options.checkpoint is not None)
            )
            if options.checkpoint:
                writer = writer_for(options.checkpoint, spec, task, options, store, first)
                writer.begin(first.state)
            search, saved = after_groundwork(task, first, writer, interrupt, on_progress)
            outcome = search.run(interrupt, on_progress, writer)
            if writer:
                writer.end(saved, not interrupt.requested, [task.solution_of(outcome.best)])
            answer = answer_to(task, outcome, interrupt, on_progress)
    return finished_search(spec, options, outcome, answer, interrupt.requested)


@contextmanager
def configured(spec: GameSpec, task: SearchTask, options: SearchOptions) -> Iterator[SearchConfig]:
    """The search's configuration, with its workers started. They are let go afterwards."""
    with cluster_at(options.cluster) as cluster:
        config = config_for(spec.defaults, options, cluster, task.suited_settings())
        with opened(config.pool, task.plain_game) as pool:
            yield replace(config, pool=pool)


def writer_for(
    path: Path,
    spec: GameSpec,
    task: SearchTask,
    options: SearchOptions,
    store: InputStore,
    search: Search,
    answered: Sequence[Solution] = (),
) -> CheckpointWriter:
    every = CHECKPOINT_SECONDS if options.checkpoint_every is None else options.checkpoint_every
    return CheckpointWriter(
        path,
        recipe_of(spec, "optimize", options, SearchOptions, options.threads, every),
        store.contents,
        search.problem,
        search.config,
        lambda chain: [task.solution_of(build) for build in task.best_builds(chain)],
        answered,
    )


def after_groundwork(
    task: SearchTask,
    first: Search,
    writer: CheckpointWriter | None,
    interrupt: Interrupt,
    on_progress: OnProgress,
) -> tuple[Search, SearchState]:
    """The search to run, and the state to save. Groundwork that was cut short is not kept."""
    if first.state.evaluations or first.config.groundwork.found:
        return first, first.state
    series = Series(first.config, interrupt, on_progress)
    if not (found := task.groundwork(series)):
        return first, first.state
    config = series.config_after(found)
    search = Search(task.problem(config), config)
    if interrupt.requested:
        return search, first.state
    if writer:
        writer.go_on_with(search)
    return search, search.state


def answer_to(
    task: SearchTask, outcome: Outcome, interrupt: Interrupt, on_progress: OnProgress
) -> Answer:
    interrupt.poll = partial(announce, on_progress, Phase.ANSWERING)
    with interrupt.catching():
        interrupt.poll()
    try:
        return task.answer(outcome)
    except InputError:
        if interrupt.requested:  # too soon to blame the input
            raise KeyboardInterrupt from None
        raise


def finished_search(
    spec: GameSpec,
    options: SearchOptions,
    outcome: Outcome,
    answer: Answer,
    interrupted: bool,
    notes: Sequence[Words] = (),
) -> Finished[Result]:
    config = outcome.config
    if interrupted and outcome.stopped_by != "interrupt":
        notes = [*notes, "The search had ended, but the final scoring was cut short."]
    if (
        outcome.stopped_by == "target"
        and 0 < config.target < config.sign * answer.score / _FAR_BELOW
    ):
        template = "The search stopped at {--target} {target}, which is far below this score."
        notes = [*notes, say(template, target=figure(config.target))]
        log_warning(notes[-1])

    def report() -> Report:
        content = answer.report()
        blocks = list(content.blocks)
        if outcome.history:
            history = [(moment, config.sign * best) for moment, best in outcome.history]
            chart = progress_chart(history, outcome.seconds)
            title = f"Best {outcome.problem.score_name} during the search"
            blocks.append(Gallery([chart_picture(title, chart)]))
        all_notes = [_how_sure(outcome, answer, spec.defaults.time), *content.notes, *notes]
        return replace(content, blocks=blocks, notes=all_notes, footer=_footer(outcome))

    # A game of the user's own may have details of these names, which it keeps.
    certainty = {"agreement": asdict(outcome.agreement), "bound": outcome.bound}
    answer = replace(
        answer,
        details=answer.details | {x: y for x, y in certainty.items() if x not in answer.details},
    )
    result = answer.result(spec.name, search_record(outcome))
    return finished(replace(answer, report=report, interrupted=interrupted), result, options)


def _how_sure(outcome: Outcome, answer: Answer, usual_time: float) -> Words:
    if answer.details["bound"] == answer.score:
        return f"No {answer.noun} can score better: this is proved."
    if outcome.bound is None:
        return _how_agreed(outcome, usual_time, answer.noun)
    gap, noun = outcome.bound / answer.score - 1 if answer.score else math.inf, answer.noun
    if gap > _TOO_LOOSE:
        proved = f"The proved bound is too loose to tell how much better a {noun} can be."
    else:
        most = percent_at_most(gap)
        proved = f"Proved: no {noun} can be more than {most} better{answer.proviso}."
    if gap <= _CLOSE:
        return proved
    agreed = _how_agreed(outcome, usual_time, noun)
    return say("{proved} {agreed}", proved=proved, agreed=agreed)


def _how_agreed(outcome: Outcome, usual_time: float, noun: str) -> Words:
    runs, reached = outcome.agreement.runs, outcome.agreement.reached
    has_ended = outcome.stopped_by in ("algorithm", "patience")
    if runs < 2 and has_ended:
        found = "No second restart has confirmed this score."
    elif runs < 2:
        found = "No second restart had the time to finish and confirm this score."
    elif not reached:
        found = f"None of {runs:,} independent restarts reached this score."
    else:
        found = f"{reached:,} of {count(runs, 'independent restart')} ended on this score."
    if reached >= _CONVINCING or outcome.stopped_by == "target":
        return found
    if has_ended:
        return either(
            "{found} More {--chains} may find a better {noun}.",
            "{found} Raising {--chains} may find a better {noun}.",
            found=found,
            noun=noun,
        )
    if outcome.stopped_by == "interrupt":
        return f"{found} A longer run may find a better {noun}."
    longer = f"{round(max(usual_time, _LONGER * outcome.seconds / outcome.problem.time_share))}"
    return either(
        "{found} A longer run may find a better {noun}: try {--time} {longer}.",
        "{found} A longer run may find a better {noun}: set {--time} to {longer} seconds.",
        found=found,
        noun=noun,
        longer=longer,
    )


def _footer(outcome: Outcome) -> str:
    config = outcome.config
    return (
        f"{config.algorithm}, {count(config.chains, 'chain')}, seed {config.seed}: "
        f"{count(outcome.evaluations, 'evaluation')} in {outcome.seconds:.1f} s."
        f"{ENDING_WORDS.get(outcome.stopped_by, '')}"
    )
