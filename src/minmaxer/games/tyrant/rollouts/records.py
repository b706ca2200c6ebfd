"""What is known of a battle under way, as compiled code reads it."""

from typing import Annotated, NamedTuple

import numpy as np

from minmaxer.games.tyrant.rules.terms import HAND, MOST_DEALT
from minmaxer.jit import Array, Int
from minmaxer.search.chain import Rng

THE_COMMANDER = -1  # in the place of a card's index
ANY_HEALTH = 0
MOST_COPIES = 16  # of one card, that a player can tell of


class Sighting:
    """What the player saw of one card's copies on one side, as a turn of theirs began."""

    turn: Int
    side: Int
    card: Int
    most_alive: Int
    alive: Int
    healths: Annotated[Array, "i8", (MOST_COPIES,)]  # of those that are alive, from the left


class Known:
    """The cards that each side has shown. The player's end with their hand."""

    cards: Annotated[Array, "u2", (2, MOST_DEALT)]
    counts: Annotated[Array, "i8", (2,)]
    hand_size: Int
    choices: Annotated[Array, "i8", (HAND,)]  # the places in the hand of its different cards
    choice_count: Int


class Job(Rng):
    """One call's work. It is its own RNG."""

    task: Int
    since: Int  # the turn up to which each past is settled
    until: Int
    tries: Int
    first: Int  # the place in the hand of the card that a look-ahead begins with
    luck: Annotated[np.uint64, "u8"]  # the seed of the rollout under way
    traced: Int  # entries of `Scene.trace`


class Trace:
    """A feature's part in one choice of a rollout."""

    feature: Int
    slope: Annotated[float, "f8"]  # of the log of the choice's probability, by its weight
    spread: Annotated[float, "f8"]  # the variance of that slope


class Scene(NamedTuple):
    """All that a thread needs besides its battle."""

    known: Known
    sightings: Array  # by turn
    chains: Array  # for each card, a number that all its levels share
    features: Array  # scratch: a row for each card of a hand
    odds: Array  # likewise, a number each
    sums: Array  # scratch: the points of each half of the trials, for each card of a hand
    trace: Array
    kept: Array  # scratch: the seeds of one past
