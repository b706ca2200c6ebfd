"""Plays one true battle a card at a time, and tells the player what they would see of it."""

import numpy as np

from minmaxer.games.tyrant.playing.boards import likely_board
from minmaxer.games.tyrant.playing.enemies import Enemy
from minmaxer.games.tyrant.playing.filtering import Posterior
from minmaxer.games.tyrant.playing.replayer import Call, Pasts, Replayer
from minmaxer.games.tyrant.playing.story import Story
from minmaxer.games.tyrant.rollouts.entry import REPLAY
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.rules.scoring import points_of
from minmaxer.games.tyrant.setting import read_setting
from tests.tasks import score_options


class Referee:
    """The enemy is drawn from its gauntlet, and plays at random."""

    def __init__(self, deck, enemy, dice, **options):
        setting = read_setting(score_options("tyrant", deck, enemy, **options))
        self._matchup, self._catalogue = setting.matchup, setting.catalogue
        self._deck = self._matchup.player.decks[0][0]
        decks, weights = zip(*self._matchup.enemy.decks, strict=True)
        (self.enemy,) = dice.choices(decks, weights)
        self._cards = dice.sample(self._deck.cards, len(self._deck.cards))
        self._enemy_cards = tuple(dice.sample(self.enemy.cards, len(self.enemy.cards)))
        seeds = [dice.getrandbits(64) for _ in range(self._matchup.turn_limit + 2)]
        self._past = Pasts(np.zeros(1, np.int64), np.array([seeds], np.uint64))
        self._played, self._boards, self.points = 0, ([], []), None
        self._look()

    @property
    def hand(self):
        """Empty once the battle has its result."""
        held = self._cards[self._played : self._played + terms.HAND] if self.points is None else []
        return list(map(self._catalogue.written, held))

    def play(self, name):
        place = self._played + self.hand.index(name)
        self._cards.insert(self._played, self._cards.pop(place))
        self._played += 1
        self._look()

    def told(self, with_board):
        """The options of `next`."""
        written, story = self._catalogue.written, self._story()
        options = {
            "hand": self.hand,
            "played": list(map(written, story.played)),
            "enemy_played": list(map(written, self._enemy_cards[: story.enemy_turns])),
            "enemy_commander": written(self.enemy.commander),
        }
        boards = dict(zip(("board", "enemy_board"), map(list, self._boards), strict=True))
        return options | boards if with_board else options

    def _story(self):
        played, rest = tuple(self._cards[: self._played]), tuple(self._cards[self._played :])
        first = self._matchup.first_mover
        return Story(self._deck, played, rest[:1], self._enemy_cards, None, None, first)

    def _look(self):
        story = self._story()
        enemy = Enemy(self.enemy, 1, self._enemy_cards[: story.enemy_turns])
        replayer = Replayer(self._matchup, story, [enemy], [], self._catalogue)
        until = story.turn if story.hand else self._past.seeds.shape[1]
        battle = replayer(Call(REPLAY, self._past, 0, until), np.zeros((1, 1)))
        if battle.over:
            self.points = int(points_of(battle))
            return
        posterior = Posterior(self._past, np.ones(1), [])
        self.board = likely_board(replayer, posterior, np.random.default_rng(0), 1)
        written = self._catalogue.written
        for units, fallen, told in zip(
            self.board.sides, self.board.fallen, self._boards, strict=True
        ):
            entries = [f"{written(unit.card)}={unit.health}" for unit in units]
            entries += [f"{written(card)}=dead" for card in fallen]
            told.append(f"turn {story.turn}: {', '.join(entries)}")
