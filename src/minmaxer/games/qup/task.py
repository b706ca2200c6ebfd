"""From a build and options to a score or a problem, and from the best layout to an answer."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from minmaxer.files.errors import InputError, about
from minmaxer.files.messages import Words, either
from minmaxer.files.notes import Warnings
from minmaxer.games.qup.assembling import assemble
from minmaxer.games.qup.command import BuildOptions, OptimizeOptions, ScoreOptions
from minmaxer.games.qup.evaluation import Evaluation, weights_for
from minmaxer.games.qup.formats.builds import BuildReader, rearranged
from minmaxer.games.qup.formats.loadouts import loadout_string
from minmaxer.games.qup.game import Qup, standing_of
from minmaxer.games.qup.grid import cells_within
from minmaxer.games.qup.judging import SCRATCH, new_work
from minmaxer.games.qup.match import new_tree
from minmaxer.games.qup.model import OBJECTIVES, PATHS, SEQUENCES, Build
from minmaxer.games.qup.moves import move_tables_for
from minmaxer.games.qup.picture.drawing import grid_svg
from minmaxer.games.qup.picture.reports import Findings, build_report
from minmaxer.games.qup.rules import MOST_EFFORT
from minmaxer.games.qup.scoring import Objective
from minmaxer.games.qup.short_tree import SHORT_PATHS, short_weights, suits_short_tree
from minmaxer.games.qup.tables import array_of, changed_to
from minmaxer.games.qup.tracing import Tracer
from minmaxer.games.tasks import Answer, ScoreTask, SearchTask
from minmaxer.jit import Array, Entry
from minmaxer.report.figures import figure
from minmaxer.run.checkpoints.contents import Solution
from minmaxer.run.config import SearchConfig
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.options import seed_or_fresh
from minmaxer.run.problem import Outcome, Problem
from minmaxer.run.progress import OnProgress
from minmaxer.search.agreement import EarlyEnd
from minmaxer.search.estimates import Estimate

_TRACED = "LWLWW"
_SAMPLES_FOR_A_DOUBT, _SAMPLES_IN_A_HURRY = 2000, 100
_SAMPLING_ERROR = 0.03  # of a standing, as a share of it
_LEANING = 0.05  # of the score, beyond sampling error


class _BuildTask:
    """A build that has been read, and what is said of any other with the same nodes."""

    def __init__(self, options: BuildOptions, spends_points: bool, flips: str) -> None:
        self._objective, self._trace, self._flips = options.objective, options.trace, flips
        warnings = Warnings()
        with about("build"):
            self.build = BuildReader(options, spends_points, warnings.warn).read()
            assemble(self.build)  # for its limits
        self._notes = list(warnings)
        if self.build.catalogue.made_up:
            self._notes.append("The numbers of this class are made up.")
        if options.export and self.build.loadout is None:
            cause = "an export string can be written only if one came in."
            raise InputError(cause, str(options.export[0]), option="export")

    def _answer(
        self,
        build: Build,
        evaluation: Evaluation,
        before: Evaluation | None,
        seed: int,
        interrupt: Interrupt,
    ) -> Answer:
        solution = _solution(build)
        if build.loadout is not None:
            solution["export"] = loadout_string(build.loadout, build)
        doubts = dict(self._doubts(build, seed, interrupt))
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
            "notes": list(map(str, notes)),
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
        if self._trace:
            tracer = Tracer(build, seed)
            tracer.play(self._flips or _TRACED, build.side != "up")
            details["trace"] = tracer.lines
        findings = Findings(build, self.build, evaluation, before, score, solution, details, notes)
        report = partial(build_report, findings)
        return Answer(
            score.value,
            solution,
            details,
            report,
            score.reported_error,
            export=lambda ending: f"{solution['export']}\n".encode(),
        )

    def _paths(self) -> list[str]:
        return [self._flips[:length] for length in range(1, len(self._flips) + 1)]

    def _score(self, evaluation: Evaluation, build: Build) -> Estimate:
        if self._flips:
            return evaluation.along("q", self._paths(), 1 + build.settings["match_doubles_q"])
        return evaluation.objective(self._objective)

    def _doubts(self, build: Build, seed: int, interrupt: Interrupt) -> Iterator[tuple[str, float]]:
        """The settings that matter, each with about what the score is under the other reading."""
        samples = _SAMPLES_IN_A_HURRY if interrupt.requested else _SAMPLES_FOR_A_DOUBT

        def rough(other: Build) -> Estimate:
            evaluation = Evaluation(
                other, seed, samples=samples, exactly=False, interrupt=interrupt
            )
            return self._score(evaluation, other)

        must_end, own = interrupt.grace(), rough(build)
        for name, value in build.settings.items():
            other = rough(replace(build, settings={**build.settings, name: not value}))
            if must_end():
                return
            margin = _LEANING * abs(own.value) + 3 * max(own.error, other.error)
            if abs(other.value - own.value) > margin and name != "match_doubles_q":
                yield name, other.value

    def _doubt_notes(self, build: Build, doubts: dict[str, float]) -> Iterator[Words]:
        for name, value in doubts.items():
            is_on, doubt = build.settings[name], build.catalogue.settings[name].doubt
            yield either(
                "Doubtful rule: whether {doubt}. With {--setting} {other} it scores about {score}.",
                "Doubtful rule: whether {doubt}. The other reading scores about {score}.",
                doubt=doubt,
                other=f"{name}={'off' if is_on else 'on'}",
                score=figure(value, 3),
            )


class BuildScore(_BuildTask, ScoreTask):
    """The task of `qup score`: what a build pays over a match."""

    def __init__(self, options: ScoreOptions) -> None:
        super().__init__(options, spends_points=False, flips=options.flips or "")
        self._seed = seed_or_fresh(options.seed)

    def score(self, on_progress: OnProgress) -> Answer:
        evaluation = Evaluation(self.build, self._seed, flips=self._flips)
        return self._answer(self.build, evaluation, None, self._seed, Interrupt())


class BuildSearch(_BuildTask, SearchTask):
    """The task of `qup optimize`: the best cells for the nodes, and the best upgrades."""

    def __init__(self, options: OptimizeOptions) -> None:
        super().__init__(options, spends_points=options.points is not None, flips="")
        self._points = options.points
        self._is_within_points = self._points is None or self.build.points <= self._points

    def problem(self, config: SearchConfig) -> Problem:
        build, program, classic = self.build, assemble(self.build), config.classic
        measure, weights = weights_for(self._objective, build)
        paths = PATHS[:2] if classic else PATHS
        if classic:  # one flip: its mean, or the worse of a win and a loss
            weights = np.eye(2) if self._objective == "worst" else np.full((1, 2), 0.5)
        if len(weights) > 1:
            mean = np.full(2, 0.5) if classic else weights_for("mean", build)[1]
            weights = np.vstack([weights, mean])
        scale = max(1.0, build.facts["qdown"] / 50) if measure == 0 else 1.0
        weights = np.ascontiguousarray(weights)
        whole = short = new_tree(paths), weights
        if len(weights) == 1 and not classic and suits_short_tree(program.tables):
            short = new_tree(SHORT_PATHS), short_weights(weights)
        objective = Objective(*program, *whole, *short, measure, scale)
        game = Qup(objective, move_tables_for(build, program, self._points, classic), classic)
        Evaluation(build, 0, samples=1, exactly=False)  # compiles
        return Problem(
            game,
            array_of(build if self._is_within_points else replace(build, upgrades={})),
            new_work,
            lambda array, work: Entry(standing_of, game, array, new_work())(),
            tolerance=_SAMPLING_ERROR,
            early_end=EarlyEnd(reached=8, share=0.5),
            scratch=SCRATCH,
            preview=lambda best, others: grid_svg(changed_to(build, best), {}),
        )

    def answer(self, outcome: Outcome) -> Answer:
        build, name = changed_to(self.build, outcome.best), self._objective
        seed = outcome.config.seed + 1  # 0 would repeat the search's own samples
        found = Evaluation(build, seed, interrupt=outcome.interrupt)
        given = Evaluation(self.build, seed, interrupt=outcome.interrupt)
        if self._is_within_points and given.objective(name).value >= found.objective(name).value:
            build, found = self.build, given
        return self._answer(build, found, given, seed, outcome.interrupt)

    def solution_of(self, build: Array) -> Solution:
        return _solution(changed_to(self.build, build))

    def build_of(self, solution: Solution) -> Array:
        return array_of(rearranged(self.build, solution["layout"], solution["upgrades"]))


def _solution(build: Build) -> Solution:
    upgrades = {name: list(levels) for name, levels in build.upgrades.items()}
    return {"layout": dict(build.layout), "upgrades": upgrades}


def _figures(evaluation: Evaluation) -> dict[str, Any]:
    names = ("expected_match_q", "worst_sequence_mean", "expected_xp", "expected_gold")
    figures = {name: evaluation.objective(x) for name, x in zip(names, OBJECTIVES, strict=True)}
    errors = {f"{name}_error": each.error for name, each in figures.items()}
    return {name: each.value for name, each in figures.items()} | errors
