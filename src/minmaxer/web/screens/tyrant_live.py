"""A battle under way on the page: what the player has entered, what to ask next, and the advice."""

from dataclasses import replace
from typing import Any, Literal

import msgspec
from msgspec import Struct

from minmaxer.api.commands import read_command
from minmaxer.files.messages import Wording, worded
from minmaxer.games.tyrant.command import GAME
from minmaxer.games.tyrant.model import Card
from minmaxer.games.tyrant.options import NextOptions
from minmaxer.games.tyrant.picture.next_report import (
    gap_words,
    headline_of,
    interval_words,
    worth_words,
)
from minmaxer.games.tyrant.playing.boards import Standing
from minmaxer.games.tyrant.playing.enemies import likely_cards
from minmaxer.games.tyrant.playing.story import Story, read_story
from minmaxer.games.tyrant.playing.task import NextCard, setting_of
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.setting import Setting
from minmaxer.options.structs import declared
from minmaxer.web.screens.base import Call, Context
from minmaxer.web.screens.tyrant_cards import CardView, card_view

_MOST_OFFERED, _MOST_DECKS = 12, 5


class Corrected(Struct):
    """What the player saw of one card's copies: for each its health, `alive` or `dead`."""

    turn: int
    side: Literal[0, 1]
    card: str
    copies: list[str]


class LiveBattle(Struct):
    """The battle so far. The history stores it, so fields may only be added."""

    first: Literal["", "you", "enemy"] = ""  # to move. By default, as the mode has it
    hand: list[str] = []
    played: list[str] = []
    enemy_played: list[str] = []
    enemy_commander: str = ""
    enemy_is_out: bool = False  # of cards
    corrections: list[Corrected] = []


class UnitView(Struct):
    """A unit on the likely board."""

    name: str  # as a correction names it
    card: CardView
    health: int
    health_range: tuple[int, int]
    attack: int
    delay: int


class SideView(Struct):
    """One side of that board."""

    units: list[UnitView]
    fallen: list[str]


class HandCard(Struct):
    """What a card of the hand is worth."""

    name: str
    worth: str
    sureness: str


class LiveView(Struct):
    """What the page shows of a battle under way."""

    turn: int
    enemy_moves_first: bool
    commanders: list[str]  # that the enemy may have
    enemy_cards: list[str] | None  # the likeliest, if the enemy's last card has yet to be entered
    undrawn: list[str]  # if a card has yet to be drawn
    entered: int = 0  # the cards of both sides that this is the answer to
    enemy_is_out: bool = False  # it is taken to have no cards left
    is_compiling: bool = False
    headline: str = ""
    choices: list[HandCard] = []
    enemies: list[tuple[str, float]] = []
    sides: list[SideView] = []
    board_probability: float = 0
    notes: list[str] = []


def live_view(stored: Any, call: Call, wording: Wording, context: Context) -> LiveView:
    """`call` is that of a score."""
    battle = msgspec.convert(stored or {}, LiveBattle)
    with call.sandbox(context).in_use():
        options = read_command(GAME, NextOptions, "next", call.inputs, _options(battle, call))
        setting = setting_of(options)
    story = read_story(setting, options)
    view = _questions(battle, story, setting)
    view.entered = len(battle.played) + len(battle.enemy_played)
    view.enemy_is_out = view.enemy_cards is None and len(story.enemy_played) < story.enemy_turns
    if view.enemy_cards is not None or not (story.hand or story.undrawn):
        return view
    if not context.is_compiled:
        view.is_compiling = True
        return view

    task = NextCard(setting, replace(options, hand=None) if view.undrawn else options)
    thoughts, mode, written = task.think(None), setting.matchup.mode, setting.catalogue.written
    view.headline = headline_of(thoughts.choices, mode) if thoughts.choices else ""
    view.choices = [
        HandCard(
            written(each.card),
            worth_words(each.score.value, mode),
            ", ".join(filter(None, [interval_words(each), gap_words(each, only_ties=True)])),
        )
        for each in thoughts.choices
    ]
    view.enemies, board = thoughts.enemies[:_MOST_DECKS], thoughts.board
    view.sides = [
        SideView(
            [_unit_view(each, written(each.card)) for each in units], list(map(written, fallen))
        )
        for units, fallen in zip(board.sides, board.fallen, strict=True)
    ]
    view.board_probability = board.probability
    view.notes = [worded(note, wording) for note in thoughts.notes]
    return view


def _options(battle: LiveBattle, call: Call) -> dict[str, object]:
    options = {x: y for x, y in call.options.items() if x in declared(NextOptions)}
    if battle.first:
        options |= {"surge": battle.first == "enemy", "fight": battle.first == "you"}
    for side, name in enumerate(("board", "enemy_board")):
        options[name] = [
            f"turn {each.turn}: {', '.join(f'{each.card}={told}' for told in each.copies)}"
            for each in battle.corrections
            if each.side == side
        ]
    cards = ("hand", "played", "enemy_played", "enemy_commander")
    return options | {name: getattr(battle, name) for name in cards}


def _questions(battle: LiveBattle, story: Story, setting: Setting) -> LiveView:
    enemy, catalogue = setting.matchup.enemy, setting.catalogue

    def names(cards: list[Card]) -> list[str]:
        return list(dict.fromkeys(map(catalogue.written, cards)))

    likely = None
    if len(story.enemy_played) < story.enemy_turns and not battle.enemy_is_out:
        likely = names(likely_cards(enemy, story, catalogue))[:_MOST_OFFERED] or None
    by_weight = sorted(enemy.decks, key=lambda each: -each[1])
    leaders = [
        catalogue.levels_from(deck.commander)[-1] if deck.upgrade_points else deck.commander
        for deck, _ in by_weight
    ]
    undrawn = sorted(names(story.undrawn)) if len(story.hand) < terms.HAND else []
    is_over = not (story.hand or story.undrawn)
    moves_first = story.first_mover == terms.ENEMY
    commanders = names(leaders)[:_MOST_OFFERED]
    return LiveView(story.turn, moves_first, commanders, None if is_over else likely, undrawn)


def _unit_view(unit: Standing, written: str) -> UnitView:
    name = "commander" if unit.card.kind == terms.COMMANDER else written
    view = card_view(unit.card)
    return UnitView(name, view, unit.health, unit.health_range, unit.attack, unit.delay)
