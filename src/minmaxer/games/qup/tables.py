"""A build's nodes as a small program that the compiled flip runs. So new data needs no compile."""

from dataclasses import replace
from typing import Annotated, NamedTuple

import numpy as np

from minmaxer.games.qup.model import MOST_COUNTERS, MOST_NODES, Build
from minmaxer.jit import Array, Float, Int

# Registers: a 1, the acting node's stock, the tracks' values, and those that a flip changes.
ONE, OWN_STOCK, FIRST_VALUE, FIRST_CHANGING = 0, 1, 2, 160
Q, MULT, XP, GOLD, PREVENTED, DEPLETED, ACTIVATIONS = range(FIRST_CHANGING, FIRST_CHANGING + 7)
WON, Q_SIDE, WINS, LOSSES, FIRST_COUNTER = range(ACTIVATIONS + 1, ACTIVATIONS + 6)
REGISTERS = FIRST_COUNTER + MOST_COUNTERS

ADD, MULTIPLY, REDUCE, ABOVE, AT_LEAST, ZERO, NOT_ZERO, CHANCE, FIRE, GIVE, RESTORE = range(11)
ALL, FIRST, RANDOM, MOST_STOCK = range(4)
PASSIVE, FLIP, WIN, LOSS, ON_Q, ON_UP, END, TRIGGERED = range(8)
NEVER, EACH_FLIP, AFTER_WIN, AFTER_LOSS = range(4)
OFF_GRID, NO_STEP = -1, 0
MOST_AIMS = 128
LONGEST_BUILD = MOST_NODES + FIRST_CHANGING  # a cell for each node, and a level for each track

MOST_STEPS, MOST_TERMS, MOST_SHAPES = 2048, 4096, 24
_Index = Annotated[int, "u2"]
_Flag = Annotated[bool, "?"]


class Term:
    """A factor times three registers."""

    factor: Float
    first: _Index
    second: _Index
    third: _Index


class Sum:
    """A formula: a constant plus some terms."""

    constant: Float
    start: _Index  # its other terms
    end: _Index
    floor_divisor: Float


class Step:
    """One instruction of the program: an effect, or a test before one."""

    amount: Annotated[Sum, Sum]
    rounds: Annotated[Sum, Sum]
    action: _Index
    register: _Index
    node: _Index
    following: _Index
    otherwise: _Index  # where a test that fails goes on
    aim: _Index
    pick: _Index
    count: _Index
    is_repeated: _Flag
    times: _Index  # that it fires each target


class Aim:
    """The nodes among which a step picks."""

    node: Int
    outline: Int  # in `Program.ranks`
    allowed: Int  # a bit for each node
    is_shuffled: _Flag  # the step picks at random, so their order does not count


class NodeRow:
    """A node, as compiled code reads it."""

    first_step: _Index
    trigger: _Index
    stock: Int
    on_grid: Float  # 0 for an item, which is never depleted
    is_item: _Flag
    is_fixed: _Flag


class Value:
    """One list of a track."""

    place: Int  # of its level in a build
    register: Int  # or 0 for the stock of `node`
    node: Int
    levels: Annotated[Array, "f8", (50,)]


class CounterRow:
    """A counter, as compiled code reads it."""

    start: Float
    on_win: Float
    on_loss: Float
    reset: Int


class Tables:
    """The program of all of a build's nodes."""

    qdown: Float
    node_count: Int
    aim_count: Int
    value_count: Int
    counter_count: Int
    starter_count: Int
    first_side: Int  # 1 if the team may be on side Q
    last_side: Int  # 0 if it may be on side UP
    counts_wins: _Flag  # some formula names them
    counts_losses: _Flag
    reads_stock: _Flag
    spent_stays_spent: _Flag  # no stock can rise, so a firing that would find none is skipped
    reductions_are_gains: _Flag
    flip_nodes_go_first: _Flag
    passives_act_once: _Flag  # a flip in which one acts again is cut short
    nodes: Annotated[Array, NodeRow, (MOST_NODES,)]
    starters: Annotated[Array, "u1", (MOST_NODES,)]  # the nodes that fire by themselves
    counters: Annotated[Array, CounterRow, (MOST_COUNTERS,)]
    steps: Annotated[Array, Step, (MOST_STEPS,)]
    terms: Annotated[Array, Term, (MOST_TERMS,)]
    aims: Annotated[Array, Aim, (MOST_AIMS,)]
    values: Annotated[Array, Value, (FIRST_CHANGING,)]


class Program(NamedTuple):
    """The tables, and which cells each shape reaches."""

    tables: Tables
    ranks: Array  # `grid.ranks` of each shape in use. The first is the neighbours


def array_of(build: Build) -> Array:
    """Each node's cell, then each track's level."""
    cells = (build.cell_of(node) for node in build.nodes)
    levels = (build.upgrades.get(node.name) or [0] * len(node.tracks) for node in build.nodes)
    flat = [x for each in levels for x in each]
    return np.array([*(OFF_GRID if cell is None else cell for cell in cells), *flat], np.int16)


def changed_to(build: Build, array: Array) -> Build:
    pairs = zip(build.nodes, array.tolist(), strict=False)
    layout = {node.name: cell for node, cell in pairs if node.cell is None and cell != OFF_GRID}
    levels = iter(array[len(build.nodes) :].tolist())
    upgrades = {node.name: tuple(next(levels) for _ in node.tracks) for node in build.nodes}
    return replace(build, layout=layout, upgrades={x: y for x, y in upgrades.items() if any(y)})
