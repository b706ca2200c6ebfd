"""The board as SVG that can be played, and in the terminal."""

from collections.abc import Iterable

from rich.text import Text

from minmaxer.games.dandelifeon.formats.grids import rows_of
from minmaxer.games.dandelifeon.limits import Limits
from minmaxer.games.dandelifeon.model import FLOWER, MIDDLE, SIZE, Layout, Square
from minmaxer.games.dandelifeon.replay import Replay
from minmaxer.jit.plane import squares_of
from minmaxer.report.figures import count

_CELL = 'stroke="#2fa862" stroke-width=".82" stroke-linecap="round"'
_PAID = 'stroke="#2b9fe8" stroke-width=".5" stroke-linecap="square"'
_BLOCKER = 'stroke="var(--ink)" stroke-width=".86" stroke-linecap="square"'
_UNUSABLE = 'stroke="var(--faint)" stroke-width=".07"'
_FOR_CELLS = 'stroke="#2fa862" stroke-width="1" stroke-linecap="square" stroke-opacity=".2"'
_PETALS = 'stroke="#d6479b" stroke-width=".2" stroke-linecap="round"'
_STAR = "m-.35 0h.7m-.35-.35v.7m-.25-.6l.5.5m0-.5l-.5.5"
_CROSS = "m-.25-.25l.5.5m0-.5l-.5.5"
_DASH = "m-.2 0h.4"
_STYLES = {"o": "bold green", "#": "bold reverse", "F": "bold magenta", ".": "dim"}
_MOST_FRAMES = 1000


def _marks(squares: Iterable[Square], shape: str = "h0") -> str:
    return "".join(f"M{x} {y}{shape}" for x, y in sorted(squares))


def board_svg(layout: Layout, limits: Limits) -> str:
    mask = limits.mask
    lines = "".join(f"M{at - 0.5} -.5v{SIZE}M-.5 {at - 0.5}h{SIZE}" for at in range(SIZE + 1))
    labels = "".join(
        f'<text x="{at}" y="-.9">{abs(at - MIDDLE)}</text>'
        f'<text x="-1.1" y="{at + 0.2}">{abs(at - MIDDLE)}</text>'
        for at in range(SIZE)
    )
    axes = f"M{MIDDLE} -.5v{SIZE}M-.5 {MIDDLE}h{SIZE}"
    return (
        '<svg class="compact" viewBox="-1.7 -1.7 26.4 26.4" role="img" aria-label="The board">'
        f'<path d="{axes}" stroke="var(--page)" stroke-width="1"/>'
        f'<rect x="{MIDDLE - 1.5}" y="{MIDDLE - 1.5}" width="3" height="3" fill="var(--note)"/>'
        f'<path d="{_marks(limits.no_cells and limits.cell_squares)}" {_FOR_CELLS}/>'
        f'<path d="{_marks(limits.no_blockers, _DASH)}" {_UNUSABLE}/>'
        f'<path d="{lines}" stroke="var(--line)" stroke-width=".05"/>'
        f'<g font-size=".55" text-anchor="middle" fill="var(--faint)">{labels}</g>'
        f'<path d="{_marks(mask.unusable, _CROSS)}" {_UNUSABLE}/>'
        f'<path d="{_marks(layout.blockers & mask.blockers)}" {_BLOCKER} opacity=".4"/>'
        f'<path d="{_marks(layout.blockers - mask.blockers)}" {_BLOCKER}/>'
        f'<path d="{_marks([FLOWER], _STAR)}" {_PETALS}/>'
        f'<path data-layer d="{_marks(layout.cells)}" {_CELL}/><path data-layer {_PAID}/></svg>'
    )


def frames_of(run: Replay) -> list[tuple[str, str, str]]:
    frames = []
    for step, board in enumerate(run.boards[:_MOST_FRAMES]):
        told = f"Step {step}" if step else "As you place it"
        frames.append(
            (f"{told}: {count(board.bit_count(), 'cell')}", _marks(squares_of(board)), "")
        )
    if run.end == "harvest":
        told = f"Step {run.steps}: {count(len(run.paid), 'cell')} harvested, {run.mana:,} mana"
        frames.append((told, "", _marks(run.paid)))
    return frames


def legend_svg(limits: Limits) -> str:
    mask = limits.mask
    keys = [("cell block", "h0", _CELL), ("blocker", "h0", _BLOCKER), ("flower", _STAR, _PETALS)]
    keys += [("harvested", "h0", _PAID)]
    if mask.blockers:
        keys.append(("there already", "h0", f'{_BLOCKER} opacity=".4"'))
    if mask.unusable:
        keys.append(("leave empty", _CROSS, _UNUSABLE))
    if limits.no_cells:
        keys.append(("cells may go here", "h0", _FOR_CELLS))
    if limits.no_blockers:
        keys.append(("no blocker here", _DASH, _UNUSABLE))
    spans = (
        f'<span><svg viewBox="-.6 -.6 1.2 1.2"><path d="M0 0{shape}" {style}/></svg>{name}</span>'
        for name, shape, style in keys
    )
    return (
        f'<p class="legend">{"".join(spans)}<span>Numbers are squares from the flower.</span></p>'
    )


def board_text(layout: Layout, limits: Limits) -> Text:
    heads = [f"{abs(at - MIDDLE):>2}" for at in range(SIZE)]
    text = Text()
    text.append(
        "\n".join("   " + " ".join(head[digit] for head in heads) for digit in (0, 1)), "dim"
    )
    for head, row in zip(heads, rows_of(layout), strict=True):
        text.append(f"\n{head}", "dim")
        for sign in row:
            text.append(" ").append(sign, _STYLES[sign])
    turns = "" if limits.is_masked else "; any turn works"
    return text.append(f"\no cell block   # blocker   F flower. North is up{turns}.", "dim")
