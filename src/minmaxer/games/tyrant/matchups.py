"""From a player's options to a matchup."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from minmaxer.files.errors import InputError, about, quoted
from minmaxer.games.tyrant.formats.catalogue import Catalogue
from minmaxer.games.tyrant.formats.decks import cards_in
from minmaxer.games.tyrant.formats.effects import EffectBook
from minmaxer.games.tyrant.formats.gauntlets import MOST_DECKS, DeckBook
from minmaxer.games.tyrant.model import MODES, Card, Deck, Effects, Matchup, Pool, Team
from minmaxer.games.tyrant.options import MatchupOptions
from minmaxer.games.tyrant.rules import terms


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

    def __init__(self, catalogue: Catalogue, decks: DeckBook, effects: EffectBook) -> None:
        self._catalogue, self._decks, self._effects = catalogue, decks, effects

    def matchup(self, options: MatchupOptions) -> Matchup:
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
            vips=frozenset(card.id for card in self._cards("vip", options.vip)),
            flexible_trials=options.flexible_trials,
            flexible_until=2 * options.flexible_rounds,
        )

    def _team(self, side: _Side) -> Team:
        forts = self._cards(f"{side.prefix}forts", side.forts)
        dominions = self._cards(f"{side.prefix}dominion", side.dominion)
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
            decks = tuple((equipped(deck), x) for deck, x in self._decks.gauntlet(side.decks))
        hand = self._cards(f"{side.prefix}hand", side.hand)[: terms.MOST_DEALT]
        listed = {card.id for deck, _ in decks for card in deck.listed}
        for card in hand:
            if card.id not in listed:
                cause = f"{quoted(card.name)} is in a hand, but not in that side's deck."
                raise InputError(cause, option=f"{side.prefix}hand")
        return Team(decks, terms.ORDERINGS.index(side.order), hand, self._effects_of(side))

    def _effects_of(self, side: _Side) -> Effects:
        passive, skills = dict[int, int](), Effects().skills
        for option, texts in side.effects.items():
            with about(option):
                effects = self._effects.effects(texts)
            passive, skills = {**passive, **effects.passive}, skills + effects.skills
        return Effects(passive, skills)

    def _cards(self, option: str, text: str | None) -> tuple[Card, ...]:
        with about(option):
            return cards_in([text or ""], self._catalogue)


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
