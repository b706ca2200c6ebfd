"""From a build to its options, and from what the rounds found to the answer."""

import math
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from minmaxer.files.errors import InputError, about, quoted
from minmaxer.games.qup.advice.rounds import Judge, Option
from minmaxer.games.qup.answers import exported, read_build, spread_details
from minmaxer.games.qup.attainable import find_attainable
from minmaxer.games.qup.command import GAME, AdviseOptions
from minmaxer.games.qup.doubts import Doubts
from minmaxer.games.qup.evaluation import Evaluation, weights_for
from minmaxer.games.qup.formats.unlocked import node_named
from minmaxer.games.qup.goals import Goal, problem_for, settings_for
from minmaxer.games.qup.model import MOST_NODES, Build, Node
from minmaxer.games.qup.picture.advice_report import advice_report
from minmaxer.games.qup.steps import steps_between, upgrade_words
from minmaxer.games.qup.tables import array_of, changed_to
from minmaxer.games.tasks import AdviceTask, Answer
from minmaxer.report.figures import count
from minmaxer.run.config import config_for
from minmaxer.run.effort import Effort
from minmaxer.run.options import SearchOptions
from minmaxer.run.runner import Search
from minmaxer.run.series import Series
from minmaxer.search.catalog import UNLIMITED
from minmaxer.search.estimates import Estimate

# Parts of the budget. What is left goes to measuring and tidying.
_FOR_READINGS, _FOR_THE_LAYOUT, _FOR_A_PLAN, _FOR_ROUNDS = 0.6, 0.25, 0.15, 0.6
_CHAINS = 2  # whatever the threads, if the budget is in evaluations


class PointAdvice(AdviceTask):
    """The task of `qup advise`. Points that are spent stay spent."""

    def __init__(self, options: AdviseOptions) -> None:
        self._given, self._notes = read_build(options, spends_points=False)
        self._goal = Goal(options.objective, (options.min_xp or 0, options.min_gold or 0))
        self._holds_under_all, self._points = options.readings == "all", options.new_points or 1
        with about("offer"):
            self._items = self._offered(options.offer)
        if not self._items and not _next_points(self._given, self._goal):
            raise InputError("every upgrade is bought, and no item is on offer.")
        Evaluation(self._given, 0, samples=1)  # these two compile
        problem = problem_for(self._given, self._goal, array_of(self._given))
        Search(problem, config_for(GAME.defaults, SearchOptions(chains=1)))

    def advise(self, effort: Effort) -> Answer:
        given, series = self._given, _series_for(self._given, effort)
        found = None
        if self._holds_under_all:
            found = find_attainable(given, self._goal, series, _FOR_READINGS)
        judge = Judge(given, found, effort)
        start = found.array(given, found.holders[0]) if found else array_of(given)
        base = Option({}, changed_to(given, start), self._goal)
        judge.search(base, series, _FOR_THE_LAYOUT)
        options = [*_next_points(base.build, self._goal)]
        options += [_with_item(base.build, item, self._goal) for item in self._items]
        if self._points > 1:
            goal = replace(self._goal, points=given.points + self._points, keeps_upgrades=True)
            options.append(plan := Option({"kind": "points"}, base.build, goal))
            judge.search(plan, series, _FOR_A_PLAN)
        effort.note(series.evaluations)
        judge.improve(base, options, effort.until(_FOR_ROUNDS))
        judge.tidy(base, options, effort)
        return self._answer(base, options, judge, effort)

    def _offered(self, names: Sequence[str]) -> list[Node]:
        given = self._given
        items = [node_named(given.catalogue, name, is_item=True) for name in names]
        for item in (each for each in items if each in given.nodes):
            raise InputError(f"you already carry {quoted(item.name)}.")
        others = (x for x in given.catalogue.nodes.values() if x.is_item and x not in given.nodes)
        offered = [x for x in others if x in items or not names]
        if offered and len(given.nodes) >= MOST_NODES:
            raise InputError(f"a build can have at most {MOST_NODES} nodes and items.")
        return offered

    def _answer(self, base: Option, options: list[Option], judge: Judge, effort: Effort) -> Answer:
        given, name, interrupt = self._given, self._goal.objective, effort.interrupt
        told: list[dict[str, Any]] = [
            option.told | gain | exported(option.build) | {"steps": _steps(given, option.build)}
            for option, gain in zip(options, judge.gains(base, options), strict=True)
        ]
        for each, option in zip(told, options, strict=True):
            if each["kind"] == "points":
                bought = [x["what"] for x in each["steps"] if x["kind"] == "upgrade"]
                cost = option.build.points - given.points
                what = (
                    f"With {count(self._points, 'point')}: {' '.join(bought) or 'nothing helps.'}"
                )
                each |= {"what": what, "cost": cost}
        ranked = sorted(
            zip(told, options, strict=True), key=lambda x: -x[0].get("share_gain", x[0]["gain"])
        )
        told, best = [each for each, _ in ranked], ranked[0][1]
        weights = weights_for(name, given)
        gains = Doubts(best.build, weights, effort.seed, must_end=interrupt.grace())
        own = Estimate(told[0]["gain"], told[0]["gain_error"])
        ends = gains.gain_over(base.build).with_own(own).ends
        evaluation, before = (
            Evaluation(each, effort.seed + 3, interrupt=interrupt) for each in (base.build, given)
        )
        if shortfall := self._goal.unmet_floor(evaluation):
            raise shortfall
        score = evaluation.objective(name)
        spread = Doubts(base.build, weights, effort.seed, must_end=interrupt.grace()).spread()
        details = {
            "options": told,
            "gain_range": list(ends) if ends else None,
            "objective": name,
            "before": {"score": before.objective(name).value, **_earned(before)},
            **_earned(evaluation),
            "steps": _steps(given, base.build),
            **spread_details(spread.with_own(score)),
            "without_numbers": list(given.unnumbered),
            "notes": list(map(str, self._notes)),
        }
        report = partial(advice_report, given, score, details, self._notes)
        return Answer(score.value, exported(base.build), details, report, score.reported_error)


def _series_for(build: Build, effort: Effort) -> Series:
    """With the whole of the effort for its budget."""
    options = SearchOptions(seed=effort.seed, threads=effort.pool.threads)
    config = config_for(GAME.defaults, options, suited=settings_for(build))
    seconds, advice = effort.deadline - time.perf_counter(), GAME.advice
    config = replace(config, pool=effort.pool, time=max(1e-3, seconds), evaluations=UNLIMITED)
    if seconds == math.inf and advice:
        evaluations = max(1, int(effort.share * advice.evaluations))
        config = replace(config, evaluations=evaluations, chains=_CHAINS, is_default=False)
    poll = effort.interrupt.poll
    return Series(config, effort.interrupt, (lambda _: poll()) if poll else None)


def _next_points(build: Build, goal: Goal) -> list[Option]:
    options = []
    for node in build.nodes:
        levels = build.upgrades.get(node.name) or (0,) * len(node.tracks)
        for track, level in enumerate(levels):
            if level < node.steps[track]:
                raised = (*levels[:track], level + 1, *levels[track + 1 :])
                what = upgrade_words(node, track, level, level + 1)
                told = {"kind": "point", "what": what, "node": node.name, "track": track, "cost": 1}
                upgrades = {**build.upgrades, node.name: raised}
                options.append(Option(told, replace(build, upgrades=upgrades), goal))
    return options


def _with_item(build: Build, item: Node, goal: Goal) -> Option:
    told = {"kind": "item", "what": f"Buy {item.name}.", "item": item.name, "cost": 0}
    facts = {**build.facts, "items": build.facts["items"] + 1}
    return Option(told, replace(build, nodes=(*build.nodes, item), facts=facts), goal)


def _earned(evaluation: Evaluation) -> dict[str, float]:
    return {name: evaluation.objective(name).value for name in ("xp", "gold")}


def _steps(given: Build, build: Build) -> list[dict[str, Any]]:
    return [step.told() for step in steps_between(given, build)]
