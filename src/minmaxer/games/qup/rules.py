"""One coin flip. Pending activations are on a stack in its state, so it can pause at any choice.

An entry from 0 up is a node to fire. One below 0 is a step to go on with, and its repeats left.
"""

import numpy as np

from minmaxer.games.qup import tables as t
from minmaxer.games.qup.wiring import STACK, Flip, Row
from minmaxer.jit import inline, kernel, short_loop_index, whole
from minmaxer.jit.telling import tell
from minmaxer.search.chain import below, unit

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
    flip.depth, flip.effort, flip.rolls, flip.choice = order.count, 0, 0, NO_CHOICE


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
    registers, stocks = flip.registers, flip.stocks
    while flip.depth:
        flip.depth -= 1
        entry, repeats = whole(flip.stack[flip.depth]), 0
        if entry < 0:
            number, repeats = -entry & 0xFFFF, -entry >> 16
        elif stocks[entry] == 0:
            tell("spent", entry)
            continue
        else:
            _change_stock(tables, flip, entry, whole(stocks[entry]) - 1)
            registers[t.ACTIVATIONS] += 1
            number = whole(tables.nodes[entry].first_step)
            tell("acts", entry)
        while number != t.NO_STEP:
            step: t.Step = tables.steps[number]
            registers[t.OWN_STOCK] = stocks[step.node]
            action, amount = whole(step.action), _total(tables, flip, step.amount)
            if action >= t.FIRE:
                options = _aim(tables, flip, number, amount, repeats)
                if options:
                    return options
                break
            if action == t.CHANCE and not flip.is_sampled and flip.choice == NO_CHOICE:
                flip.chance = amount
                _push(flip, -number)
                return 2
            number = whole(step.following if _apply(tables, flip, step, amount) else step.otherwise)
        tell("done")
    return 0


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
        flip.rolls += 1
        return unit(flip) <= amount if flip.is_sampled else _choose(flip, 2) == 0
    elif action <= t.AT_LEAST:
        return amount > 0 or (amount == 0 and action == t.AT_LEAST)
    else:
        return (amount == 0) == (action == t.ZERO)
    return True


@inline
def _aim(tables: t.Tables, flip: Flip, number: int, amount: float, repeats: int) -> int:
    """One round of a step that has targets. What is left of its node goes on the stack."""
    step: t.Step = tables.steps[number]
    repeats = repeats or int(max(0.0, min(_total(tables, flip, step.rounds), _MOST_REPEATS)))
    found = _gather(flip, step) if repeats else 0
    wanted, options = found if step.pick == t.ALL else min(found, whole(step.count)), 1
    if step.pick >= t.RANDOM:
        for taken in range(wanted):
            options *= found - taken
    if options > 1:
        if not flip.is_sampled and flip.choice == NO_CHOICE:
            flip.chance = -1
            _push(flip, -(number | repeats << 16))
            return options
        choice = _choose(flip, options)
        for taken in range(wanted):
            choice, ahead = divmod(choice, found - taken) if wanted > 1 else (0, choice)
            chosen = flip.picked[taken + ahead]
            flip.picked[taken + ahead], flip.picked[taken] = flip.picked[taken], chosen

    flip.effort += 1 + wanted
    if flip.effort > MOST_EFFORT or flip.depth > STACK - _MOST_PUSHED:
        flip.depth, flip.was_cut_short = 0, True
        return 0
    if repeats > 1 and found:
        _push(flip, -(number | (repeats - 1) << 16))
    elif step.following != t.NO_STEP:
        _push(flip, -whole(step.following))
    tell("aims", step, flip.picked[:wanted], amount)
    for taken in range(wanted - 1, -1, -1):
        node = whole(flip.picked[taken])
        if step.action == t.FIRE:
            for _ in range(int(amount)):
                _push(flip, node)
        else:
            stock = whole(flip.stocks[node])
            most = _MOST_STOCK if step.action == t.GIVE else max(stock, whole(flip.full[node]))
            _change_stock(tables, flip, node, int(max(0.0, min(stock + amount, most))))
    return 0


@inline
def _gather(flip: Flip, step: t.Step) -> int:
    """Lists the candidates in `picked`."""
    row: Row = flip.targets[step.aim]
    found, most = 0, 0
    for index in range(row.count):
        node = row.nodes[index]
        stock = whole(flip.stocks[node]) if step.pick == t.MOST_STOCK else 0
        found, most = 0 if stock > most else found, max(most, stock)
        flip.picked[found] = node
        found += stock == most
    return found


@inline
def _choose(flip: Flip, options: int) -> int:
    flip.rolls += 1
    choice, flip.choice = below(flip, options) if flip.is_sampled else flip.choice, NO_CHOICE
    return choice


@inline
def _change_stock(tables: t.Tables, flip: Flip, node: int, stock: int) -> None:
    change = whole(stock == 0) - whole(flip.stocks[node] == 0)
    flip.registers[t.DEPLETED] += change * (not tables.nodes[node].is_item)
    flip.stocks[node] = stock


@inline
def _total(tables: t.Tables, flip: Flip, formula: t.Sum) -> float:
    total, registers = 0.0, flip.registers
    for index in range(whole(formula.start), whole(formula.end)):
        term: t.Term = tables.terms[short_loop_index(index)]
        total += (
            term.factor * registers[term.first] * registers[term.second] * registers[term.third]
        )
    return float(np.floor(total / formula.floor_divisor)) if formula.floor_divisor else total


@inline
def _bounded(value: float) -> float:
    """Small enough that no product of three overflows."""
    return max(-_LARGEST, min(value, _LARGEST))


@inline
def _push(flip: Flip, entry: int) -> None:
    flip.stack[flip.depth] = entry
    flip.depth += 1
