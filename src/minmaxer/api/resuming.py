"""Goes on with the search in a checkpoint."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import cast

from minmaxer.api.jobs import Job, open_inputs, search_job
from minmaxer.api.saving import Saving, interval, options_from
from minmaxer.files.disk import Shelf
from minmaxer.files.errors import InputError, quoted
from minmaxer.files.text import Source, as_path
from minmaxer.games import GAMES
from minmaxer.games.spec import GameSpec, SearchTask
from minmaxer.plugins.finding import added_games, spec_of
from minmaxer.run.checkpoints import read_checkpoint
from minmaxer.run.hiring import cluster_at
from minmaxer.run.options import options_for
from minmaxer.run.progress import Progress
from minmaxer.run.result import Result
from minmaxer.run.runner import Search
from minmaxer.run.snapshots import MisfitError


def resume_job(
    source: Source,
    *,
    game: object = None,
    time: object = None,
    evaluations: object = None,
    threads: object = None,
    checkpoint: Source | None = None,
    checkpoint_every: object = None,
    cluster: object = None,
    export: object = None,
    html: Source | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> Job[Result]:
    stored = read_checkpoint(path := as_path(source))
    recipe = stored.recipe
    spec = _spec(game, recipe.game, str(path))
    threads = recipe.search.get("threads") if threads is None else threads
    options = options_from(recipe, spec, threads)
    more = options_for(spec.defaults, time=time, evaluations=evaluations)
    saving = Saving(
        target := as_path(path if checkpoint is None else checkpoint),
        interval(checkpoint_every, recipe.every),
        *(spec, recipe.inputs, recipe.example, recipe.options, threads),
        shelf=Shelf(stored.answers, is_sealed=True),
        is_new=target.resolve() != path.resolve(),
    )

    def restore(search: Search) -> None:
        try:
            search.restore(stored.snapshot)
        except (MisfitError, LookupError, TypeError) as error:
            cause = f"this checkpoint does not fit the game as it is now: {error}."
            raise InputError(cause, str(path)) from None
        if time is not None or evaluations is not None:
            search.extend(math.inf if time is None else more.time, more.evaluations)

    given = recipe.options | ({"export": export} if export else {})
    kept = [path] * saving.is_new
    task, outputs = open_inputs(
        spec, "optimize", recipe.inputs, recipe.example, html, given, saving, kept
    )
    with cluster_at(cluster) as crew:
        options = replace(options, crew=crew)
        found = cast(SearchTask, task)
        return search_job(spec, found, options, progress, outputs, recipe.example, saving, restore)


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
