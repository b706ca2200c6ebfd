"""Searches that a game makes one after another, each with a part of one budget."""

import math
import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from minmaxer.run.config import Groundwork, SearchConfig
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.problem import Outcome, Problem
from minmaxer.run.progress import OnProgress, Progress
from minmaxer.run.runner import Search
from minmaxer.search.catalog import UNLIMITED

_LEAST_LEFT = 0.1  # of the time, however long the work between the searches has taken
_LONGEST_SECONDS, _MOST_EVALUATIONS = 120, 10_000_000  # of a budget that groundwork is a part of


class Series:
    """Its clock starts when it is made. The searches' code must have been compiled."""

    def __init__(self, config: SearchConfig, interrupt: Interrupt, on_progress: OnProgress) -> None:
        self.config, self.interrupt, self._on_progress = config, interrupt, on_progress
        self.evaluations, self._searches, self._began = 0, 0, time.perf_counter()

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._began

    def capped(self, part: float) -> float:
        """Groundwork is not checkpointed, so a very long search gives it a smaller part."""
        if self.config.time < math.inf:
            part *= min(1, _LONGEST_SECONDS / self.config.time)
        if self.config.evaluations < UNLIMITED:
            part *= min(1, _MOST_EVALUATIONS / self.config.evaluations)
        return part

    def search(
        self, problem: Problem, part: float, settings: Mapping[str, float] | None = None
    ) -> Outcome:
        """With this part of the whole budget, and these settings in place of the search's own."""
        config, self._searches = self.config, self._searches + 1
        own = replace(
            config,
            settings={**config.settings, **(settings or {})},
            target=math.inf,
            time=part * config.time,
            evaluations=_unless_unlimited(config.evaluations, int(part * config.evaluations)),
            seed=(config.seed + self._searches * 0x9E3779B1) % 2**64,
        )
        outcome = Search(problem, own).run(self.interrupt, lambda x: self._report(x.evaluations))
        self.evaluations += outcome.evaluations
        return outcome

    def must_stop(self) -> bool:
        """For the work between two searches to ask, which also keeps the progress coming."""
        with self.interrupt.catching():
            self._report(0)
        return self.interrupt.requested

    def config_after(self, found: dict[str, Any]) -> SearchConfig:
        """For the main search, which has what is left."""
        config, seconds = self.config, self.seconds
        left = config.evaluations - self.evaluations
        return replace(
            config,
            time=max(config.time - seconds, _LEAST_LEFT * config.time),
            evaluations=_unless_unlimited(config.evaluations, left),
            groundwork=Groundwork(found, self.evaluations, seconds),
        )

    def _report(self, evaluations: int) -> None:
        if self._on_progress:
            left = max(0.0, self.config.time - self.seconds)
            spent = self.evaluations + evaluations
            self._on_progress(
                Progress(None, spent, self.seconds, left if left < math.inf else None)
            )


def _unless_unlimited(whole: int, part: int) -> int:
    return UNLIMITED if whole == UNLIMITED else max(1, part)
