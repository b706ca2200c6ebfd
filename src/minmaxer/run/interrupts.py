"""Ctrl-C as a request to stop, rather than an exception at an arbitrary line."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

# The signals by which this system ends a process: on `kill`, or when its terminal is closed.
ENDINGS = [getattr(signal, x) for x in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, x)]


@dataclass
class Interrupt:
    """Whether the user has asked the command to stop."""

    requested: bool = False

    def request(self) -> None:
        self.requested = True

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
def deferred_interrupt(*, endings_too: bool = False) -> Iterator[Interrupt]:
    interrupt = Interrupt()
    with ExitStack() as handlers:
        for number in [signal.SIGINT, *ENDINGS] if endings_too else [signal.SIGINT]:
            handlers.enter_context(handling_interrupt(interrupt.request, number))
        yield interrupt
