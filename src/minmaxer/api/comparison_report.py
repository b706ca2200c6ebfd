"""What is said about a comparison."""

import math
from collections.abc import Mapping, Sequence
from statistics import median
from typing import Any, NamedTuple

from minmaxer.report.chart import FIRST_SECOND, chart_picture
from minmaxer.report.content import Chart, Curve, Gallery, Report, Table
from minmaxer.report.figures import count, figure
from minmaxer.run.defaults import Defaults

_MOST_CURVES = 12
_SAMPLED = (
    "Scores are sampled, so a small lead may be luck. The table's are fresh, and the curves show "
    "the searches' own estimates."
)


class Run(NamedTuple):
    """What a comparison keeps of one search. Its scores are the engine's: higher is better."""

    score: float  # fresh; minus infinity if it found no valid build
    evaluations: int
    seconds: float
    history: Curve


def comparison_report(
    game: str,
    rows: Sequence[Mapping[str, Any]],
    target: float | None,
    all_runs: Sequence[Sequence[Run]],
    defaults: Defaults,
) -> Report:
    names = [
        " ".join([x["algorithm"], *(f"{a}={b}" for a, b in x["parameters"].items())]) for x in rows
    ]
    better = "more" if defaults.sign > 0 else "less"
    table = Table(
        "Results",
        ("Algorithm", "Median", "Worst", "Best", "Reached", "After", "Evaluations"),
        [
            (
                name,
                *(_told(row[column]) for column in ("median", "worst", "best")),
                f"{row['reached']}/{row['runs']}",
                "" if row["seconds_to_target"] is None else f"{row['seconds_to_target']:.3g} s",
                figure(row["evaluations"], 3),
            )
            for name, row in zip(names, rows, strict=True)
        ],
        f"Reached: runs that scored {_told(target)} or {better}. After: when half of all had.",
        figures=True,
    )
    seconds = max(each.seconds for runs in all_runs for each in runs)
    curves = {
        name: _median_curve(runs)
        for name, runs in zip(names[:_MOST_CURVES], all_runs, strict=False)
    }
    # The first moments are often so poor that they would flatten all the rest.
    floor = min((curve[-1][1] for curve in curves.values() if curve), default=0)
    late = {name: [x for x in curve if x[1] >= floor] for name, curve in curves.items()}
    pictures = [
        chart_picture(title, Chart(_signed(each, defaults.sign), FIRST_SECOND, seconds, " s"))
        for title, each in (
            ("Median best score", curves),
            (
                "From the lowest final median up"
                if defaults.sign > 0
                else "From the highest final median down",
                late,
            ),
        )
    ]
    leaders = [
        name for name, row in zip(names, rows, strict=True) if row["median"] == rows[0]["median"]
    ]
    headline = f"The best median, {_told(rows[0]['median'])}, is that of {', '.join(leaders[:6])}."
    footer = f"{count(sum(row['runs'] for row in rows), 'run')}, each of at most {seconds:.2g} s."
    blocks, notes = (table, Gallery(pictures)), [_SAMPLED] if defaults.noisy else []
    return Report(f"{game}: a comparison", headline, blocks, notes, footer)


def _signed(curves: Mapping[str, Curve], sign: int) -> dict[str, Curve]:
    return {name: [(x, sign * best) for x, best in curve] for name, curve in curves.items()}


def _told(score: float | None) -> str:
    return "none" if score is None else figure(score)


def _median_curve(runs: Sequence[Run]) -> Curve:
    bests, curve = [-math.inf] * len(runs), list[tuple[float, float]]()
    gains = sorted(
        (moment, at, best) for at, run in enumerate(runs) for moment, best in run.history
    )
    for moment, at, best in gains:
        bests[at] = best
        if median(bests) > (curve[-1][1] if curve else -math.inf):
            curve.append((moment, median(bests)))
    return curve
