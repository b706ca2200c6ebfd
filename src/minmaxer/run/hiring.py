"""Gets a run the crew that it needs, if any, and lets it go afterwards."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from minmaxer.files.errors import InputError
from minmaxer.run.chains import Problem
from minmaxer.run.cluster import Cluster
from minmaxer.run.crews import Crew, Parcel
from minmaxer.run.options import Defaults, Options

_log = logging.getLogger("minmaxer")


@contextmanager
def cluster_at(address: object) -> Iterator[Crew | None]:
    if address is None:
        yield None
        return
    with closing(Cluster(address)) as cluster:
        yield cluster


@contextmanager
def staffed(options: Options, defaults: Defaults, problem: Problem) -> Iterator[Options]:
    """With processes, if a game in plain Python is to use several cores."""
    if (
        defaults.plain
        and (options.crew or options.threads > 1)
        and not _can_travel(problem, options)
    ):
        yield replace(options, threads=1)
    elif defaults.plain and options.threads > 1 and not options.crew:
        from minmaxer.run.processes import Processes  # slow to import

        with closing(Processes(options.threads)) as crew:
            yield replace(options, crew=crew)
    else:
        yield options


def _can_travel(problem: Problem, options: Options) -> bool:
    try:
        Parcel(problem.game.score)
    except Exception as error:  # whatever a game's own __reduce__ raises
        if options.crew:
            raise InputError(f"the game cannot be sent to a cluster ({error}).") from None
        _log.warning("Warning: the game cannot be pickled (%s), so it runs on one core.", error)
        return False
    return True
