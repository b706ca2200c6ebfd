"""Sorts the items into characters to branch on, cogs to match, and what cannot move."""

import math

import numpy as np

from minmaxer.games.cogs.model import SLOTS, SQUARE, Kind
from minmaxer.games.cogs.proof.placements import SHAPES, Relaxation
from minmaxer.games.cogs.proof.planes import SUMS
from minmaxer.games.cogs.tables import BONUS, REACH, Tables
from minmaxer.jit import Array, duplicate, new_record


class Items:
    """One search's items, as the proof sees them."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        items = np.arange(tables.item_count)
        kinds, can_move = tables.kind[items], tables.movable[items].astype(bool)
        boosts = (tables.shapes[items] > 0) & tables.boosts[items].any(axis=1)
        # The game has no character that boosts or has a bonus. One that did would count as a cog.
        is_character = (kinds == Kind.CHARACTER) & ~boosts & (tables.exp_bonus[items] == 0)
        is_cog = (kinds != Kind.BLANK) & ~is_character

        self.characters: list[int] = items[is_character & can_move].tolist()
        boosters = items[boosts & can_move]
        self._boosters = boosters[np.argsort(tables.shapes[boosters], kind="stable")]
        self.cogs = np.concatenate([self._boosters, items[is_cog & can_move & ~boosts]])
        self._fixed = items[~can_move]  # an item's number is its slot
        self._fixed_receivers = items[~can_move & ~is_cog]  # characters and flags

        pinned = int(np.sum(kinds[self._fixed] == Kind.CHARACTER))
        as_cogs = int(np.sum(kinds[self.cogs] == Kind.CHARACTER))
        fewest = max(0, tables.fewest_characters - pinned - as_cogs)
        most = min(tables.most_characters - pinned, len(self.characters), tables.slot_count)
        self.counts = range(fewest, most + 1)  # of `characters` that a board may have

        self._holds_cog = (can_move | is_cog)[:SLOTS]
        # Row n has the most that n cogs can yield, lane by lane.
        strongest = np.zeros((SLOTS + 1, 4))
        rates = -np.sort(-tables.rates[items[is_cog]], axis=0)[:SLOTS]
        strongest[1 : len(rates) + 1] = rates
        self._strongest = strongest.cumsum(axis=0)
        self._shared = self._without_characters()

    def relaxation(self, characters: Array) -> Relaxation:
        """For boards with characters of these rates, besides the pinned ones."""
        tables, relaxation = self._tables, duplicate(self._shared)
        relaxation.room = tables.slot_count - len(characters)
        cogs = np.count_nonzero(self._holds_cog) - len(characters)
        receivers = tables.rates[self._fixed_receivers].sum(axis=0)
        all_rates = characters.sum(axis=0) + receivers + self._strongest[cogs]
        self._add_squares(relaxation, tables.yin_boost[0] * all_rates)
        return relaxation

    def boosts_only(self) -> Relaxation:
        """Counts nothing but the characters' rates, and what boosters add to them."""
        relaxation = duplicate(self._shared)
        for array in ("cog_sums", "fixed_sums", "fixed_reach", "cog_reach"):
            getattr(relaxation, array)[:] = 0
        return relaxation

    def highest_sums(self) -> Array:
        """Far too high, but known at once: the strongest items, each with every boost."""
        tables, items = self._tables, np.arange(self._tables.item_count)
        rates = np.sort(tables.rates[items], axis=0)[-SLOTS:].sum(axis=0)
        pieces = np.count_nonzero(tables.piece[items] < len(SQUARE))
        factors = 1 + tables.boosts[items].sum(axis=0) + pieces * tables.yin_boost[0]
        return np.append(rates * factors, np.sort(tables.exp_bonus[items])[-SLOTS:].sum())

    def _without_characters(self) -> Relaxation:
        tables, cogs, fixed = self._tables, self.cogs, self._fixed
        relaxation = new_record(Relaxation)
        shapes = np.arange(SHAPES)[:, None, None]
        reaches = tables.shapes_reaching[:SLOTS, :SLOTS] >> shapes & 1  # by shape, from, to
        others = reaches @ self._holds_cog
        receivers = self._fixed_receivers
        relaxation.others_reached[:] = others.ravel()
        relaxation.fixed_reach[:] = (reaches[:, :, receivers] @ tables.rates[receivers]).reshape(
            -1, 4
        )
        widest = others[:, tables.movable[:SLOTS].astype(bool)].max(axis=1, initial=0)
        at_most = self._strongest[widest]
        relaxation.cog_reach[:] = (self._strongest[: REACH + 1] - at_most[:, None]).reshape(-1, 4)

        count = relaxation.cog_count = len(cogs)
        relaxation.cog_item[:count] = cogs
        relaxation.shape_start[:] = np.searchsorted(
            tables.shapes[self._boosters], np.arange(SHAPES + 1)
        )
        relaxation.boosts[:count] = tables.boosts[cogs]
        given = tables.boosts[cogs] * at_most[tables.shapes[cogs]]
        relaxation.cog_sums[:count, :BONUS] = tables.rates[cogs] + given
        relaxation.cog_sums[:count, BONUS] = tables.exp_bonus[cogs]

        pinned_shapes, pinned_boosts = tables.shapes[fixed], tables.boosts[fixed]
        factors = 1 + reaches[pinned_shapes, fixed].T @ pinned_boosts
        relaxation.fixed_factors[:] = factors
        relaxation.fixed_sums[:BONUS] = (
            tables.rates[fixed].sum(axis=0)
            + (tables.rates[receivers] * (factors[receivers] - 1)).sum(axis=0)
            + (pinned_boosts * self._strongest[others[pinned_shapes, fixed]]).sum(axis=0)
        )
        relaxation.fixed_sums[BONUS] = math.fsum(tables.exp_bonus[fixed])
        return relaxation

    def _add_squares(self, relaxation: Relaxation, gain: Array) -> None:
        """A Yin piece that can be in a square adds `gain` wherever it stands."""
        tables = self._tables
        corners = tables.corners[: tables.corner_count].astype(int)
        squares = corners[:, None] + np.array(SQUARE)
        is_pinned = ~tables.movable[squares].astype(bool)
        relaxation.fixed_sums[:BONUS] += len(np.unique(squares[is_pinned])) * gain

        pieces = [np.flatnonzero(tables.piece[self.cogs] == piece) for piece in range(len(SQUARE))]
        unfinished = is_pinned[~is_pinned.all(axis=1)]
        owned = (len(loose) + unfinished[:, piece].sum() for piece, loose in enumerate(pieces))
        most = min(len(unfinished), *owned)
        for loose in pieces if most else ():
            # Any of them may be in the squares. So each gets the rates of the strongest, and
            # those with the highest bonus get the gain.
            sums = relaxation.cog_sums
            sums[loose, :BONUS] = sums[loose, :BONUS].max(axis=0, initial=0)
            sums[loose[np.argsort(-sums[loose, SUMS - 1], kind="stable")[:most]], :BONUS] += gain
