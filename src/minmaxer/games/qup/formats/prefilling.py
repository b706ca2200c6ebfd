"""What is already there when a player begins to enter a node, or to correct one."""

from minmaxer.games.qup.formats.formulas import conditions_from
from minmaxer.games.qup.formats.sentences import (
    AIMED,
    CONDITIONS,
    COUNTS,
    NAMED,
    PICKS,
    EnteredNode,
    Sentence,
)
from minmaxer.games.qup.formats.templates import Known
from minmaxer.games.qup.model import Catalogue, Effect, Node

# By the kinds of effect in `names.tsv`. No number is guessed, not even a 1.
_LIKELY = {
    "q_flat": Sentence("gain"),
    "q_mult": Sentence("gain", what="mult"),
    "q_down": Sentence("cut"),
    "xp": Sentence("gain", what="xp"),
    "gold": Sentence("gain", what="gold"),
    "bb": Sentence("gain", what="bb"),
    "trigger": Sentence("fire"),
    "avs": Sentence("stock"),
    "avs_add": Sentence("stock"),
    "avs_restore": Sentence("restore"),
}


def blank_node(known: Known, cell: int | None) -> EnteredNode:
    sentences = [_LIKELY[kind] for kind in known.kinds.split() if kind in _LIKELY]
    return EnteredNode(
        known.name,
        known.trigger,
        sentences or [Sentence("nothing")],
        is_fixed=known.place == "fixed",
        cell="" if cell is None else str(cell),
    )


def as_sentences(node: Node, catalogue: Catalogue) -> EnteredNode | None:
    """None if it takes a formula that no sentence has."""
    levels = {x: " / ".join(map(_typed, y)) for track in node.tracks for x, y in track.items()}
    sentences = [_sentence(each, levels, catalogue) for each in node.effects]
    used = [x for each in node.effects for names in each.amount.terms for x in names if x in levels]
    orders = (used, [*used, "stock"], ["stock", *used])
    if None in sentences or len(levels) != len(node.tracks) or list(levels) not in orders:
        return None
    return EnteredNode(
        node.name,
        node.trigger,
        [each for each in sentences if each] or [Sentence("nothing")],
        stock=levels.get("stock", str(node.stock)),
        stock_first=len(levels) > 1 and next(iter(levels)) == "stock",
        is_fixed=node.cell is not None,
        cell="" if node.cell is None else str(node.cell),
        is_item=node.is_item,
    )


def _sentence(effect: Effect, levels: dict[str, str], catalogue: Catalogue) -> Sentence | None:
    when = [
        x
        for x in CONDITIONS
        if conditions_from(x or None, ("won", "q_side", "stock")) == effect.conditions
    ]
    pick = effect.pick if effect.count == 1 else f"{effect.pick} {effect.count}"
    if not when or pick not in PICKS or effect.repeat or len(effect.amount.terms) != 1:
        return None
    [(names, factor)] = effect.amount.terms.items()
    values = [name for name in names if name in levels and name != "stock"]
    counts = [name for name in names if name not in values]
    is_known = all(name in COUNTS or name in catalogue.counters for name in counts)
    if len(values) > 1 or len(counts) > 1 or (values and factor != 1) or not is_known:
        return None
    sentence = Sentence(amount=levels[values[0]] if values else _typed(factor), when=when[0])
    sentence.chance = "" if effect.chance == 1 else _typed(100 * effect.chance)
    divisor = effect.amount.floor_divisor
    if effect.action in (*AIMED, "mult_times"):
        sentence.kind, sentence.pick = effect.action.replace("mult_times", "multiply"), pick
        if isinstance(effect.among, tuple):
            sentence.among, sentence.names = NAMED, list(effect.among)
        elif effect.among:
            sentence.among = effect.among
        return None if counts or divisor else sentence
    sentence.what = effect.action
    if not counts:
        sentence.kind = "cut" if effect.action == "q_down" else "gain"
        return None if divisor else sentence
    sentence.kind, sentence.per = "share" if divisor else "each", counts[0]
    if divisor > 0 and sentence.amount == "1":
        sentence.kind, sentence.amount = "every", _typed(divisor)
    return None if sentence.kind == "share" and divisor != 100 else sentence


def _typed(number: float) -> str:
    """With three decimals, it could be taken for thousands."""
    typed = f"{number:.12g}"
    return f"{typed}0" if typed[-4:-3] == "." and "e" not in typed else typed
