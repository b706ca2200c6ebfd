"""The functions that every game is used through."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from minmaxer.api.comparing import Comparison, compare_job
from minmaxer.api.jobs import Job, optimize_job, score_job
from minmaxer.api.resuming import resume_job
from minmaxer.files.text import Source
from minmaxer.plugins.finding import Which
from minmaxer.run.progress import Progress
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
    return _finish(score_job(game, inputs, example, html, progress, **options))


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
    job = optimize_job(
        game,
        inputs,
        example,
        html,
        progress,
        time=time,
        evaluations=evaluations,
        patience=patience,
        target=target,
        algorithm=algorithm,
        classic=classic,
        set=set,
        seed=seed,
        chains=chains,
        threads=threads,
        checkpoint=checkpoint,
        checkpoint_every=checkpoint_every,
        cluster=cluster,
        **options,
    )
    return _finish(job)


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
    html: Source | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> Result:
    """Goes on with the search in a checkpoint, as `minmaxer resume` does.

    `time` and `evaluations` replace what is left of its budget. A checkpoint holds no code, so
    `game` is needed for a `Game` of your own. Raises like `optimize`.
    """
    job = resume_job(
        file,
        game=game,
        time=time,
        evaluations=evaluations,
        threads=threads,
        checkpoint=checkpoint,
        checkpoint_every=checkpoint_every,
        cluster=cluster,
        export=export,
        html=html,
        progress=progress,
    )
    return _finish(job)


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
    wishes = {"algorithm": algorithm, "vary": vary, "seeds": seeds, "csv": csv, **options}
    job = compare_job(game, inputs, example, html, progress, **wishes)
    job.write_files()
    if job.interrupted:
        raise KeyboardInterrupt
    return job.result


def _finish(job: Job[Result]) -> Result:
    job.write_files()
    if job.interrupted:
        raise Interrupted(job.result)
    return job.result
