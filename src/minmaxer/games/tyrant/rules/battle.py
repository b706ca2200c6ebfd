"""Whole battles: which card is played, and the tally. The one compiled entry point."""

from typing import Annotated, NamedTuple

import numpy as np

from minmaxer.games.tyrant.rules.dealing import reseed, set_up, shuffle
from minmaxer.games.tyrant.rules.lineups import line_up
from minmaxer.games.tyrant.rules.scoring import margin_of, outcome_of, points_of
from minmaxer.games.tyrant.rules.state import COMMANDERS, Battle, DeckRecord, Side
from minmaxer.games.tyrant.rules.terms import ENEMY, FLEXIBLE, ORDERED, PLAYER, ROW
from minmaxer.games.tyrant.rules.turn import pass_move_to, play_turn, upkeep
from minmaxer.games.tyrant.rules.units import commander_of, smaller
from minmaxer.jit import Array, Int, copy, kernel, spliced, whole
from minmaxer.search.chain import random_bits

_HAND = 3

# The columns of a tally. The first three are WIN, STALL and LOSS.
BATTLES, POINTS, SQUARED_POINTS, TURNS, OWN_HEALTH, ENEMY_HEALTH, LIMITED, BY_CHANCE = range(3, 11)
TALLY_COLUMNS = 11


class Series:
    """Battles to play. Each has its own random numbers, so it is the same whoever plays it."""

    seed: Annotated[np.uint64, "u8"]
    first: Int
    count: Int
    lineups: Int  # that each play every battle. With none, the battle's own decks do
    tally: Annotated[Array, "i8", (TALLY_COLUMNS,)]


class Arena(NamedTuple):
    """A battle record, and the lineups that take turns in it."""

    battle: Battle
    # The rest is for lineups.
    lineups: Array
    enemies: Array
    opponents: Array  # which of them, in each battle of the series
    values: Array  # for each battle and lineup: the points, and the margin as a small fraction


def fight(arena: Arena, series: Series) -> None:
    battle, tally, lineups = arena.battle, series.tally, series.lineups
    for played in range(series.count * max(1, lineups)):
        number, lineup = divmod(played, max(1, lineups))
        if lineups:
            line_up(battle.decks[PLAYER], arena.lineups[lineup])
            if lineup == 0:
                enemy = arena.opponents[number]
                copy(arena.enemies[enemy : enemy + 1], battle.decks[ENEMY:])
        battle.rng = series.seed + np.uint64(series.first + number)
        battle.trial_rng[0].rng = untried = random_bits(battle)
        battle.seed = random_bits(battle)
        battle.rng_when_seeded, battle.by_chance = battle.rng, False
        set_up(battle)
        while not battle.over:
            reseed(battle, 1 + battle.turn)
            upkeep(battle)
            _choose_card(battle)
            play_turn(battle)
        reseed(battle, 0)

        points = points_of(battle)
        if lineups:
            arena.values[played] = points + margin_of(battle)
        tally[outcome_of(battle)] += 1
        tally[BATTLES] += 1
        tally[POINTS] += points
        tally[SQUARED_POINTS] += points * points
        tally[TURNS] += battle.turn
        tally[OWN_HEALTH] += commander_of(battle, PLAYER).health
        tally[ENEMY_HEALTH] += commander_of(battle, ENEMY).health
        tally[LIMITED] += battle.hit_limit
        tally[BY_CHANCE] += battle.by_chance or battle.trial_rng[0].rng != untried


@spliced
def _choose_card(battle: Battle) -> None:
    """Brings the card to play to the top. The hand is the top three."""
    side = whole(battle.moving)
    deck, hand = battle.decks[side], battle.sides[side]
    top = whole(hand.played)
    size = smaller(_HAND, whole(hand.card_count) - top)
    if deck.ordering == ORDERED and size:
        for index in range(top + _earliest_listed(deck, hand, size), top, -1):
            hand.cards[index], hand.cards[index - 1] = hand.cards[index - 1], hand.cards[index]
    elif deck.ordering == FLEXIBLE and size > 1 and battle.turn <= battle.flexible_until:
        if not battle.replaying:
            battle.choices[side, top] = _best_in_trials(battle, size)
        chosen = top + whole(battle.choices[side, top])
        hand.cards[top], hand.cards[chosen] = hand.cards[chosen], hand.cards[top]


@kernel
def _earliest_listed(deck: DeckRecord, hand: Side, size: int) -> int:
    """Each copy that is played uses up the first place where the list names that card."""
    for place in range(whole(deck.pools[0].count)):
        for choice in range(size):
            if (
                deck.listed[place] == hand.cards[whole(hand.played) + choice]
                and not hand.used[place]
            ):
                hand.used[place] = True
                return choice
    return 0


@spliced
def _best_in_trials(battle: Battle, size: int) -> int:
    """Plays each different card of the hand out at random. The best total wins, or the earliest."""
    side, turn, rng, hit_limit = whole(battle.moving), battle.turn, battle.rng, battle.hit_limit
    hand, other = battle.sides[side], battle.sides[1 - side]
    top, cards = whole(hand.played), hand.cards
    _copy_position(battle.sides, battle.units, battle.saved_sides, battle.saved_units)
    battle.rng = battle.trial_rng[0].rng
    best, best_total = 0, 0
    for choice in range(size):
        card = cards[top + choice]
        if choice and (card == cards[top] or card == cards[top + choice - 1]):
            continue
        total = 0
        for _ in range(battle.flexible_trials):
            cards[top], cards[top + choice] = card, cards[top]
            unplayed = whole(other.card_count) - whole(other.played)
            shuffle(battle, cards, top + 1, hand.card_count, whole(hand.card_count) - top - 1)
            shuffle(battle, other.cards, other.played, other.card_count, unplayed)
            play_turn(battle)
            while not battle.over:
                upkeep(battle)
                play_turn(battle)
            total += points_of(battle) if side == PLAYER else -points_of(battle)
            _copy_position(battle.saved_sides, battle.saved_units, battle.sides, battle.units)
            battle.turn, battle.over = turn, False
            pass_move_to(battle, side)
        if choice == 0 or total > best_total:
            best, best_total = choice, total
    battle.trial_rng[0].rng = battle.rng
    battle.rng, battle.hit_limit = rng, hit_limit
    return best


@kernel
def _copy_position(sides: Array, units: Array, to_sides: Array, to_units: Array) -> None:
    copy(sides, to_sides)
    copy(units[COMMANDERS:], to_units[COMMANDERS:])
    for row in range(4):
        end = row * ROW + whole(sides[row // 2].counts[row % 2])
        copy(units[row * ROW : end], to_units[row * ROW : end])
