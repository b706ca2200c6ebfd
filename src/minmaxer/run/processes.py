"""Spawned processes, for a game in plain Python: threads would all wait for the interpreter."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from queue import SimpleQueue
from typing import Any

from minmaxer.files.install import is_download
from minmaxer.run.interrupts import ENDINGS
from minmaxer.run.workers import Workers, serve


class Processes(Workers):
    """Processes on this computer. Each run has new ones, as a module may have been reloaded."""

    slice_seconds, delay = 0.1, 0.001

    def __init__(self, count: int) -> None:
        self.slots = count
        self._lifeline, self._held = multiprocessing.Pipe(duplex=False)
        # A pool for each, since a larger pool cannot be told to prepare all of its processes.
        self._pools = [_pool_of_one(self._lifeline) for _ in range(count)]
        self._idle: SimpleQueue[Any] = SimpleQueue()
        for pool in self._pools:
            self._idle.put(pool)

    def close(self) -> None:
        for pool in self._pools:
            pool.shutdown(wait=True)
        self._lifeline.close()
        self._held.close()

    def _send(self, key: bytes, content: bytes | None, args: bytes) -> bytes:
        pool = self._idle.get()
        try:
            return bytes(pool.submit(serve, key, content, args).result())
        finally:
            self._idle.put(pool)

    def _broadcast(self, key: bytes, content: bytes, args: bytes) -> None:
        for job in [pool.submit(serve, key, content, args) for pool in self._pools]:
            job.result()


def _pool_of_one(lifeline: Any) -> Any:
    start: dict[str, Any] = {"initializer": _start_worker, "initargs": (lifeline,)}
    if is_download():  # where Loky cannot start a process
        return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), **start)
    import loky  # unlike Python's own pool, it does not run the user's script again

    return loky.ProcessPoolExecutor(1, **start)


def _start_worker(lifeline: Any) -> None:
    """A worker leaves Ctrl-C to its parent, which wants the work in hand, and never outlives it."""
    for number in (signal.SIGINT, *ENDINGS):
        signal.signal(number, signal.SIG_IGN)

    def watch() -> None:
        try:
            lifeline.recv()
        finally:
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
