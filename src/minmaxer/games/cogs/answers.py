"""What every command's answer has, and the notes on an objective that suits the board badly."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from minmaxer.files.errors import InputError
from minmaxer.files.messages import Words, either, say
from minmaxer.games.cogs.model import Layout, Workshop
from minmaxer.games.cogs.objectives import Objective, useful_stats
from minmaxer.games.cogs.picture.words import STAT_NAMES, listed, stat_figure
from minmaxer.games.cogs.totals import Totals, slots_in_squares, totals_of
from minmaxer.games.tasks import Answer
from minmaxer.report.content import Report

_REAL_LOSS = 0.005


def answer_with(
    workshop: Workshop,
    layout: Layout,
    objective: Objective,
    solution: dict[str, Any],
    details: dict[str, Any],
    notes: Sequence[Words],
    report: Callable[[], Report],
) -> Answer:
    figures = figures_of(workshop, layout, objective)
    score = figures.pop("score")
    aim = {"objective": objective.name, "weights": dict(objective.weights)}
    details = {**figures, **aim, **details, "notes": list(map(str, notes))}
    return Answer(score, {"layout": list(layout), **solution}, details, report, noun="board")


def figures_of(workshop: Workshop, layout: Layout, objective: Objective) -> dict[str, Any]:
    totals = totals_of(workshop, layout)
    return {
        "score": objective.score(totals),
        "build": totals.build,
        "flaggy": totals.flaggy,
        "exp_bonus": totals.exp_bonus,
        "player_exp": totals.player_exp,
        "characters": totals.characters,
        "flag_speed": {str(slot): speed for slot, speed in totals.flag_speeds.items()},
        "excogia_squares": len(slots_in_squares(workshop.board(layout))) // 4,
    }


def check_floors(objective: Objective, totals: Totals) -> None:
    if unmet := objective.unmet_floors(totals):
        misses = " and ".join(
            f"{STAT_NAMES[stat].lower()} {stat_figure(stat, totals.stat(stat))} for a floor of "
            f"{stat_figure(stat, objective.floors[stat])}"
            for stat in unmet
        )
        advice = "Lower a floor, or search for longer."
        if objective.name == "no-loss":
            advice = "With no-loss, your board's totals are floors too. Try a balance instead."
        cause = f"no board was found that keeps to the floors; the nearest has {misses}. {advice}"
        raise InputError(cause, option="floor")


def objective_notes(workshop: Workshop, objective: Objective, layout: Layout) -> Iterator[Words]:
    """They name the objectives that may suit the player better."""
    given, found = totals_of(workshop, workshop.layout), totals_of(workshop, layout)
    stats = useful_stats(workshop)
    losses = [x for x in stats if found.stat(x) < given.stat(x) * (1 - _REAL_LOSS)]
    if workshop.from_save and losses and objective.name != "no-loss":
        yield either(
            "This plan lowers your {totals}. {--objective} no-loss lowers nothing, {--objective} "
            "build or exp goes all out for one total, and {--trade-offs} shows what lies between.",
            "This plan lowers your {totals}. The goal \u201cNo loss\u201d lowers nothing, and "
            "{--trade-offs} shows what lies between.",
            totals=listed([STAT_NAMES[stat][0].lower() + STAT_NAMES[stat][1:] for stat in losses]),
        )
    others = [stat for stat, weight in objective.weights.items() if weight and stat != "flaggy"]
    if objective.weights.get("flaggy") and others and not workshop.locked:
        yield either(
            "No board slot is locked, so flaggy rate may be useless to you{unless}. "
            "To drop it, use {no_loss}{--objective} build, {--objective} exp or "
            "{--weights} {without}",
            "No board slot is locked, so flaggy rate may be useless to you{unless}. "
            "To drop it, choose another goal, or your own mix without flaggy.",
            unless=" unless you want the side slots sooner" if workshop.side_flags else "",
            no_loss=say("{--objective} no-loss, ") if workshop.from_save else "",
            without=",".join(f"{stat}={objective.weights[stat]:.4g}" for stat in others),
        )
