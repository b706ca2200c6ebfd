"""The board that the player most likely has before them."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from minmaxer.games.tyrant.model import Card
from minmaxer.games.tyrant.playing.filtering import Posterior, drawn
from minmaxer.games.tyrant.playing.replayer import Call, Replayer
from minmaxer.games.tyrant.rollouts.entry import REPLAY
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.rules.state import COMMANDERS, Battle
from minmaxer.jit import Array

_HEALTH = 2  # its column in `_units_of`, after the card and the side
_RARE = 5  # percent of the boards may lie beyond each end of a range of health


@dataclass(frozen=True)
class Standing:
    """A unit on the board."""

    card: Card
    health: int
    most_health: int
    attack: int
    delay: int
    health_range: tuple[int, int]  # on the boards that have the same units


@dataclass(frozen=True)
class Board:
    """Each side's commander, then its structures, then its assaults from the left."""

    sides: tuple[list[Standing], list[Standing]]
    fallen: tuple[list[Card], list[Card]]  # of the cards that were played, and the dominions
    probability: float  # that just these units are alive


def likely_board(
    replayer: Replayer, posterior: Posterior, rng: np.random.Generator, looks: int
) -> Board:
    """Of the boards with the commonest units, the one that is nearest to the others.

    It `looks` at so many pasts.
    """
    rows, results = drawn(posterior.weights, looks, rng), np.zeros((1, 1))
    alike: dict[bytes, list[tuple[Array, int]]] = defaultdict(list)
    for row in rows:
        past = posterior.pasts[row : row + 1]
        units = _units_of(replayer(Call(REPLAY, past, 0, replayer.story.turn), results))
        alike[units[:, :_HEALTH].tobytes()].append((units, past.enemies[0]))
    commonest = max(alike.values(), key=len)
    healths = np.array([units[:, _HEALTH] for units, _ in commonest])
    units, enemy = commonest[abs(healths - np.median(healths, axis=0)).sum(axis=1).argmin()]
    lows, highs = np.percentile(healths, [_RARE, 100 - _RARE], axis=0, method="nearest").tolist()
    sides: tuple[list[Standing], list[Standing]] = [], []
    for unit, low, high in zip(units.tolist(), lows, highs, strict=True):
        card, side, health, most_health, attack, delay = unit
        reach = min(low, health), max(high, health)
        sides[side].append(
            Standing(replayer.cards[card], health, most_health, attack, delay, reach)
        )
    story, faced = replayer.story, replayer.enemies[enemy]
    ours = _fallen([story.deck.dominion, *story.played], sides[terms.PLAYER], replayer)
    theirs = _fallen([faced.deck.dominion, *faced.played], sides[terms.ENEMY], replayer)
    return Board(sides, (ours, theirs), len(commonest) / len(rows))


def _fallen(entered: list[Card | None], standing: list[Standing], replayer: Replayer) -> list[Card]:
    chain_of, fallen = replayer.catalogue.chain_of, []
    alive = Counter(chain_of(each.card) for each in standing)
    for card in filter(None, reversed(entered)):
        alive[chain_of(card)] -= 1
        if alive[chain_of(card)] < 0:
            fallen.append(card)
    return fallen[::-1]


def _units_of(battle: Battle) -> Array:
    counts, places = np.asarray(battle.sides)["counts"].tolist(), list[int]()
    for side in range(2):
        places.append(COMMANDERS + side)
        for kind in (terms.STRUCTURE, terms.ASSAULT):
            first = (2 * side + kind) * terms.ROW
            places += range(first, first + counts[side][kind])
    units = np.asarray(battle.units).take(places)
    units = units[units["health"] > 0]
    # As `attack_of`, for all units at once: this runs for thousands of boards in each second.
    gained = np.maximum(0, units["attack_bonus"] - units["subdued"]) + units["attack_change"]
    attack = np.maximum(0, units["base_attack"] + gained - units["corrosion_loss"])
    fields = [units[name] for name in ("card", "side", "health", "most_health")]
    return np.column_stack([*fields, attack, units["delay"]])
