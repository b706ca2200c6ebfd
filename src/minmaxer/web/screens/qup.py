"""Q-UP's screen."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace as changed
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from minmaxer.api.commands import Finished, read_command
from minmaxer.files.errors import InputError, about
from minmaxer.files.messages import Words
from minmaxer.files.strangers import read_wanted
from minmaxer.files.text import Text, read_content
from minmaxer.games.qup.command import GAME, ScoreOptions
from minmaxer.games.qup.evaluation import Evaluation
from minmaxer.games.qup.formats.builds import BuildReader, rearranged
from minmaxer.games.qup.formats.loadouts import loadout_string
from minmaxer.games.qup.formats.nodes import read_catalogue
from minmaxer.games.qup.grid import cells_within
from minmaxer.games.qup.model import (
    CLASSES,
    OBJECTIVES,
    USUAL_RADIUS,
    Build,
    Catalogue,
    Node,
)
from minmaxer.games.qup.picture.words import node_words, track_name
from minmaxer.report.figures import count, figure
from minmaxer.run.result import Result
from minmaxer.search.estimates import Z_95
from minmaxer.web.blocks import changed_total, losses_first
from minmaxer.web.drafts import Command, FileRef, GameInput
from minmaxer.web.screens.base import Call, Context, Findings, Screen, charts_of, only_one
from minmaxer.web.screens.controls import choice, switch, text
from minmaxer.web.views import Choice, Fact, Problem, Shown, TextBlock, Total

_LIVE_SAMPLES, _LIVE_SEED = 4000, 1  # the same luck for each layout, so that a change is its own
_FIGURES = {
    "expected_match_q": "Mean Q",
    "worst_sequence_mean": "Worst sequence",
    "expected_xp": "XP",
    "expected_gold": "Gold",
}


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
    readings: dict[str, bool] = {}  # of the doubtful rules
    counters: dict[str, float] = {}  # other than the battle bonus, from a build file
    node_files: list[KeptText] = []


class Track(Struct):
    """One way to upgrade a node."""

    name: str
    levels: list[str]


class NodeView(Struct):
    """A node or an item, to be drawn."""

    name: str
    trigger: str
    told: str
    cell: int | None  # of a fixed node
    tracks: list[Track]
    is_item: bool = False


class GridView(Struct):
    """The grid, and all that can stand on it."""

    cells: list[tuple[int, int]]  # q and r
    nodes: list[NodeView]


class Reading(Struct):
    """A doubtful rule."""

    name: str
    doubt: str
    usual: bool


class LiveScore(Struct):
    """A quick estimate of what the grid pays."""

    label: str
    value: float
    margin: float


class QupView(Struct):
    """A class's nodes, and what they pay as they stand."""

    grid: GridView
    classes: list[Choice]
    unnumbered: list[str]
    readings: list[Reading]
    has_battle_bonus: bool
    score: LiveScore | None = None


class NodeStep(Struct):
    """One node to move or upgrade."""

    node: str
    told: str
    layout: dict[str, int]  # before it
    target: int | None = None


class QupDetail(Struct):
    """A build, and the steps to it."""

    grid: GridView
    layout: dict[str, int]
    upgrades: dict[str, list[int]]
    steps: list[NodeStep]
    export: str
    sequences: list[tuple[str, float]]


class QupScreen(Screen[QupInput]):
    """A grid and a tray to drag between, with a score that follows."""

    input_type = QupInput
    controls = (
        text("qdown", "Q-Down", "What a lost flip costs at your rank.", "Q"),
        choice(
            "objective",
            "Goal",
            "What a match should pay.",
            {
                "mean": "The most Q on average",
                "worst": "The most Q in its worst sequence",
                "xp": "The most XP",
                "gold": "The most gold",
            },
        ),
        text(
            "points",
            "Upgrade points",
            "To spend afresh. Left empty, your upgrades stay as they are.",
            "points",
            "keep mine",
        ),
        text("initial_bb", "Battle bonus", "The Medic's, before the match.", usual=0),
        choice(
            "side",
            "Your side of the coin",
            "If you know it.",
            {"either": "Either", "q": "Q", "up": "UP"},
        ),
        text("radius", "Rings of the grid", "", "rings", USUAL_RADIUS),
        text("flips", "One sequence", "To score just these wins and losses.", usual="such as WLLW"),
        switch("trace", "List each firing of one match"),
    )
    labels: ClassVar[Mapping[str, str]] = {
        "upgrade": "Upgrades",
        "nodes": "Numbers of nodes",
        "setting": "Doubtful rules",
    }

    def example(self, context: Context) -> QupInput:
        file = context.history.add_file("the example", read_content(GAME.example[0])[1])
        return self.load(QupInput(), "build", [file], context)[0]

    def load(
        self, given: QupInput, target: str, files: Sequence[FileRef], context: Context
    ) -> tuple[QupInput, Sequence[Words]]:
        if target == "nodes":
            return _with_node_files(given, files, context), ()
        file, call, notes = only_one(files, "build"), Call(), list[Words]()
        path = call.add(file.name, file)
        kept = [call.add(each.name, each.text.encode()) for each in given.node_files]
        with call.sandbox(context).in_use():
            options = read_command(GAME, ScoreOptions, "score", [path], {"nodes": kept})
            try:
                build, qdown = BuildReader(options, False, notes.append).read(), True
            except InputError as error:
                if error.option != "qdown":
                    raise
                notes.clear()
                options = changed(options, qdown=0)  # it is asked for on the screen
                build, qdown = BuildReader(options, False, notes.append).read(), False
        return _with_build(given, build, qdown), notes

    def view(self, given: QupInput, findings: Findings, context: Context) -> QupView:
        catalogue = read_catalogue(given.class_name, [])
        with findings.checking("nodes"):
            catalogue = read_catalogue(given.class_name, _node_texts(given))
        names = dict.fromkeys(["medic", *CLASSES, "conjurer", catalogue.name])
        view = QupView(
            _grid(catalogue, None),
            [Choice(x, "Conjurer (made up)" if x == "conjurer" else x.title()) for x in names],
            list(catalogue.unnumbered),
            [Reading(x, y.doubt, y.default) for x, y in catalogue.settings.items()],
            "bb" in catalogue.counters,
        )
        if not (catalogue.nodes or given.export):
            return view
        with findings.checking():
            has_qdown = bool(given.settings.get("qdown", "").strip())
            faulty = {each.field for each in findings.problems}
            # The grid is drawn even while a number is missing or mistyped.
            usable = {x: y for x, y in given.settings.items() if x not in faulty and y.strip()}
            build = self._build(replace(given, settings={"qdown": "0"} | usable), context)
            view.grid = _grid(build.catalogue, build)
            if not has_qdown:
                findings.problems.append(self.problem(_no_qdown()))
            elif context.is_compiled and not faulty & given.settings.keys():
                objective = given.settings.get("objective") or OBJECTIVES[0]
                evaluation = Evaluation(build, _LIVE_SEED, samples=_LIVE_SAMPLES, exactly=False)
                score = evaluation.objective(objective)
                label = list(_FIGURES.values())[OBJECTIVES.index(objective)]
                view.score = LiveScore(label, score.value, Z_95 * score.error)
        return view

    def call(self, given: QupInput, command: Command, context: Context) -> Call:
        with about("nodes"):
            catalogue, call = read_catalogue(given.class_name, _node_texts(given)), Call()
        if not catalogue.nodes:
            cause = f"no numbers of the {catalogue.name.title()}'s nodes are known yet. Add yours."
            raise InputError(cause, option="nodes")
        if not given.settings.get("qdown", "").strip():
            raise _no_qdown()
        nodes = {x: y for x, y in catalogue.nodes.items() if x not in given.locked}
        layout = {x: y for x, y in given.layout.items() if x in nodes and nodes[x].cell is None}
        call.options = {
            "nodes": [call.add(each.name, each.text.encode()) for each in given.node_files],
            "upgrade": {x: y for x, y in given.upgrades.items() if x in nodes},
            "item": [name for name in given.items if name in nodes],
            "teammate": [
                {"class": x.class_name, "q": x.q.strip() or 0, "mult": x.mult.strip() or 1}
                for x in given.teammates
            ],
            "setting": {x: y for x, y in given.readings.items() if x in catalogue.settings},
        }
        if given.export:
            movable = [x for x, y in nodes.items() if y.cell is None and not y.is_item]
            call.options["place"] = {name: layout.get(name, "off") for name in movable}
            call.inputs.append(call.add("your export", given.export.encode()))
        else:
            unlocked = [name for name, node in nodes.items() if not node.is_item]
            build = {"class": given.class_name, "unlocked": unlocked, "layout": layout}
            written = json.dumps(build | {"counters": given.counters})
            call.inputs.append(call.add("your grid", written.encode()))
        return call

    def problem(self, error: InputError) -> Problem:
        if error.file in ("your grid", "your export"):  # which the player never sees as files
            error.file, error.line, error.option = None, None, "place"
        return super().problem(error)

    def facts(self, given: QupInput, command: Command, context: Context) -> list[Fact]:
        placed = count(len(given.layout.keys() - given.locked), "node")
        points = sum(sum(y) for x, y in given.upgrades.items() if x not in given.locked)
        told = f"{given.class_name.title()}, {placed} placed, {count(points, 'upgrade')}"
        lists = {
            "Items": given.items,
            "Teammates": [each.class_name.title() for each in given.teammates],
            "Node files": [each.name for each in given.node_files],
        }
        facts = [Fact(label, ", ".join(names)) for label, names in lists.items() if names]
        rules = read_catalogue(given.class_name, _node_texts(given)).settings
        for name, rule in rules.items():
            if given.readings.get(name, rule.default) != rule.default:
                facts.append(
                    Fact("Taken as false" if rule.default else "Taken as true", rule.doubt)
                )
        return [Fact("Grid", told), *facts]

    def show(
        self, given: QupInput, finished: Finished[Result], shown: Shown, context: Context
    ) -> None:
        solution, details = finished.result.solution, finished.result.details
        old = self._build(given, context)
        new = rearranged(old, solution["layout"], solution["upgrades"])
        shown.totals = [Total(label, figure(details[x], 4)) for x, label in _FIGURES.items()]
        steps = [*_moves(old, new), *_upgrades(old, new)]
        if steps:
            before = details["before"]
            shown.totals = [
                changed_total(label, before[x], details[x], (figure(before[x], 4), total.now))
                for (x, label), total in zip(_FIGURES.items(), shown.totals, strict=True)
            ]
            changes = losses_first(each for each in shown.totals if each.share)
            shown.headline = f"{changes or 'No total changes'}. {shown.headline}"
        elif finished.result.search:
            shown.headline = f"No better grid was found. {shown.headline}"
        shown.blocks = [
            *(
                [TextBlock("One match, firing by firing", details["trace"])]
                if "trace" in details
                else []
            ),
            *(x for x in shown.blocks if x.title == "The flips"),
            *charts_of(shown),
        ]
        shown.detail = QupDetail(
            _grid(old.catalogue, old),
            solution["layout"],
            solution["upgrades"],
            steps,
            solution.get("export", ""),
            sorted(details["sequences"].items(), key=lambda each: each[1]),
        )

    def downloads(self, given: QupInput, finished: Finished[Result]) -> dict[str, bytes]:
        return {"export.txt": finished.export(".txt")} if given.export and finished.export else {}

    def _build(self, given: QupInput, context: Context) -> Build:
        call = self.own_call(given, "score", context)
        with about("build"), call.sandbox(context).in_use():
            options = read_command(GAME, ScoreOptions, "score", call.inputs, call.options)
            return BuildReader(options, False, lambda note: None).read()


def _no_qdown() -> InputError:
    return InputError("enter the Q that a lost flip costs at your rank.", option="qdown")


def _node_texts(given: QupInput) -> list[Text]:
    return [Text(each.name, each.text) for each in given.node_files]


def _with_node_files(given: QupInput, files: Sequence[FileRef], context: Context) -> QupInput:
    """One of the same name is replaced."""
    kept = {each.name: each for each in given.node_files}
    for file in files:
        path = (call := Call()).add(file.name, file)
        with call.sandbox(context).in_use():
            kept[file.name] = KeptText(file.name, read_wanted(path, "Give a node file.").content)
    loaded = replace(given, node_files=list(kept.values()))
    read_catalogue(given.class_name, _node_texts(loaded))
    return loaded


def _with_build(given: QupInput, build: Build, has_qdown: bool) -> QupInput:
    """An export has only the grid, so for the same class all else stays."""
    names, catalogue = {node.name for node in build.nodes}, build.catalogue
    loaded = replace(
        given,
        class_name=catalogue.name,
        export=loadout_string(build.loadout, build) if build.loadout else "",
        layout=dict(build.layout),
        locked=[x for x, node in catalogue.nodes.items() if x not in names and not node.is_item],
    )
    if build.loadout and catalogue.name == given.class_name:
        return loaded
    numbers: dict[str, Any] = {
        "qdown": f"{build.facts['qdown']:.15g}" if has_qdown else given.settings.get("qdown"),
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
        readings={x: y for x, y in build.settings.items() if y != catalogue.settings[x].default},
        counters={name: value for name, value in build.counters.items() if name != "bb"},
    )


def _grid(catalogue: Catalogue, build: Build | None) -> GridView:
    nodes = list(map(_node_view, catalogue.nodes.values()))
    for cell, name in build.blocked.items() if build else ():
        told = "Its numbers are not known, so it keeps its cell and counts for nothing."
        nodes.append(NodeView(name, "unknown", told, cell, []))
    return GridView(list(cells_within(build.radius if build else USUAL_RADIUS)), nodes)


def _node_view(node: Node) -> NodeView:
    tracks = [
        Track(track_name(node, track), [figure(x) for x in next(iter(track.values()))])
        for track in node.tracks
    ]
    return NodeView(node.name, node.trigger, node_words(node), node.cell, tracks, node.is_item)


def _moves(old: Build, new: Build) -> Iterator[NodeStep]:
    """A node whose cell is free goes first. In a ring of them, one waits in the tray."""
    layout = dict(old.layout)
    while layout != new.layout:
        wrong = [x for x in {**layout, **new.layout} if layout.get(x) != new.layout.get(x)]
        free = [x for x in wrong if x not in new.layout or new.layout[x] not in layout.values()]
        name = free[0] if free else next(each for each in wrong if each in layout)
        target = new.layout.get(name) if free else None
        if target is None:
            told = f"Take {name} off the grid{'' if free else ' for now'}."
        else:
            told = f"{'Move' if name in layout else 'Put'} {name} onto the marked cell."
        yield NodeStep(name, told, dict(layout), target)
        layout.pop(name, None)
        if target is not None:
            layout[name] = target


def _upgrades(old: Build, new: Build) -> list[NodeStep]:
    """Those that give points back come first."""
    steps = []
    for node in new.nodes:
        before, after = (x.upgrades.get(node.name) or [0] * len(node.tracks) for x in (old, new))
        for track, was, now in zip(node.tracks, before, after, strict=True):
            if was != now:
                verb, name = "Raise" if now > was else "Lower", track_name(node, track)
                told = f"{verb} {node.name}'s \u201c{name}\u201d from level {was} to {now}."
                steps.append((now > was, NodeStep(node.name, told, dict(new.layout))))
    return [step for _, step in sorted(steps, key=lambda each: each[0])]


SCREEN = QupScreen(GAME)
