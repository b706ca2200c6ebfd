"""Says which kernel rule a game's function breaks, in place of pages from the compiler."""

import re
from collections.abc import Mapping
from enum import Enum
from pathlib import PurePath
from types import FunctionType
from typing import Any

from minmaxer.files.errors import InputError


class Rule(Enum):
    """What a user's game must keep to, to be compiled."""

    VALUES = "attributes and globals must be numbers, NumPy arrays of numbers, or tuples of those"
    TYPES = "a variable or a result keeps one type"
    FROZEN = "the game and its globals must not be changed"
    RECURSION = "no function may call itself, directly or through others"
    DICE = "random numbers must come from the dice"
    SUBSET = "only the Python and NumPy that Numba supports may be used"


_SIGNS = (
    (r"Numba type of <class '(builtin_function|function|type|abc|numpy\._Array)", Rule.SUBSET),
    (r"Cannot determine Numba type|Untyped global name", Rule.VALUES),
    (r"readonly array|Cannot resolve setattr|STORE_GLOBAL", Rule.FROZEN),
    (r"Cannot unify|Can't unify", Rule.TYPES),
)


def rule_error(function: Any, rule: Rule, detail: str = "", line: int | None = None) -> InputError:
    code, aside = function.__code__, f" ({detail})" if detail else ""
    return InputError(
        f"{code.co_qualname} breaks a kernel rule: {rule.value}{aside}. "
        "Mend that, or set compiled = False.",
        code.co_filename,
        line or code.co_firstlineno,
    )


def explained(function: FunctionType, error: Exception, unfit: Mapping[str, str]) -> InputError:
    """`unfit` has the type of each attribute that could not be compiled in."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    file = re.escape(PurePath(function.__code__.co_filename).name)
    place = re.search(rf'{file}(?:", line | \()([0-9]+)', text)
    line = int(place[1]) if place else None
    missing = re.search(r"Unknown attribute '(\w+)'", text)
    if missing and missing[1] in unfit:
        return rule_error(function, Rule.VALUES, f"{missing[1]} is a {unfit[missing[1]]}", line)
    rule = next((rule for sign, rule in _SIGNS if re.search(sign, text)), Rule.SUBSET)
    told = (x.lstrip(" >") for x in text.splitlines() if not x.startswith("Failed in"))
    detail = " ".join([x for x in told if x][: 2 if "No implementation" in text else 1])
    detail = re.sub(r"_[0-9a-f]{32}\[.*?\]\((?:[^()]|\([^()]*\))*\)", "", detail)  # the type's name
    detail = re.split(r" for '\$|\. Raised from", detail)[0]
    return rule_error(function, rule, f"Numba says: {detail[:200].rstrip('.:')}", line)
