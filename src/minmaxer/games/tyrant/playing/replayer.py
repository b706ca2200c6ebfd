"""Hands a battle under way to the compiled code, a copy for each thread."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from minmaxer.files.errors import InputError, quoted
from minmaxer.games.tyrant.formats.catalogue import Catalogue
from minmaxer.games.tyrant.model import Matchup
from minmaxer.games.tyrant.playing.corrections import BOARD_OPTIONS, Correction, played_by
from minmaxer.games.tyrant.playing.enemies import Enemy
from minmaxer.games.tyrant.playing.story import Story
from minmaxer.games.tyrant.rollouts import entry
from minmaxer.games.tyrant.rollouts.policy import MOST_FEATURES, WEIGHTS
from minmaxer.games.tyrant.rollouts.records import THE_COMMANDER, Job, Known, Scene, Sighting, Trace
from minmaxer.games.tyrant.rules import skill, terms
from minmaxer.games.tyrant.rules.state import Battle, DeckRecord
from minmaxer.games.tyrant.simulation import new_arena
from minmaxer.games.tyrant.tables import search_pairings
from minmaxer.jit import Array, Entry, new_record, new_records

_TRACED = 2 * 32 * terms.HAND * MOST_FEATURES  # later choices of a long deck teach nothing
_NO_WEIGHTS = np.zeros(WEIGHTS)


@dataclass(frozen=True)
class Pasts:
    """Ways in which the battle may have gone (see `rollouts/pasts.py`)."""

    enemies: Array  # for each, the number of its enemy
    seeds: Array

    def __len__(self) -> int:
        return len(self.enemies)

    def __getitem__(self, rows: Array | slice) -> "Pasts":
        return Pasts(self.enemies[rows], self.seeds[rows])


@dataclass(frozen=True)
class Call:
    """The fields of a `Job`, and the pasts that it is for."""

    task: int
    pasts: Pasts
    seed: int
    until: int
    since: int = 0
    tries: int = 1
    first: int = 0


class Replayer:
    """Replays one story, against any of the decks that the enemy may have."""

    def __init__(
        self,
        matchup: Matchup,
        story: Story,
        enemies: Sequence[Enemy],
        corrections: Sequence[Correction],
        catalogue: Catalogue,
    ) -> None:
        self.story, self.enemies, self.catalogue = story, enemies, catalogue
        decks = tuple((each.deck, each.probability) for each in enemies)
        ordering = terms.RANDOM if matchup.is_flexible else matchup.enemy.ordering
        if any(each.deck not in dict(matchup.enemy.decks) for each in enemies[:1]):
            ordering = terms.RANDOM  # nothing is known of a made-up deck's order
        matchup = replace(matchup, enemy=replace(matchup.enemy, decks=decks, ordering=ordering))
        self._pairings = search_pairings(matchup, story.enemy_played, catalogue)
        self.cards = self._pairings[0].tables.in_play
        self._index = {card.id: index for index, card in enumerate(self.cards)}
        self._chains = np.array(list(map(catalogue.chain_of, self.cards)))
        self._decks = new_records(DeckRecord, len(enemies))
        self._decks[:] = [pairing.decks[terms.ENEMY] for pairing in self._pairings]
        self._known, self._sightings = self._known_record(), self._sighting_records(corrections)
        self.corrected_turns = sorted({each.turn for each in corrections})
        self._own = threading.local()
        self._worker()

    def __call__(self, call: Call, results: Array, weights: Array = _NO_WEIGHTS) -> Battle:
        """Returns this thread's battle, as the last past left it."""
        battle, job, work = self._worker()
        job.task, job.rng, job.tries = call.task, np.uint64(call.seed), call.tries
        job.since, job.until, job.first = call.since, call.until, call.first
        work(call.pasts.enemies, call.pasts.seeds, weights, results)
        return battle

    def _worker(self) -> tuple[Battle, Job, Entry]:
        if not hasattr(self._own, "worker"):
            arena, job = new_arena(self._decks, 0, 0), new_record(Job)
            self._pairings[0].tables.load(arena.battle)
            arena.battle.decks[:] = self._pairings[0].decks
            scene = Scene(
                self._known,
                self._sightings,
                self._chains,
                features=np.zeros((terms.HAND, MOST_FEATURES), np.int64),
                odds=np.zeros(terms.HAND),
                sums=np.zeros((2, terms.HAND)),
                trace=new_records(Trace, _TRACED),
                kept=np.zeros(self.story.turn, np.uint64),
            )
            arrays = (
                np.zeros(0, np.int64),
                np.zeros((0, 0), np.uint64),
                _NO_WEIGHTS,
                np.zeros((0, 0)),
            )
            self._own.worker = arena.battle, job, Entry(entry.work, arena, scene, job, *arrays)
        worker: tuple[Battle, Job, Entry] = self._own.worker
        return worker

    def _known_record(self) -> Known:
        story, known = self.story, new_record(Known)
        for side, cards in enumerate((story.played + story.hand, story.enemy_played)):
            known.cards[side, : len(cards)] = [self._index[card.id] for card in cards]
            known.counts[side] = len(cards)
        known.hand_size = len(story.hand)
        known.choice_count = len(story.choices)
        known.choices[: len(story.choices)] = list(map(story.hand.index, story.choices))
        return known

    def _sighting_records(self, corrections: Sequence[Correction]) -> Array:
        records = new_records(Sighting, len(corrections))
        for record, each in zip(records, corrections, strict=True):
            record.turn, record.side, record.card = each.turn, each.side, self._unit_of(each)
            record.most_alive, record.alive = each.most_alive, len(each.healths)
            record.healths[: len(each.healths)] = each.healths
        return records

    def _unit_of(self, correction: Correction) -> int:
        """It must be a card that can be on that side of the board."""
        if correction.card is None:
            return THE_COMMANDER
        story, side, chain_of = self.story, correction.side, self.catalogue.chain_of
        cards = list(played_by(story, side, correction.turn))
        if side == terms.ENEMY:
            cards = [x for each in self.enemies for x in each.played[: len(cards)]]
        for deck in [each.deck for each in self.enemies] if side == terms.ENEMY else [story.deck]:
            pooled = (x for pool in deck.pools if pool.of_fortresses for x in pool.cards)
            cards += [*replace(deck, cards=()).fixed, *pooled]
        played = [x for x in cards if chain_of(x) == chain_of(correction.card)]
        chains = set(map(chain_of, cards))
        summoned, waiting = set[int](), [x for x, y in enumerate(self._chains) if y in chains]
        while waiting:
            skills = self.cards[waiting.pop()].skills
            ids = {each.card_id for each in skills if each.id == skill.SUMMON}
            more = {self._index[each] for each in ids if each in self._index} - summoned
            summoned |= more
            waiting += more
        for index in sorted(summoned):
            if self._chains[index] == chain_of(correction.card):
                return index
        name, option = quoted(correction.card.name), BOARD_OPTIONS[side]
        if not played:
            whose = ("you have", "the enemy has")[side]
            raise InputError(f"{whose} neither played nor summoned {name}.", option=option)
        copies = len(played) // (len(self.enemies) if side == terms.ENEMY else 1)
        if correction.named > max(1, copies):
            raise InputError(f"{name} is named more often than it was played.", option=option)
        return self._index[played[0].id]
