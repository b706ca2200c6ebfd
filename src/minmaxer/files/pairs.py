"""Options of the form NAME=VALUE,NAME=VALUE."""

import re
from collections.abc import Mapping

from minmaxer.files.errors import InputError, folded, quoted
from minmaxer.files.messages import OptionName, say

_SEPARATOR = re.compile(r"[,;](?!\s*[0-9])")  # a comma before a digit belongs to a number


def parse_pairs(option: OptionName, given: object) -> dict[str, object]:
    """Takes such a text, a list of them, or a mapping."""
    if isinstance(given, Mapping):
        return {str(name): value for name, value in given.items()}
    pairs: dict[str, object] = {}
    for text in given if isinstance(given, list | tuple) else [given]:
        parts = [part for part in _SEPARATOR.split(str(text)) if part.strip()]
        for part in parts or [""]:
            name, _, value = (each.strip() for each in part.partition("="))
            if not name or not value:
                raise InputError(
                    say("{option} takes NAME=VALUE, not {part}.", option=option, part=quoted(part))
                )
            if folded(name) in map(folded, pairs):
                raise InputError(
                    say("{option} names {name} twice.", option=option, name=quoted(name))
                )
            pairs[name] = value
    return pairs
