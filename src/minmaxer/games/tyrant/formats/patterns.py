"""Finds the decks' names that a regular expression matches."""

import math
import re
import time
from collections.abc import Iterable

import regex

from minmaxer.files.errors import InputError, quoted

MOST_PATTERNS = 1000
_LONGEST = 1000
_MOST_REPEATS = 10_000  # the product of a regex's counts, which are unrolled when it is compiled
# Of this thread's own work, so that it does not matter how busy the computer is. An ordinary regex
# takes a few microseconds for a name, and one that backtracks without end is to be refused.
_SPARE_SECONDS, _SECONDS_FOR_A_NAME = 1.0, 100e-6
# What every match must begin with. The last letter could be made optional by what follows it.
_BEGINNING = re.compile(r"\^([\w ]+)(?![?*{])[^|]*")


def is_pattern(text: str) -> bool:
    return len(text) >= 3 and text[0] == text[-1] == "/"


class NameFinder:
    """Tries regular expressions, written between slashes, on one list of names."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = list(names)
        self._found: dict[str, list[str]] = {}
        self._seconds_left = _SPARE_SECONDS

    def matches(self, text: str) -> list[str]:
        if text not in self._found:
            if len(self._found) == MOST_PATTERNS:
                cause = f"there are more regular expressions than the limit of {MOST_PATTERNS}."
                raise InputError(cause)
            pattern, names = _compiled(text), self._names
            if (
                (beginning := _BEGINNING.fullmatch(text[1:-1]))
                and "(?" not in text
                and "#" not in text
            ):
                names = [name for name in names if name.startswith(beginning[1])]
            self._found[text] = [name for name in names if self._is_match(pattern, name, text)]
        return self._found[text]

    def _is_match(self, pattern: regex.Pattern[str], name: str, text: str) -> bool:
        self._seconds_left += _SECONDS_FOR_A_NAME
        while self._seconds_left > 0:
            started = time.thread_time()
            try:
                return bool(pattern.search(name, timeout=_SPARE_SECONDS))
            except TimeoutError:  # by a clock that also runs for others, so it proves nothing
                pass
            finally:
                self._seconds_left -= time.thread_time() - started
        raise InputError(f"{quoted(text)} takes too long to match. Simplify it.")


def _compiled(text: str) -> regex.Pattern[str]:
    counts = (max(1, int(each)) for each in re.findall(r"\{\s*([0-9]+)", text[:_LONGEST]))
    if len(text) > _LONGEST or math.prod(counts) > _MOST_REPEATS:
        raise InputError(f"the regular expression {quoted(text)} is too large.")
    try:
        return regex.compile(text[1:-1])
    except (regex.error, RecursionError, OverflowError, ValueError, KeyError) as error:
        raise InputError(f"{quoted(text)} is not a valid regular expression ({error}).") from None
