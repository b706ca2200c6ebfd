"""Whole battles: which card is played, and the tally. The one compiled entry point."""

from typing import Annotated, NamedTuple

import numpy as np

from minmaxer.games.tyrant.rules.dealing import set_dice, set_up, shuffle
from minmaxer.games.tyrant.rules.lineups import line_up
from minmaxer.games.tyrant.rules.scoring import margin_of, outcome_of, points_of
from minmaxer.games.tyrant.rules.state import COMMANDERS, Battle, Deck, Side
from minmaxer.games.tyrant.rules.terms import ENEMY, FLEXIBLE, ORDERED, PLAYER, ROW
from minmaxer.games.tyrant.rules.turn import pass_move_to, play_turn, upkeep
from minmaxer.games.tyrant.rules.units import commander_of, smaller
from minmaxer.jit import Array, Int, copy, kernel, spliced, whole
from minmaxer.search.chain import roll

_HAND = 3

# The columns of a tally. The first three are WIN, STALL and LOSS.
BATTLES, POINTS, SQUARED_POINTS, TURNS, OWN_HEALTH, ENEMY_HEALTH, LIMITED, BY_CHANCE = range(3, 11)
TALLY_COLUMNS = 11


class Series:
    """Battles to play. Each has dice of its own, so it is the same whoever plays it, and when."""

    seed: Annotated[np.uint64, "u8"]
    first: Int
    count: Int
    lineups: Int  # that each play every battle. With none, the battle's own decks do
    tally: Annotated[Array, "i8", (TALLY_COLUMNS,)]


class Arena(NamedTuple):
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
        battle.dice = series.seed + np.uint64(series.first + number)
        battle.trial_dice[0].dice = untried = roll(battle)
        battle.seed = roll(battle)
        battle.unrolled, battle.by_chance = battle.dice, False
        set_up(battle)
        while not battle.over:
            set_dice(battle, 1 + battle.turn)
            upkeep(battle)
            _choose_card(battle)
            play_turn(battle)
        set_dice(battle, 0)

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
        tally[BY_CHANCE] += battle.by_chance or battle.trial_dice[0].dice != untried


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
def _earliest_listed(deck: Deck, hand: Side, size: int) -> int:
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
    side, turn, dice, hit_limit = whole(battle.moving), battle.turn, battle.dice, battle.hit_limit
    hand, other = battle.sides[side], battle.sides[1 - side]
    top, cards = whole(hand.played), hand.cards
    _copy_position(battle.sides, battle.units, battle.saved_sides, battle.saved_units)
    battle.dice = battle.trial_dice[0].dice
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
    battle.trial_dice[0].dice = battle.dice
    battle.dice, battle.hit_limit = dice, hit_limit
    return best


@kernel
def _copy_position(sides: Array, units: Array, to_sides: Array, to_units: Array) -> None:
    copy(sides, to_sides)
    copy(units[COMMANDERS:], to_units[COMMANDERS:])
    for row in range(4):
        end = row * ROW + whole(sides[row // 2].counts[row % 2])
        copy(units[row * ROW : end], to_units[row * ROW : end])
