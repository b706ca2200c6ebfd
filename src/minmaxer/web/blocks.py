"""The parts of a report, as the page shows them."""

import math
from collections.abc import Iterable

from minmaxer.files.messages import Wording, worded
from minmaxer.report import content
from minmaxer.report.figures import figure
from minmaxer.web.views import Block, ChartBlock, PictureBlock, TableBlock, TextBlock, Total

_MOST_POINTS = 400  # of a curve
_LEAST_SHARE, _MANY_TIMES = 1e-4, 10


def blocks_of(blocks: Iterable[content.Block], wording: Wording) -> list[Block]:
    found: list[Block] = []
    for block in blocks:
        if isinstance(block, content.Choices):
            found += blocks_of([block.table], wording)
        elif isinstance(block, content.Table):
            rows, caption = list(map(list, block.rows)), worded(block.caption, wording)
            found.append(TableBlock(block.title, list(block.header), rows, caption, block.figures))
        elif isinstance(block, content.Listing):
            found.append(TextBlock(block.title, list(block.lines)))
        else:
            found += [
                chart_block(x.title, x.chart) if x.chart else PictureBlock(x.title, x.svg)
                for x in block.pictures
            ]
    return found


def chart_block(title: str, chart: content.Chart) -> ChartBlock:
    curves = {}
    for name, curve in chart.curves.items():
        points = [(float(x), float(y)) for x, y in curve if math.isfinite(y)]
        curves[name] = points[:: -(1 + len(points) // _MOST_POINTS)][::-1]  # the last one stays
    return ChartBlock(title, curves, chart.first, chart.last, chart.unit)


def changed_total(label: str, before: float, now: float, told: tuple[str, str]) -> Total:
    """`told` has the two figures as they are to be read."""
    share = (now - before) / abs(before) if before else float(now > 0) - float(now < 0)
    if abs(share) < _LEAST_SHARE:
        return Total(label, told[1], told[0], "about the same" if share else "unchanged")
    words = f"{100 * share:+.{0 if abs(share) >= 1 else 1 if abs(share) >= 0.01 else 2}f}%"
    if before <= 0:
        words = f"{'up' if share > 0 else 'down'} from {told[0]}"
    elif share >= _MANY_TIMES:
        words = f"\u00d7{figure(now / before, 3)}"
    return Total(label, told[1], told[0], words.replace("-", "\u2212").replace(".0%", "%"), share)


def losses_first(totals: Iterable[Total]) -> str:
    """The totals' changes, for a headline."""
    return ", ".join(
        f"{each.label} {each.change}"
        for each in sorted(totals, key=lambda each: (each.share >= 0, each.share == 0))
    )
