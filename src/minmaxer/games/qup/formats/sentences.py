"""Nodes as sentences with blanks, which a player fills in from a tooltip, and their node file.

The page's history stores these structs, so fields may only be added.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import tomli_w
from msgspec import Struct

from minmaxer.files.errors import InputError, choose, quoted
from minmaxer.files.numbers import Quantity, real_number, whole_number
from minmaxer.games.qup import model
from minmaxer.games.qup.formats.nodes import (
    FORMAT,
    MOST_EFFECTS,
    MOST_LEVELS,
    MOST_TRACKS,
    new_name,
)
from minmaxer.games.qup.grid import cells_within, shape_named

SENTENCES = {
    "gain": "gain {amount} {what}",
    "each": "gain {amount} {what} for each {per}",
    "every": "gain 1 {what} for every {amount} {per}",
    "share": "gain {what} equal to {amount} % of {per}",
    "multiply": "multiply the multiplier by {amount}",
    "cut": "cut Q-Down by {amount}",
    "fire": "fire {targets}, {amount} time(s)",
    "stock": "add {amount} activation(s) to {targets}",
    "restore": "restore {amount} activation(s) of {targets}",
    "nothing": "do nothing that changes Q, XP or gold",
}
GAINS = {"q": "Q", "mult": "multiplier", "xp": "XP", "gold": "gold", "q_down": "off Q-Down"}
COUNTS = {
    "depleted": "depleted node",
    "activations": "activation in this flip",
    "stock": "activation that it has left",
    "wins": "flip won in this match",
    "losses": "flip lost in this match",
    "items": "item carried",
    "q": "Q so far",
    "mult": "multiplier so far",
    "xp": "XP so far",
    "gold": "gold so far",
    "prevented": "Q-Down cut so far",
    "qdown": "Q-Down of your rank",
    "team_q": "Q of your teammates",
    "team_mult": "multiplier of your teammates",
    **{f"team_{name}": f"{name.title()} on your team" for name in model.CLASSES},
}
CONDITIONS = {
    "": "always",
    "won": "if the flip is won",
    "not won": "if the flip is lost",
    "q_side": "if the coin shows Q",
    "not q_side": "if the coin shows UP",
    "stock == 0": "on its last activation",
}
PICKS = {
    "all": "all of",
    "first": "the first of",
    "random": "one at random of",
    "random 2": "two at random of",
    "random 3": "three at random of",
    "most stock": "the one with the most activations of",
}
NAMED = "named"  # in place of a shape
AIMED = ("fire", "stock", "restore")


class Sentence(Struct):
    """One thing that a node does. Numbers are as typed: `50 / 90` has one for each level."""

    kind: str = "gain"
    amount: str = ""
    what: str = "q"
    per: str = "depleted"
    pick: str = "all"
    among: str = "neighbours"
    names: list[str] = []
    when: str = ""
    chance: str = ""  # in percent


class EnteredNode(Struct):
    """A node or an item, as far as it has been entered."""

    name: str
    trigger: str = "trigger"
    sentences: list[Sentence] = []
    stock: str = ""
    stock_first: bool = False  # among its tracks
    is_fixed: bool = False
    cell: str = ""
    is_item: bool = False


class EnteredCounter(Struct):
    """A number that a class keeps, such as charges."""

    name: str
    reset: str = "never"
    on_win: str = ""
    on_loss: str = ""
    key: str = ""  # by which sentences know it, so that it can be renamed


def node_file(
    class_name: str, counters: dict[str, Any], entries: Iterable[tuple[EnteredNode, dict[str, Any]]]
) -> str:
    document: dict[str, Any] = {"format": FORMAT, "class": class_name, "counters": counters}
    for node, entry in entries:
        document.setdefault("item" if node.is_item else "node", []).append(entry)
    return tomli_w.dumps(document)


def counter_entry(counter: EnteredCounter, taken: Collection[str]) -> tuple[str, dict[str, Any]]:
    if not counter.name.strip():
        raise InputError("give it a name.")
    gains = {
        key: real_number(
            "a gain", getattr(counter, key).strip() or 0, -model.LARGEST, model.LARGEST
        )
        for key in ("on_win", "on_loss")
    }
    name = new_name("_".join(counter.name.split()), taken)
    return name, gains | {"reset": choose("reset", counter.reset, model.RESETS)}


def node_entry(node: EnteredNode, counters: Mapping[str, str]) -> dict[str, Any]:
    """Its table in a node file. `counters` has their names, by what sentences call them.

    Raises `InputError` for the first blank that is empty or wrong.
    """
    if not node.name.strip():
        raise InputError("give it a name.")
    if not 0 < len(node.sentences) <= MOST_EFFECTS:
        raise InputError(f"it needs from 1 to {MOST_EFFECTS} sentences.")
    entry: dict[str, Any] = {"name": node.name.strip()}
    entry["trigger"] = choose("trigger", node.trigger, model.TRIGGERS)
    tracks: list[dict[str, Sequence[float]]] = []
    effects = [_effect(x, node, counters, tracks) for x in node.sentences if x.kind != "nothing"]
    typed = _levels(node.stock or ("1" if node.is_item else ""), "its activations")
    stocks = [whole_number("its activations", each, 0, model.MOST_STOCK) for each in typed]
    if len(stocks) > 1:
        tracks.insert(0 if node.stock_first else len(tracks), {"stock": stocks})
    else:
        entry["stock"] = stocks[0]
    if len(tracks) > MOST_TRACKS:
        raise InputError(f"at most {MOST_TRACKS} of its numbers can have levels.")
    if node.is_fixed and not node.is_item:
        last = len(cells_within(model.LARGEST_RADIUS)) - 1
        entry["cell"] = whole_number("its cell", _levels(node.cell, "its cell")[0], 0, last)
    return entry | ({"tracks": tracks} if tracks else {}) | {"effects": effects}


def _effect(
    sentence: Sentence,
    node: EnteredNode,
    counters: Mapping[str, str],
    tracks: list[dict[str, Sequence[float]]],
) -> dict[str, Any]:
    """An amount with levels is added to `tracks`."""
    kind = choose("sentence", sentence.kind, SENTENCES)
    action = {"multiply": "mult_times", "cut": "q_down"}.get(kind, kind)
    if "{what}" in SENTENCES[kind]:
        action = counters.get(sentence.what) or _known(sentence.what, GAINS)
    levels = _amounts(sentence, action)
    amount: float | str = levels[0]
    if len(levels) > 1:
        if kind in ("fire", "every"):
            raise InputError("in this sentence the number cannot have levels.")
        amount = f"v{len(tracks) + 1}" if tracks else "v"
        tracks.append({amount: levels})
    if "{per}" in SENTENCES[kind]:
        per = counters.get(sentence.per) or _known(sentence.per, COUNTS)
        amount = {
            "each": f"{amount} * {per}",
            "every": f"floor({per} / {amount})",
            "share": f"floor({amount} * {per} / 100)",
        }[kind]
    effect: dict[str, Any] = {action: amount}
    if sentence.when:
        effect["if"] = choose("condition", sentence.when, CONDITIONS)
    if chance := sentence.chance.strip(" %"):
        effect["chance"] = real_number("the chance", chance, 0, 100) / 100
    return effect | (_targets(sentence, node) if kind in AIMED else {})


def _known(name: str, known: Collection[str]) -> str:
    if name not in known:
        raise InputError("its counter is gone or incomplete. Mend that, or choose again.")
    return name


def _amounts(sentence: Sentence, action: str) -> list[float]:
    typed, subject = _levels(sentence.amount, "the number"), "the number"
    if sentence.kind in AIMED:
        most = model.MOST_TIMES if sentence.kind == "fire" else model.MOST_STOCK
        return [whole_number(subject, each, int(sentence.kind == "fire"), most) for each in typed]
    is_small = action in ("mult", "mult_times") or sentence.kind == "share"
    quantity = Quantity.DECIMAL if is_small else Quantity.AMOUNT
    low = 1e-6 if sentence.kind == "every" else -model.LARGEST
    if "%" in sentence.amount and sentence.kind != "share":
        raise InputError("for a percentage, choose the sentence that has %.")
    signs = "xX\u00d7" if sentence.kind == "multiply" else "% "
    values = [real_number(subject, x.strip(signs), low, model.LARGEST, quantity) for x in typed]
    return [int(value) if value.is_integer() else value for value in values]


def _targets(sentence: Sentence, node: EnteredNode) -> dict[str, Any]:
    if sentence.among == NAMED and not sentence.names:
        raise InputError("choose the nodes that it acts on.")
    if sentence.among.strip() == "cells":
        raise InputError("click the cells that it reaches.")
    among = list(sentence.names) if sentence.among == NAMED else shape_named(sentence.among)
    if node.is_item and sentence.among not in (NAMED, "others"):
        raise InputError("an item has no cell. Choose all other nodes, or nodes by name.")
    pick, _, count = choose("pick", sentence.pick, PICKS).partition("random ")
    if count:
        return {"among": among, "pick": "random", "count": int(count)}
    return {"among": among} | ({} if pick == "all" else {"pick": pick})


def _levels(typed: str, subject: str) -> list[str]:
    levels = [each.strip() for each in re.split("[/;\u2192]|->|>|, ", typed.strip(" /"))]
    if levels == [""]:
        raise InputError(f"fill in {subject}.")
    if len(levels) > MOST_LEVELS or "" in levels or re.search(r"\d\s+\d", typed):
        raise InputError(
            f"{quoted(typed)} must be one number, or one for each level, as in 2 / 3 / 5."
        )
    return levels
