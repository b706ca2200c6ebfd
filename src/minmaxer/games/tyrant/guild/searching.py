"""One search for one member. It needs no file, so a worker anywhere can make it."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from minmaxer.games.tyrant.building.bench import Bench
from minmaxer.games.tyrant.building.planning import Planner
from minmaxer.games.tyrant.building.searching import (
    Allowance,
    best_start,
    short_search,
    slowdown_of,
)
from minmaxer.games.tyrant.building.space import Space
from minmaxer.games.tyrant.building.supplies import Supplies
from minmaxer.games.tyrant.guild.progress import Best, Cards, Side
from minmaxer.games.tyrant.model import Deck
from minmaxer.games.tyrant.options import RosterOptions
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.setting import Setting
from minmaxer.games.tyrant.simulation import Budget
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.pool import WorkerPool

_MEASURED, _ROUGHLY_MEASURED = 10_000, 1000  # battles
_BORROWED, _RUNNERS_UP = 12, 2  # decks
_TO_PICK_A_START = 12_000  # battles
_SEARCH_SHARE = 0.92  # of a job's time. The rest is for the measuring


@dataclass(frozen=True)
class Job:
    """`own` has the member's decks so far, this side's first, and `others` those of the guild."""

    side: Side
    owned: Counter[int]
    own: Sequence[Cards]
    others: Sequence[Cards]
    seconds: float
    battles: int | None
    is_last: bool
    seed: int
    threads: int


class MemberSearch:
    """All that the members' searches have in common."""

    def __init__(
        self, settings: Mapping[Side, Setting], options: RosterOptions, supplies: Supplies
    ) -> None:
        self._settings = {side: setting.quiet() for side, setting in settings.items()}
        self._options, self._supplies = options, supplies
        self.sides = list(settings)

    def __call__(self, job: Job, interrupt: Interrupt | None = None) -> tuple[Best, int]:
        """Also returns the battles that it took."""
        began, setting, interrupt = (
            time.perf_counter(),
            self._settings[job.side],
            interrupt or Interrupt(),
        )
        planner, slowdown = self._planner(job.side, job.owned), slowdown_of(setting.matchup)
        starts = [self.deck_of(job.side, each) for each in job.own]
        starts = starts or [best_start(setting, self._options, planner)]
        space, picking = planner.space(starts[0]), 0
        with WorkerPool(job.threads) as pool:
            if job.own:
                starts = list(dict.fromkeys([*starts, *self._borrowed(job, space, planner)]))
                cards = (card for deck in starts for card in deck.without_forts)
                bench = Bench(space, cards, setting, pool, interrupt, job.seed)
                battles = min(_TO_PICK_A_START // slowdown, (job.battles or 10**9) // 10)
                (start,) = bench.best_of_each(starts[0], [starts], battles)
                space, picking = planner.space(start), bench.battles
            left = max(job.seconds / 4, _SEARCH_SHARE * job.seconds - (time.perf_counter() - began))
            allowance = Allowance(
                left, job.battles and max(1, job.battles - picking), job.seed, pool, interrupt
            )
            found = short_search(space, setting, allowance)
            measured = (
                (self._options.battles or _MEASURED // slowdown)
                if job.is_last
                else _ROUGHLY_MEASURED // slowdown
            )
            budget = Budget(measured, None, job.seed + 1, pool, interrupt)
            estimates = setting.with_deck(found.decks[0]).simulate(budget).estimates
        score, decks = estimates.score(), list(map(_ids_of, found.decks[: 1 + _RUNNERS_UP]))
        return Best(
            decks, score.value, score.error, estimates.mean(terms.WIN)
        ), picking + found.battles

    def first_space(self, side: Side, owned: Counter[int]) -> Space:
        """Raises `InputError` if the cards make no deck."""
        planner = self._planner(side, owned)
        return planner.space(best_start(self._settings[side], self._options, planner))

    def deck_of(self, side: Side, ids: Cards) -> Deck:
        """With that side's fortresses."""
        setting = self._settings[side]
        find = setting.catalogue.card
        return replace(
            setting.matchup.player.decks[0][0],
            commander=find(ids.commander),
            dominion=None if ids.dominion is None else find(ids.dominion),
            cards=tuple(map(find, ids.cards)),
        )

    def _planner(self, side: Side, owned: Counter[int]) -> Planner:
        return Planner(self._settings[side], self._options, replace(self._supplies, owned=owned))

    def _borrowed(self, job: Job, space: Space, planner: Planner) -> Iterator[Deck]:
        """The others' decks of which the member has the most, filled up from their own."""
        own, units = space.base, {card.id for card in space.units}
        staying = [own.cards[slot] for slot in sorted(space.fixed)]
        nearest = sorted(
            job.others, key=lambda x: -sum(card in units for card in x.cards) / len(x.cards)
        )
        for other in (self.deck_of(job.side, each) for each in nearest[:_BORROWED]):
            deck = replace(own, cards=tuple(staying))
            if other.commander in space.commanders and not planner.lacks(
                led := replace(deck, commander=other.commander)
            ):
                deck = led
            if other.dominion in space.dominions:
                deck = replace(deck, dominion=other.dominion)
            theirs = list((Counter(other.cards) - Counter(staying)).elements())
            ours = (Counter(own.cards) - Counter(staying) - Counter(theirs)).elements()
            for card in (*theirs, *ours):
                larger = replace(deck, cards=(*deck.cards, card))
                if (
                    len(deck.cards) < len(other.cards)
                    and card.id in units
                    and not planner.lacks(larger)
                ):
                    deck = larger
            if len(deck.cards) >= space.fewest:
                yield deck


def _ids_of(deck: Deck) -> Cards:
    dominion = deck.dominion.id if deck.dominion else None
    return Cards(deck.commander.id, dominion, tuple(card.id for card in deck.cards))
