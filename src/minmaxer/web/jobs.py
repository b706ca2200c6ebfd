"""Commands that run on threads of their own, and can be watched and stopped."""

import gc
import logging
import math
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from minmaxer.api.advising import run_advise
from minmaxer.api.commands import Finished, run_score
from minmaxer.api.comparing import run_compare
from minmaxer.api.optimizing import run_optimize
from minmaxer.api.questions import run_question
from minmaxer.report.figures import figure
from minmaxer.run.progress import Phase, Progress
from minmaxer.web.compiling import Compiler
from minmaxer.web.drafts import Command

COMMANDS: dict[Command, Callable[..., Finished[Any]]] = {
    "score": run_score,
    "optimize": run_optimize,
    "compare": run_compare,
    "advise": run_advise,
    "roster": partial(run_question, "roster"),
    "matrix": run_score,
}
STOPPED = "It was stopped before it had an answer."

_MOST_SEARCHES, _MOST_SCORES = 2, 4
_LOOK_SECONDS = 0.1
_DRAW_SECONDS = 2.0  # between two pictures of a search, each of which the browser must lay out
_STATUS = {
    None: "Getting ready\u2026",
    Phase.COMPILING: "Compiling for this computer. This happens once, and may take a minute.",
    Phase.CONTENDING: "The first run is under way\u2026",
    Phase.ANSWERING: "Working out the answer\u2026",
}

_log = logging.getLogger("minmaxer")


class TooManyJobsError(Exception):
    """No more can run at once."""


class Job:
    """One running command, and what it has told of its progress."""

    def __init__(self, game: str, command: Command, compiler: Compiler) -> None:
        self.game, self.command, self._compiler = game, command, compiler
        self.must_stop, self.ended = False, threading.Event()
        self.progress: Progress | None = None
        self.history: list[tuple[float, float]] = []  # seconds, and the best score from then on
        self._drawn, self._drawn_at = "", -math.inf

    def wait_for_code(self) -> None:
        """Two compiles of one game at once would each take longer."""
        while not self._compiler.wait_for(self.game, _LOOK_SECONDS):
            if self.must_stop:
                raise KeyboardInterrupt
            if self._compiler.is_compiling:
                self.progress = Progress(None, 0, 0, None, phase=Phase.COMPILING)

    def note(self, progress: Progress) -> None:
        is_news = progress.phase is not Phase.CONTENDING
        if is_news or not (self.progress and self.progress.phase.is_counted):
            self.progress = progress
        if progress.best is not None and (not self.history or progress.best != self.history[-1][1]):
            self.history.append((progress.seconds, progress.best))
        if self.must_stop and progress.phase is not Phase.COMPILING:
            raise KeyboardInterrupt

    def told(self) -> str:
        progress = self.progress
        if self.must_stop:
            return "Stopping\u2026"
        if progress is None or not progress.phase.is_counted:
            return _STATUS[progress.phase if progress else None]
        parts = [] if progress.best is None else [f"Best so far: {figure(progress.best, 4)}"]
        if progress.step:
            parts.append(progress.step)
        parts.append(f"{figure(progress.evaluations, 3)} tried")
        if progress.seconds_left is not None:
            parts.append(f"{progress.seconds_left:,.0f} s left")
        return " \u00b7 ".join(parts)

    def share(self) -> float | None:
        progress = self.progress
        if progress is None or progress.seconds_left is None:
            return None
        return progress.seconds / (progress.seconds + progress.seconds_left + 1e-9)

    def picture(self) -> str:
        """Of the best build so far. Drawing takes time from the search, so it is not done often."""
        progress = self.progress
        if progress and progress.picture and progress.seconds > self._drawn_at + _DRAW_SECONDS:
            self._drawn, self._drawn_at = progress.picture(), progress.seconds
        return self._drawn


class Jobs:
    """Keeps the number of running commands within limits."""

    def __init__(self, compiler: Compiler) -> None:
        self.compiler = compiler
        self._running: list[Job] = []
        self._lock = threading.Lock()

    def reserve(self, game: str, command: Command) -> Job:
        """The job counts from now, until `start` has run it or `release` is called."""
        is_score = command == "score"
        most, what = (_MOST_SCORES, "scores") if is_score else (_MOST_SEARCHES, "searches")
        with self._lock:
            if sum((each.command == "score") == is_score for each in self._running) >= most:
                raise TooManyJobsError(f"{most} {what} are running already. Stop one first.")
            self._running.append(job := Job(game, command, self.compiler))
        return job

    def release(self, job: Job) -> None:
        with self._lock:
            self._running.remove(job)
        job.ended.set()

    def start(self, job: Job, work: Callable[[], None]) -> None:
        def run() -> None:
            try:
                with self.compiler.making_way_for(job.game):
                    work()
            finally:
                self.release(job)
                # The command line has garbage collected seldom, which suits only a short process.
                gc.collect(1)

        threading.Thread(target=run, name=f"{job.game} {job.command}", daemon=True).start()


def fault(error: Exception) -> str:
    """For the player. The log gets the traceback."""
    _log.error("The page met a fault.", exc_info=error)
    return f"minmaxer has a fault: {error!r}"
