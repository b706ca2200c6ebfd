"""The one error that bad input raises."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from minmaxer.files.messages import COMMAND_LINE, Message, OptionName, Words

_LONGEST_QUOTE = 60
_MOST_LISTED = 16


class InputError(ValueError):
    """An input file or an option cannot be used.

    `cause` says why. `option`, `file` and `line` say where, and are None if they do not apply.
    """

    def __init__(
        self,
        cause: Words,
        file: str | None = None,
        line: int | None = None,
        *,
        option: str | None = None,
        _fragment: str | None = None,
    ) -> None:
        self._parts = (cause,) if isinstance(cause, str) else cause.parts
        if option is None and file is None:
            parts = Message(self._parts).parts_for(COMMAND_LINE)
            option = next((x.name for x in parts if isinstance(x, OptionName)), None)
        self.cause = cause if isinstance(cause, str) else str(Message(self._parts))
        self.file, self.line, self.option = file, line, option
        self._fragment = _fragment
        super().__init__(str(message_of(self)))


def message_of(error: InputError) -> Message:
    """The error as data, for a front end to word."""
    return Message(error._parts, error.option, error.file, error.line)


def error_at(error: InputError, file: str | None, line: int | None) -> InputError:
    """The same error, now that it is known where it lies."""
    return InputError(message_of(error), file, line, option=error.option)


def error_about(cause: Words, fragment: object) -> InputError:
    """An error about a piece of an input's text. `fields.located` finds its line by that."""
    return InputError(cause, _fragment=str(fragment))


def fragment_of(error: InputError) -> str | None:
    return error._fragment


@contextmanager
def about(option: str) -> Iterator[None]:
    """An error inside is about this input or option, unless it knows better."""
    try:
        yield
    except InputError as error:
        error.option = error.option or option
        raise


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
    raise error_about(unknown(what, str(name), names), name)
