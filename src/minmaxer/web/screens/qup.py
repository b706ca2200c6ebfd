"""Q-UP's screen."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace as changed
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from minmaxer.api.commands import Finished, read_command
from minmaxer.files.errors import InputError, about
from minmaxer.files.messages import Words
from minmaxer.files.strangers import read_wanted
from minmaxer.files.text import read_content
from minmaxer.games.qup.command import GAME, ScoreOptions
from minmaxer.games.qup.evaluation import Evaluation
from minmaxer.games.qup.formats.builds import BuildReader, rearranged
from minmaxer.games.qup.formats.loadouts import is_loadout
from minmaxer.games.qup.formats.nodes import read_catalogue
from minmaxer.games.qup.model import (
    CLASSES,
    OBJECTIVES,
    USUAL_RADIUS,
    Build,
)
from minmaxer.report.figures import count, figure
from minmaxer.run.result import Result
from minmaxer.search.estimates import Z_95
from minmaxer.web.blocks import changed_total, losses_first
from minmaxer.web.drafts import Command, FileRef
from minmaxer.web.screens.base import Call, Context, Findings, Screen, charts_of, only_one
from minmaxer.web.screens.controls import choice, switch, text
from minmaxer.web.screens.qup_grid import GridView, QupDetail, grid_view, move_steps, upgrade_steps
from minmaxer.web.screens.qup_input import (
    QupInput,
    node_texts,
    own_nodes,
    with_build,
    with_class,
    with_export,
    with_node_files,
)
from minmaxer.web.views import Choice, Fact, Problem, Shown, Total

_LIVE_SAMPLES, _LIVE_SEED = 4000, 1  # the same luck for each layout, so that a change is its own
_LISTED = ("The flips", "One match, firing by firing")  # of the report's blocks
_FIGURES = {
    "expected_match_q": "Mean Q",
    "worst_sequence_mean": "Worst sequence",
    "expected_xp": "XP",
    "expected_gold": "Gold",
}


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
            return with_node_files(given, files, context), ()
        if target.startswith("class "):
            return with_class(given, target.removeprefix("class ")), ()
        file, call, notes = only_one(files, "build"), Call(), list[Words]()
        path = call.add(file.name, file)
        kept = [call.add(each.name, each.text.encode()) for each in given.node_files]
        with call.sandbox(context).in_use():
            if is_loadout(content := read_wanted(path, "Give the game's export string.")):
                return with_export(given, content)
            options = read_command(GAME, ScoreOptions, "score", [path], {"nodes": kept})
            try:
                build, qdown = BuildReader(options, False, notes.append).read(), True
            except InputError as error:
                if error.option != "qdown":
                    raise
                notes.clear()
                options = changed(options, qdown=0)  # it is asked for on the screen
                build, qdown = BuildReader(options, False, notes.append).read(), False
        return with_build(given, build, qdown), notes

    def view(self, given: QupInput, findings: Findings, context: Context) -> QupView:
        catalogue = read_catalogue(given.class_name, [])
        with findings.checking("nodes"):
            catalogue = read_catalogue(given.class_name, node_texts(given))
        names = dict.fromkeys(["medic", *CLASSES, "conjurer", catalogue.name])
        view = QupView(
            grid_view(catalogue, None),
            [Choice(x, "Conjurer (made up)" if x == "conjurer" else x.title()) for x in names],
            list(catalogue.unnumbered),
            [Reading(x, y.doubt, y.default) for x, y in catalogue.settings.items()],
            "bb" in catalogue.counters,
        )
        if not catalogue.nodes:
            return view
        with findings.checking():
            has_qdown = bool(given.settings.get("qdown", "").strip())
            faulty = {each.field for each in findings.problems}
            # The grid is drawn even while a number is missing or mistyped.
            usable = {x: y for x, y in given.settings.items() if x not in faulty and y.strip()}
            build = self._build(replace(given, settings={"qdown": "0"} | usable), context)
            view.grid = grid_view(build.catalogue, build)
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
            catalogue, call = read_catalogue(given.class_name, node_texts(given)), Call()
        if not catalogue.nodes:
            cause = f"no numbers of the {catalogue.name.title()}'s nodes are known yet. Add yours."
            raise InputError(cause, option="nodes")
        if not given.settings.get("qdown", "").strip():
            raise _no_qdown()
        nodes = own_nodes(given, catalogue)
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
        if "bb" not in catalogue.counters:
            call.options["initial_bb"] = None  # it is kept for the Medic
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
        rules = read_catalogue(given.class_name, node_texts(given)).settings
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
        steps = [*move_steps(old, new), *upgrade_steps(old, new)]
        if steps:
            before = details["before"]
            shown.totals = [
                changed_total(label, before[x], details[x], (figure(before[x], 4), total.now))
                for (x, label), total in zip(_FIGURES.items(), shown.totals, strict=True)
            ]
            named = zip(shown.totals, ("mean Q", "worst sequence", "XP", "gold"), strict=True)
            changes = losses_first(replace(x, label=name) for x, name in named if x.share)
            shown.headline = f"{count(len(steps), 'step')}: {changes or 'no total changes'}."
        elif finished.result.search:
            shown.headline = f"No better grid was found. {shown.headline}"
        shown.blocks = [*(x for x in shown.blocks if x.title in _LISTED), *charts_of(shown)]
        shown.detail = QupDetail(
            grid_view(old.catalogue, old),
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


SCREEN = QupScreen(GAME)
