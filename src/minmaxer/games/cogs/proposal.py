"""From the search's best board to what `optimize` offers: a plan, shorter ones and trade-offs."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from minmaxer.games.cogs.front import front_of, undominated
from minmaxer.games.cogs.model import Layout
from minmaxer.games.cogs.objectives import Objective
from minmaxer.games.cogs.ordering import Candidate, Planner
from minmaxer.games.cogs.plan import Plan
from minmaxer.games.cogs.setting import Setting
from minmaxer.games.cogs.shorter import shorter_boards
from minmaxer.games.cogs.ties import best_of_equals
from minmaxer.games.cogs.totals import Totals, totals_of
from minmaxer.run.effort import Effort, effort_after
from minmaxer.run.problem import Outcome

_WIDE, _NARROW = 24, 3  # beams, for the order of the main plan's swaps and of the others'
_FRONT_THREAD_SECONDS, _FRONT_EVALUATIONS = 9, 30_000_000  # with less, the front gets less effort
# The shorter plans get more effort after a long search, and less if the front needs the time.
_USUAL_EVALUATIONS, _MOST_EFFORT, _BESIDE_FRONT = 100_000_000, 5, 0.5
_LAST_SECONDS = 0.6  # of the time limit, to plan the front's boards
_REAL_GAIN = 1e-6  # a longer plan is listed if it gains this share


@dataclass(frozen=True)
class Offer:
    """A board, what it yields, and the way there. For a CSV file that has no swaps."""

    layout: Layout
    totals: Totals
    plan: Plan

    @property
    def is_from_save(self) -> bool:
        return bool(self.plan.place_of)


@dataclass(frozen=True)
class Proposal:
    """The answer to one search."""

    best: Offer
    shorter: Sequence[Offer]  # by growing length and score
    front: Sequence[Offer] | None


def proposal_for(setting: Setting, outcome: Outcome, wants_front: bool) -> Proposal:
    effort, config, objective = effort_after(outcome), outcome.config, setting.objective
    deadline = time.perf_counter() + config.time - outcome.seconds - _LAST_SECONDS
    planner = Planner(setting) if setting.workshop.from_save else None

    def offer(equals: Sequence[Candidate], objective: Objective, width: int) -> Offer:
        if planner is None:
            layout = setting.layout_of(equals[0].build)
            return Offer(layout, setting.totals_of(equals[0].build), Plan((), layout, {}))
        plan = planner.plan(equals, objective, max(1, round(width * effort.share)))
        return Offer(plan.layout, totals_of(setting.workshop, plan.layout), plan)

    equals = best_of_equals(setting, objective, outcome.best, effort, config.target)
    best, shorter, front = offer(equals, objective, _WIDE), list[Offer](), None
    if planner and not config.is_contest:
        more = min(_MOST_EFFORT, max(1, outcome.evaluations / _USUAL_EVALUATIONS))
        share = effort.share * (_BESIDE_FRONT if wants_front else more)
        boards = shorter_boards(setting, equals[0].build, replace(effort, share=share))
        offers = [offer([Candidate(board)], objective, _NARROW) for board in boards]
        best, shorter = _ladder(
            objective, best, offers, config.is_usual_method and effort.share > 0
        )
    if wants_front:
        found = front_of(setting, equals[0].build, _front_effort(effort, outcome, deadline))
        front = [offer([Candidate(each.build)], each.objective, _NARROW) for each in found]
        front = [front[row] for row in undominated([each.totals for each in front])]
    return Proposal(best, shorter, front)


def _ladder(
    objective: Objective, best: Offer, offers: Sequence[Offer], may_replace: bool
) -> tuple[Offer, list[Offer]]:
    """The best offer, which a shorter one may turn out to be, and those that lead up to it."""
    ladder, highest = list[Offer](), -math.inf
    for offer in sorted(offers, key=lambda each: len(each.plan.swaps)):
        score = objective.score(offer.totals)
        is_gain = score > highest + _REAL_GAIN * abs(score)
        if offer.plan.swaps and is_gain and not objective.unmet_floors(offer.totals):
            ladder = [x for x in ladder if len(x.plan.swaps) < len(offer.plan.swaps)] + [offer]
            highest = score
    if may_replace and highest > objective.score(best.totals) * (1 + 10 * _REAL_GAIN):
        best = ladder[-1]
    return best, [each for each in ladder if len(each.plan.swaps) < len(best.plan.swaps)]


def _front_effort(effort: Effort, outcome: Outcome, deadline: float) -> Effort:
    config = outcome.config
    if deadline == math.inf:
        return replace(effort, share=min(1, config.evaluations / _FRONT_EVALUATIONS))
    # Whatever has taken longer than planned, the front keeps a part of the time.
    deadline = max(deadline, time.perf_counter() + config.time / 3)
    seconds = (deadline - time.perf_counter()) * config.pool.threads
    return replace(effort, share=min(1, seconds / _FRONT_THREAD_SECONDS), deadline=deadline)
