"""Deck strings and hashes."""

import re
from collections.abc import Sequence

from minmaxer.files.errors import InputError, quoted
from minmaxer.files.lines import Line
from minmaxer.games.tyrant.formats.catalogue import CardCount, Catalogue, name_in
from minmaxer.games.tyrant.formats.hashes import ids_from
from minmaxer.games.tyrant.formats.mentions import COMMENT, without_comment
from minmaxer.games.tyrant.model import Card, Deck
from minmaxer.games.tyrant.rules import terms


class UnknownCardError(InputError):
    """A deck or a list names a card that the data does not have."""

    def __init__(self, cause: str, card: str, line: Line | None = None) -> None:
        super().__init__(cause, line.file if line else None, line.number if line else None)
        self.card = card


def cards_from(text: str, catalogue: Catalogue, codec: str | None = None) -> list[Card]:
    """A list of cards, or with a `codec`, perhaps a hash. Any unknown card is an error."""
    parts = _parts(text, catalogue)
    cards: list[Card] = []
    for part in parts:
        entry = catalogue.find(part)
        # Alone, `Boss (old)` is more likely the name of a deck that is missing.
        if entry is None or (codec and len(parts) == 1 and entry.ignored):
            cards = cards_in_hash(part, catalogue, codec) if codec and len(parts) == 1 else []
            if not cards:
                raise UnknownCardError(catalogue.complaint(part), name_in(part))
        elif entry.sign:
            raise InputError(f"{quoted(part)}: a count in a deck has no sign.")
        elif entry.ignored and (other := catalogue.find(entry.ignored, quietly=True)):
            raise InputError(
                f"{quoted(part)}: a comma is missing before {quoted(other.card.name)}."
            )
        else:
            if entry.ignored:
                catalogue.warn(partly_read(part, entry))
            cards += [entry.card] * entry.count
        if max(len(cards), len(parts)) > terms.MOST_LISTED:
            raise InputError(f"there are more cards than the limit of {terms.MOST_LISTED}.")
    return cards


def cards_in_hash(text: str, catalogue: Catalogue, codec: str) -> list[Card]:
    """Empty if it is no hash of known cards."""
    ids = ids_from(without_comment(text), codec) or []
    is_known = all(map(catalogue.has, ids))
    return [catalogue.card(each) for each in ids[: terms.MOST_LISTED + 1]] if is_known else []


def unknown_cards(text: str, catalogue: Catalogue) -> list[str]:
    parts = _parts(text, catalogue)[: terms.MOST_LISTED]
    return [name_in(part) for part in parts if catalogue.find(part, quietly=True) is None]


def partly_read(text: str, entry: CardCount) -> str:
    return (
        f"{quoted(text)} counts as {entry.sign}{entry.count} of {quoted(entry.card.name)}; "
        f"{quoted(entry.ignored)} is not read."
    )


def cards_in(texts: Sequence[str], catalogue: Catalogue) -> tuple[Card, ...]:
    """The cards of an option that may be repeated."""
    return tuple(cards_from(",".join(texts), catalogue))


def _parts(text: str, catalogue: Catalogue) -> list[str]:
    """In TUO a comment ends at a comma. Here it goes on for as long as no card follows."""
    parts, is_comment = [], False
    for part in filter(None, map(str.strip, re.split("[,:]", text, maxsplit=terms.MOST_LISTED))):
        if is_comment and not catalogue.find(part, quietly=True):
            catalogue.warn(f"{quoted(part)} is no card, and is taken as part of a comment.")
            continue
        is_comment = COMMENT in part
        if without_comment(part):
            parts.append(part)
    return parts


def deck_from(text: str, catalogue: Catalogue, codec: str) -> Deck:
    cards = cards_from(text, catalogue, codec)
    commanders = [card for card in cards if card.kind == terms.COMMANDER]
    dominions = [card for card in cards if card.role == terms.DOMINION]
    if not commanders:
        raise InputError(f"the deck {quoted(text)} has no commander.")
    for first, *others in filter(None, (commanders, dominions)):
        for other in others:
            catalogue.warn(f"{quoted(other.name)} is left out: the deck has {quoted(first.name)}.")
    marked = ",".join(part for part in _parts(text, catalogue) if part.startswith("!"))
    units = [card for card in cards if card.kind != terms.COMMANDER]
    return Deck(
        name="",
        commander=commanders[0],
        cards=tuple(card for card in units if card.role == terms.ORDINARY),
        dominion=dominions[0] if dominions else None,
        fortresses=tuple(card for card in units if card.role == terms.FORTRESS),
        locked=tuple(cards_from(marked, catalogue)),
    )
