"""A run in words."""

import math
from collections.abc import Iterator

from minmaxer.files.messages import Words, either, say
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
from minmaxer.games.dandelifeon.setting import Setting
from minmaxer.report.figures import count, figure

CELLS_A_CRAFT = 3
_HOUR = 3600  # seconds


def ingredients(cells: int, version: Version) -> dict[str, int]:
    """For the whole crafts that one run takes."""
    recipe = {"cactus": 4} if version.minor < 10 else {"cactus": 3, "beetroot": 1}
    crafts = -(-cells // CELLS_A_CRAFT)
    return {name: crafts * each for name, each in (recipe | {"carrot": 1, "potato": 1}).items()}


def crops_an_hour(run: Replay, setting: Setting) -> dict[str, float]:
    """For a farm, in which the cell blocks left over from one run serve the next."""
    cells = len(run.layout.cells)
    seconds = setting.farm.seconds(cells, run.steps) if setting.farm else math.inf
    crafts = cells / CELLS_A_CRAFT * _HOUR / seconds
    return {name: crafts * x for name, x in ingredients(CELLS_A_CRAFT, setting.version).items()}


def score_in_words(score: float, setting: Setting) -> str:
    return f"{score:,.1f} mana a second" if setting.farm else f"{score:,.0f} mana"


def offset(square: Square) -> str:
    east, south = (each - MIDDLE for each in square)
    ways = ((east, "west", "east"), (south, "north", "south"))
    return ", ".join(f"{abs(far)} {names[far > 0]}" for far, *names in ways if far)


def blocks_of(layout: Layout, mask: Layout) -> str:
    """Those that the player places. A block that is there already is none of them."""
    blockers = len(layout.blockers - mask.blockers)
    return f"{count(len(layout.cells), 'cell')} and {count(blockers, 'blocker')}"


def outcome(run: Replay, setting: Setting) -> Words:
    parts = blocks_of(run.layout, setting.limits.mask)
    if run.mana and setting.farm:
        rate = score_in_words(setting.score(run), setting)
        return f"{rate} as a farm: {run.mana:,} mana on step {run.steps}, from {parts}."
    if run.end == "harvest":
        rate = figure(run.mana / (run.steps * SECONDS_A_STEP), 4)
        return f"{run.mana:,} mana on step {run.steps}, from {parts} ({rate} mana a second)."
    if run.end == "extinct":
        return f"No mana from {parts}: no cell is left after step {run.steps}."
    if run.repeats:
        return f"No mana from {parts}: the board repeats itself for ever."
    template = "No mana from {parts} by step {step}. Raise {--max-steps} to play on."
    return say(template, parts=parts, step=run.steps)


def warnings(run: Replay, rules: RuleSet) -> Iterator[Words]:
    if FLOWER in run.deleted:
        yield "The harvest would delete the flower, and its mana with it."
    for square in sorted(run.deleted - {FLOWER}):
        yield f"The harvest would delete the blocker {offset(square)} of the flower."
    if run.mana == STORE:
        yield f"The flower holds {STORE:,} mana at most, so it must be empty at the harvest."
    if run.mana and run.steps > rules.best_step and run.steps > rules.oldest_paid:
        yield f"Cells earn nothing more after step {rules.oldest_paid}."
    if run.mana and rules.reads_border and run.step_at_edge is not None:
        yield either(
            "{told} If you have one there, search with {--avoid-edge}.",
            "{told} If you have one there, tick {--avoid-edge} and search again.",
            told=f"Cells reach the edge on step {run.step_at_edge}, where the cells of a second "
            "Dandelifeon, 25 blocks away, would disturb them.",
        )
