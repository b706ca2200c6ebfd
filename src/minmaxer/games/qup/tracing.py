"""Plays flips interpreted, to tell each firing and to count who fires whom."""

from collections import Counter
from typing import Any

import numpy as np

from minmaxer.games.qup import tables as t
from minmaxer.games.qup.assembling import assemble
from minmaxer.games.qup.match import new_tree, set_flip
from minmaxer.games.qup.model import PATHS, Build
from minmaxer.games.qup.rules import begin_flip, end_flip, play_on
from minmaxer.games.qup.wiring import Flip, wire
from minmaxer.jit import new_record
from minmaxer.jit.tracing import listener

_MOST_LINES = 5000


class _EnoughError(Exception):
    """Ends a trace that has reached its limit."""


class Tracer:
    """Plays flips interpreted, and writes down each firing."""

    def __init__(self, build: Build, seed: int) -> None:
        self.lines: list[str] = []
        self.firings: Counter[tuple[int, int]] = Counter()  # by source and target
        self._build, self._flip = build, new_record(Flip)
        self._tables, ranks = assemble(build)
        self._tables.spent_stays_spent = False  # so that wasted firings are told too
        wire(self._tables, ranks, t.array_of(build), self._flip)
        self._flip.is_sampled, self._flip.rng = True, np.uint64(seed)
        self._shown: dict[str, float] = {}

    def play(self, flips: str, side: int) -> None:
        token = listener.set(self._hear)
        try:
            with np.errstate(over="ignore"):
                self._play(flips, side)
        except _EnoughError:
            self.lines.append(f"The trace stops at its limit of {_MOST_LINES:,} lines.")
        finally:
            listener.reset(token)

    def _play(self, flips: str, side: int) -> None:
        tables, flip, tree = self._tables, self._flip, new_tree(PATHS)
        flip.registers[t.FIRST_COUNTER :] = tables.counters["start"]
        for number, letter in enumerate(flips, 1):
            set_flip(flip, tree[PATHS.index(flips[:number])], side)
            begin_flip(tables, flip)
            self._shown = {}
            self.lines.append(
                f"Flip {number}, {'won' if letter == 'W' else 'lost'}: {self._changes()}"
            )
            play_on(tables, flip)
            self.lines.append(f"  Q x mult = {end_flip(tables, flip):,.10g}")

    def _hear(self, message: str, *values: Any) -> None:
        names = [node.name for node in self._build.nodes]
        if len(self.lines) >= _MOST_LINES:
            raise _EnoughError
        if message == "acts":
            self.lines.append(f"  {names[values[0]]} ({self._flip.stocks[values[0]]} left)")
        elif message == "spent":
            self.lines.append(f"  {names[values[0]]} has no stock left")
        elif message == "aims" and values[3]:
            step, nodes, first, wanted, amount = values
            targets = nodes[first : first + wanted]
            told = ", ".join(names[target] for target in targets)
            if step.action == t.FIRE:
                self.firings.update({(int(step.node), int(x)): int(amount) for x in targets})
                told = f"fires {told} {amount:g} times" if amount > 1 else f"fires {told}"
            else:
                told = f"{'adds' if step.action == t.GIVE else 'restores'} {amount:g} stock: {told}"
            self.lines.append(f"    {names[step.node]} {told}")
        elif changes := self._changes():
            self.lines.append(f"    {changes}")

    def _changes(self) -> str:
        registers = self._flip.registers.tolist()
        now = dict(zip(("Q", "mult", "xp", "gold"), registers[t.Q :], strict=False))
        now |= zip(self._build.catalogue.counters, registers[t.FIRST_COUNTER :], strict=False)
        before, self._shown = self._shown, now
        return ", ".join(f"{name} {x:,.10g}" for name, x in now.items() if x != before.get(name, 0))
