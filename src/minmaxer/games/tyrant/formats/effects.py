"""Battleground effects, as TUO writes them."""

import re
from collections.abc import Iterable, Iterator

from minmaxer.files.errors import InputError, quoted, unknown
from minmaxer.files.lines import Line
from minmaxer.files.numbers import whole_number
from minmaxer.games.tyrant.formats.folder import Folder
from minmaxer.games.tyrant.formats.names import simplified, skill_id
from minmaxer.games.tyrant.model import LARGEST_VALUE, Effects, Skill
from minmaxer.games.tyrant.rules import effect, skill, terms

_MOST_STEPS = 500  # aliases and effects met while expanding, which also bounds their nesting
_PASSIVE = {name.lower(): number for number, name in effect.NAMES.items()}
_FACTIONS = [name.lower() for name in terms.FACTIONS]
_USUAL_DIVISORS = {effect.COUNTERFLUX: 4, effect.ENDURING_RAGE: 2, effect.DEVOUR: 4}
_LARGEST_PASSIVE = 32767


class EffectBook:
    """Reads battleground effects, also by the names that bges.txt gives them."""

    def __init__(self, folder: Folder) -> None:
        self._has_file = folder.has("bges.txt")
        self._aliases = {simplified(each[0]): each for each in folder.definitions("bges")}

    def effects(self, texts: Iterable[str]) -> Effects:
        passive: dict[int, int] = {}
        skills: list[Skill] = []
        for text, line in self._expanded(list(texts)):
            names, *words = re.sub(r"\s*\+\s*", "+", text).split()
            whole = re.fullmatch(r"(.+?)\s*(?<!\S)(-?[0-9]+)|(.+)", text)
            if whole and _passive_id(whole[1] or whole[3]) is not None:  # written with spaces
                names, words = whole[1] or whole[3], [whole[2]] if whole[2] else []
            try:
                for name in names.split("+"):
                    if (number := _passive_id(name)) is not None:
                        passive[number] = _passive_value(number, words)
                    elif skill.NONE < skill_id(name) < skill.SUMMON:
                        skills.append(_skill(skill_id(name), words))
                    else:
                        raise InputError(self._complaint(text, name))
            except InputError as error:
                raise line.error(error.cause) if line else error from None
        return Effects(passive, tuple(skills))

    def _expanded(self, texts: list[str]) -> Iterator[tuple[str, Line | None]]:
        stack: list[tuple[str, tuple[Line, ...]]] = [(text, ()) for text in reversed(texts)]
        for _ in range(_MOST_STEPS):
            if not stack:
                return
            text, within = stack.pop()
            if len(parts := re.split("[;|]", text)) > 1:
                stack += [(part, within) for part in reversed(parts)]
            elif alias := self._aliases.get(simplified(text)):
                if alias[2] in within:
                    raise alias[2].error(f"the effect {quoted(alias[0])} includes itself.")
                stack.append((alias[1], (*within, alias[2])))
            elif text.strip():
                yield " ".join(text.split())[:200], within[-1] if within else None
        raise InputError(f"the effects have more parts than the limit of {_MOST_STEPS}.")

    def _complaint(self, text: str, name: str) -> str:
        castable = [skill.NAMES[number] for number in range(skill.STRIKE, skill.SUMMON)]
        known = [*effect.NAMES.values(), *castable, *(each[0] for each in self._aliases.values())]
        cause = unknown("effect", name if text[-1].isdigit() else text, known, most=3)
        return cause if self._has_file else f"{cause} Named effects need TUO's bges.txt."


def _passive_id(name: str) -> int | None:
    return _PASSIVE.get(simplified(name).replace("-", ""))


def _passive_value(number: int, words: list[str]) -> int:
    name = effect.NAMES[number]
    low = -_LARGEST_PASSIVE if number in _USUAL_DIVISORS else 1
    value = whole_number(name, " ".join(words) or 1, low, _LARGEST_PASSIVE)
    if value == 0:
        raise InputError(f"{name} 0 would be no effect at all.")
    return _USUAL_DIVISORS[number] if value < 0 else value


def _skill(number: int, given: list[str]) -> Skill:
    """`Skill [all | n] [faction] [skill [to|into] [skill]] [x]`."""
    name, words = skill.NAMES[number], [word.lower() for word in given]
    on_all, targets, faction = words[:1] == ["all"], 0, 0
    named: list[int] = []
    if on_all or (len(words) > 1 and words[0].isdigit()):
        first = words.pop(0)
        targets = 0 if on_all else whole_number(f"{name}'s targets", first, 0, LARGEST_VALUE)
    if words and words[0] in _FACTIONS:
        faction = _FACTIONS.index(words.pop(0))
    wanted = {skill.ENHANCE: 1, skill.EVOLVE: 2}.get(number, 0)
    while len(named) < wanted:
        word = words.pop(0) if words else ""
        if skill_id(word):
            named.append(skill_id(word))
        elif not (named and word in ("to", "into")):
            raise InputError(f"{name}: {unknown('skill', word, skill.NAMES.values())}")
    value = whole_number(name, " ".join(words), 0, LARGEST_VALUE) if words else 0
    if number in (skill.JAM, skill.OVERLOAD):  # they have no strength
        targets, value = value or targets, 0
    s, s2 = (*named, skill.NONE, skill.NONE)[:2]
    return Skill(number, value, targets, on_all, faction, s=s, s2=s2)
