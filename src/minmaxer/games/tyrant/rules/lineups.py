"""A lineup: the part of the player's deck that a search changes, as one short array of cards.

It holds the commander, the dominion, the slots, the slots' numbers in the order of the deck's list,
and the chosen fortresses. A card keeps its slot, and empty slots are shuffled with the rest. So two
decks that differ in one card draw all their other cards alike.
"""

from minmaxer.games.tyrant.rules.state import DeckRecord
from minmaxer.jit import Array, kernel, whole

COMMANDER, DOMINION, FIRST_SLOT = range(3)
EMPTY = -1


@kernel
def line_up(deck: DeckRecord, lineup: Array) -> None:
    slots = whole(deck.slot_count)
    deck.commander = lineup[COMMANDER]
    deck.has_dominion = lineup[DOMINION] != EMPTY
    if deck.has_dominion:
        deck.dominion = lineup[DOMINION]
    count = 0
    for place in range(slots):
        deck.slots[place] = lineup[FIRST_SLOT + place]
        card = lineup[FIRST_SLOT + whole(lineup[FIRST_SLOT + slots + place])]
        if card != EMPTY:
            deck.listed[count] = card
            count += 1
    deck.pools[0].count = deck.pools[0].amount = count
    end = whole(deck.pools[1].start) + whole(deck.pools[1].count)
    for back in range(1, len(lineup) - FIRST_SLOT - 2 * slots + 1):
        deck.listed[end - back] = lineup[len(lineup) - back]
