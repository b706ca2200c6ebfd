"""`resume`: goes on with the search in a checkpoint."""

import math
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import product
from pathlib import Path

import msgspec

from minmaxer.api.commands import Finished, checking_outputs, read_command, telling_of_compiles
from minmaxer.api.exhausting import resume_exhaustive
from minmaxer.api.optimizing import (
    after_groundwork,
    answer_to,
    configured,
    finished_search,
    writer_for,
)
from minmaxer.api.questions import resume_batch
from minmaxer.files.disk import InputStore, note_input
from minmaxer.files.errors import InputError, quoted
from minmaxer.files.messages import Words, say
from minmaxer.files.notes import log_warning
from minmaxer.files.text import as_path
from minmaxer.games import GAMES
from minmaxer.games.spec import GameSpec
from minmaxer.games.tasks import Answer, SearchTask
from minmaxer.jit import Array
from minmaxer.options.structs import declared, inputs_of, read_options
from minmaxer.plugins.finding import added_games, spec_of
from minmaxer.run.checkpoints.archive import read_checkpoint
from minmaxer.run.checkpoints.contents import BatchCheckpoint, Checkpoint, Header, Solution
from minmaxer.run.checkpoints.resuming import exact_state, extended, scores_hold, state_from_builds
from minmaxer.run.config import SearchConfig
from minmaxer.run.interrupts import deferred_interrupt
from minmaxer.run.options import ResumeOptions, SearchOptions, exports_of
from minmaxer.run.problem import Outcome, Problem
from minmaxer.run.progress import OnProgress
from minmaxer.run.result import Result
from minmaxer.run.runner import Search, SearchState
from minmaxer.search.chain import beats

_FROM_BUILDS = (
    "This checkpoint is from another version of minmaxer or of the game, so the search goes on "
    "from its best builds, scored afresh. It may not find just what an unbroken run would have."
)
# A noisy run that ends just as an unbroken one gives up its answer only for one that is better by
# this many standard errors. Otherwise the luck of the measurement would tell the two runs apart.
_SURE = 3


def run_resume(
    game: object, given: Mapping[str, object], on_progress: OnProgress
) -> Finished[Result]:
    own = read_options(ResumeOptions, given)
    stored = read_checkpoint(path := as_path(own.file))
    if isinstance(stored, BatchCheckpoint):
        resume = resume_exhaustive if stored.header.command == "optimize" else resume_batch
        with telling_of_compiles(on_progress):
            spec = _spec(game, stored.header.recipe.game, str(path))
            return resume(spec, stored, own, on_progress)
    header, target = stored.header, own.checkpoint or path
    is_new_file = target.resolve() != path.resolve()
    is_extended = bool(own.time or own.evaluations)
    spec = _spec(game, header.recipe.game, str(path))
    options, store = _options(spec, header, own, target), InputStore(stored.inputs)
    with telling_of_compiles(on_progress), ExitStack() as to_the_end:
        with checking_outputs([*exports_of(options), options.html, target]), store.in_use():
            if is_new_file:
                note_input(path)
            task = spec.open_search(options)
        if not isinstance(task, SearchTask):
            raise InputError("this checkpoint is damaged: it holds no search.", str(path))

        with configured(spec, task, options) as usual:
            config = replace(
                usual,
                is_default=header.search.is_default,
                repeats=header.search.repeats,
                groundwork=header.search.groundwork,
            )
            problem = task.problem(config)
            state, earlier, is_exact = _restored(stored, task, problem, config)
            notes: list[Words] = [] if is_exact else [_FROM_BUILDS]
            for note in notes:
                log_warning(note)
            if is_extended:
                config = extended(state, problem, config, own.time, own.evaluations)
            first, spent = Search(problem, config, state), state.evaluations

            interrupt = to_the_end.enter_context(deferred_interrupt(endings_too=True))
            writer = writer_for(target, spec, task, options, store, first, earlier)
            if is_new_file:
                writer.begin(state)
            search, state = after_groundwork(task, first, writer, interrupt, on_progress)
            outcome = search.run(interrupt, on_progress, writer)
            is_finished, best = not interrupt.requested, task.solution_of(outcome.best)
            is_as_unbroken = is_exact and not is_extended and not header.is_finished
            # Ctrl-C may have left even this build with a hasty answer that polish does not reach.
            was_stopped_on_it = best in earlier and not (header.is_finished or is_as_unbroken)
            earlier = [each for each in earlier if each != best]
            writer.end(state, is_finished, [best, *earlier])
            answer = answer_to(task, outcome, interrupt, on_progress)
            if was_stopped_on_it and answer.error is None:
                best, answer = _best_answer(task, outcome, answer, [best], 0, were_hasty=True)
            if earlier:
                margin = _SURE if spec.defaults.noisy and is_as_unbroken else 0
                best, answer = _best_answer(task, outcome, answer, earlier, margin, is_as_unbroken)
                if not (interrupt.requested and answer.error):
                    writer.end(state, is_finished, [best])

    if state.evaluations == spent and is_finished:
        notes.append(_why_idle(is_extended))
        log_warning(notes[-1])
    done = finished_search(spec, options, outcome, answer, interrupt.requested, notes)
    if is_exact:
        return done
    record = {**(done.result.search or {}), "resumed_from": "builds"}
    return replace(done, result=replace(done.result, search=record))


def _spec(game: object, name: str, file: str) -> GameSpec:
    if game is None and name not in GAMES and name not in added_games():
        raise InputError(
            f"this is a search of {quoted(name)}, which is not installed. For a game of your own, "
            "call minmaxer.resume(FILE, game=...) in Python.",
            file,
        )
    spec = spec_of(name if game is None else game)
    if spec.name != name:
        raise InputError(f"this is a search of {quoted(name)}, not of {quoted(spec.name)}.", file)
    return spec


def _options(spec: GameSpec, header: Header, own: ResumeOptions, target: Path) -> SearchOptions:
    """Those of the `optimize` command that this run goes on with."""
    recipe, struct = header.recipe, spec.optimize_options
    search = msgspec.structs.asdict(header.search)
    known = declared(struct)
    # Format 1 has paths as they were typed, and `stored` makes them such as any system reads.
    kinds = (each.kind for each in inputs_of(struct).values())
    inputs = [kind.stored(value) for kind, value in zip(kinds, recipe.inputs, strict=False)]
    given = {x: known[x].kind.stored(y) if x in known else y for x, y in recipe.options.items()}
    given |= {name: value for name, value in search.items() if name in declared(SearchOptions)}
    every = own.checkpoint_every
    given |= {
        "example": recipe.example,
        "set": header.search.parameters,
        "threads": own.threads or recipe.threads,
        "checkpoint": target,
        "checkpoint_every": recipe.checkpoint_every if every is None else every,
        "cluster": own.cluster,
        "html": own.html,
    }
    if own.export:
        given["export"] = own.export
    if own.csv:
        if "csv" not in known:
            raise InputError(
                say("{--csv} is for a roster or a maze, and this search has no table.")
            )
        given["csv"] = own.csv
    return read_command(spec, struct, "optimize", inputs, given)


def _restored(
    stored: Checkpoint, task: SearchTask, problem: Problem, config: SearchConfig
) -> tuple[SearchState, list[Solution], bool]:
    """The state, the builds that the answer may not fall below, and whether it is exact."""
    header = stored.header
    state = exact_state(stored, problem, config)
    if state and (not task.can_be_edited or scores_hold(state, problem)):
        return state, header.answered, True

    solutions = [chain.builds for chain in header.chains]
    for number, arrays in enumerate(stored.format_1_chains):
        with suppress(ValueError):  # a user's game may have builds of another size by now
            solutions[number] = task.solutions_in_format_1(arrays)
    builds = [_legal_builds(task, each) for each in solutions]
    state = state_from_builds(header, builds, problem, config)
    # Without a standing, as in a noisy game, any chain's build may be the best.
    leaders = [run for run in state.runs if run.chain.best == state.leader.chain.best]
    held = [*header.answered, *(task.solution_of(run.arrays.best) for run in leaders)]
    return state, [each for at, each in enumerate(held) if each not in held[:at]], False


def _legal_builds(task: SearchTask, solutions: Sequence[Solution]) -> list[Array]:
    builds = []
    for solution in solutions:
        try:
            builds.append(task.build_of(solution))
        except (ValueError, LookupError, TypeError):
            log_warning("A stored build does not fit the game as it is now, and is left out.")
    return builds


def _best_answer(
    task: SearchTask,
    outcome: Outcome,
    answer: Answer,
    earlier: Sequence[Solution],
    margin: float,
    were_hasty: bool,
) -> tuple[Solution, Answer]:
    """Of the outcome's build and the earlier ones, and its answer.

    An answer is its build polished or sampled anew, so a better build can give a worse one. Those
    that `were_hasty`, as after Ctrl-C, get no more polish now than they had then.
    """
    best = task.solution_of(outcome.best)
    # More polish can end a little lower, so an exact build is also answered as it stands.
    ways = (False, True) if answer.error is None and not were_hasty else (were_hasty,)
    for build, is_hasty in product(_legal_builds(task, earlier), ways):
        if outcome.interrupt.requested and answer.error:
            break  # there is no time to sample each of them. The checkpoint keeps them all
        with suppress(InputError):  # that build was no valid answer
            rival = task.answer(replace(outcome, best=build, is_hasty=is_hasty))
            doubt = margin * math.hypot(rival.error or 0, answer.error or 0)
            sign = outcome.config.sign
            is_better = beats(sign * rival.score - doubt, sign * answer.score)
            if rival.rank is not None and answer.rank is not None:
                is_better = beats(rival.rank, answer.rank)
            if is_better:
                best, answer = task.solution_of(build), rival
    return best, answer


def _why_idle(is_extended: bool) -> Words:
    if is_extended:
        return "The search found nothing more to try within that budget."
    return say("This search had finished. To go on with it, give {--time} or {--evaluations}.")
