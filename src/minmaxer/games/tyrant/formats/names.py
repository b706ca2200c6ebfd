"""How names are compared, and the names of skills."""

import re

from minmaxer.games.tyrant.rules import skill

_IGNORED = re.compile("[\\s;:,\"'!\u2018\u2019\u201c\u201d]")
_SKILL_IDS = {name.lower(): number for number, name in skill.NAMES.items() if number}
_SKILL_IDS |= {"armored": skill.ARMOR, "besiege": skill.MORTAR}  # as the XML has them


def simplified(name: str) -> str:
    return _IGNORED.sub("", name).lower()


def skill_id(name: str) -> int:
    """`skill.NONE` for a name that is not known."""
    return _SKILL_IDS.get(name.strip().lower(), skill.NONE)
