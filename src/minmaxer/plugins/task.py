"""From a public `Game` to a score or a problem, and from the best build to an answer."""

import json
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from minmaxer.files.errors import InputError, printable
from minmaxer.games.spec import Answer
from minmaxer.jit import Array, new_record
from minmaxer.jit.foreign import twin_of
from minmaxer.plugins.adapters import Compiled, Noisy, Plain, Work
from minmaxer.plugins.game import Game, overrides
from minmaxer.report.content import Block, Gallery, Listing, Picture, Report, Table
from minmaxer.report.figures import figure
from minmaxer.run.chains import ChainState, Problem
from minmaxer.run.options import Options
from minmaxer.search.chain import Chain
from minmaxer.search.game import NO_BAR

_SCORED_SAMPLES = 1000
_FEWEST_MEASURED, _MOST_MEASURED = 100, 100_000  # between them, a twelfth of the search's
_SPAN_BUILDS, _SPAN_SAMPLES = 4, 8


class ExactTask:
    def __init__(self, game: Game, name: str) -> None:
        self.game, self.name = game, name
        start = np.array(game.start(), order="C")
        if start.dtype.kind not in "biuf" or not start.ndim or not start.size:
            raise InputError(f"{type(game).__name__}.start must give a list or array of numbers.")
        self.plain = Plain(game, start.ravel(), start.shape, not overrides(type(game), "randomize"))

    def score(self, progress: object) -> Answer:
        return self._answer(self.plain.start, "the starting build is not allowed.")

    def problem(self, classic: bool) -> Problem:
        game = self._adapter("move", "score", "randomize", "crossover")
        start = self.plain.start
        return self._problem(game, self._rescore(start), self.new_work, rescore=self._rescore)

    def answer(self, best: Array, target: float) -> Answer:
        return self._answer(best, "no build was found that is allowed. Start from one that is.")

    def new_work(self) -> Work:
        return Work(self.plain.start.copy(), np.zeros(1, np.bool_))

    def _adapter(self, *methods: str) -> Compiled | Plain:
        if not self.game.compiled:
            return self.plain
        plain = self.plain
        return Compiled(twin_of(self.game, methods), plain.start, plain.shape, plain.wanders)

    def _problem(self, game: Any, standing: float, new_work: Any, **more: Any) -> Problem:
        problem = Problem(game, self.plain.start, standing, new_work, **more)
        if not overrides(type(self.game), "draw"):
            return problem
        return replace(problem, preview=lambda best, _: self.game.draw(self._shaped(best)) or "")

    def _rescore(self, build: Array) -> float:
        return self.plain.score(build.copy(), self.new_work(), new_record(Chain), NO_BAR)

    def _measure(self, build: Array) -> tuple[float, float | None]:
        return self._rescore(build), None

    def _shaped(self, build: Array) -> Array:
        return build.reshape(self.plain.shape).copy()

    def _answer(self, build: Array, complaint: str) -> Answer:
        score, error = self._measure(build)
        if score == -math.inf:
            raise InputError(complaint)
        shaped = self._shaped(build)
        described = dict(self.game.describe(shaped.copy()))
        try:
            details = json.loads(json.dumps(described, allow_nan=False, default=_plain))
        except (TypeError, ValueError) as flaw:
            who = type(self.game).__name__
            raise InputError(f"{who}.describe gave what JSON cannot hold ({flaw}).") from None
        report = partial(self._report, shaped, score, error, details)
        return Answer(score, {"build": shaped.tolist()}, details, report, error)

    def _report(self, build: Array, score: float, error: Any, details: dict[str, Any]) -> Report:
        told = details or {"build": build.tolist()}
        texts = {printable(name): _shown(value).split("\n") for name, value in told.items()}
        rows = [(name, printable(lines[0])) for name, lines in texts.items() if len(lines) == 1]
        blocks: list[Block] = [Listing(x, [*map(printable, y)]) for x, y in texts.items() if y[1:]]
        blocks += [Table("Details", ("", ""), rows)] * bool(rows)
        if svg := self.game.draw(build):
            blocks.insert(0, Gallery([Picture("The build", svg)]))
        doubt = f" +- {figure(1.96 * error, 2)} (95% sure)" if error else ""
        return Report(self.name, f"Score: {figure(score)}{doubt}", blocks)


class NoisyTask(ExactTask):
    def __init__(self, game: Game, name: str) -> None:
        super().__init__(game, name)
        self._noisy = Noisy(self.plain, self._adapter("sample"))
        self._stream, self._samples = 0, _SCORED_SAMPLES

    def problem(self, classic: bool) -> Problem:
        noisy, chain = self._noisy, new_record(Chain)
        builds = np.tile(noisy.start, (_SPAN_BUILDS, 1))
        for build in builds[1:]:
            noisy.randomize(build, None, chain)
        noisy.span = float(np.ptp(noisy.sample(builds, 0, 0, _SPAN_SAMPLES))) or 1.0
        new_work = partial(noisy.new_ledger, noisy.start)
        return self._problem(noisy, -math.inf, new_work, before=self._before, after=self._after)

    def answer(self, best: Array, target: float) -> Answer:
        pair = np.array([best, self.plain.start])
        found, given = self._noisy.sample(pair, self._stream + 1, 0, self._samples // 2).mean(
            axis=1
        )
        return super().answer(pair[int(given >= found)], target)

    def _before(self, options: Options) -> None:
        self._noisy.spread.use(options.threads if self.game.compiled else 1, options.crew)
        self._stream = int(np.random.SeedSequence(options.seed).generate_state(1)[0]) << 31

    def _after(self, chains: Sequence[ChainState]) -> None:
        spent = sum(int(each.chain.evaluations) for each in chains)
        self._samples = max(_FEWEST_MEASURED, min(_MOST_MEASURED, spent // 12))

    def _measure(self, build: Array) -> tuple[float, float | None]:
        values = self._noisy.sample(build[np.newaxis], self._stream, 0, self._samples)[0]
        return float(values.mean()), float(values.std(ddof=1) / math.sqrt(len(values)))


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise TypeError(f"a {type(value).__name__}")


def _shown(value: object) -> str:
    if isinstance(value, list) and not any(isinstance(each, list) for each in value):
        return ", ".join(map(_shown, value))
    return figure(value) if isinstance(value, float) else str(value)
