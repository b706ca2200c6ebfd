"""Errors and notes as data, which each front end words in its own way.

A message names an option without spelling it. So the terminal can say `--max-swaps` where the page
says "Most swaps".
"""

from collections.abc import Iterator
from dataclasses import dataclass
from string import Formatter
from typing import TypeAlias


@dataclass(frozen=True)
class OptionName:
    """The place in a message where an option is named."""

    name: str  # as in Python: max_swaps


@dataclass(frozen=True)
class Alternatives:
    """Advice that reads differently where options are typed, and where they are controls."""

    typed: "Message"
    on_page: "Message"


class Wording:
    """How a front end speaks of options and files. This one is the command line's."""

    has_controls = False

    def option(self, name: str) -> str:
        return "--" + name.replace("_", "-")

    def file(self, name: str) -> str:
        return name


COMMAND_LINE = Wording()


@dataclass(frozen=True)
class Message:
    """What is wrong or worth knowing, and the option, file and line that it is about."""

    parts: tuple[str | OptionName | Alternatives, ...]
    option: str | None = None
    file: str | None = None
    line: int | None = None

    def parts_for(self, wording: Wording) -> Iterator[str | OptionName]:
        for part in self.parts:
            if isinstance(part, Alternatives):
                yield from (part.on_page if wording.has_controls else part.typed).parts_for(wording)
            else:
                yield part

    def worded(self, wording: Wording) -> str:
        parts = self.parts_for(wording)
        cause = "".join(x if isinstance(x, str) else wording.option(x.name) for x in parts)
        places = [wording.file(self.file)] if self.file else []
        if self.line:
            places.append(f"line {self.line}")
        return printable(f"{', '.join(places)}: {cause}" if places else cause)

    def __str__(self) -> str:
        return self.worded(COMMAND_LINE)


Words: TypeAlias = str | Message  # plain text serves where no option or file is named


def worded(words: Words, wording: Wording) -> str:
    return words if isinstance(words, str) else words.worded(wording)


def say(template: str, **values: object) -> Message:
    """Fills in a template such as `"{count} swaps are needed; {--max-swaps} is too low."`.

    A field that starts with `--` names an option. Any other field is one of `values`, which may
    itself be a `Message` or an `OptionName`. Text from a user must go into `values`.
    """
    parts: list[str | OptionName | Alternatives] = []
    for text, field, form, _ in Formatter().parse(template):
        parts.append(text)
        if field is None:
            continue
        if field.startswith("--"):
            parts.append(OptionName(field.removeprefix("--").replace("-", "_")))
        elif isinstance(value := values[field], Message):
            parts += value.parts
        else:
            parts.append(value if isinstance(value, OptionName) else format(value, form or ""))
    return Message(tuple(parts))


def either(typed: str, on_page: str, **values: object) -> Message:
    """Two templates for `say`: for the terminal and Python, and for the page."""
    return Message((Alternatives(say(typed, **values), say(on_page, **values)),))


def printable(text: str) -> str:
    """`text` with anything that could steer a terminal or break an encoder made visible."""
    return "".join(
        letter if letter.isprintable() else letter.encode("unicode_escape").decode("ascii")
        for letter in text
    )
