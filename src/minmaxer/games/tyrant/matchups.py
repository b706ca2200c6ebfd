"""From a player's words to a matchup."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from minmaxer.files.errors import InputError, choose, quoted
from minmaxer.files.numbers import whole_option
from minmaxer.games.tyrant.formats.catalogue import Catalogue
from minmaxer.games.tyrant.formats.decks import cards_in
from minmaxer.games.tyrant.formats.effects import EffectBook
from minmaxer.games.tyrant.formats.gauntlets import MOST_DECKS, DeckBook
from minmaxer.games.tyrant.model import MODES, Card, Deck, Matchup, Pool, Team
from minmaxer.games.tyrant.rules import terms

_MOST_TURNS = 1000
_MOST_TRIALS = 1000


@dataclass(frozen=True)
class SideWishes:
    decks: object
    order: object = None
    effects: Sequence[object] = ()
    forts: object = None
    fort_pool: object = None
    dominion: object = None
    hand: object = None


class MatchupReader:
    def __init__(self, catalogue: Catalogue, decks: DeckBook, effects: EffectBook) -> None:
        self._catalogue, self._decks, self._effects = catalogue, decks, effects

    def matchup(
        self,
        player: SideWishes,
        enemy: SideWishes,
        *,
        mode: object,
        first_mover: int | None,
        turn_limit: object,
        vip: object,
        flexible_trials: object,
        flexible_rounds: object,
    ) -> Matchup:
        ours, theirs = self._team(player), self._team(enemy)
        if len(ours.decks) * len(theirs.decks) > MOST_DECKS:
            raise InputError(f"there are more pairs of decks than the limit of {MOST_DECKS}.")
        first_enemy = theirs.decks[0][0]
        if len(theirs.decks) == 1:
            skills = theirs.effects.skills + first_enemy.effects
            theirs = replace(theirs, effects=replace(theirs.effects, skills=skills))
        elif any(deck.effects for deck, _ in theirs.decks):
            self._catalogue.warn("A raid's own effects apply only when it is the sole enemy.")

        if mode is None:
            mode = {"Raid": "raid", "Campaign": "campaign"}.get(first_enemy.category, "win")
            first_mover = terms.ENEMY if mode == "campaign" else first_mover
        mode = choose("mode", mode, MODES)
        if first_mover is None:
            first_mover = MODES[mode].first_mover or terms.PLAYER
        return Matchup(
            player=ours,
            enemy=theirs,
            mode=mode,
            first_mover=first_mover,
            turn_limit=_whole("the turn limit", turn_limit, 50, _MOST_TURNS),
            vips=frozenset(card.id for card in self._cards(vip)),
            flexible_trials=_whole("the flexible trials", flexible_trials, 20, _MOST_TRIALS),
            flexible_until=2 * _whole("the flexible rounds", flexible_rounds, 20, _MOST_TURNS, 0),
        )

    def _team(self, wishes: SideWishes) -> Team:
        forts, dominions = self._cards(wishes.forts), self._cards(wishes.dominion)
        drawn = _whole("the fortress pool", wishes.fort_pool, 0, terms.MOST_DEALT, low=0)
        if drawn > len(forts):
            raise InputError(f"{drawn} fortresses cannot be drawn from a list of {len(forts)}.")
        for card in dominions:
            if card.role != terms.DOMINION:
                raise InputError(f"{quoted(card.name)} is not a dominion.")

        def equipped(deck: Deck) -> Deck:
            deck = replace(deck, dominion=dominions[-1]) if dominions else deck
            if drawn:
                return replace(deck, pools=(*deck.pools, Pool(forts, drawn, of_fortresses=True)))
            return replace(deck, fortresses=deck.fortresses + forts)

        decks = tuple((equipped(deck), x) for deck, x in self._decks.gauntlet(str(wishes.decks)))
        hand = self._cards(wishes.hand)[: terms.MOST_DEALT]
        listed = {card.id for deck, _ in decks for card in deck.listed}
        for card in hand:
            if card.id not in listed:
                raise InputError(f"{quoted(card.name)} is in a hand, but not in that side's deck.")
        ordering = terms.ORDERINGS.index(choose("order", wishes.order or "random", terms.ORDERINGS))
        return Team(decks, ordering, hand, self._effects.effects(wishes.effects))

    def _cards(self, text: object) -> tuple[Card, ...]:
        return cards_in(text, self._catalogue)


def _whole(name: str, value: object, default: int, high: int, low: int = 1) -> int:
    return default if value is None else whole_option(name, value, low, high)
