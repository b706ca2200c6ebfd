"""The board in the terminal, in ASCII, so that any console and any code page can show it."""

from rich.text import Text

from minmaxer.games.cogs.model import COLUMNS, ROWS, Cog, Kind, Layout, Shape, Workshop
from minmaxer.games.cogs.picture.words import BOOST_NAMES, main_boost
from minmaxer.games.cogs.totals import slots_in_squares

_WIDTH = 5
_SYMBOLS = dict(zip(Shape, "o+X^v<>-|*Y", strict=True))
_BOOSTS = (("b", "yellow"), ("f", "red"), ("e", "green"), ("s", "magenta"))
_CHARACTER = "bold reverse cyan"


def board_text(workshop: Workshop, layout: Layout) -> Text:
    board = workshop.board(layout)
    in_squares = slots_in_squares(board)
    characters = [slot for slot, cog in enumerate(board) if cog.kind == Kind.CHARACTER]
    text = Text()
    text.append("   " + "".join(f"{column + 1:^{_WIDTH}}" for column in range(COLUMNS)), "dim")
    for row in range(ROWS):
        text.append(f"\n{row + 1:>2} ", "dim")
        for slot in range(row * COLUMNS, (row + 1) * COLUMNS):
            if slot in characters:
                mark, style = f"@{characters.index(slot) + 1}", _CHARACTER
            elif slot in workshop.locked:
                mark, style = ("P", "bold red") if slot in workshop.flags else ("###", "dim")
            else:
                mark, style = _mark(board[slot], slot in in_squares)
            text.append(" ").append(f"{mark:^{_WIDTH - 2}}", style).append(" ")
    for number, slot in enumerate(characters, 1):
        text.append("\n" if number % 4 == 1 else "  ")
        text.append(f"@{number}", _CHARACTER).append(f" {board[slot].name}")
    return text


def _mark(cog: Cog, in_square: bool) -> tuple[str, str]:
    if cog.kind == Kind.BLANK:
        return ".", "dim"
    if cog.yin is not None:
        return ("Z", "bold blue") if in_square else ("z", "")
    boost = main_boost(cog)
    if boost is None:
        return _SYMBOLS[Shape.NONE], ""
    letters = "".join(letter for (letter, _), on in zip(_BOOSTS, cog.boosts, strict=True) if on)
    return _SYMBOLS[cog.shape] + letters[:2], _BOOSTS[boost][1]


def legend_text() -> Text:
    text = Text("Reach: + adjacent  X diagonal  ^v<> arrows  - row  | column  * corners  Y Yang")
    text.append("\nBoost:")
    for (letter, style), name in zip(_BOOSTS, BOOST_NAMES, strict=True):
        text.append(f" {letter} {name} ", style)
    text.append("\nOther: o plain  Z Excogia  z loose Yin  P flag  ### locked  . empty")
    text.stylize("dim")
    return text
