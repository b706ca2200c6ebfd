"""What a layout and its upgrades settle before any flip: stocks, values, targets and the order."""

from typing import Annotated

import numpy as np

from minmaxer.games.qup import tables as t
from minmaxer.games.qup.model import MOST_NODES
from minmaxer.jit import Array, Float, Int, inline, kernel, short_loop_index, whole
from minmaxer.search.chain import GOLDEN, Rng

STACK = 8192
_Nodes = Annotated[Array, "u1", (64,)]
_Stocks = Annotated[Array, "i2", (64,)]


class Row:
    """A list of nodes."""

    nodes: _Nodes
    count: Int


class Flip(Rng):
    """A flip under way. From the changing registers to the top of the stack is all of its state."""

    full: _Stocks
    empty_at_first: Int
    targets: Annotated[Array, Row, (t.MOST_AIMS,)]
    orders: Annotated[Array, Row, (4,)]  # of the nodes that fire by themselves, by win and side
    keys: Annotated[Array, "i8", (MOST_NODES,)]  # scratch for sorting
    picked: Annotated[Row, Row]

    is_sampled: Annotated[bool, "?"]  # or else each choice pauses the flip, and is then given
    choice: Int
    chance: Float  # of option 0 at a pause, or -1 if all options are equally likely
    random_draws: Int
    effort: Int
    passives: Int  # a bit for each that has acted
    was_cut_short: Annotated[bool, "?"]

    registers: Annotated[Array, "f8", (t.REGISTERS,)]
    stocks: _Stocks
    depth: Int
    stack: Annotated[Array, "i4", (STACK,)]


@kernel
def wire(tables: t.Tables, ranks: Array, build: Array, flip: Flip) -> None:
    flip.registers[t.ONE] = 1
    for node in range(tables.node_count):
        flip.full[node] = tables.nodes[node].stock
    for index in range(tables.value_count):
        value: t.Value = tables.values[index]
        if value.register:
            flip.registers[value.register] = value.levels[build[value.place]]
        else:
            flip.full[value.node] = int(value.levels[build[value.place]])
    flip.empty_at_first = 0
    for node in range(tables.node_count):
        flip.empty_at_first += build[node] != t.OFF_GRID and flip.full[node] == 0

    for index in range(tables.aim_count):
        aim: t.Aim = tables.aims[index]
        targets: Row = flip.targets[index]
        reached, found = ranks[aim.outline, max(0, whole(build[aim.node]))], 0
        # Without a branch, as the processor cannot foresee which nodes are reached.
        for node in range(tables.node_count):
            cell = whole(build[short_loop_index(node)])
            flip.picked.nodes[np.uint8(found)] = node
            found += (reached[np.uint16(max(0, cell))] | cell) >= 0
        targets.count = 0
        for at in range(found):
            node = whole(flip.picked.nodes[short_loop_index(at)])
            if aim.allowed >> node & 1:
                _insert(flip, targets, node, node if aim.is_shuffled else reached[build[node]])

    for case in range(4):
        flip.orders[case].count = 0
        for index in range(tables.starter_count):
            node = whole(tables.starters[index])
            row: t.NodeRow = tables.nodes[node]
            phase = _phase(tables, whole(row.trigger), case >= 2, case % 2 == 1)
            if phase >= 0 and (row.is_item or build[node] != t.OFF_GRID):
                place = 500 + node if row.is_item else whole(build[node])
                _insert(flip, flip.orders[case], node, 1000 * phase + place)


@inline
def key_of(tables: t.Tables, build: Array, flip: Flip, salt: int) -> np.uint64:
    """A hash of all that `wire` has settled. Builds with the same key play alike."""
    key = _hashed(np.uint64(salt), flip.empty_at_first)
    for index in range(tables.value_count):
        key = _hashed(key, build[tables.values[index].place])
    for index in range(tables.aim_count + 4):
        row: Row = flip.targets[index - 4] if index >= 4 else flip.orders[index]
        key = _hashed(key, 256 + row.count)
        for at in range(row.count):
            key = _hashed(key, row.nodes[short_loop_index(at)])
    return key


@inline
def _hashed(key: np.uint64, number: int) -> np.uint64:
    key = (key + np.uint64(number) + np.uint64(1)) * GOLDEN
    return key ^ (key >> np.uint64(32))


@inline
def _phase(tables: t.Tables, trigger: int, won: bool, q_side: bool) -> int:
    """When in a flip a node fires by itself. Below 0 if it does not."""
    if trigger == (t.LOSS if won else t.WIN):
        return -1
    if trigger == (t.ON_UP if q_side else t.ON_Q):
        return -1
    is_merged = not tables.flip_nodes_go_first and t.PASSIVE < trigger < t.END
    return t.FLIP if is_merged else trigger


@inline
def _insert(flip: Flip, row: Row, node: int, key: int) -> None:
    at = row.count
    while at and flip.keys[at - 1] > key:
        flip.keys[at], row.nodes[at] = flip.keys[at - 1], row.nodes[at - 1]
        at -= 1
    flip.keys[at], row.nodes[at] = key, node
    row.count += 1
