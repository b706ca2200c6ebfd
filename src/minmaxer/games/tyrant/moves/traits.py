"""Cards as rows of numbers, so that what is learnt of one says something of its like."""

from collections.abc import Sequence

import numpy as np

from minmaxer.games.tyrant.building.filters import is_unit
from minmaxer.games.tyrant.model import Card
from minmaxer.games.tyrant.rules import skill, terms
from minmaxer.jit import Array

_DELAYS = 5
_TARGETS_OF_ALL = 3
_COST_OF_DELAY = 0.15


def prior_strength(cards: Sequence[Card]) -> Array:
    """A first guess, before any battle: large numbers and a short delay are good.

    Each card is compared with those that could take its place, in standard deviations.
    """
    logs = np.array([np.log1p(bulk_of(card)) - _COST_OF_DELAY * card.delay for card in cards])
    for members in _groups(cards):
        logs[members] = _standardised(logs[members])
    return logs


def traits(cards: Sequence[Card]) -> Array:
    """A row for each card. The first columns hold each group's `prior_strength`."""
    groups, units = _groups(cards), np.array([is_unit(card) for card in cards])
    strengths = prior_strength(cards)
    sizes = [
        [np.log1p(x) for x in (card.attack, card.health, card.id, card.rarity, card.fusion_level)]
        for card in cards
    ]
    kinds = np.zeros((len(cards), 1 + _DELAYS + len(terms.FACTIONS) + skill.COUNT))
    for row, card in zip(kinds, cards, strict=True):
        row[0] = card.kind == terms.STRUCTURE
        row[1 + min(card.delay, _DELAYS - 1)] = row[1 + _DELAYS + card.faction] = 1
        row[[-1 - each.id for each in card.skills]] = 1
    of_units = np.zeros((len(cards), len(sizes[0]) + kinds.shape[1]))
    if units.any():
        shared = kinds[units] - kinds[units].mean(axis=0)
        of_units[units] = np.hstack([0.5 * _standardised(np.array(sizes)[units]), shared])
    table = np.column_stack([*(strengths * members for members in groups), of_units])
    return np.ascontiguousarray(table[:, table.any(axis=0)])


def _groups(cards: Sequence[Card]) -> list[Array]:
    names = np.array([-1 if card.kind == terms.COMMANDER else card.role for card in cards])
    return [names == name for name in np.unique(names)]


def bulk_of(card: Card) -> float:
    skills = sum(x.x * (_TARGETS_OF_ALL if x.all else max(1, x.n)) for x in card.skills)
    return card.health + card.attack + skills / 2


def _standardised(values: Array) -> Array:
    return np.asarray((values - values.mean(axis=0)) / (values.std(axis=0) + 0.05))
