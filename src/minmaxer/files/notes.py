"""What a player is told about an input that could be used all the same."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from minmaxer.files.messages import COMMAND_LINE, Wording, Words, worded

_MOST_WARNINGS = 200
_ENOUGH = f"There are more warnings; only the first {_MOST_WARNINGS} are told."

_log = logging.getLogger("minmaxer")
_wording = ContextVar("wording", default=COMMAND_LINE)


@contextmanager
def warnings_worded_by(wording: Wording) -> Iterator[None]:
    token = _wording.set(wording)
    try:
        yield
    finally:
        _wording.reset(token)


def log_warning(words: Words) -> None:
    _log.warning("Warning: %s", worded(words, _wording.get()))


class Warnings:
    """The warnings about one command's inputs. Each is logged once, and kept for the result."""

    def __init__(self) -> None:
        self._kept: list[Words] = []

    def warn(self, words: Words) -> None:
        if len(self._kept) >= _MOST_WARNINGS:
            words = _ENOUGH
        if words not in self._kept:
            self._kept.append(words)
            log_warning(words)

    def __iter__(self) -> Iterator[Words]:
        return iter(self._kept)
