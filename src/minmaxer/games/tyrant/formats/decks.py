"""Deck strings and hashes."""

from collections.abc import Sequence

from minmaxer.files.errors import InputError, quoted
from minmaxer.games.tyrant.formats.catalogue import Catalogue
from minmaxer.games.tyrant.formats.hashes import ids_from
from minmaxer.games.tyrant.model import Card, Deck
from minmaxer.games.tyrant.rules import terms


def cards_from(text: str, catalogue: Catalogue, codec: str | None = None) -> list[Card]:
    """A list of cards, or with a `codec`, perhaps a hash. Any unknown card is an error."""
    parts = [part for part in text.split(",", terms.MOST_LISTED) if part.strip()]
    cards: list[Card] = []
    for part in parts:
        entry = catalogue.find(part)
        if entry is None:
            ids = ids_from(text.strip(), codec) if codec and len(parts) == 1 else None
            if not ids or not all(map(catalogue.has, ids)):
                raise InputError(catalogue.complaint(part))
            cards = [catalogue.card(each) for each in ids[: terms.MOST_LISTED + 1]]
        elif entry.sign:
            raise InputError(f"{quoted(part.strip())}: a count in a deck has no sign.")
        else:
            cards += [entry.card] * entry.count
        if max(len(cards), len(parts)) > terms.MOST_LISTED:
            raise InputError(f"there are more cards than the limit of {terms.MOST_LISTED}.")
    return cards


def cards_in(texts: Sequence[str], catalogue: Catalogue) -> tuple[Card, ...]:
    """The cards of an option that may be repeated."""
    return tuple(cards_from(",".join(texts), catalogue))


def deck_from(text: str, catalogue: Catalogue, codec: str) -> Deck:
    cards = cards_from(text, catalogue, codec)
    commanders = [card for card in cards if card.kind == terms.COMMANDER]
    dominions = [card for card in cards if card.role == terms.DOMINION]
    if not commanders:
        raise InputError(f"the deck {quoted(text)} has no commander.")
    for first, *others in filter(None, (commanders, dominions)):
        for other in others:
            catalogue.warn(f"{quoted(other.name)} is left out: the deck has {quoted(first.name)}.")
    marked = ",".join(part for part in text.split(",") if part.strip().startswith("!"))
    units = [card for card in cards if card.kind != terms.COMMANDER]
    return Deck(
        name="",
        commander=commanders[0],
        cards=tuple(card for card in units if card.role == terms.ORDINARY),
        dominion=dominions[0] if dominions else None,
        fortresses=tuple(card for card in units if card.role == terms.FORTRESS),
        locked=tuple(cards_from(marked, catalogue)),
    )
