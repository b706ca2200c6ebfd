"""Named decks, and lists of them with weights, nesting and regular expressions."""

import math
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import regex

from minmaxer.files.errors import InputError, quoted, unknown
from minmaxer.files.lines import Line
from minmaxer.files.messages import printable
from minmaxer.files.numbers import real_number
from minmaxer.games.tyrant.formats.catalogue import Catalogue
from minmaxer.games.tyrant.formats.decks import deck_from
from minmaxer.games.tyrant.formats.folder import Folder
from minmaxer.games.tyrant.formats.missions import deck_at
from minmaxer.games.tyrant.formats.names import simplified
from minmaxer.games.tyrant.model import Deck

MOST_DECKS = 5000
_MOST_NESTING = 50
_SECONDS_ALLOWED = 2.0  # for expanding one list
_LONGEST_REGEX = 1000
_MOST_REPEATS = 10_000  # the product of a regex's counts, which are unrolled when it is compiled
_ITEM = re.compile(r"\s*(/.+?/(?=\s*(?:[:;]|$))|[^:;]*)\s*(?::([^;]*))?(?:;|$)")

Weights = dict[str, float]


class DeckBook:
    """The named decks. Each is read only when it is asked for, so a stale one does no harm."""

    def __init__(self, folder: Folder, catalogue: Catalogue, codec: str) -> None:
        self._folder, self._catalogue, self._codec = folder, catalogue, codec
        self._missions = folder.missions()
        self._custom: dict[str, tuple[str, str, Line]] = {}
        for name, value, line in folder.definitions("customdecks", ":,"):
            for each in (name, f"Custom Deck #{line.number}"):
                self._custom[each] = self._custom[simplified(each)] = (name, value, line)
        self._expanded: dict[Line, Weights] = {}
        self._listed_on: dict[str, Line] = {}  # for messages
        self._deadline = 0.0

    def gauntlet(self, text: str) -> tuple[tuple[Deck, float], ...]:
        """The decks with their weights, in TUO's order."""
        self._deadline = time.monotonic() + _SECONDS_ALLOWED
        weights = self._list(text, ())
        if not any(weights.values()):
            raise InputError(f"{quoted(text)} names no deck with a weight above 0.")
        names = sorted(weights, key=lambda name: name.encode(errors="replace"))
        return tuple((self._deck(name), weights[name]) for name in names)

    def _list(self, text: str, within: tuple[Line, ...]) -> Weights:
        weights: Weights = defaultdict(float)
        for name, weight in _items(text):
            for member, share in self._expand(name, within).items():
                weights[member] += share * weight
            self._check(len(weights), text)
        return weights

    def _expand(self, name: str, within: tuple[Line, ...]) -> Weights:
        """A named list or a regex counts as one entry, so its weights add up to 1."""
        custom = self._find_custom(name)
        if custom is None:
            return self._matches(name, within) if _is_regex(name) else {name: 1}
        _, value, line = custom
        if not (_is_regex(value) or re.search("[;:]", value) or self._is_named(value)):
            return {name: 1}
        if line in within:
            raise line.error(f"the deck list {quoted(name)} includes itself.")
        if len(within) == _MOST_NESTING:
            raise line.error(f"deck lists nest deeper than the limit of {_MOST_NESTING}.")
        if line not in self._expanded:
            try:
                self._expanded[line] = _normalised(self._list(value, (*within, line)))
            except InputError as error:
                raise error if error.file else line.error(error.cause) from None
            self._listed_on.update(
                dict.fromkeys(self._expanded[line].keys() - self._listed_on, line)
            )
        return self._expanded[line]

    def _matches(self, name: str, within: tuple[Line, ...]) -> Weights:
        pattern = _compiled(name)
        weights: Weights = defaultdict(float)
        for candidate in {**self._missions.names, **self._custom}:
            try:
                found = pattern.search(candidate, timeout=_SECONDS_ALLOWED / 2)
            except TimeoutError:
                found, self._deadline = None, 0
            own_name = within and self._custom.get(candidate, (None,))[-1] == within[-1]
            if found and not own_name:
                for member, share in self._expand(candidate, within).items():
                    weights[member] += share
            self._check(len(weights), name)
        if not weights:
            raise InputError(f"no deck's name matches {quoted(name)}.")
        return _normalised(weights)

    def _check(self, decks: int, text: str) -> None:
        if decks > MOST_DECKS:
            raise InputError(f"{quoted(text)} names more decks than the limit of {MOST_DECKS}.")
        if time.monotonic() > self._deadline:
            raise InputError(f"{quoted(text)} takes too long to expand. Simplify it.")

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
            return replace(deck, name=printable(written), source=printable(value))
        if found := self._find_mission(name):
            return deck_at(self._missions.missions[found[0]], found[1], self._catalogue)
        return self._read(name, self._listed_on.get(name))

    def _read(self, text: str, line: Line | None) -> Deck:
        try:
            return deck_from(text, self._catalogue, self._codec)
        except InputError as error:
            cause = error.cause
            if "," not in text and self._catalogue.find(text, quietly=True) is None:
                cause = self._complaint(text, cause)
            raise line.error(cause) if line else InputError(cause) from None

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


def _is_regex(text: str) -> bool:
    return len(text) >= 3 and text[0] == text[-1] == "/"


def _compiled(text: str) -> regex.Pattern[str]:
    counts = (max(1, int(each)) for each in re.findall(r"\{\s*([0-9]+)", text[:_LONGEST_REGEX]))
    if len(text) > _LONGEST_REGEX or math.prod(counts) > _MOST_REPEATS:
        raise InputError(f"the regular expression {quoted(text)} is too large.")
    try:
        return regex.compile(text[1:-1])
    except (regex.error, RecursionError, OverflowError, ValueError, KeyError) as error:
        raise InputError(f"{quoted(text)} is not a valid regular expression ({error}).") from None


def _normalised(weights: Weights) -> Weights:
    total = sum(weights.values()) or 1
    return {name: weight / total for name, weight in weights.items()}
