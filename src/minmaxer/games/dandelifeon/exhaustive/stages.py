"""Takes the search through its stages, each with one more blocker, and shares out their work.

So a search that is stopped has still proved something: all that its complete stages hold.
"""

import math
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TypeAlias

from minmaxer.games.dandelifeon.exhaustive.ledger import ORDER, Ledger, Played, Reached, Stage
from minmaxer.games.dandelifeon.exhaustive.scope import FEWEST_THAT_MATTER, Scope
from minmaxer.games.dandelifeon.exhaustive.searcher import Searched, Searcher, Share
from minmaxer.games.dandelifeon.exhaustive.starts import (
    PlacedPatterns,
    blocker_groups,
    least_turn,
    turns_of,
)
from minmaxer.report.figures import count
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.pool import AbandonedError, WorkerPool
from minmaxer.run.progress import REPORT_SECONDS, OnProgress, Progress
from minmaxer.run.workers import RemoteFunction

_SLICE_SECONDS = 0.5
_STARTS_IN_A_SHARE = 20_000  # of the stage without blockers
# These three go by the layouts of the stage before, which has about a thirtieth as many.
_FOR_A_CALL, _FOR_A_SHARE = 20_000, 1_000_000
_LONG_STAGE = 10_000_000  # it ends at its first layout of full mana
_MOST_PARTS = 64

_Work: TypeAlias = list[tuple[Share, int, int]]
_Call: TypeAlias = Callable[[int, _Work, float], list[Searched]]


class Stages:
    """One sitting of a search. It keeps `ledger` up to date, and calls `on_change` after that."""

    def __init__(
        self,
        scope: Scope,
        ledger: Ledger,
        pool: WorkerPool,
        interrupt: Interrupt,
        on_progress: OnProgress,
        on_change: Callable[[], None],
    ) -> None:
        self._scope, self._ledger, self._pool, self._interrupt = scope, ledger, pool, interrupt
        self._on_progress, self._on_change = on_progress, on_change
        self._turns = turns_of(scope.limits)
        self._groups = {x: len(blocker_groups(x, scope.limits)) for x in scope.symmetries}
        self._starts: dict[int, dict[int, PlacedPatterns]] = {}
        self._calls: dict[int, list[_Call]] = {}  # by cells, one for each thread or slot
        self._next_report, self._allowed = 0.0, math.inf

    def run(self, seconds: float) -> None:
        """Until all is settled, or for so long."""
        ledger, self._allowed = self._ledger, self._ledger.seconds + seconds
        while not self._must_stop():
            cells = ledger.stage.cells if ledger.stage else self._next_cells()
            if cells is None:
                return
            with suppress(AbandonedError):
                self._prepare(cells)
                if ledger.stage is None or ledger.stage.order != ORDER:
                    ledger.stage = self._new_stage(cells)
                self._run_stage(ledger.stage)

    def _next_cells(self) -> int | None:
        """Those of the cheapest stage that is due. Fewer cells are never searched less far."""
        ledger, limits, costs = self._ledger, self._scope.limits, dict[int, int]()
        ahead = math.inf
        for cells in range(FEWEST_THAT_MATTER, limits.cells + 1):
            if not ledger.is_settled(cells, limits.blockers):
                if ledger.searched_up_to(cells) < ahead:
                    costs[cells] = self._layouts_before(cells)
                ahead = min(ahead, ledger.searched_up_to(cells))
        return min(costs, key=costs.__getitem__, default=None)

    def _layouts_before(self, cells: int) -> int:
        reached = self._ledger.reached
        if cells in reached:
            return reached[cells].layouts
        return reached[cells - 1].starts if cells - 1 in reached else 0

    def _prepare(self, cells: int) -> None:
        """Lists the starts and compiles. Like any loading, that is not counted as search time."""
        if cells in self._calls:
            return
        scope, workers = self._scope, self._pool.workers
        starts = self._starts[cells] = {
            each: PlacedPatterns(each, cells, scope.box, scope.limits, self._poll)
            for each in scope.symmetries
        }
        if workers:
            remote = RemoteFunction(Searcher(scope.rules, scope.limits, starts))
            workers.prepare(remote, 0, [], 0.0)
            self._calls[cells] = [partial(workers.call, remote)] * workers.slots
            return
        searchers = [Searcher(scope.rules, scope.limits, starts) for _ in range(self._pool.threads)]
        for each in searchers:
            each.must_stop = self._must_stop
            each.prepare()
        self._calls[cells] = list(searchers)

    def _new_stage(self, cells: int) -> Stage:
        blockers = self._ledger.searched_up_to(cells) + 1
        if blockers:
            parts = self._layouts_before(cells) // (_FOR_A_SHARE * max(1, *self._groups.values()))
        else:
            parts = max(map(len, self._starts[cells].values())) // _STARTS_IN_A_SHARE
        parts = 1 + min(parts, _MOST_PARTS) if blockers else 1 + parts
        shares = len(self._shares(cells, blockers, parts))
        return Stage(cells, blockers, parts, shares, dict.fromkeys(range(shares), 0))

    def _shares(self, cells: int, blockers: int, parts: int) -> list[Share]:
        return [
            Share(symmetry, group, part, parts)
            for symmetry, groups in self._groups.items()
            if len(self._starts[cells][symmetry])
            for group in (range(groups) if blockers else [None])
            for part in range(parts)
        ]

    def _run_stage(self, stage: Stage) -> None:
        ledger, workers = self._ledger, self._pool.workers
        shares, idle = (
            self._shares(stage.cells, stage.blockers, stage.parts),
            list(self._calls[stage.cells]),
        )
        before = self._layouts_before(stage.cells)
        in_a_call = max(1, len(shares) * _FOR_A_CALL // (before + _FOR_A_CALL) // len(idle))
        busy: dict[Future[list[Searched]], tuple[_Call, list[int]]] = {}
        is_decided, last = False, time.perf_counter()
        while True:
            is_decided = before > _LONG_STAGE and self._has_full_mana(stage)
            while idle and not is_decided and not self._must_stop():
                taken = {number for _, numbers in busy.values() for number in numbers}
                numbers = list(islice((x for x in stage.pending if x not in taken), in_a_call))
                if not numbers:
                    break
                work = [(shares[x], stage.pending[x], self._wanted(stage, x)) for x in numbers]
                seconds = workers.slice_seconds if workers else _SLICE_SECONDS
                call = idle.pop()
                busy[self._pool.submit(call, stage.blockers, work, seconds)] = call, numbers
            if not busy:
                break
            if workers and self._must_stop():
                workers.hurry()
            done = wait(busy, REPORT_SECONDS / 2, FIRST_COMPLETED).done
            spent = time.perf_counter() - last
            stage.seconds, ledger.seconds = stage.seconds + spent, ledger.seconds + spent
            last += spent
            for job in done:
                call, numbers = busy.pop(job)
                idle.append(call)
                for number, searched in zip(numbers, job.result(), strict=False):
                    self._enter(stage, number, searched)
            self._report()
            self._on_change()
        if not stage.pending:
            starts = sum(map(len, self._starts[stage.cells].values()))
            ledger.reached[stage.cells] = Reached(stage.blockers, starts, stage.layouts)
        if is_decided or not stage.pending:
            ledger.stage = None

    def _has_full_mana(self, stage: Stage) -> bool:
        return self._ledger.fewest_blockers(stage.cells) == stage.blockers

    def _wanted(self, stage: Stage, share: int) -> int:
        """The mana that a layout must pay to count. Who gets there first makes no difference."""
        best, place = self._ledger.best, (stage.cells, stage.blockers, share)
        if best is None:
            return 1
        return min(best.mana + (self._ledger.best_place <= place), self._scope.full_mana)

    def _enter(self, stage: Stage, share: int, searched: Searched) -> None:
        ledger, place = self._ledger, (stage.cells, stage.blockers, share)
        if searched.branch is None:
            del stage.pending[share]
        else:
            stage.pending[share] = searched.branch
        stage.layouts += searched.layouts
        ledger.layouts += searched.layouts
        ledger.board_steps += searched.board_steps
        for each in searched.found:
            if ledger.best is None or (-each.mana, place) < (-ledger.best.mana, ledger.best_place):
                ledger.best, ledger.best_place = each, place
            if each.mana >= self._scope.full_mana:
                turned = Played(*least_turn(self._turns, each.layout), each.mana, each.steps)
                if turned not in ledger.of_full_mana:
                    ledger.of_full_mana.append(turned)

    def _must_stop(self) -> bool:
        return self._interrupt.requested or self._ledger.seconds >= self._allowed

    def _poll(self) -> None:
        self._report()
        if self._interrupt.requested:
            raise AbandonedError

    def _report(self) -> None:
        ledger, stage, now = self._ledger, self._ledger.stage, time.perf_counter()
        if self._on_progress is None or now < self._next_report:
            return
        self._next_report, left = now + REPORT_SECONDS, self._allowed - ledger.seconds
        step = "listing the starts"
        if stage:
            share = 1 - len(stage.pending) / max(1, stage.shares)
            blockers = count(stage.blockers, "blocker")
            step = f"{stage.cells} cells, {blockers}: {share:.0%}"
            if 0 < share < 1 and stage.seconds > 2:
                minutes = math.ceil(stage.seconds * (1 / share - 1) / 60)
                step += f", about {count(minutes, 'minute')} more"
        with self._interrupt.catching():
            self._on_progress(
                Progress(
                    best=float(ledger.best.mana) if ledger.best else None,
                    evaluations=ledger.layouts,
                    seconds=ledger.seconds,
                    seconds_left=max(0.0, left) if math.isfinite(left) else None,
                    step=step,
                )
            )
