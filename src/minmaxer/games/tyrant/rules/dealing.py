"""Before the first turn: pools are drawn, levels raised, decks shuffled and fortresses set up."""

import numpy as np

from minmaxer.games.tyrant.rules.casting import empty_queue
from minmaxer.games.tyrant.rules.entering import enter, make_unit
from minmaxer.games.tyrant.rules.lineups import EMPTY
from minmaxer.games.tyrant.rules.state import COMMANDERS, Battle, DeckRecord, Side
from minmaxer.games.tyrant.rules.terms import COMMANDER, EXACT, HAND, MOST_CARDS, ORDERED
from minmaxer.games.tyrant.rules.turn import pass_move_to
from minmaxer.games.tyrant.rules.units import end_action, set_delay
from minmaxer.jit import Array, inline, kernel, short_loop_index, spliced, whole
from minmaxer.search.chain import Rng, below

_STRIDE = np.uint64(0xD1342543DE82EF95)


@inline
def reseed(battle: Battle, part: int) -> None:
    """Each deal and each turn has its own random numbers, so that like decks have like luck."""
    battle.by_chance |= battle.rng != battle.rng_when_seeded
    battle.rng = battle.rng_when_seeded = battle.seed + _STRIDE * np.uint64(part)


@spliced
def set_up(battle: Battle) -> None:
    battle.turn = 1
    battle.acting = -1
    battle.over = battle.hit_limit = False
    battle.dead_count = battle.queue_start = battle.queue_end = 0
    for side in range(2):
        reseed(battle, side)
        deal(battle, side)
    for order in range(2):
        side = whole(battle.first_mover) ^ order
        pass_move_to(battle, side)
        if battle.decks[side].has_dominion:
            enter(battle, side, battle.decks[side].dominion, False, False)
        for index in range(whole(battle.fort_counts[side])):
            enter(battle, side, battle.forts[side, index], False, False)
        empty_queue(battle)
    end_action(battle, False)
    pass_move_to(battle, whole(battle.first_mover))


@kernel
def shuffle(rng: Rng, cards: Array, start: int, end: int, places: int) -> None:
    """Puts random ones of `cards[start:end]` on the first so many `places`."""
    for index in range(start, start + places):
        if index < end - 1:
            other = index + below(rng, end - index)
            cards[index], cards[other] = cards[other], cards[index]


@kernel
def deal(battle: Battle, side: int) -> None:
    deck: DeckRecord = battle.decks[side]
    hand: Side = battle.sides[side]
    forts, card_count, fort_count = battle.forts[side], 0, 0
    for number in range(whole(deck.pool_count)):
        pool = deck.pools[number]
        for index in range(whole(pool.count)):
            battle.drawn[index] = deck.listed[whole(pool.start) + short_loop_index(index)]
        if pool.is_drawn:
            shuffle(battle, battle.drawn, 0, pool.count, pool.amount)
        for _ in range(whole(pool.replicates)):
            for index in range(whole(pool.amount)):
                card = battle.drawn[short_loop_index(index)]
                if pool.of_fortresses:
                    forts[fort_count] = card
                    fort_count += 1
                else:
                    hand.cards[card_count] = card
                    hand.used[card_count] = False
                    card_count += 1
    battle.fort_counts[side], hand.card_count = fort_count, card_count
    hand.counts[0] = hand.counts[1] = hand.seen = hand.played = 0
    hand.lost = hand.lost_unsummoned = hand.lost_dominion = 0
    hand.has_dead = False

    commander = _raise_levels(battle, side) if deck.upgrade_points else whole(deck.commander)
    leader = make_unit(battle, COMMANDERS + side, side, battle.cards[commander])
    leader.kind = COMMANDER  # one campaign is led by an assault card
    set_delay(leader, 0)
    if deck.ordering != EXACT:
        _shuffle_below_hand(battle, deck, forts, fort_count)
        if deck.slot_count:
            _deal_slots(battle, deck, hand)
        else:
            _shuffle_below_hand(battle, deck, hand.cards, card_count)
    if deck.ordering == ORDERED:
        _put_in_order(deck, hand)


@inline
def _put_in_order(deck: DeckRecord, hand: Side) -> None:
    """Ordered play takes no notice of the board, so all its choices can be made at once."""
    cards, count = hand.cards, whole(hand.card_count)
    for top in range(count):
        for index in range(_earliest_listed(deck, hand, top, min(top + HAND, count)), top, -1):
            cards[index], cards[index - 1] = cards[index - 1], cards[index]


@inline
def _earliest_listed(deck: DeckRecord, hand: Side, top: int, end: int) -> int:
    """Each copy that is played uses up the first place where the list names that card."""
    for place in range(whole(deck.pools[0].count)):
        if not hand.used[place]:
            for index in range(top, end):
                if deck.listed[place] == hand.cards[short_loop_index(index)]:
                    hand.used[place] = True
                    return index
    return top


@inline
def _deal_slots(battle: Battle, deck: DeckRecord, hand: Side) -> None:
    cards, slots = hand.cards, whole(deck.slot_count)
    for slot in range(slots):
        cards[slot] = MOST_CARDS if deck.slots[slot] == EMPTY else deck.slots[slot]
    _shuffle_below_hand(battle, deck, cards, slots)
    dealt = 0
    for slot in range(slots):
        cards[dealt] = cards[slot]
        dealt += cards[slot] != MOST_CARDS


@kernel
def _shuffle_below_hand(battle: Battle, deck: DeckRecord, cards: Array, count: int) -> None:
    top = 0
    for wanted in range(whole(deck.hand_count)):
        for index in range(top, count):
            if cards[index] == deck.hand[wanted]:
                cards[top], cards[index] = cards[index], cards[top]
                top += 1
                break
    shuffle(battle, cards, top, count, count - top)


@kernel
def _raise_levels(battle: Battle, side: int) -> int:
    """Each point raises a random unit that is below its top level. Returns the commander."""
    deck: DeckRecord = battle.decks[side]
    cards, forts = battle.sides[side].cards, battle.forts[side]
    card_count, commander = whole(battle.sides[side].card_count), whole(deck.commander)
    left = 1 + card_count + whole(battle.fort_counts[side])
    for index in range(left):
        battle.drawn[index] = index
    points = deck.upgrade_points
    while points and left:
        pick = below(battle, left) if left > 1 else 0
        number = whole(battle.drawn[pick]) - 1
        if number < 0:
            card = commander
            commander = whole(battle.cards[card].upgraded)
        elif number < card_count:
            card = whole(cards[number])
            cards[number] = battle.cards[card].upgraded
        else:
            card = whole(forts[number - card_count])
            forts[number - card_count] = battle.cards[card].upgraded
        if battle.cards[card].upgraded == card:
            left -= 1
            battle.drawn[pick] = battle.drawn[left]
        else:
            points -= 1
    return commander
