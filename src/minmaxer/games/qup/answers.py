"""All that is told of a build: its figures, its doubts, and the steps to it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from minmaxer.files.errors import InputError, about
from minmaxer.files.messages import Words, either, say
from minmaxer.files.notes import Warnings
from minmaxer.games.qup.assembling import assemble
from minmaxer.games.qup.command import AnswerOptions, BuildOptions
from minmaxer.games.qup.doubts import SAMPLES, Doubts, Spread
from minmaxer.games.qup.evaluation import Evaluation, weights_for
from minmaxer.games.qup.formats.builds import BuildReader
from minmaxer.games.qup.formats.loadouts import loadout_string
from minmaxer.games.qup.grid import cells_within
from minmaxer.games.qup.measuring import Meter
from minmaxer.games.qup.model import OBJECTIVES, PATHS, SEQUENCES, Build
from minmaxer.games.qup.picture.reports import LOST, Findings, build_report
from minmaxer.games.qup.rules import MOST_EFFORT
from minmaxer.games.qup.steps import steps_between
from minmaxer.games.qup.tables import array_of
from minmaxer.games.qup.tracing import Tracer
from minmaxer.games.tasks import Answer
from minmaxer.jit import Array
from minmaxer.report.figures import count, figure
from minmaxer.run.checkpoints.contents import Solution
from minmaxer.run.interrupts import Interrupt
from minmaxer.search.estimates import Estimate

_TRACED = "LWLWW"
_SAMPLES_IN_A_HURRY, _SAMPLES_FOR_A_LOOP = 500, 20


def read_build(options: BuildOptions, spends_points: bool) -> tuple[Build, list[Words]]:
    """With the notes that go with any answer about it."""
    warnings = Warnings()
    with about("build"):
        build = BuildReader(options, spends_points, warnings.warn).read()
        assemble(build)  # for its limits
    made_up = ["The numbers of this class are made up."] if build.catalogue.made_up else []
    return build, [*warnings, *made_up]


def solution_of(build: Build) -> Solution:
    """Nodes without numbers are in its layout, unless an export has their cells."""
    upgrades = {name: list(levels) for name, levels in build.upgrades.items()}
    held = {name: cell for cell, name in build.blocked.items() if build.loadout is None}
    return {"layout": {**build.layout, **held}, "upgrades": upgrades}


def exported(build: Build) -> Solution:
    """With the export string, if one came in."""
    if build.loadout is None:
        return solution_of(build)
    return solution_of(build) | {"export": loadout_string(build.loadout, build)}


@dataclass(frozen=True)
class Measured:
    """A build that is to be the answer, as it was measured."""

    build: Build
    evaluation: Evaluation
    seed: int
    interrupt: Interrupt
    before: Evaluation | None = None  # of the given build, after a search
    spread: Spread | None = None  # if it was made to hold under all readings
    notes: Sequence[Words] = ()


class Teller:
    """A build that has been read, and what is said of any other with the same nodes."""

    def __init__(self, options: AnswerOptions, spends_points: bool, flips: str) -> None:
        self._objective, self._trace, self._flips = options.objective, options.trace, flips
        self.build, self._notes = read_build(options, spends_points)
        if options.export and self.build.loadout is None:
            cause = "an export string can be written only if one came in."
            raise InputError(cause, str(options.export[0]), option="export")

    def _answer(self, measured: Measured) -> Answer:
        build, evaluation, before = measured.build, measured.evaluation, measured.before
        score, solution = self._score(evaluation, build), exported(build)
        samples = _SAMPLES_IN_A_HURRY if measured.interrupt.requested else SAMPLES
        doubts = Doubts(build, self._weights(), measured.seed, samples, measured.interrupt.grace())
        leans_on, spread = doubts.leans_on(), measured.spread or doubts.spread()
        spread = spread.with_own(score)
        notes = [*measured.notes, *_losses(before, evaluation, self._objective), *self._notes]
        notes += [*_doubt_notes(build, leans_on, spread), *_loop_notes(measured)]
        totals = evaluation.rows("worst")
        details = figures_of(evaluation) | {
            "worst_sequence": SEQUENCES[min(range(len(totals)), key=lambda at: totals[at].value)],
            "sequences": {name: x.value for name, x in zip(SEQUENCES, totals, strict=True)},
            "samples": evaluation.samples,
            "objective": self._objective,
            "points": build.points,
            "settings": dict(build.settings),
            "leans_on": leans_on,
            **spread_details(spread),
            "without_numbers": list(build.unnumbered),
            "choices": {
                "movable": [x.name for x in build.nodes if x.cell is None and not x.is_item],
                "tracks": {node.name: node.steps for node in build.nodes if node.tracks},
                "cells": len(cells_within(build.radius)),
            },
            "notes": list(map(str, notes)),
        }
        if before:
            details["before"] = figures_of(before)
            details["steps"] = [step.told() for step in steps_between(self.build, build)]
        if self._flips:
            details |= self._flip_details(evaluation) | {"match_q": score.value}
        if self._trace:
            tracer = Tracer(build, measured.seed)
            tracer.play(self._flips or _TRACED, build.side != "up")
            details["trace"] = tracer.lines
        findings = Findings(build, self.build, evaluation, before, score, solution, details, notes)
        return Answer(
            score.value,
            solution,
            details,
            partial(build_report, findings),
            score.reported_error,
            export=lambda ending: f"{solution['export']}\n".encode(),
            rank=min(spread.shares, default=None),
        )

    def _flip_details(self, evaluation: Evaluation) -> dict[str, Any]:
        each = [evaluation.along("q", [path]) for path in self._paths()]
        return {
            "flips": self._flips,
            "q": [x.value for x in each],
            "q_error": [x.error for x in each],
            **{x: evaluation.along(x, self._paths()).value for x in ("xp", "gold")},
        }

    def _paths(self) -> list[str]:
        return [self._flips[:length] for length in range(1, len(self._flips) + 1)]

    def _weights(self) -> tuple[int, Array]:
        if self._flips:
            factor = 1.0 + self.build.settings["match_doubles_q"]
            return 0, factor * np.isin(PATHS, self._paths())[np.newaxis]
        return weights_for(self._objective, self.build)

    def _score(self, evaluation: Evaluation, build: Build) -> Estimate:
        if self._flips:
            return evaluation.along("q", self._paths(), 1 + build.settings["match_doubles_q"])
        return evaluation.objective(self._objective)


def figures_of(evaluation: Evaluation) -> dict[str, Any]:
    names = ("expected_match_q", "worst_sequence_mean", "expected_xp", "expected_gold")
    figures = {name: evaluation.objective(x) for name, x in zip(names, OBJECTIVES, strict=True)}
    errors = {f"{name}_error": each.error for name, each in figures.items()}
    return {name: each.value for name, each in figures.items()} | errors


def spread_details(spread: Spread) -> dict[str, Any]:
    rows: list[dict[str, Any]] = [
        {"settings": dict(reading), "score": score.value, "error": score.reported_error}
        for reading, score in zip(spread.readings, spread.scores, strict=True)
    ]
    for row, best, share in zip(rows, spread.attainable, spread.shares, strict=False):
        row |= {"attainable": best, "share": share}
    details = {"by_reading": rows, "range": spread.ends and list(spread.ends)}
    return details | ({"worst_share": min(spread.shares)} if spread.shares else {})


def _losses(before: Evaluation | None, after: Evaluation, objective: str) -> Iterator[Words]:
    for name, label, floor in (("xp", "XP", "{--min-xp}"), ("gold", "Gold", "{--min-gold}")):
        was, now = (before or after).objective(name), after.objective(name)
        if name != objective and now.high < (1 - LOST) * was.low:
            template = f"{label} falls from {{was}} to {{now}} a match. {floor} sets a floor."
            yield say(template, was=figure(was.value, 4), now=figure(now.value, 4))


def _doubt_notes(build: Build, leans_on: Mapping[str, float], spread: Spread) -> Iterator[Words]:
    if spread.ends and not spread.shares:
        yield either(
            "{--readings} all searches for a build that holds under each of the {readings}.",
            "{--readings} can ask for a build that holds under each of the {readings}.",
            readings=count(len(spread.readings), "reading"),
        )
    for name, value in (each for each in leans_on.items() if each[0] not in build.settled):
        is_on, doubt = build.settings[name], build.catalogue.settings[name].doubt
        yield either(
            "Doubtful rule: whether {doubt}. With {--setting} {other} it scores about {score}.",
            "Doubtful rule: whether {doubt}. The other reading scores about {score}.",
            doubt=doubt,
            other=f"{name}={'off' if is_on else 'on'}",
            score=figure(value, 3),
        )


def _loop_notes(measured: Measured) -> Iterator[Words]:
    build = measured.build
    if measured.evaluation.was_cut_short:
        yield f"A flip was cut short at the limit of {MOST_EFFORT:,} firings."
    elif any(node.trigger == "passive" for node in build.nodes):
        meter = Meter(build, [{}], measured.seed, passives_act_once=True)
        meter.flips(array_of(build), 0, _SAMPLES_FOR_A_LOOP)
        if meter.match.flip.was_cut_short:
            yield "A passive node is fired, and so acts twice. The game may not allow that."
