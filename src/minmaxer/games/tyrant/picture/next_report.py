"""What is said about the card to play."""

from collections.abc import Sequence

from minmaxer.files.messages import printable
from minmaxer.games.tyrant.model import MODES
from minmaxer.games.tyrant.picture.board_drawing import board_svg, board_text
from minmaxer.games.tyrant.playing.choices import Choice
from minmaxer.games.tyrant.playing.thoughts import Thoughts
from minmaxer.games.tyrant.rules import terms
from minmaxer.report.content import Block, Gallery, Picture, Report, Table
from minmaxer.report.figures import count

_MEASURES = {terms.BY_WINS: "chance to win", terms.BY_DEFENSE: "chance not to lose"}
_SLIGHT = 0.3  # points, by which two cards are as good
_MOST_LISTED = 8


def next_report(thoughts: Thoughts, mode: str, turn: int, seed: int) -> Report:
    rows = [
        (printable(x.card.name), worth_words(x.score.value, mode), interval_words(x), gap_words(x))
        for x in thoughts.choices
    ]
    header = ("Card", measure_of(mode).capitalize(), "95% sure", "Against the best")
    caption = "If you go on to play as advised."
    blocks: list[Block] = [Table("Your hand", header, rows, caption, figures=True)]
    if len(thoughts.enemies) > 1:
        rows_of_decks = [(name, f"{share:.1%}") for name, share in thoughts.enemies]
        table = Table(
            "The enemy's deck",
            ("Deck", "Probability"),
            rows_of_decks,
            figures=True,
            terminal_rows=_MOST_LISTED,
        )
        blocks.append(table)
    board = thoughts.board
    title = f"The likely board ({board.probability:.0%} sure of who is alive)"
    blocks.append(Gallery([Picture(title, board_svg(board), board_text(board))]))
    footer = (
        f"Turn {turn}: {count(thoughts.rollouts, 'trial battle')} in {thoughts.seconds:.1f} s, "
        f"seed {seed}.{' Stopped early.' if thoughts.interrupted else ''}"
    )
    headline = headline_of(thoughts.choices, mode)
    return Report("Tyrant Unleashed", headline, blocks, thoughts.notes, footer)


def measure_of(mode: str) -> str:
    return _MEASURES.get(MODES[mode].scoring, "points")


def worth_words(score: float, mode: str) -> str:
    return f"{score:.1f}%" if MODES[mode].scoring in _MEASURES else f"{score:.1f}"


def interval_words(choice: Choice) -> str:
    return f"{choice.score.low:.1f} to {choice.score.high:.1f}"


def gap_words(choice: Choice, only_ties: bool = False) -> str:
    if choice.behind.value == 0:
        return ""
    if _is_tied(choice):
        return "about as good"
    return "" if only_ties else f"{-choice.behind.value:.1f}"


def headline_of(choices: Sequence[Choice], mode: str) -> str:
    best, *others = choices
    worth = f"{worth_words(best.score.value, mode)} {measure_of(mode)}"
    if MODES[mode].scoring not in _MEASURES:
        worth += f", and about {best.win:.0%} to win"
    elif best.score.value == 0:
        told = f"Every trial battle was lost. {best.card.name} does the most before the end."
        return printable(told)
    told = f"Play {best.card.name}: {worth}."
    if tied := [each.card.name for each in others if _is_tied(each)]:
        told += f" {' and '.join(tied)} {'are' if len(tied) > 1 else 'is'} about as good."
    return printable(told)


def _is_tied(choice: Choice) -> bool:
    return choice.behind.value < _SLIGHT or choice.behind.low <= 0
