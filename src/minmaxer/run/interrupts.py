"""Ctrl-C as a request to stop, rather than an exception at an arbitrary line."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass
class Interrupt:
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
def handling_interrupt(handler: Callable[[], None]) -> Iterator[None]:
    previous = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(previous):
        yield  # the signal is not ours to take
        return
    signal.signal(signal.SIGINT, lambda *_: handler())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


@contextmanager
def deferred_interrupt() -> Iterator[Interrupt]:
    interrupt = Interrupt()
    with handling_interrupt(interrupt.request):
        yield interrupt
