"""From a build and options to a score or a problem, and from the best layout to an answer."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from minmaxer.files.errors import InputError, choose, quoted
from minmaxer.files.notes import warn
from minmaxer.files.numbers import whole_option
from minmaxer.files.text import Source
from minmaxer.games.qup.assembling import assemble
from minmaxer.games.qup.evaluation import Evaluation, Figure, weights_for
from minmaxer.games.qup.formats.builds import BuildReader
from minmaxer.games.qup.formats.loadouts import loadout_string
from minmaxer.games.qup.game import Qup, new_work, proved_value
from minmaxer.games.qup.grid import cells_within
from minmaxer.games.qup.match import PATHS, SEQUENCES, new_tree
from minmaxer.games.qup.model import OBJECTIVES, Build
from minmaxer.games.qup.moves import room_for
from minmaxer.games.qup.picture.drawing import grid_svg
from minmaxer.games.qup.picture.reports import Findings, build_report
from minmaxer.games.qup.rules import MOST_EFFORT
from minmaxer.games.qup.scoring import Aims
from minmaxer.games.qup.tables import array_of, changed_to
from minmaxer.games.qup.tracing import Tracer
from minmaxer.games.spec import Answer
from minmaxer.jit import Array, Entry
from minmaxer.report.figures import figure
from minmaxer.run.chains import Problem
from minmaxer.run.options import Options, seed_for

_TRACED = "LWLWW"
_SAMPLES_FOR_A_DOUBT = 2000
_LEANING = 0.05  # of the score, beyond sampling error


class QupTask:
    """`options` are those of `command.GAME`. Any may be left out."""

    def __init__(self, build: Source, **options: Any) -> None:
        self._notes: list[str] = []
        self.build = BuildReader(options, partial(warn, self._notes)).read(build)
        self._options = options
        self._objective = choose("objective", options.get("objective") or "mean", OBJECTIVES)
        points = options.get("points")
        self._points = None if points is None else whole_option("--points", points, 0, 10_000)
        self._seed = seed_for(options.get("seed"))
        self._flips = "".join(str(options.get("flips") or "").upper().replace(",", "").split())
        if self._flips and self._flips not in PATHS:
            raise InputError(
                f"--flips takes a match or its start, such as WLLW, and {quoted(self._flips)} is "
                "none. A match ends with the third W or L."
            )
        if self.build.catalogue.made_up:
            self._notes.append("The numbers of this class are made up.")
        assemble(self.build)  # for its limits
        for path in options.get("export") or ():
            if self.build.loadout is None:
                raise InputError("an export string can be written only if one came in.", str(path))

    def score(self, progress: object) -> Answer:
        return self._answer(self.build, Evaluation(self.build, self._seed, flips=self._flips), None)

    def problem(self, classic: bool) -> Problem:
        build, program = self.build, assemble(self.build)
        measure, weights = weights_for(self._objective, build)
        paths = PATHS[:2] if classic else PATHS
        if classic:  # one flip: its mean, or the worse of a win and a loss
            weights = np.eye(2) if self._objective == "worst" else np.full((1, 2), 0.5)
        if len(weights) > 1:
            weights = np.vstack(
                [weights, np.full(2, 0.5) if classic else weights_for("mean", build)[1]]
            )
        scale = max(1.0, build.facts["qdown"] / 50) if measure == 0 else 1.0
        aims = Aims(*program, new_tree(paths), np.ascontiguousarray(weights), measure, scale)
        game = Qup(aims, room_for(build, program, self._points, classic), classic)
        start = array_of(build if self._is_within_points(build) else replace(build, upgrades={}))
        standing = Entry(proved_value, game, start, new_work())()
        Evaluation(build, 0, samples=1, exactly=False)  # compiles
        return Problem(
            game,
            start,
            standing,
            new_work,
            before=self._take_seed,
            preview=lambda best, others: grid_svg(changed_to(build, best), {}),
        )

    def answer(self, best: Array, target: float) -> Answer:
        build, name = changed_to(self.build, best), self._objective
        found, given = (Evaluation(each, self._seed) for each in (build, self.build))
        if (
            self._is_within_points(self.build)
            and given.objective(name).value >= found.objective(name).value
        ):
            build, found = self.build, given
        return self._answer(build, found, given)

    def _take_seed(self, options: Options) -> None:
        self._seed = options.seed + 1  # 0 would repeat the search's own samples

    def _is_within_points(self, build: Build) -> bool:
        return self._points is None or build.points <= self._points

    def _answer(self, build: Build, evaluation: Evaluation, before: Evaluation | None) -> Answer:
        solution: dict[str, Any] = {"layout": dict(build.layout)}
        solution["upgrades"] = {name: list(levels) for name, levels in build.upgrades.items()}
        if build.loadout is not None:
            solution["export"] = loadout_string(build.loadout, build)
        doubts = dict(self._doubts(build))
        notes = [*self._notes, *self._doubt_notes(build, doubts)]
        if evaluation.was_cut_short:
            notes.append(f"A flip was cut short at the limit of {MOST_EFFORT:,} firings.")
        score, details = self._score(evaluation, build), _figures(evaluation)
        totals = evaluation.rows("worst")
        details |= {
            "worst_sequence": SEQUENCES[min(range(len(totals)), key=lambda at: totals[at].value)],
            "sequences": {name: x.value for name, x in zip(SEQUENCES, totals, strict=True)},
            "samples": evaluation.samples,
            "objective": self._objective,
            "points": build.points,
            "settings": dict(build.settings),
            "leans_on": doubts,
            "choices": {
                "movable": [x.name for x in build.nodes if x.cell is None and not x.is_item],
                "tracks": {node.name: node.steps for node in build.nodes if node.tracks},
                "cells": len(cells_within(build.radius)),
            },
            "notes": notes,
        }
        if before:
            details["before"] = _figures(before)
        if self._flips:
            each = [evaluation.along("q", [path]) for path in self._paths()]
            details |= {
                "flips": self._flips,
                "q": [x.value for x in each],
                "q_error": [x.error for x in each],
            }
            details |= {x: evaluation.along(x, self._paths()).value for x in ("xp", "gold")}
            details["match_q"] = score.value
        if self._options.get("trace"):
            tracer = Tracer(build, self._seed)
            tracer.play(self._flips or _TRACED, build.side != "up")
            details["trace"] = tracer.lines
        findings = Findings(build, self.build, evaluation, before, score, solution, details)
        report = partial(build_report, findings)
        return Answer(
            score.value,
            solution,
            details,
            report,
            score.error or None,
            export=lambda ending: f"{solution['export']}\n".encode(),
        )

    def _paths(self) -> list[str]:
        return [self._flips[:length] for length in range(1, len(self._flips) + 1)]

    def _score(self, evaluation: Evaluation, build: Build) -> Figure:
        if self._flips:
            return evaluation.along("q", self._paths(), 1 + build.settings["match_doubles_q"])
        return evaluation.objective(self._objective)

    def _doubts(self, build: Build) -> Iterator[tuple[str, float]]:
        """The settings that matter, each with about what the score is under the other reading."""

        def rough(other: Build) -> Figure:
            evaluation = Evaluation(other, self._seed, samples=_SAMPLES_FOR_A_DOUBT, exactly=False)
            return self._score(evaluation, other)

        own = rough(build)
        for name, value in build.settings.items():
            other = rough(replace(build, settings={**build.settings, name: not value}))
            margin = _LEANING * abs(own.value) + 3 * max(own.error, other.error)
            if abs(other.value - own.value) > margin and name != "match_doubles_q":
                yield name, other.value

    def _doubt_notes(self, build: Build, doubts: dict[str, float]) -> Iterator[str]:
        for name, value in doubts.items():
            is_on, doubt = build.settings[name], build.catalogue.settings[name].doubt
            yield (
                f"Doubtful rule: whether {doubt}. With --setting "
                f"{name}={'off' if is_on else 'on'} it scores about {figure(value, 3)}."
            )


def _figures(evaluation: Evaluation) -> dict[str, Any]:
    names = ("expected_match_q", "worst_sequence_mean", "expected_xp", "expected_gold")
    figures = {name: evaluation.objective(x) for name, x in zip(names, OBJECTIVES, strict=True)}
    errors = {f"{name}_error": each.error for name, each in figures.items()}
    return {name: each.value for name, each in figures.items()} | errors
