"""Compares whole decks on common random numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from minmaxer.games.tyrant.building.filters import is_unit
from minmaxer.games.tyrant.building.space import Space
from minmaxer.games.tyrant.building.trials import Trials
from minmaxer.games.tyrant.model import Card, Deck
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.rules.lineups import COMMANDER, DOMINION, EMPTY
from minmaxer.games.tyrant.setting import Setting
from minmaxer.jit import Array
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.parallel_sampling import ParallelSampler
from minmaxer.run.pool import WorkerPool
from minmaxer.run.slices import in_slices
from minmaxer.search.estimates import Estimate
from minmaxer.search.sequential import new_sampler

_ROUNDS, _KEPT = 3, 3  # of a knockout, each of which keeps one deck in so many


class Bench:
    """Plays any deck of some cards. Each comparison has battles of its own."""

    def __init__(
        self,
        space: Space,
        more: Iterable[Card],
        setting: Setting,
        pool: WorkerPool,
        interrupt: Interrupt,
        seed: int,
    ) -> None:
        cards = list(dict.fromkeys([*space.base.without_forts, *more]))
        self._space = replace(
            space,
            commanders=[card for card in cards if card.kind == terms.COMMANDER],
            dominions=[card for card in cards if card.role == terms.DOMINION],
            units=list(filter(is_unit, cards)),
            fixed=frozenset(),
        )
        self._play = ParallelSampler(Trials(self._space, setting.matchup, setting.catalogue), pool)
        self._interrupt, self._rng = interrupt, np.random.default_rng(seed)
        self.battles = 0

    def gains(
        self, reference: Deck, decks: Sequence[Deck], battles: int, with_margin: bool = False
    ) -> list[Estimate]:
        """What each deck gains over the reference, in so many battles each.

        `with_margin`, a near miss counts a little, which ranks decks that never win.
        """
        lineups = np.array([self._lineup(deck, reference) for deck in (reference, *decks)])
        play = partial(self._play, lineups, int(self._rng.integers(2**63)))
        draw = play if with_margin else lambda first, count: np.floor(play(first, count))
        sampler = new_sampler(draw, len(lineups))
        taken = in_slices(max(2, battles), sampler.take, self._interrupt.grace())
        self.battles += taken * len(lineups)
        return [sampler.gain(row) for row in range(1, len(lineups))]

    def best_of_each(
        self, reference: Deck, groups: Sequence[Sequence[Deck]], battles: int
    ) -> list[Deck]:
        """By successive halving, on about so many battles in all."""
        fields = [dict.fromkeys(group, 0.0) for group in groups]
        for number in range(_ROUNDS):
            racing = list(dict.fromkeys(x for field in fields if len(field) > 1 for x in field))
            if not racing:
                break
            each = battles // _ROUNDS // (1 + len(racing))
            gains = dict(zip(racing, self.gains(reference, racing, each, True), strict=True))
            for place, field in enumerate(fields):
                if len(field) > 1:
                    sums = {x: y + max(2, each) * gains[x].value for x, y in field.items()}
                    kept = 1 if number == _ROUNDS - 1 else max(2, -(-len(sums) // _KEPT))
                    fields[place] = dict(sorted(sums.items(), key=lambda x: -x[1])[:kept])
        return [next(iter(field)) for field in fields]

    def _lineup(self, deck: Deck, reference: Deck) -> Array:
        """A card that the reference has too takes the same slot, and so is drawn alike."""
        space, places = self._space, list[int | None]()
        theirs: list[Card | None] = list(reference.cards)
        for card in deck.cards:
            places.append(theirs.index(card) if card in theirs else None)
            if card in theirs:
                theirs[theirs.index(card)] = None
        free = [slot for slot in range(space.most) if slot not in places]
        order = [free.pop(0) if slot is None else slot for slot in places]
        lineup = space.base_lineup()
        lineup[space.slots], lineup[space.order] = EMPTY, [*order, *free]
        lineup[space.slots][order] = space.indexes(deck.cards)
        lineup[COMMANDER] = space.indexes([deck.commander])[0]
        lineup[DOMINION] = space.indexes([deck.dominion])[0] if deck.dominion else EMPTY
        return lineup
