"""A matrix of scores as coloured cells, in SVG."""

from collections.abc import Sequence
from html import escape

from minmaxer.games.tyrant.matrix import Matrix
from minmaxer.games.tyrant.model import Mode
from minmaxer.games.tyrant.picture.drawing import clipped, svg_of

# From the lowest score through the middle to the highest. Most who are colour-blind tell these.
_LOW, _MIDDLE, _HIGH = (240, 150, 70), (244, 244, 240), (90, 165, 235)
_LETTER, _LONGEST, _CELL_WIDTH, _CELL_HEIGHT, _GAP = 6.6, 24, 40, 24, 8
_NARROWEST = 640


def heatmap_svg(matrix: Matrix, ranking: Sequence[int]) -> str:
    """`ranking` has the rows in the order in which they are drawn."""
    left, slant = _room(matrix.decks) + _GAP, 0.72 * _room([*matrix.enemies, "Total"])
    top, columns = slant + 2 * _GAP, len(matrix.enemies)
    across = [
        left + column * _CELL_WIDTH + _GAP * (column == columns) for column in range(columns + 1)
    ]
    parts = [
        f'<text transform="translate({x + _CELL_WIDTH / 2:.0f} {top - 6:.0f}) rotate(-45)" '
        f'fill="var(--ink)">{clipped(name, _LONGEST)}</text>'
        for x, name in zip(across, (*matrix.enemies, "Total"), strict=True)
    ]
    rows = [(matrix.decks[row], [*matrix.scores[row], matrix.totals[row]]) for row in ranking]
    rows.append(("All decks", matrix.enemy_totals))
    for number, (name, scores) in enumerate(rows):
        y = top + number * _CELL_HEIGHT + _GAP * (number == len(ranking))
        place = f'x="{left - _GAP:.0f}" y="{y + 16:.0f}" text-anchor="end" fill="var(--ink)"'
        parts.append(f"<text {place}>{clipped(name, _LONGEST)}</text>")
        for x, enemy, score in zip(across, (*matrix.enemies, "all"), scores, strict=False):
            parts.append(
                f"<g><title>{escape(name)} against {escape(enemy)}: {score.value:.1f}</title>"
                f'<rect x="{x:.0f}" y="{y:.0f}" width="{_CELL_WIDTH - 1}" '
                f'height="{_CELL_HEIGHT - 1}" fill="{tone_of(score.value, matrix.mode)}"/>'
                f'<text x="{x + _CELL_WIDTH / 2:.0f}" y="{y + 16:.0f}" text-anchor="middle" '
                f'fill="#141a22">{score.value:.0f}</text></g>'
            )
    width = max(_NARROWEST, across[-1] + _CELL_WIDTH, across[-2] + _CELL_WIDTH + slant)
    height = top + len(rows) * _CELL_HEIGHT + _GAP
    return svg_of(
        round(width), round(height), "The scores of each deck against each enemy", parts, True
    )


def _room(names: Sequence[str]) -> float:
    return _LETTER * min(_LONGEST, max(len("All decks"), *map(len, names)))


def tone_of(score: float, mode: Mode) -> str:
    low, high = mode.lowest_score, mode.top_score
    lean = max(-1.0, min(1.0, 2 * (score - low) / (high - low) - 1))
    ends = zip(_MIDDLE, _HIGH if lean > 0 else _LOW, strict=True)
    return "#" + "".join(
        f"{round(middle + abs(lean) * (end - middle)):02x}" for middle, end in ends
    )
