"""Finds cards by id and by name."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import msgspec

from minmaxer.files.errors import InputError, quoted, unknown
from minmaxer.files.messages import Words
from minmaxer.games.tyrant.formats.cards import CardIndex
from minmaxer.games.tyrant.formats.names import simplified
from minmaxer.games.tyrant.model import Card

_MOST_COPIES = 100_000
_LONGEST_NAME = 1000
_DECODER = msgspec.msgpack.Decoder(Card)
_COUNT = re.compile(r"(?:#\s*([-+]?)([0-9]{1,9})|\(\s*([-+]?)([0-9]{1,9})\s*\))$")
_ID = re.compile(r"\[([0-9]{1,10})\]")


@dataclass(frozen=True)
class CardCount:
    """A card as lists write it: `Name`, `Name-3`, `Name[123]`, `Name #2`, `Name (+1)`, `!Name`."""

    card: Card
    count: int = 1
    sign: str = ""


class Catalogue:
    """The game's cards, by id and by any name that a player may write."""

    def __init__(
        self, index: CardIndex, abbreviations: Mapping[str, str], warn: Callable[[Words], None]
    ) -> None:
        self._index = index
        self._abbreviations = abbreviations
        self.warn = warn

    def has(self, card_id: int) -> bool:
        return card_id in self._index.cards

    def card(self, card_id: int) -> Card:
        if not self.has(card_id):
            raise InputError(f"there is no card with the id {card_id}.")
        return _DECODER.decode(self._index.cards[card_id])

    def top_cards(self) -> list[Card]:
        """The top level of every chain, oldest first."""
        return list(map(self.card, dict.fromkeys(self._index.top_ids)))

    def levels_from(self, card: Card) -> list[Card]:
        """This level and all above it."""
        levels = [card]
        while levels[-1].upgraded and len(levels) < card.top_level:
            levels.append(self.card(levels[-1].upgraded))
        return levels

    def first_level(self, card: Card) -> Card:
        for _ in range(card.top_level):
            card = self.card(card.downgraded) if card.downgraded else card
        return card

    def written(self, card: Card) -> str:
        """So that TUO reads it back as this very card."""
        name = simplified(card.name)
        doubtful = name in self._abbreviations or name in self._index.ambiguous
        if self._index.ids.get(name) == card.id and not doubtful and not re.search("[#(]", name):
            return card.name
        return f"{re.sub('[#()]', '', card.name)}[{card.id}]"

    def find(self, text: str, *, quietly: bool = False) -> CardCount | None:
        name, count, sign = _split(text)
        key = simplified(name[:_LONGEST_NAME])
        key = simplified(self._abbreviations.get(key, key))
        if key in self._index.ids:
            card = self.card(self._index.ids[key])
            if key in self._index.ambiguous and not quietly:
                self.warn(f"Several cards are called {quoted(name)}; [{card.id}] is used.")
            return CardCount(card, count, sign)
        if (found := _ID.search(key)) and self.has(int(found[1])):
            return CardCount(self.card(int(found[1])), count, sign)
        return None

    def complaint(self, text: str) -> str:
        """About a name that `find` does not know."""
        name = _split(text)[0]
        chain, _, level = name.rpartition("-")
        if level.strip().isdigit() and (entry := self.find(chain, quietly=True)):
            return f"unknown card {quoted(name)}: its levels go up to {entry.card.top_level}."
        return unknown("card", name, self._index.top_names, most=3)


def _split(text: str) -> tuple[str, int, str]:
    text = text.strip().removeprefix("!")
    found = _COUNT.search(text[-40:])
    if not found:
        return text, 1, ""
    count = int(found[2] or found[4])
    if count > _MOST_COPIES:
        raise InputError(f"{quoted(text)} asks for more copies than the limit of {_MOST_COPIES}.")
    return text[: -len(found[0])].strip(), count, found[1] or found[3] or ""
