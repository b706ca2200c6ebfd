"""TUO's lines of output, which scripts and front ends read."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

import numpy as np

from minmaxer.games.tyrant.building.task import DeckSearch
from minmaxer.games.tyrant.building.verdict import Verdict
from minmaxer.games.tyrant.estimates import Estimates
from minmaxer.games.tyrant.formats.hashes import CODECS, hash_of
from minmaxer.games.tyrant.model import Card, Deck, Matchup, Skill
from minmaxer.games.tyrant.picture.search_report import listed
from minmaxer.games.tyrant.picture.words import skill_words
from minmaxer.games.tyrant.rules import effect, terms
from minmaxer.games.tyrant.rules.battle import BATTLES, POINTS
from minmaxer.games.tyrant.tuo.words import Request
from minmaxer.jit import Array

_DEFENDING = (terms.BY_WAR_DEFENSE, terms.BY_BRAWL_DEFENSE)


def matchup_lines(matchup: Matchup, codec: str) -> Iterator[str]:
    for whose, team in (("Your", matchup.player), ("Enemy's", matchup.enemy)):
        for deck, weight in team.decks:
            in_order = team.ordering in (terms.ORDERED, terms.EXACT)
            yield f"{whose} Deck:{weight:g}: {_heading(deck, codec, in_order)}"
            yield _contents(deck)
        for number, value in team.effects.passive.items():
            yield f"{whose} BG Effect: {effect.NAMES[number]} {value}"
        for each in team.effects.skills:
            yield f"{whose} BG Skill: {_skill(each)}"


def _skill(each: Skill) -> str:
    faction = terms.FACTIONS[each.faction]
    return skill_words(each).replace(" to ", " ").replace(faction, faction.lower())


def _heading(deck: Deck, codec: str, in_order: bool) -> str:
    heading = f"{deck.category} #{deck.number}" if deck.number > 0 else deck.category
    if deck.name:
        heading += f' "{deck.name}"'
    if any(not pool.of_fortresses for pool in deck.pools):
        return heading
    return f"{heading}: {_hash(deck, codec, in_order)}"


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


def progress_lines(
    search: DeckSearch, old: Deck | None, new: Deck, estimates: Estimates, request: Request
) -> Iterator[str]:
    """Those for the starting deck, which has no `old` one, or for an improvement."""
    space, codec, score = search.space, search.setting.codec, _score_info(estimates, request)
    if space.chosen_forts:
        forts = new.fortresses[-space.chosen_forts :]
        yield f"Forts improved: {hash_of([card.id for card in forts], CODECS[0])} : {score}"
        yield f"{_standing(estimates, request)}: {listed(forts)}"
        return
    if old is None:
        yield score
    else:
        went, came = (", ".join(each) or "-void-" for each in _changes(old, new, space.in_order))
        yield f"Deck improved: {_hash(new, codec, space.in_order)}: {went} -> {came}: {score}"
    cost = space.stock.cost(card.id for card in (new.commander, *new.cards)) if space.stock else 0
    size = _size_and_cost(new, int(cost) if space.fund else None)
    cards = _written_out(new, lambda card: card.name) if old is None else listed(new.without_forts)
    yield f"{size}{_standing(estimates, request)}: {cards}"


def _score_info(estimates: Estimates, request: Request) -> str:
    """The score, and in brackets the points against each enemy and the iterations."""
    score, tallies = estimates.score(2 * request.confidence - 1), estimates.tallies
    counts_wins = estimates.mode.scoring in (terms.BY_WINS, terms.BY_DEFENSE)
    counts = "".join(f"{x // 100 if counts_wins else x} " for x in tallies[:, POINTS])
    if "+ci" in request.styles:
        counts = f"{score.low:g}-{score.high:g}, {counts}"
    if "+so" in request.styles:
        counts = "..."
    return f"{score.value:g} ({counts}/ {tallies[:, BATTLES].min()})"


def _changes(old: Deck, new: Deck, in_order: bool) -> tuple[list[str], list[str]]:
    """The cards that went and those that came, each with its place if the order matters."""

    def named(card: Card) -> str:
        return f"[{card.id}] {card.name}"

    if not in_order:
        went, came = new.changes_from(old)
        return list(map(named, went)), list(map(named, came))
    gone, come = _changes(replace(old, cards=()), replace(new, cards=()), in_order=False)
    for tag, *span in SequenceMatcher(None, old.cards, new.cards).get_opcodes():
        if tag != "equal":
            gone += [f"{place} {named(old.cards[place])}" for place in range(*span[:2])]
            come += [f"{place} {named(new.cards[place])}" for place in range(*span[2:])]
    return gone, come


def _written_out(deck: Deck, written: Callable[[Card], str]) -> str:
    """Each copy by itself, and with a ! if it is locked."""
    locked, names = Counter(deck.locked), []
    for card in deck.without_forts:
        names.append(f"!{written(card)}" if locked[card] > 0 else written(card))
        locked[card] -= 1
    return ", ".join(names)


def values_line(cards: Sequence[Card], lost: Mapping[Card, float]) -> str:
    return "Value of Cards: " + "".join(f"{card.name} ({lost[card]:g}), " for card in cards)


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
        yield values_line(deck.cards, {card: gap.value for card, gap in verdict.contributions})
    size = _size_and_cost(deck, verdict.cost if space.fund else None)
    standing = _standing(verdict.simulation.estimates, request)
    yield f"Optimized Deck: {size}{standing}: {_written_out(deck, written)}"
    if "+uc" in request.styles:
        owned = space.stock.owned if space.stock else Counter(card.id for card in deck.fixed)
        made = Counter(card.id for card in (deck.commander, *deck.cards)) - owned
        cards = map(search.setting.catalogue.card, made.elements())
        yield "Upgraded Cards: " + "".join(f"{card.name}, " for card in cards)


def _size_and_cost(deck: Deck, cost: int | None) -> str:
    return f"{len(deck.cards)} units: {'' if cost is None else f'${cost} '}"


def _standing(estimates: Estimates, request: Request) -> str:
    reported, rate = _as_tuo_counts(estimates), ""
    score = reported.score(2 * request.confidence - 1)
    if reported.mode.scoring == terms.BY_DEFENSE:
        rate = f"({100 * reported.mean(terms.STALL):g}% stall) "
    elif reported.mode.scoring != terms.BY_WINS:
        bounds = f", {score.low:g}-{score.high:g}" if "+ci" in request.styles else ""
        rate = f"({100 * reported.mean(terms.WIN):g}% win{bounds}) "
    return f"{rate}{score.value:g}{_per_win(reported, score.value)}"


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
