"""How a lineup may change.

Each move follows a draw from the posterior: the card that seems worst goes, and the best comes.
"""

import numpy as np
from numpy.random import Generator

from minmaxer.games.tyrant.building.space import Space
from minmaxer.games.tyrant.moves.posterior import PosteriorDraw
from minmaxer.games.tyrant.rules.lineups import COMMANDER, DOMINION, EMPTY, FIRST_SLOT
from minmaxer.jit import Array

_TRIES = 6
_ANY_SLOT = 0.3  # the chance that a card goes whatever it seems worth
_OVERSPEND = 0.35  # that a card comes in even if others must go to pay for it


class Moves:
    """The random changes to a lineup, each chosen by its share of a roulette wheel."""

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

    def change(self, lineup: Array, draw: PosteriorDraw, rng: Generator) -> None:
        """Makes one change, unless several tries find none that is allowed."""
        for _ in range(_TRIES * (self._wheel[-1] > 0)):
            move = self._moves[self._wheel.searchsorted(rng.integers(self._wheel[-1]), "right")]
            changed = lineup.copy()
            move(changed, draw, rng)
            if (changed != lineup).any() and self._space.allows(changed):
                lineup[:] = changed
                return

    def deal(self, lineup: Array, draw: PosteriorDraw, rng: Generator) -> None:
        """Chooses everything anew."""
        space, dealt = self._space, lineup.copy()
        dealt[self.loose] = EMPTY
        self._put(dealt, COMMANDER, self.commanders, draw, may_stay=True)
        self._put(dealt, DOMINION, self.dominions, draw, may_stay=True)
        size = rng.integers((space.fewest + space.most) // 2, space.most + 1)
        self._fill(dealt, max(space.fewest, int(size)), draw)
        if space.in_order:
            rng.shuffle(dealt[space.order][space.frozen :])
        dealt[space.fort_places] = rng.permutation(space.indexes(space.forts))[: space.chosen_forts]
        if space.allows(dealt):
            lineup[:] = dealt

    def shed(self, lineup: Array, unwanted: Array, draw: PosteriorDraw) -> None:
        """Replaces the cards that are flagged, as far as there are others."""
        for place in (COMMANDER, *self.loose):
            if lineup[place] != EMPTY and unwanted[lineup[place]]:
                self._put(
                    lineup, place, self.commanders if place == COMMANDER else self.units, draw
                )

    def settle(self, lineup: Array, draw: PosteriorDraw) -> None:
        """Brings a starting deck within the fund, and up to the smallest size."""
        self._economise(lineup, COMMANDER, draw)
        self._fill(lineup, self._space.fewest, draw)

    def _fill(self, lineup: Array, size: int, draw: PosteriorDraw) -> None:
        for place in self.loose[lineup[self.loose] == EMPTY]:
            if np.count_nonzero(lineup[self._space.slots] != EMPTY) < size:
                self._put(lineup, place, self.units, draw)

    def cross(self, child: Array, father: Array, draw: PosteriorDraw, rng: Generator) -> None:
        """`child` is a copy of its mother. A coin decides which places go to its father."""
        mixed = np.where(rng.random(len(child)) < 0.5, father, child)
        for whole in (self._space.order, self._space.fort_places):
            mixed[whole] = (father if rng.random() < 0.5 else child)[whole]
        self._economise(mixed, COMMANDER, draw)
        if self._space.allows(mixed):
            child[:] = mixed

    def _replace(self, lineup: Array, draw: PosteriorDraw, rng: Generator) -> None:
        if (place := self._weakest(lineup, draw, rng)) is not None:
            self._bring_in(lineup, place, self.units, draw, rng)

    def _add(self, lineup: Array, draw: PosteriorDraw, rng: Generator) -> None:
        for place in self.loose[lineup[self.loose] == EMPTY][:1]:
            self._bring_in(lineup, place, self.units, draw, rng)

    def _remove(self, lineup: Array, draw: PosteriorDraw, rng: Generator) -> None:
        if (place := self._weakest(lineup, draw, rng)) is not None:
            lineup[place] = EMPTY

    def _new_commander(self, lineup: Array, draw: PosteriorDraw, rng: Generator) -> None:
        self._bring_in(lineup, COMMANDER, self.commanders, draw, rng)

    def _new_dominion(self, lineup: Array, draw: PosteriorDraw, rng: Generator) -> None:
        self._put(lineup, DOMINION, self.dominions, draw)

    def _new_fort(self, lineup: Array, draw: PosteriorDraw, rng: Generator) -> None:
        forts = lineup[self._space.fort_places]
        place, other = rng.integers(len(forts), size=2)
        forts[[place, other]] = forts[[other, place]]
        forts[place] = rng.choice(self.forts)

    def _reorder(self, lineup: Array, draw: PosteriorDraw, rng: Generator) -> None:
        order, slots = lineup[self._space.order][self._space.frozen :], lineup[self._space.slots]
        filled = order[slots[order] != EMPTY]
        if len(filled) < 2:
            return
        choice = rng.random()
        if choice < 0.1:
            order[:] = order[np.argsort(-draw.earliness[slots[order]], kind="stable")]
        elif choice < 0.5:
            self._rank(lineup, rng.choice(filled), draw)
        else:
            slot, other = rng.choice(filled, 2, replace=False)
            self.move_to(lineup, slot, self._space.frozen + int(np.argmax(order == other)))

    def move_to(self, lineup: Array, slot: int, position: int) -> None:
        order = lineup[self._space.order].tolist()
        order.remove(slot)
        order.insert(position, slot)
        lineup[self._space.order] = order

    def _rank(self, lineup: Array, slot: int, draw: PosteriorDraw) -> None:
        """Moves a card to where its earliness belongs."""
        space = self._space
        order, slots = lineup[space.order][space.frozen :], lineup[space.slots]
        others = slots[order[order != slot]]
        gains = np.where(others == EMPTY, 0, draw.earliness[others] - draw.earliness[slots[slot]])
        self.move_to(lineup, slot, space.frozen + int(np.argmax([0, *gains.cumsum()])))

    def _weakest(self, lineup: Array, draw: PosteriorDraw, rng: Generator) -> int | None:
        places = self.loose[lineup[self.loose] != EMPTY]
        if len(places) == 0:
            return None
        if rng.random() < _ANY_SLOT:
            return int(places[rng.integers(len(places))])
        return int(places[draw.worth[lineup[places]].argmin()])

    def _bring_in(
        self, lineup: Array, place: int, pool: Array, draw: PosteriorDraw, rng: Generator
    ) -> None:
        was_empty = lineup[place] == EMPTY
        overspend = self._space.fund > 0 and rng.random() < _OVERSPEND
        self._put(lineup, place, pool, draw, overspend=overspend)
        if overspend:
            self._economise(lineup, place, draw)
        is_unit = place != COMMANDER and lineup[place] != EMPTY
        if self._space.in_order and is_unit and (was_empty or rng.random() < 0.6):
            self._rank(lineup, place - FIRST_SLOT, draw)

    def _put(
        self,
        lineup: Array,
        place: int,
        pool: Array,
        draw: PosteriorDraw,
        *,
        may_stay: bool = False,
        overspend: bool = False,
    ) -> None:
        """Puts the best card there that can be had."""
        space, old = self._space, lineup[place]
        lineup[place] = EMPTY
        held = lineup[space.slots]
        copies = np.bincount(held[held != EMPTY], minlength=len(space.cards))[pool]
        left = space.fund - (space.cost(lineup) if space.fund and not overspend else 0)
        pool = pool[(space.prices[pool, copies] <= left) & (may_stay | (pool != old))]
        worths = draw.worth[pool]
        for _ in range(min(len(pool), 4 * _TRIES)):
            best = worths.argmax()
            lineup[place], worths[best] = pool[best], -np.inf
            if overspend or not space.fund or space.affords(lineup):
                return
        lineup[place] = old

    def _economise(self, lineup: Array, kept: int, draw: PosteriorDraw) -> None:
        """Keeps the best cards that can be had together, and replaces the others."""
        if self._space.affords(lineup):
            return
        places = self.loose[(lineup[self.loose] != EMPTY) & (self.loose != kept)]
        cards, size = lineup[places], np.count_nonzero(lineup[self._space.slots] != EMPTY)
        lineup[places] = EMPTY
        for index in np.argsort(-draw.worth[cards], kind="stable"):
            lineup[places[index]] = cards[index]
            if not self._space.affords(lineup):
                lineup[places[index]] = EMPTY
        self._fill(lineup, int(size), draw)
