"""Runs the chains in short slices on a pool of threads, until something stops them.

Chains share nothing, and where a chain pauses does not change what it finds. So the clock can size
the slices without touching the result.
"""

import math
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial

from minmaxer.jit import Array
from minmaxer.run.chains import Problem, new_chain, share_of
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.options import Options
from minmaxer.run.progress import Progress
from minmaxer.run.story import Recorder
from minmaxer.search.catalog import UNLIMITED
from minmaxer.search.chain import ended

SLICE_SECONDS = 0.02
REPORT_SECONDS = 0.1
_GLIMPSED = 8
_MOST_GROWTH = 8  # of a slice over the one before, whose time may have been luck


@dataclass(frozen=True)
class Outcome:
    best: Array
    standing: float
    evaluations: int
    seconds: float
    stopped_by: str
    history: tuple[tuple[float, float], ...]  # seconds, and the best valid score from then on


def next_slice_size(done: int, seconds_taken: float, seconds_wanted: float) -> int:
    return max(1, int(done * min(_MOST_GROWTH, seconds_wanted / max(seconds_taken, 1e-7))))


class _Lane:
    """A chain, and the size of its next slice."""

    def __init__(self, problem: Problem, options: Options, number: int) -> None:
        self.arrays = new_chain(problem, options, number)
        self.chain = self.arrays.chain
        self.advance = self.arrays.entry(options.module, problem.game)
        self.recorder = None
        if problem.listener:
            self.recorder = Recorder(problem.listener, self.arrays.state, self.arrays.best)
        self.share = share_of(options, number)
        self.slice_size = 1

    def can_run(self, limit: int) -> bool:
        return self.chain.evaluations < min(self.share, limit) and not ended(self.chain)

    def run_slice(self, limit: int, seconds: float) -> None:
        before, started = self.chain.evaluations, time.perf_counter()
        self.chain.pause_at = min(before + self.slice_size, self.share, limit)
        if self.recorder:
            self.recorder.follow(self.chain, self.advance)
        else:
            self.advance()
        done, taken = self.chain.evaluations - before, time.perf_counter() - started
        self.slice_size = next_slice_size(done, taken, seconds)


class Search:
    """Making one loads or compiles its code; `run` then spends the budget."""

    def __init__(self, problem: Problem, options: Options) -> None:
        if problem.tuned:
            problem = problem.tuned(options.settings)
        self._problem = problem
        self._options = options
        problem.before(options)
        self._lanes = [_Lane(problem, options, number) for number in range(options.chains)]
        self._history = [(0.0, problem.standing)]
        self._started = 0.0
        self._next_report = self._next_glimpse = 0.0
        self._picture: Callable[[], str] | None = None

    def run(
        self, interrupt: Interrupt, on_progress: Callable[[Progress], object] | None = None
    ) -> Outcome:
        self._started = time.perf_counter()
        # With a target, chains wait for each other at fixed counts, so that they all stop at the
        # same point however fast each one ran.
        limit = UNLIMITED if self._options.target == math.inf else 64
        with ThreadPoolExecutor(self._options.threads, thread_name_prefix="minmaxer") as pool:
            while True:
                self._run_to(limit, pool, interrupt, on_progress)
                if stopped_by := self._reason_to_stop(interrupt):
                    break
                limit += limit // 4
        self._problem.after([lane.arrays for lane in self._lanes])
        winner = max(self._lanes, key=lambda lane: lane.chain.best)
        if winner.recorder:
            winner.recorder.tell(winner.chain)
        return Outcome(
            best=winner.arrays.best,
            standing=float(winner.chain.best),
            evaluations=self._evaluations(),
            seconds=self._elapsed(),
            stopped_by=stopped_by,
            history=tuple(
                (seconds, self._problem.shown(standing))
                for seconds, standing in self._history
                if standing >= self._problem.lowest_answer
            ),
        )

    def _run_to(
        self,
        limit: int,
        pool: ThreadPoolExecutor,
        interrupt: Interrupt,
        on_progress: Callable[[Progress], object] | None,
    ) -> None:
        options = self._options
        turns = math.ceil(options.chains / options.threads)
        waiting = deque(lane for lane in self._lanes if lane.can_run(limit))
        busy: dict[Future[None], _Lane] = {}
        while True:
            left = options.time - self._elapsed()
            go_on = left > 0 and not interrupt.requested
            while go_on and waiting and len(busy) < options.threads:
                lane = waiting.popleft()
                self._foresee(lane)
                # Slices are shorter at both ends of a run, to time its first gains and its end.
                nearest_end = min(left, self._elapsed())
                seconds = min(SLICE_SECONDS, nearest_end / (4 * turns) + SLICE_SECONDS / 20)
                busy[pool.submit(lane.run_slice, limit, seconds)] = lane
            if not busy:
                return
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
                if lane.can_run(limit):
                    waiting.append(lane)

    def _glimpse(self, lane: _Lane) -> None:
        """Copies the leading chain's builds while it rests, for a picture that is drawn later."""
        draw, arrays = self._problem.preview, lane.arrays
        leads = lane is max(self._lanes, key=lambda each: each.chain.best)
        if draw and leads and self._elapsed() >= self._next_glimpse:
            self._next_glimpse = self._elapsed() + 4 * REPORT_SECONDS
            self._picture = partial(draw, arrays.best.copy(), arrays.builds[:_GLIMPSED].copy())

    def _foresee(self, lane: _Lane) -> None:
        """Tells a chain that only the clock limits how much it has left, so that it can wind up."""
        elapsed, allowed = self._elapsed(), self._options.time
        by_clock = lane.share == UNLIMITED and math.isfinite(allowed)
        if by_clock and elapsed > min(REPORT_SECONDS, allowed / 4):
            lane.chain.horizon = int(min(UNLIMITED, lane.chain.evaluations * allowed / elapsed))

    def _report(self, on_progress: Callable[[Progress], object]) -> None:
        elapsed = self._elapsed()
        if elapsed < self._next_report:
            return
        self._next_report = elapsed + REPORT_SECONDS
        evaluations, best = self._evaluations(), self._history[-1][1]
        left = self._options.time - elapsed
        if evaluations and self._options.evaluations != UNLIMITED:
            left = min(left, elapsed * (self._options.evaluations / evaluations - 1))
        on_progress(
            Progress(
                best=self._problem.shown(best) if best >= self._problem.lowest_answer else None,
                evaluations=evaluations,
                seconds=elapsed,
                seconds_left=max(0.0, left) if math.isfinite(left) else None,
                picture=self._picture,
            )
        )

    def _reason_to_stop(self, interrupt: Interrupt) -> str | None:
        if interrupt.requested:
            return "interrupt"
        if self._history[-1][1] >= self._options.target:
            return "target"
        if any(lane.can_run(UNLIMITED) for lane in self._lanes):
            return "time" if self._elapsed() >= self._options.time else None
        if all(lane.chain.finished for lane in self._lanes):
            return "algorithm"
        spent = any(lane.chain.evaluations >= lane.share > 0 for lane in self._lanes)
        return "evaluations" if spent else "patience"

    def _evaluations(self) -> int:
        return sum(int(lane.chain.evaluations) for lane in self._lanes)

    def _elapsed(self) -> float:
        return time.perf_counter() - self._started
