"""Exact expectations: every option of every choice is followed, and equal states are merged."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np

from minmaxer.games.qup import tables as t
from minmaxer.games.qup.match import MEASURES, MatchTables, set_flip
from minmaxer.games.qup.model import PATHS
from minmaxer.games.qup.rules import begin_flip, end_flip, play_on
from minmaxer.games.qup.wiring import Flip, wire
from minmaxer.jit import Array, Entry, new_records

MOST_STATES_IN_A_FLIP, MOST_STATES = 60_000, 300_000
_STATES_TO_A_LOOK = 256  # at whether it must end
_WIRE, _BEGIN = -2, -1  # orders. Any other is the option to take
_ORDER, _DEPTH, _CHANCE, _Q = range(4)

Counters: TypeAlias = tuple[float, ...]
Spread: TypeAlias = dict[Counters, float]  # each with its probability


class _Ends(NamedTuple):
    """How a flip can end."""

    means: Array
    counters: Spread
    payouts: set[float]


class _Holders(NamedTuple):
    """Records in arrays of one, which take far less time to pass to compiled code."""

    tables: Array
    flips: Array
    ranks: Array


def _act(holders: _Holders, build: Array, post: Array) -> int:
    """Plays to the next choice, and returns its options.

    Python reads and writes `post`, as a record's fields would take longer than all the rest.
    """
    tables, flip = holders.tables[0], holders.flips[0]
    if post[_ORDER] == _WIRE:
        wire(tables, holders.ranks, build, flip)
        return 0
    flip.choice, flip.effort = int(post[_ORDER]), int(flip.registers[t.ACTIVATIONS])
    if post[_ORDER] == _BEGIN:
        begin_flip(tables, flip)
    options = play_on(tables, flip)
    post[_DEPTH], post[_CHANCE] = flip.depth, flip.chance
    post[_Q] = 0.0 if options else end_flip(tables, flip)
    return options


class Enumerator:
    """Works out a flip's exact means, by following every random choice in it.

    It gives up past its limits, or when `must_end` says so.
    """

    def __init__(
        self, match_tables: MatchTables, build: Array, must_end: Callable[[], bool] = lambda: False
    ) -> None:
        self._must_end = must_end
        records, self._post = new_records(Flip, 1), np.full(4, float(_WIRE))
        self._match_tables, self.flip = match_tables, records[0]
        tables = new_records(t.Tables, 1)
        tables[0] = match_tables.tables
        self._act = Entry(_act, _Holders(tables, records, match_tables.ranks), build, self._post)
        self._bytes = records.view(np.uint8).data
        offsets = {name: field[1] for name, field in (records.dtype.fields or {}).items()}
        self._state_start, self._stack = (
            offsets["registers"] + 8 * t.FIRST_CHANGING,
            offsets["stack"],
        )
        self._flips: dict[object, _Ends | None] = {}
        self.payouts = defaultdict[str, set[float]](set)  # each Q that a flip was found to pay
        self.states = 0
        self._act()

    def means(self, first: str, and_the_rest: bool = True) -> dict[str, Array]:
        """The mean measures of each flip that is within the limits, those along `first` first."""
        tables = self._match_tables.tables
        paths = sorted(PATHS, key=lambda path: not first.startswith(path))
        paths = paths if and_the_rest else paths[: len(first)]
        sides = [self._means(paths, x) for x in range(tables.last_side, tables.first_side + 1)]
        return {x: np.mean([side[x] for side in sides], 0) for x in sides[0] if x in sides[-1]}

    def _means(self, paths: list[str], side: int) -> dict[str, Array]:
        tables, means = self._match_tables.tables, {}
        spreads = {"": {tuple(tables.counters["start"][: tables.counter_count].tolist()): 1.0}}
        for path in (path for path in paths if path[:-1] in spreads):
            mean, after = np.zeros(len(MEASURES)), defaultdict[Counters, float](float)
            for counters, share in spreads[path[:-1]].items():
                wins, losses = (
                    path.count("W") * tables.counts_wins,
                    path.count("L") * tables.counts_losses,
                )
                key = (path[-1], side, wins, losses, counters)
                if key not in self._flips:
                    self._flips[key] = self._flip(path, side, counters)
                if (known := self._flips[key]) is None:
                    break
                mean += share * known.means
                self.payouts[path] |= known.payouts
                for each, chance in known.counters.items():
                    after[each] += share * chance
            else:
                means[path], spreads[path] = mean, after
        return means

    def _flip(self, path: str, side: int, counters: Counters) -> _Ends | None:
        memory, start, post = self._bytes, self._state_start, cast(Any, self._post.data)
        held = slice(t.FIRST_COUNTER, t.FIRST_COUNTER + len(counters))
        set_flip(self.flip, self._match_tables.tree[PATHS.index(path)], side)
        self.flip.registers[held], post[_ORDER] = counters, _BEGIN
        registers = cast(Any, self.flip.registers.data)
        ends, after = defaultdict[Counters, float](float), defaultdict[Counters, float](float)
        # States wait by their number of activations, so that equal ones meet before they branch.
        waiting = defaultdict[float, dict[tuple[bytes, int, float], float]](dict)

        def follow(share: float) -> None:
            if options := self._act():
                state = (
                    bytes(memory[start : self._stack + 4 * int(post[_DEPTH])]),
                    options,
                    post[_CHANCE],
                )
                level = waiting[registers[t.ACTIVATIONS]]
                level[state] = level.get(state, 0) + share
            else:
                ends[post[_Q], registers[t.XP], registers[t.GOLD]] += share
                after[tuple(registers[held].tolist())] += share

        follow(1)
        most = min(MOST_STATES, self.states + MOST_STATES_IN_A_FLIP)
        while waiting:
            for (state, options, chance), share in waiting.pop(min(waiting)).items():
                self.states += options
                if self.states % _STATES_TO_A_LOOK < options and self._must_end():
                    self.states = MOST_STATES  # so that no other flip is tried
                    return None
                if self.states > most:
                    self.states = min(self.states, most)
                    return None
                for choice in range(options):
                    memory[start : start + len(state)] = state
                    post[_ORDER] = choice
                    follow(share / options if chance < 0 else share * (chance, 1 - chance)[choice])
        means = np.array(list(ends.values())) @ np.array(list(ends))
        return _Ends(means, after, {q for q, _, _ in ends})
