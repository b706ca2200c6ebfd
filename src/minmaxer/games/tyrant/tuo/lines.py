"""TUO's lines of output, which scripts and front ends read."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from minmaxer.games.tyrant.building.task import DeckSearch
from minmaxer.games.tyrant.building.verdict import Verdict
from minmaxer.games.tyrant.estimates import Estimates
from minmaxer.games.tyrant.formats.hashes import hash_of
from minmaxer.games.tyrant.model import Deck, Matchup
from minmaxer.games.tyrant.picture.search_report import listed
from minmaxer.games.tyrant.picture.words import skill_words
from minmaxer.games.tyrant.rules import effect, terms
from minmaxer.games.tyrant.rules.battle import BATTLES, POINTS
from minmaxer.games.tyrant.tuo.words import Request
from minmaxer.jit import Array
from minmaxer.run.config import SearchConfig

_DEFENDING = (terms.BY_WAR_DEFENSE, terms.BY_BRAWL_DEFENSE)
_MOST_FOR_A_STEP = 1000  # fresh battles behind the score in an improvement's line


def matchup_lines(matchup: Matchup, codec: str) -> Iterator[str]:
    for whose, team in (("Your", matchup.player), ("Enemy's", matchup.enemy)):
        for deck, weight in team.decks:
            in_order = team.ordering in (terms.ORDERED, terms.EXACT)
            yield f"{whose} Deck:{weight:g}: {_heading(deck, codec, in_order)}"
            yield _contents(deck)
        for number, value in team.effects.passive.items():
            yield f"{whose} BG Effect: {effect.NAMES[number]} {value}"
        for each in team.effects.skills:
            yield f"{whose} BG Skill: {skill_words(each)}"


def _heading(deck: Deck, codec: str, in_order: bool) -> str:
    heading = f"{deck.category} #{deck.number}" if deck.number > 0 else deck.category
    if deck.name:
        heading += f' "{deck.name}"'
    if any(not pool.of_fortresses for pool in deck.pools):
        return heading
    return f"{heading}: {deck.source or _hash(deck, codec, in_order)}"


def _hash(deck: Deck, codec: str, in_order: bool) -> str:
    ids = [card.id for card in deck.cards]
    leaders = [card.id for card in (deck.commander, deck.dominion) if card]
    return hash_of(leaders + (ids if in_order else sorted(ids)), codec)


def _contents(deck: Deck) -> str:
    parts = [card.name for card in deck.fixed]
    for what, forts in (("fortresses", True), ("cards", False)):
        if drawn := sum(x.amount * x.replicates for x in deck.pools if x.of_fortresses == forts):
            parts.append(f"and {drawn} {what} from pool")
    upgrades = f" +{deck.upgrade_points}/{deck.upgrade_room}" if deck.upgrade_points > 0 else ""
    return ", ".join(parts) + upgrades


def _as_tuo_counts(estimates: Estimates) -> Estimates:
    """In the defence of a war or brawl, a stall is a win."""
    tallies = estimates.tallies.copy()
    if estimates.mode.scoring in _DEFENDING:
        tallies[:, terms.WIN] += tallies[:, terms.STALL]
        tallies[:, terms.STALL] = 0
    return Estimates(tallies, estimates.weights, estimates.mode)


def result_lines(estimates: Estimates, request: Request) -> Iterator[str]:
    reported = _as_tuo_counts(estimates)
    mode, tallies = reported.mode, reported.tallies

    def counts(column: int) -> str:
        each = "..." if "+so" in request.styles else "".join(f"{x} " for x in tallies[:, column])
        return f"({each}/ {tallies[:, BATTLES].min()})"

    for name, outcome in (("win", terms.WIN), ("stall", terms.STALL), ("loss", terms.LOSS)):
        yield f"{name}%: {100 * reported.mean(outcome):g} {counts(outcome)}"
    if mode.scoring in (terms.BY_WINS, terms.BY_DEFENSE):
        return

    score = reported.score(2 * request.confidence - 1)  # TUO's confidence is that of each bound
    bounds = np.array([score.value, score.low, score.high])
    if "+hm" in request.styles:
        pairs = [reported.of_pair(x).score(2 * request.confidence - 1) for x in range(len(tallies))]
        bounds = _harmonic(np.array([(x.value, x.low, x.high) for x in pairs]), reported.weights)
    points, low, high = bounds
    yield f"score: {points:g}{_per_win(reported, points)} {counts(POINTS)}"
    if "+ci" in request.styles:
        yield f"ci: {low:g} - {high:g}"


def improvement_line(
    search: DeckSearch,
    config: SearchConfig,
    old: Deck,
    new: Deck,
    decks_tried: int,
    request: Request,
) -> str:
    setting, space = search.setting, search.space
    battles = min(_MOST_FOR_A_STEP, search.samples or _MOST_FOR_A_STEP)
    estimates = search.measure(new, battles, config.seed + 2 + decks_tried, config.pool).estimates
    went, came = (listed(cards) or "-void-" for cards in new.changes_from(old))
    cost = space.stock.cost(card.id for card in (new.commander, *new.cards)) if space.stock else 0
    cards = listed([card for card in new.fixed if card.role != terms.FORTRESS])
    return (
        f"Deck improved: {_hash(new, setting.codec, space.in_order)}: {went} -> {came}: "
        f"{_standing(new, int(cost) if space.fund else None, estimates, request)}: {cards}"
    )


def closing_lines(
    search: DeckSearch, verdict: Verdict, battles: int, request: Request
) -> Iterator[str]:
    space, written = search.space, search.setting.catalogue.written
    deck, iterations = verdict.deck, battles // len(search.setting.matchup.enemy.decks)
    yield f"Evaluated {verdict.decks_tried} decks ({iterations} + 0 simulations)."
    if space.chosen_forts:
        yield f"Optimized Deck: {', '.join(map(written, deck.fortresses[-space.chosen_forts :]))}"
        return
    if "+vc" in request.styles:
        lost = dict(verdict.contributions)
        yield "Value of Cards: " + "".join(f"{x.name} ({lost[x].value:g}), " for x in deck.cards)
    locked, names = Counter(deck.locked), []
    for card in (card for card in deck.fixed if card.role != terms.FORTRESS):
        names.append(f"!{written(card)}" if locked[card] > 0 else written(card))
        locked[card] -= 1
    cost, estimates = verdict.cost if space.fund else None, verdict.simulation.estimates
    yield f"Optimized Deck: {_standing(deck, cost, estimates, request)}: {', '.join(names)}"
    if "+uc" in request.styles:
        owned = space.stock.owned if space.stock else Counter(card.id for card in deck.fixed)
        made = Counter(card.id for card in (deck.commander, *deck.cards)) - owned
        cards = map(search.setting.catalogue.card, made.elements())
        yield "Upgraded Cards: " + "".join(f"{card.name}, " for card in cards)


def _standing(deck: Deck, cost: int | None, estimates: Estimates, request: Request) -> str:
    reported, rate = _as_tuo_counts(estimates), ""
    score = reported.score(2 * request.confidence - 1)
    if reported.mode.scoring == terms.BY_DEFENSE:
        rate = f"({100 * reported.mean(terms.STALL):g}% stall) "
    elif reported.mode.scoring != terms.BY_WINS:
        bounds = f", {score.low:g}-{score.high:g}" if "+ci" in request.styles else ""
        rate = f"({100 * reported.mean(terms.WIN):g}% win{bounds}) "
    price = "" if cost is None else f"${cost} "
    return f"{len(deck.cards)} units: {price}{rate}{score.value:g}{_per_win(reported, score.value)}"


def _harmonic(values: Array, weights: Array) -> Array:
    counted = weights > 0
    with np.errstate(divide="ignore"):
        return np.asarray(1 / (weights[counted, np.newaxis] / values[counted]).sum(axis=0))


def _per_win(estimates: Estimates, points: float) -> str:
    """The mean score of the winner, when it is the attacker."""
    mode = estimates.mode
    if mode.scoring in _DEFENDING:
        rate, label, won = estimates.mean(terms.LOSS), "per opp win", mode.top_score - points
    elif mode.scoring in (terms.BY_WAR, terms.BY_BRAWL):
        rate, label, won = estimates.mean(terms.WIN), "per win", points
    else:
        return ""
    return f" [{(won - mode.lowest_score * (1 - rate)) / rate if rate else points:g} {label}]"
