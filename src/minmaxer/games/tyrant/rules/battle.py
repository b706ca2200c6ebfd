"""Whole battles: which card is played, and the tally. The one compiled entry point."""

from typing import Annotated, NamedTuple

import numpy as np

from minmaxer.games.tyrant.rules.branching import (
    DEPTH,
    FROM_SET_UP,
    Branch,
    sort_branches,
    take_cards,
)
from minmaxer.games.tyrant.rules.dealing import reseed, set_up, shuffle
from minmaxer.games.tyrant.rules.lineups import line_up
from minmaxer.games.tyrant.rules.positions import restore, save
from minmaxer.games.tyrant.rules.scoring import margin_of, outcome_of, points_of
from minmaxer.games.tyrant.rules.state import Battle
from minmaxer.games.tyrant.rules.terms import ENEMY, FLEXIBLE, HAND, PLAYER
from minmaxer.games.tyrant.rules.turn import play_turn, upkeep
from minmaxer.games.tyrant.rules.units import commander_of, smaller
from minmaxer.jit import Array, Int, copy_record, inline, spliced, whole
from minmaxer.search.chain import random_bits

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
    branches: Array
    positions: Array  # before each of the player's first turns
    enemies: Array
    opponents: Array  # which of them, in each battle of the series
    values: Array  # for each battle and lineup: the points, and the margin as a small fraction


def fight(arena: Arena, series: Series) -> None:
    battle, lineups, branches = arena.battle, series.lineups, arena.branches
    for number in range(series.count):
        battle.rng = series.seed + np.uint64(series.first + number)
        untried = random_bits(battle)
        battle.seed = random_bits(battle)
        if lineups:
            copy_record(arena.enemies[arena.opponents[number]], battle.decks[ENEMY])
            sort_branches(battle, arena.lineups, branches, lineups)
        own_turns = 0
        for place in range(max(1, lineups)):
            branch: Branch = branches[place]
            if not lineups or branch.shared == FROM_SET_UP:
                if lineups:
                    line_up(battle.decks[PLAYER], arena.lineups[branch.lineup])
                battle.trial_rng[0].rng, own_turns = untried, 0
                battle.rng_when_seeded, battle.by_chance = battle.rng, False
                set_up(battle)
            else:
                if branch.shared < own_turns:  # or else the battle has ended before they part
                    own_turns = branch.shared
                    restore(battle, arena.positions[own_turns], PLAYER)
                take_cards(battle, branches[branch.lineup])
            while not battle.over:
                if battle.moving == PLAYER:
                    if own_turns < DEPTH and branch.to_save >> own_turns & 1:
                        save(battle, arena.positions[own_turns])
                    own_turns += 1
                reseed(battle, 1 + battle.turn)
                upkeep(battle)
                _choose_card(battle)
                play_turn(battle)
            if lineups:
                value = points_of(battle) + margin_of(battle)
                arena.values[number * lineups + branch.lineup] = value
        reseed(battle, 0)
        _count(battle, series.tally, battle.trial_rng[0].rng != untried)


@inline
def _count(battle: Battle, tally: Array, has_tried: bool) -> None:
    points = points_of(battle)
    tally[outcome_of(battle)] += 1
    tally[BATTLES] += 1
    tally[POINTS] += points
    tally[SQUARED_POINTS] += points * points
    tally[TURNS] += battle.turn
    tally[OWN_HEALTH] += commander_of(battle, PLAYER).health
    tally[ENEMY_HEALTH] += commander_of(battle, ENEMY).health
    tally[LIMITED] += battle.hit_limit
    tally[BY_CHANCE] += battle.by_chance or has_tried


@spliced
def _choose_card(battle: Battle) -> None:
    """Flexible play brings the best card of the hand to the top."""
    side = whole(battle.moving)
    hand = battle.sides[side]
    top = whole(hand.played)
    size = smaller(HAND, whole(hand.card_count) - top)
    if (
        battle.decks[side].ordering == FLEXIBLE
        and size > 1
        and battle.turn <= battle.flexible_until
    ):
        if not battle.replaying:
            battle.choices[side, top] = _best_in_trials(battle, size)
        chosen = top + whole(battle.choices[side, top])
        hand.cards[top], hand.cards[chosen] = hand.cards[chosen], hand.cards[top]


@spliced
def _best_in_trials(battle: Battle, size: int) -> int:
    """Plays each different card of the hand out at random. The best total wins, or the earliest."""
    side, rng, hit_limit = whole(battle.moving), battle.rng, battle.hit_limit
    hand, other = battle.sides[side], battle.sides[1 - side]
    top, cards = whole(hand.played), hand.cards
    save(battle, battle.saved)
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
            restore(battle, battle.saved, side)
        if choice == 0 or total > best_total:
            best, best_total = choice, total
    battle.trial_rng[0].rng = battle.rng
    battle.rng, battle.hit_limit = rng, hit_limit
    return best
