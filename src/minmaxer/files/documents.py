"""Turns text into JSON or TOML values, and those into checked types."""

import json
import re
import tomllib
from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec

from minmaxer.files.errors import InputError, quoted
from minmaxer.files.messages import Message
from minmaxer.files.text import Text

MOST_NESTING = 100
MOST_VALUES = 4_000_000
MOST_TOML_CHARACTERS = 1_000_000

_HOLDERS = (dict, list)
# Parsing such a key takes time and memory that grow with the square of its length.
_DEEP_KEY = re.compile(
    rf"""(?:^|[\[{{,])[ \t]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+') *+\. *+){{{MOST_NESTING + 1}}}""",
    re.M,
)

# As decimals, nobody would write the last 0.
_LIKE_THOUSANDS = re.compile(r"""(?<![\w.])[1-9][0-9]{0,2}\.[0-9]{2}0(?![\w.%"'])""")

_T = TypeVar("_T")


def parse_json(text: Text, key: str | None = None, content: str | None = None) -> Any:
    """The JSON in `text`, or in `content`, which is the string that `text` holds under `key`."""
    line = text.line_of(f'"{key}"') if key else None
    subject = key or "the file"
    content = text.content if content is None else content
    if sum(map(content.count, ",[{")) > MOST_VALUES:
        raise text.error(f"{subject} has more values than the limit of {MOST_VALUES:,}.", line)
    try:
        value = json.loads(content, object_pairs_hook=_without_conflicts, parse_int=_integer)
        too_deep = _nests_too_deep(value)
    except json.JSONDecodeError as error:
        cause = f"{subject} is not valid JSON ({error.msg}: column {error.colno})."
        cause += " Was all of it copied?"
        if content.startswith(("//", "/*", "#"), error.pos):
            cause = f"{subject} has a comment, which JSON does not allow. Remove it."
        elif content[: error.pos].rstrip().endswith(",") and content[error.pos :][:1] in ("}", "]"):
            cause = f"{subject} has a comma after the last entry, which JSON does not allow."
        raise text.error(cause, line or error.lineno) from None
    except InputError as error:
        raise text.error(error.cause, line) from None
    except RecursionError:
        too_deep = True
    if too_deep:
        raise text.error(f"{subject} nests deeper than the limit of {MOST_NESTING}.", line)
    return value


def parse_toml(text: Text) -> dict[str, Any]:
    if len(text.content) > MOST_TOML_CHARACTERS:
        raise text.error(
            f"this TOML has more characters than the limit of {MOST_TOML_CHARACTERS:,}."
        )
    try:
        if not _DEEP_KEY.search(text.content):
            value = tomllib.loads(text.content)
            if not _nests_too_deep(value):
                return value
    except ValueError as error:
        found = re.search(r"line ([0-9]+)", str(error))
        cause = f"the file is not valid TOML: {str(error)[:200]}."
        raise text.error(cause, int(found[1]) if found else None) from None
    except RecursionError:
        pass
    raise text.error(f"the file nests deeper than the limit of {MOST_NESTING}.")


def thousands_notes(text: Text) -> Iterator[Message]:
    """In JSON and TOML, 700.000 is 700. Whoever typed it may have meant thousands."""
    for number, line in enumerate(text.content.split("\n"), 1):
        if found := _LIKE_THOUSANDS.search(line.partition("#")[0]):
            whole = found[0].replace(".", "")
            cause = f"{found[0]} is read as {float(found[0]):g}. For {int(whole):,}, write {whole}."
            yield Message((cause,), file=text.name, line=number)


def checked(text: Text, key: str, value: object, expected: type[_T], part: str = "") -> _T:
    """`value`, found in `text` under `key` (and within that, `part`), as the expected type."""
    try:
        return msgspec.convert(value, expected, strict=False)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).replace("`", "").partition(" - at $")
        cause = cause.replace("float", "number").replace("Expected", "expected")
        raise text.error(f"{key}{part}{path}: {cause}.", text.line_of(f'"{key}"')) from None
    except UnicodeEncodeError:  # JSON can spell half of a character
        raise text.error(
            f"{key}{part}: a character is damaged.", text.line_of(f'"{key}"')
        ) from None


def _integer(digits: str) -> int | float:
    return int(digits) if len(digits) <= 20 else float(digits)


def _without_conflicts(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) < len(pairs):
        for key, value in pairs:
            if result[key] is not value and result[key] != value:
                raise InputError(f"the key {quoted(key)} has two different values.")
    return result


def _nests_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MOST_NESTING + 1):
        holders = [each for each in level if isinstance(each, _HOLDERS)]
        if not holders:
            return False
        level = [x for each in holders for x in (each.values() if isinstance(each, dict) else each)]
    return True
