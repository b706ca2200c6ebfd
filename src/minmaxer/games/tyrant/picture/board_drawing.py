"""The likely board of a battle under way, for the terminal and in SVG."""

from html import escape

from rich.text import Text

from minmaxer.files.messages import printable
from minmaxer.games.tyrant.picture.drawing import FACTION_TONES, clipped, svg_of
from minmaxer.games.tyrant.playing.boards import Board, Standing
from minmaxer.games.tyrant.rules import terms

_WIDTH, _HEIGHT, _GAP, _COLUMNS = 128, 56, 6, 6


def _health_words(unit: Standing) -> str:
    low, high = unit.health_range
    return str(unit.health) if low == high else f"{unit.health} ({low} to {high})"


def board_text(board: Board) -> Text:
    lines = []
    for side, name in ((terms.ENEMY, "The enemy"), (terms.PLAYER, "You")):
        lines.append(f"{name}:")
        for unit in board.sides[side]:
            delay = f", delay {unit.delay}" if unit.delay else ""
            lines.append(f"  {unit.card.name}: health {_health_words(unit)}{delay}")
        if board.fallen[side]:
            lines.append(f"  Dead: {', '.join(card.name for card in board.fallen[side])}")
    return Text("\n".join(map(printable, lines)))


def board_svg(board: Board) -> str:
    """The two rows of assaults face each other, as in the game."""
    rows = []
    for side, is_assault in (
        (terms.ENEMY, False),
        (terms.ENEMY, True),
        (terms.PLAYER, True),
        (terms.PLAYER, False),
    ):
        rows.append([x for x in board.sides[side] if (x.card.kind == terms.ASSAULT) == is_assault])
    parts, y = [], 0
    for number, row in enumerate(rows):
        if number in (0, 2):
            label = "You" if number else "The enemy"
            parts.append(f'<text y="{y + 15}" fill="var(--ink)" font-weight="600">{label}</text>')
            y += 22
        parts += [_unit_svg(unit, slot * (_WIDTH + _GAP), y) for slot, unit in enumerate(row)]
        y += _HEIGHT + _GAP if row else 0
    width = max(_COLUMNS, *map(len, rows)) * (_WIDTH + _GAP)
    return svg_of(width, y, "The likely board", parts, True)


def _unit_svg(unit: Standing, x: int, y: int) -> str:
    facts = [f"attack {unit.attack}"] if unit.card.kind == terms.ASSAULT else []
    if unit.delay:
        facts.append(f"delay {unit.delay}")
    return (
        f'<g transform="translate({x} {y})" fill="var(--ink)" font-size="10.5">'
        f"<title>{escape(unit.card.name)}</title>"
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="var(--page)"/>'
        f'<rect width="{_WIDTH}" height="19" fill="{FACTION_TONES[unit.card.faction]}"/>'
        f'<text x="5" y="13" fill="#141a22" font-weight="600">{clipped(unit.card.name, 19)}</text>'
        f'<text x="5" y="34">health {_health_words(unit)}</text>'
        f'<text x="5" y="49" fill="var(--faint)">{", ".join(facts)}</text></g>'
    )
