"""The cog board's screen."""

import functools
from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from minmaxer.api.commands import Finished
from minmaxer.files.errors import InputError, about
from minmaxer.files.messages import Words
from minmaxer.files.numbers import Quantity, real_number
from minmaxer.files.text import read_content
from minmaxer.games.cogs.command import GAME
from minmaxer.games.cogs.formats import is_locked_slots, read_workshop
from minmaxer.games.cogs.limits import limits_for
from minmaxer.games.cogs.model import (
    EMPTY,
    SLOTS,
    Cog,
    Kind,
    Layout,
    Workshop,
    offsets,
    place_name,
)
from minmaxer.games.cogs.objectives import objective_for, scales_of
from minmaxer.games.cogs.picture.words import STAT_NAMES, main_boost, stat_figure, stats_of
from minmaxer.games.cogs.totals import totals_of
from minmaxer.report.figures import count, figure
from minmaxer.run.result import Result
from minmaxer.web.blocks import changed_total, losses_first
from minmaxer.web.drafts import Command, FileRef, GameInput, Settings
from minmaxer.web.screens.base import Call, Context, Findings, Screen, charts_of
from minmaxer.web.screens.controls import text
from minmaxer.web.views import Choice, Fact, Shown, TableBlock, Total

_MAIN = {"build": "build", "flaggy": "flaggy", "player_exp": "EXP"}  # and their short names
_TONES = ("build", "flaggy", "exp", "speed")
_USUAL_SHARE = "5"
_GOALS = (
    Choice("balanced", "A balance", "Build, flaggy and EXP count alike. One of them may fall."),
    Choice("build", "Build rate", "Towers go up sooner."),
    Choice("exp", "Character EXP", "Construction levels come sooner."),
    Choice("flaggy", "Flaggy rate", "Locked slots open sooner."),
    Choice("flag-speed", "Flag speed", "The flags that you have placed finish sooner."),
    Choice("cogstruction", "Cogstruction's mix", "That tool's fixed weights."),
    Choice("mix", "Your own mix", "Say how much a gain of 1% in each is worth to you."),
)


class CogsInput(GameInput):
    """A save or Cogstruction's files, and what the board is to do."""

    file: FileRef | None = None
    locked: FileRef | None = None
    goal: str = ""  # empty for the usual one
    shares: Settings = {}  # by total, for the goal "mix"
    floors: Settings = {}  # by total: percent of the saved board's, or for a CSV, amounts
    pins: list[int] = []  # places


class CogView(Struct):
    """A cog or a character, to be drawn."""

    name: str
    kind: Literal["cog", "character", "tiny", "yin"]
    tone: str
    boost: str
    stats: str
    reach: list[tuple[int, int]]  # right and down


class WorkshopView(Struct):
    """Where everything is."""

    cogs: list[CogView | None]
    places: list[int]  # an index into `cogs` each, or -1. For a CSV, the spares follow the board
    locked: list[int]
    flags: list[int]
    is_save: bool


class CogsView(Struct):
    """The player's board, and what can be asked of it."""

    workshop: WorkshopView
    totals: list[Total]
    goals: list[Choice]  # the usual one first
    floors: list[Choice]  # the totals that can have one


class CogStep(Struct):
    """One swap, or for a CSV, one cog to place."""

    cog: int
    source: int  # -1 for a CSV
    target: int
    totals: str  # once it is done


class CogsDetail(Struct):
    """A plan, and the places that it starts from."""

    workshop: WorkshopView
    steps: list[CogStep]


class CogsScreen(Screen[CogsInput]):
    """The board, pins, goals and floors, and a plan that is followed swap by swap."""

    input_type = CogsInput
    controls = (
        text("max_swaps", "Most swaps", "A short plan often has most of the gain.", "swaps", "any"),
        text(
            "max_characters",
            "Most characters on the board",
            "One on the board makes no cogs.",
            usual="as many as now",
        ),
    )
    labels: ClassVar[Mapping[str, str]] = {
        "objective": "Goal",
        "weights": "Your own mix",
        "floor": "Keep at least",
        "pin": "Pins",
        "locked": "Cogstruction's locked slots",
    }

    def example(self, context: Context) -> CogsInput:
        content = read_content(GAME.example[0])[1]
        return CogsInput(file=context.history.add_file("A made-up save", content))

    def load(
        self, given: CogsInput, target: str, files: Sequence[FileRef], context: Context
    ) -> tuple[CogsInput, Sequence[Words]]:
        slots = [x for x in files if is_locked_slots(x.name, context.history.content_of(x))]
        cogs = [each for each in files if each not in slots]
        if len(cogs) > 1 or len(slots) > 1 or not files:
            raise InputError("give one save, or Cogstruction's two files.")
        file, locked = cogs[0] if cogs else given.file, slots[0] if slots else given.locked
        new = _workshop(file, None, context) if file else None
        if new and new.from_save and not (cogs and slots):
            # Of a save and a file of locked slots, the one that came later counts.
            file, locked = (file, None) if cogs else (None, locked)
        if file is None:
            return CogsInput(locked=locked), ["Now add Cogstruction's file of cogs."]
        new, loaded = _workshop(file, locked, context), replace(given, file=file, locked=locked)
        try:
            old = _workshop(given.file, given.locked, context) if given.file else new
        except InputError:  # it has been deleted
            old = new
        if old.from_save != new.from_save:
            return CogsInput(file=file, locked=locked), ()
        loaded.pins = _carried_pins(given.pins, old, new)
        lost = len(given.pins) - len(loaded.pins)
        return loaded, [f"Unpinned {count(lost, 'cog')} that had moved."] if lost else ()

    def view(self, given: CogsInput, findings: Findings, context: Context) -> CogsView | None:
        if given.file is None:
            return None
        workshop = _workshop(given.file, given.locked, context)
        findings.notes += workshop.notes
        for stat, written in given.floors.items():
            with findings.checking(f"floor.{stat}"):
                _floors(workshop, {stat: written})
        with findings.checking():
            options = self.search_options(self.own_call(given, "optimize", context))
            objective_for(workshop, options.objective, options.weights, options.floor)
            limits_for(workshop, options.pin, options.max_characters, options.max_swaps)
        stats = _stats(workshop)
        goals = [x for x in _GOALS if x.value != "flag-speed" or "flag_speed" in stats]
        goals.sort(key=lambda goal: goal.value != _usual_goal(workshop))
        floors = [Choice(stat, STAT_NAMES[stat]) for stat in stats]
        totals = _totals(workshop, workshop.layout)
        return CogsView(_workshop_view(workshop), totals, goals, floors)

    def call(self, given: CogsInput, command: Command, context: Context) -> Call:
        if given.file is None:
            raise InputError("load your save first, or try the example.", option="file")
        call, workshop = (
            _files(given.file, given.locked),
            _workshop(given.file, given.locked, context),
        )
        if given.goal == "mix":
            scales = scales_of(workshop, totals_of(workshop, workshop.layout))
            with about("weights"):
                shares = {
                    x: real_number(STAT_NAMES[x], given.shares.get(x, _USUAL_SHARE), 0, 10)
                    for x, _ in scales
                }
            whole = sum(shares.values()) or 1
            call.options["weights"] = {x: shares[x] / whole / scale for x, scale in scales}
        else:
            call.options["objective"] = given.goal
        if command != "score":
            call.options["floor"] = _floors(workshop, given.floors)
            call.options["pin"] = list(map(str, given.pins))
        return call

    def facts(self, given: CogsInput, command: Command, context: Context) -> list[Fact]:
        assert given.file
        workshop = _workshop(given.file, given.locked, context)
        names = [each.name for each in (given.file, given.locked) if each]
        goal = {x.value: x.label for x in _GOALS}.get(given.goal or _usual_goal(workshop), "")
        if given.goal == "mix":
            shares = (f"{name} {given.shares.get(x, _USUAL_SHARE)}" for x, name in _MAIN.items())
            goal += f": {', '.join(shares)}"
        facts = [Fact("Cogs", " and ".join(names)), Fact("Goal", goal)]
        if command == "score":
            return facts[:1]
        for stat, low in _floors(workshop, given.floors).items():
            facts.append(Fact(f"{STAT_NAMES[stat]} at least", low))
        if given.pins:
            facts.append(Fact("Pinned", ", ".join(map(place_name, given.pins))))
        return facts

    def show(
        self, given: CogsInput, finished: Finished[Result], shown: Shown, context: Context
    ) -> None:
        assert given.file
        workshop, solution = _workshop(given.file, given.locked, context), finished.result.solution
        layout, view = tuple(solution["layout"]), _workshop_view(workshop)
        kept = ("Safe to delete", "What the characters get")
        tables = [x for x in shown.blocks if isinstance(x, TableBlock) and x.title in kept]
        shown.blocks, steps = [*tables, *charts_of(shown)], []
        shown.totals = _totals(workshop, layout)
        shown.headline = ", ".join(f"{x.label} {x.now}" for x in shown.totals[: len(_MAIN)]) + "."
        if solution.get("swaps"):
            steps = _swaps(workshop, solution["swaps"])
            shown.totals = _changes(workshop, layout)
            shown.headline = f"{count(len(steps), 'swap')}: {steps[-1].totals}."
        elif finished.result.search and workshop.from_save:
            shown.headline = f"No better board was found. {shown.headline}"
        elif finished.result.search:
            view.places = [EMPTY] * SLOTS
            steps = [CogStep(x, EMPTY, slot, "") for slot, x in enumerate(layout) if x != EMPTY]
        shown.detail = CogsDetail(view, steps)


def _files(file: FileRef, locked: FileRef | None) -> Call:
    call = Call()
    call.inputs.append(call.add(file.name, file))
    call.options["locked"] = call.add(locked.name, locked) if locked else None
    return call


@functools.lru_cache(maxsize=4)  # a whole save takes too long to read at every click
def _workshop(file: FileRef, locked: FileRef | None, context: Context) -> Workshop:
    call = _files(file, locked)
    with about("file"), call.sandbox(context).in_use():
        return read_workshop(*call.files)


def _usual_goal(workshop: Workshop) -> str:
    return "balanced" if workshop.from_save else "cogstruction"


def _carried_pins(pins: Sequence[int], old: Workshop, new: Workshop) -> list[int]:
    """A character's pin goes with the character. Any other stays if its cog has."""
    characters = {new.cogs[place].name: place for place in new.indexes_of(Kind.CHARACTER)}
    kept = []
    for place in (each for each in pins if 0 <= each < min(len(old.cogs), len(new.cogs))):
        cog = old.cogs[place]
        if cog.kind == Kind.CHARACTER and cog.name in characters:
            kept.append(characters[cog.name])
        elif cog == new.cogs[place]:
            kept.append(place)
    return kept


def _floors(workshop: Workshop, written: Settings) -> dict[str, str]:
    floors = {}
    for stat, name in STAT_NAMES.items():
        if low := written.get(stat, "").strip():
            with about(f"floor.{stat}"):
                kind = Quantity.POINTS if workshop.from_save else Quantity.AMOUNT
                number = real_number(f"the floor of {name.lower()}", low, 0, 1e100, kind)
            floors[stat] = f"{number:g}%" if workshop.from_save else low
    return floors


def _stats(workshop: Workshop) -> list[str]:
    has_flags = workshop.flags or workshop.side_flags
    return [stat for stat in STAT_NAMES if stat != "flag_speed" or has_flags]


def _totals(workshop: Workshop, layout: Layout) -> list[Total]:
    totals = totals_of(workshop, layout)
    return [Total(STAT_NAMES[x], stat_figure(x, totals.stat(x), 4)) for x in _stats(workshop)]


def _changes(workshop: Workshop, layout: Layout) -> list[Total]:
    old, new = totals_of(workshop, workshop.layout), totals_of(workshop, layout)
    changes = []
    for stat in _stats(workshop):
        before, now = old.stat(stat), new.stat(stat)
        told = stat_figure(stat, before, 4), stat_figure(stat, now, 4)
        changes.append(changed_total(STAT_NAMES[stat], before, now, told))
    return changes


def _swaps(workshop: Workshop, swaps: Sequence[Sequence[int]]) -> list[CogStep]:
    places, steps = _places(workshop), []
    for source, target in swaps:
        cog = places[source]
        places[source], places[target] = places[target], cog
        changes = _changes(workshop, tuple(places[:SLOTS]))
        main = [replace(x, label=name) for x, name in zip(changes, _MAIN.values(), strict=False)]
        steps.append(CogStep(cog, source, target, losses_first(main)))
    return steps


def _places(workshop: Workshop) -> list[int]:
    if not workshop.from_save:
        spares = set(range(len(workshop.cogs))).difference(workshop.layout)
        return [*workshop.layout, *sorted(spares)]
    held = workshop.cogs[: workshop.inventory.stop]
    return [EMPTY if cog.kind == Kind.BLANK else place for place, cog in enumerate(held)]


def _workshop_view(workshop: Workshop) -> WorkshopView:
    cogs = [None if cog.kind == Kind.BLANK else _cog_view(cog) for cog in workshop.cogs]
    locked, flags = sorted(workshop.locked), list(workshop.flags)
    return WorkshopView(cogs, _places(workshop), locked, flags, workshop.from_save)


def _cog_view(cog: Cog) -> CogView:
    view = CogView(cog.name, "cog", "plain", "", stats_of(cog), list(offsets(cog.shape)))
    if (boost := main_boost(cog)) is not None:
        view.tone, view.boost = _TONES[boost], f"{figure(cog.boosts[boost], 3)}%"
    if cog.kind == Kind.CHARACTER:
        view.kind = "character"
    elif cog.kind == Kind.TINY:
        view.kind, view.stats = "tiny", "It works only in a side slot."
    elif cog.yin is not None:
        view.kind, view.tone = "yin", "square"
    return view


SCREEN = CogsScreen(GAME)
