"""From the layouts that were found to a result and a report."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from minmaxer.games.dandelifeon.exhaustive.proof import Proof
from minmaxer.games.dandelifeon.formats.exports import export
from minmaxer.games.dandelifeon.formats.grids import rows_of
from minmaxer.games.dandelifeon.model import FLOWER, SECONDS_A_STEP, Layout
from minmaxer.games.dandelifeon.picture.reports import layout_report
from minmaxer.games.dandelifeon.picture.words import crops_an_hour, ingredients, warnings
from minmaxer.games.dandelifeon.replay import Replay
from minmaxer.games.dandelifeon.setting import Setting
from minmaxer.games.dandelifeon.standing import standing_of
from minmaxer.games.tasks import Answer

_MOST_TRIED = 50  # blockers, each of which takes a replay


def answer_from(
    setting: Setting, layouts: Iterable[Layout], board_steps: int, proof: Proof | None = None
) -> Answer:
    """The best of a search's layouts, with the trade-offs among them. Ties go to the first."""
    runs = [run for run in map(setting.play, layouts) if setting.is_valid(run)]
    runs.sort(key=lambda run: (-setting.score(run), *setting.costs(run)))
    if runs:
        runs[0] = _without_idle_blockers(runs[0], setting)
    front: list[Replay] = []
    for run in runs:
        costs = setting.costs(run)
        is_beaten = any(all(map(int.__le__, setting.costs(x), costs)) for x in front)
        if setting.score(run) == setting.score(runs[0]) and not is_beaten:
            front.append(run)
    answer = answer_to(front[0] if front else setting.play(Layout()), setting, front, proof)
    more: dict[str, Any] = {
        "front": [_figures(run) | {"board": rows_of(run.layout)} for run in front],
        "board_steps": board_steps,
    }
    if proof:
        more["proof"] = proof.details()
    return replace(answer, details=answer.details | more)


def answer_to(
    run: Replay, setting: Setting, front: Sequence[Replay] = (), proof: Proof | None = None
) -> Answer:
    """`front` is empty unless the layout comes from a search."""
    version, (cells, placed, steps) = setting.version, setting.costs(run)
    notes = [*warnings(run, version.rules), *setting.notes]
    standing = standing_of(run, setting, proof.bound if proof else None)
    details = _figures(run) | {
        "placed_blockers": placed,
        "end": run.end,
        "harvested": len(run.paid),
        "mana_per_second": run.mana / (steps * SECONDS_A_STEP),
        "ingredients": ingredients(cells, version),
        "flower_destroyed": FLOWER in run.deleted,
        "blockers_destroyed": len(run.deleted - {FLOWER}),
        "touches_edge": run.step_at_edge is not None,
        "rules": version.rules.name,
        "minecraft": version.minecraft,
        "notes": list(map(str, notes)),
    }
    if setting.farm:
        seconds = setting.farm.seconds(cells, steps)
        details |= {"cycle_seconds": seconds, "crops_per_hour": crops_an_hour(run, setting)}
    return Answer(
        setting.score(run),
        {"board": rows_of(run.layout)},
        details | standing.details(setting),
        partial(layout_report, run, setting, standing, front, proof, notes),
        export=partial(export, run.layout, version),
        noun="layout",
    )


def _without_idle_blockers(run: Replay, setting: Setting) -> Replay:
    """A blocker may stop nothing but a spark that would have died anyway."""
    placed = run.layout.blockers - setting.limits.mask.blockers
    for square in sorted(placed)[:_MOST_TRIED]:
        fewer = setting.play(Layout(run.layout.cells, run.layout.blockers - {square}))
        if (fewer.mana, fewer.steps) == (run.mana, run.steps) and setting.is_valid(fewer):
            run = fewer
    return run


def _figures(run: Replay) -> dict[str, Any]:
    cells, blockers = len(run.layout.cells), len(run.layout.blockers)
    return {"mana": run.mana, "cells": cells, "blockers": blockers, "steps": run.steps}
