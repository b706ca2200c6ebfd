"""A JSON object or TOML table that people write by hand."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from minmaxer.files.errors import (
    InputError,
    choose,
    error_about,
    folded,
    fragment_of,
    message_of,
    quoted,
)
from minmaxer.files.messages import say
from minmaxer.files.text import Text


def fields_of(value: object, what: str, known: Iterable[str] | None = None) -> dict[str, Any]:
    """Its keys are spelt as in `known`, whatever their case. Others are refused."""
    if value is None:
        return {}
    if not isinstance(value, dict):
        raise error_about(
            f"expected names with values for each {what}, not {quoted(value)}.", value
        )
    names, fields = None if known is None else list(known), dict[str, Any]()
    for key, each in value.items():
        name = key if names is None else choose(what, key, names)
        if folded(name) in map(folded, fields):
            raise error_about(f"the {what} {quoted(name)} is given twice.", name)
        fields[name] = each
        if len(fields) > 1000:
            raise InputError(f"there are more than the limit of 1,000 of {quoted(what)}.")
    return fields


def truth(name: str, value: object) -> bool:
    return choose(f"value of {name}", value, ("true", "false", "on", "off")) in ("true", "on")


def list_of(value: object) -> list[Any]:
    """One value may stand for a list of one."""
    return [] if value is None else list(value) if isinstance(value, list | tuple) else [value]


@contextmanager
def located(text: Text, after: str = "", subject: str = "") -> Iterator[None]:
    """An error inside gets the file, and the line of its fragment. Parsed values have no lines.

    The fragment is looked for from `after` on, whose own line serves if it is not found. An error
    about an option is left as it is.
    """
    try:
        yield
    except InputError as error:
        if error.file or error.option:
            raise
        start, fragment = max(0, text.content.find(after)), fragment_of(error)
        position = text.content.find(fragment, start) if fragment else -1
        if position < 0 and after:
            position = start
        line = text.content.count("\n", 0, position) + 1 if position >= 0 else None
        cause = message_of(error)
        if subject:
            cause = say("{subject}: {cause}", subject=subject, cause=cause)
        raise InputError(cause, text.name, line) from None


@contextmanager
def on_the_line_of(fragment: str) -> Iterator[None]:
    """Within `located`: an error inside is on the line of this name, whatever its value."""
    try:
        yield
    except InputError as error:
        raise error_about(message_of(error), fragment) from None
