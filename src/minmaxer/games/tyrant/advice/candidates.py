"""The cards that a player could get, and the decks that each could go into."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from minmaxer.files.errors import InputError, quoted
from minmaxer.games.tyrant.building.filters import Filters
from minmaxer.games.tyrant.building.space import Space
from minmaxer.games.tyrant.building.stock import Step, Stock
from minmaxer.games.tyrant.formats.catalogue import Catalogue, name_in
from minmaxer.games.tyrant.formats.decks import UnknownCardError, partly_read
from minmaxer.games.tyrant.model import Card, Deck
from minmaxer.games.tyrant.rules import terms

_COMMA = re.compile(r",(?![0-9]{3}[0-9,]*\s*\))")  # but not one within a price


@dataclass(frozen=True)
class Offer:
    """A card that can be bought."""

    card: Card
    price: int  # in SP


@dataclass(frozen=True, eq=False)
class Candidate:
    """One more copy of a card, and the way to it."""

    card: Card
    steps: Sequence[Step]
    offer: Offer | None  # that it takes
    owned: Counter[int]  # afterwards

    @property
    def cost(self) -> int:
        return sum(step.sp for step in self.steps) + (self.offer.price if self.offer else 0)

    @property
    def shards(self) -> int:
        return sum(step.shards for step in self.steps)

    @property
    def is_dominion(self) -> bool:
        return self.card.role == terms.DOMINION

    @property
    def has_price(self) -> bool:
        """In SP. What a dominion or an offer without a price takes is something else."""
        return not self.is_dominion and (self.offer is None or self.offer.price > 0)

    def is_in(self, deck: Deck) -> bool:
        """The new copy, and not only those that were there before."""
        return deck.without_forts.count(self.card) >= self.owned[self.card.id]


def read_offers(texts: Sequence[str], catalogue: Catalogue) -> list[Offer]:
    offers = []
    for text in filter(None, map(str.strip, _COMMA.split(",".join(texts)))):
        if (entry := catalogue.find(text)) is None:
            raise UnknownCardError(catalogue.complaint(text), name_in(text))
        if entry.ignored:
            raise InputError(partly_read(text, entry))
        if entry.card.role == terms.FORTRESS or entry.card.fault or not entry.card.health:
            raise InputError(f"{quoted(entry.card.name)} cannot go into a deck.")
        if entry.sign != "$" and entry.count != 1:
            catalogue.warn(f"One copy of {quoted(entry.card.name)} is weighed, not {entry.count}.")
        offers.append(Offer(entry.card, entry.count if entry.sign == "$" else 0))
    return list(dict.fromkeys(offers))


def candidates_of(
    stock: Stock,
    offers: Sequence[Offer],
    dominions: Mapping[int, Sequence[Step]],
    filters: Filters,
    catalogue: Catalogue,
) -> Iterator[Candidate]:
    """An offered card is one as it is, and so is whatever can be made only with it."""
    own = list(_makeable(stock, filters, None, set()))
    yield from own
    for card, steps in dominions.items():
        if filters.admit(catalogue.card(card), False):
            yield Candidate(catalogue.card(card), steps, None, stock.after(steps).owned)
    for offer in offers:
        more = stock.with_more([offer.card.id])
        yield Candidate(offer.card, [], offer, more.owned)
        yield from _makeable(more, filters, offer, {offer.card, *(each.card for each in own)})


def _makeable(
    stock: Stock, filters: Filters, offer: Offer | None, known: set[Card]
) -> Iterator[Candidate]:
    for card in stock.within_reach():
        if card in known or card.role != terms.ORDINARY or not filters.admit(card, False):
            continue
        wanted = [card.id] * (stock.owned[card.id] + 1)
        if stock.cost(wanted) < float("inf") and (card.kind != terms.COMMANDER or len(wanted) == 1):
            steps = stock.steps(wanted)
            yield Candidate(card, steps, offer, stock.after(steps).owned)


def decks_with(
    candidate: Candidate, deck: Deck, space: Space, spares: Sequence[Card]
) -> list[Deck]:
    """The ways to put it into the deck, which has its cards from `space`.

    A card that was used up as an ingredient is replaced by the first of the `spares` that is left.
    """
    card, left = candidate.card, candidate.owned.copy()
    staying = Counter(space.base.cards[slot] for slot in space.fixed)
    if card.kind == terms.COMMANDER:
        deck = replace(deck, commander=card)
    elif card.role == terms.DOMINION:
        deck = replace(deck, dominion=card)
    if not left[deck.commander.id]:
        return []
    cards: list[Card | None] = []
    loose = []
    for slot, each in enumerate(deck.cards):
        if staying[each] <= 0:
            loose.append(slot)
        elif left[each.id] <= 0:
            return []
        cards.append(each if left[each.id] > 0 else None)
        left[each.id], staying[each] = left[each.id] - 1, staying[each] - 1
    if len(cards) < space.most:
        loose.append(len(cards))
        cards.append(None)

    # All the copies that are owned must come in with it, or it would not be needed.
    copies = 0 if card in (deck.commander, deck.dominion) else left[card.id]
    loose = [slot for slot in loose if cards[slot] != card]
    left[card.id] = 0
    decks = []
    for first in range(len(loose) if copies else 1) if copies <= len(loose) else ():
        changed, unused = list(cards), left.copy()
        for slot in (loose[first:] + loose[:first])[:copies]:
            changed[slot] = card
        for slot in range(len(deck.cards)):
            spare = None if changed[slot] else next((x for x in spares if unused[x.id] > 0), None)
            if spare:
                changed[slot], unused[spare.id] = spare, unused[spare.id] - 1
        decks.append(replace(deck, cards=tuple(filter(None, changed))))
    return [each for each in dict.fromkeys(decks) if len(each.cards) >= space.fewest]
