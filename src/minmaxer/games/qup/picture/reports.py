"""What is said about a build."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from minmaxer.files.messages import Words
from minmaxer.games.qup.evaluation import Evaluation
from minmaxer.games.qup.model import Build
from minmaxer.games.qup.picture import drawing
from minmaxer.games.qup.tracing import Tracer
from minmaxer.report.content import Block, Gallery, Listing, Picture, Report, Table
from minmaxer.report.figures import count, figure
from minmaxer.search.estimates import Z_95, Estimate

LABELS = {"mean": "Mean match Q", "worst": "Worst sequence", "xp": "Mean xp", "gold": "Mean gold"}
LOST = 0.05  # of the XP or gold, that is worth telling of
_MOST_READINGS = 8  # in the terminal
_ALL = 0.995  # a share that would be shown as 100%
_SUBJECTS = {"mean": "the mean", "worst": "the worst sequence", "xp": "the xp", "gold": "the gold"}
_MOST_NAMED = 6
_WATCHED = ("LLWWL", "WLWLW", "LWLWW", "WWLLL")  # matches that show who fires whom


@dataclass(frozen=True)
class Findings:
    """All that a report says of a build."""

    build: Build
    given: Build
    evaluation: Evaluation
    before: Evaluation | None
    score: Estimate
    solution: Mapping[str, Any]
    details: Mapping[str, Any]
    notes: Sequence[Words]


def build_report(findings: Findings) -> Report:
    build, details = findings.build, findings.details
    tracer = Tracer(build, 1)
    for number, flips in enumerate(_WATCHED):
        tracer.play(flips, number % 2 if build.side == "either" else build.side == "q")
    firings = {pair: times / (5 * len(_WATCHED)) for pair, times in tracer.firings.items()}
    sequences = sorted(details["sequences"].items(), key=lambda each: each[1])
    pictures = [
        Picture("The grid", drawing.grid_svg(build, firings), drawing.grid_text(build)),
        Picture(
            "Match Q in each sequence",
            drawing.sequences_svg(sequences),
            drawing.sequences_text(sequences),
        ),
    ]
    blocks: list[Block] = [_totals(findings), Gallery(pictures, drawing.legend_html())]
    if "export" in findings.solution:
        blocks.insert(1, Listing("To import into the game", [findings.solution["export"]]))
    if details.get("steps"):
        blocks.insert(1, steps_table(details["steps"], "Steps"))
    blocks.append(_nodes(findings, firings))
    if details["range"] or "worst_share" in details:
        blocks.append(_readings(build, details["by_reading"]))
    if "q" in details:
        each = zip(details["flips"], map(Estimate, details["q"], details["q_error"]), strict=True)
        rows = [(f"{at}: {flip}", told(q)) for at, (flip, q) in enumerate(each, 1)]
        blocks.insert(0, Table("The flips", ("Flip", "Mean Q"), rows, figures=True))
    if "trace" in details:
        blocks.append(Listing("One match, firing by firing", details["trace"]))
    mean, worst = (told(findings.evaluation.objective(name)) for name in ("mean", "worst"))
    sequence = details["worst_sequence"]
    headline = f"A match pays {mean} Q on average, and {worst} in its worst sequence, {sequence}."
    if "q" in details:
        headline = f"{details['flips']} pays {told(findings.score)} Q. {headline}"
    headline = f"{headline} {range_words(details)}".strip()
    return Report(f"Q-UP, {build.catalogue.name}", headline, blocks, findings.notes)


def told(each: Estimate, digits: int = 4) -> str:
    if not each.error:
        return figure(each.value)
    return f"{figure(each.value, digits)} \u00b1{figure(Z_95 * each.error, 2)}"


def range_words(details: Mapping[str, Any]) -> str:
    """A sentence, if the score leans on a doubtful rule."""
    readings = f"the doubtful rules' {len(details['by_reading'])} readings"
    if not details["range"]:
        return ""
    low, high = (figure(each, 3) for each in details["range"])
    subject = "it" if "flips" in details else _SUBJECTS[details["objective"]]
    words = f"Over {readings}, {subject} runs from {low} to {high}"
    if details.get("worst_share", 0) >= _ALL:
        return f"{words}, and no better build was found for any."
    if "worst_share" in details:
        return f"{words}, and is at least {details['worst_share']:.0%} of the best found for each."
    return f"{words}."


def steps_table(steps: Sequence[Mapping[str, Any]], title: str) -> Table:
    return Table(title, ("",), [(step["what"],) for step in steps], steps=True, wraps=True)


def _readings(build: Build, readings: Sequence[Mapping[str, Any]]) -> Table:
    """The worst first."""
    rows = []
    for each in sorted(readings, key=lambda x: x.get("share", x["score"])):
        changes = (x for x in each["settings"].items() if x[1] != build.settings[x[0]])
        turned = [f"{name}: {'yes' if is_on else 'no'}" for name, is_on in changes]
        row = [", ".join(x.replace("_", " ") for x in turned) or "none", figure(each["score"], 3)]
        if "share" in each:
            row += [figure(each["attainable"], 3), f"{each['share']:.0%}"]
        rows.append(row)
    header = ("Rules read the other way", "Score", "Best found", "Share")[: len(rows[0])]
    return Table(
        "Under each reading",
        header,
        rows,
        "The worst first.",
        terminal_rows=_MOST_READINGS,
        wraps=True,
    )


def _totals(findings: Findings) -> Table:
    columns = [x for x in (findings.before, findings.evaluation) if x]
    rows = [(label, *(told(x.objective(name)) for x in columns)) for name, label in LABELS.items()]
    samples = findings.evaluation.samples
    caption = f"From {count(samples, 'sample')}; \u00b1 covers 95%." if samples else "Exact."
    header = ("", "Before", "After") if findings.before else ("", "")
    return Table("A match", header, rows, caption, figures=True)


def _nodes(findings: Findings, firings: Mapping[tuple[int, int], float]) -> Table:
    build, given, rows = findings.build, findings.given, []
    order = sorted(
        enumerate(build.nodes),
        key=lambda x: (build.cell_of(x[1]) is None, build.cell_of(x[1]) or 0),
    )
    for number, node in order:
        now, then = (
            "off" if x is None else str(x) for x in (build.cell_of(node), given.cell_of(node))
        )
        place = "item" if node.is_item else now if now == then else f"{now} (was {then})"
        levels = build.upgrades.get(node.name) or [0] * len(node.tracks)
        targets = sorted(
            ((x, pair[1]) for pair, x in firings.items() if pair[0] == number), reverse=True
        )
        names = [build.nodes[target].name for _, target in targets]
        fired = ", ".join(names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], "..."])
        rows.append((node.name, place, node.trigger, ", ".join(map(str, levels)), fired))
    caption = f"{count(build.points, 'upgrade point')} spent."
    return Table("Nodes", ("Node", "Cell", "Trigger", "Upgrades", "Fires"), rows, caption)
