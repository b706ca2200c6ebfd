"""Which deck the enemy may have, given the cards that it has shown."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from minmaxer.files.errors import InputError
from minmaxer.games.tyrant.formats.catalogue import Catalogue
from minmaxer.games.tyrant.model import Card, Deck, Team
from minmaxer.games.tyrant.playing.story import Story, stands_for
from minmaxer.games.tyrant.rules import terms

UNLISTED = "A deck that is not in the gauntlet"
_MADE_UP = 48  # decks, to stand for one that is not listed
_LIKENESS = 3.0  # each shown card that a listed deck has makes its other cards so much likelier


@dataclass(frozen=True)
class Enemy:
    """A deck that fits all that the enemy has shown."""

    deck: Deck
    probability: float
    played: tuple[Card, ...]  # at the deck's own levels

    @property
    def appearance(self) -> Hashable:
        """Equal for decks that have played just alike so far, given the same luck."""
        deck = self.deck
        if deck.upgrade_points or any(not pool.of_fortresses for pool in deck.pools):
            return id(deck)
        return replace(deck, name="", number=0, cards=self.played, locked=()), len(deck.cards)


def possible_enemies(
    team: Team, story: Story, catalogue: Catalogue, rng: np.random.Generator
) -> list[Enemy]:
    """By Bayes' rule, from the gauntlet's weights. If none fits, decks that are made up to fit."""
    played = len(story.enemy_played)
    if played > story.enemy_turns:
        raise InputError(story.miscount(), option="enemy_played")
    fitting = _fitting(team, story, catalogue)
    if played < story.enemy_turns:  # so it has run out of cards
        fitting = [each for each in fitting if size_of(each.deck) == played]
        if not fitting and played < min(size_of(deck) for deck, _ in team.decks):
            raise InputError(story.miscount(), option="enemy_played")
    if not fitting:
        return _made_up(team, story, catalogue, rng)
    total = math.fsum(each.probability for each in fitting)
    return [replace(each, probability=each.probability / total) for each in fitting]


def likely_cards(team: Team, story: Story, catalogue: Catalogue) -> list[Card]:
    """Those that the enemy may play next, the likeliest first: none, if it has run out."""
    fitting, odds = _fitting(team, story, catalogue), defaultdict[Card, float](float)
    for enemy in fitting or [Enemy(deck, weight, ()) for deck, weight in team.decks]:
        played = list(enemy.played)
        for card, share in cards_of(enemy.deck) if len(played) < size_of(enemy.deck) else ():
            if card in played:
                played.remove(card)
            else:
                shown = catalogue.levels_from(card)[-1] if enemy.deck.upgrade_points else card
                odds[shown] += enemy.probability * share
    return sorted(odds, key=lambda card: -odds[card])


def _fitting(team: Team, story: Story, catalogue: Catalogue) -> list[Enemy]:
    """Their probabilities do not yet add up to 1."""
    found = [_weighed(deck, x, team.ordering, story, catalogue) for deck, x in team.decks]
    return [each for each in found if each and each.probability]


def size_of(deck: Deck) -> int:
    drawn = (pool.amount * pool.replicates for pool in deck.pools if not pool.of_fortresses)
    return len(deck.cards) + sum(drawn)


def cards_of(deck: Deck) -> list[tuple[Card, float]]:
    """Each copy that may be dealt, with the chance that it is."""
    cards = [(card, 1.0) for card in deck.cards]
    for pool in deck.pools:
        if pool.cards and not pool.of_fortresses:
            cards += [(x, pool.amount / len(pool.cards)) for x in pool.cards] * pool.replicates
    return cards


def _matches(typed: Card, card: Card | None, deck: Deck, catalogue: Catalogue) -> bool:
    if card is None:
        return False
    if deck.upgrade_points:
        return typed in catalogue.levels_from(card) or stands_for(typed, card, catalogue)
    return stands_for(typed, card, catalogue)


def _weighed(
    deck: Deck, weight: float, ordering: int, story: Story, catalogue: Catalogue
) -> Enemy | None:
    """Its weight times the chance that it would have shown just these cards."""
    leaders = (story.enemy_commander, deck.commander), (story.enemy_dominion, deck.dominion)
    if any(typed and not _matches(typed, own, deck, catalogue) for typed, own in leaders):
        return None
    left, size, played, chance = cards_of(deck), size_of(deck), list[Card](), 1.0
    for typed in story.enemy_played:
        copies = [each for each in left if _matches(typed, each[0], deck, catalogue)]
        if not copies or len(played) == size:
            return None
        chance *= sum(share for _, share in copies) / (size - len(played))
        taken = next((each for each in copies if each[0] == typed), copies[0])
        left.remove(taken)
        played.append(taken[0])
    if size == len(deck.cards) and ordering == terms.EXACT:
        chance = float(list(deck.cards[: len(played)]) == played)
    elif size == len(deck.cards) and ordering == terms.ORDERED:
        chance = _chance_in_order([card.id for card in deck.cards], [card.id for card in played])
    return Enemy(deck, weight * chance, tuple(played))


def _chance_in_order(listed: Sequence[int], played: Sequence[int]) -> float:
    """That ordered play begins so. It follows each hand that the enemy may hold."""
    unplayed, hands = list(listed), {tuple[int, ...](): 1.0}
    for card in played:
        while len(next(iter(hands))) < min(terms.HAND, len(unplayed)):
            drawn: dict[tuple[int, ...], float] = defaultdict(float)
            for hand, chance in hands.items():
                pile = Counter(unplayed) - Counter(hand)
                for each, copies in pile.items():
                    drawn[tuple(sorted((*hand, each)))] += chance * copies / pile.total()
            hands = drawn
        hands = {
            (*hand[: hand.index(card)], *hand[hand.index(card) + 1 :]): chance
            for hand, chance in hands.items()
            if min(hand, key=unplayed.index) == card
        }
        if not hands:
            return 0.0
        unplayed.remove(card)
    return math.fsum(hands.values())


def _made_up(
    team: Team, story: Story, catalogue: Catalogue, rng: np.random.Generator
) -> list[Enemy]:
    """The unseen cards come from the gauntlet, most of them from the decks that are most alike."""
    decks = [deck for deck, _ in team.decks]
    leaders = filter(None, (story.enemy_commander, story.enemy_dominion))
    shown = {catalogue.chain_of(card) for card in (*leaders, *story.enemy_played)}
    alike = [len(shown & set(map(catalogue.chain_of, deck.listed))) for deck in decks]
    weights = np.array([x for _, x in team.decks]) * _LIKENESS ** np.array(alike)
    weights /= weights.sum()
    cards, shares = list[Card](), list[float]()
    for deck, weight in zip(decks, weights, strict=True):
        for card, share in cards_of(deck):
            cards.append(_at_mean_level(card, deck, catalogue))
            shares.append(weight * share / size_of(deck))

    enemies, played = [], story.enemy_played
    for model in (decks[each] for each in rng.choice(len(decks), _MADE_UP, p=weights)):
        unseen = size_of(model) - len(played) if len(played) == story.enemy_turns else 0
        drawn = (
            rng.choice(len(cards), unseen, p=np.divide(shares, sum(shares))) if unseen > 0 else ()
        )
        deck = replace(
            model,
            name=UNLISTED,
            commander=story.enemy_commander or _at_mean_level(model.commander, model, catalogue),
            dominion=story.enemy_dominion or model.dominion,
            cards=(*played, *(cards[each] for each in drawn)),
            pools=tuple(pool for pool in model.pools if pool.of_fortresses),
            upgrade_points=0,
        )
        enemies.append(Enemy(deck, 1 / _MADE_UP, played))
    return enemies


def _at_mean_level(card: Card, deck: Deck, catalogue: Catalogue) -> Card:
    """A mission below its top level raises its cards at random."""
    if not deck.upgrade_points:
        return card
    levels = catalogue.levels_from(card)
    return levels[
        round((len(levels) - 1) * min(1, deck.upgrade_points / max(1, deck.upgrade_room)))
    ]
