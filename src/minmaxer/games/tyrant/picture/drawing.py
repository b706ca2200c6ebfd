"""Results and contributions as bars, and a deck as cards, in SVG."""

from collections.abc import Sequence
from html import escape
from itertools import groupby

from minmaxer.games.tyrant.model import Card
from minmaxer.games.tyrant.picture.words import skill_words, stats_of
from minmaxer.games.tyrant.rules import terms

_OUTCOMES = (("win", "#63cf95"), ("stall", "#c3cad4"), ("loss", "#f0877d"))
FACTION_TONES = ("#c3cad4", "#7fc4f5", "#f0877d", "#f2a73b", "#b4bcc8", "#f1e08a", "#cf9bf0")
_LABEL, _BAR, _LINE = 190, 440, 26
_CARD, _COLUMNS = 200, 4


def clipped(text: str, most: int) -> str:
    return escape(text if len(text) <= most else text[: most - 1] + "\u2026")


def results_svg(rows: Sequence[tuple[str, Sequence[float]]]) -> str:
    """Each row has a name and the rates of win, stall and loss."""
    parts = []
    for number, (name, rates) in enumerate(rows):
        y, x = number * _LINE, float(_LABEL)
        parts.append(_label(name, y))
        for rate, (outcome, tone) in zip(rates, _OUTCOMES, strict=True):
            width, told = rate * _BAR, f"{outcome} {rate:.1%}"
            parts.append(
                f'<rect x="{x:.1f}" y="{y}" width="{width:.1f}" height="21" fill="{tone}">'
            )
            parts.append(f"<title>{told}</title></rect>")
            if width > 72:
                parts.append(f'<text x="{x + 5:.1f}" y="{y + 15}" fill="#141a22">{told}</text>')
            x += width
    return svg_of(_LABEL + _BAR, len(rows) * _LINE, "Win, stall and loss", parts)


def values_svg(rows: Sequence[tuple[str, float, float]], label: str) -> str:
    """Each row has a name, a value and its margin."""
    low = min(0, *(value - margin for _, value, margin in rows))
    scale = (_BAR - 60) / (max(1e-9, *(value + margin for _, value, margin in rows)) - low)
    zero, parts = _LABEL - low * scale, []
    for number, (name, value, margin) in enumerate(sorted(rows, key=lambda row: -row[1])):
        y, end, reach = number * _LINE, zero + value * scale, margin * scale
        parts += [
            _label(name, y),
            f'<rect x="{min(zero, end):.1f}" y="{y}" width="{abs(end - zero):.1f}" height="21" ',
            f'fill="{FACTION_TONES[1]}"/><path stroke="var(--ink)" ',
            f'd="M{end - reach:.1f} {y + 6}v9m0 -4.5h{2 * reach:.1f}m0 -4.5v9"/>',
            f'<text x="{max(zero, end + reach) + 6:.1f}" y="{y + 15}" fill="var(--ink)">',
            f"{value:.1f}</text>",
        ]
    return svg_of(_LABEL + _BAR, len(rows) * _LINE, label, parts)


def curve_svg(points: Sequence[tuple[int, float]]) -> str:
    """The score against the SP. Each score holds until the next fund."""
    left, right, top, bottom = 46, 610, 26, 190
    most, scores = max(1, points[-1][0]), [score for _, score in points]
    low, span = min(scores), max(1e-9, max(scores) - min(scores))
    spots = [
        (
            left + (right - left) * fund / most,
            bottom - 12 - (bottom - 12 - top) * (score - low) / span,
        )
        for fund, score in points
    ]
    steps = "".join(f"H{x:.1f}V{y:.1f}" for x, y in spots[1:])
    parts = [
        f'<path d="M{left} {top - 10}V{bottom}H{right + 16}" fill="none" stroke="var(--line)"/>',
        f'<path d="M{left} {spots[0][1]:.1f}{steps}h16" fill="none" stroke="var(--accent)" ',
        'stroke-width="2.5"/>',
    ]
    named_x = named_y = -100.0
    for (fund, score), (x, y) in zip(points, spots, strict=True):
        parts.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4" fill="var(--accent)">')
        parts.append(f"<title>{score:.1f} for {fund:,} SP</title></circle>")
        if x - named_x > 56:  # or else the labels would overlap
            parts.append(f'<text x="{(named_x := x):.1f}" y="{bottom + 17}" text-anchor="middle" ')
            parts.append(f'fill="var(--faint)">{fund:,} SP</text>')
        if abs(y - named_y) > 13:
            parts.append(f'<text x="{x - 7:.1f}" y="{(named_y := y) - 4:.1f}" text-anchor="end" ')
            parts.append(f'fill="var(--ink)">{score:.1f}</text>')
    return svg_of(right + 40, bottom + 26, "The best score for each fund", parts, True)


def _label(name: str, y: int) -> str:
    place = f'x="{_LABEL - 8}" y="{y + 15}" text-anchor="end" fill="var(--ink)"'
    return f"<text {place}>{clipped(name, 26)}</text>"


def deck_svg(cards: Sequence[Card], new: Sequence[Card] = ()) -> str:
    runs = [(card, len(list(copies))) for card, copies in groupby(cards)]
    height = 52 + 15 * max(len(card.skills) for card in cards) + 8 * bool(new)
    parts = []
    for number, (card, copies) in enumerate(runs):
        row, column = divmod(number, _COLUMNS)
        count = f"{copies} x " if copies > 1 else ""
        parts += [
            f'<g transform="translate({column * _CARD} {row * (height + 6)})" fill="var(--ink)">',
            f"<title>{escape(card.name)}, {terms.FACTIONS[card.faction]}</title>",
            f'<rect width="{_CARD - 6}" height="{height}" fill="var(--page)"/>',
            f'<rect width="{_CARD - 6}" height="22" fill="{FACTION_TONES[card.faction]}"/>',
            '<text x="6" y="15" fill="#141a22" font-weight="600">',
            f"{clipped(count + card.name, 24)}</text>",
            f'<text x="6" y="38" font-size="10.5" fill="var(--faint)">{stats_of(card)}</text>',
        ]
        for line, each in enumerate(card.skills):
            told = clipped(skill_words(each), 32)
            parts.append(f'<text x="6" y="{55 + 15 * line}" font-size="10.5">{told}</text>')
        if card in new:
            place = f'x="{_CARD - 12}" y="{height - 5}" text-anchor="end" font-weight="700"'
            parts.append(f'<text {place} fill="var(--accent)">new</text>')
        parts.append("</g>")
    rows = -(-len(runs) // _COLUMNS)
    return svg_of(_COLUMNS * _CARD, rows * (height + 6), "The deck", parts)


def svg_of(width: int, height: int, label: str, parts: list[str], keeps_size: bool = False) -> str:
    """One that `keeps_size` is scrolled where there is no room, and not shrunk past reading."""
    style = f' style="min-width:{round(0.85 * width)}px"' if keeps_size else ""
    size = f'viewBox="0 0 {width} {height}"{style}'
    return f'<svg {size} role="img" aria-label="{label}" font-size="12">{"".join(parts)}</svg>'
