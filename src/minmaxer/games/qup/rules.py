"""One coin flip. Pending activations are on a stack in its state, so it can pause at any choice.

An entry from 0 up is a node to fire. One below 0 is a step to go on with, and its repeats left.
"""

import numpy as np

from minmaxer.games.qup import tables as t
from minmaxer.games.qup.wiring import STACK, Flip, Row
from minmaxer.jit import inline, kernel, short_loop_index, whole
from minmaxer.jit.tracing import tell
from minmaxer.search.chain import below, uniform

Q_FOR_A_WIN = 100
MOST_EFFORT = 100_000  # firings in a flip. Only nodes that restore each other's stock get there
NO_CHOICE = -1
_LARGEST = 1e70
_MOST_REPEATS, _MOST_STOCK, _MOST_PUSHED = 1000, 30_000, 1024


@kernel
def begin_flip(tables: t.Tables, flip: Flip) -> None:
    """The caller has set the counters, and the registers from `WON` to `LOSSES`."""
    registers = flip.registers
    won = registers[t.WON] > 0
    for register in range(t.Q, t.WON):
        registers[register] = 0
    registers[t.Q], registers[t.MULT] = Q_FOR_A_WIN if won else -tables.qdown, 1
    registers[t.DEPLETED] = flip.empty_at_first
    for index in range(tables.counter_count):
        counter: t.CounterRow = tables.counters[index]
        registers[t.FIRST_COUNTER + index] += counter.on_win if won else counter.on_loss
    for node in range(len(flip.stocks)):
        flip.stocks[node] = flip.full[node]
    order: Row = flip.orders[2 * won + (registers[t.Q_SIDE] > 0)]
    for index in range(order.count):
        flip.stack[index] = order.nodes[order.count - 1 - index]
    flip.depth, flip.effort, flip.random_draws, flip.choice = order.count, 0, 0, NO_CHOICE
    flip.passives = 0


@inline
def end_flip(tables: t.Tables, flip: Flip) -> float:
    """Returns the flip's Q, and leaves the counters as the next flip finds them."""
    registers = flip.registers
    for index in range(tables.counter_count):
        reset = tables.counters[index].reset
        if reset == t.EACH_FLIP or reset == (t.AFTER_WIN if registers[t.WON] else t.AFTER_LOSS):
            registers[t.FIRST_COUNTER + index] = 0
    return _bounded(registers[t.Q] * registers[t.MULT])


@kernel
def play_on(tables: t.Tables, flip: Flip) -> int:
    """Returns 0 when the flip is over, or at a pause the number of options."""
    registers, stocks, depth, options = flip.registers, flip.stocks, flip.depth, 0
    while depth and not options:
        depth -= 1
        entry, repeats = whole(flip.stack[np.uint16(depth)]), 0
        node = np.uint8(entry & 0xFF)
        if entry < 0:
            number, repeats = -entry & 0xFFFF, -entry >> 16
        elif stocks[node] == 0:
            tell("spent", node)
            continue
        elif tables.passives_act_once and _is_passive_again(tables, flip, whole(node)):
            flip.was_cut_short, depth = True, 0
            continue
        else:
            stocks[node] -= 1
            registers[t.DEPLETED] += tables.nodes[node].on_grid * (stocks[node] == 0)
            registers[t.ACTIVATIONS] += 1
            number = whole(tables.nodes[node].first_step)
            tell("acts", node)
        while number != t.NO_STEP:
            step: t.Step = tables.steps[np.uint16(number)]
            if tables.reads_stock:
                registers[t.OWN_STOCK] = stocks[step.node]
            if step.action >= t.FIRE:
                depth, options = _aim(tables, flip, number, repeats, depth)
                break
            amount = _total(tables, flip, step.amount)
            if step.action == t.CHANCE and not flip.is_sampled and flip.choice == NO_CHOICE:
                flip.chance, depth, options = amount, _push(flip, depth, -number), 2
                break
            number = whole(step.following if _apply(tables, flip, step, amount) else step.otherwise)
        tell("done")
    flip.depth = depth
    return options


@inline
def _is_passive_again(tables: t.Tables, flip: Flip, node: int) -> bool:
    before = flip.passives
    flip.passives |= whole(tables.nodes[node].trigger == t.PASSIVE) << node
    return bool(before >> node & 1)


@inline
def _apply(tables: t.Tables, flip: Flip, step: t.Step, amount: float) -> bool:
    """False for a test that fails."""
    registers, action = flip.registers, whole(step.action)
    if action == t.ADD:
        registers[step.register] = _bounded(registers[step.register] + amount)
    elif action == t.REDUCE:
        if not tables.reductions_are_gains:
            amount = min(amount, (1 - registers[t.WON]) * (tables.qdown - registers[t.PREVENTED]))
        registers[t.Q] = _bounded(registers[t.Q] + amount)
        registers[t.PREVENTED] = _bounded(registers[t.PREVENTED] + amount)
    elif action == t.MULTIPLY:
        registers[t.MULT] = _bounded(registers[t.MULT] * amount)
    elif action == t.CHANCE:
        flip.random_draws += 1
        return uniform(flip) <= amount if flip.is_sampled else _choose(flip, 2) == 0
    elif action <= t.AT_LEAST:
        return amount > 0 or (amount == 0 and action == t.AT_LEAST)
    else:
        return (amount == 0) == (action == t.ZERO)
    return True


@inline
def _aim(tables: t.Tables, flip: Flip, number: int, repeats: int, depth: int) -> tuple[int, int]:
    """One round of a step that has targets. Returns the stack's depth, and the options at a pause.

    What is left of its node goes on the stack, below the nodes that it fires.
    """
    step: t.Step = tables.steps[np.uint16(number)]
    if step.is_repeated and repeats == 0:
        repeats = int(max(0.0, min(_total(tables, flip, step.rounds), _MOST_REPEATS)))
    row: Row = flip.targets[step.aim]
    if step.pick == t.MOST_STOCK or (step.pick == t.RANDOM and step.count > 1):
        _gather(flip, step)
        row = flip.picked
    found = row.count if repeats or not step.is_repeated else 0
    first, wanted = 0, found if step.pick == t.ALL else min(found, whole(step.count))
    if step.pick >= t.RANDOM and found > 1:
        options = found
        for taken in range(1, wanted):
            options *= found - short_loop_index(taken)
        if not flip.is_sampled and flip.choice == NO_CHOICE:
            flip.chance = -1
            return _push(flip, depth, -(number | repeats << 16)), options
        first = _choose(flip, options)
        if wanted > 1:
            _arrange(row, wanted, first)
            first = 0
        elif repeats > 1 and flip.is_sampled and tables.spent_stays_spent:
            if flip.stocks[row.nodes[np.uint8(first)]] == 0 and _most_stock(flip, row) == 0:
                repeats = 1
            while repeats > 1 and flip.stocks[row.nodes[np.uint8(first)]] == 0:
                repeats, first = repeats - 1, below(flip, found)

    flip.effort += 1 + wanted
    if flip.effort > MOST_EFFORT or depth > STACK - _MOST_PUSHED:
        flip.was_cut_short = True
        return 0, 0
    rest = number | (repeats - 1) << 16 if repeats > 1 and found > 0 else whole(step.following)
    depth = _push(flip, depth, -rest) - (rest == t.NO_STEP)
    if step.action != t.FIRE:
        _add_stock(tables, flip, step, row, first, wanted)
        return depth, 0
    tell("aims", step, row.nodes, first, wanted, step.times)
    last = first + wanted - 1
    while last >= first:
        node = row.nodes[np.uint8(short_loop_index(last))]
        flip.stack[np.uint16(depth)] = node
        times = whole(step.times)
        if tables.spent_stays_spent:
            times = min(times, whole(flip.stocks[node]))
        for ahead in range(1, times):
            flip.stack[np.uint16(depth + short_loop_index(ahead))] = node
        depth, last = depth + times, last - 1
    return depth, 0


@kernel
def _arrange(row: Row, wanted: int, choice: int) -> None:
    """Brings the ordered choice with this number to the front."""
    for taken in range(wanted):
        choice, ahead = divmod(choice, row.count - taken)
        row.nodes[taken], row.nodes[taken + ahead] = row.nodes[taken + ahead], row.nodes[taken]


@inline
def _gather(flip: Flip, step: t.Step) -> None:
    """Lists the candidates in `picked`."""
    row: Row = flip.targets[step.aim]
    found, least = 0, _most_stock(flip, row) if step.pick == t.MOST_STOCK else 0
    for index in range(row.count):
        node = row.nodes[np.uint8(short_loop_index(index))]
        flip.picked.nodes[np.uint8(found)] = node
        found += flip.stocks[node] >= least
    flip.picked.count = found


@inline
def _most_stock(flip: Flip, row: Row) -> int:
    most = 0
    for index in range(row.count):
        most = max(most, whole(flip.stocks[row.nodes[np.uint8(short_loop_index(index))]]))
    return most


@inline
def _choose(flip: Flip, options: int) -> int:
    flip.random_draws += 1
    choice, flip.choice = below(flip, options) if flip.is_sampled else flip.choice, NO_CHOICE
    return choice


@kernel
def _add_stock(
    tables: t.Tables, flip: Flip, step: t.Step, row: Row, first: int, count: int
) -> None:
    amount = _total(tables, flip, step.amount)
    tell("aims", step, row.nodes, first, count, amount)
    for index in range(first, first + count):
        node = row.nodes[index]
        old = whole(flip.stocks[node])
        most = _MOST_STOCK if step.action == t.GIVE else max(old, whole(flip.full[node]))
        flip.stocks[node] = new = int(max(0.0, min(old + amount, most)))
        flip.registers[t.DEPLETED] += whole(new == 0) - whole(old == 0)


@inline
def _total(tables: t.Tables, flip: Flip, formula: t.Sum) -> float:
    total, registers = formula.constant, flip.registers
    for index in range(whole(formula.start), whole(formula.end)):
        term: t.Term = tables.terms[np.uint16(short_loop_index(index))]
        total += (
            term.factor * registers[term.first] * registers[term.second] * registers[term.third]
        )
    if formula.floor_divisor:  # the hint keeps the slow division from being made regardless
        total = np.floor(total / (formula.floor_divisor * short_loop_index(whole(1))))
    return total


@inline
def _bounded(value: float) -> float:
    """Small enough that no product of three overflows."""
    return max(-_LARGEST, min(value, _LARGEST))


@inline
def _push(flip: Flip, depth: int, entry: int) -> int:
    flip.stack[np.uint16(depth)] = entry
    return depth + 1
