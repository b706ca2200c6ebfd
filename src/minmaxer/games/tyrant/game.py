"""The deck search as a game for the engine."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from minmaxer.files.errors import InputError
from minmaxer.games.tyrant.building.space import Space
from minmaxer.games.tyrant.model import Deck
from minmaxer.games.tyrant.moves import proposals
from minmaxer.games.tyrant.moves.changes import Changes
from minmaxer.games.tyrant.moves.choices import choices_in
from minmaxer.games.tyrant.moves.posterior import Evidence, forget, new_evidence, prior_for
from minmaxer.games.tyrant.moves.proposals import Proposer
from minmaxer.games.tyrant.moves.steps import economise, fill, new_draw
from minmaxer.games.tyrant.rules.lineups import COMMANDER, EMPTY
from minmaxer.jit import Array, Entry
from minmaxer.report import figures
from minmaxer.run.parallel_sampling import ParallelSampler
from minmaxer.search.chain import Chain, random_bits
from minmaxer.search.noisy import MOST_CLIMBS, NoisyGame, NoisyWork, Rounds

# A new climb: the chance that it favours one faction, and by how much, in the units of a card's
# worth; and the chance, for each copy, that it may use a card of the best deck so far.
_ONE_FACTION, _FACTION_PENALTY, _STAYS = 0.6, 0.2, 0.45
_ALIKE = 0.25  # the share of their cards in which two decks on one peak may differ
_TABU_PENALTY = 100
_LEAST_NOISE = 0.05  # of a difference between two lineups, as a share of one battle's variance


@dataclass(frozen=True)
class Knowledge:
    """What a chain has learnt of the cards, for each of its climbs."""

    evidence: list[Evidence]
    bonuses: Array  # added to each card's worth
    turns: Array  # how many climbs have begun with each commander


def starting_lineup(space: Space) -> Array:
    """The given deck, brought within the fund and up to the smallest size."""
    choices, lineup = choices_in(space), space.base_lineup()
    draw = new_draw(choices, lineup)
    draw.worth[:] = prior_for(space).means[: len(space.cards)]
    economise(choices, draw, lineup, COMMANDER)
    fill(choices, draw, lineup, space.fewest)
    if not space.allows(lineup):
        cause = f"your cards do not make a deck of {figures.count(space.fewest, 'card')}."
        raise InputError(cause, option="owned")
    return lineup


class DeckGame(NoisyGame):
    """Decks as lineups, sampled by their battles.

    With `learns` off, every card is as likely to be proposed as any other.
    """

    def __init__(
        self,
        space: Space,
        trials: ParallelSampler,
        *,
        span: float,
        samples: int,
        confidence: float,
        least_gain: float,
        caution: float,
        learns: bool,
        on_improvement: Callable[[Deck, int], object] | None,
    ) -> None:
        self.span, self.samples = span, samples
        self.confidence, self.least_gain, self.caution = confidence, least_gain, caution
        self.trials = trials
        self.tried: set[int] = set()
        self._space, self._on_improvement = space, on_improvement
        self._proposer = proposer = Proposer(choices_in(space), prior_for(space), learns)
        self._changes = Changes(space, proposer.choices)
        lineups, evidence = space.base_lineup()[np.newaxis], new_evidence(proposer.prior)
        draw, table = new_draw(proposer.choices, lineups[0]), np.zeros((0, 2))
        self._propose = Entry(proposals.propose, proposer, draw, evidence, draw.worth, 0, lineups)
        self._learn = Entry(proposals.learn, proposer, evidence, lineups, table, table)

    def new_work(self, start: Array, evidence: Any = None) -> NoisyWork:
        each = [new_evidence(self._proposer.prior) for _ in range(MOST_CLIMBS)]
        bonuses = np.zeros((MOST_CLIMBS, len(self._space.cards)))
        return super().new_work(start, Knowledge(each, bonuses, np.zeros(len(self._space.cards))))

    def sample(self, builds: Array, stream: int, first: int, count: int) -> Array:
        if first == 0 and len(builds) == 1:  # a race's are counted as they are lined up
            self.tried.add(hash(self.identity(builds[0])))
        return self.trials(builds, stream, first, count)

    def identity(self, build: Array) -> Hashable:
        return self._space.identity(build)

    def learn(self, work: NoisyWork, climb: int, results: Rounds) -> None:
        if self._proposer.learns and results.variance > 0:
            spreads = np.full((len(results.counts), 2), math.sqrt(results.variance))
            noise = max(_LEAST_NOISE, results.gain_variance / results.variance / 2)
            spreads[:, 1] = noise / results.counts
            self._learn(work.evidence.evidence[climb], results.builds, results.means, spreads)

    def on_new_incumbent(self, build: Array) -> None:
        if self._on_improvement:
            self._on_improvement(self._space.deck(build), len(self.tried))

    def randomize(self, build: Array, work: NoisyWork, chain: Chain) -> None:
        self._proposed(proposals.DEAL, build[np.newaxis], work, 0, random_bits(chain))

    def mutate(self, build: Array, work: NoisyWork, chain: Chain) -> None:
        self._proposed(proposals.MUTATE, build[np.newaxis], work, 0, random_bits(chain))

    def crossover(
        self, mother: Array, father: Array, child: Array, work: NoisyWork, chain: Chain
    ) -> None:
        parents = np.array([mother, father])
        self._proposed(proposals.CROSS, parents, work, 0, random_bits(chain))
        self.copy(parents[0], child)

    def line_up(
        self, fields: Array, climbs: Sequence[int], work: NoisyWork, chain: Chain
    ) -> list[int]:
        calls = [
            (proposals.VARY, field, work, climb, random_bits(chain))
            for field, climb in zip(fields, climbs, strict=True)
        ]
        return self.trials.pool.map_here(self._proposed, calls)

    def restart(
        self, heads: Array, climb: int, others: Sequence[int], work: NoisyWork, chain: Chain
    ) -> None:
        """A peak mostly rests on a commander, a faction, or a few cards in several copies. So a new
        climb gets a commander and perhaps a faction of its own, and may not use those cards."""
        knowledge, prior, choices = work.evidence, self._proposer.prior, self._proposer.choices
        rng, cards = np.random.default_rng(int(random_bits(chain))), self._space.cards
        forget(prior, knowledge.evidence[climb])

        bonus = knowledge.bonuses[climb]
        bonus[:] = 0
        if rng.random() < _ONE_FACTION and len(choices.units):
            factions = np.array([cards[card].faction for card in choices.units])
            bonus[choices.units[factions != rng.choice(factions)]] -= _FACTION_PENALTY
        turns = knowledge.turns[choices.commanders] + rng.random(len(choices.commanders))
        commander = choices.commanders[turns.argmin()]
        knowledge.turns[commander] += 1
        bonus[choices.commanders[choices.commanders != commander]] = -_TABU_PENALTY
        for other in others[:1]:
            units = heads[other, choices.loose]
            copies = np.bincount(units[units != EMPTY], minlength=len(cards))
            bonus[rng.random(len(copies)) > _STAYS**copies] -= _TABU_PENALTY
        self._proposed(proposals.DEAL, heads[climb : climb + 1], work, climb, random_bits(chain))

    def are_alike(self, build: Array, other: Array) -> bool:
        own, theirs = Counter(self._space.listed(build)), Counter(self._space.listed(other))
        differing = max((own - theirs).total(), (theirs - own).total())
        is_near = differing <= _ALIKE * max(own.total(), theirs.total())
        return bool(build[COMMANDER] == other[COMMANDER] and is_near)

    def lift_tabu(self, work: NoisyWork, climb: int) -> None:
        work.evidence.bonuses[climb] = 0

    def count_changes(self, build: Array, work: NoisyWork) -> int:
        return self._changes.count

    def propose_change(
        self,
        build: Array,
        trial: Array,
        work: NoisyWork,
        chain: Chain,
        threshold: float,
        number: int,
    ) -> float:
        self.copy(build, trial)
        return (
            self.score(trial, work, chain, threshold)
            if self._changes.make(trial, number)
            else math.nan
        )

    def _proposed(
        self, task: int, lineups: Array, work: NoisyWork, climb: int, seed: np.uint64
    ) -> int:
        draw, knowledge = new_draw(self._proposer.choices, lineups[0]), work.evidence
        draw.rng.rng = seed
        count: int = self._propose(
            draw, knowledge.evidence[climb], knowledge.bonuses[climb], task, lineups
        )
        if task == proposals.VARY:
            self.tried.update(draw.keys[:count].tolist())
        return count
