"""A Dask cluster. What it fails to do is done here, with the same result."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from typing import Any

from minmaxer.files.errors import InputError, quoted
from minmaxer.files.install import command_to_install, is_download
from minmaxer.files.messages import say
from minmaxer.files.notes import log_warning
from minmaxer.run.workers import Workers, serve

_CONNECT_SECONDS = 10
_LOOK_SECONDS = 0.5
_PATIENT_SECONDS = 5  # when hurried or without workers: time enough for Dask to restart one


class Cluster(Workers):
    """The workers of a Dask scheduler."""

    slice_seconds, delay = 2.0, 0.025

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            if is_download():
                advice = "The Windows download has none, so install minmaxer with Python."
            else:
                advice = f"To install it: {command_to_install('dask[distributed]')}"
            template = "{--cluster} needs Dask, which is minmaxer's extra [cluster]. {advice}"
            raise InputError(say(template, advice=advice)) from None
        if not address.strip():
            raise InputError(
                say("{--cluster} takes a scheduler's address, such as tcp://host:8786.")
            )
        self._losses = (CancelledError, OSError, distributed.KilledWorker)
        self._hurried_at, self._is_deserted, self._has_warned = -math.inf, False, False
        try:
            self._client: Any = distributed.Client(
                address.strip(), timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            cause = str(error).partition("\n")[0]
            raise InputError(f"no Dask scheduler answers at {quoted(address)} ({cause}).") from None
        with suppress(TimeoutError):
            self._client.wait_for_workers(1, _CONNECT_SECONDS)
        self.slots = sum(self._workers().values())
        if not self.slots:
            self.close()
            raise InputError(f"the scheduler at {quoted(address)} has no worker.")

    def hurry(self) -> None:
        self._hurried_at = time.monotonic()

    def close(self) -> None:
        with suppress(*self._losses):
            self._client.close(timeout=_PATIENT_SECONDS)

    def _send(self, key: bytes, content: bytes | None, args: bytes) -> bytes:
        self._is_deserted = self._is_deserted and not self._workers()
        reply = None if self._is_deserted else self._wait_for(self._submit(key, content, args))
        return serve(key, content, args) if reply is None else reply

    def _broadcast(self, key: bytes, content: bytes, args: bytes) -> None:
        jobs = [self._submit(key, content, args, workers=[each]) for each in self._workers()]
        for job in jobs:
            self._wait_for(job)

    def _submit(self, *arguments: bytes | None, workers: list[str] | None = None) -> Any:
        try:
            return self._client.submit(
                serve, *arguments, pure=False, workers=workers, allow_other_workers=bool(workers)
            )
        except Exception:  # Dask has many ways to say that the scheduler is gone
            if self._workers():
                raise
            return None

    def _wait_for(self, job: Any) -> bytes | None:
        """Dask itself gives a dead worker's job to another. None if that does not help."""
        began = last_hope = time.monotonic()
        reply = _in_background(job.result) if job else None
        while reply and time.monotonic() < last_hope + _PATIENT_SECONDS:
            try:
                return bytes(reply.result(_LOOK_SECONDS))
            except TimeoutError:
                if self._hurried_at < began and self._workers():
                    last_hope = time.monotonic()
            except self._losses:
                break
            except Exception as error:
                if isinstance(error, ImportError) or "during deserialization" in str(error):
                    raise InputError(
                        "the cluster cannot load the search. Its scheduler and workers need "
                        f"minmaxer, and the game's own modules. It says: {error}"
                    ) from None
                if self._workers():
                    raise
                break
        if job:
            _in_background(job.cancel)
        self._is_deserted = True
        if not self._has_warned:
            self._has_warned = True
            log_warning("the cluster does not answer. Until it does, the work is done here.")
        return None

    def _workers(self) -> dict[str, int]:
        """With the threads of each."""
        if self._client.status == "running":
            with suppress(Exception):
                return dict(_in_background(self._client.nthreads).result(_PATIENT_SECONDS))
        return {}


def _in_background(call: Callable[[], Any]) -> Future[Any]:
    """For waiting with a timeout. Dask's own timeouts can race with the result, and lose it."""
    future: Future[Any] = Future()

    def run() -> None:
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
