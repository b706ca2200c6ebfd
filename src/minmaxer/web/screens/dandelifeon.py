"""The Dandelifeon's screen."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Annotated, ClassVar

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from minmaxer.api.commands import Finished, read_command
from minmaxer.files.errors import InputError, about
from minmaxer.files.messages import Words, worded
from minmaxer.files.text import Text, read_text
from minmaxer.games.dandelifeon.command import (
    CELL_SECONDS,
    GAME,
    RESTART_SECONDS,
    STEPS_TO_SCORE,
    ScoreOptions,
)
from minmaxer.games.dandelifeon.formats.boards import read_barred, read_layout, read_mask
from minmaxer.games.dandelifeon.formats.exports import endings_for, export
from minmaxer.games.dandelifeon.formats.grids import read_grid, rows_of
from minmaxer.games.dandelifeon.formats.versions import version_from
from minmaxer.games.dandelifeon.known import Rival, rivals
from minmaxer.games.dandelifeon.limits import Limits
from minmaxer.games.dandelifeon.model import FIELD, FLOWER, SIZE, Layout, Square, Version
from minmaxer.games.dandelifeon.picture.drawing import frames_of
from minmaxer.games.dandelifeon.picture.reports import parts_table
from minmaxer.games.dandelifeon.picture.words import blocks_of, offset, outcome, warnings
from minmaxer.games.dandelifeon.replay import Replay, replay
from minmaxer.games.dandelifeon.setting import Setting, setting_of
from minmaxer.report.figures import count
from minmaxer.run.result import Result
from minmaxer.web.drafts import Command, Draft, FileRef, GameInput
from minmaxer.web.screens.base import Call, Context, Findings, Screen, charts_of, only_one
from minmaxer.web.screens.controls import choice, options_from, switch, text
from minmaxer.web.views import Fact, Shown, TableBlock, Total

# As in a layout's grid, with T for a block that is there already, and x for a square to keep empty.
_Row = Annotated[str, Meta(pattern=f"^[.o#FTx]{{{SIZE}}}$")]
_Area = Annotated[
    list[Annotated[str, Meta(pattern=f"^[.o]{{{SIZE}}}$")]], Meta(min_length=SIZE, max_length=SIZE)
]
_VERSIONS = ("1.20.1", "1.21.1", "1.19.2", "1.18.2", "1.16.5", "1.12.2", "1.10.2", "1.7.10")
_READING = (
    text("cell_sign", "Sign of a cell", "Any other sign that the file has for one."),
    text("blocker_sign", "Sign of a blocker", "The same for a blocker."),
    text(
        "at",
        "Position of a pattern",
        "Its top left corner, in squares right and down from the flower.",
        usual="such as -9, -9",
    ),
)


class DandelifeonInput(GameInput):
    """The one board that holds cells, blockers and taken squares."""

    squares: Annotated[list[_Row], Meta(min_length=SIZE, max_length=SIZE)] = field(
        default_factory=lambda: rows_of(Layout())
    )
    # If any is marked, cells may go only there.
    cell_area: _Area = field(default_factory=lambda: _area(()))
    no_blockers: _Area = field(default_factory=lambda: _area(()))


class Playback(Struct):
    """A layout and its run."""

    squares: list[str]
    headline: str
    frames: list[tuple[str, str, str]]  # a caption, then the cells and the harvest as SVG paths
    warnings: list[str]


class KnownLayout(Struct):
    """One of the best layouts known, on the player's board."""

    label: str
    squares: list[str]


class DandelifeonView(Struct):
    """The player's layout, if there is one, and the known ones that fit the board."""

    playback: Playback | None
    known: list[KnownLayout]


class Placing(Struct):
    """One block to place."""

    what: str
    where: str
    square: tuple[int, int]


class TradeOff(Struct):
    """One of the layouts that pay the most."""

    label: str
    playback: Playback
    parts: list[Fact]
    steps: list[Placing]
    files: list[str]


class DandelifeonDetail(Struct):
    """The layouts to choose from."""

    minecraft: str
    layouts: list[TradeOff]


class DandelifeonScreen(Screen[DandelifeonInput]):
    """One editor, and trade-offs that can each be played and downloaded."""

    input_type = DandelifeonInput
    controls = (
        choice(
            "rules",
            "Minecraft version",
            "The flower's rules and the files that you download depend on it.",
            {each: each for each in _VERSIONS},
        ),
        choice(
            "objective",
            "What counts",
            "A farm runs again and again, so the time between two runs counts too.",
            {"mana": "The most mana in one run", "farm": "A farm: the most mana a second"},
        ),
        text(
            "cell_time",
            "Time to place a cell",
            "Time your own machinery.",
            "seconds",
            f"{CELL_SECONDS:g}",
        ),
        text(
            "restart_time",
            "Time to restart",
            "Any other wait between two runs.",
            "seconds",
            f"{RESTART_SECONDS:g}",
        ),
        switch(
            "avoid_edge",
            "Keep off the edge",
            "From 1.19.2 on, flowers that are 25 blocks apart disturb each other there.",
        ),
        text("max_blockers", "Most blockers", "Taken squares do not count.", "blocks", "any"),
        text("max_cells", "Most cells", "You place these anew for each run.", "blocks", "any"),
        text("max_steps", "Most steps", "A step takes half a second.", "steps", "as needed"),
        choice(
            "symmetry",
            "Symmetry",
            "That of the layouts to try.",
            {
                "any": "Any",
                "none": "None",
                "mirror": "Left and right alike",
                "row-mirror": "Top and bottom alike",
                "half-turn": "The same after a half turn",
            },
        ),
        switch(
            "exhaustive",
            "Try every layout",
            "Of the chosen symmetry, or with \u201cNone\u201d, all of them. Unless you set limits: "
            "4 cells and 7 blockers, or 3 without symmetry. Your own layout is not used.",
        ),
        text("box", "Box for the cells", "When every layout is tried.", "squares wide", "any"),
        *_READING,
    )
    labels: ClassVar[Mapping[str, str]] = {
        "mask": "Taken squares",
        "board": "Your layout",
        "cell_mask": "Cell area",
        "blocker_mask": "No blocker",
    }

    def example(self, context: Context) -> DandelifeonInput:
        return DandelifeonInput(squares=rows_of(read_grid(read_text(GAME.example[0]))))

    def load(
        self, given: DandelifeonInput, target: str, files: Sequence[FileRef], context: Context
    ) -> tuple[DandelifeonInput, Sequence[Words]]:
        file, call, notes = only_one(files, target), Call(), list[Words]()
        path, (layout, mask) = call.add(file.name, file), _layers(given.squares)
        with call.sandbox(context).in_use():
            if target == "cell_mask":
                allowed = FIELD - read_barred(path, notes.append) - {FLOWER}
                return replace(given, cell_area=_area(allowed)), notes
            if target == "blocker_mask":
                return replace(given, no_blockers=_area(read_barred(path, notes.append))), notes
            if target == "mask":
                mask = read_mask(path, notes.append)
            else:
                reading = options_from(given.settings, _READING, GAME.options_of("score"))
                options = read_command(GAME, ScoreOptions, "score", [path], reading)
                layout = read_layout(path, options, notes.append)
        covered = layout.cells & (mask.blockers | mask.unusable) | layout.blockers & mask.unusable
        if covered:
            notes.append(f"Left out {count(len(covered), 'block')} that lay on taken squares.")
        return replace(given, squares=_squares(layout, mask)), notes

    def view(
        self, given: DandelifeonInput, findings: Findings, context: Context
    ) -> DandelifeonView:
        with findings.checking():
            self.search_options(self.own_call(given, "optimize", context))
        setting, layout = self._setting(given, context), _layers(given.squares)[0]
        known = [
            KnownLayout(_known_label(each, setting), _squares(each.run.layout, setting.limits.mask))
            for each in _rivals(setting.version, setting.limits)
        ]
        if not layout.cells:
            return DandelifeonView(None, known)
        return DandelifeonView(self._playback(setting.play(layout), setting), known)

    def call(self, given: DandelifeonInput, command: Command, context: Context) -> Call:
        layout, call = _layers(given.squares)[0], _call_without_layout(given)
        is_exhaustive = command == "optimize" and given.settings.get("exhaustive")
        if command == "score" and not layout.cells:
            raise InputError("draw some cells first, or load a layout.", option="board")
        if layout.cells and not is_exhaustive:
            call.inputs.append(call.add("your layout", "\n".join(rows_of(layout)).encode()))
        return call

    def seconds_to_lose(self, call: Call) -> float:
        return math.inf if call.options.get("exhaustive") else super().seconds_to_lose(call)

    def facts(self, given: DandelifeonInput, command: Command, context: Context) -> list[Fact]:
        layout, mask = _layers(given.squares)
        told = blocks_of(layout, Layout()) if layout.cells else "an empty board"
        if taken := len(mask.blockers | mask.unusable):
            told += f", with {count(taken, 'taken square')}"
        if area := _marked(given.cell_area, "o"):
            told += f", a cell area of {count(len(area), 'square')}"
        if barred := _marked(given.no_blockers, "o"):
            told += f", {count(len(barred), 'square')} without blockers"
        return [Fact("Start", f"Minecraft {_version(given).minecraft}, {told}")]

    def facts_of(self, draft: Draft, command: Command, context: Context) -> list[Fact]:
        facts = super().facts_of(draft, command, context)
        is_exhaustive = command == "optimize" and draft.input.settings.get("exhaustive")
        return [each for each in facts if not (is_exhaustive and each.label == "Algorithm")]

    def show(
        self, given: DandelifeonInput, finished: Finished[Result], shown: Shown, context: Context
    ) -> None:
        setting, layouts = self._setting(given, context), []
        version, mask = setting.version, setting.limits.mask
        runs = _runs(finished.result, version)
        for run in runs:
            parts = parts_table(run, setting).rows
            placed = (("a blocker", run.layout.blockers), ("a cell block", run.layout.cells))
            steps = [
                Placing(what, offset(square), square)
                for what, squares in placed
                for square in sorted(squares - mask.blockers, key=lambda square: square[::-1])
            ]
            endings = endings_for(version) if run.layout.cells else ()
            layouts.append(
                TradeOff(
                    _label(run, setting),
                    self._playback(run, setting),
                    [Fact(what, f"{amount} ({more})") for what, amount, more in parts],
                    steps,
                    [_file_name(run, mask, version, ending) for ending in endings],
                )
            )
        shown.notes = [x for x in shown.notes if x not in layouts[0].playback.warnings]
        tables = [x for x in shown.blocks if isinstance(x, TableBlock) and x.is_figures]
        shown.blocks = [*(x for x in tables if x.title != "Trade-offs"), *charts_of(shown)]
        now, layout = _figures(runs[0], setting), _layers(given.squares)[0]
        shown.totals = [Total(label, f"{value:,g}") for label, value in now.items()]
        own = Layout(layout.cells, layout.blockers | mask.blockers)
        if finished.result.search and own.cells and own == runs[0].layout:
            shown.headline = f"No better layout than yours was found. {shown.headline}"
        elif finished.result.search and own.cells:
            before = _figures(replay(own, version.rules, STEPS_TO_SCORE), setting)
            for total in (x for x in shown.totals if before[x.label] != now[x.label]):
                gain = now[total.label] - before[total.label]
                total.before, total.change = (
                    f"{before[total.label]:,g}",
                    f"{gain:+,g}".replace("-", "\u2212"),
                )
                total.share = gain if total.label.startswith("Mana") else -gain  # or a cost
        shown.detail = DandelifeonDetail(version.minecraft, layouts)

    def downloads(self, given: DandelifeonInput, finished: Finished[Result]) -> dict[str, bytes]:
        version, mask = _version(given), _layers(given.squares)[1]
        return {
            _file_name(run, mask, version, ending): export(run.layout, version, ending)
            for run in _runs(finished.result, version)
            for ending in endings_for(version)
        }

    def _setting(self, given: DandelifeonInput, context: Context) -> Setting:
        """As for a score, which needs no layout yet."""
        call = _call_without_layout(given)
        settings = options_from(given.settings, self.controls, GAME.options_of("score"))
        with call.sandbox(context).in_use():
            return setting_of(
                read_command(GAME, ScoreOptions, "score", [""], settings | call.options)
            )

    def _playback(self, run: Replay, setting: Setting) -> Playback:
        headline = worded(outcome(run, setting), self)
        told = [worded(each, self) for each in warnings(run, setting.rules)]
        return Playback(_squares(run.layout, setting.limits.mask), headline, frames_of(run), told)


def _call_without_layout(given: DandelifeonInput) -> Call:
    mask, call = _layers(given.squares)[1], Call(options={"rules": _version(given).minecraft})
    if mask != Layout():
        rows = "\n".join(_squares(Layout(), mask)).replace("T", "#")
        call.options["mask"] = call.add("the taken squares", rows.encode())
    if _marked(given.cell_area, "o"):
        call.options["cell_mask"] = call.add("the cell area", "\n".join(given.cell_area).encode())
    if _marked(given.no_blockers, "o"):
        rows = "\n".join(given.no_blockers).replace("o", "x")
        call.options["blocker_mask"] = call.add("the squares without blockers", rows.encode())
    if given.settings.get("objective") != "farm":  # their controls are hidden
        call.options |= {"cell_time": None, "restart_time": None}
    return call


@lru_cache(4)
def _rivals(version: Version, limits: Limits) -> list[Rival]:
    """Those that fit. Every stroke asks for them again."""
    return [each for each in rivals(Setting(version, limits)) if each.fits]


def _known_label(rival: Rival, setting: Setting) -> str:
    edge = ", off the edge" if rival.run.step_at_edge is None else ""
    return f"{_label(rival.run, setting)}, {rival.run.mana:,} mana{edge} ({rival.known.finder})"


def _label(run: Replay, setting: Setting) -> str:
    return f"{blocks_of(run.layout, setting.limits.mask)}, {count(run.steps, 'step')}"


def _version(given: DandelifeonInput) -> Version:
    with about("rules"):
        return version_from(given.settings.get("rules") or _VERSIONS[0])


def _layers(squares: Sequence[str]) -> tuple[Layout, Layout]:
    """The player's own layout, and the mask."""
    cells, blockers, taken, empty = (_marked(squares, sign) for sign in "o#Tx")
    return Layout(cells, blockers), Layout(frozenset(), taken, empty)


def _marked(rows: Sequence[str], sign: str) -> frozenset[Square]:
    return frozenset((x, y) for x, y in FIELD - {FLOWER} if rows[y][x] == sign)


def _area(squares: Iterable[Square]) -> list[str]:
    return [row.replace("F", ".") for row in rows_of(Layout(frozenset(squares)))]


def _squares(layout: Layout, mask: Layout) -> list[str]:
    """The reverse. Where both have a square, it is taken."""
    taken = dict.fromkeys(mask.unusable - {FLOWER}, "x") | dict.fromkeys(mask.blockers, "T")
    return [
        "".join(taken.get((x, y), sign) for x, sign in enumerate(row))
        for y, row in enumerate(rows_of(layout))
    ]


def _runs(result: Result, version: Version) -> list[Replay]:
    found = result.details.get("front") or [result.details | result.solution]
    return [
        replay(read_grid(Text("", "\n".join(each["board"]))), version.rules, each["steps"])
        for each in found
    ]


def _figures(run: Replay, setting: Setting) -> dict[str, float]:
    costs = dict(zip(("Cells", "Blockers", "Steps"), setting.costs(run), strict=True))
    rate = {"Mana a second": round(setting.score(run), 1)} if setting.farm else {}
    return {**rate, "Mana": run.mana, **costs}


def _file_name(run: Replay, mask: Layout, version: Version, ending: str) -> str:
    """Minecraft takes only such letters in the name of a function or a structure."""
    blocks = f"{len(run.layout.cells)}c_{len(run.layout.blockers - mask.blockers)}b_{run.steps}s"
    return f"dandelifeon_{version.minecraft}_{blocks}{ending}"


SCREEN = DandelifeonScreen(GAME)
