"""What the player tells of the battle so far, read and checked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from minmaxer.files.errors import InputError, about, quoted
from minmaxer.files.messages import Words, either, say
from minmaxer.games.tyrant.formats.catalogue import Catalogue
from minmaxer.games.tyrant.formats.decks import cards_in
from minmaxer.games.tyrant.model import Card, Deck
from minmaxer.games.tyrant.options import NextOptions
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.setting import Setting
from minmaxer.report.figures import count


@dataclass(frozen=True)
class Story:
    """The cards that each side has shown, as the player's turn begins."""

    deck: Deck
    played: tuple[Card, ...]
    hand: tuple[Card, ...]
    enemy_played: tuple[Card, ...]
    enemy_commander: Card | None
    enemy_dominion: Card | None
    first_mover: int

    @property
    def turn(self) -> int:
        """Each side's move is a turn, and the first is turn 1."""
        return 2 * len(self.played) + 1 + self.first_mover

    @property
    def enemy_turns(self) -> int:
        return len(self.played) + self.first_mover

    @property
    def choices(self) -> list[Card]:
        return list(dict.fromkeys(self.hand))

    @property
    def undrawn(self) -> list[Card]:
        return list((Counter(self.deck.cards) - Counter(self.played + self.hand)).elements())

    @property
    def has_later_choices(self) -> bool:
        left = (*self.hand, *self.undrawn)
        return len(left) > 2 and len(set(left)) > 1

    def miscount(self) -> Words:
        """For an enemy that has not played a card in each of its turns."""
        played, due = len(self.enemy_played), self.enemy_turns
        told = (
            f"{('you move', 'the enemy moves')[self.first_mover]} first and "
            f"{('have', 'you have')[self.first_mover]} played {count(len(self.played), 'card')}, "
            f"so the enemy has played {due}, and not {played}."
        )
        if played == len(self.played) + 1:
            return either(
                "{told} If the enemy moved first, give {--surge}.",
                "{told} If it moved first, tick {--surge}.",
                told=told,
            )
        if played == len(self.played):
            return either(
                "{told} If you moved first, give {--fight}.",
                "{told} If you moved first, tick {--fight}.",
                told=told,
            )
        return told


def stands_for(typed: Card, card: Card, catalogue: Catalogue) -> bool:
    """A name without a level is the top level's, and may mean any."""
    return typed.id in (card.id, catalogue.chain_of(card))


def read_story(setting: Setting, options: NextOptions) -> Story:
    """It may have no hand yet."""
    matchup, catalogue = setting.matchup, setting.catalogue
    (deck, _), *others = matchup.player.decks
    if others or deck.upgrade_points or any(not pool.of_fortresses for pool in deck.pools):
        raise InputError("give the one deck that you are playing, card by card.", option="deck")
    left = list(deck.cards)
    with about("played"):
        played = _taken(options.played, left, deck, catalogue)
    with about("hand"):
        hand = _taken(options.hand, left, deck, catalogue)
    if len(hand) > terms.HAND:
        cause = say(
            "a hand has at most {most} cards, and {--hand} has {held}.",
            most=terms.HAND,
            held=len(hand),
        )
        raise InputError(cause)

    with about("enemy_commander"):
        leaders = cards_in([options.enemy_commander or ""], catalogue)
        for card in leaders:
            if card.kind != terms.COMMANDER:
                raise InputError(f"{quoted(card.name)} is not a commander.")
    with about("enemy_played"):
        shown = (*leaders, *cards_in([options.enemy_played or ""], catalogue))
        for card in shown:
            if card.role == terms.FORTRESS:
                template = "{card} is a fortress. Give it with {--enemy-forts}."
                raise InputError(say(template, card=quoted(card.name)), option="enemy_played")
        commander = _only([x for x in shown if x.kind == terms.COMMANDER], "commander")
        dominion = _only([x for x in shown if x.role == terms.DOMINION], "dominion")
    units = tuple(x for x in shown if x not in (commander, dominion))
    story = Story(deck, played, hand, units, commander, dominion, matchup.first_mover)
    if story.turn > matchup.turn_limit:
        template = "this is turn {turn}, which is past {--turn-limit}."
        raise InputError(say(template, turn=story.turn))
    return story


def _taken(
    text: str | None, left: list[Card], deck: Deck, catalogue: Catalogue
) -> tuple[Card, ...]:
    """Takes the named cards out of `left`."""
    taken = []
    for typed in cards_in([text or ""], catalogue):
        copies = [card for card in left if stands_for(typed, card, catalogue)]
        if copies:
            taken.append(typed if typed in copies else copies[0])
            left.remove(taken[-1])
        elif held := sum(stands_for(typed, card, catalogue) for card in deck.cards):
            raise InputError(
                f"your deck has only {held} of {quoted(typed.name)}, "
                "and more than that are played or in your hand."
            )
        elif any(stands_for(typed, card, catalogue) for card in deck.fixed):
            raise InputError(f"{quoted(typed.name)} is there from the start, and is not played.")
        else:
            raise InputError(f"{quoted(typed.name)} is not in your deck.")
    return tuple(taken)


def _only(cards: Sequence[Card], what: str) -> Card | None:
    if len(set(cards)) > 1:
        names = " and ".join(quoted(card.name) for card in dict.fromkeys(cards))
        raise InputError(f"the enemy has one {what}, and cannot have {names}.")
    return cards[0] if cards else None
