"""Q-UP's screen."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace as changed
from typing import ClassVar

from msgspec import Struct, convert
from msgspec.structs import replace

from minmaxer.api.commands import Finished, read_command
from minmaxer.files.errors import InputError, about
from minmaxer.files.messages import Words
from minmaxer.files.strangers import read_wanted
from minmaxer.files.text import read_content
from minmaxer.games.qup.checking.task import FlipCheck
from minmaxer.games.qup.command import GAME, CheckOptions, ScoreOptions
from minmaxer.games.qup.doubts import Doubts
from minmaxer.games.qup.evaluation import Evaluation, weights_for
from minmaxer.games.qup.formats.builds import BuildReader, unnumbered_notes
from minmaxer.games.qup.formats.loadouts import is_loadout
from minmaxer.games.qup.formats.nodes import read_catalogue
from minmaxer.games.qup.formats.ranks import QDOWNS
from minmaxer.games.qup.formats.unlocked import find_node
from minmaxer.games.qup.model import CLASSES, OBJECTIVES, USUAL_RADIUS, Build
from minmaxer.report.figures import count
from minmaxer.run.result import Result
from minmaxer.search.estimates import Z_95
from minmaxer.web.drafts import Command, Draft, FileRef
from minmaxer.web.screens.base import Call, Context, Findings, Screen, only_one
from minmaxer.web.screens.controls import choice, switch, text
from minmaxer.web.screens.qup_answer import FIGURES, show_advice, show_build
from minmaxer.web.screens.qup_check import CheckView, QupLive, TrialView, check_view, seen_option
from minmaxer.web.screens.qup_editor import EditorView, editor_view, trial_of
from minmaxer.web.screens.qup_grid import GridView, grid_view
from minmaxer.web.screens.qup_input import (
    ENTERED,
    QupInput,
    node_texts,
    owned,
    with_build,
    with_class,
    with_export,
    with_node_files,
)
from minmaxer.web.views import Choice, Fact, Problem, Shown

_LIVE_SAMPLES, _LIVE_SEED = 4000, 1  # the same luck for each layout, so that a change is its own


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
    ends: tuple[float, float] | None  # over the readings, if it leans on a doubtful rule


class QupView(Struct):
    """A class's nodes, and what they pay as they stand."""

    grid: GridView
    classes: list[Choice]
    unnumbered: list[str]
    readings: list[Reading]
    has_battle_bonus: bool
    editor: EditorView | None = None
    score: LiveScore | None = None


class QupScreen(Screen[QupInput]):
    """A grid and a tray to drag between, with a score that follows."""

    input_type = QupInput
    controls = (
        choice(
            "rank",
            "Rank",
            "",
            {"": "Another: enter its Q-Down"} | {x: f"{x} ({y:,} Q)" for x, y in QDOWNS.items()},
        ),
        text("qdown", "Q-Down", "What a lost flip costs at your rank.", "Q"),
        text("unlocked", "Nodes unlocked", "", usual="all with numbers"),
        choice(
            "readings",
            "Readings",
            "Some rules are in doubt, and the best build depends on them.",
            {"all": "Hold up however they are read", "usual": "Trust the usual reading"},
        ),
        text("new_points", "New points", "To spend on top of your upgrades.", "points", "none"),
        text("min_xp", "Least XP", "That a match must pay.", usual="no floor"),
        text("min_gold", "Least gold", "That a match must pay.", usual="no floor"),
        text("offer", "Items on offer", "For the advice.", usual="all that you do not carry"),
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
            "Points to spend afresh",
            "In all, in place of your upgrades.",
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
            return with_node_files(given, files, context)
        if target.startswith("class "):
            return with_class(given, target.removeprefix("class ")), ()
        file, call, notes = only_one(files, "build"), Call(), list[Words]()
        path = call.add(file.name, file)
        kept = [call.add(each.name, each.content.encode()) for each in node_texts(given)]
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
        # The grid is drawn even while a number is missing or mistyped.
        faulty = {each.field for each in findings.problems}
        usable = {x: y for x, y in given.settings.items() if x not in faulty and y.strip()}
        given, is_whole = replace(given, settings=usable), not faulty & given.settings.keys()
        catalogue, own, editor = read_catalogue(given.class_name, []), None, None
        with findings.checking("nodes"):
            catalogue, own = owned(replace(given, settings={}))
        if own is not None:
            is_counted = False
            if "unlocked" in usable:
                with findings.checking():
                    (catalogue, own), is_counted = owned(given), True
            with findings.checking("nodes"):
                editor = editor_view(given, catalogue, own if given.export or is_counted else None)
        names = dict.fromkeys(["medic", *CLASSES, "conjurer", catalogue.name])
        own = list(catalogue.nodes) if own is None else own
        view = QupView(
            grid_view(catalogue, own, USUAL_RADIUS, bool(given.export)),
            [Choice(x, "Conjurer (made up)" if x == "conjurer" else x.title()) for x in names],
            list(catalogue.unnumbered),
            [Reading(x, y.doubt, y.default) for x, y in catalogue.settings.items()],
            "bb" in catalogue.counters,
            editor,
        )
        if editor and (
            begun := [x for x, y in zip(given.entered, editor.problems, strict=True) if y]
        ):
            names_begun = ", ".join(node.name or "a node with no name" for node in begun)
            findings.notes.append(f"Not complete, and so not counted: {names_begun}.")
        if any(name in catalogue.nodes for name in own):
            with findings.checking():
                build = self._build(_with_any_qdown(given), context)
                findings.notes += unnumbered_notes(build)
                view.grid = grid_view(catalogue, own, build.radius, bool(given.export))
                if not _has_qdown(given):
                    raise _no_qdown()
                if context.is_compiled and is_whole:
                    view.score = _live_score(build, usable.get("objective", OBJECTIVES[0]))
        return view

    def call(self, given: QupInput, command: Command, context: Context) -> Call:
        (catalogue, own), call = owned(given), Call()
        own = [name for name in own if given.export or name not in given.locked]
        if not any(name in catalogue.nodes for name in own) and not given.locked:
            cause = f"no numbers of the {catalogue.name.title()}'s nodes are known yet. Add yours."
            raise InputError(cause, option="nodes")
        if not _has_qdown(given):
            raise _no_qdown()
        fixed = {name for name, node in catalogue.nodes.items() if node.cell is not None}
        movable = [name for name in own if name not in fixed and name not in catalogue.held]
        layout = {name: cell for name, cell in given.layout.items() if name in movable}
        call.options = {
            "nodes": [call.add(each.name, each.content.encode()) for each in node_texts(given)],
            "upgrade": {
                name: list(map(min, levels, catalogue.nodes[name].steps))  # it may have been edited
                for name, levels in given.upgrades.items()
                if name in own and name in catalogue.nodes
            },
            "item": [x for x in given.items if x in catalogue.nodes and catalogue.nodes[x].is_item],
            "teammate": [
                {"class": x.class_name, "q": x.q.strip() or 0, "mult": x.mult.strip() or 1}
                for x in given.teammates
            ],
            "setting": {x: y for x, y in given.readings.items() if x in catalogue.settings},
            "unlocked": None,  # the build lists them
        }
        if given.export:
            call.options["place"] = {name: layout.get(name, "off") for name in movable}
            call.inputs.append(call.add("your export", given.export.encode()))
        else:
            build = {"class": given.class_name, "unlocked": own, "layout": layout}
            written = json.dumps(build | {"counters": given.counters})
            call.inputs.append(call.add("your grid", written.encode()))
        if "bb" not in catalogue.counters:
            call.options["initial_bb"] = None  # it is kept for the Medic
        if given.settings.get("qdown", "").strip():
            call.options["rank"] = None
        if command in ("optimize", "advise"):
            call.options["readings"] = given.settings.get("readings") or "all"
        return call

    def live(self, draft: Draft, context: Context) -> TrialView | CheckView:
        given, live = draft.input, convert(draft.live or {}, QupLive)
        if live.node:
            build = self._build(_with_any_qdown(given), context)
            if (node := find_node(build.catalogue, live.node)) is None:
                raise InputError("it has no numbers yet.")
            return TrialView(trial_of(build, node))
        call, taken = self.own_call(given, "score", context), GAME.options_of("check")
        options = {name: value for name, value in call.options.items() if name in taken}
        with call.sandbox(context).in_use():
            options["seen"] = seen_option(live)
            task = FlipCheck(read_command(GAME, CheckOptions, "check", call.inputs, options))
        return check_view(task)

    def problem(self, error: InputError) -> Problem:
        if error.file in ("your grid", "your export"):  # which the player never sees as files
            error.file, error.line, error.option = None, None, "place"
        elif error.file == ENTERED:
            error.file, error.line = None, None
        return super().problem(error)

    def facts(self, given: QupInput, command: Command, context: Context) -> list[Fact]:
        placed = count(len(given.layout.keys() - given.locked), "node")
        points = sum(sum(y) for x, y in given.upgrades.items() if x not in given.locked)
        told = f"{given.class_name.title()}, {placed} placed, {count(points, 'upgrade')}"
        lists = {
            "Items": given.items,
            "Teammates": [each.class_name.title() for each in given.teammates],
            "Entered": [count(len(given.entered), "node")] if given.entered else [],
            "Node files": [each.name for each in given.node_files],
        }
        facts = [Fact(label, ", ".join(names)) for label, names in lists.items() if names]
        rules = read_catalogue(given.class_name, node_texts(given)).settings
        for name, rule in rules.items():
            if name in given.readings:
                facts.append(Fact(f"Taken as {str(given.readings[name]).lower()}", rule.doubt))
        return [Fact("Grid", told), *facts]

    def show(
        self, given: QupInput, finished: Finished[Result], shown: Shown, context: Context
    ) -> None:
        old = self._build(given, context)
        grid = grid_view(*owned(given), old.radius, bool(given.export))
        show = show_advice if "options" in finished.result.details else show_build
        show(finished.result, old, grid, shown)

    def downloads(self, given: QupInput, finished: Finished[Result]) -> dict[str, bytes]:
        return {"export.txt": finished.export(".txt")} if given.export and finished.export else {}

    def _build(self, given: QupInput, context: Context) -> Build:
        call = self.own_call(given, "score", context)
        with about("build"), call.sandbox(context).in_use():
            options = read_command(GAME, ScoreOptions, "score", call.inputs, call.options)
            return BuildReader(options, False, lambda note: None).read()


def _live_score(build: Build, objective: str) -> LiveScore:
    evaluation = Evaluation(build, _LIVE_SEED, samples=_LIVE_SAMPLES, exactly=False)
    score, label = (
        evaluation.objective(objective),
        list(FIGURES.values())[OBJECTIVES.index(objective)],
    )
    doubts = Doubts(build, weights_for(objective, build), _LIVE_SEED, _LIVE_SAMPLES)
    ends = doubts.spread().with_own(score).ends
    return LiveScore(label, score.value, Z_95 * score.error, ends)


def _has_qdown(given: QupInput) -> bool:
    return any(given.settings.get(name, "").strip() for name in ("qdown", "rank"))


def _with_any_qdown(given: QupInput) -> QupInput:
    return given if _has_qdown(given) else replace(given, settings=given.settings | {"qdown": "0"})


def _no_qdown() -> InputError:
    return InputError(
        "choose your rank, or enter the Q that a lost flip costs you.", option="qdown"
    )


SCREEN = QupScreen(GAME)
