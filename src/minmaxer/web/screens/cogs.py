"""The cog board's screen."""

import functools
from collections.abc import Mapping, Sequence
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from minmaxer.api.commands import Finished
from minmaxer.files.errors import InputError, about
from minmaxer.files.messages import Words
from minmaxer.files.numbers import Quantity, real_number
from minmaxer.files.text import read_content
from minmaxer.games.cogs.advice.described import described_cog
from minmaxer.games.cogs.command import GAME
from minmaxer.games.cogs.formats import is_locked_slots, read_workshop
from minmaxer.games.cogs.limits import limits_for
from minmaxer.games.cogs.model import (
    Kind,
    Workshop,
    place_name,
)
from minmaxer.games.cogs.objectives import objective_for, scales_of
from minmaxer.games.cogs.picture.words import (
    SHORT_NAMES,
    STAT_NAMES,
    stats_of,
)
from minmaxer.games.cogs.totals import totals_of
from minmaxer.report.figures import count
from minmaxer.run.result import Result
from minmaxer.web.drafts import Command, FileRef, GameInput, Settings
from minmaxer.web.screens.base import Call, Context, Findings, Screen
from minmaxer.web.screens.cog_views import (
    WorkshopView,
    show_advice,
    show_board,
    stats_in,
    totals_view,
    workshop_view,
)
from minmaxer.web.screens.controls import switch, text
from minmaxer.web.views import Choice, Fact, Shown, Total

_USUAL_SHARE = "5"
_NO_LOSS = "no-loss"  # a save starts on it. Without a goal, the command line's usual one holds
_GOALS = (
    Choice(_NO_LOSS, "No loss", "The best balance in which build, flaggy and EXP do not fall."),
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
    cog: Settings = {}  # that the player asks about, by stat


class CogsView(Struct):
    """The player's board, and what can be asked of it."""

    workshop: WorkshopView
    totals: list[Total]
    goals: list[Choice]
    goal: str
    floors: list[Choice]  # the totals that can have one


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
        switch(
            "trade_offs",
            "Show the trade-offs",
            "A chart of boards that trade build, flaggy and EXP, to pick from. It takes longer.",
        ),
    )
    labels: ClassVar[Mapping[str, str]] = {
        "objective": "Goal",
        "weights": "Your own mix",
        "shares": "Your own mix",
        "cog": "Would this cog help?",
        "floor": "Keep at least",
        "pin": "Pins",
        "locked": "Cogstruction's locked slots",
    }

    def example(self, context: Context) -> CogsInput:
        content = read_content(GAME.example[0])[1]
        return CogsInput(file=context.history.add_file("A made-up save", content), goal=_NO_LOSS)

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
        first_goal = _NO_LOSS if new.from_save else ""
        if old.from_save != new.from_save:
            return CogsInput(file=file, locked=locked, goal=first_goal), ()
        if given.file is None:
            loaded.goal = given.goal or first_goal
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
            objective_for(
                workshop, options.objective, options.weights, options.floor, options.shares
            )
            limits_for(workshop, options.pin, options.max_characters, options.max_swaps)
        stats = stats_in(workshop)
        goals = [x for x in _GOALS if x.value != "flag-speed" or "flag_speed" in stats]
        if not workshop.from_save:
            goals = sorted(goals[1:], key=lambda goal: goal.value != _usual_goal(workshop))
        floors = [Choice(stat, STAT_NAMES[stat]) for stat in stats]
        totals = totals_view(workshop, workshop.layout)
        return CogsView(
            workshop_view(workshop), totals, goals, given.goal or _usual_goal(workshop), floors
        )

    def call(self, given: CogsInput, command: Command, context: Context) -> Call:
        if given.file is None:
            raise InputError("load your save first, or try the example.", option="file")
        call, workshop = (
            _files(given.file, given.locked),
            _workshop(given.file, given.locked, context),
        )
        if given.goal == "mix":
            scales = scales_of(workshop, totals_of(workshop, workshop.layout))
            with about("shares"):
                call.options["shares"] = {
                    x: real_number(STAT_NAMES[x], given.shares.get(x, _USUAL_SHARE), 0, 10)
                    for x, _ in scales
                }
        else:
            call.options["objective"] = given.goal
        if command != "score":
            call.options["floor"] = _floors(workshop, given.floors)
            call.options["pin"] = list(map(str, given.pins))
        if command == "advise":
            call.options["cog"] = _described(given)
            with about("cog"):
                described_cog(_described(given))
        return call

    def facts(self, given: CogsInput, command: Command, context: Context) -> list[Fact]:
        assert given.file
        workshop = _workshop(given.file, given.locked, context)
        names = [each.name for each in (given.file, given.locked) if each]
        goal = {x.value: x.label for x in _GOALS}.get(given.goal or _usual_goal(workshop), "")
        if given.goal == "mix":
            shares = (
                f"{name} {given.shares.get(x, _USUAL_SHARE)}" for x, name in SHORT_NAMES.items()
            )
            goal += f": {', '.join(shares)}"
        facts = [Fact("Cogs", " and ".join(names)), Fact("Goal", goal)]
        if command == "score":
            return facts[:1]
        for stat, low in _floors(workshop, given.floors).items():
            facts.append(Fact(f"{STAT_NAMES[stat]} at least", low))
        if given.pins:
            facts.append(Fact("Pinned", ", ".join(map(place_name, given.pins))))
        if command == "advise" and _described(given):
            facts.append(Fact("Asked about", stats_of(described_cog(_described(given)))))
        return facts

    def show(
        self, given: CogsInput, finished: Finished[Result], shown: Shown, context: Context
    ) -> None:
        assert given.file
        workshop = _workshop(given.file, given.locked, context)
        if "options" in finished.result.details:
            show_advice(workshop, finished.result, shown)
        else:
            show_board(workshop, finished, shown)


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


def _described(given: CogsInput) -> Settings:
    return {stat: value.strip() for stat, value in given.cog.items() if value.strip()}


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


SCREEN = CogsScreen(GAME)
