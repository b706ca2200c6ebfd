"""Turns a build's nodes into the steps of its program. All that a match cannot change is folded."""

import functools
import math
import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from minmaxer.files.errors import InputError, folded
from minmaxer.games.qup import model
from minmaxer.games.qup import tables as t
from minmaxer.games.qup.grid import ranks
from minmaxer.games.qup.model import Build, Effect, Formula, Polynomial
from minmaxer.jit import Array, new_record, new_records

_TESTS = {
    ">": (t.ABOVE, operator.gt),
    ">=": (t.AT_LEAST, operator.ge),
    "==": (t.ZERO, operator.eq),
    "!=": (t.NOT_ZERO, operator.ne),
}
_ACTIONS = {"mult_times": t.MULTIPLY, "q_down": t.REDUCE}
_ACTIONS |= {"fire": t.FIRE, "stock": t.GIVE, "restore": t.RESTORE}


def assemble(build: Build) -> t.Program:
    try:
        return _Assembler(build).program()
    except IndexError:
        raise InputError(
            f"the nodes are too large together. The limits are {t.MOST_STEPS} effects and "
            f"conditions, {t.MOST_AIMS} with targets, {t.MOST_TERMS} terms, {t.MOST_SHAPES} "
            f"shapes and {t.FIRST_CHANGING - t.FIRST_VALUE} lists of values."
        ) from None


def assemble_each(build: Build, readings: Sequence[Mapping[str, bool]]) -> tuple[Array, Array]:
    """The tables under each of these changes to the settings, and the ranks that they share."""
    named = sorted(names_in_formulas(build) & build.settings.keys())
    parts = build.nodes, build.facts, build.counters, build.catalogue.counters
    common = repr((*parts, build.side, build.radius, sorted(build.settings)))
    tables = new_records(t.Tables, len(readings))
    for number, reading in enumerate(readings):
        settings = {**build.settings, **reading}
        # A setting that no formula names is only a flag, so most readings share their program.
        key = common, *(settings[name] for name in named)
        program = _remembered(_Wanted(key, replace(build, settings=settings)))
        tables[number] = program.tables
        _set_flags(tables[number], settings)
    return tables, program.ranks


@dataclass(frozen=True)
class _Wanted:
    """A build, which is known by all that its program depends on."""

    key: object
    build: Build = field(compare=False)


@functools.lru_cache(maxsize=40)  # the page and the advice ask for the same ones again and again
def _remembered(wanted: _Wanted) -> t.Program:
    return assemble(wanted.build)


def names_in_formulas(build: Build) -> set[str]:
    """All that the build's nodes depend on: settings, counters and so on."""
    names = set[str]()
    for effect in (each for node in build.nodes for each in node.effects):
        sums = [effect.amount.terms, *(each.difference for each in effect.conditions)]
        sums += [effect.repeat.terms] if effect.repeat else []
        names.update(name for terms in sums for product in terms for name in product)
    return names


def _set_flags(tables: t.Tables, settings: Mapping[str, bool]) -> None:
    tables.reductions_are_gains = settings["reductions_are_gains"]
    tables.flip_nodes_go_first = settings["flip_nodes_go_first"]


class _Assembler:
    """Fills the tables of a build's program, node by node."""

    def __init__(self, build: Build) -> None:
        self._build, self._tables = build, new_record(t.Tables)
        self._constants = {**build.facts, **build.settings}
        changing = (*model.CHANGING, *model.OF_THE_FLIP, *build.catalogue.counters)
        self._registers = {name: t.FIRST_CHANGING + at for at, name in enumerate(changing)}
        self._shapes, self._named = ["neighbours"], set[str]()
        self._steps, self._terms = t.NO_STEP + 1, 0

    def program(self) -> t.Program:
        build, tables = self._build, self._tables
        tables.qdown, tables.node_count = build.facts["qdown"], len(build.nodes)
        place = len(build.nodes)
        for number, node in enumerate(build.nodes):
            row: t.NodeRow = tables.nodes[number]
            row.trigger, row.stock = model.TRIGGERS.index(node.trigger), node.stock
            row.is_item, row.is_fixed = node.is_item, node.is_item or node.cell is not None
            row.on_grid = not node.is_item
            if row.trigger != t.TRIGGERED:
                tables.starters[tables.starter_count] = number
                tables.starter_count += 1
            for track in node.tracks:
                for name, levels in track.items():
                    self._add_value(name, levels, number, place)
                place += 1
            self._registers["stock"] = t.OWN_STOCK
            for effect in reversed(node.effects):
                row.first_step = self._add_effect(effect, number, row.first_step)
        tables.counter_count = len(build.catalogue.counters)
        for number, (name, counter) in enumerate(build.catalogue.counters.items()):
            reset = model.RESETS.index(counter.reset)
            tables.counters[number] = (
                build.counters.get(name, 0),
                counter.on_win,
                counter.on_loss,
                reset,
            )
        sided = "q_side" in self._named or any("side" in node.trigger for node in build.nodes)
        tables.first_side = build.side != "up"
        tables.last_side = tables.first_side and (build.side == "q" or not sided)
        tables.counts_wins, tables.counts_losses = "wins" in self._named, "losses" in self._named
        giving = (
            x for x in build.nodes if any(y.action in ("stock", "restore") for y in x.effects)
        )
        tables.spent_stays_spent = next(giving, None) is None
        tables.reads_stock = "stock" in self._named
        _set_flags(tables, build.settings)
        if (
            len(self._shapes) > t.MOST_SHAPES
            or t.FIRST_VALUE + tables.value_count > t.FIRST_CHANGING
        ):
            raise IndexError
        return t.Program(tables, np.array([ranks(shape, build.radius) for shape in self._shapes]))

    def _add_value(self, name: str, levels: tuple[float, ...], node: int, place: int) -> None:
        value: t.Value = self._tables.values[self._tables.value_count]
        value.place, value.node, value.levels[: len(levels)] = place, node, levels
        if name != "stock":
            value.register = self._registers[name] = t.FIRST_VALUE + self._tables.value_count
        self._tables.value_count += 1

    def _add_effect(self, effect: Effect, node: int, following: int) -> int:
        """Returns its first step. Steps are made from last to first."""
        shape, tests = self._add_shape(effect, node), []  # under every reading, in the same order
        for condition in effect.conditions:
            terms, (action, holds) = self._folded(condition.difference), _TESTS[condition.relation]
            if set(terms) - {()}:
                tests.append((action, Formula(terms)))
            elif not holds(terms.get((), 0), 0):
                return following
        if effect.chance < 1:
            tests.append((t.CHANCE, Formula({(): effect.chance})))
        step = self._new_step(_ACTIONS.get(effect.action, t.ADD), effect.amount, node, following)
        if effect.among:
            step.aim, step.pick = self._add_aim(effect, node, shape), model.PICKS.index(effect.pick)
            step.count, step.times = (
                effect.count,
                int(step.amount.constant) * (step.action == t.FIRE),
            )
            if effect.repeat:
                step.is_repeated = True
                self._write(step.rounds, effect.repeat)
        else:
            step.register = self._registers.get(effect.action, t.MULT)
        for action, formula in reversed(tests):
            self._new_step(action, formula, node, self._steps - 1).otherwise = following
        return self._steps - 1

    def _new_step(self, action: int, amount: Formula, node: int, following: int) -> t.Step:
        step: t.Step = self._tables.steps[self._steps]
        step.action, step.node, step.following = action, node, following
        self._write(step.amount, amount)
        self._steps += 1
        return step

    def _add_shape(self, effect: Effect, node: int) -> int:
        shape = str(effect.among) or self._shapes[0]
        if effect.among and (isinstance(effect.among, tuple) or self._build.nodes[node].is_item):
            shape = "named"
        if shape not in self._shapes:
            self._shapes.append(shape)
        return self._shapes.index(shape)

    def _add_aim(self, effect: Effect, node: int, shape: int) -> int:
        allowed = -1
        if isinstance(effect.among, tuple):
            wanted = set(map(folded, effect.among))
            names = [{folded(x) for x in (each.name, *each.aliases)} for each in self._build.nodes]
            allowed = sum(1 << at for at, x in enumerate(names) if x & wanted)
        is_shuffled = model.PICKS.index(effect.pick) >= t.RANDOM
        self._tables.aims[self._tables.aim_count] = node, shape, allowed, is_shuffled
        self._tables.aim_count += 1
        return self._tables.aim_count - 1

    def _write(self, target: t.Sum, formula: Formula) -> None:
        target.start, target.floor_divisor = self._terms, formula.floor_divisor
        terms = dict(self._folded(formula.terms))
        target.constant = terms.pop((), 0)
        for names, factor in terms.items():
            self._named.update(names)
            registers = [self._registers[name] for name in names]
            self._tables.terms[self._terms] = factor, *(registers + [t.ONE] * 3)[:3]
            self._terms += 1
        target.end = self._terms

    def _folded(self, terms: Polynomial) -> Polynomial:
        result: dict[tuple[str, ...], float] = {}
        for names, factor in terms.items():
            key = tuple(name for name in names if name not in self._constants)
            known = math.prod(self._constants.get(name, 1) for name in names)
            result[key] = result.get(key, 0) + factor * known
        return result
