"""Every single change to a lineup, by number, for hill climbing."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from minmaxer.games.tyrant.building.space import Space
from minmaxer.games.tyrant.moves.choices import Choices
from minmaxer.games.tyrant.moves.steps import move_to
from minmaxer.games.tyrant.rules.lineups import COMMANDER, DOMINION, EMPTY, FIRST_SLOT
from minmaxer.jit import Array


class Changes:
    """Numbers the single changes that a lineup can have."""

    def __init__(self, space: Space, choices: Choices) -> None:
        self._space, self._choices = space, choices
        self._forts = np.unique(choices.forts)
        self._units = np.append(choices.units, EMPTY)
        free = space.most - space.frozen
        self._kinds: list[tuple[tuple[int, ...], Callable[..., None]]] = [
            ((len(choices.commanders),), partial(self._lead, COMMANDER, choices.commanders)),
            ((len(choices.dominions),), partial(self._lead, DOMINION, choices.dominions)),
            ((len(self._units), len(choices.loose), free if space.in_order else 1), self._put),
            ((free, free * space.in_order), self._reorder),
            ((space.chosen_forts, len(self._forts)), self._fort),
        ]
        self.count = sum(math.prod(shape) for shape, _ in self._kinds)
        # Going through them in strides mixes the slots and the cards.
        strides = range(int(0.618 * self.count), 2 * self.count + 2)
        self._stride = next(each for each in strides if math.gcd(each, self.count) == 1)

    def make(self, lineup: Array, number: int) -> bool:
        """False if this one changes nothing, repeats another or is not allowed."""
        before, number = self._space.identity(lineup), number * self._stride % self.count
        for shape, change in self._kinds:
            if number < math.prod(shape):
                change(lineup, *map(int, np.unravel_index(number, shape)))
                break
            number -= math.prod(shape)
        return self._space.identity(lineup) != before and self._space.allows(lineup)

    def _lead(self, place: int, pool: Array, lineup: Array, index: int) -> None:
        lineup[place] = pool[index]

    def _put(self, lineup: Array, index: int, loose: int, position: int) -> None:
        card, places = self._units[index], self._choices.loose
        old = lineup[places[loose]]
        copies_differ = self._space.in_order and old != EMPTY
        repeats = not copies_differ and old in lineup[places[:loose]]
        if not (repeats or card == old or (card == EMPTY and position)):
            lineup[places[loose]] = card
            if self._space.in_order:
                slot = places[loose] - FIRST_SLOT
                move_to(self._choices.limits, lineup, slot, self._space.frozen + position)

    def _reorder(self, lineup: Array, source: int, position: int) -> None:
        frozen = self._space.frozen
        move_to(
            self._choices.limits,
            lineup,
            lineup[self._space.order][frozen + source],
            frozen + position,
        )

    def _fort(self, lineup: Array, place: int, index: int) -> None:
        forts, card = lineup[self._space.fort_places], self._forts[index]
        old, forts[place] = forts[place], card
        if not self._space.allows(lineup):  # its only copy is in another place
            forts[forts == card] = old
            forts[place] = card
