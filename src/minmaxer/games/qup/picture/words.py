"""Nodes and their upgrade tracks in words."""

from collections.abc import Mapping, Sequence

from minmaxer.games.qup.model import Effect, Node
from minmaxer.report.figures import figure

TRIGGERS = {
    "passive": "Always",
    "flip": "On every flip",
    "win": "On a win",
    "loss": "On a loss",
    "q_side": "On the Q side",
    "up_side": "On the UP side",
    "end": "At the end",
    "trigger": "When fired",
}
COUNTERS = {"bb": "battle bonus"}
# What an effect does, and the name of a track that raises it.
_ACTIONS = {
    "q": ("gains Q", "Q gained"),
    "mult": ("adds to the multiplier", "Multiplier"),
    "mult_times": ("multiplies the multiplier", "Multiplier"),
    "q_down": ("cuts Q-Down", "Q-Down cut"),
    "xp": ("gains XP", "XP gained"),
    "gold": ("gains gold", "Gold gained"),
    "fire": ("fires", "Firings"),
    "stock": ("adds activations to", "Activations given"),
    "restore": ("restores activations of", "Activations restored"),
    "bb": ("raises the battle bonus", "Battle bonus"),
}
_PLACES = {
    "neighbours": "its neighbours",
    "others": "all other nodes",
    "self": "itself",
    "own ring": "its ring",
    "lines": "the nodes in line with it",
}
_PICKS = {
    "first": "the first of ",
    "random": "some, at random, of ",
    "most stock": "the fullest of ",
}


def node_words(node: Node) -> str:
    """What kind of thing it does, without its numbers."""
    deeds = dict.fromkeys(map(_effect_words, node.effects))
    return f"{TRIGGERS[node.trigger]}, it {' and '.join(deeds) or 'does nothing'}."


def track_name(node: Node, track: Mapping[str, object]) -> str:
    """After the first value that it changes."""
    value = next(iter(track))
    if value == "stock":
        return "Activations"
    for effect in node.effects:
        if any(value in names for names in effect.amount.terms):
            return _names_of(effect.action)[1]
    return value.replace("_", " ").capitalize()


def level_words(node: Node, track: Mapping[str, Sequence[float]]) -> list[str]:
    """The first value at each level. A fraction of something is in percent."""
    value, levels = next(iter(track.items()))
    products = (names for effect in node.effects for names in effect.amount.terms)
    if 0 < max(levels) < 1 and any(value in names and len(names) > 1 for names in products):
        return [f"{100 * level:.4g}%" for level in levels]
    return list(map(figure, levels))


def _names_of(action: str) -> tuple[str, str]:
    counter = action.replace("_", " ")
    return _ACTIONS.get(action, (f"raises {counter}", counter.capitalize()))


def _effect_words(effect: Effect) -> str:
    deed, among = _names_of(effect.action)[0], effect.among
    if not among:
        return deed
    where = ", ".join(among) if isinstance(among, tuple) else _PLACES.get(among, f"its {among}")
    if where.startswith("its cells"):
        where = "the cells that it reaches"
    return f"{deed} {_PICKS.get(effect.pick, '')}{where}"
