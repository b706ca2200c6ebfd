"""The worker pool, through which all of a command's work is shared out."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from typing import Any, TypeVar

from minmaxer.files.errors import InputError
from minmaxer.files.notes import log_warning
from minmaxer.run.workers import RemoteFunction, Workers

_T = TypeVar("_T")


class AbandonedError(Exception):
    """Ends work that nobody waits for any more."""


class WorkerPool:
    """Threads here, and perhaps workers in other processes, for whose replies the threads wait.

    Its users keep no more than `threads` busy, or with `workers`, a call or two for each of their
    slots. No thread starts until it is needed, and leaving a `with` block ends them all.
    """

    def __init__(self, threads: int, workers: Workers | None = None) -> None:
        self.threads, self.workers = threads, workers
        self.is_abandoning = False  # while it is set, long work raises `AbandonedError`
        # A noisy game's chains wait on their threads while others take their samples.
        helpers = max(threads, 2 * workers.slots) if workers else max(1, threads - 1)
        self._executor = ThreadPoolExecutor(threads + helpers, thread_name_prefix="minmaxer")

    def submit(self, function: Callable[..., _T], *args: Any) -> Future[_T]:
        return self._executor.submit(function, *args)

    def map_here(self, function: Callable[..., _T], calls: Sequence[tuple[Any, ...]]) -> list[_T]:
        """Makes the calls on the caller's thread and the pool's, and waits for their results."""

        def make(share: Sequence[tuple[Any, ...]]) -> list[_T]:
            return [function(*call) for call in share]

        size = -(-len(calls) // self.threads)
        others = [self.submit(make, calls[at : at + size]) for at in range(size, len(calls), size)]
        return [*make(calls[:size]), *(result for job in others for result in job.result())]

    def __enter__(self) -> "WorkerPool":
        return self

    def __exit__(self, *exception: object) -> None:
        self._executor.shutdown()


@contextmanager
def cluster_at(address: str | None) -> Iterator[Workers | None]:
    if address is None:
        yield None
        return
    from minmaxer.run.cluster import Cluster

    with closing(Cluster(address)) as cluster:
        yield cluster


@contextmanager
def opened(pool: WorkerPool, plain_game: object = None) -> Iterator[WorkerPool]:
    """`pool`, or the one to use in its place if the game is written in plain Python.

    Threads would then all wait for the interpreter, so the game gets a process for each.
    """
    with ExitStack() as stack:
        if plain_game is not None and (pool.threads > 1 or pool.workers):
            if not _can_be_sent(plain_game, to_cluster=bool(pool.workers)):
                pool = WorkerPool(1)
            elif not pool.workers:
                from minmaxer.run.processes import Processes  # slow to import

                processes = stack.enter_context(closing(Processes(pool.threads)))
                pool = WorkerPool(pool.threads, processes)
        yield stack.enter_context(pool)


def _can_be_sent(game: object, to_cluster: bool) -> bool:
    try:
        RemoteFunction(lambda: game)
    except Exception as error:  # whatever a game's own __reduce__ raises
        if to_cluster:
            cause = f"the game cannot be sent to a cluster ({error})."
            raise InputError(cause, option="cluster") from None
        log_warning(f"the game cannot be pickled ({error}), so it runs on one core.")
        return False
    return True
