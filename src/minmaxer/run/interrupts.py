"""Ctrl-C as a request to stop, rather than an exception at an arbitrary line."""

import math
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass

from minmaxer.run.console import handling_close

# The signals by which this system ends a process: on `kill`, or when its terminal is closed.
ENDINGS = [getattr(signal, x) for x in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, x)]
# How long each step of an answer's measurement may go on after Ctrl-C. An answer has up to six.
_GRACE_SECONDS = 0.06


@dataclass
class Interrupt:
    """Whether the user has asked the command to stop.

    `poll` is called now and then during an answer's measurement. It may raise `KeyboardInterrupt`,
    which is how a front end without signals asks.
    """

    requested_at: float = math.inf
    poll: Callable[[], object] | None = None

    @property
    def requested(self) -> bool:
        return self.requested_at < math.inf

    def request(self) -> None:
        self.requested_at = min(self.requested_at, time.perf_counter())

    def is_older_than(self, seconds: float) -> bool:
        return time.perf_counter() - self.requested_at > seconds

    def grace(self) -> Callable[[], bool]:
        """For a step of an answer's measurement that begins now: tells whether it must end.

        Even after Ctrl-C a step gets a moment, since a build with no score is of little use.
        """
        earliest = time.perf_counter() + _GRACE_SECONDS

        def is_over() -> bool:
            if self.poll:
                with self.catching():
                    self.poll()
            return self.is_older_than(_GRACE_SECONDS) and time.perf_counter() > earliest

        return is_over

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Takes a `KeyboardInterrupt` that a caller's own function raises as a request too."""
        try:
            yield
        except KeyboardInterrupt:
            self.request()


@contextmanager
def handling_interrupt(handler: Callable[[], None], number: int = signal.SIGINT) -> Iterator[None]:
    previous = signal.getsignal(number)
    is_ours = callable(previous) if number == signal.SIGINT else previous == signal.SIG_DFL
    if threading.current_thread() is not threading.main_thread() or not is_ours:
        yield
        return
    signal.signal(number, lambda *_: handler())
    try:
        yield
    finally:
        signal.signal(number, previous)


@contextmanager
def handling_endings(handler: Callable[[], None]) -> Iterator[None]:
    """Calls `handler` when the process is told to end, or its terminal is closed."""
    with ExitStack() as handlers:
        for number in ENDINGS:
            handlers.enter_context(handling_interrupt(handler, number))
        if threading.current_thread() is threading.main_thread():
            handlers.enter_context(handling_close(handler))
        yield


@contextmanager
def deferred_interrupt(*, endings_too: bool = False) -> Iterator[Interrupt]:
    interrupt = Interrupt()
    with (
        handling_interrupt(interrupt.request),
        handling_endings(interrupt.request) if endings_too else nullcontext(),
    ):
        yield interrupt
