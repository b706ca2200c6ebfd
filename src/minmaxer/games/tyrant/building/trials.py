"""Plays lineups against the gauntlet on common random numbers."""

import threading
from dataclasses import replace
from typing import Any

import numpy as np

from minmaxer.games.tyrant.building.space import Space
from minmaxer.games.tyrant.formats.catalogue import Catalogue
from minmaxer.games.tyrant.model import Matchup
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.rules.battle import Arena, Series, fight
from minmaxer.games.tyrant.rules.state import DeckRecord
from minmaxer.games.tyrant.simulation import new_arena
from minmaxer.games.tyrant.tables import search_pairings
from minmaxer.jit import Array, Entry, new_record, new_records
from minmaxer.search.chain import GOLDEN

_ROOM = 8192  # battles in one call


class Trials:
    """Samples lineups by their battles, in the way of `NoisyGame.sample`."""

    def __init__(self, space: Space, matchup: Matchup, catalogue: Catalogue) -> None:
        filler = space.units[0] if space.units else space.base.cards[0]
        forts = (*space.base.fortresses, *space.forts[: space.chosen_forts])
        template = replace(space.base, cards=(filler,) * space.most, fortresses=forts)
        matchup = matchup.with_deck(template)
        self._pairings = search_pairings(matchup, space.cards, catalogue)
        self._enemies = new_records(DeckRecord, len(self._pairings))
        self._enemies[:] = [pairing.decks[terms.ENEMY] for pairing in self._pairings]
        self._shares = np.cumsum([weight for _, _, weight in matchup.pairs])[:-1]
        self._lineup_length, self._most = space.fort_places.stop, space.most
        self._own = threading.local()
        self._fighter()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_own": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _own=threading.local())
        self._fighter()

    def __call__(self, lineups: Array, stream: int, first: int, count: int) -> Array:
        """Each value is a battle's points, plus its margin as a small fraction."""
        values = np.empty((len(lineups), count))
        for start in range(0, len(lineups) if count else 0, _ROOM):
            rows = slice(start, start + _ROOM)
            self._play(stream, lineups[rows], first, values[rows])
        return values

    def _play(self, stream: int, lineups: Array, first: int, values: Array) -> None:
        arena, series, play = self._fighter()
        arena.lineups[: len(lineups)] = lineups
        series.seed, series.lineups = np.uint64(stream), len(lineups)
        batch = _ROOM // len(lineups)
        for done in range(0, values.shape[1], batch):
            series.first = first + done
            series.count = count = min(batch, values.shape[1] - done)
            # Steps of the golden ratio give each enemy its share in any stretch of battles.
            numbers = np.arange(first + done, first + done + count, dtype=np.uint64)
            spots = (np.uint64(stream) + numbers * GOLDEN) / 2.0**64
            arena.opponents[:count] = self._shares.searchsorted(spots, side="right")
            play()
            played = arena.values[: count * len(lineups)]
            values[:, done : done + count] = played.reshape(count, len(lineups)).T

    def _fighter(self) -> tuple[Arena, Series, Entry]:
        if not hasattr(self._own, "fighter"):
            arena = new_arena(self._enemies, self._lineup_length, _ROOM)
            self._pairings[0].tables.load(arena.battle)
            arena.battle.decks[:] = self._pairings[0].decks
            arena.battle.decks[terms.PLAYER].slot_count = self._most
            series = new_record(Series)
            self._own.fighter = arena, series, Entry(fight, arena, series)
        fighter: tuple[Arena, Series, Entry] = self._own.fighter
        return fighter
