"""Races algorithms, or values of their parameters, over several seeds on equal budgets."""

import csv as csv_module
import io
import itertools
import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from statistics import median
from typing import Any, cast

from minmaxer.api.commands import Finished, checking_outputs, read_command, telling_of_compiles
from minmaxer.api.comparison_report import Run, comparison_report
from minmaxer.api.optimizing import configured
from minmaxer.files.errors import InputError, folded, unknown
from minmaxer.files.messages import OptionName, say
from minmaxer.games.tasks import SearchTask
from minmaxer.options.structs import changed_values, declared, read_options
from minmaxer.plugins.finding import Which, spec_of
from minmaxer.run.config import SearchConfig, config_for, defaults_under, method_for
from minmaxer.run.defaults import Defaults
from minmaxer.run.interrupts import deferred_interrupt
from minmaxer.run.options import CompareOptions, SearchOptions
from minmaxer.run.progress import OnProgress, Phase, Progress, announce
from minmaxer.run.runner import Search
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
    """An algorithm with one set of parameter values, and its runs so far."""

    config: SearchConfig
    varied: dict[str, object]
    runs: list[Run] = field(default_factory=list)


def run_compare(
    game: Which, inputs: Sequence[object], given: Mapping[str, object], on_progress: OnProgress
) -> Finished[Comparison]:
    spec, names = spec_of(game), declared(CompareOptions)
    own = read_options(CompareOptions, {x: given[x] for x in given if x in names})
    rest = {name: value for name, value in given.items() if name not in names}
    options = read_command(spec, spec.optimize_options, "optimize", inputs, rest)
    for name in changed_values(options):
        if declared(type(options))[name].is_for_one_run:
            raise InputError(say("a comparison takes no {option}.", option=OptionName(name)))
    target = options.read_score(own.target)
    usual_time = spec.defaults.compare_time if options.evaluations is None else None
    options = replace(options, time=own.time or usual_time, seed=own.seed)
    contenders = list(itertools.islice(_contenders(spec.defaults, options, own), _MOST_RUNS + 1))
    if len(contenders) * own.seeds > _MOST_RUNS:
        raise InputError(f"that is more runs than the limit of {_MOST_RUNS:,}.", option="seeds")

    with telling_of_compiles(on_progress):
        with checking_outputs([own.csv, options.html]):
            task = cast(SearchTask, spec.open_search(options))
        with configured(spec, task, replace(options, set={})) as shared:
            contenders = [
                replace(each, config=replace(each.config, chains=shared.chains, pool=shared.pool))
                for each in contenders
            ]
            interrupted = _race(task, contenders, own.seeds, on_progress)

    contenders = [each for each in contenders if each.runs]
    if not contenders:
        raise KeyboardInterrupt
    contenders.sort(key=lambda each: -_median_score(each))
    sign = spec.defaults.sign
    if target is None:
        target = _finite(sign * _median_score(contenders[0]))
    result = Comparison(game=spec.name, target=target, rows=[_row(x, target) for x in contenders])
    runs = [each.runs for each in contenders]
    report = partial(comparison_report, spec.name, result.rows, target, runs, spec.defaults)
    tables = [] if own.csv is None else [own.csv]
    return Finished(
        result, report, options.html, tables, lambda ending: result.to_csv().encode(), interrupted
    )


def _contenders(
    defaults: Defaults, options: SearchOptions, own: CompareOptions
) -> Iterator[_Contender]:
    """Each algorithm gets those of the fixed and varied parameters that it has."""
    named = [name for text in own.algorithm for name in re.findall("[^, ]+", text)]
    if not named:
        named = ["auto"] if own.vary or options.classic else list(defaults.algorithms)
    methods = [
        method_for(defaults_under(defaults, options), name, options.classic) for name in named
    ]
    known = {each.algorithm: names_of(each.algorithm, each.parameters) for each in methods}
    every_name = list(itertools.chain(*known.values()))
    for option, parameters in (("vary", own.vary), ("set", options.set)):
        for name in parameters:
            if folded(name) not in map(folded, every_name):
                raise InputError(unknown("parameter", name, every_name), option=option)
    for algorithm, names in known.items():
        spellings = set(map(folded, names))
        fixed = {name: value for name, value in options.set.items() if folded(name) in spellings}
        axes = {name: values for name, values in own.vary.items() if folded(name) in spellings}
        for values in itertools.product(*axes.values()):
            varied = dict(zip(axes, values, strict=True))
            chosen = replace(options, algorithm=algorithm, set=fixed | varied)
            yield _Contender(config_for(defaults, chosen), varied)


def _race(
    task: SearchTask, contenders: list[_Contender], seeds: int, on_progress: OnProgress
) -> bool:
    """They take turns, so that a busy moment hurts all alike. True if Ctrl-C ended it."""
    seconds, evaluations = 0.0, 0

    def look_in(_: Progress) -> None:
        announce(on_progress, Phase.CONTENDING)

    for done, (seed, each) in enumerate(itertools.product(range(seeds), contenders), 1):
        config = replace(each.config, seed=each.config.seed + seed, is_contest=True)
        search = Search(task.problem(config), config)
        with deferred_interrupt() as interrupt:
            outcome = search.run(interrupt, look_in if on_progress else None)
            try:
                score = config.sign * task.answer(outcome).score
            except InputError:  # it found no valid build
                score = -math.inf
        if interrupt.requested:
            return True
        each.runs.append(Run(score, outcome.evaluations, outcome.seconds, outcome.history))
        seconds, evaluations = seconds + outcome.seconds, evaluations + outcome.evaluations
        if on_progress:
            left = seconds * (seeds * len(contenders) / done - 1)
            with interrupt.catching():
                on_progress(Progress(None, evaluations, seconds, left, phase=Phase.COMPARING))
        if interrupt.requested:
            return True
    return False


def _median_score(contender: _Contender) -> float:
    return median(run.score for run in contender.runs)


def _row(contender: _Contender, target: float | None) -> dict[str, Any]:
    runs, times, sign = contender.runs, [], contender.config.sign
    scores = [run.score for run in runs]
    needed = math.inf if target is None else sign * target - 1e-9 * abs(target)
    for run in runs:
        # A sampled score may pass the target that the search's own figure never did.
        moments = (moment for moment, best in run.history if best >= needed)
        times.append(next(moments, run.seconds) if run.score >= needed else math.inf)
    return {
        "algorithm": contender.config.algorithm,
        "parameters": contender.varied,
        "runs": len(runs),
        "median": _finite(sign * median(scores)),
        "worst": _finite(sign * min(scores)),
        "best": _finite(sign * max(scores)),
        "reached": sum(map(math.isfinite, times)),
        "seconds_to_target": _finite(sorted(times)[(len(times) - 1) // 2]),
        "seconds": median(run.seconds for run in runs),
        "evaluations": round(median(run.evaluations for run in runs)),
        "scores": [_finite(sign * score) for score in scores],
    }


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None
