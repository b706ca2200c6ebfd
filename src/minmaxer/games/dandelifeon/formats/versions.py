"""From a Minecraft version to the rules of its Botania."""

import re

from minmaxer.files.errors import InputError, quoted
from minmaxer.games.dandelifeon.model import RULE_SETS, Version

_FIRST, _LAST = 7, 21
_CHANGED_IN_1_19_2 = (
    "Botania for 1.19.2 has these rules from build 438. For an older one, give 1.18."
)
_USUAL_PATCH = {7: 10, 10: 2, 12: 2, 16: 5, 18: 2, 19: 2, 20: 1, 21: 1}


def version_from(given: object) -> Version:
    found = re.fullmatch(r"1[.,]([0-9]{1,2})(?:\.([0-9]{1,2}|x))?", str(given).strip())
    if not found or not _FIRST <= int(found[1]) <= _LAST:
        hint = " In Python, write it as text." if isinstance(given, float) else ""
        raise InputError(
            f"unknown rules {quoted(given)}. Give {', '.join(RULE_SETS)}, or a Minecraft version "
            f"from 1.{_FIRST} to 1.{_LAST}, such as 1.16.5.{hint}"
        )
    minor = int(found[1])
    patch = int(found[2]) if found[2] and found[2] != "x" else _USUAL_PATCH.get(minor, 0)
    name = "1.7" if minor < 10 else "1.10" if (minor, patch) < (19, 2) else "1.20"
    minecraft = f"1.{minor}.{patch}" if patch else f"1.{minor}"
    notes = (_CHANGED_IN_1_19_2,) if minecraft == "1.19.2" else ()
    return Version(minecraft, minor, RULE_SETS["1.21" if minor >= 21 else name], notes)
