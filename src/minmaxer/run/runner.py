"""Runs the chains in short slices on a pool of threads, or a crew, until something stops them.

Chains share nothing, and where a chain pauses does not change what it finds. So the clock can size
the slices without touching the result.
"""

import math
import time
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from minmaxer.jit import Array
from minmaxer.run.chains import Problem, new_chain, share_of
from minmaxer.run.crews import Parcel
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.keeper import Keeper
from minmaxer.run.lanes import SLICE_SECONDS, Course, Lane
from minmaxer.run.options import Options
from minmaxer.run.progress import REPORT_SECONDS, Progress
from minmaxer.run.snapshots import MisfitError, under
from minmaxer.run.story import Recorder
from minmaxer.search.catalog import NOISY_ALGORITHMS, UNLIMITED
from minmaxer.search.noisy import NoisyGame

_GLIMPSED = 8


@dataclass(frozen=True)
class Outcome:
    best: Array
    standing: float
    evaluations: int
    seconds: float
    stopped_by: str
    history: tuple[tuple[float, float], ...]  # seconds, and the best valid score from then on


class Search:
    """Making one loads or compiles its code; `run` then spends the budget."""

    def __init__(self, problem: Problem, options: Options) -> None:
        if problem.tuned:
            problem = problem.tuned(options.settings)
        self._problem = problem
        self.options = options
        problem.before(options)
        self._lanes = [
            Lane(new_chain(problem, options, number), share_of(options, number), Recorder())
            for number in range(options.chains)
        ]
        self._enlist()
        self._history = [(0.0, problem.standing)]
        # With a target, chains wait for each other at fixed counts, so that they all stop at the
        # same point however fast each one ran.
        self._limit = UNLIMITED if options.target == math.inf else 64
        self._seconds = self._started = 0.0
        self._next_report = self._next_glimpse = 0.0
        self._picture: Callable[[], str] | None = None

    def snapshot(self) -> dict[str, Array]:
        """Views of all that the search needs to go on. No lane may be running."""
        snapshot = {
            "seconds": np.array(self._seconds),
            "limit": np.array(self._limit),
            "history": np.array(self._history, float),
        }
        for number, lane in enumerate(self._lanes):
            snapshot |= {f"chain{number}/{name}": x for name, x in lane.snapshot().items()}
        return snapshot

    def restore(self, snapshot: Mapping[str, Array]) -> None:
        self._seconds, self._limit = float(snapshot["seconds"]), int(snapshot["limit"])
        self._history = [(seconds, best) for seconds, best in snapshot["history"].tolist()]
        rescore = self._problem.rescore
        for number, lane in enumerate(self._lanes):
            lane.restore(under(f"chain{number}/", snapshot))
            if rescore and not math.isclose(rescore(lane.arrays.best), lane.chain.best):
                raise MisfitError("its best build now has another score")

    def extend(self, seconds: float, evaluations: int) -> None:
        """Replaces what is left of the budget."""
        more = replace(self.options, evaluations=evaluations)
        for number, lane in enumerate(self._lanes):
            lane.share = min(UNLIMITED, int(lane.chain.evaluations) + share_of(more, number))
            lane.chain.horizon = lane.share
            if more.algorithm in NOISY_ALGORITHMS:  # those finish because the budget does
                lane.chain.finished = False
        total = min(UNLIMITED, self._evaluations() + evaluations)
        self.options = replace(more, time=self._seconds + seconds, evaluations=total)

    def run(
        self,
        interrupt: Interrupt,
        on_progress: Callable[[Progress], object] | None = None,
        keeper: Keeper | None = None,
    ) -> Outcome:
        self._started = time.perf_counter() - self._seconds
        with ThreadPoolExecutor(self._slots, thread_name_prefix="minmaxer") as pool:
            while True:
                self._run_round(pool, interrupt, on_progress, keeper)
                self._seconds = self._elapsed()
                has_paused = any(lane.can_run(self._limit) for lane in self._lanes)
                if stopped_by := self._reason_to_stop(interrupt, has_paused):
                    break
                if not has_paused:
                    self._limit += self._limit // 4
                if keeper and keeper.is_due():
                    keeper.save(self.snapshot())
        if keeper:
            keeper.save(self.snapshot(), is_finished=stopped_by != "interrupt")
        self._problem.after([lane.arrays for lane in self._lanes])
        winner = max(self._lanes, key=lambda lane: lane.chain.best)
        if self._problem.listener:
            winner.recorder.tell(winner.arrays, self._problem.listener)
        return Outcome(
            best=winner.arrays.best,
            standing=float(winner.chain.best),
            evaluations=self._evaluations(),
            seconds=self._seconds,
            stopped_by=stopped_by,
            history=tuple(
                (seconds, self._problem.shown(standing))
                for seconds, standing in self._history
                if standing >= self._problem.lowest_answer
            ),
        )

    def _enlist(self) -> None:
        """Settles who runs the slices. A noisy game's chains stay here, and send out samples."""
        problem, options, crew = self._problem, self.options, self.options.crew
        listener = problem.listener
        course = Course(problem.game, options.module, listener.sketch if listener else None)
        self._slice_seconds = crew.slice_seconds if crew else SLICE_SECONDS
        self._run_slice: Callable[[Lane, int, float], None]
        if crew and not isinstance(problem.game, NoisyGame):
            parcel = Parcel(course)
            crew.prepare(parcel, self._lanes[0], 0, 0)
            self._slots = min(crew.slots, options.chains)
            self._run_slice = lambda lane, *until: lane.become(crew.call(parcel, lane, *until))
        else:
            entries = {id(x): x.arrays.entry(options.module, problem.game) for x in self._lanes}
            self._slots = options.threads
            self._run_slice = lambda lane, *until: course.run_slice(lane, entries[id(lane)], *until)

    def _run_round(
        self,
        pool: ThreadPoolExecutor,
        interrupt: Interrupt,
        on_progress: Callable[[Progress], object] | None,
        keeper: Keeper | None,
    ) -> None:
        """Until all lanes rest: at the limit, for a checkpoint, or for good."""
        options, longest = self.options, self._slice_seconds
        parts = math.ceil(options.chains / self._slots) * (1 if options.crew else 4)
        # Those behind go first, or frequent checkpoints could starve them.
        waiting = deque(x for x in self._lanes if x.can_run(self._limit))
        waiting = deque(sorted(waiting, key=lambda lane: lane.chain.evaluations))
        busy: dict[Future[None], Lane] = {}
        must_rest = False
        while True:
            left = options.time - self._elapsed()
            go_on = left > 0 and not interrupt.requested
            while go_on and not must_rest and waiting and len(busy) < self._slots:
                lane = waiting.popleft()
                self._foresee(lane)
                # Slices are shorter at both ends of a run, to time its first gains and its end.
                nearest_end = min(left, self._elapsed())
                seconds = min(longest, left, nearest_end / parts + longest / 20)
                busy[pool.submit(self._run_slice, lane, self._limit, seconds)] = lane
            if not busy:
                return
            if options.crew and not go_on:
                options.crew.hurry()
            if on_progress:
                with interrupt.catching():
                    self._report(on_progress)
            for job in wait(busy, REPORT_SECONDS, FIRST_COMPLETED).done:
                job.result()
                lane = busy.pop(job)
                if lane.chain.best > self._history[-1][1]:
                    self._history.append((self._elapsed(), float(lane.chain.best)))
                if on_progress:
                    self._glimpse(lane)
                if lane.can_run(self._limit):
                    waiting.append(lane)
            must_rest = bool(keeper and keeper.is_due())

    def _glimpse(self, lane: Lane) -> None:
        """Copies the leading chain's builds while it rests, for a picture that is drawn later."""
        draw, arrays = self._problem.preview, lane.arrays
        leads = lane is max(self._lanes, key=lambda each: each.chain.best)
        if draw and leads and self._elapsed() >= self._next_glimpse:
            self._next_glimpse = self._elapsed() + 4 * REPORT_SECONDS
            self._picture = partial(draw, arrays.best.copy(), arrays.builds[:_GLIMPSED].copy())

    def _foresee(self, lane: Lane) -> None:
        """Tells a chain that only the clock limits how much it has left, so that it can wind up."""
        elapsed, allowed = self._elapsed(), self.options.time
        by_clock = lane.share == UNLIMITED and math.isfinite(allowed)
        if by_clock and elapsed > min(REPORT_SECONDS, allowed / 4):
            lane.chain.horizon = int(min(UNLIMITED, lane.chain.evaluations * allowed / elapsed))

    def _report(self, on_progress: Callable[[Progress], object]) -> None:
        elapsed = self._elapsed()
        if elapsed < self._next_report:
            return
        self._next_report = elapsed + REPORT_SECONDS
        evaluations, best = self._evaluations(), self._history[-1][1]
        left = self.options.time - elapsed
        if evaluations and self.options.evaluations != UNLIMITED:
            left = min(left, elapsed * (self.options.evaluations / evaluations - 1))
        on_progress(
            Progress(
                best=self._problem.shown(best) if best >= self._problem.lowest_answer else None,
                evaluations=evaluations,
                seconds=elapsed,
                seconds_left=max(0.0, left) if math.isfinite(left) else None,
                picture=self._picture,
            )
        )

    def _reason_to_stop(self, interrupt: Interrupt, has_paused: bool) -> str | None:
        if interrupt.requested:
            return "interrupt"
        is_late = self._elapsed() >= self.options.time
        if self._history[-1][1] >= self.options.target and (is_late or not has_paused):
            return "target"
        if any(lane.can_run(UNLIMITED) for lane in self._lanes):
            return "time" if is_late else None
        if all(lane.chain.finished for lane in self._lanes):
            return "algorithm"
        spent = any(lane.chain.evaluations >= lane.share > 0 for lane in self._lanes)
        return "evaluations" if spent else "patience"

    def _evaluations(self) -> int:
        return sum(int(lane.chain.evaluations) for lane in self._lanes)

    def _elapsed(self) -> float:
        return time.perf_counter() - self._started
