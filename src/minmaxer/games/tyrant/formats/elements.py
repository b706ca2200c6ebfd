"""Numbers and skills in the game's XML."""

import re
from xml.etree.ElementTree import Element

from minmaxer.files.errors import InputError, quoted
from minmaxer.games.tyrant.formats.names import skill_id
from minmaxer.games.tyrant.model import LARGEST_VALUE, MOST_FLURRY, Skill
from minmaxer.games.tyrant.rules import skill, terms

LARGEST_ID = 2**31 - 1

_NUMBER = re.compile(r"\s*([0-9]{1,10})(\.[0-9]*)?\s*")


def number(text: str | None, what: str, default: int = 0, high: int = LARGEST_VALUE) -> int:
    """`default` for an absent value and 0 for an empty one. Decimals are cut off, as TUO does."""
    if text is None:
        return default
    if not text.strip():
        return 0
    found = _NUMBER.fullmatch(text)
    if not found or int(found[1]) > high:
        raise InputError(f"{what} must be a number from 0 to {high}, not {quoted(text)}.")
    return int(found[1])


def child(node: Element, tag: str, default: int = 0, high: int = LARGEST_VALUE) -> int:
    return number(node.findtext(tag), tag, default, high)


def skill_from(node: Element) -> Skill:
    """Its id is `skill.NONE` if that is not known."""
    found, trigger = skill_id(node.get("id", "")), node.get("trigger", "activate").strip().lower()
    is_flurry = found == skill.FLURRY
    return Skill(
        id=found if trigger in terms.TRIGGERS else skill.NONE,
        x=number(node.get("x"), "x", high=MOST_FLURRY if is_flurry else LARGEST_VALUE),
        n=number(node.get("n"), "n"),
        all=bool(number(node.get("all"), "all")),
        faction=number(node.get("y"), "y", high=terms.PROGENITOR),
        cooldown=number(node.get("c"), "c", default=int(is_flurry)),
        s=skill_id(node.get("s", "")),
        s2=skill_id(node.get("s2", "")),
        card_id=number(node.get("card_id"), "card_id", high=LARGEST_ID),
        trigger=terms.TRIGGERS.index(trigger) if trigger in terms.TRIGGERS else terms.UNTRIGGERED,
    )
