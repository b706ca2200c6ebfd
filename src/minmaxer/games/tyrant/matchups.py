"""From a player's options to a matchup."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from minmaxer.files.errors import InputError, about, message_of, quoted
from minmaxer.files.messages import OptionName, say
from minmaxer.games.tyrant.formats.catalogue import MAY_BE_NEWER, Catalogue
from minmaxer.games.tyrant.formats.decks import (
    UnknownCardError,
    cards_in,
    cards_in_hash,
    unknown_cards,
)
from minmaxer.games.tyrant.formats.effects import EffectBook
from minmaxer.games.tyrant.formats.gauntlets import MOST_DECKS, DeckBook
from minmaxer.games.tyrant.model import MODES, NO_DECK, Card, Deck, Effects, Matchup, Pool, Team
from minmaxer.games.tyrant.options import DeckOptions, MatchupOptions
from minmaxer.games.tyrant.rules import terms

_MOST_UNKNOWN, _MOST_LACKING = 100, 8  # of the cards and of the decks that a message names

_Decks = Sequence[tuple[Deck, float]]


@dataclass(frozen=True)
class _Side:
    """The options of one side. Their names start with `prefix`."""

    prefix: str
    decks_option: str
    decks: str
    order: str
    effects: Mapping[str, Sequence[str]]  # by the option that gives them
    forts: str | None
    fort_pool: int | None
    dominion: str | None
    hand: str | None


class MatchupReader:
    """Looks up the cards, decks and effects that the options name."""

    def __init__(
        self, catalogue: Catalogue, decks: DeckBook, effects: EffectBook, options: MatchupOptions
    ) -> None:
        self._catalogue, self._decks, self._effects = catalogue, decks, effects
        self._options = options

    def matchup(self) -> Matchup:
        try:
            return self._matchup(self._options)
        except UnknownCardError as first:
            cause = say(
                "{first}{others} {hint}",
                first=message_of(first),
                others=self._others(first),
                hint=MAY_BE_NEWER,
            )
            raise InputError(cause, first.file, first.line, option=first.option) from None

    def _others(self, first: UnknownCardError) -> str:
        """Names the other unknown cards too, so that one try finds them all."""
        places: dict[str, str] = {}
        for side in _sides(self._options):
            for text, line in self._decks.deck_strings(side.decks):
                place = f" ({Path(line.file).name}, line {line.number})" if line else ""
                for name in unknown_cards(text, self._catalogue):
                    places.setdefault(name, place)
            for cards in filter(None, (side.forts, side.dominion, side.hand, self._options.vip)):
                for name in unknown_cards(cards, self._catalogue):
                    places.setdefault(name, "")
        others = [f"{quoted(name)}{place}" for name, place in places.items() if name != first.card]
        return f" Also unknown: {_some_of(others, _MOST_UNKNOWN)}." if others else ""

    def _matchup(self, options: MatchupOptions) -> Matchup:
        ours, theirs = map(self._team, _sides(options))
        if len(ours.decks) * len(theirs.decks) > MOST_DECKS:
            cause = f"there are more pairs of decks than the limit of {MOST_DECKS}."
            raise InputError(cause, option="enemy")
        first_enemy = theirs.decks[0][0]
        if len(theirs.decks) == 1:
            skills = theirs.effects.skills + first_enemy.effects
            theirs = replace(theirs, effects=replace(theirs.effects, skills=skills))
        elif any(deck.effects for deck, _ in theirs.decks):
            self._catalogue.warn("A raid's own effects apply only when it is the sole enemy.")

        mode = options.mode or {"Raid": "raid", "Campaign": "campaign"}.get(
            first_enemy.category, "win"
        )
        if options.surge or (options.mode is None and mode == "campaign"):
            first_mover = terms.ENEMY
        elif options.fight:
            first_mover = terms.PLAYER
        else:
            first_mover = MODES[mode].first_mover or terms.PLAYER
        return Matchup(
            player=ours,
            enemy=theirs,
            mode=mode,
            first_mover=first_mover,
            turn_limit=options.turn_limit,
            vips=frozenset(card.id for card in self._cards("vip", options.vip, _is_in(ours.decks))),
            flexible_trials=options.flexible_trials,
            flexible_until=2 * options.flexible_rounds,
            enhances_late=options.late_enhance,
        )

    def _team(self, side: _Side) -> Team:
        forts = self._cards(f"{side.prefix}forts", side.forts, lambda x: x.role == terms.FORTRESS)
        dominions = self._cards(
            f"{side.prefix}dominion", side.dominion, lambda x: x.role == terms.DOMINION
        )
        drawn = side.fort_pool or 0
        if drawn > len(forts):
            cause = f"{drawn} fortresses cannot be drawn from a list of {len(forts)}."
            raise InputError(cause, option=f"{side.prefix}forts")
        for card in dominions:
            if card.role != terms.DOMINION:
                cause = f"{quoted(card.name)} is not a dominion."
                raise InputError(cause, option=f"{side.prefix}dominion")

        def equipped(deck: Deck) -> Deck:
            deck = replace(deck, dominion=dominions[-1]) if dominions else deck
            if drawn:
                return replace(deck, pools=(*deck.pools, Pool(forts, drawn, of_fortresses=True)))
            return replace(deck, fortresses=deck.fortresses + forts)

        with about(side.decks_option):
            is_open = not (side.prefix or side.decks) and isinstance(self._options, DeckOptions)
            listed = [(NO_DECK, 1.0)] if is_open else self._decks.gauntlet(side.decks)
        decks = tuple((equipped(deck), weight) for deck, weight in listed)
        order = terms.ORDERINGS.index(side.order)
        return Team(decks, order, self._hand(side, decks), self._effects_of(side))

    def _hand(self, side: _Side, decks: _Decks) -> tuple[Card, ...]:
        """A deck that lacks a card of the hand is played without it, as in TUO."""
        option, warn = OptionName(f"{side.prefix}hand"), self._catalogue.warn
        hand = self._cards(option.name, side.hand, _is_in(decks))[: terms.MOST_DEALT]
        if hand and terms.ORDERINGS.index(side.order) == terms.EXACT:
            warn(say("{option} has no effect with exact-ordered play.", option=option))
        held = [(deck, _copies_to_draw(deck)) for deck, _ in decks] if hand else []
        is_listed = _is_in(decks)
        for card, copies in Counter(hand).items():
            if not is_listed(card) and not self._options.is_tuo:
                cause = f"{quoted(card.name)} is in a hand, but not in that side's deck."
                raise InputError(cause, option=option.name)
            lacking = [deck for deck, has in held if has[card.id] < copies]
            if not lacking:
                continue
            cards = quoted(card.name) if copies == 1 else f"{copies} of {quoted(card.name)}"
            if len(decks) == 1:
                template = "{option} has {cards}, which the deck lacks. It is played without."
            else:
                template = (
                    "{option} has {cards}, which {some} of the {all} decks lack: {names}. "
                    "They count all the same, and are played without."
                )
            names = _some_of([quoted(x.name or x.commander.name) for x in lacking], _MOST_LACKING)
            warn(
                say(
                    template,
                    option=option,
                    cards=cards,
                    some=len(lacking),
                    all=len(decks),
                    names=names,
                )
            )
        return tuple(filter(is_listed, hand))

    def _effects_of(self, side: _Side) -> Effects:
        passive, skills = dict[int, int](), Effects().skills
        for option, texts in side.effects.items():
            with about(option):
                effects = self._effects.effects(texts)
            passive, skills = {**passive, **effects.passive}, skills + effects.skills
        return Effects(passive, skills)

    def _cards(
        self, option: str, text: str | None, fits: Callable[[Card], bool]
    ) -> tuple[Card, ...]:
        """Many a misspelt name is also a hash, so one counts only if each of its cards `fits`."""
        with about(option):
            try:
                return cards_in([text or ""], self._catalogue)
            except UnknownCardError:
                cards = cards_in_hash(text or "", self._catalogue, self._options.hash)
                if cards and all(map(fits, cards)):
                    return tuple(cards)
                raise


def _is_in(decks: _Decks) -> Callable[[Card], bool]:
    listed = {card.id for deck, _ in decks for card in deck.listed}
    return lambda card: card.id in listed


def _copies_to_draw(deck: Deck) -> Counter[int]:
    pooled = [card for pool in deck.pools for card in pool.cards * pool.replicates]
    return Counter(card.id for card in (*deck.cards, *deck.fortresses, *pooled))


def _some_of(names: Sequence[str], most: int) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def _sides(options: MatchupOptions) -> tuple[_Side, _Side]:
    player = _Side(
        prefix="",
        decks_option="deck",
        decks=options.deck,
        order=options.order,
        effects={"effect": options.effect, "your_effect": options.your_effect},
        forts=options.forts,
        fort_pool=options.fort_pool,
        dominion=options.dominion,
        hand=options.hand,
    )
    enemy = _Side(
        prefix="enemy_",
        decks_option="enemy",
        decks=options.enemy,
        order=options.enemy_order,
        effects={"effect": options.effect, "enemy_effect": options.enemy_effect},
        forts=options.enemy_forts,
        fort_pool=options.enemy_fort_pool,
        dominion=options.enemy_dominion,
        hand=options.enemy_hand,
    )
    return player, enemy
