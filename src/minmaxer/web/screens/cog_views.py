"""A workshop and the answers about it, as the cog board's screen draws them."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from minmaxer.api.commands import Finished
from minmaxer.games.cogs.advice.report import NEXT
from minmaxer.games.cogs.model import EMPTY, SLOTS, Cog, Kind, Layout, Workshop, offsets
from minmaxer.games.cogs.picture.choices import FRONT, SHORTER
from minmaxer.games.cogs.picture.reports import SAFE, UNUSED
from minmaxer.games.cogs.picture.words import (
    SHORT_NAMES,
    STAT_NAMES,
    main_boost,
    stat_figure,
    stats_of,
)
from minmaxer.games.cogs.totals import Totals, totals_of
from minmaxer.report.content import Choices
from minmaxer.report.figures import count, figure
from minmaxer.run.result import Result
from minmaxer.web.blocks import changed_total, losses_first
from minmaxer.web.screens.base import charts_of
from minmaxer.web.views import Shown, TableBlock, Total

_TONES = ("build", "flaggy", "exp", "speed")
_KEPT_TABLES = (FRONT, SHORTER, SAFE, UNUSED, "What the characters get")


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


class CogStep(Struct):
    """One swap, or for a CSV, one cog to place."""

    cog: int
    source: int  # -1 for a CSV
    target: int
    totals: str  # once it is done
    is_stop: bool = False  # it is good to stop after it


class CogPlan(Struct):
    """The way to one board."""

    headline: str
    totals: list[Total]
    steps: list[CogStep]


class CogChoices(Struct):
    """A chart whose dots each stand for a plan."""

    title: str
    scatter: Any
    plans: list[int]  # 0 for the main one, and 1 for the first of the others


class CogsDetail(Struct):
    """A plan, the places that it starts from, and the other plans to choose from."""

    workshop: WorkshopView
    steps: list[CogStep]
    others: list[CogPlan] = []
    charts: list[CogChoices] = []


class CogAdvice(Struct):
    """What to do next, and the slots for the flags."""

    workshop: WorkshopView
    changes: TableBlock | None
    flags: list[int]


def show_board(workshop: Workshop, finished: Finished[Result], shown: Shown) -> None:
    result, view = finished.result, workshop_view(workshop)
    tables = [x for x in shown.blocks if isinstance(x, TableBlock) and x.title in _KEPT_TABLES]
    shown.blocks = [*tables, *charts_of(shown)]
    plan = _plan(workshop, result.solution | {"good_stops": result.details.get("good_stops", ())})
    shown.headline, shown.totals = plan.headline, plan.totals
    if not result.search:
        shown.detail = CogsDetail(view, [])
        return
    if not workshop.from_save:
        view.places = [EMPTY] * SLOTS
    elif not plan.steps:
        shown.headline = f"No better board was found. {shown.headline}"

    shown.detail = detail = CogsDetail(view, plan.steps)
    for block in finished.report().blocks:
        if isinstance(block, Choices):
            is_front = block.table.title == FRONT
            others = result.details["front" if is_front else "shorter_plans"]
            numbers = [len(detail.others) + 1 + each for each in range(len(others))]
            detail.others += [_plan(workshop, each) for each in others]
            plans = numbers if is_front else [*numbers, 0]
            detail.charts.append(CogChoices(block.table.title, block.scatter, plans))


def show_advice(workshop: Workshop, result: Result, shown: Shown) -> None:
    tables = {block.title: block for block in shown.blocks if isinstance(block, TableBlock)}
    shown.detail = CogAdvice(
        workshop_view(workshop), tables.pop(NEXT, None), result.details["flags"]
    )
    shown.blocks = [*tables.values()]


def _plan(workshop: Workshop, found: Mapping[str, Any]) -> CogPlan:
    """From a result's swaps, or if it has none, its layout."""
    if not found.get("swaps"):
        layout = tuple(found["layout"])
        totals = totals_view(workshop, layout)
        headline = ", ".join(f"{x.label} {x.now}" for x in totals[: len(SHORT_NAMES)]) + "."
        placed = [] if workshop.from_save else [x for x in enumerate(layout) if x[1] != EMPTY]
        return CogPlan(headline, totals, [CogStep(cog, EMPTY, slot, "") for slot, cog in placed])

    given, places, steps = totals_of(workshop, workshop.layout), _places(workshop), []
    for number, (source, target) in enumerate(found["swaps"], 1):
        cog = places[source]
        places[source], places[target] = places[target], cog
        changes = _changes(workshop, given, totals_of(workshop, tuple(places[:SLOTS])))
        main = [replace(x, label=y) for x, y in zip(changes, SHORT_NAMES.values(), strict=False)]
        steps.append(
            CogStep(cog, source, target, losses_first(main), number in found["good_stops"])
        )
    return CogPlan(f"{count(len(steps), 'swap')}: {steps[-1].totals}.", changes, steps)


def _changes(workshop: Workshop, old: Totals, new: Totals) -> list[Total]:
    changes = []
    for stat in stats_in(workshop):
        before, now = old.stat(stat), new.stat(stat)
        told = stat_figure(stat, before, 4), stat_figure(stat, now, 4)
        changes.append(changed_total(STAT_NAMES[stat], before, now, told))
    return changes


def stats_in(workshop: Workshop) -> list[str]:
    has_flags = workshop.flags or workshop.side_flags
    return [stat for stat in STAT_NAMES if stat != "flag_speed" or has_flags]


def totals_view(workshop: Workshop, layout: Layout) -> list[Total]:
    totals = totals_of(workshop, layout)
    return [Total(STAT_NAMES[x], stat_figure(x, totals.stat(x), 4)) for x in stats_in(workshop)]


def _places(workshop: Workshop) -> list[int]:
    if not workshop.from_save:
        spares = set(range(len(workshop.cogs))).difference(workshop.layout)
        return [*workshop.layout, *sorted(spares)]
    held = workshop.cogs[: workshop.inventory.stop]
    return [EMPTY if cog.kind == Kind.BLANK else place for place, cog in enumerate(held)]


def workshop_view(workshop: Workshop) -> WorkshopView:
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
