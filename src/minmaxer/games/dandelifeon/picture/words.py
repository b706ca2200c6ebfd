"""A run in words."""

from collections.abc import Iterator

from minmaxer.files.messages import Words, say
from minmaxer.games.dandelifeon.model import (
    FLOWER,
    MIDDLE,
    SECONDS_A_STEP,
    STORE,
    Layout,
    RuleSet,
    Square,
    Version,
)
from minmaxer.games.dandelifeon.replay import Replay
from minmaxer.report.figures import count, figure

CELLS_A_CRAFT = 3


def ingredients(cells: int, version: Version) -> dict[str, int]:
    """For the whole crafts that one run takes."""
    recipe = {"cactus": 4} if version.minor < 10 else {"cactus": 3, "beetroot": 1}
    crafts = -(-cells // CELLS_A_CRAFT)
    return {name: crafts * each for name, each in (recipe | {"carrot": 1, "potato": 1}).items()}


def offset(square: Square) -> str:
    east, south = (each - MIDDLE for each in square)
    ways = ((east, "west", "east"), (south, "north", "south"))
    return ", ".join(f"{abs(far)} {names[far > 0]}" for far, *names in ways if far)


def blocks_of(layout: Layout, mask: Layout) -> str:
    """Those that the player places. A block that is there already is none of them."""
    blockers = len(layout.blockers - mask.blockers)
    return f"{count(len(layout.cells), 'cell')} and {count(blockers, 'blocker')}"


def outcome(run: Replay, mask: Layout) -> Words:
    parts = blocks_of(run.layout, mask)
    if run.end == "harvest":
        rate = figure(run.mana / (run.steps * SECONDS_A_STEP), 4)
        return f"{run.mana:,} mana on step {run.steps}, from {parts} ({rate} mana a second)."
    if run.end == "extinct":
        return f"No mana from {parts}: no cell is left after step {run.steps}."
    if run.repeats:
        return f"No mana from {parts}: the board repeats itself for ever."
    template = "No mana from {parts} by step {step}. Raise {--max-steps} to play on."
    return say(template, parts=parts, step=run.steps)


def warnings(run: Replay, rules: RuleSet) -> Iterator[str]:
    if FLOWER in run.deleted:
        yield "The harvest would delete the flower, and its mana with it."
    for square in sorted(run.deleted - {FLOWER}):
        yield f"The harvest would delete the blocker {offset(square)} of the flower."
    if run.mana == STORE:
        yield f"The flower holds {STORE:,} mana at most, so it must be empty at the harvest."
    if run.mana and run.steps > rules.best_step and run.steps > rules.oldest_paid:
        yield f"Cells earn nothing more after step {rules.oldest_paid}."
