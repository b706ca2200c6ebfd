"""How a lineup may change. Each move follows a hunch: the worst card goes, and the best comes."""

import numpy as np

from minmaxer.games.tyrant.building.space import Space
from minmaxer.games.tyrant.moves.beliefs import Hunch
from minmaxer.games.tyrant.rules.lineups import COMMANDER, DOMINION, EMPTY, FIRST_SLOT
from minmaxer.jit import Array

Dice = np.random.Generator

_TRIES = 6
_ANY_SLOT = 0.3  # the chance that a card goes whatever it seems worth
_SPLURGE = 0.35  # that a card comes in even if others must go to pay for it


class Moves:
    def __init__(self, space: Space) -> None:
        self._space = space
        self.commanders, self.dominions, self.units, self.forts = (
            np.unique(space.indexes(cards))
            for cards in (space.commanders, space.dominions, space.units, space.forts)
        )
        self.loose = FIRST_SLOT + np.array(sorted(set(range(space.most)) - space.fixed), np.int64)
        can_change = len(self.loose) > 0 and len(self.units) > 0
        can_resize = can_change and space.fewest < space.most
        shares = {
            self._replace: 55 * can_change,
            self._add: 12 * can_resize,
            self._remove: 10 * can_resize,
            self._new_commander: min(10, 4 * (len(self.commanders) - 1)),
            self._new_dominion: min(8, 4 * len(self.dominions)),
            self._reorder: 35 * space.in_order,
            self._new_fort: 15 * (len(self.forts) > 1),
        }
        self._moves = list(shares)
        self._wheel = np.cumsum(list(shares.values()))

    def change(self, lineup: Array, hunch: Hunch, dice: Dice) -> None:
        """Makes one change, unless several tries find none that is allowed."""
        for _ in range(_TRIES * (self._wheel[-1] > 0)):
            move = self._moves[self._wheel.searchsorted(dice.integers(self._wheel[-1]), "right")]
            changed = lineup.copy()
            move(changed, hunch, dice)
            if (changed != lineup).any() and self._space.allows(changed):
                lineup[:] = changed
                return

    def deal(self, lineup: Array, hunch: Hunch, dice: Dice) -> None:
        """Chooses everything anew."""
        space, dealt = self._space, lineup.copy()
        dealt[self.loose] = EMPTY
        self._put(dealt, COMMANDER, self.commanders, hunch, may_stay=True)
        self._put(dealt, DOMINION, self.dominions, hunch, may_stay=True)
        size = dice.integers((space.fewest + space.most) // 2, space.most + 1)
        self._fill(dealt, max(space.fewest, int(size)), hunch)
        if space.in_order:
            dice.shuffle(dealt[space.order][space.frozen :])
        dealt[space.fort_places] = dice.permutation(space.indexes(space.forts))[
            : space.chosen_forts
        ]
        if space.allows(dealt):
            lineup[:] = dealt

    def shed(self, lineup: Array, unwanted: Array, hunch: Hunch) -> None:
        """Replaces the cards that are flagged, as far as there are others."""
        for place in (COMMANDER, *self.loose):
            if lineup[place] != EMPTY and unwanted[lineup[place]]:
                self._put(
                    lineup, place, self.commanders if place == COMMANDER else self.units, hunch
                )

    def settle(self, lineup: Array, hunch: Hunch) -> None:
        """Brings a starting deck within the fund, and up to the smallest size."""
        self._economise(lineup, COMMANDER, hunch)
        self._fill(lineup, self._space.fewest, hunch)

    def _fill(self, lineup: Array, size: int, hunch: Hunch) -> None:
        for place in self.loose[lineup[self.loose] == EMPTY]:
            if np.count_nonzero(lineup[self._space.slots] != EMPTY) < size:
                self._put(lineup, place, self.units, hunch)

    def cross(self, child: Array, father: Array, hunch: Hunch, dice: Dice) -> None:
        """`child` is a copy of its mother. A coin decides which places go to its father."""
        mixed = np.where(dice.random(len(child)) < 0.5, father, child)
        for whole in (self._space.order, self._space.fort_places):
            mixed[whole] = (father if dice.random() < 0.5 else child)[whole]
        self._economise(mixed, COMMANDER, hunch)
        if self._space.allows(mixed):
            child[:] = mixed

    def _replace(self, lineup: Array, hunch: Hunch, dice: Dice) -> None:
        if (place := self._weakest(lineup, hunch, dice)) is not None:
            self._bring_in(lineup, place, self.units, hunch, dice)

    def _add(self, lineup: Array, hunch: Hunch, dice: Dice) -> None:
        for place in self.loose[lineup[self.loose] == EMPTY][:1]:
            self._bring_in(lineup, place, self.units, hunch, dice)

    def _remove(self, lineup: Array, hunch: Hunch, dice: Dice) -> None:
        if (place := self._weakest(lineup, hunch, dice)) is not None:
            lineup[place] = EMPTY

    def _new_commander(self, lineup: Array, hunch: Hunch, dice: Dice) -> None:
        self._bring_in(lineup, COMMANDER, self.commanders, hunch, dice)

    def _new_dominion(self, lineup: Array, hunch: Hunch, dice: Dice) -> None:
        self._put(lineup, DOMINION, self.dominions, hunch)

    def _new_fort(self, lineup: Array, hunch: Hunch, dice: Dice) -> None:
        forts = lineup[self._space.fort_places]
        place, other = dice.integers(len(forts), size=2)
        forts[[place, other]] = forts[[other, place]]
        forts[place] = dice.choice(self.forts)

    def _reorder(self, lineup: Array, hunch: Hunch, dice: Dice) -> None:
        order, slots = lineup[self._space.order][self._space.frozen :], lineup[self._space.slots]
        filled = order[slots[order] != EMPTY]
        if len(filled) < 2:
            return
        choice = dice.random()
        if choice < 0.1:
            order[:] = order[np.argsort(-hunch.haste[slots[order]], kind="stable")]
        elif choice < 0.5:
            self._rank(lineup, dice.choice(filled), hunch)
        else:
            slot, other = dice.choice(filled, 2, replace=False)
            self.move_to(lineup, slot, self._space.frozen + int(np.argmax(order == other)))

    def move_to(self, lineup: Array, slot: int, position: int) -> None:
        order = lineup[self._space.order].tolist()
        order.remove(slot)
        order.insert(position, slot)
        lineup[self._space.order] = order

    def _rank(self, lineup: Array, slot: int, hunch: Hunch) -> None:
        """Moves a card to where its haste belongs."""
        space = self._space
        order, slots = lineup[space.order][space.frozen :], lineup[space.slots]
        others = slots[order[order != slot]]
        gains = np.where(others == EMPTY, 0, hunch.haste[others] - hunch.haste[slots[slot]])
        self.move_to(lineup, slot, space.frozen + int(np.argmax([0, *gains.cumsum()])))

    def _weakest(self, lineup: Array, hunch: Hunch, dice: Dice) -> int | None:
        places = self.loose[lineup[self.loose] != EMPTY]
        if len(places) == 0:
            return None
        if dice.random() < _ANY_SLOT:
            return int(places[dice.integers(len(places))])
        return int(places[hunch.worth[lineup[places]].argmin()])

    def _bring_in(self, lineup: Array, place: int, pool: Array, hunch: Hunch, dice: Dice) -> None:
        was_empty = lineup[place] == EMPTY
        splurge = self._space.fund > 0 and dice.random() < _SPLURGE
        self._put(lineup, place, pool, hunch, splurge=splurge)
        if splurge:
            self._economise(lineup, place, hunch)
        is_unit = place != COMMANDER and lineup[place] != EMPTY
        if self._space.in_order and is_unit and (was_empty or dice.random() < 0.6):
            self._rank(lineup, place - FIRST_SLOT, hunch)

    def _put(
        self,
        lineup: Array,
        place: int,
        pool: Array,
        hunch: Hunch,
        *,
        may_stay: bool = False,
        splurge: bool = False,
    ) -> None:
        """Puts the best card there that can be had."""
        space, old = self._space, lineup[place]
        lineup[place] = EMPTY
        held = lineup[space.slots]
        copies = np.bincount(held[held != EMPTY], minlength=len(space.cards))[pool]
        left = space.fund - (space.cost(lineup) if space.fund and not splurge else 0)
        pool = pool[(space.prices[pool, copies] <= left) & (may_stay | (pool != old))]
        worths = hunch.worth[pool]
        for _ in range(min(len(pool), 4 * _TRIES)):
            best = worths.argmax()
            lineup[place], worths[best] = pool[best], -np.inf
            if splurge or not space.fund or space.affords(lineup):
                return
        lineup[place] = old

    def _economise(self, lineup: Array, kept: int, hunch: Hunch) -> None:
        """Keeps the best cards that can be had together, and replaces the others."""
        if self._space.affords(lineup):
            return
        places = self.loose[(lineup[self.loose] != EMPTY) & (self.loose != kept)]
        cards, size = lineup[places], np.count_nonzero(lineup[self._space.slots] != EMPTY)
        lineup[places] = EMPTY
        for index in np.argsort(-hunch.worth[cards], kind="stable"):
            lineup[places[index]] = cards[index]
            if not self._space.affords(lineup):
                lineup[places[index]] = EMPTY
        self._fill(lineup, int(size), hunch)
