"""The Dandelifeon's screen."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from minmaxer.api.commands import Finished, read_command
from minmaxer.files.errors import InputError, about
from minmaxer.files.messages import Words, worded
from minmaxer.files.text import Text, read_text
from minmaxer.games.dandelifeon.command import GAME, ScoreOptions
from minmaxer.games.dandelifeon.formats.boards import read_layout, read_mask
from minmaxer.games.dandelifeon.formats.exports import endings_for, export
from minmaxer.games.dandelifeon.formats.grids import read_grid, rows_of
from minmaxer.games.dandelifeon.formats.versions import version_from
from minmaxer.games.dandelifeon.model import FLOWER, SIZE, Layout, Square, Version
from minmaxer.games.dandelifeon.picture.drawing import frames_of
from minmaxer.games.dandelifeon.picture.reports import parts_table
from minmaxer.games.dandelifeon.picture.words import blocks_of, offset, outcome, warnings
from minmaxer.games.dandelifeon.replay import Replay, replay
from minmaxer.report.figures import count
from minmaxer.run.result import Result
from minmaxer.web.drafts import Command, FileRef, GameInput
from minmaxer.web.screens.base import Call, Context, Findings, Screen, charts_of, only_one
from minmaxer.web.screens.controls import choice, options_from, switch, text
from minmaxer.web.views import Fact, Shown, TableBlock, Total

# As in a layout's grid, with T for a block that is there already, and x for a square to keep empty.
_Row = Annotated[str, Meta(pattern=f"^[.o#FTx]{{{SIZE}}}$")]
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


class Playback(Struct):
    """A layout and its run."""

    squares: list[str]
    headline: str
    frames: list[tuple[str, str, str]]  # a caption, then the cells and the harvest as SVG paths
    warnings: list[str]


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
            "Try every mirrored layout",
            "Within your limits, or else 4 cells and 7 blockers. Your own layout is not used.",
        ),
        text("box", "Box for the cells", "When every layout is tried.", "squares wide", 7),
        *_READING,
    )
    labels: ClassVar[Mapping[str, str]] = {"mask": "Taken squares", "board": "Your layout"}

    def example(self, context: Context) -> DandelifeonInput:
        return DandelifeonInput(squares=rows_of(read_grid(read_text(GAME.example[0]))))

    def load(
        self, given: DandelifeonInput, target: str, files: Sequence[FileRef], context: Context
    ) -> tuple[DandelifeonInput, Sequence[Words]]:
        file, call, notes = only_one(files, target), Call(), list[Words]()
        path, (layout, mask) = call.add(file.name, file), _layers(given.squares)
        with call.sandbox(context).in_use():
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
    ) -> Playback | None:
        with findings.checking():
            self.search_options(self.own_call(given, "optimize", context))
        layout, mask = _layers(given.squares)
        if not layout.cells:
            return None
        call = self.own_call(given, "score", context)
        options = read_command(GAME, ScoreOptions, "score", call.inputs, call.options)
        version = version_from(options.rules)
        whole = Layout(layout.cells, layout.blockers | mask.blockers)
        return self._playback(replay(whole, version.rules, options.max_steps), mask, version)

    def call(self, given: DandelifeonInput, command: Command, context: Context) -> Call:
        layout, mask = _layers(given.squares)
        call = Call(options={"rules": _version(given).minecraft})
        is_exhaustive = command == "optimize" and given.settings.get("exhaustive")
        if command == "score" and not layout.cells:
            raise InputError("draw some cells first, or load a layout.", option="board")
        if layout.cells and not is_exhaustive:
            call.inputs.append(call.add("your layout", "\n".join(rows_of(layout)).encode()))
        if mask != Layout():
            rows = "\n".join(_squares(Layout(), mask)).replace("T", "#")
            call.options["mask"] = call.add("the taken squares", rows.encode())
        return call

    def seconds_to_lose(self, call: Call) -> float:
        return 0 if call.options.get("exhaustive") else super().seconds_to_lose(call)

    def facts(self, given: DandelifeonInput, command: Command, context: Context) -> list[Fact]:
        layout, mask = _layers(given.squares)
        told = blocks_of(layout, Layout()) if layout.cells else "an empty board"
        if taken := len(mask.blockers | mask.unusable):
            told += f", with {count(taken, 'taken square')}"
        return [Fact("Start", f"Minecraft {_version(given).minecraft}, {told}")]

    def show(
        self, given: DandelifeonInput, finished: Finished[Result], shown: Shown, context: Context
    ) -> None:
        version, mask, layouts = _version(given), _layers(given.squares)[1], []
        runs = _runs(finished.result, version)
        for run in runs:
            parts = parts_table(run, version, mask).rows
            placed = (("a blocker", run.layout.blockers), ("a cell block", run.layout.cells))
            steps = [
                Placing(what, offset(square), square)
                for what, squares in placed
                for square in sorted(squares - mask.blockers, key=lambda square: square[::-1])
            ]
            layouts.append(
                TradeOff(
                    f"{blocks_of(run.layout, mask)}, {count(run.steps, 'step')}",
                    self._playback(run, mask, version),
                    [Fact(what, f"{amount} ({more})") for what, amount, more in parts],
                    steps,
                    [_file_name(run, mask, version, ending) for ending in endings_for(version)],
                )
            )
        shown.notes = [x for x in shown.notes if x not in layouts[0].playback.warnings]
        proofs = [x for x in shown.blocks if isinstance(x, TableBlock) and "takes" in x.title]
        shown.blocks = [*proofs, *charts_of(shown)]
        now, layout = _figures(runs[0], mask), _layers(given.squares)[0]
        shown.totals = [Total(label, f"{value:,}") for label, value in now.items()]
        own = Layout(layout.cells, layout.blockers | mask.blockers)
        if finished.result.search and own == runs[0].layout:
            shown.headline = f"No better layout than yours was found. {shown.headline}"
        elif finished.result.search and own.cells:
            before = _figures(replay(own, version.rules, ScoreOptions(board="").max_steps), mask)
            for total in (x for x in shown.totals if before[x.label] != now[x.label]):
                gain = now[total.label] - before[total.label]
                total.before, total.change = (
                    f"{before[total.label]:,}",
                    f"{gain:+,}".replace("-", "\u2212"),
                )
                total.share = gain if total.label == "Mana" else -gain  # the others are costs
        shown.detail = DandelifeonDetail(version.minecraft, layouts)

    def downloads(self, given: DandelifeonInput, finished: Finished[Result]) -> dict[str, bytes]:
        version, mask = _version(given), _layers(given.squares)[1]
        return {
            _file_name(run, mask, version, ending): export(run.layout, version, ending)
            for run in _runs(finished.result, version)
            for ending in endings_for(version)
        }

    def _playback(self, run: Replay, mask: Layout, version: Version) -> Playback:
        headline, told = worded(outcome(run, mask), self), list(warnings(run, version.rules))
        return Playback(_squares(run.layout, mask), headline, frames_of(run), told)


def _version(given: DandelifeonInput) -> Version:
    with about("rules"):
        return version_from(given.settings.get("rules") or _VERSIONS[0])


def _layers(squares: Sequence[str]) -> tuple[Layout, Layout]:
    """The player's own layout, and the mask."""

    def marked(sign: str) -> frozenset[Square]:
        found = ((x, y) for y, row in enumerate(squares) for x in range(SIZE) if row[x] == sign)
        return frozenset(found) - {FLOWER}

    return Layout(marked("o"), marked("#")), Layout(frozenset(), marked("T"), marked("x"))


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


def _figures(run: Replay, mask: Layout) -> dict[str, int]:
    cells, blockers = len(run.layout.cells), len(run.layout.blockers - mask.blockers)
    return {"Mana": run.mana, "Cells": cells, "Blockers": blockers, "Steps": run.steps}


def _file_name(run: Replay, mask: Layout, version: Version, ending: str) -> str:
    """Minecraft takes only such letters in the name of a function or a structure."""
    blocks = f"{len(run.layout.cells)}c_{len(run.layout.blockers - mask.blockers)}b_{run.steps}s"
    return f"dandelifeon_{version.minecraft}_{blocks}{ending}"


SCREEN = DandelifeonScreen(GAME)
