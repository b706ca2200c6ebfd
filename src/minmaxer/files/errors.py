"""The one error that bad input raises."""

import difflib
from collections.abc import Iterable

_LONGEST_QUOTE = 60
_MOST_LISTED = 16


class InputError(ValueError):
    """An input file or an option cannot be used. The message says where and why."""

    def __init__(self, cause: str, file: str | None = None, line: int | None = None) -> None:
        self.cause = cause
        self.file = file
        self.line = line
        where = ", ".join(part for part in (file, line and f"line {line}") if part)
        super().__init__(printable(f"{where}: {cause}" if where else cause))


def printable(text: str) -> str:
    """`text` with anything that could steer a terminal or break an encoder made visible."""
    return "".join(
        letter if letter.isprintable() else letter.encode("unicode_escape").decode("ascii")
        for letter in text
    )


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    text = str(value)
    return f"'{text}'" if len(text) <= _LONGEST_QUOTE else f"'{text[:_LONGEST_QUOTE]}...'"


def folded(name: str) -> str:
    """`name` without the differences that people do not mean: case, spaces, - and _."""
    return "".join(name.casefold().replace("_", " ").replace("-", " ").split())


def unknown(what: str, name: str, known: Iterable[str], most: int = 1) -> str:
    """Says that `name` is no known `what`, with the `most` nearest names that are."""
    names = {folded(each): each for each in known}
    message = f"unknown {what} {quoted(name)}."
    if nearest := difflib.get_close_matches(folded(name)[:_LONGEST_QUOTE], names, most, 0.5):
        message += f" Did you mean {' or '.join(quoted(names[each]) for each in nearest)}?"
    if 0 < len(names) <= _MOST_LISTED and max(map(len, names.values())) <= _LONGEST_QUOTE:
        message += f" Choose from: {', '.join(names.values())}."
    return message


def choose(what: str, name: object, known: Iterable[str]) -> str:
    """The one of `known` that `name` spells, in any letter case."""
    names = list(known)
    for each in names:
        if folded(each) == folded(str(name)):
            return each
    raise InputError(unknown(what, str(name), names))
