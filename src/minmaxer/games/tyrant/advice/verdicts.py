"""From the searches' findings to the ranking, the curve and the cards to spare."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from minmaxer.games.tyrant.advice.candidates import Candidate
from minmaxer.games.tyrant.advice.searches import Findings, Trial
from minmaxer.games.tyrant.building.space import Space
from minmaxer.games.tyrant.building.stock import Step
from minmaxer.games.tyrant.formats.catalogue import Catalogue
from minmaxer.games.tyrant.formats.recipes import SHARD
from minmaxer.games.tyrant.model import Card, Deck
from minmaxer.games.tyrant.rules import terms
from minmaxer.search.estimates import Estimate


@dataclass(frozen=True)
class Option:
    """A card to get, and the deck that uses it."""

    candidate: Candidate
    deck: Deck
    gain: Estimate
    is_rebuilt: bool  # or else the card has only been put into its best place

    @property
    def helps(self) -> bool:
        return self.gain.low > 0


@dataclass(frozen=True)
class Rung:
    """A point of the curve: the best deck that so many SP can make."""

    deck: Deck
    gain: Estimate
    steps: Sequence[Step]

    @property
    def cost(self) -> int:
        return sum(step.sp for step in self.steps)


def ranking_of(findings: Findings) -> list[Option]:
    """First those that surely help, by their gain for the SP. Then the others, by their gain.

    One that has no price in SP goes before the first that gains less. Of the dominions only the
    best does, since only one can be built.
    """
    options = [
        Option(candidate, trial.deck, trial.gain, candidate in findings.rebuilt)
        for candidate, trial in findings.options.items()
    ]
    options.sort(key=lambda each: -each.gain.value)
    helpful = [each for each in options if each.helps]
    ranking = [each for each in helpful if each.candidate.has_price]
    ranking.sort(key=lambda each: each.candidate.cost / each.gain.value)
    other_dominions = [each for each in helpful if each.candidate.is_dominion][1:]
    for option in helpful:
        if not option.candidate.has_price and option not in other_dominions:
            worse = (at for at, each in enumerate(ranking) if each.gain.value < option.gain.value)
            ranking.insert(next(worse, len(ranking)), option)
    return [*ranking, *other_dominions, *(each for each in options if not each.helps)]


def curve_of(findings: Findings, options: Sequence[Option], funded: Space) -> list[Rung]:
    """Each deck costs more than the one before, and does better. None has a card on offer."""
    trials = [Trial(x.deck, x.gain) for x in options if x.is_rebuilt and not x.candidate.offer]
    rungs = [Rung(x.deck, x.gain, funded.steps(x.deck)) for x in (*findings.funded, *trials)]
    curve = [Rung(findings.base, Estimate(0), [])]
    for rung in sorted(rungs, key=lambda each: (each.cost, -each.gain.value)):
        if rung.steps and rung.gain.low > curve[-1].gain.value:
            curve.append(rung)
    return curve


def unused_cards(
    findings: Findings,
    options: Sequence[Option],
    unweighed: Sequence[Candidate],
    owned: Counter[int],
    funded: Space,
    catalogue: Catalogue,
) -> list[Card]:
    """Those that are in no good deck, and go into no card of one, nor into one left unweighed."""
    hopeful = [each for each in options if each.gain.value > 0]
    built = [each.deck for each in findings.funded if each.gain.value > 0]
    good = [findings.base, *findings.ties, *built, *(each.deck for each in hopeful)]
    used = {SHARD} | {card.id for deck in good for card in deck.fixed}
    steps = [step for each in hopeful for step in each.candidate.steps]
    steps += [step for each in unweighed for step in each.steps]
    steps += [step for deck in built for step in funded.steps(deck)]
    used |= {card.id for step in steps for card, _ in step.ingredients}
    cards = (catalogue.card(each) for each in +owned if each not in used)
    return sorted((x for x in cards if x.role == terms.ORDINARY), key=lambda card: card.name)
