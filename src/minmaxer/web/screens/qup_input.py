"""What a player enters for Q-UP, and how files become that."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from dataclasses import replace as changed
from typing import Any

from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from minmaxer.files.errors import InputError, about, folded, message_of
from minmaxer.files.messages import OptionName, Words
from minmaxer.files.numbers import whole_number
from minmaxer.files.strangers import read_wanted
from minmaxer.files.text import Text
from minmaxer.games.qup.answers import solution_of
from minmaxer.games.qup.formats.loadouts import read_loadout
from minmaxer.games.qup.formats.merging import disagreements, merged
from minmaxer.games.qup.formats.nodes import read_catalogue
from minmaxer.games.qup.formats.sentences import (
    EnteredCounter,
    EnteredNode,
    counter_entry,
    node_entry,
    node_file,
)
from minmaxer.games.qup.formats.templates import known_nodes
from minmaxer.games.qup.formats.unlocked import (
    find_name,
    first_nodes,
    name_of,
    names_in_order,
    own_nodes,
    with_exported,
)
from minmaxer.games.qup.model import MOST_COUNTERS, MOST_NODES, USUAL_RADIUS, Build, Catalogue
from minmaxer.report.figures import count
from minmaxer.web.drafts import FileRef, GameInput
from minmaxer.web.screens.base import Call, Context

ENTERED = "your nodes"  # the name of the node file that the sentences make
OF_A_CLASS = (
    "export",
    "layout",
    "upgrades",
    "locked",
    "items",
    "readings",
    "counters",
    "node_files",
    "entered",
    "new_counters",
)


class KeptText(Struct):
    """A node file, which can be edited on the page."""

    name: str
    text: str


class Mate(Struct):
    """A teammate, as typed."""

    class_name: str
    q: str = ""
    mult: str = ""


class QupInput(GameInput):
    """A class, and the player's grid."""

    class_name: str = "medic"
    export: str = ""  # the game's string. It says which nodes there are, and gets the layout back
    layout: dict[str, int] = {}
    upgrades: dict[str, list[int]] = {}
    locked: list[str] = []  # nodes that the player does not have yet
    items: list[str] = []
    teammates: list[Mate] = []
    readings: dict[str, bool] = {}  # of the doubtful rules that are settled
    counters: dict[str, float] = {}  # other than the battle bonus, from a build file
    node_files: list[KeptText] = []
    entered: list[EnteredNode] = []  # in sentences. They count over the node files
    new_counters: list[EnteredCounter] = []
    other_classes: dict[str, dict[str, Any]] = {}  # `OF_A_CLASS`, as each was left


@dataclass
class Entered:
    """The sentences as a node file. What is not yet complete is left out of it."""

    texts: list[Text]  # none, if nothing is
    problems: list[str]  # for each node
    counter_problems: list[str]
    keys: dict[str, str]  # of the counters, by name


def read_entered(given: QupInput) -> Entered:
    loaded = read_catalogue(given.class_name, _loaded_texts(given))
    entered, counters, entries = Entered([], [], [], {}), dict[str, Any](), {}
    names = {name: name for name in loaded.counters}
    for counter in given.new_counters:
        with _noting(entered.counter_problems):
            if len({*loaded.counters, *counters}) >= MOST_COUNTERS:
                raise InputError(f"a class can have at most {MOST_COUNTERS} counters.")
            name, entry = counter_entry(counter, [*loaded.settings, *counters])
            counters[name] = entry
            names[name] = names[counter.key] = name
            entered.keys[name] = counter.key
    for node in given.entered:
        with _noting(entered.problems):
            entry = node_entry(node, names)
            if folded(node.name) in entries or (node.is_item and find_name(loaded, node.name)):
                raise InputError("another node has this name.")
            entries[folded(node.name)] = node, entry
    if counters or entries:
        entered.texts.append(Text(ENTERED, node_file(given.class_name, counters, entries.values())))
    return entered


@contextmanager
def _noting(problems: list[str]) -> Iterator[None]:
    problems.append("")
    try:
        yield
    except InputError as error:
        problems[-1] = str(message_of(error))


def _loaded_texts(given: QupInput) -> list[Text]:
    return [Text(each.name, each.text) for each in given.node_files]


def node_texts(given: QupInput) -> list[Text]:
    return [*_loaded_texts(given), *read_entered(given).texts]


def with_node_files(
    given: QupInput, files: Sequence[FileRef], context: Context
) -> tuple[QupInput, list[Words]]:
    """What the player has counts over what they load. But a file of the same name is an update."""
    name, notes = given.class_name, list[Words]()
    known = len(read_catalogue(name, node_texts(given)).nodes)
    for file in files:
        path = (call := Call()).add(file.name, file)
        with call.sandbox(context).in_use():
            text = Text(file.name, read_wanted(path, "Give a node file.").content)
        kept = {each.name: each for each in given.node_files}
        if earlier := kept.get(file.name):
            versions = [Text(file.name, earlier.text), text]
            if changes := disagreements(name, versions[:1], versions[1:]):
                notes.append(f"It replaces {file.name}, and changes {', '.join(changes)}.")
            if (both := merged(name, versions)).names != merged(name, [text]).names:
                text = Text(file.name, both.text)  # so that no node is lost
            kept[file.name] = KeptText(file.name, text.content)
        else:
            if differing := disagreements(name, node_texts(given), [text]):
                notes.append(f"Yours are kept, though the file differs: {', '.join(differing)}.")
            kept = {file.name: KeptText(file.name, text.content), **kept}
        given = replace(given, node_files=list(kept.values()))
    if added := len(read_catalogue(name, node_texts(given)).nodes) - known:
        notes.insert(0, f"That adds the numbers of {count(added, 'node')}.")
    return given, notes


def with_class(given: QupInput, name: str) -> QupInput:
    """What was entered for the present class is put away, until it is chosen again."""
    blank, fields, others = to_builtins(QupInput()), to_builtins(given), dict(given.other_classes)
    settings = dict(given.settings)
    if (unlocked := settings.pop("unlocked", "")) or any(fields[key] for key in OF_A_CLASS):
        others[given.class_name] = {key: fields[key] for key in OF_A_CLASS} | {"unlocked": unlocked}
    chosen = {key: blank[key] for key in OF_A_CLASS} | others.pop(name, {})
    if unlocked := chosen.pop("unlocked", ""):
        settings["unlocked"] = unlocked
    changes = {"class_name": name, "other_classes": others, "settings": settings}
    return convert(fields | chosen | changes, QupInput)


def with_export(given: QupInput, text: Text) -> tuple[QupInput, list[Words]]:
    """An export has only the grid, so all else stays."""
    _, class_name, cells = read_loadout(text)
    given = with_class(given, class_name)
    # A node without numbers keeps its cell in the layout too, for when it gets them.
    layout = with_exported(read_catalogue(class_name, node_texts(given)), cells)[1]
    settings = {name: value for name, value in given.settings.items() if name != "unlocked"}
    loaded = replace(
        given, export=text.content.strip(), layout=layout, locked=[], settings=settings
    )
    return loaded, ["An export does not say which upgrades you have. Check them below."]


def owned(given: QupInput) -> tuple[Catalogue, list[str]]:
    """The class, and the nodes that the player has but for those that are `locked`."""
    with about("nodes"):
        catalogue = read_catalogue(given.class_name, node_texts(given))
    if given.export:
        cells = read_loadout(Text("your export", given.export))[2]
        catalogue, layout = with_exported(catalogue, cells)
        held = {name: cell for name, cell in layout.items() if name not in catalogue.nodes}
        wanted = {name_of(catalogue, name) for name in cells}
        return changed(catalogue, held=held), [x for x in names_in_order(catalogue) if x in wanted]
    if typed := given.settings.get("unlocked", "").strip():
        with about("unlocked"):
            first = first_nodes(
                catalogue, whole_number(OptionName("unlocked"), typed, 1, MOST_NODES)
            )
        listed = len(known_nodes(catalogue.name))
        return catalogue, list(
            dict.fromkeys(first + names_in_order(catalogue)[listed or MOST_NODES :])
        )
    placed = {name: cell for name, cell in given.layout.items() if find_name(catalogue, name)}
    return catalogue, own_nodes(catalogue, {}, placed)


def with_build(given: QupInput, build: Build, has_qdown: bool) -> QupInput:
    names, catalogue = {*(node.name for node in build.nodes), *build.unnumbered}, build.catalogue
    order = names_in_order(catalogue)
    reached = order[: 1 + max(map(order.index, build.unnumbered), default=-1)]
    loaded = replace(
        with_class(given, catalogue.name),
        export="",
        layout=solution_of(build)["layout"],
        locked=[x for x in order if x not in names and (x in catalogue.nodes or x in reached)],
    )
    numbers: dict[str, Any] = {
        "qdown": f"{build.facts['qdown']:.15g}" if has_qdown else given.settings.get("qdown"),
        "rank": None if has_qdown else given.settings.get("rank"),
        "unlocked": max(len(reached), *(1 + order.index(x) for x in names & {*order}))
        if reached
        else None,
        "initial_bb": int(build.counters.get("bb", 0)),
        "side": None if build.side == "either" else build.side,
        "radius": None if build.radius == USUAL_RADIUS else build.radius,
    }
    settings = {name: str(x) for name, x in (given.settings | numbers).items() if x}
    return replace(
        loaded,
        settings=settings,
        upgrades={name: list(levels) for name, levels in build.upgrades.items()},
        items=[node.name for node in build.nodes if node.is_item],
        teammates=[Mate(x.class_name, f"{x.q:.15g}", f"{x.mult:.15g}") for x in build.teammates],
        readings={x: y for x, y in build.settings.items() if x in build.settled},
        counters={name: value for name, value in build.counters.items() if name != "bb"},
    )
