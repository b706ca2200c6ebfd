"""Turns text into numbered lines or rows of signs, also if it has been through a spreadsheet."""

import re
from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

from minmaxer.files.errors import InputError, quoted
from minmaxer.files.messages import OptionName, Words, say
from minmaxer.files.text import Text

MOST_LINES = 200_000
MOST_TITLE_LINES = 50
_LONGEST_LINE = 100_000
_SEPARATORS = ",;\t"
_SEPARATOR = re.compile(f"[{_SEPARATORS}]")
_ONE_CELL = re.compile(r'"((?:[^"]|"")*+)"')


class Line(NamedTuple):
    """One line of a file, which knows where it came from."""

    file: str
    number: int
    content: str

    def error(self, cause: Words) -> InputError:
        return InputError(cause, self.file, self.number)


def lines_of(text: Text) -> list[Line]:
    """As they are written, but for empty ones at the end."""
    content = text.content.rstrip(" \n")
    if content.count("\n") >= MOST_LINES:
        raise text.error(f"there are more lines than the limit of {MOST_LINES:,}.")
    lines = [Line(text.name, *each) for each in enumerate(content.split("\n"), 1)]
    for line in lines:
        if len(line.content) > _LONGEST_LINE:
            raise line.error(f"this line is longer than the limit of {_LONGEST_LINE:,} characters.")
    return lines


def entries_of(text: Text) -> list[Line]:
    """The lines of a list that are not empty, each as it was typed."""
    lines = (line._replace(content=as_typed(line.content).strip()) for line in lines_of(text))
    return [line for line in lines if line.content]


def as_typed(content: str) -> str:
    """Without what a spreadsheet adds: empty cells at the end, and quotes around the only cell."""
    content = content.rstrip(f" {_SEPARATORS}")
    found = _ONE_CELL.fullmatch(content)
    return found[1].replace('""', '"') if found else content


def check_signs(named: Mapping[str, str]) -> None:
    """No two options may name the same sign."""
    for (one, signs), (other, more) in combinations(named.items(), 2):
        for sign in sorted({*signs} & {*more}):
            template = "{one} and {other} both name {sign}."
            raise InputError(
                say(template, one=OptionName(one), other=OptionName(other), sign=quoted(sign))
            )


def signs_of(content: str) -> list[str] | None:
    """The cells of a spreadsheet's row, if each has one sign or is empty."""
    if not _SEPARATOR.search(content):
        return None
    cells = [cell.strip(" \"'") for cell in _SEPARATOR.split(content)]
    return cells if max(map(len, cells)) <= 1 else None
