"""TUO's lines of output, which scripts and front ends read."""

from collections.abc import Iterator

import numpy as np

from minmaxer.games.tyrant.estimates import Estimates
from minmaxer.games.tyrant.formats.hashes import hash_of
from minmaxer.games.tyrant.model import Deck, Matchup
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
            yield f"{whose} BG Skill: {skill_words(each)}"


def _heading(deck: Deck, codec: str, in_order: bool) -> str:
    heading = deck.category + f" #{deck.number}" * (deck.number > 0)
    heading += f' "{deck.name}"' * bool(deck.name)
    if any(not pool.of_fortresses for pool in deck.pools):
        return heading
    ids = [card.id for card in deck.cards]
    leaders = [card.id for card in (deck.commander, deck.dominion) if card]
    return (
        f"{heading}: {deck.source or hash_of(leaders + (ids if in_order else sorted(ids)), codec)}"
    )


def _contents(deck: Deck) -> str:
    parts = [card.name for card in deck.fixed]
    for what, forts in (("fortresses", True), ("cards", False)):
        if drawn := sum(x.amount * x.replicates for x in deck.pools if x.of_fortresses == forts):
            parts.append(f"and {drawn} {what} from pool")
    upgrades = f" +{deck.upgrade_points}/{deck.upgrade_room}" * (deck.upgrade_points > 0)
    return ", ".join(parts) + upgrades


def result_lines(estimates: Estimates, request: Request) -> Iterator[str]:
    mode, tallies = estimates.mode, estimates.tallies.copy()
    if mode.scoring in _DEFENDING:  # there TUO counts a stall as a win
        tallies[:, terms.WIN] += tallies[:, terms.STALL]
        tallies[:, terms.STALL] = 0
    reported = Estimates(tallies, estimates.weights, mode)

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
