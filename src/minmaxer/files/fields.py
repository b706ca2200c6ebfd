"""A JSON object or TOML table that people write by hand."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from minmaxer.files.errors import InputError, choose, folded, quoted
from minmaxer.files.text import Text


def fields_of(value: object, what: str, known: Iterable[str] | None = None) -> dict[str, Any]:
    """Its keys are spelt as in `known`, whatever their case. Others are refused."""
    if value is None:
        return {}
    if not isinstance(value, dict):
        raise InputError(f"expected names with values for each {what}, not {quoted(value)}.")
    names, fields = None if known is None else list(known), dict[str, Any]()
    for key, each in value.items():
        name = key if names is None else choose(what, key, names)
        if folded(name) in map(folded, fields):
            raise InputError(f"the {what} {quoted(name)} is given twice.")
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
def located(text: Text, fragment: str = "", subject: str = "") -> Iterator[None]:
    """Errors inside get the file, and the line of the name that they quote, or of `fragment`."""
    try:
        yield
    except InputError as error:
        if error.file:
            raise
        start = max(0, text.content.find(fragment))
        named = error.cause.split("'")[1:2]
        found = [text.content.find(name, start) for name in named if name]
        position = next((each for each in found if each >= 0), start if fragment else -1)
        line = text.content.count("\n", 0, position) + 1 if position >= 0 else None
        raise text.error(f"{subject}: {error.cause}" if subject else error.cause, line) from None
