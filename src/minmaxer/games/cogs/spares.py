"""Which spare cogs no objective could ever need, and which no good board was seen to need."""

from collections.abc import Sequence

import numpy as np

from minmaxer.games.cogs.limits import Limits
from minmaxer.games.cogs.model import Kind, Layout, Workshop


def safe_to_delete(workshop: Workshop, layout: Layout, limits: Limits) -> Sequence[int]:
    """The spares that a boardful of other cogs match or beat on every stat.

    On any board that holds such a cog, one of those others is spare and can take its place. Equal
    cogs beat each other in one direction only, so all that are listed can go together.
    """
    placed, slots = set(layout), len(workshop.open_slots) - limits.fewest_characters
    order = sorted(workshop.indexes_of(Kind.COG), key=lambda index: index not in placed)
    cogs = [workshop.cogs[index] for index in order]
    stats = np.array([(cog.build, cog.flaggy, cog.exp_bonus, *cog.boosts) for cog in cogs]).T
    shapes = np.array([cog.shape for cog in cogs])
    earlier = np.arange(len(cogs))

    def betters(rank: int) -> int:
        own = stats[:, [rank]]
        as_good = (stats >= own).all(axis=0) & ((stats > own).any(axis=0) | (earlier < rank))
        if any(cogs[rank].boosts):
            as_good &= shapes == shapes[rank]
        return int(as_good.sum())

    return sorted(
        index
        for rank, (index, cog) in enumerate(zip(order, cogs, strict=True))
        if index not in placed and cog.yin is None and not cog.doubtful
        if betters(rank) >= max(1, slots)
    )


def unused_spares(
    workshop: Workshop, layouts: Sequence[Layout], deletable: Sequence[int]
) -> Sequence[int]:
    """The other cogs that are on none of these boards. A Yin piece may yet complete a square."""
    known = set(deletable).union(*layouts)
    return [
        index
        for index in workshop.indexes_of(Kind.COG)
        if index not in known
        if workshop.cogs[index].yin is None and not workshop.cogs[index].doubtful
    ]
