"""All the decks that a search may try, as lineups (see `rules/lineups.py`)."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from minmaxer.games.tyrant.building.stock import Step, Stock
from minmaxer.games.tyrant.model import Card, Deck
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.rules.lineups import COMMANDER, DOMINION, EMPTY, FIRST_SLOT
from minmaxer.jit import Array


@dataclass(frozen=True)
class Space:
    """The cards that may go into each place of a deck, and the limits on the whole."""

    base: Deck  # the starting deck, less the fortresses that are to be chosen
    commanders: Sequence[Card]
    dominions: Sequence[Card]
    units: Sequence[Card]
    forts: Sequence[Card]  # to choose from, once for each copy
    chosen_forts: int
    fewest: int
    most: int
    fixed: frozenset[int]  # slots whose card stays
    frozen: int  # the first so many of them also keep their place in the order
    ordering: int
    stock: Stock | None  # None if every card is to be had
    fund: int
    dominion_steps: Mapping[int, Sequence[Step]]  # by id, for those that have to be built

    @cached_property
    def cards(self) -> list[Card]:
        """A lineup holds indexes of this list."""
        groups = (self.base.fixed, self.commanders, self.dominions, self.units, self.forts)
        return list({card.id: card for group in groups for card in group}.values())

    @cached_property
    def _indexes(self) -> dict[int, int]:
        return {card.id: index for index, card in enumerate(self.cards)}

    def indexes(self, cards: Sequence[Card]) -> Array:
        return np.array([self._indexes[card.id] for card in cards], np.int64)

    @property
    def in_order(self) -> bool:
        return self.ordering in (terms.ORDERED, terms.EXACT)

    @property
    def slots(self) -> slice:
        return slice(FIRST_SLOT, FIRST_SLOT + self.most)

    @property
    def order(self) -> slice:
        return slice(FIRST_SLOT + self.most, FIRST_SLOT + 2 * self.most)

    @property
    def fort_places(self) -> slice:
        return slice(self.order.stop, self.order.stop + self.chosen_forts)

    def base_lineup(self) -> Array:
        lineup = np.full(self.fort_places.stop, EMPTY, np.int16)
        lineup[COMMANDER] = self._indexes[self.base.commander.id]
        if self.base.dominion:
            lineup[DOMINION] = self._indexes[self.base.dominion.id]
        lineup[self.slots][: len(self.base.cards)] = self.indexes(self.base.cards)
        lineup[self.order] = range(self.most)
        lineup[self.fort_places] = self.indexes(self.forts[: self.chosen_forts])
        return lineup

    def listed(self, lineup: Array) -> list[int]:
        return [card for card in lineup[self.slots][lineup[self.order]].tolist() if card != EMPTY]

    def deck(self, lineup: Array) -> Deck:
        cards = [self.cards[index] for index in self.listed(lineup)]
        if not self.in_order:
            cards[self.frozen :] = sorted(cards[self.frozen :], key=lambda card: card.id)
        forts = tuple(self.cards[index] for index in lineup[self.fort_places])
        return replace(
            self.base,
            name="",
            category="Deck",
            number=0,
            commander=self.cards[lineup[COMMANDER]],
            dominion=None if lineup[DOMINION] == EMPTY else self.cards[lineup[DOMINION]],
            cards=tuple(cards),
            fortresses=self.base.fortresses + forts,
        )

    def lineup_of(
        self, commander: int, dominion: int, cards: Sequence[int], forts: Sequence[int]
    ) -> Array:
        """From indexes of `cards`, with those of the deck in their order. It may not be allowed."""
        lineup = self.base_lineup()
        lineup[COMMANDER], lineup[DOMINION], lineup[self.fort_places] = commander, dominion, forts
        slots, order = lineup[self.slots], list[int]()
        slots[[slot for slot in range(self.most) if slot not in self.fixed]] = EMPTY
        for card in cards:
            unused = [slot for slot in range(self.most) if slot not in order]
            fitting = [x for x in unused if slots[x] == card] or [
                x for x in unused if slots[x] == EMPTY
            ]
            slots[fitting[0]] = card
            order.append(fitting[0])
        if self.in_order:
            lineup[self.order] = [*order, *(x for x in range(self.most) if x not in order)]
        return lineup

    def identity(self, lineup: Array) -> Hashable:
        cards, forts = self.listed(lineup), lineup[self.fort_places].tolist()
        if not self.in_order:
            cards.sort()
        if self.ordering != terms.EXACT:
            forts.sort()
        return (*lineup[:FIRST_SLOT].tolist(), *forts, *cards)

    def needed(self, lineup: Array) -> list[int]:
        """The ids of the cards that come out of the stock."""
        held = [lineup[COMMANDER], *lineup[self.slots].tolist()]
        return [self.cards[index].id for index in held if index != EMPTY]

    def steps(self, deck: Deck) -> list[Step]:
        """How to make its cards."""
        if self.stock is None:
            return []
        steps = self.stock.steps(card.id for card in (deck.commander, *deck.cards))
        return [*steps, *self.dominion_steps.get(deck.dominion.id if deck.dominion else 0, ())]

    def cost(self, lineup: Array) -> float:
        return 0 if self.stock is None else self.stock.cost(self.needed(lineup))

    def affords(self, lineup: Array) -> bool:
        return self.cost(lineup) <= self.fund

    def allows(self, lineup: Array) -> bool:
        """What a move can break: the size, the fortresses' copies and the cost."""
        forts = Counter(self.cards[index].id for index in lineup[self.fort_places])
        return (
            len(self.listed(lineup)) >= self.fewest
            and (not forts or forts <= Counter(card.id for card in self.forts))
            and self.affords(lineup)
        )

    @cached_property
    def prices(self) -> Array:
        """The least SP that the first, second... copy of each card adds to a deck."""
        prices = np.zeros((len(self.cards), self.most + 1))
        for index, card in enumerate(self.cards):
            if self.stock is not None and card.role == terms.ORDINARY:
                spent = 0.0
                prices[index] = np.inf
                for copies in range(1, self.most + 1):
                    if (cost := self.stock.cost([card.id] * copies)) > self.fund:
                        break
                    prices[index, copies - 1], spent = cost - spent, cost
        return prices
