"""The hex grid with who fires whom, and the sequences as bars."""

import math
from collections.abc import Mapping, Sequence
from html import escape

from rich.text import Text

from minmaxer.games.qup.grid import cells_within, ring_of
from minmaxer.games.qup.model import LARGEST_RADIUS, Build
from minmaxer.report.figures import figure

_HEXES = cells_within(LARGEST_RADIUS)
_SIZE = 34
_CORNERS = " ".join(
    f"{_SIZE * math.cos(x * math.pi / 3):.1f},{_SIZE * math.sin(x * math.pi / 3):.1f}"
    for x in range(6)
)
_TONES = {"win": "#9fe0bb", "loss": "#f6b3ac", "flip": "#f5dc8c", "trigger": "#d3d9e2"}
_OTHER_TONE, _ARROW = "#c9b5f2", "#1a66d2"


def placed(build: Build) -> dict[int, str]:
    cells = {cell: node.name for node in build.nodes if (cell := build.cell_of(node)) is not None}
    return dict(sorted({**cells, **build.blocked}.items()))


def _centre(cell: int) -> tuple[float, float]:
    q, r = _HEXES[cell]
    return 1.5 * _SIZE * q, math.sqrt(3) * _SIZE * (r + q / 2)


def grid_svg(build: Build, firings: Mapping[tuple[int, int], float]) -> str:
    names, nodes = placed(build), {node.name: node for node in build.nodes}
    xs, ys = zip(*map(_centre, [0, *names]), strict=True)
    left, top = min(xs) - 2.5 * _SIZE, min(ys) - 2.5 * _SIZE
    wide, high = max(xs) - min(xs) + 5 * _SIZE, max(ys) - min(ys) + 5 * _SIZE
    cells, labels, arrows = [], [], []
    for cell in range(len(cells_within(build.radius))):
        node, (x, y) = nodes.get(names.get(cell, "")), _centre(cell)
        fill = _TONES.get(node.trigger, _OTHER_TONE) if node else "var(--page)"
        edge = 'var(--ink)" stroke-width="2.5' if node and node.cell is not None else "var(--line)"
        move = f'transform="translate({x:.1f} {y:.1f})'
        cells.append(
            f'<polygon {move} scale(.95)" points="{_CORNERS}" fill="{fill}" stroke="{edge}"/>'
        )
        words = [
            word[:12] for word in names.get(cell, "").replace(" the ", "\xa0the ").split(" ", 2)
        ]
        lines = "".join(
            f'<text y="{13.5 + 11 * at - 5.5 * len(words)}" font-weight="600">{escape(word)}</text>'
            for at, word in enumerate(words)
        )
        ink = "#141a22" if node else "var(--faint)"
        labels.append(
            f'<g {move}" fill="{ink}"><text y="-18" font-size="8">{cell}</text>{lines}</g>'
        )
    for pair, times in firings.items():
        start, end = (build.cell_of(build.nodes[node]) for node in pair)
        if start is not None and end is not None and start != end:
            arrows.append(_arrow(_centre(start), _centre(end), times))
    return (
        f'<svg viewBox="{left:.0f} {top:.0f} {wide:.0f} {high:.0f}" role="img" '
        f'aria-label="The grid" font-size="9.5" text-anchor="middle">'
        f"{''.join([*cells, *arrows, *labels])}</svg>"
    )


def _arrow(start: tuple[float, float], end: tuple[float, float], times: float) -> str:
    length = math.dist(start, end)
    angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    is_near, width = length < 2 * _SIZE, min(3.0, 0.8 + math.sqrt(times) / 2)
    return (
        f'<path transform="translate({start[0]:.1f} {start[1]:.1f}) rotate({angle:.1f})" '
        f'd="M22 5H{length - 22:.1f}m-5-3.5l5 3.5l-5 3.5" fill="none" stroke="{_ARROW}" '
        f'stroke-width="{width:.1f}" opacity="{1 if is_near else 0.4}"/>'
    )


def legend_html() -> str:
    names = ("on a win", "on a loss", "on every flip", "only when fired", "passive, or by side")
    keys = "".join(
        f'<span><svg viewBox="-34 -34 68 68"><polygon points="{_CORNERS}" fill="{tone}"/></svg>'
        f"{name}</span>"
        for name, tone in zip(names, [*_TONES.values(), _OTHER_TONE], strict=True)
    )
    return f'<p class="legend">{keys}<span>A dark edge: fixed. An arrow: fires.</span></p>'


def grid_text(build: Build) -> Text:
    """Columns are staggered by a line. An empty cell shows its number."""
    names = placed(build)
    rings = max([2, *(ring_of(_HEXES[cell]) for cell in names)])
    width = 7 if rings <= 5 else 4
    rows = [[""] * (2 * rings + 1) for _ in range(4 * rings + 1)]
    for cell, (q, r) in enumerate(cells_within(rings)):
        words = names.get(cell, "").split()
        short = "".join(word[: max(1, (width - 1) // len(words))] for word in words)[: width - 1]
        rows[2 * (r + rings) + q][q + rings] = short or str(cell)
    text = Text()
    for row in rows:
        for mark in row:
            text.append(f"{mark:^{width}}", "dim" if mark.isdigit() else "bold cyan")
        text.append("\n")
    return text[:-1]


def sequences_svg(rows: Sequence[tuple[str, float]]) -> str:
    low, high = min(0, *(value for _, value in rows)), max(1e-9, *(value for _, value in rows))
    scale, parts = 330 / (high - low), []
    zero = 70 - low * scale
    for at, (name, value) in enumerate(rows):
        y, end = 21 * at, zero + value * scale
        parts.append(
            f'<text x="0" y="{y + 13}" font-family="monospace">{name}</text>'
            f'<rect x="{min(zero, end):.1f}" y="{y}" width="{max(1, abs(end - zero)):.1f}" '
            f'height="17" fill="{_TONES["win" if value >= 0 else "loss"]}"/>'
            f'<text x="{max(zero, end) + 5:.1f}" y="{y + 13}">{figure(value, 4)}</text>'
        )
    return (
        f'<svg class="compact" viewBox="0 0 480 {21 * len(rows)}" role="img" font-size="12" '
        f'aria-label="Each sequence" fill="var(--ink)">{"".join(parts)}</svg>'
    )


def sequences_text(rows: Sequence[tuple[str, float]]) -> Text:
    cells = [f"{name:<6}{figure(value, 4):>10}" for name, value in rows]
    return Text("\n".join("    ".join(cells[at::5]) for at in range(5)))
