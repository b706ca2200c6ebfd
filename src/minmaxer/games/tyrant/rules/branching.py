"""Lets the lineups of a search share the turns that they have in common.

On the same random numbers, two lineups play the very same battle until the first card that differs
is played. So the lineups are sorted by the order in which they play their cards, and each goes on
from the position where it parts from the one before it.
"""

from typing import Annotated

from minmaxer.games.tyrant.rules.dealing import deal, reseed
from minmaxer.games.tyrant.rules.lineups import EMPTY, line_up
from minmaxer.games.tyrant.rules.state import Battle
from minmaxer.games.tyrant.rules.terms import ENEMY, FLEXIBLE, MOST_DEALT, PLAYER
from minmaxer.jit import Array, Int, copy, inline, kernel, whole

DEPTH = 16  # own turns, of which only the first so many are shared
FROM_SET_UP = -1


class Branch:
    """One lineup's cards in one battle."""

    leaders: Annotated[Array, "i8", (2,)]  # its commander and dominion, and its fortresses
    cards: Annotated[Array, "u2", (MOST_DEALT,)]  # in the order of play
    card_count: Int
    # These three belong to a place in the sorted order, and not to this record's lineup.
    lineup: Int
    shared: Int  # own turns in common with the one before
    to_save: Int  # a bit for each own turn before which a later one parts


@kernel
def sort_branches(battle: Battle, lineups: Array, branches: Array, count: int) -> None:
    """Flexible play looks at the cards to come, so with it nothing is shared."""
    for row in range(count):
        _note_cards(battle, lineups[row], branches[row])
        branches[row].lineup = row
    gap = count
    while gap > 1:  # Shell's sort
        gap = max(1, gap * 2 // 5)
        for start in range(gap, count):
            place, row = start, branches[start].lineup
            while (
                place >= gap and _parting(branches[branches[place - gap].lineup], branches[row])[1]
            ):
                branches[place].lineup = branches[place - gap].lineup
                place -= gap
            branches[place].lineup = row
    can_share = (
        battle.decks[PLAYER].ordering != FLEXIBLE and battle.decks[ENEMY].ordering != FLEXIBLE
    )
    to_save = 0
    for place in range(count - 1, -1, -1):
        branch: Branch = branches[place]
        branch.shared, branch.to_save = FROM_SET_UP, to_save
        if place and can_share:
            before = branches[branches[place - 1].lineup]
            branch.shared, _ = _parting(before, branches[branch.lineup])
        bit = (1 << branch.shared + 1) >> 1
        to_save = (bit | to_save & (bit - 1)) if bit else 0


@inline
def take_cards(battle: Battle, branch: Branch) -> None:
    """Gives the player this lineup's cards, in place of those of the one that it shares with."""
    copy(branch.cards, battle.sides[PLAYER].cards)
    battle.sides[PLAYER].card_count = branch.card_count


@inline
def _note_cards(battle: Battle, lineup: Array, branch: Branch) -> None:
    deck, hand = battle.decks[PLAYER], battle.sides[PLAYER]
    line_up(deck, lineup)
    reseed(battle, PLAYER)
    deal(battle, PLAYER)
    branch.leaders[0] = whole(deck.commander) << 32 | (whole(deck.dominion) + 1) * deck.has_dominion
    forts = 0
    for index in range(whole(battle.fort_counts[PLAYER])):
        forts = forts << 14 | whole(battle.forts[PLAYER, index])
    # More than four fortresses do not fit in the number, so those lineups all count as different.
    branch.leaders[1] = forts if battle.fort_counts[PLAYER] <= 4 else -1
    copy(hand.cards, branch.cards)
    branch.card_count = hand.card_count


@kernel
def _parting(first: Branch, second: Branch) -> tuple[int, bool]:
    """The own turns that the two have in common, and whether `first` sorts after `second`."""
    for index in range(2):
        if first.leaders[index] != second.leaders[index] or first.leaders[index] < 0:
            return FROM_SET_UP, first.leaders[index] > second.leaders[index]
    for turn in range(DEPTH - 1):
        one = whole(first.cards[turn]) if turn < first.card_count else EMPTY
        other = whole(second.cards[turn]) if turn < second.card_count else EMPTY
        if one != other:
            return turn, one > other
    return DEPTH - 1, False
