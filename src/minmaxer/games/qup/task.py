"""From a build and options to a score or a problem, and from the best layout to an answer."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import msgspec

from minmaxer.files.messages import Words
from minmaxer.games.qup.answers import Measured, Teller, solution_of
from minmaxer.games.qup.attainable import Attainable, Shares, find_attainable
from minmaxer.games.qup.command import OptimizeOptions, ScoreOptions
from minmaxer.games.qup.doubts import SAMPLES, Spread
from minmaxer.games.qup.evaluation import Evaluation
from minmaxer.games.qup.formats.builds import rearranged
from minmaxer.games.qup.goals import Goal, problem_for, settings_for
from minmaxer.games.qup.model import Build, Reading
from minmaxer.games.qup.outlines import LEFT_AFTER_OUTLINES, best_outlined
from minmaxer.games.qup.tables import array_of, changed_to
from minmaxer.games.qup.tidy import Tidier
from minmaxer.games.tasks import Answer, ScoreTask, SearchTask
from minmaxer.jit import Array
from minmaxer.report.figures import count
from minmaxer.run.checkpoints.contents import Solution
from minmaxer.run.config import SearchConfig
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.options import seed_or_fresh
from minmaxer.run.problem import Outcome, Problem
from minmaxer.run.progress import OnProgress
from minmaxer.run.series import Series

_WORTH_MOVING = 0.01  # of a worst share. For less, the build with fewer steps is the answer


class BuildScore(Teller, ScoreTask):
    """The task of `qup score`: what a build pays over a match."""

    def __init__(self, options: ScoreOptions) -> None:
        super().__init__(options, spends_points=False, flips=options.flips or "")
        self._seed = seed_or_fresh(options.seed)

    def score(self, on_progress: OnProgress) -> Answer:
        evaluation = Evaluation(self.build, self._seed, flips=self._flips)
        return self._answer(Measured(self.build, evaluation, self._seed, Interrupt()))


class BuildSearch(Teller, SearchTask):
    """The task of `qup optimize`: the best cells for the nodes, and the best upgrades."""

    def __init__(self, options: OptimizeOptions) -> None:
        super().__init__(options, spends_points=options.points is not None, flips="")
        points, keeps_upgrades = options.points, options.new_points is not None
        if options.new_points is not None:
            points = self.build.points + options.new_points
        floors = options.min_xp or 0, options.min_gold or 0
        self._goal = Goal(options.objective, floors, points, keeps_upgrades)
        self._is_within_points = points is None or self.build.points <= points
        self._start = self.build if self._is_within_points else replace(self.build, upgrades={})
        self._holds_under_all = options.readings == "all"

    def problem(self, config: SearchConfig) -> Problem:
        Evaluation(self.build, 0, samples=1, exactly=False)  # compiles
        if found := _attainable(config):
            start = found.array(self.build, found.holders[0])
            return problem_for(self.build, self._goal, start, *found.kept_to)
        goal = replace(self._goal, classic=config.classic)
        outlined = (config.groundwork.found or {}).get("start")
        start = self.build_of(outlined) if outlined else array_of(self._start)
        return problem_for(self.build, goal, start)

    def suited_settings(self) -> Mapping[str, object]:
        return settings_for(self.build)

    def groundwork(self, series: Series) -> dict[str, Any] | None:
        outlined = best_outlined(self._start, self._goal, series)
        if self._holds_under_all:
            part = LEFT_AFTER_OUTLINES if outlined else 1
            if found := find_attainable(outlined or self._start, self._goal, series, part):
                return msgspec.structs.asdict(found)
        return {"start": solution_of(outlined)} if outlined else None

    def answer(self, outcome: Outcome) -> Answer:
        config, interrupt, best = outcome.config, outcome.interrupt, outcome.best
        seed = config.seed + 1  # 0 would repeat the search's own samples
        found, spread = _attainable(config), None
        if not (config.classic or config.is_contest or outcome.is_hasty):
            readings: list[Reading] = found.kept_to[0] if found else [{}]
            tidier = Tidier(self.build, self._goal, readings, seed + 1, interrupt.grace())
            best = tidier.tidied(best)
        given = Evaluation(self.build, seed, interrupt=interrupt)
        is_allowed = self._is_within_points and not self._goal.unmet_floor(given)
        if found:
            rivals = [array_of(self.build)] if is_allowed else []
            rivals += [best, outcome.best]
            if not any(self._goal.floors):
                rivals += [found.array(self.build, number) for number in found.holders]
            best, spread = self._best_holder(rivals, found, seed, interrupt)
        build = changed_to(self.build, best)
        evaluation = Evaluation(build, seed, interrupt=interrupt)
        was, now = (each.objective(self._objective).value for each in (given, evaluation))
        shortfall = self._goal.unmet_floor(evaluation)
        if is_allowed and (shortfall or (was >= now and not found)):
            build, evaluation, spread = self.build, given, None
        elif shortfall:
            raise shortfall
        notes = self._unspent(build)
        return self._answer(Measured(build, evaluation, seed, interrupt, given, spread, notes))

    def solution_of(self, build: Array) -> Solution:
        return solution_of(changed_to(self.build, build))

    def build_of(self, solution: Solution) -> Array:
        return array_of(rearranged(self.build, solution["layout"], solution["upgrades"]))

    def _best_holder(
        self, rivals: list[Array], found: Attainable, seed: int, interrupt: Interrupt
    ) -> tuple[Array, Spread]:
        """The first that is about as good as any. The search itself kept to only some readings."""
        rivals = list({each.tobytes(): each for each in rivals}.values())
        shares = Shares(self.build, self._goal, found, seed, SAMPLES, interrupt.grace())
        spreads = shares.spreads(rivals)
        most = max(min(each.shares) for each in spreads)
        enough = most - _WORTH_MOVING * abs(most)
        return next(x for x in zip(rivals, spreads, strict=True) if min(x[1].shares) >= enough)

    def _unspent(self, build: Build) -> list[Words]:
        left = (self._goal.points or 0) - build.points
        if left <= 0:
            return []
        return [f"That leaves {count(left, 'point')} unspent: no upgrade was found to add to it."]


def _attainable(config: SearchConfig) -> Attainable | None:
    found = config.groundwork.found
    return msgspec.convert(found, Attainable) if found and "readings" in found else None
