"""What a deck that was found is worth, all from battles that the search never saw."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from minmaxer.games.tyrant.building.space import Space
from minmaxer.games.tyrant.building.stock import Step
from minmaxer.games.tyrant.estimates import Estimates
from minmaxer.games.tyrant.model import Card, Deck
from minmaxer.games.tyrant.rules.lineups import DOMINION, EMPTY
from minmaxer.games.tyrant.simulation import Simulation
from minmaxer.jit import Array
from minmaxer.run.spreading import Spread

Z_95 = 1.96


@dataclass(frozen=True)
class Gap:
    """A difference in points, with its standard error."""

    value: float
    error: float


@dataclass(frozen=True)
class Verdict:
    deck: Deck
    simulation: Simulation
    given: Deck
    before: Estimates
    contributions: list[tuple[Card, Gap]]  # the points lost without one copy
    ties: list[tuple[Deck, Gap]]  # and what each gains over the deck
    steps: list[Step]

    @property
    def cost(self) -> int:
        return sum(step.sp for step in self.steps)

    @property
    def gain(self) -> Gap:
        if self.before is self.simulation.estimates:
            return Gap(0, 0)
        after, before = self.simulation.estimates.score(), self.before.score()
        return Gap(after.value - before.value, math.hypot(after.error or 0, before.error or 0))


class Judge:
    def __init__(self, space: Space, trials: Spread, seed: int) -> None:
        self._space, self._trials = space, trials
        self._streams = np.random.SeedSequence(seed).generate_state(2, np.uint64).tolist()

    def is_better(self, lineup: Array, other: Array, most: int) -> bool:
        """Plays until it is clear, or for `most` battles. A near miss wins a tie in points."""
        gaps = np.zeros(0)
        while len(gaps) < most:
            count = min(most - len(gaps), max(200, len(gaps)))
            ours, theirs = self._trials(
                np.array([lineup, other]), self._streams[0], len(gaps), count
            )
            gaps = np.concatenate([gaps, ours - theirs])
            if abs(gaps.mean()) > 4 * gaps.std() / math.sqrt(len(gaps)):
                break
        return bool(gaps.mean() > 0)

    def neighbours(
        self, lineup: Array, finalists: Sequence[Array], battles: int
    ) -> tuple[list[tuple[Card, Gap]], list[tuple[Deck, Gap]]]:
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

        values = self._trials(np.array(list(rivals.values())), self._streams[1], 0, battles)
        points = np.floor(values)
        gaps = {
            name: Gap(float(row.mean()), float(row.std() / math.sqrt(max(1, battles - 1))))
            for name, row in zip(rivals, points - points[0], strict=True)
        }
        lost = [(card, Gap(0 - gaps[x].value, gaps[x].error)) for card, x in without.items()]
        ties = [(space.deck(each), gaps[name]) for name, each in contenders.items()]
        ties = [(deck, gap) for deck, gap in ties if gap.value + Z_95 * gap.error >= 0]
        return lost, sorted(ties, key=lambda tie: -tie[1].value)
