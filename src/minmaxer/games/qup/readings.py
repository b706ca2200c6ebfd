"""The doubts that are still open for a build, and the ways to read them together."""

from collections.abc import Iterable, Sequence
from itertools import product

from minmaxer.games.qup.assembling import names_in_formulas
from minmaxer.games.qup.model import Build, Reading

MOST_DOUBTS = 6  # that are varied together


def doubts_of(build: Build) -> list[str]:
    """The settings that some layout of its nodes may depend on.

    Whether a match is doubled is none of them, since it changes no choice.
    """
    named = names_in_formulas(build) - {"match_doubles_q"}
    triggers = {node.trigger for node in build.nodes} - {"passive", "end", "trigger"}
    if any(effect.action == "q_down" for node in build.nodes for effect in node.effects):
        named.add("reductions_are_gains")
    if len(triggers) > 1:
        named.add("flip_nodes_go_first")
    return [name for name in build.settings if name in named]


def open_doubts(build: Build) -> list[str]:
    return [name for name in doubts_of(build) if name not in build.settled]


def readings_of(build: Build, doubts: Sequence[str]) -> list[Reading]:
    """The build's own comes first, and its opposite last."""
    choices = [(build.settings[name], not build.settings[name]) for name in doubts]
    return [dict(zip(doubts, values, strict=True)) for values in product(*choices)]


def turned(build: Build, doubts: Iterable[str]) -> Reading:
    """These doubts, each read the other way."""
    return {name: not build.settings[name] for name in doubts}
