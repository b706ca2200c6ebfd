"""The searches behind the advice, which share one budget.

1. The best deck as things are, and the best for each of some funds.
2. Each candidate is tried in each place of that deck.
3. The most promising get a search of their own, with the deck rebuilt around them.
4. What those searches found without their candidate may improve the first deck.
5. That deck and the best candidates' are polished, with only the cards that some good deck has.
   Each then meets the other decks that it could be, in a final.
"""

import math
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from minmaxer.games.tyrant.advice.candidates import Candidate, decks_with
from minmaxer.games.tyrant.building.bench import Bench
from minmaxer.games.tyrant.building.filters import is_unit
from minmaxer.games.tyrant.building.planning import Planner
from minmaxer.games.tyrant.building.searching import Allowance, short_search
from minmaxer.games.tyrant.building.space import Space
from minmaxer.games.tyrant.building.stock import Stock
from minmaxer.games.tyrant.building.supplies import Supplies
from minmaxer.games.tyrant.game import starting_lineup
from minmaxer.games.tyrant.model import Card, Deck
from minmaxer.games.tyrant.options import DeckOptions
from minmaxer.games.tyrant.setting import Setting
from minmaxer.run.effort import Effort
from minmaxer.search.estimates import Estimate

# Shares of the budget. They leave a little for setting the searches up.
_BASE, _WHOLE_FUND, _SMALLER_FUNDS = 0.15, 0.11, 0.08
_SPARES, _PLACES, _RANKING, _REBUILDING, _BASE_AGAIN = 0.005, 0.045, 0.03, 0.16, 0.02
_CHOOSING, _POLISHING, _FINALS, _MEASURING, _MEASURING_THE_REST = 0.01, 0.11, 0.15, 0.08, 0.02
_FUND_SHARES = (0.1, 0.25, 0.45, 0.7)  # of what the best deck costs
_REBUILT, _REBUILT_DOMINIONS, _POLISHED = 8, 3, 4  # candidates
_FINALISTS = 4  # of each polish
_REBUILT_ROVING = 0.3
# Another run's searches would end on slightly other decks. By trial, that makes a gain vary so many
# times as much as its measurement alone does.
_WITH_SEARCH_LUCK = 1.4
_NEARLY_AS_GOOD = 0.5  # points
_MOST_MEASURED = 100_000


@dataclass(frozen=True)
class Trial:
    """A deck, and what it gains on the best one as things are, in battles that no search saw."""

    deck: Deck
    gain: Estimate


@dataclass(frozen=True)
class Findings:
    """All that the searches found."""

    base: Deck
    options: dict[Candidate, Trial]
    rebuilt: Sequence[Candidate]
    funded: list[Trial]
    ties: list[Deck]  # other decks of the owned cards that may be as good


class AdviceSearches:
    """`options` have the whole fund, and `space` none."""

    def __init__(
        self,
        setting: Setting,
        options: DeckOptions,
        supplies: Supplies,
        space: Space,
        candidates: Sequence[Candidate],
        effort: Effort,
        battles: int | None,
    ) -> None:
        self._setting, self._options, self._supplies = setting, options, supplies
        self._space, self._candidates, self._effort = space, candidates, effort
        self._seconds, self._battles = effort.deadline - time.perf_counter(), battles
        self._rate = math.inf  # battles a second
        self._rng = np.random.default_rng(effort.seed)
        self._owned = supplies.owned or Counter()
        self._stock = Stock(self._owned, supplies.recipes, setting.catalogue)
        cards = [*space.cards, *(each.card for each in candidates)]
        cards += self._space_for(space.base, self._owned, options.fund).cards
        self._bench = Bench(space, cards, setting, effort.pool, effort.interrupt, self._seed())

    def run(self) -> Findings:
        base, *runners_up = self._search(self._space, _BASE)
        funded = self._funded_decks(base)
        spares = self._spares(base)
        decks = self._placed(base, funded, spares)
        rebuilt = self._most_promising(base, decks, funded)
        for candidate in rebuilt:
            space = self._space_with(candidate, decks[candidate])
            found = self._search(space, _REBUILDING / len(rebuilt), _REBUILT_ROVING)[0]
            decks[candidate] = replace(found, locked=base.locked)
        runners_up.append(base)
        good = [*runners_up, *funded, *(decks[each] for each in rebuilt)]
        base = self._improved(base, good, spares)

        cards = {card for deck in (base, *good) for card in deck.fixed}
        leads = self._gains(base, [decks[each] for each in rebuilt], _CHOOSING, with_margin=True)
        best = sorted(rebuilt, key=lambda each: -leads[decks[each]].value)[:_POLISHED]
        share = _POLISHING / (1 + len(best))
        polished = self._polished(self._space_for(base, self._owned, 0), cards, share)
        (base,) = self._best_of_each(base, [[base, *polished]], _FINALS / (1 + len(best)))
        for candidate in best:
            polished = self._polished(self._space_with(candidate, decks[candidate]), cards, share)
            field = [decks[candidate], *(replace(each, locked=base.locked) for each in polished)]
            field += decks_with(candidate, base, self._space, spares)
            (decks[candidate],) = self._best_of_each(base, [field], _FINALS / (1 + len(best)))

        close = list(dict.fromkeys([*(decks[each] for each in rebuilt), *funded]))
        rest = [deck for deck in dict.fromkeys([*decks.values(), *runners_up]) if deck not in close]
        gains = self._gains(base, close, _MEASURING) | self._gains(base, rest, _MEASURING_THE_REST)
        gains = {deck: Estimate(x.value, _WITH_SEARCH_LUCK * x.error) for deck, x in gains.items()}
        options = {each: Trial(deck, gains[deck]) for each, deck in decks.items()}
        ties = [deck for deck in runners_up if gains[deck].high > -_NEARLY_AS_GOOD]
        return Findings(base, options, rebuilt, [Trial(x, gains[x]) for x in funded], ties)

    def _funded_decks(self, base: Deck) -> list[Deck]:
        """First for the whole fund, which tells how much of it is of any use."""
        if not any(each.offer is None for each in self._candidates):
            return []
        decks = [
            self._search(self._space_for(base, self._owned, self._options.fund), _WHOLE_FUND)[0]
        ]
        whole, start = self._cost(decks[0]), base
        prices = [each.cost for each in self._candidates if each.cost and not each.offer]
        funds = sorted({max(min(prices, default=0), int(x * whole)) for x in _FUND_SHARES})
        funds = [fund for fund in funds if 0 < fund < whole]
        for fund in funds:
            space = self._space_for(start, self._owned, fund)
            start = self._search(space, _SMALLER_FUNDS / len(funds), _REBUILT_ROVING)[0]
            decks.append(start)
        return list(dict.fromkeys(decks))

    def _spares(self, base: Deck) -> list[Card]:
        """The owned units that the deck does not use up, by how they do in its last place."""
        spares = [x for x in self._space.units if self._owned[x.id] > base.cards.count(x)]
        decks = [replace(base, cards=(*base.cards[:-1], card)) for card in spares]
        gains = self._gains(base, decks, _SPARES, with_margin=True)
        ranked = sorted(zip(spares, decks, strict=True), key=lambda each: -gains[each[1]].value)
        return [card for card, _ in ranked]

    def _placed(self, base: Deck, funded: list[Deck], spares: list[Card]) -> dict[Candidate, Deck]:
        """Each candidate's best place in the deck. One that has none is left out."""
        groups = {x: decks_with(x, base, self._space, spares) for x in self._candidates}
        for candidate, group in groups.items():
            # A deck with a larger fund may show a better use for it.
            for deck in filter(candidate.is_in, funded if group else ()):
                smaller = self._cut_down(deck, candidate.owned, base, spares)
                group.extend(filter(candidate.is_in, smaller))
        groups = {candidate: group for candidate, group in groups.items() if group}
        best = self._best_of_each(base, list(groups.values()), _PLACES)
        return dict(zip(groups, best, strict=True))

    def _most_promising(
        self, base: Deck, decks: dict[Candidate, Deck], funded: list[Deck]
    ) -> list[Candidate]:
        """In turn by their gain, by their gain for the cost, and from the funded decks."""
        contenders, gains = list(decks), dict[Candidate, float]()
        for most_dominions in (_REBUILT, _REBUILT_DOMINIONS):
            played = self._gains(base, [decks[x] for x in contenders], _RANKING / 2, True)
            gains |= {x: played[decks[x]].bound(1) for x in contenders}
            contenders.sort(key=lambda each: -gains[each])
            # Only one dominion can be built, so they must not crowd the cards out.
            surplus = [x for x in contenders if x.is_dominion][most_dominions:]
            contenders = [x for x in contenders if x not in surplus][: 3 * _REBUILT]
        by_worth = sorted(contenders, key=lambda x: -max(0, gains[x]) / max(1, x.cost))
        used = [x for x in decks if x.offer or any(map(x.is_in, funded))]
        lists = contenders, by_worth, sorted(used, key=lambda x: -gains[x])
        in_turn = [each[rank] for rank in range(_REBUILT) for each in lists if rank < len(each)]
        return list(dict.fromkeys(in_turn))[:_REBUILT]

    def _space_with(self, candidate: Candidate, deck: Deck) -> Space:
        """Once the candidate has been made. It stays in the deck."""
        needed = [candidate.card] * candidate.owned[candidate.card.id]
        held = Counter(Planner(self._setting, self._options, self._supplies).locked(deck))
        locked = (*deck.locked, *(Counter(needed) - held).elements())
        return self._space_for(replace(deck, locked=locked), candidate.owned, 0)

    def _polished(self, space: Space, cards: set[Card], share: float) -> list[Deck]:
        groups = space.commanders, space.dominions, space.units
        commanders, dominions, units = ([x for x in group if x in cards] for group in groups)
        space = replace(space, commanders=commanders, dominions=dominions, units=units)
        return self._search(space, share, 0)[:_FINALISTS]

    def _improved(self, base: Deck, others: list[Deck], spares: list[Card]) -> Deck:
        """Or else a better use of the owned cards would be put down to a candidate."""
        rivals = [x for deck in others for x in self._cut_down(deck, self._owned, base, spares)]
        return self._best_of_each(base, [[base, *rivals]], _BASE_AGAIN)[0]

    def _cut_down(
        self, deck: Deck, owned: Counter[int], base: Deck, spares: list[Card]
    ) -> list[Deck]:
        """With only these cards. The gaps stay, or are filled in some ways from the base."""
        left, kept = owned.copy(), []
        for card in deck.cards:
            if left[card.id] > 0:
                kept.append(card)
                left[card.id] -= 1
        commander = deck.commander if owned[deck.commander.id] else base.commander
        has_dominion = deck.dominion is None or owned[deck.dominion.id]
        deck = replace(
            deck, commander=commander, dominion=deck.dominion if has_dominion else base.dominion
        )
        fillers = [x for x in dict.fromkeys([*base.cards, *spares[:3]]) if left[x.id] > 0]
        gaps = len(deck.cards) - len(kept)
        fillings = [(fillers[at:] + fillers[:at])[:gaps] for at in range(len(fillers))]
        decks = dict.fromkeys(replace(deck, cards=(*kept, *each)) for each in ([], *fillings))
        needed = Counter(self._space.base.cards[slot] for slot in self._space.fixed)
        return [
            each
            for each in decks
            if len(each.cards) >= self._space.fewest and needed <= Counter(each.cards)
            if all(owned[card.id] for card in each.without_forts if not is_unit(card))
        ]

    def _space_for(self, start: Deck, owned: Counter[int], fund: int) -> Space:
        options = replace(self._options, fund=fund)
        if not fund and options.dominions == "built":
            options = replace(options, dominions="owned")
        supplies = replace(self._supplies, owned=owned)
        return Planner(self._setting, options, supplies).space(start)

    def _search(self, space: Space, share: float, roving: float | None = None) -> list[Deck]:
        effort = self._effort
        if effort.interrupt.requested:
            return [space.deck(starting_lineup(space))]
        battles = self._battles and max(1, int(share * self._battles))
        allowance = Allowance(
            share * self._seconds, battles, self._seed(), effort.pool, effort.interrupt
        )
        found = short_search(space, self._setting, allowance, roving)
        effort.note(found.battles)
        if self._rate == math.inf:
            self._rate = max(1, found.battles) / max(found.seconds, 1e-3)
        return found.decks

    def _best_of_each(self, base: Deck, groups: list[list[Deck]], share: float) -> list[Deck]:
        before = self._bench.battles
        best = self._bench.best_of_each(base, groups, self._share(share))
        self._effort.note(self._bench.battles - before)
        return best

    def _gains(
        self, base: Deck, decks: Sequence[Deck], share: float, with_margin: bool = False
    ) -> dict[Deck, Estimate]:
        if not decks:
            return {}
        each, before = self._share(share) // (1 + len(decks)), self._bench.battles
        gains = self._bench.gains(base, decks, min(each, _MOST_MEASURED), with_margin)
        self._effort.note(self._bench.battles - before)
        return dict(zip(decks, gains, strict=True))

    def _share(self, share: float) -> int:
        """In battles."""
        battles = min(self._battles or math.inf, self._rate * self._seconds)
        return int(share * battles) if battles < math.inf else 0

    def _cost(self, deck: Deck) -> int:
        return int(self._stock.cost(card.id for card in (deck.commander, *deck.cards)))

    def _seed(self) -> int:
        return int(self._rng.integers(2**63))
