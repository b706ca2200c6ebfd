"""Reads what the player sees on the board: `commander=40, Bane=12, Taross=dead`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from minmaxer.files.errors import InputError, about, folded, quoted
from minmaxer.files.messages import either
from minmaxer.files.numbers import whole_number
from minmaxer.games.tyrant.formats.catalogue import Catalogue
from minmaxer.games.tyrant.formats.decks import cards_in
from minmaxer.games.tyrant.model import LARGEST_VALUE, Card
from minmaxer.games.tyrant.playing.story import Story
from minmaxer.games.tyrant.rollouts.records import ANY_HEALTH, MOST_COPIES
from minmaxer.games.tyrant.rules import terms

BOARD_OPTIONS = ("board", "enemy_board")
_DEAD = -1
_WORDS = {"dead": _DEAD, "alive": ANY_HEALTH}
_EARLIER = re.compile(r"\s*turn\s*([0-9]{1,9})\s*:", re.IGNORECASE)


@dataclass(frozen=True)
class Correction:
    """What the player saw of one card's copies on one side, as a turn of theirs began."""

    turn: int
    side: int
    card: Card | None  # None for the commander
    healths: tuple[int, ...]  # of those that are alive, from the left
    most_alive: int
    named: int  # copies, dead or alive


def read_corrections(
    boards: Sequence[Sequence[str]], story: Story, catalogue: Catalogue
) -> list[Correction]:
    """`boards` has the texts for each side. A card is named once for each copy."""
    told: dict[tuple[int, int, Card | None], list[int]] = defaultdict(list)
    for side, texts in enumerate(boards):
        with about(BOARD_OPTIONS[side]):
            for text in texts:
                turn, entries = _turn_of(text, story)
                for card, health in _entries(entries, catalogue):
                    told[turn, side, card].append(health)
    corrections = []
    for (turn, side, card), healths in told.items():
        with about(BOARD_OPTIONS[side]):
            most = _most_alive(story, turn, side, card, healths, catalogue)
        alive = tuple(health for health in healths if health != _DEAD)
        corrections.append(Correction(turn, side, card, alive, most, len(healths)))
    return corrections


def _turn_of(text: str, story: Story) -> tuple[int, str]:
    if not (found := _EARLIER.match(text)):
        return story.turn, text
    own = range(1 + story.first_mover, story.turn + 1, 2)
    if int(found[1]) not in own:
        raise InputError(
            f"turn {found[1]} is not one of yours. So far they are: {', '.join(map(str, own))}."
        )
    return int(found[1]), text[found.end() :]


def _entries(text: str, catalogue: Catalogue) -> Iterator[tuple[Card | None, int]]:
    for entry in filter(str.strip, re.split("[,;]", text)):
        name, sign, value = (part.strip() for part in entry.rpartition("="))
        if not (sign and name):
            cause = either(
                "{entry} does not say how the unit is. Write NAME=12 for its health, NAME=dead or "
                "NAME=alive.",
                "{entry} does not say how the unit is.",
                entry=quoted(entry.strip()),
            )
            raise InputError(cause)
        health = _WORDS.get(folded(value))
        if health is None:
            what = f"the health of {quoted(name)}"
            health = whole_number(what, value, 0, LARGEST_VALUE) or _DEAD
        cards = [None] if folded(name) == "commander" else cards_in([name], catalogue)
        for card in cards:
            yield (None if card is None or card.kind == terms.COMMANDER else card), health


def _most_alive(
    story: Story, turn: int, side: int, card: Card | None, healths: list[int], catalogue: Catalogue
) -> int:
    dead = healths.count(_DEAD)
    if card is None:
        if dead:
            raise InputError("once a commander has fallen, the battle is over.")
        if len(healths) > 1:
            raise InputError("the commander's health is given more than once.")
        return 1
    if len(healths) > MOST_COPIES:
        raise InputError(
            f"{quoted(card.name)} is named more often than the limit of {MOST_COPIES}."
        )
    if not dead:
        return terms.ROW
    played = played_by(story, side, turn)
    copies = sum(catalogue.chain_of(each) == catalogue.chain_of(card) for each in played)
    return max(copies, len(healths)) - dead


def played_by(story: Story, side: int, turn: int) -> tuple[Card, ...]:
    """The cards that a side had played when that turn of the player's began."""
    if side == terms.PLAYER:
        return story.played[: (turn - 1) // 2]
    return story.enemy_played[: turn // 2]
