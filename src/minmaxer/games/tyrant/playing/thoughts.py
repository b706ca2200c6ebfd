"""All that was worked out about one turn."""

from dataclasses import dataclass

from minmaxer.files.messages import Words
from minmaxer.games.tyrant.playing.boards import Board
from minmaxer.games.tyrant.playing.choices import Choice


@dataclass(frozen=True)
class Thoughts:
    """The advice, and what it rests on."""

    choices: list[Choice]  # none without a hand
    enemies: list[tuple[str, float]]  # by name, the likeliest first
    board: Board
    notes: list[Words]
    rollouts: int
    seconds: float
    interrupted: bool
