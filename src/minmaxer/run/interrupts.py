"""Ctrl-C as a request to stop, rather than an exception at an arbitrary line."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass
class Interrupt:
    requested: bool = False


@contextmanager
def deferred_interrupt() -> Iterator[Interrupt]:
    interrupt = Interrupt()
    previous = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(previous):
        yield interrupt  # the signal is not ours to take
        return

    def request(*_: object) -> None:
        interrupt.requested = True

    signal.signal(signal.SIGINT, request)
    try:
        yield interrupt
    finally:
        signal.signal(signal.SIGINT, previous)
