"""From a public `Game` to a score or a problem, and from the best build to an answer."""

import json
import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, cast

import numpy as np

from minmaxer.files.errors import InputError
from minmaxer.files.messages import printable
from minmaxer.games.tasks import Answer, ScoreTask, SearchTask
from minmaxer.jit import Array, new_record
from minmaxer.jit.user_code import stand_in_for
from minmaxer.plugins.adapters import (
    Compiled,
    CompiledByChanges,
    GameSampler,
    Noisy,
    Plain,
    PlainByChanges,
    Work,
)
from minmaxer.plugins.game import CHANGE_SIZE, Game, overrides, scores_changes
from minmaxer.report.content import Block, Gallery, Listing, Picture, Report, Table
from minmaxer.report.figures import figure
from minmaxer.run.checkpoints.contents import Solution
from minmaxer.run.config import SearchConfig
from minmaxer.run.parallel_sampling import ParallelSampler
from minmaxer.run.problem import Outcome, Problem
from minmaxer.run.progress import OnProgress
from minmaxer.run.slices import in_slices
from minmaxer.search.chain import Chain
from minmaxer.search.estimates import Z_95
from minmaxer.search.game import NO_THRESHOLD
from minmaxer.search.sequential import estimate_of

_SCORED_SAMPLES = 1000
_FEWEST_MEASURED, _MOST_MEASURED = 100, 100_000  # between them, a twelfth of the search's


class _OwnTask(ScoreTask, SearchTask):
    """What the commands of every public `Game` share."""

    def __init__(self, game: Game, name: str) -> None:
        self.game, self.name = game, name
        start = np.array(game.start(), order="C")
        if start.dtype.kind not in "biuf" or not start.ndim or not start.size:
            raise InputError(f"{type(game).__name__}.start must give a list or array of numbers.")
        self.sign = -1.0 if game.lower_is_better else 1.0
        has_randomize = overrides(type(game), "randomize")
        self.plain = Plain(game, start.ravel(), start.shape, has_randomize, True, self.sign)
        self.plain_game = None if game.compiled else game

    def starting_picture(self) -> str:
        """As SVG, or empty if the game draws nothing."""
        return self.game.draw(self._shaped(self.plain.start)) or ""

    def solution_of(self, build: Array) -> Solution:
        return {"build": self._shaped(build).tolist()}

    def build_of(self, solution: Solution) -> Array:
        build = np.array(solution["build"], self.plain.start.dtype)
        if build.shape != self.plain.shape:
            raise ValueError("the build has another shape")
        return build.ravel()

    def _adapter(self, plain: Plain, *methods: str) -> Compiled | CompiledByChanges | Plain:
        """The game with these methods compiled, if it asks for that."""
        fields = plain.start, plain.shape, plain.has_randomize, plain.start_is_allowed, plain.sign
        by_changes = "propose_change" in methods
        if not self.game.compiled:
            return (PlainByChanges if by_changes else Plain)(self.game, *fields)
        own = stand_in_for(self.game, methods)
        return (CompiledByChanges if by_changes else Compiled)(own, *fields)

    def _preview(self) -> Callable[[Array, Array], str] | None:
        if not overrides(type(self.game), "draw"):
            return None
        return lambda best, others: self.game.draw(self._shaped(best)) or ""

    def _shaped(self, build: Array) -> Array:
        return build.reshape(self.plain.shape).copy()

    def _answer(self, build: Array, score: float, error: float | None = None) -> Answer:
        """`score` is the engine's, for which higher is better."""
        shaped, score = self._shaped(build), self.sign * score + 0.0  # never minus zero
        described = dict(self.game.describe(shaped.copy()))
        try:
            details = json.loads(json.dumps(described, allow_nan=False, default=_plain))
        except (TypeError, ValueError) as flaw:
            who = type(self.game).__name__
            raise InputError(f"{who}.describe gave what JSON cannot hold ({flaw}).") from None
        report = partial(self._report, shaped, score, error, details)
        return Answer(score, self.solution_of(build), details, report, error)

    def _report(
        self, build: Array, score: float, error: float | None, details: dict[str, Any]
    ) -> Report:
        told = details or {"build": build.tolist()}
        texts = {printable(name): _shown(value).split("\n") for name, value in told.items()}
        rows = [(name, printable(lines[0])) for name, lines in texts.items() if len(lines) == 1]
        blocks: list[Block] = [Listing(x, [*map(printable, y)]) for x, y in texts.items() if y[1:]]
        if rows:
            blocks.append(Table("Details", ("", ""), rows))
        if svg := self.game.draw(build):
            blocks.insert(0, Gallery([Picture("The build", svg)]))
        doubt = f" +- {figure(Z_95 * error, 2)} (95% sure)" if error else ""
        return Report(self.name, f"Score: {figure(score)}{doubt}", blocks)


class ExactTask(_OwnTask):
    """The commands of a `Game` that has `score`."""

    can_be_edited = True

    def score(self, on_progress: OnProgress) -> Answer:
        return self._checked_answer(self.plain.start, "the starting build is not allowed.")

    def problem(self, config: SearchConfig) -> Problem:
        plain = replace(self.plain, start_is_allowed=self._score(self.plain.start) > -math.inf)
        methods = ["move", "score", "randomize", "crossover"]
        if scores_changes(type(self.game)):
            methods += ["propose_change", "apply_change"]
        return Problem(
            self._adapter(plain, *methods),
            plain.start,
            self._new_work,
            lambda build, work: self._score(build),
            scratch=("work.spare",),
            preview=self._preview(),
        )

    def answer(self, outcome: Outcome) -> Answer:
        complaint = "no build was found that is allowed. Start from one that is."
        return self._checked_answer(outcome.best, complaint)

    def _new_work(self) -> Work:
        change = np.zeros(CHANGE_SIZE, np.int64)
        return Work(self.plain.start.copy(), change, np.zeros(2), np.zeros(1, np.bool_))

    def _score(self, build: Array) -> float:
        return self.plain.score(build.copy(), self._new_work(), new_record(Chain), NO_THRESHOLD)

    def _checked_answer(self, build: Array, complaint: str) -> Answer:
        if (score := self._score(build)) == -math.inf:
            raise InputError(complaint)
        return self._answer(build, score)


class NoisyTask(_OwnTask):
    """The commands of a `Game` that has `sample`."""

    def __init__(self, game: Game, name: str) -> None:
        super().__init__(game, name)
        self._sample = GameSampler(self._adapter(self.plain, "sample"))

    def score(self, on_progress: OnProgress) -> Answer:
        start = self.plain.start
        score = estimate_of(self._sample(start[np.newaxis], 0, 0, _SCORED_SAMPLES)[0])
        return self._answer(start, score.value, score.error)

    def problem(self, config: SearchConfig) -> Problem:
        sampler = ParallelSampler(self._sample, config.pool, holds_gil=not self.game.compiled)
        game = Noisy(self.plain, sampler)
        new_work = partial(game.new_work, game.start)
        return Problem(game, game.start, new_work, game.adopt, preview=self._preview())

    def answer(self, outcome: Outcome) -> Answer:
        sample = cast(Noisy, outcome.problem.game).sample
        stream = int(np.random.SeedSequence(outcome.config.seed).generate_state(1)[0]) << 31
        samples = max(_FEWEST_MEASURED, min(_MOST_MEASURED, outcome.evaluations // 12))
        pair = np.array([outcome.best, self.plain.start])

        def values_of(builds: Array, stream: int, count: int) -> Array:
            parts = [np.zeros((len(builds), 0))]

            def take(more: int) -> None:
                parts.append(sample(builds, stream, sum(x.shape[1] for x in parts), more))

            in_slices(count, take, outcome.interrupt.grace())
            return np.hstack(parts)

        found, given = values_of(pair, stream + 1, samples // 2)
        # If Ctrl-C left too few samples to tell, the search's own verdict stands.
        is_better = found.mean() > given.mean() or len(found) < _FEWEST_MEASURED // 2
        build = outcome.best if is_better else self.plain.start
        score = estimate_of(values_of(build[np.newaxis], stream, samples)[0])
        return self._answer(build, score.value, score.error)


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise TypeError(f"a {type(value).__name__}")


def _shown(value: object) -> str:
    if isinstance(value, list) and not any(isinstance(each, list) for each in value):
        return ", ".join(map(_shown, value))
    return figure(value) if isinstance(value, float) else str(value)
