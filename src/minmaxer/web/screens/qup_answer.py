"""Q-UP's answers and advice, as the page shows them."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from minmaxer.games.qup.formats.builds import rearranged
from minmaxer.games.qup.model import OBJECTIVES, Build
from minmaxer.games.qup.picture.advice_report import gain_words, helps, price_words
from minmaxer.games.qup.picture.reports import range_words
from minmaxer.games.qup.steps import steps_between
from minmaxer.report.figures import count, figure
from minmaxer.run.result import Result
from minmaxer.web.blocks import changed_total, losses_first
from minmaxer.web.screens.base import charts_of
from minmaxer.web.screens.qup_grid import GridView
from minmaxer.web.views import Shown, Total

FIGURES = {
    "expected_match_q": "Mean Q",
    "worst_sequence_mean": "Worst sequence",
    "expected_xp": "XP",
    "expected_gold": "Gold",
}
_LISTED = ("The flips", "One match, firing by firing", "Under each reading")  # of a report's blocks
_MOST_OPTIONS = 8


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


class PointPlan(Struct):
    """Something to get, and the build that uses it."""

    what: str
    gain: str
    moves: str
    item: str
    build: QupDetail


class PointAdviceDetail(Struct):
    """The options that help, the best first, and last the best layout without any."""

    plans: list[PointPlan]


def show_build(result: Result, old: Build, grid: GridView, shown: Shown) -> None:
    details, detail = result.details, _detail(result.solution, old, grid)
    detail.sequences = sorted(details["sequences"].items(), key=lambda each: each[1])
    shown.totals = [Total(label, figure(details[x], 4)) for x, label in FIGURES.items()]
    if detail.steps:
        before = details["before"]
        shown.totals = [
            changed_total(label, before[x], details[x], (figure(before[x], 4), total.now))
            for (x, label), total in zip(FIGURES.items(), shown.totals, strict=True)
        ]
        names = ("mean Q", "worst sequence", "XP", "gold")
        totals = [replace(x, label=name) for x, name in zip(shown.totals, names, strict=True)]
        goal = totals.pop(OBJECTIVES.index(details["objective"]))
        changes = f"{goal.label} from {goal.before} to {goal.now}"
        if others := losses_first(each for each in totals if each.share):
            changes = f"{changes}; {others}"
        headline = f"{count(len(detail.steps), 'step')}: {changes}."
        shown.headline = f"{headline} {range_words(details)}".strip()
    elif result.search:
        shown.headline = f"No better grid was found. {shown.headline}"
    shown.blocks = [*(x for x in shown.blocks if x.title in _LISTED), *charts_of(shown)]
    shown.detail = detail


def show_advice(result: Result, old: Build, grid: GridView, shown: Shown) -> None:
    before = result.details["before"]
    plans = [
        PointPlan(
            x["what"],
            gain_words(x),
            price_words(x, before),
            x.get("item", ""),
            _detail(x, old, grid),
        )
        for x in [each for each in result.details["options"] if helps(each)][:_MOST_OPTIONS]
    ]
    what, moves = "Get nothing, and take the best layout.", price_words(result.details, before)
    plans.append(PointPlan(what, "", moves, "", _detail(result.solution, old, grid)))
    shown.notes = [getattr(shown.blocks[0], "caption", ""), *shown.notes]
    shown.detail, shown.blocks = PointAdviceDetail(plans), []


def _detail(solution: Mapping[str, Any], old: Build, grid: GridView) -> QupDetail:
    new = rearranged(old, solution["layout"], solution["upgrades"])
    held = {name: cell for cell, name in old.blocked.items()}
    steps = [
        NodeStep(x.node, x.what, {**x.layout, **held}, x.after if x.track is None else None)
        for x in steps_between(old, new)
    ]
    export = solution.get("export", "")
    return QupDetail(grid, {**new.layout, **held}, solution["upgrades"], steps, export, [])
