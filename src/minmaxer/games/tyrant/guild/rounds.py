"""Shares a roster's searches out among the cores or a cluster, a round at a time."""

import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial

import numpy as np

from minmaxer.games.tyrant.guild.members import Member
from minmaxer.games.tyrant.guild.progress import Best, RosterProgress, Round
from minmaxer.games.tyrant.guild.searching import Job, MemberSearch
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.pool import WorkerPool
from minmaxer.run.progress import REPORT_SECONDS, OnProgress, Progress
from minmaxer.run.workers import RemoteFunction

_SHORTEST = 0.02  # seconds for a search


class Rounds:
    """Short of a time limit, what is found depends neither on the workers nor on any pause."""

    def __init__(
        self,
        search: MemberSearch,
        members: Sequence[Member],
        state: RosterProgress,
        pool: WorkerPool,
        interrupt: Interrupt,
    ) -> None:
        self._members, self._state, self._pool, self._interrupt = members, state, pool, interrupt
        self._search: Callable[[Job], tuple[Best, int]] = partial(search, interrupt=interrupt)
        self._slots, self._threads = pool.threads, max(1, pool.threads // len(members))
        if workers := pool.workers:
            remote = RemoteFunction(search)
            self._search, self._slots, self._threads = (
                partial(workers.call, remote),
                workers.slots,
                1,
            )
            # So that no worker compiles on a member's time.
            workers.prepare(
                remote, Job(search.sides[0], members[0].owned, (), (), 1, 1, False, 0, 1)
            )
        self._ticked = time.perf_counter()

    def run(self, save: Callable[[], None], on_progress: OnProgress) -> None:
        state = self._state
        while state.rounds and not self._interrupt.requested:
            current = state.rounds[0]
            self._run_round(current, save, on_progress)
            if len(current.found) == len(self._members):
                state.best[current.side] = state.rounds.pop(0).found
                state.rounds_done += 1
                save()

    def _run_round(self, current: Round, save: Callable[[], None], on_progress: OnProgress) -> None:
        waiting = [each for each in self._members if each.name not in current.found]
        seconds, busy = self._seconds_each(len(waiting)), dict[Future[tuple[Best, int]], Member]()
        while busy or (waiting and not self._interrupt.requested):
            while waiting and len(busy) < self._slots and not self._interrupt.requested:
                member = waiting.pop(0)
                busy[self._pool.submit(self._search, self._job(current, member, seconds))] = member
            done = wait(busy, REPORT_SECONDS, FIRST_COMPLETED).done
            self._tick()
            for future in done:
                member, (best, battles) = busy.pop(future), future.result()
                # One that was cut short is made again on resuming.
                if self._pool.workers or not self._interrupt.requested:
                    current.found[member.name] = best
                    self._state.battles += battles
            if done:
                save()
            if on_progress:
                with self._interrupt.catching():
                    on_progress(self._progress(current))

    def _job(self, current: Round, member: Member, seconds: float) -> Job:
        state = self._state
        sides = sorted(state.best, key=lambda side: side != current.side)
        own = [state.best[side][member.name] for side in sides if member.name in state.best[side]]
        # The strongest first, as they win a tie.
        others = [
            x for side in sides[:1] for name, x in state.best[side].items() if name != member.name
        ]
        others.sort(key=lambda each: -each.score)
        key = [state.seed, state.rounds_done, self._members.index(member)]
        battles = state.battles_by_weight
        return Job(
            side=current.side,
            owned=member.owned,
            own=[deck for each in own for deck in each.decks],
            others=[each.decks[0] for each in others],
            seconds=seconds,
            battles=None if battles is None else max(1, int(battles * current.weight)),
            is_last=current.is_last,
            seed=int(np.random.default_rng(key).integers(2**63)),
            threads=self._threads,
        )

    def _seconds_each(self, waiting: int) -> float:
        """Of what is left, so that a round that took too long is made up for."""
        state = self._state
        if state.seconds_left is None:
            return math.inf
        current, *later = state.rounds
        turns = math.ceil(len(self._members) / self._slots)
        work = current.weight * math.ceil(waiting / self._slots) + turns * sum(
            x.weight for x in later
        )
        return max(_SHORTEST, state.seconds_left * current.weight / max(work, 1e-9))

    def _tick(self) -> None:
        state, now = self._state, time.perf_counter()
        state.seconds += now - self._ticked
        if state.seconds_left is not None:
            state.seconds_left -= now - self._ticked
        self._ticked = now

    def _progress(self, current: Round) -> Progress:
        state, members = self._state, len(self._members)
        left = state.seconds_left
        if left is None and state.battles and state.battles_by_weight:
            jobs = sum(x.weight * (members - len(x.found)) for x in state.rounds)
            left = state.seconds * jobs * state.battles_by_weight / state.battles
        step = (
            f"round {state.rounds_done + 1} of {state.rounds_done + len(state.rounds)}: "
            f"{len(current.found)} of {members} members"
        )
        return Progress(None, state.battles, state.seconds, left and max(0.0, left), step=step)
