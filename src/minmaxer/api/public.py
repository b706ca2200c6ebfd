"""The functions that every game is used through."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from minmaxer.api.advising import run_advise
from minmaxer.api.commands import Finished, run_score
from minmaxer.api.comparing import Comparison, run_compare
from minmaxer.api.optimizing import run_optimize
from minmaxer.api.questions import run_question
from minmaxer.api.resuming import run_resume
from minmaxer.files.text import Source, as_path
from minmaxer.plugins.finding import Which
from minmaxer.run.progress import OnProgress, Progress
from minmaxer.run.result import Interrupted, Result


def score(
    game: Which,
    *inputs: Source,
    example: bool = False,
    html: Source | None = None,
    progress: Callable[[Progress], object] | None = None,
    **options: Any,
) -> Result:
    """What a build is worth, as `minmaxer GAME score` tells it.

    `options` are the game's own, named as on the command line with `_` for `-`. `progress` is
    called while a score is being sampled.
    Raises `InputError` for a bad file or option, and on Ctrl-C `Interrupted`, with what it has.
    """
    given = {"example": example, "html": html, **options}
    return _finish(run_score(game, inputs, given, _counted(progress)))


def optimize(
    game: Which,
    *inputs: Source,
    example: bool = False,
    time: float | None = None,
    evaluations: int | None = None,
    patience: int | None = None,
    target: float | None = None,
    algorithm: str = "auto",
    classic: bool = False,
    set: Mapping[str, float | str] | None = None,
    seed: int | None = None,
    chains: int | None = None,
    threads: int | None = None,
    checkpoint: Source | None = None,
    checkpoint_every: float | None = None,
    cluster: str | None = None,
    html: Source | None = None,
    progress: Callable[[Progress], object] | None = None,
    **options: Any,
) -> Result:
    """Finds a better build, as `minmaxer GAME optimize` does, with the same options.

    `game` is a name, or a `Game` of your own or its class. `options` are the game's own, named as
    on the command line with `_` for `-`. `progress` is called on the calling thread.
    Raises `InputError` for a bad file or option, and on Ctrl-C `Interrupted`, with the best so far.
    """
    given = {
        "example": example,
        "time": time,
        "evaluations": evaluations,
        "patience": patience,
        "target": target,
        "algorithm": algorithm,
        "classic": classic,
        "set": set,
        "seed": seed,
        "chains": chains,
        "threads": threads,
        "checkpoint": checkpoint,
        "checkpoint_every": checkpoint_every,
        "cluster": cluster,
        "html": html,
    }
    return _finish(run_optimize(game, inputs, given | options, _counted(progress)))


def advise(
    game: Which,
    *inputs: Source,
    example: bool = False,
    time: float | None = None,
    evaluations: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    html: Source | None = None,
    progress: Callable[[Progress], object] | None = None,
    **options: Any,
) -> Result:
    """What to get next, as `minmaxer GAME advise` tells it, in `details["options"]`.

    The score is that of the best build without any of them. Raises like `optimize`.
    """
    given = {
        "example": example,
        "time": time,
        "evaluations": evaluations,
        "seed": seed,
        "threads": threads,
        "html": html,
    }
    return _finish(run_advise(game, inputs, given | options, _counted(progress)))


def next_card(
    game: Which,
    *inputs: Source,
    example: bool = False,
    html: Source | None = None,
    progress: Callable[[Progress], object] | None = None,
    **options: Any,
) -> Result:
    """The card to play now, as `minmaxer tyrant next` tells it, in `solution["card"]`.

    `options` are that command's, such as `hand`, `played` and `enemy_played`. Raises like `score`.
    """
    given = {"example": example, "html": html, **options}
    return _finish(run_question("next", game, inputs, given, _counted(progress)))


def check_flips(
    game: Which,
    *inputs: Source,
    example: bool = False,
    html: Source | None = None,
    **options: Any,
) -> Result:
    """Holds the flips that were `seen` in the game against the rules, as `minmaxer qup check` does.

    `solution` has the settings that they settle, and the layout to try next. Raises like `score`.
    """
    given = {"example": example, "html": html, **options}
    return _finish(run_question("check", game, inputs, given, None))


def roster(
    game: Which,
    *inputs: Source,
    example: bool = False,
    csv: Source | None = None,
    html: Source | None = None,
    progress: Callable[[Progress], object] | None = None,
    **options: Any,
) -> Result:
    """Each member's best decks, as `minmaxer tyrant roster` finds them, in `details["members"]`.

    The score is the members' mean. Raises like `optimize`.
    """
    given = {"example": example, "csv": csv, "html": html, **options}
    return _finish(run_question("roster", game, inputs, given, _counted(progress)))


def resume(
    file: Source,
    /,
    *,
    game: Which | None = None,
    time: float | None = None,
    evaluations: int | None = None,
    threads: int | None = None,
    checkpoint: Source | None = None,
    checkpoint_every: float | None = None,
    cluster: str | None = None,
    export: Source | Sequence[Source] | None = None,
    csv: Source | None = None,
    html: Source | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> Result:
    """Goes on with the search in a checkpoint, as `minmaxer resume` does.

    `time` and `evaluations` replace what is left of its budget. A checkpoint holds no code, so
    `game` is needed for a `Game` of your own. Raises like `optimize`.
    """
    given = {
        "file": as_path(file),
        "time": time,
        "evaluations": evaluations,
        "threads": threads,
        "checkpoint": checkpoint,
        "checkpoint_every": checkpoint_every,
        "cluster": cluster,
        "export": export or None,
        "csv": csv,
        "html": html,
    }
    return _finish(run_resume(game, given, _counted(progress)))


def compare(
    game: Which,
    *inputs: Source,
    example: bool = False,
    algorithm: str | Sequence[str] | None = None,
    vary: Mapping[str, Sequence[float | str]] | None = None,
    seeds: int | None = None,
    csv: Source | None = None,
    html: Source | None = None,
    progress: Callable[[Progress], object] | None = None,
    **options: Any,
) -> Comparison:
    """Races algorithms, or a grid of parameter values, as `minmaxer GAME compare` does.

    `options` are those of `optimize`, and hold for each run.
    """
    given = {"algorithm": algorithm, "vary": vary, "seeds": seeds, "csv": csv, **options}
    done = run_compare(game, inputs, given | {"example": example, "html": html}, _counted(progress))
    done.write_files()
    if done.interrupted:
        raise KeyboardInterrupt
    return done.result


def _counted(progress: OnProgress) -> OnProgress:
    """A caller's function gets only the phases that have figures, since it may divide by them."""
    if progress is None:
        return None
    return lambda state: progress(state) if state.phase.is_counted else None


def _finish(done: Finished[Result]) -> Result:
    done.write_files()
    if done.interrupted:
        raise Interrupted(done.result)
    return done.result
