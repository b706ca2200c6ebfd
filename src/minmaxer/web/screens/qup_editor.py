"""Entering nodes on the page: the list of them, the words of the sentences, and a trial firing."""

from dataclasses import replace

from msgspec import Struct

from minmaxer.files.errors import folded
from minmaxer.games.qup.formats import sentences
from minmaxer.games.qup.formats.merging import merged
from minmaxer.games.qup.formats.prefilling import as_sentences, blank_node
from minmaxer.games.qup.formats.sentences import EnteredNode, Sentence
from minmaxer.games.qup.formats.templates import known_nodes
from minmaxer.games.qup.formats.unlocked import names_in_order
from minmaxer.games.qup.grid import DIRECTIONS, cells_within, ranks
from minmaxer.games.qup.model import Build, Catalogue, Node
from minmaxer.games.qup.picture.words import COUNTERS, TRIGGERS
from minmaxer.games.qup.tracing import Tracer
from minmaxer.web.screens.qup_input import QupInput, node_texts, read_entered
from minmaxer.web.views import Choice

_RINGS = 3  # of the small grid
_OFF_CENTRE = 1  # the cell on which a node is drawn whose reach is its own ring
_SHAPES = {
    "neighbours": "its neighbours",
    "ring 2": "the nodes 2 cells away",
    "ring 3": "the nodes 3 cells away",
    "lines": "the nodes in line with it",
    **{f"line {name}": f"the line {name}" for name in DIRECTIONS},
    "own ring": "its ring of the grid",
    "others": "all other nodes",
    "self": "itself",
}
_MOST_LINES = 14  # of a trial's flip


class Reach(Struct):
    """A shape, as the small grid shows it."""

    value: str
    label: str
    cells: list[int]
    centre: int


class Enterable(Struct):
    """A node or an item in the editor's list."""

    name: str
    has_numbers: bool
    form: EnteredNode  # to begin with
    has_formulas: bool = False  # that no sentence can say, so the form is blank


class EditorView(Struct):
    """What can be entered, and what is wrong with what has been."""

    nodes: list[Enterable]
    problems: list[str]  # for each entered node. It counts once this is empty
    counter_problems: list[str]
    names: list[str]  # of all the class's nodes
    choices: dict[str, list[Choice]]  # for each blank
    reaches: list[Reach]
    cells: list[tuple[int, int]]
    file: str  # all numbers that the player has entered or loaded. Empty if there are none


def editor_view(given: QupInput, catalogue: Catalogue, own: list[str] | None) -> EditorView:
    """`own` are the player's nodes, if it is known how far they are."""
    entered = read_entered(given)
    items = [node.name for node in catalogue.nodes.values() if node.is_item]
    names = names_in_order(catalogue)
    counters = {
        entered.keys.get(name) or name: COUNTERS.get(name, name.replace("_", " "))
        for name in catalogue.counters
    }
    choices = {
        "trigger": TRIGGERS,
        "kind": sentences.SENTENCES,
        "what": sentences.GAINS | counters,
        "per": sentences.COUNTS | counters,
        "pick": sentences.PICKS,
        "when": sentences.CONDITIONS,
    }
    file = merged(given.class_name, node_texts(given))
    return EditorView(
        [_enterable(name, catalogue, given) for name in (*(own or names), *items)],
        entered.problems,
        entered.counter_problems,
        names,
        {blank: [Choice(*each) for each in offered.items()] for blank, offered in choices.items()},
        [_reach(*each) for each in _SHAPES.items()],
        list(cells_within(_RINGS)),
        file.text if file.names else "",
    )


def _enterable(name: str, catalogue: Catalogue, given: QupInput) -> Enterable:
    node = catalogue.nodes.get(name)
    if node and (form := as_sentences(node, catalogue)):
        return Enterable(name, True, form)
    spellings = {folded(each) for each in (name, *(node.aliases if node else ()))}
    known = next((x for x in known_nodes(catalogue.name) if folded(x.name) in spellings), None)
    cell = node.cell if node else catalogue.held.get(name, given.layout.get(name))
    form = blank_node(known, cell) if known else EnteredNode(name, sentences=[Sentence()])
    form.name, form.is_item = name, bool(node and node.is_item)
    return Enterable(name, bool(node), form, bool(node))


def _reach(shape: str, label: str) -> Reach:
    centre = _OFF_CENTRE if shape == "own ring" else 0
    turns = ranks(shape, _RINGS)[centre]
    cells = sorted((turns >= 0).nonzero()[0].tolist(), key=lambda cell: turns[cell])
    return Reach(shape, label, cells, centre)


def trial_of(build: Build, node: Node) -> list[list[str]]:
    """Each firing of a won and of a lost flip, in which only this node starts by itself."""
    others = [
        each if each.trigger == "passive" and not each.is_item else replace(each, trigger="trigger")
        for each in build.nodes
        if each.name != node.name
    ]
    layout = dict(build.layout)
    if build.cell_of(node) is None and not node.is_item:
        taken = {*map(build.cell_of, others), *build.blocked}
        layout[node.name] = min(set(range(len(taken) + 1)) - taken)
    alone = replace(build, nodes=(*others, replace(node, trigger="flip")), layout=layout)
    flips = []
    for flip in "WL":
        tracer = Tracer(alone, 1)
        tracer.play(flip, build.side != "up")
        *lines, last = tracer.lines
        flips.append([*lines[:_MOST_LINES], *["  \u2026"] * (len(lines) > _MOST_LINES), last])
    return flips
