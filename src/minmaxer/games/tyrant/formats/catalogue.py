"""Finds cards by id and by name."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import msgspec

from minmaxer.files.errors import InputError, quoted, unknown
from minmaxer.files.install import typed_command
from minmaxer.files.messages import Words, either, say
from minmaxer.games.tyrant.formats.cards import CardIndex
from minmaxer.games.tyrant.formats.mentions import mention_in, without_comment
from minmaxer.games.tyrant.formats.names import simplified
from minmaxer.games.tyrant.model import Card
from minmaxer.games.tyrant.rules import terms

MAY_BE_NEWER = either(
    "A card may be newer than your data. To update that: {minmaxer} tyrant fetch-data",
    "A card may be newer than your data, which \u201cUpdate the cards\u201d renews.",
    minmaxer=typed_command(),
)

_DECODER = msgspec.msgpack.Decoder(Card)
_ID = re.compile(r"\[\s*([0-9]{1,10})\s*(?:\]|$)")
_LISTED_BY_TUO = (terms.COMMANDER, terms.STRUCTURE, terms.ASSAULT)


@dataclass(frozen=True)
class CardCount:
    """A card as lists write it: `Name`, `Name-3`, `Name[123]`, `Name #2`, `Name (+1)`, `!Name`."""

    card: Card
    count: int = 1
    sign: str = ""
    ignored: str = ""  # more text, which is no comment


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
            template = "there is no card with the id {id}. {hint}"
            raise InputError(say(template, id=card_id, hint=MAY_BE_NEWER))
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

    def chain_of(self, card: Card) -> int:
        """A number that all levels of a card share: the id of the top one."""
        return self.levels_from(card)[-1].id

    def written(self, card: Card) -> str:
        """So that TUO reads it back as this very card."""
        name = simplified(card.name)
        doubtful = name in self._abbreviations or name in self._index.ambiguous
        if self._index.ids.get(name) == card.id and not doubtful and not re.search("[#(]", name):
            return card.name
        return f"{re.sub('[#()]', '', card.name)}[{card.id}]"

    def newest(self, percent: float) -> frozenset[int]:
        """The ids of this share of the players' cards, from the end of TUO's list of them.

        That list has each level of the commanders, then of the structures, then of the assaults.
        """
        named = set(self._index.ids.values())
        cards = [x for x in map(self.card, self._index.cards) if x.visible and x.id in named]
        cards.sort(key=lambda card: _LISTED_BY_TUO.index(card.kind))
        newest = int(len(cards) * percent / 100) - 1  # TUO leaves the first of them out
        return frozenset(card.id for card in cards[len(cards) - max(0, newest) :])

    def find(self, text: str, *, quietly: bool = False) -> CardCount | None:
        """As TUO reads it, except that a comment may also follow a bare name."""
        for spelling in (text, without_comment(text)):
            mention = mention_in(spelling)
            count, ignored = 1 if mention.copies is None else mention.copies, mention.ignored
            if card := self._named(mention.name, quietly):
                return CardCount(card, count, mention.sign, ignored)
            if (found := _ID.search(mention.name)) and self.has(card_id := int(found[1])):
                after = without_comment(mention.name[found.end() :])
                # Words after an id are a label, but a number there was meant as a count.
                card = self.card(card_id)
                if re.search("[0-9]", after) and simplified(card.name) != simplified(after):
                    ignored = f"{after} {ignored}".strip()
                return CardCount(card, count, mention.sign, ignored)
        return None

    def complaint(self, text: str) -> str:
        """About a name that `find` does not know."""
        name = name_in(text)
        chain, _, level = name.rpartition("-")
        if level.strip().isdigit() and (entry := self.find(chain, quietly=True)):
            return f"unknown card {quoted(name)}: its levels go up to {entry.card.top_level}."
        return unknown("card", name, self._index.top_names, most=3)

    def _named(self, name: str, quietly: bool) -> Card | None:
        key = simplified(name)
        key = simplified(self._abbreviations.get(key, key))
        if key not in self._index.ids:
            return None
        card = self.card(self._index.ids[key])
        if key in self._index.ambiguous and not quietly:
            self.warn(f"Several cards are called {quoted(name)}; [{card.id}] is used.")
        return card


def name_in(text: str) -> str:
    return mention_in(without_comment(text)).name or text.strip()
