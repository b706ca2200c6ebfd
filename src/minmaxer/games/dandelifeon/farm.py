"""A farm plays one layout again and again, so its worth is mana a second."""

from dataclasses import dataclass

from minmaxer.games.dandelifeon.model import SECONDS_A_STEP


@dataclass(frozen=True)
class Farm:
    """The time that a player's machinery takes between two runs."""

    cell_seconds: float  # to place each cell
    restart_seconds: float

    def seconds(self, cells: int, steps: int) -> float:
        """From one harvest to the next."""
        return steps * SECONDS_A_STEP + cells * self.cell_seconds + self.restart_seconds

    def rate(self, mana: int, cells: int, steps: int) -> float:
        return mana / self.seconds(cells, steps) if mana else 0.0
