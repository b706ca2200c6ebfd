"""TUO's way of writing one card in a deck or a list: `!Name[123] #2 // a comment`."""

import re
from typing import NamedTuple

from minmaxer.files.errors import InputError, quoted

COMMENT = "//"

_MOST_COPIES = 100_000
_LONGEST = 1000
_GROUPED = r"[1-9][0-9]{0,2}(?:[.,][0-9]{3})+(?![0-9])"
# The name ends at the first # or (, even within a comment.
_MENTION = re.compile(
    rf"(?P<name>[^#(]*)(?:[#(]\s*(?P<sign>[-+$]?)\s*(?P<count>{_GROUPED}|[0-9]+)?\s*\)?(?P<rest>.*))?",
    re.S,
)


class Mention(NamedTuple):
    """The parts of such a text. Only the catalogue knows whether the name is that of a card."""

    name: str
    copies: int | None  # None if no number is given
    sign: str  # + or -, which change a count, or $, which gives a price instead
    ignored: str  # what TUO does not read, unless that is a comment


def mention_in(text: str) -> Mention:
    text = text.strip().removeprefix("!")[:_LONGEST]
    found = _MENTION.fullmatch(text)
    assert found is not None
    name = found["name"].strip()
    if found["count"] is None:
        return Mention(name, None, "", without_comment(text)[found.end("name") :].strip())
    copies = int(re.sub("[.,]", "", found["count"]))
    if copies > _MOST_COPIES and found["sign"] != "$":
        raise InputError(f"{quoted(text)} asks for more copies than the limit of {_MOST_COPIES}.")
    return Mention(name, copies, found["sign"], without_comment(found["rest"]))


def without_comment(text: str) -> str:
    return text.partition(COMMENT)[0].strip()
