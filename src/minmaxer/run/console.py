"""The console window of Windows, which ends its programs without a signal when it is closed."""

import ctypes
import functools
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_CLOSE, _LOG_OFF, _SHUT_DOWN = 2, 5, 6  # the other events are Ctrl-C and Ctrl-Break
_WAIT_SECONDS = 10  # Windows itself waits for five

_handlers: list[Callable[[], None]] = []


@contextmanager
def handling_close(handler: Callable[[], None]) -> Iterator[None]:
    """Calls `handler` if the window is closed meanwhile. The program then has five seconds."""
    _listen()
    _handlers.append(handler)
    try:
        yield
    finally:
        _handlers.remove(handler)


def _on_event(event: int) -> bool:
    """Runs on a thread that Windows starts, and tells whether the event has been dealt with."""
    handlers = list(_handlers)
    if event not in (_CLOSE, _LOG_OFF, _SHUT_DOWN) or not handlers:
        return False
    for handler in handlers:
        handler()
    time.sleep(_WAIT_SECONDS)  # the process is ended as soon as this returns
    return True


@functools.cache  # which also keeps the callback alive
def _listen() -> object:
    if sys.platform == "win32":
        callback = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(_on_event)
        ctypes.WinDLL("kernel32").SetConsoleCtrlHandler(callback, True)
        return callback
    return None


def has_own_window() -> bool:
    """Whether the window was opened for this program, as by a double-click, and closes with it."""
    if sys.platform == "win32":
        processes = (ctypes.c_ulong * 2)()
        return bool(ctypes.WinDLL("kernel32").GetConsoleProcessList(processes, 2) == 1)
    return False


def set_title(title: str) -> None:
    if sys.platform == "win32":
        ctypes.WinDLL("kernel32").SetConsoleTitleW(title)
