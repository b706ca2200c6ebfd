"""Searches and compares the options.

The best layout as things are comes first. Each option then has its layout searched again, in rounds
that drop the hopeless ones. Any layout that one of them finds is offered to all the others, and to
the build without any, so that a gain is the option's own and not the luck of its search.
"""

import math
import time
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from minmaxer.games.qup.attainable import Attainable, shares_of
from minmaxer.games.qup.evaluation import weights_for
from minmaxer.games.qup.goals import Goal, game_for, problem_for
from minmaxer.games.qup.judging import new_work
from minmaxer.games.qup.measuring import Meter, gain_between, totals_of
from minmaxer.games.qup.model import Build, Reading
from minmaxer.games.qup.tables import array_of, changed_to
from minmaxer.games.qup.tidy import Tidier
from minmaxer.jit import Array
from minmaxer.run.effort import Effort
from minmaxer.run.refining import Refiner
from minmaxer.run.series import Series

_ROUNDS, _FEWEST_KEPT = 3, 4
_EVALUATIONS_IN_A_ROUND = 300_000
_SAMPLES_TO_PICK, _SAMPLES_TO_TELL = 512, 8000  # for all readings together
_FEWEST_SAMPLES = 16
_TIDIED = 3  # of the best options
_REHEATS = {"steps": 8000, "reheats": 1, "replays": 0}
_TEMPERATURES = 0.13, 0.03


@dataclass
class Option:
    """Something to get, and the best build that is known with it."""

    told: dict[str, Any]  # its kind, words and cost
    build: Build
    goal: Goal
    value: float = -math.inf


class Judge:
    """Searches and compares the options' builds, under the readings that they must hold under."""

    def __init__(self, given: Build, found: Attainable | None, effort: Effort) -> None:
        self._given, self._effort = given, effort
        usual: list[Reading] = [{}]
        self._readings, self._attainable = found.kept_to if found else (usual, [])

    def search(self, option: Option, series: Series, part: float) -> None:
        build = option.build
        problem = problem_for(build, option.goal, array_of(build), self._readings, self._attainable)
        option.build = changed_to(build, series.search(problem, part).best)

    def improve(self, base: Option, options: list[Option], effort: Effort) -> None:
        everyone, searched = [base, *options], [base, *options]
        self._share([self._given, *(each.build for each in everyone)], everyone)
        for number in range(_ROUNDS):
            this_round = effort.until(1 / (_ROUNDS - number))
            turns = -(-len(searched) // effort.pool.threads)
            seconds = (this_round.deadline - time.perf_counter()) / turns
            usual = _EVALUATIONS_IN_A_ROUND // (len(searched) * (1 + len(self._readings) // 4))
            refine = partial(self._refine, this_round, usual, seconds)
            found = effort.map(refine, list(enumerate(searched, number * len(everyone))))
            self._share(found, searched)
            self._share([base.build, *(each.build for each in searched[:_FEWEST_KEPT])], everyone)
            ranked = sorted(searched[1:], key=lambda each: -each.value)
            searched = [base, *ranked[: max(_FEWEST_KEPT, len(ranked) // 2)]]
        self._share([each.build for each in searched], everyone)

    def tidy(self, base: Option, options: list[Option], effort: Effort) -> None:
        """The best options get the fewest steps. Any takes the base's layout if that will do."""

        def tidied(option: Option) -> Build:
            given = replace(self._given, nodes=option.build.nodes, facts=option.build.facts)
            if option.goal.points is None:
                given = replace(given, upgrades=option.build.upgrades)
            seed = effort.seed + 2
            tidier = Tidier(given, option.goal, self._readings, seed, lambda: effort.is_over)
            return changed_to(given, tidier.tidied(array_of(option.build)))

        untidy = base.build
        best = [base, *sorted(options, key=lambda each: -each.value)[:_TIDIED]]
        for option, build in zip(best, effort.map(tidied, best), strict=True):
            option.build = build
        # What tidying has cost the base must not pass for an option's gain.
        was, now = self._values(base, [untidy, base.build])
        self._share([base.build], options, slack=2 * (was - now) if was > now > -math.inf else 0.0)

    def gains(self, base: Option, options: list[Option]) -> list[dict[str, float]]:
        """On fresh samples, which are the same for each. With the XP and gold that it then pays."""
        effort, samples = self._effort, self._samples(_SAMPLES_TO_TELL)
        weights = weights_for(base.goal.objective, self._given)

        def played(option: Option) -> tuple[list[Array], dict[str, float]]:
            build, interrupt = option.build, effort.interrupt
            meter = Meter(build, self._readings, effort.seed + 4, lambda: interrupt.requested)
            flips = [meter.flips(array_of(build), x, samples) for x in range(len(self._readings))]
            earned = {x: totals_of(flips[0], *weights_for(x, build)).mean() for x in ("xp", "gold")}
            return [totals_of(x, *weights) for x in flips], {x: float(y) for x, y in earned.items()}

        (before, _), *afters = effort.map(played, [base, *options])
        gains = []
        for after, earned in afters:
            gain = gain_between(before[0], after[0])
            gains.append({"gain": gain.value, "gain_error": gain.error, **earned})
            if self._attainable:
                was, now = (self._value(base.goal, [x.mean() for x in y]) for y in (before, after))
                gains[-1] |= {"share": now, "share_gain": now - was}
        return gains

    def _refine(self, effort: Effort, usual: int, seconds: float, job: tuple[int, Option]) -> Build:
        number, option = job
        build, end = option.build, time.perf_counter() + seconds
        if not (evaluations := effort.of(usual)):
            return build
        game, array = (
            game_for(build, option.goal, self._readings, self._attainable),
            array_of(build),
        )
        best = Refiner(game, array, new_work(), _REHEATS).refine(
            array,
            -math.inf,
            evaluations,
            effort.seed + number,
            _TEMPERATURES,
            must_end=lambda: effort.interrupt.requested or time.perf_counter() > end,
        )
        found = changed_to(build, best)
        if option.goal.points is not None:  # its upgrades go with its layout
            rivals = [build, found]
            values = self._values(option, rivals)
            option.build = rivals[int(np.argmax(values))]
        return found

    def _share(
        self, builds: list[Build], options: list[Option], slack: float | None = None
    ) -> None:
        """Each option takes the best of these builds' layouts, or keeps its own.

        With `slack`, it gives up its own even if that is better by so much.
        """
        layouts = list({tuple(sorted(x.layout.items())): x.layout for x in builds}.values())

        def choose(option: Option) -> None:
            others = [replace(option.build, layout=x) for x in layouts if x != option.build.layout]
            rivals = [option.build, *others]
            own, *values = self._values(option, rivals)
            scores = [own if slack is None else math.nextafter(own - slack, -math.inf), *values]
            at = int(np.argmax(scores))
            option.build, option.value = rivals[at], [own, *values][at]

        if not self._effort.interrupt.requested:
            self._effort.map(choose, options)

    def _values(self, option: Option, builds: list[Build]) -> list[float]:
        build, goal, interrupt = option.build, option.goal, self._effort.interrupt
        seed, samples = self._effort.seed + 1, self._samples(_SAMPLES_TO_PICK)
        meter = Meter(
            build, self._readings, seed, lambda: interrupt.requested, passives_act_once=True
        )
        weights, values = weights_for(goal.objective, build), []
        for array in map(array_of, builds):
            scores, is_allowed = [], True
            for reading in range(len(self._readings)):
                flips = meter.flips(array, reading, samples)
                scores.append(totals_of(flips, *weights).mean())
                is_allowed &= not meter.match.flip.was_cut_short
                is_allowed &= reading > 0 or goal.meets_floors(build, flips)
            values.append(self._value(goal, scores) if is_allowed else -math.inf)
        return values

    def _value(self, goal: Goal, scores: list[float]) -> float:
        if self._attainable:
            return float(shares_of(self._given, goal, scores, self._attainable).min())
        return float(scores[0])

    def _samples(self, usual: int) -> int:
        share = min(1.0, self._effort.share)
        return max(_FEWEST_SAMPLES, int(share * usual / len(self._readings)))
