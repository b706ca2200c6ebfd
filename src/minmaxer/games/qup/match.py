"""A best-of-five match is a tree of 38 flips. One sample plays all of them."""

from typing import Annotated, NamedTuple

import numpy as np

from minmaxer.games.qup import tables as t
from minmaxer.games.qup.model import MOST_COUNTERS, PATHS
from minmaxer.games.qup.rules import begin_flip, end_flip, play_on
from minmaxer.games.qup.wiring import Flip, wire
from minmaxer.jit import Array, Int, inline, kernel, new_records
from minmaxer.search.chain import random_bits

FLIPS = len(PATHS)
MEASURES = ("q", "xp", "gold")
_STRIDE = np.uint64(0xD1342543DE82EF95)


class Branch:
    """One flip of the match tree: its result, and the score so far."""

    parent: Int  # -1 for a first flip
    won: Int
    wins: Int
    losses: Int


class FlipResult:
    """What a flip paid, which serves every branch that starts alike."""

    kind: Int  # all that a flip may know of its branch
    start: Int  # the outcome before it, or -1
    by_chance: Annotated[bool, "?"]
    counters: Annotated[Array, "f8", (MOST_COUNTERS,)]  # after it
    measures: Annotated[Array, "f8", (len(MEASURES),)]


class Match:
    """One sample of the whole match tree."""

    flip: Annotated[Flip, Flip]
    flips_played: Int
    by_chance: Annotated[bool, "?"]
    outcomes: Annotated[Array, FlipResult, (FLIPS,)]
    outcome_of: Annotated[Array, "i8", (FLIPS,)]
    used_above: Annotated[Array, "i8", (FLIPS,)]  # a bit for each outcome on the way to a branch
    measures: Annotated[Array, "f8", (len(MEASURES), FLIPS)]


class MatchTables(NamedTuple):
    """All that compiled code needs to play a match, but for the layout."""

    tables: t.Tables
    ranks: Array
    tree: Array


def new_tree(paths: list[str]) -> Array:
    tree = new_records(Branch, len(paths))
    for number, path in enumerate(paths):
        parent = paths.index(path[:-1]) if path[:-1] else -1
        tree[number] = parent, path[-1] == "W", path.count("W"), path.count("L")
    return tree


def sample_matches(
    match_tables: MatchTables, build: Array, match: Match, first: int, samples: Array
) -> None:
    wire(match_tables.tables, match_tables.ranks, build, match.flip)
    for index in range(len(samples)):
        play_tree(match_tables.tables, match_tables.tree, match, np.uint64(first + index))
        for measure in range(len(MEASURES)):
            for branch in range(len(match_tables.tree)):
                samples[index, measure, branch] = match.measures[measure, branch]


@kernel
def play_tree(tables: t.Tables, tree: Array, match: Match, number: np.uint64) -> None:
    """Each flip has random numbers of its own, so that like builds have like luck.

    Flips that start alike are played once. But a random outcome is not used twice on one way down
    the tree, where the two would not be independent.
    """
    flip = match.flip
    flip.is_sampled, match.by_chance = True, False
    match.measures[:] = 0
    share = 1 / (1 + tables.first_side - tables.last_side)
    for side in range(tables.last_side, tables.first_side + 1):
        played = 0
        for index in range(len(tree)):
            branch: Branch = tree[index]
            start = match.outcome_of[branch.parent] if branch.parent >= 0 else -1
            used = match.used_above[branch.parent] if branch.parent >= 0 else 0
            kind = (
                branch.won
                + 2 * branch.wins * tables.counts_wins
                + 8 * branch.losses * tables.counts_losses
            )
            at = played - 1
            while at >= 0 and not (
                match.outcomes[at].kind == kind and _serves(tables, match, at, start, used)
            ):
                at -= 1
            at = at if at >= 0 else played
            outcome: FlipResult = match.outcomes[at]
            if at == played:
                played += 1
                match.flips_played += 1
                flip.rng = number
                flip.rng = random_bits(flip) + _STRIDE * np.uint64(2 * index + side)
                set_flip(flip, branch, side)
                for counter in range(tables.counter_count):
                    flip.registers[t.FIRST_COUNTER + counter] = _before(
                        tables, match, start, counter
                    )
                begin_flip(tables, flip)
                play_on(tables, flip)
                outcome.measures[0] = end_flip(tables, flip)
                outcome.measures[1], outcome.measures[2] = (
                    flip.registers[t.XP],
                    flip.registers[t.GOLD],
                )
                for counter in range(tables.counter_count):
                    outcome.counters[counter] = flip.registers[t.FIRST_COUNTER + counter]
                outcome.kind, outcome.start, outcome.by_chance = kind, start, flip.random_draws > 0
                match.by_chance |= outcome.by_chance
            match.outcome_of[index], match.used_above[index] = at, used | 1 << at
            for measure in range(len(MEASURES)):
                match.measures[measure, index] += share * outcome.measures[measure]


@inline
def play_first(tables: t.Tables, tree: Array, flip: Flip, measure: int) -> float:
    """One measure of the flip that `play_tree` begins with, in a build that has no chance."""
    set_flip(flip, tree[0], tables.last_side)
    for counter in range(tables.counter_count):
        flip.registers[t.FIRST_COUNTER + counter] = tables.counters[counter].start
    begin_flip(tables, flip)
    play_on(tables, flip)
    q = end_flip(tables, flip)
    return q if measure == 0 else float(flip.registers[t.XP + measure - 1])


@inline
def set_flip(flip: Flip, branch: Branch, side: int) -> None:
    """The coin shows Q when a team on side Q wins, or one on side UP loses."""
    flip.registers[t.WON], flip.registers[t.Q_SIDE] = branch.won, branch.won == side
    flip.registers[t.WINS], flip.registers[t.LOSSES] = branch.wins, branch.losses


@inline
def _before(tables: t.Tables, match: Match, start: int, counter: int) -> float:
    return float(
        match.outcomes[start].counters[counter] if start >= 0 else tables.counters[counter].start
    )


@inline
def _serves(tables: t.Tables, match: Match, at: int, start: int, used: int) -> bool:
    outcome: FlipResult = match.outcomes[at]
    if outcome.by_chance and used >> at & 1:
        return False
    counter = 0
    while counter < tables.counter_count:
        if _before(tables, match, outcome.start, counter) != _before(tables, match, start, counter):
            return False
        counter += 1
    return True
