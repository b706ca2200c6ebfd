"""The board as SVG. Each cog is a gear with a map of its reach, which lights up on hover."""

import math
from collections.abc import Collection
from html import escape
from importlib import resources

from minmaxer.games.cogs.model import (
    COLUMNS,
    ROWS,
    SLOTS,
    Cog,
    Kind,
    Layout,
    Shape,
    Workshop,
    offsets,
    place_name,
    reach,
)
from minmaxer.games.cogs.picture.words import BOOST_NAMES, main_boost, stats_of
from minmaxer.games.cogs.totals import Boost, boosts_on, slots_in_squares
from minmaxer.report.figures import figure

_CELL = 52
_MARGIN = 20
_BOOST_CLASSES = ("build", "flaggy", "exp", "speed")
_BOOST_LETTERS = "BFES"
_LONGEST_NAME = 8
_PERSON = (
    '<circle class="person" cy="-13" r="7"/><path class="person" d="M-13 10a13 14 0 0 1 26 0z"/>'
)
_FLAG = '<path class="flag" d="M-8 15V-15l21 8-21 8"/>'
_LOCK = '<path class="lock" d="M-7-1h14v11H-7zM-4-1v-4a4 4 0 0 1 8 0v4"/>'
_CHANGED = '<circle class="changed" cx="19" cy="-19" r="3.5"/>'
_YIN = '<path class="dot" d="M0-10a10 10 0 0 1 0 20a5 5 0 0 1 0-10a5 5 0 0 0 0-10"/>'


def _gear() -> str:
    corners = [
        (radius, (tooth + turn) * math.tau / 10)
        for tooth in range(10)
        for radius, turn in ((16, -0.3), (19.5, -0.18), (19.5, 0.18), (16, 0.3))
    ]
    points = " ".join(
        f"{r * math.cos(angle):.1f},{r * math.sin(angle):.1f}" for r, angle in corners
    )
    return f'<polygon id="cogs-gear" points="{points}"/>'


def board_svg(workshop: Workshop, layout: Layout, changed: Collection[int] = ()) -> str:
    board = workshop.board(layout)
    boosts = boosts_on(board)
    in_squares = slots_in_squares(board)
    width, height = _MARGIN + COLUMNS * _CELL, _MARGIN + ROWS * _CELL
    parts = [f'<svg class="cogs" viewBox="0 0 {width} {height}" role="group" aria-label="Board">']
    for column in range(COLUMNS):
        parts.append(f'<text class="axis" x="{_centre(column)[0]}" y="13">{column + 1}</text>')
    for row in range(ROWS):
        parts.append(
            f'<text class="axis" x="8" y="{_centre(row * COLUMNS)[1] + 4}">{row + 1}</text>'
        )
    for slot in range(SLOTS):
        style = "slot locked" if slot in workshop.locked else "slot"
        parts.append(f'<path class="{style}" data-spot="{slot}" d="{_outline(slot)}"/>')
    for slot, cog in enumerate(board):
        if slot in workshop.locked:
            mark = _FLAG if slot in workshop.flags else _LOCK
            parts.append(f'<g transform="translate{_centre(slot)}">{mark}</g>')
        elif cog.kind != Kind.BLANK:
            parts.append(_placed(cog, slot, boosts[slot], slot in in_squares))
        if slot in changed:
            parts.append(f'<g transform="translate{_centre(slot)}">{_CHANGED}</g>')
    return "".join(parts) + "</svg>"


def legend_html(with_changes: bool) -> str:
    """Also holds the style and the gear that the boards use."""
    entries = [
        (f'<g class="{style}"><use href="#cogs-gear"/></g>', f"{letter}: boosts {name}")
        for style, letter, name in zip(_BOOST_CLASSES, _BOOST_LETTERS, BOOST_NAMES, strict=True)
    ]
    entries += [
        (f'<g class="square"><use href="#cogs-gear"/>{_YIN}</g>', "Excogia"),
        (_PERSON, "character"),
        (_FLAG, "flag"),
    ]
    if with_changes:
        entries.append(('<circle class="changed" r="8"/>', "changed"))
    items = "".join(
        f'<span><svg class="cogs" viewBox="-21 -21 42 42" aria-hidden="true">{mark}</svg>'
        f"{text}</span>"
        for mark, text in entries
    )
    style = resources.files(__package__).joinpath("board.css").read_text(encoding="utf-8")
    return (
        f"<style>{style}</style>"
        f'<svg style="height:0" aria-hidden="true"><defs>{_gear()}</defs></svg>'
        f'<p class="legend">{items}<span>The dots on a cog are its reach. Point at it for more.'
        "</span></p>"
    )


def _placed(cog: Cog, slot: int, boost: Boost, in_square: bool) -> str:
    reached = reach(cog.shape, slot)
    kind = main_boost(cog)
    style, label = "plain", ""
    if in_square:
        style, reached = "square", [other for other in range(SLOTS) if other != slot]
    elif kind is not None:
        letters = "".join(each for each, on in zip(_BOOST_LETTERS, cog.boosts, strict=True) if on)
        style, label = _BOOST_CLASSES[kind], f"{figure(cog.boosts[kind], 3)}% {letters}"
    if cog.kind == Kind.CHARACTER:
        short = len(cog.name) <= _LONGEST_NAME
        label = cog.name if short else cog.name[: _LONGEST_NAME - 1] + "\u2026"
        body = _PERSON
    else:
        face = _YIN if cog.yin is not None else _reach_map(cog.shape)
        shrink = ' transform="translate(0 -5) scale(.95)"' if label else ""
        body = f'<g{shrink}><use href="#cogs-gear"/>{face}</g>'
    gets = f"Gets +{boost.build:g}% build, +{boost.flaggy:g}% flaggy, +{boost.exp:g}% EXP"
    tip = escape(f"{cog.name}, {place_name(slot)}\n{stats_of(cog)}\n{gets}")
    return (
        f'<g class="cog {style}" tabindex="0"><title>{tip}</title>'
        f'<path class="reach" d="{"".join(map(_outline, reached))}"/>'
        f'<g transform="translate{_centre(slot)}">{body}<text y="22">{escape(label)}</text></g></g>'
    )


def _reach_map(shape: Shape) -> str:
    if shape == Shape.NONE:
        return '<circle class="hub" r="5"/>'
    near = [(right, down) for right, down in offsets(shape) if max(abs(right), abs(down)) <= 2]
    dots = "".join(f"M{right * 5 - 2} {down * 5 - 2}h4v4h-4z" for right, down in near)
    return f'<circle class="hub" r="1.5"/><path class="dot" d="{dots}"/>'


def _centre(slot: int) -> tuple[int, int]:
    row, column = divmod(slot, COLUMNS)
    return _MARGIN + column * _CELL + _CELL // 2, _MARGIN + row * _CELL + _CELL // 2


def _outline(slot: int) -> str:
    x, y = _centre(slot)
    side = _CELL - 3
    return f"M{x - side / 2} {y - side / 2}h{side}v{side}h-{side}z"
