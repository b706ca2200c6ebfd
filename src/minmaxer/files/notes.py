"""What a player is told about an input that could be used all the same."""

import logging
from collections.abc import Iterator

from minmaxer.files.messages import Words

_MOST_WARNINGS = 200
_ENOUGH = f"There are more warnings; only the first {_MOST_WARNINGS} are told."

_log = logging.getLogger("minmaxer")


def log_warning(words: Words) -> None:
    _log.warning("Warning: %s", str(words))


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
