"""Races algorithms, or values of their parameters, over several seeds on equal budgets."""

import csv as csv_module
import io
import itertools
import json
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from statistics import median
from typing import Any, cast

from minmaxer.api.comparison_report import comparison_report
from minmaxer.api.jobs import SEARCH_OPTIONS, Job, open_inputs
from minmaxer.files.errors import InputError, folded, quoted, unknown
from minmaxer.files.fields import list_of
from minmaxer.files.numbers import real_option, whole_option
from minmaxer.files.pairs import parse_pairs
from minmaxer.files.text import Source, as_path
from minmaxer.games.spec import SearchTask, Survey
from minmaxer.plugins.finding import Which, spec_of
from minmaxer.run.chains import Problem
from minmaxer.run.hiring import cluster_at, staffed
from minmaxer.run.interrupts import deferred_interrupt
from minmaxer.run.options import Defaults, Options, method_for, options_for
from minmaxer.run.progress import Progress
from minmaxer.run.runner import Outcome, Search
from minmaxer.search.catalog import names_of

_MOST_RUNS = 10_000
_COLUMNS = (
    "runs",
    "median",
    "worst",
    "best",
    "reached",
    "seconds_to_target",
    "seconds",
    "evaluations",
)


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """What `compare` found. `rows` has a dictionary for each contender, the best median first."""

    format: int = 1
    game: str
    target: float | None
    rows: list[dict[str, Any]]

    def to_json(self) -> str:
        return json.dumps(asdict(self), allow_nan=False)

    def to_csv(self) -> str:
        varied = list(dict.fromkeys(name for row in self.rows for name in row["parameters"]))
        writer = csv_module.writer(text := io.StringIO())
        writer.writerow(["algorithm", *varied, *_COLUMNS])
        for row in self.rows:
            values = map(row["parameters"].get, varied)
            writer.writerow([row["algorithm"], *values, *map(row.get, _COLUMNS)])
        return text.getvalue()


@dataclass(frozen=True)
class _Contender:
    options: Options
    varied: dict[str, object]
    runs: list[tuple[float, Outcome]]  # each with its fresh score; minus infinity if it has none


def compare_job(
    game: Which,
    inputs: Sequence[Source],
    example: bool,
    html: Source | None,
    progress: Callable[[Progress], object] | None,
    **given: Any,
) -> Job[Comparison]:
    spec = spec_of(game)
    defaults = spec.defaults
    names = (*SEARCH_OPTIONS, "vary", "seeds", "csv")
    wishes = {x: value for x in names if (value := given.pop(x, None)) is not None}
    seeds = whole_option("--seeds", wishes.pop("seeds", 5), 1, 1000)
    target = None if "target" not in wishes else real_option("--target", wishes.pop("target"))
    tables = [as_path(path) for path in list_of(wishes.pop("csv", None))]
    address = given.pop("cluster", None)
    for name in given.keys() & {"checkpoint", "checkpoint_every"}:
        raise InputError(f"a comparison takes no {name}.")
    contenders = list(itertools.islice(_contenders(defaults, dict(wishes)), _MOST_RUNS + 1))
    if len(contenders) * seeds > _MOST_RUNS:
        raise InputError(f"that is more runs than the limit of {_MOST_RUNS:,}.")
    opened, outputs = open_inputs(
        spec, "optimize", inputs, example, html, given, also_written=tables
    )
    if outputs.exports or isinstance(opened, Survey):
        raise InputError("a comparison exports no build, and is not exhaustive.")

    task = cast(SearchTask, opened)
    problem = task.problem(contenders[0].options.classic)
    with cluster_at(address) as crew:
        if crew:
            contenders = list(_contenders(defaults, wishes | {"crew": crew}))
        with staffed(contenders[0].options, defaults, problem) as first:
            staff: dict[str, Any] = {"crew": first.crew, "threads": first.threads}
            contenders = [replace(x, options=replace(x.options, **staff)) for x in contenders]
            interrupted = _race(task, problem, contenders, seeds, progress)
    contenders = [each for each in contenders if each.runs]
    if not contenders:
        raise KeyboardInterrupt
    contenders.sort(key=lambda each: -median(score for score, _ in each.runs))
    target = _finite(median(x for x, _ in contenders[0].runs)) if target is None else target
    result = Comparison(game=spec.name, target=target, rows=[_row(x, target) for x in contenders])
    outcomes = [[outcome for _, outcome in each.runs] for each in contenders]
    report = partial(comparison_report, spec.name, result.rows, target, outcomes, defaults.noisy)
    outputs = replace(outputs, exports=tables)
    return Job(result, report, lambda ending: result.to_csv().encode(), outputs, interrupted)


def _contenders(defaults: Defaults, wishes: dict[str, Any]) -> Iterator[_Contender]:
    grid, fixed = _grid(wishes.pop("vary", None)), parse_pairs("--set", wishes.pop("set", None))
    named = [
        x
        for text in list_of(wishes.pop("algorithm", None))
        for x in re.split("[, ]+", str(text))
        if x
    ]
    named = named or (["auto"] if grid or wishes.get("classic") else list(defaults.algorithms))
    methods = {
        (x := method_for(defaults, name, wishes.get("classic", False))).algorithm: x
        for name in named
    }
    known = {name: names_of(name, method.parameters) for name, method in methods.items()}
    for name in (*grid, *fixed):
        if folded(name) not in {folded(each) for names in known.values() for each in names}:
            raise InputError(unknown("parameter", name, itertools.chain(*known.values())))
    if "evaluations" not in wishes:
        wishes.setdefault("time", defaults.time / 10)
    wishes.setdefault("seed", 1)
    for algorithm, names in known.items():
        own = set(map(folded, names))
        axes = {name: values for name, values in grid.items() if folded(name) in own}
        for values in itertools.product(*axes.values()):
            varied = dict(zip(axes, values, strict=True))
            settings = {name: x for name, x in fixed.items() if folded(name) in own} | varied
            options = options_for(defaults, algorithm=algorithm, settings=settings, **wishes)
            yield _Contender(options, varied, [])


def _grid(given: object) -> dict[str, list[object]]:
    if isinstance(given, Mapping):
        grid = {str(name): list_of(values) for name, values in given.items()}
    else:
        pairs = (str(text).partition("=") for text in list_of(given))
        grid = {name.strip(): list(filter(None, re.split("[,; ]+", x))) for name, _, x in pairs}
    for name in (name for name, values in grid.items() if not values):
        raise InputError(f"--vary takes NAME=A,B,..., and {quoted(name)} has no values.")
    return grid


def _race(
    task: SearchTask,
    problem: Problem,
    contenders: list[_Contender],
    seeds: int,
    progress: Callable[[Progress], object] | None,
) -> bool:
    """They take turns, so that a busy moment hurts all alike. True if Ctrl-C ended it."""
    seconds, evaluations = 0.0, 0
    for done, (seed, each) in enumerate(itertools.product(range(seeds), contenders), 1):
        search = Search(problem, replace(each.options, seed=each.options.seed + seed))
        with deferred_interrupt() as interrupt:
            outcome = search.run(interrupt)
            try:
                score = task.answer(outcome.best, math.inf).score
            except InputError:  # it found no valid build
                score = -math.inf
        if interrupt.requested:
            return True
        each.runs.append((score, replace(outcome, best=outcome.best[:0].copy())))
        seconds, evaluations = seconds + outcome.seconds, evaluations + outcome.evaluations
        if progress:
            progress(
                Progress(None, evaluations, seconds, seconds * (seeds * len(contenders) / done - 1))
            )
    return False


def _row(contender: _Contender, target: float | None) -> dict[str, Any]:
    scores, times = [score for score, _ in contender.runs], []
    needed = math.inf if target is None else target - 1e-9 * abs(target)
    for score, outcome in contender.runs:
        # A sampled score may pass the target that the search's own figure never did.
        moments = (moment for moment, best in outcome.history if best >= needed)
        times.append(next(moments, outcome.seconds) if score >= needed else math.inf)
    return {
        "algorithm": contender.options.algorithm,
        "parameters": contender.varied,
        "runs": len(scores),
        **{x: _finite(y(scores)) for x, y in (("median", median), ("worst", min), ("best", max))},
        "reached": sum(map(math.isfinite, times)),
        "seconds_to_target": _finite(sorted(times)[(len(times) - 1) // 2]),
        "seconds": median(outcome.seconds for _, outcome in contender.runs),
        "evaluations": round(median(outcome.evaluations for _, outcome in contender.runs)),
        "scores": list(map(_finite, scores)),
    }


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None
