"""Runs the chains in short slices on the worker pool, until something stops them.

Where a chain pauses does not change what it finds, and chains share their best build only at a
fixed count. So the clock can size the slices without touching the result.
"""

import copy
import math
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

from minmaxer.jit import Array
from minmaxer.run.chains import ChainState, initial_state, module_of, new_chain, starting_standing
from minmaxer.run.config import SearchConfig
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.pool import AbandonedError
from minmaxer.run.problem import Outcome, Problem
from minmaxer.run.progress import REPORT_SECONDS, OnProgress, Progress
from minmaxer.run.proofs import Proof
from minmaxer.run.slices import OVERDUE_SECONDS, SLICE_SECONDS, ChainRun, SliceRunner
from minmaxer.run.workers import RemoteFunction
from minmaxer.search.agreement import agreement_of
from minmaxer.search.catalog import UNLIMITED
from minmaxer.search.chain import POLISHES_IN_BUDGET, beats, meeting_of
from minmaxer.search.noisy import NoisyGame

_PREVIEWED = 8  # of a chain's builds, beside its best
_PREVIEW_SECONDS = 4 * REPORT_SECONDS
_FIRST_BARRIER = 64
_NOISY_SLICE_SECONDS = 0.1  # a shorter one would cut its batches of samples into small pieces
_LAST_SLICE_SECONDS = 0.15  # after Ctrl-C. A noisy game's slice that takes longer is abandoned


@dataclass
class SearchState:
    """All that changes while a search runs."""

    runs: list[ChainRun]
    seconds: float
    history: list[tuple[float, float]]  # seconds, and the best valid score from then on
    highest: float  # standing that any chain has had
    # With a target, chains wait for each other at this count, so that they all stop at the same
    # point however fast each one ran.
    barrier: int

    @property
    def evaluations(self) -> int:
        return sum(int(run.chain.evaluations) for run in self.runs)

    @property
    def leader(self) -> ChainRun:
        return max(self.runs, key=lambda run: run.chain.best)

    def note(self, problem: Problem, standing: float, seconds: float) -> None:
        if standing > self.highest:
            self.highest = standing
            if standing >= problem.lowest_answer:
                self.history.append((seconds, problem.score_of(standing)))


def new_state(problem: Problem, config: SearchConfig) -> SearchState:
    standing = starting_standing(problem)
    runs = [
        ChainRun(new_chain(problem, config, number, standing), config.share_of(number))
        for number in range(config.chains)
    ]
    barrier = UNLIMITED if config.target == math.inf else _FIRST_BARRIER
    state = SearchState(runs, 0.0, [], -math.inf, barrier)
    state.note(problem, standing, 0.0)
    return state


class Saver(Protocol):
    """Keeps a checkpoint. No chain runs while it saves."""

    def is_due(self) -> bool: ...

    def save(self, state: SearchState) -> None: ...


class Search:
    """One search of a problem. Making it loads or compiles its code; `run` spends the budget."""

    def __init__(
        self, problem: Problem, config: SearchConfig, state: SearchState | None = None
    ) -> None:
        self.problem, self.config = problem, config
        self.state = state or new_state(problem, config)
        self._started = self._next_report = self._next_preview = 0.0
        self._time = config.time * problem.time_share
        self._picture: Callable[[], str] | None = None

        module, workers = module_of(problem, config), config.pool.workers
        restart_state = initial_state(problem, config) if config.repeats else None
        runner = SliceRunner(problem.game, module, problem.summarize, restart_state)
        is_polished = config.algorithm == "anneal" and config.settings["reheats"] > 0
        is_exact = not isinstance(problem.game, NoisyGame)
        own_seconds = SLICE_SECONDS if is_exact else _NOISY_SLICE_SECONDS
        self._slice_seconds = workers.slice_seconds if workers else own_seconds
        self._chains_meet = is_polished and is_exact and config.chains > 1 and not problem.summarize
        self._run_slice: Callable[[ChainRun, int, float], None]
        # A noisy game's chains stay here, and send out their samples.
        if workers and not isinstance(problem.game, NoisyGame):
            remote = RemoteFunction(runner)
            workers.prepare(remote, self.state.runs[0], 0, 0)
            self._slots = min(workers.slots, config.chains)
            self._run_slice = lambda run, *until: run.take_over(workers.call(remote, run, *until))
        else:
            entries = {id(run): run.arrays.entry(module, problem.game) for run in self.state.runs}
            self._slots = config.pool.threads
            self._run_slice = lambda run, *until: runner.run_slice(run, entries[id(run)], *until)
        self._proof: Proof | None = None
        if problem.new_prover and not config.is_contest:
            self._proof = Proof(problem.new_prover(), replace(config, time=self._time), self._slots)

    def run(
        self, interrupt: Interrupt, on_progress: OnProgress = None, saver: Saver | None = None
    ) -> Outcome:
        state = self.state
        self._started = time.perf_counter() - state.seconds
        while True:
            self._run_until_all_rest(interrupt, on_progress, saver)
            state.seconds = self._elapsed()
            if self._is_meeting_due():
                self._meet()
            has_paused = any(run.can_run(state.barrier) for run in state.runs)
            if stopped_by := self._reason_to_stop(interrupt, has_paused):
                self._end_proof(stopped_by, interrupt, on_progress)
                return self._outcome(stopped_by, interrupt)
            if not has_paused:
                state.barrier += state.barrier // 4
            if saver and saver.is_due():
                saver.save(state)

    def _outcome(self, stopped_by: str, interrupt: Interrupt) -> Outcome:
        state, winner, summarize = self.state, self.state.leader, self.problem.summarize
        best, standing = self._best()
        known = standing if standing > winner.chain.best else -math.inf
        before = self.config.groundwork
        return Outcome(
            problem=self.problem,
            config=self.config,
            chains=[run.arrays for run in state.runs],
            best=best,
            standing=standing,
            agreement=agreement_of([run.chain for run in state.runs], known),
            evaluations=before.evaluations + state.evaluations,
            seconds=before.seconds + state.seconds,
            stopped_by=stopped_by,
            history=tuple((before.seconds + moment, score) for moment, score in state.history),
            trajectory=winner.recorder.trajectory(winner.arrays, summarize) if summarize else None,
            interrupt=interrupt,
            bound=self._proof.prover.bound if self._proof else None,
        )

    def _best(self) -> tuple[Array, float]:
        """The best build and its standing. Neither the chains nor the proof may be running."""
        leader, proof = self.state.leader, self._proof
        if proof and proof.feeds and beats(proof.prover.standing, leader.chain.best):
            return proof.prover.best, proof.prover.standing
        return leader.arrays.best, float(leader.chain.best)

    def _end_proof(self, stopped_by: str, interrupt: Interrupt, on_progress: OnProgress) -> None:
        state, leader, proof = self.state, self.state.leader, self._proof
        if proof is None or leader.chain.best < self.problem.lowest_answer:
            return

        def must_stop() -> bool:
            self._note_proof(proof)
            if on_progress:
                with interrupt.catching():
                    self._report(on_progress)
            return interrupt.requested

        proof.prover.offer(leader.arrays.best, float(leader.chain.best))
        # Whoever sets a target wants the run to end there.
        proof.follow(0 if stopped_by == "target" else state.evaluations, self._elapsed(), must_stop)
        self._note_proof(proof)
        state.seconds = self._elapsed()

    def _note_proof(self, proof: Proof) -> None:
        if proof.feeds:
            self.state.note(self.problem, proof.prover.standing, self._elapsed())

    def _start_proving(self, resting: Iterable[ChainRun]) -> Future[None] | None:
        """Gives the proof a turn, if one is due, with the best builds that it may read."""
        proof = self._proof
        if proof is None or not proof.wants_turn(self._elapsed()):
            return None
        for run in resting:
            proof.prover.offer(run.arrays.best, float(run.chain.best))
        if proof.prover.standing < self.problem.lowest_answer:
            return None
        return self.config.pool.submit(proof.take_turn, self._next_seconds())

    def _run_until_all_rest(
        self, interrupt: Interrupt, on_progress: OnProgress, saver: Saver | None
    ) -> None:
        """They rest at the barrier, to meet, for a checkpoint, or for good."""
        state, pool = self.state, self.config.pool
        # Those behind go first, or frequent checkpoints could starve them.
        able = (run for run in state.runs if run.can_run(self._limit(run)))
        waiting = deque(sorted(able, key=lambda run: run.chain.evaluations))
        busy: dict[Future[None], ChainRun] = {}
        # A checkpoint cannot hold a chain in the middle of an abandoned slice.
        needs_backups = saver is not None and isinstance(self.problem.game, NoisyGame)
        backups: dict[int, ChainState] = {}
        began: dict[int, float] = {}
        proving: Future[None] | None = None
        must_rest = self._agree()  # as they may have, before a checkpoint
        while True:
            go_on = self._elapsed() < self._time and not interrupt.requested
            if go_on and not must_rest and not proving and waiting and len(busy) < self._slots:
                proving = self._start_proving(waiting)
            slots = self._slots - bool(proving and not pool.workers)
            while go_on and not must_rest and waiting and len(busy) < slots:
                run = waiting.popleft()
                self._update_horizon(run)
                began[id(run)] = self._elapsed()
                if needs_backups:
                    backups[id(run)] = copy.deepcopy(run.arrays)
                job = pool.submit(self._run_slice, run, self._limit(run), self._next_seconds())
                busy[job] = run
            pool.is_abandoning = bool(busy) and interrupt.is_older_than(_LAST_SLICE_SECONDS)
            if not busy and not proving:
                return
            for run in busy.values():
                if self._elapsed() - began[id(run)] > self._slice_seconds + OVERDUE_SECONDS:
                    run.pause()
            if pool.workers and not go_on:
                pool.workers.hurry()
            if on_progress:
                with interrupt.catching():
                    self._report(on_progress)
            jobs = [*busy, proving] if proving else [*busy]
            done = wait(jobs, REPORT_SECONDS / 2, FIRST_COMPLETED).done
            if proving in done and self._proof:
                proving.result()
                proving = None
                self._note_proof(self._proof)
            for job in done.intersection(busy):
                run = busy.pop(job)
                try:
                    job.result()
                except AbandonedError:
                    run.arrays = backups.get(id(run), run.arrays)
                state.note(self.problem, float(run.chain.best), self._elapsed())
                if on_progress:
                    self._update_preview(run)
                if run.can_run(self._limit(run)):
                    waiting.append(run)
            is_settled = self._agree() or self._is_proved()
            must_rest = bool(saver and saver.is_due()) or self._is_time_to_meet() or is_settled

    def _limit(self, run: ChainRun) -> int:
        """The count at which a chain waits for the others."""
        if self._chains_meet and not run.chain.has_met and run.share < UNLIMITED:
            return min(self.state.barrier, meeting_of(run.chain))
        return self.state.barrier

    def _is_time_to_meet(self) -> bool:
        """For a run that the clock ends."""
        if not self._chains_meet or self.state.runs[0].chain.has_met:
            return False
        return self._elapsed() >= self._time * (1 - 1 / POLISHES_IN_BUDGET)

    def _is_meeting_due(self) -> bool:
        runs = self.state.runs
        if not self._chains_meet or runs[0].chain.has_met:
            return False
        have_come = not any(run.can_run(meeting_of(run.chain)) for run in runs)
        return (have_come and runs[0].share < UNLIMITED) or self._is_time_to_meet()

    def _meet(self) -> None:
        best, standing = self._best()
        for run in self.state.runs:
            run.chain.has_met = True
            if standing > run.chain.best:
                run.arrays.best[:], run.chain.best = best, standing

    def _is_proved(self) -> bool:
        return self._proof is not None and self._proof.settles(self.state.highest)

    def _agree(self) -> bool:
        """Whether a search that was given no budget has found its best score often enough."""
        problem, chains = self.problem, [run.chain for run in self.state.runs]
        if not self.config.is_default or isinstance(problem.game, NoisyGame):
            return False  # a race sees to that itself, and then goes on to its final
        return self.state.highest >= problem.lowest_answer and problem.early_end.is_due(chains)

    def _next_seconds(self) -> float:
        """Slices are shorter at both ends of a run, to time its first gains and its end."""
        config, longest, elapsed = self.config, self._slice_seconds, self._elapsed()
        left = self._time - elapsed
        parts = math.ceil(config.chains / self._slots) * (1 if config.pool.workers else 4)
        return min(longest, left, min(left, elapsed) / parts + longest / 20)

    def _update_preview(self, run: ChainRun) -> None:
        """Copies the leading chain's builds while it rests, for a picture that is drawn later."""
        draw, arrays = self.problem.preview, run.arrays
        if draw and run is self.state.leader and self._elapsed() >= self._next_preview:
            self._next_preview = self._elapsed() + _PREVIEW_SECONDS
            self._picture = partial(draw, arrays.best.copy(), arrays.builds[:_PREVIEWED].copy())

    def _update_horizon(self, run: ChainRun) -> None:
        """Tells a chain that only the clock limits how much it has left, so that it can wind up."""
        elapsed, allowed = self._elapsed(), self._time
        by_clock = run.share == UNLIMITED and math.isfinite(allowed)
        if by_clock and elapsed > min(REPORT_SECONDS, allowed / 4):
            run.chain.horizon = int(min(UNLIMITED, run.chain.evaluations * allowed / elapsed))

    def _report(self, on_progress: Callable[[Progress], object]) -> None:
        elapsed, config, history = self._elapsed(), self.config, self.state.history
        if elapsed < self._next_report:
            return
        self._next_report = elapsed + REPORT_SECONDS
        evaluations, left = self.state.evaluations, self._time - elapsed
        if evaluations and config.evaluations != UNLIMITED:
            left = min(left, elapsed * (config.evaluations / evaluations - 1))
        on_progress(
            Progress(
                best=config.sign * history[-1][1] if history else None,
                evaluations=config.groundwork.evaluations + evaluations,
                seconds=config.groundwork.seconds + elapsed,
                seconds_left=max(0.0, left) if math.isfinite(left) else None,
                picture=self._picture,
            )
        )

    def _reason_to_stop(self, interrupt: Interrupt, has_paused: bool) -> str | None:
        runs = self.state.runs
        if interrupt.requested:
            return "interrupt"
        if self._is_proved():
            return "proof"
        is_late = self._elapsed() >= self._time
        if self.state.highest >= self.config.target and (is_late or not has_paused):
            return "target"
        if any(run.can_run(UNLIMITED) for run in runs):
            return "time" if is_late else "agreement" if self._agree() else None
        if all(run.chain.finished for run in runs):
            return "agreement" if all(run.chain.has_agreed for run in runs) else "algorithm"
        is_spent = any(run.chain.evaluations >= run.share > 0 for run in runs)
        return "evaluations" if is_spent else "patience"

    def _elapsed(self) -> float:
        return time.perf_counter() - self._started
