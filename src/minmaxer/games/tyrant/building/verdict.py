"""What a deck that was found is worth, all from battles that the search never saw."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from minmaxer.games.tyrant.building.space import Space
from minmaxer.games.tyrant.building.stock import Step
from minmaxer.games.tyrant.estimates import Estimates
from minmaxer.games.tyrant.model import Card, Deck
from minmaxer.games.tyrant.rules.lineups import DOMINION, EMPTY
from minmaxer.games.tyrant.simulation import Simulation
from minmaxer.jit import Array
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.parallel_sampling import ParallelSampler
from minmaxer.run.slices import in_slices
from minmaxer.search.estimates import Estimate
from minmaxer.search.sequential import new_sampler

_FIRST_BATTLES = 200
_CLEAR = 4  # standard errors


@dataclass(frozen=True)
class Verdict:
    """The deck that a search found, beside the one that it was given."""

    deck: Deck
    simulation: Simulation
    given: Deck | None  # None if the search started from nothing
    before: Estimates
    contributions: list[tuple[Card, Estimate]]  # the points lost without one copy
    ties: list[tuple[Deck, Estimate]]  # and what each gains over the deck
    steps: list[Step]
    decks_tried: int  # by the search

    @property
    def cost(self) -> int:
        return sum(step.sp for step in self.steps)

    @property
    def changes(self) -> tuple[list[Card], list[Card]]:
        """The cards that went, and those that came."""
        return self.deck.changes_from(self.given or self.deck)

    @property
    def gain(self) -> Estimate:
        if self.before is self.simulation.estimates:
            return Estimate(0, 0)
        after, before = self.simulation.estimates.score(), self.before.score()
        return Estimate(after.value - before.value, math.hypot(after.error, before.error))


class Judge:
    """Compares lineups on common random numbers that the search never saw."""

    def __init__(
        self, space: Space, trials: ParallelSampler, seed: int, interrupt: Interrupt
    ) -> None:
        self._space, self._trials, self._interrupt = space, trials, interrupt
        self._streams = np.random.SeedSequence(seed).generate_state(2, np.uint64).tolist()

    def is_better(self, lineup: Array, other: Array, most: int) -> bool:
        """Plays until it is clear, or for `most` battles. A near miss wins a tie in points.

        If Ctrl-C ends it before that, the search's own verdict for `lineup` stands.
        """
        pair = new_sampler(partial(self._trials, np.array([other, lineup]), self._streams[0]), 2)
        must_end = self._interrupt.grace()
        while pair.taken < most:
            batch = min(most - pair.taken, max(_FIRST_BATTLES, pair.taken))
            if in_slices(batch, pair.take, must_end) < batch and pair.taken < _FIRST_BATTLES:
                return True
            if abs(pair.gain(1).value) > _CLEAR * pair.gain(1).error:
                break
            if pair.taken < most and must_end():
                return True
        return pair.gain(1).value > 0

    def neighbours(
        self, lineup: Array, finalists: Sequence[Array], battles: int
    ) -> tuple[list[tuple[Card, Estimate]], list[tuple[Deck, Estimate]]]:
        """The contributions and the ties."""
        space = self._space
        rivals: dict[Hashable, Array] = {space.identity(lineup): lineup}
        without: dict[Card, Hashable] = {}
        for place in (DOMINION, *(space.slots.start + lineup[space.order])):
            if lineup[place] != EMPTY and space.cards[lineup[place]] not in without:
                smaller = lineup.copy()
                smaller[place] = EMPTY
                without[space.cards[lineup[place]]] = space.identity(smaller)
                rivals[space.identity(smaller)] = smaller
        contenders = {space.identity(each): each for each in finalists}
        contenders.pop(space.identity(lineup), None)
        rivals |= contenders

        play = partial(self._trials, np.array(list(rivals.values())), self._streams[1])
        points = new_sampler(lambda first, count: np.floor(play(first, count)), len(rivals))
        in_slices(battles, points.take, self._interrupt.grace())
        gaps = {name: points.gain(row) for row, name in enumerate(rivals)}
        lost = [(card, Estimate(0 - gaps[x].value, gaps[x].error)) for card, x in without.items()]
        ties = [(space.deck(each), gaps[name]) for name, each in contenders.items()]
        ties = [(deck, gap) for deck, gap in ties if gap.high >= 0]
        return lost, sorted(ties, key=lambda tie: -tie[1].value)
