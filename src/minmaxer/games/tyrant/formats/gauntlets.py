"""Named decks, and lists of them with weights, nesting and regular expressions."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from minmaxer.files.errors import InputError, message_of, quoted, unknown
from minmaxer.files.lines import Line
from minmaxer.files.messages import Words, printable, say
from minmaxer.files.numbers import real_number
from minmaxer.games.tyrant.formats.catalogue import MAY_BE_NEWER, Catalogue
from minmaxer.games.tyrant.formats.decks import UnknownCardError, deck_from
from minmaxer.games.tyrant.formats.folder import Folder
from minmaxer.games.tyrant.formats.hashes import ids_from
from minmaxer.games.tyrant.formats.missions import deck_at
from minmaxer.games.tyrant.formats.names import simplified
from minmaxer.games.tyrant.formats.patterns import NameFinder, is_pattern
from minmaxer.games.tyrant.model import Deck

MOST_DECKS = 5000
_MOST_NESTING = 50
_MOST_ENTRIES = 2_000_000  # in all the lists that are expanded
_IDS_IN_A_WORD = 5  # more than that, and it was written as a hash
# One with # or ( is left alone: after a card's id, TUO reads a count even there.
_LAST_COMMENT = re.compile(r"(?<=\s)//[^,#(]*+$")
_ITEM = re.compile(r"\s*(/.+?/(?=\s*(?:[:;]|$))|[^:;]*)\s*(?::([^;]*))?(?:;|$)")

Weights = dict[str, float]


class DeckBook:
    """The named decks. Each is read only when it is asked for, so a stale one does no harm."""

    def __init__(self, folder: Folder, catalogue: Catalogue, codec: str) -> None:
        self._folder, self._catalogue, self._codec = folder, catalogue, codec
        self._missions = folder.missions()
        self._custom: dict[str, tuple[str, str, Line]] = {}
        self._replaced: dict[Line, Line] = {}  # by a later line with the same name
        for name, written, line in folder.definitions("customdecks", ":,"):
            value = _LAST_COMMENT.sub("", written).strip()
            if (earlier := self._custom.get(simplified(name))) and earlier[1] != value:
                self._replaced[line] = earlier[2]
            for each in (name, f"Custom Deck #{line.number}"):
                self._custom[each] = self._custom[simplified(each)] = (name, value, line)
        self._finder = NameFinder({**self._missions.names, **self._custom})
        self._expanded: dict[Line, Weights] = {}
        self._listed_on: dict[str, Line] = {}  # for messages
        self._unmatched: list[InputError] = []
        self._entries = 0

    def gauntlet(self, text: str) -> tuple[tuple[Deck, float], ...]:
        """The decks with their weights, in TUO's order."""
        self._unmatched = []
        weights = self._list(text, ())
        if self._unmatched and not weights:
            raise self._unmatched[0]
        if not any(weights.values()):
            raise InputError(f"{quoted(text)} names no deck with a weight above 0.")
        for error in self._unmatched:
            self._catalogue.warn(message_of(error))
        names = sorted(weights, key=lambda name: name.encode(errors="replace"))
        return tuple((self._deck(name), weights[name]) for name in names)

    def deck_strings(self, text: str) -> Iterator[tuple[str, Line | None]]:
        """Those of a list's decks that are written out as cards, as far as it can be read."""
        with suppress(InputError):
            for name in self._list(text, ()):
                custom = self._find_custom(name)
                cards, line = custom[1:] if custom else (name, self._listed_on.get(name))
                if "," in cards and (custom or not self._find_mission(name)):
                    yield cards, line

    def _list(self, text: str, within: tuple[Line, ...]) -> Weights:
        weights: Weights = defaultdict(float)
        for name, weight in _items(text):
            self._add(weights, self._expand(name, within), weight, text)
        return weights

    def _expand(self, name: str, within: tuple[Line, ...]) -> Weights:
        """A named list or a regex counts as one entry, so its weights add up to 1."""
        custom = self._find_custom(name)
        if custom is None:
            return self._matches(name, within) if is_pattern(name) else {name: 1}
        written, value, line = custom
        if earlier := self._replaced.get(line):
            place = f"{Path(earlier.file).name}, line {earlier.number}"
            cause = f"this {quoted(written)} is used, and not the one in {place}."
            self._catalogue.warn(message_of(line.error(cause)))
        if not (is_pattern(value) or re.search("[;:]", value) or self._is_named(value)):
            return {name: 1}
        if line in within:
            raise line.error(f"the deck list {quoted(name)} includes itself.")
        if len(within) == _MOST_NESTING:
            raise line.error(f"deck lists nest deeper than the limit of {_MOST_NESTING}.")
        if line not in self._expanded:
            try:
                self._expanded[line] = _normalised(self._list(value, (*within, line)))
            except InputError as error:
                raise error if error.file else line.error(message_of(error)) from None
            self._listed_on.update(
                dict.fromkeys(self._expanded[line].keys() - self._listed_on, line)
            )
        return self._expanded[line]

    def _matches(self, name: str, within: tuple[Line, ...]) -> Weights:
        weights: Weights = defaultdict(float)
        for candidate in self._finder.matches(name):
            own_name = within and self._custom.get(candidate, (None,))[-1] == within[-1]
            if not own_name:
                self._add(weights, self._expand(candidate, within), 1, name)
        if not weights:
            cause = f"no deck's name matches {quoted(name)}."
            self._unmatched.append(within[-1].error(cause) if within else InputError(cause))
        return _normalised(weights)

    def _add(self, weights: Weights, members: Weights, weight: float, text: str) -> None:
        for member, share in members.items():
            weights[member] += share * weight
        self._entries += 1 + len(members)
        if len(weights) > MOST_DECKS:
            raise InputError(f"{quoted(text)} names more decks than the limit of {MOST_DECKS}.")
        if self._entries > _MOST_ENTRIES:
            raise InputError(f"the lists have more entries than the limit of {_MOST_ENTRIES:,}.")

    def _find_custom(self, name: str) -> tuple[str, str, Line] | None:
        return self._custom.get(name) or self._custom.get(simplified(name))

    def _find_mission(self, name: str) -> tuple[int, int] | None:
        return self._missions.names.get(name) or self._missions.names.get(simplified(name))

    def _is_named(self, name: str) -> bool:
        return bool(self._find_custom(name) or self._find_mission(name))

    def _deck(self, name: str) -> Deck:
        if custom := self._find_custom(name):
            written, value, line = custom
            deck = replace(self._read(value, line), category="Custom Deck", number=line.number)
            return replace(deck, name=printable(written))
        if found := self._find_mission(name):
            return deck_at(self._missions.missions[found[0]], found[1], self._catalogue)
        return self._read(name, self._listed_on.get(name))

    def _read(self, text: str, line: Line | None) -> Deck:
        cause: Words
        try:
            return deck_from(text, self._catalogue, self._codec)
        except UnknownCardError as error:
            if "," in text:
                raise UnknownCardError(error.cause, error.card, line) from None
            cause = self._complaint(text, error.cause)
            if len(ids_from(text, self._codec) or []) > _IDS_IN_A_WORD:
                cause = say("{cause} {hint}", cause=cause, hint=MAY_BE_NEWER)
        except InputError as error:
            cause = message_of(error)
            if "," not in text and self._catalogue.find(text, quietly=True) is None:
                cause = self._complaint(text, error.cause)
        raise line.error(cause) if line else InputError(cause)

    def _complaint(self, text: str, as_card: str) -> str:
        """A single word may be meant as a deck's name, a commander or a hash."""
        names = [name for name, _, _ in self._custom.values()]
        names += [mission.name for mission in self._missions.missions]
        cause = f"{unknown('deck', text, names, most=3)} Nor is it a hash, or a card: {as_card}"
        if not self._folder.has("raids.xml"):
            cause += " Raids and campaigns need TUO's raids.xml in the data folder."
        return cause


def _items(text: str) -> Iterator[tuple[str, float]]:
    for name, weight in _ITEM.findall(text):
        if name.strip():
            what = f"the weight after {quoted(name.strip() + ':')}"
            yield name.strip(), real_number(what, weight, 0, 1e12) if weight.strip() else 1


def _normalised(weights: Weights) -> Weights:
    total = sum(weights.values()) or 1
    return {name: weight / total for name, weight in weights.items()}
