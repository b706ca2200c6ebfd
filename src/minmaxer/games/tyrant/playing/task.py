"""From a player's account of a battle to the card to play."""

import math
from collections import defaultdict
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from minmaxer.files.errors import InputError
from minmaxer.files.messages import Words, either, say
from minmaxer.games.tasks import Answer, ScoreTask
from minmaxer.games.tyrant.model import MODES, name_of
from minmaxer.games.tyrant.options import NEXT_SECONDS, NextOptions
from minmaxer.games.tyrant.picture.next_report import next_report
from minmaxer.games.tyrant.playing.boards import Standing, likely_board
from minmaxer.games.tyrant.playing.choices import choices_of, with_look_ahead
from minmaxer.games.tyrant.playing.choosing import Chooser
from minmaxer.games.tyrant.playing.corrections import read_corrections
from minmaxer.games.tyrant.playing.enemies import UNLISTED, possible_enemies
from minmaxer.games.tyrant.playing.filtering import posterior_of
from minmaxer.games.tyrant.playing.replayer import Replayer
from minmaxer.games.tyrant.playing.story import Story, read_story
from minmaxer.games.tyrant.playing.thinking import Thinking
from minmaxer.games.tyrant.playing.thoughts import Thoughts
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.setting import Setting, read_setting
from minmaxer.games.tyrant.task import check_sizes
from minmaxer.report.figures import count
from minmaxer.run.interrupts import deferred_interrupt
from minmaxer.run.options import seed_or_fresh, threads_or_cores
from minmaxer.run.pool import WorkerPool
from minmaxer.run.progress import OnProgress

_LOOKS = 100  # at pasts, for the likely board


def setting_of(options: NextOptions) -> Setting:
    """The hand is part of the story. To a matchup it would be the top of the deck."""
    return read_setting(replace(options, hand=None))


def open_next(options: NextOptions) -> "NextCard":
    task = NextCard(setting_of(options), options)
    if not task.story.hand and task.story.undrawn:
        raise InputError(say("give the cards in your hand with {--hand}."))
    if not task.story.hand:
        raise InputError("you have played all your cards.", option="played")
    return task


class NextCard(ScoreTask):
    """The task of `tyrant next`."""

    def __init__(self, setting: Setting, options: NextOptions) -> None:
        self.setting, self._options, catalogue = setting, options, setting.catalogue
        check_sizes(setting, options)
        self.story = story = read_story(setting, options)
        self._seed = seed_or_fresh(options.seed)
        corrections = read_corrections((options.board, options.enemy_board), story, catalogue)
        rng = np.random.default_rng([self._seed, 0])
        enemies = possible_enemies(setting.matchup.enemy, story, catalogue, rng)
        self._replayer = Replayer(setting.matchup, story, enemies, corrections, catalogue)

    def score(self, on_progress: OnProgress) -> Answer:
        thoughts, matchup = self.think(on_progress), self.setting.matchup
        written, best, board = self.setting.catalogue.written, thoughts.choices[0], thoughts.board
        details = {
            "choices": [
                {
                    "card": written(each.card),
                    "score": each.score.value,
                    "error": each.score.error,
                    "interval": [each.score.low, each.score.high],
                    "win": each.win,
                    "behind": each.behind.value,
                    "behind_error": each.behind.error,
                }
                for each in thoughts.choices
            ],
            "enemies": [{"enemy": name, "probability": x} for name, x in thoughts.enemies],
            "board": list(map(self._unit, board.sides[terms.PLAYER])),
            "enemy_board": list(map(self._unit, board.sides[terms.ENEMY])),
            "board_probability": board.probability,
            "turn": self.story.turn,
            "mode": matchup.mode,
            "seed": self._seed,
            "battles": thoughts.rollouts,
            "seconds": round(thoughts.seconds, 6),
            "notes": list(map(str, thoughts.notes)),
        }
        report = partial(next_report, thoughts, matchup.mode, self.story.turn, self._seed)
        solution = {"card": written(best.card)}
        return Answer(
            best.score.value, solution, details, report, best.score.error, thoughts.interrupted
        )

    def think(self, on_progress: OnProgress) -> Thoughts:
        options, replayer, story = self._options, self._replayer, self.story
        seconds = options.time or (math.inf if options.evaluations else NEXT_SECONDS)
        budget = seconds, options.evaluations or math.inf, np.random.default_rng([self._seed, 1])
        with WorkerPool(threads_or_cores(options.threads)) as pool, deferred_interrupt() as stop:
            thinking = Thinking(*budget, pool, stop, on_progress)
            posterior = posterior_of(replayer, thinking)
            board = likely_board(replayer, posterior, thinking.rng, thinking.scaled(_LOOKS, 10))
            chooser, choices = Chooser(replayer, posterior, thinking), []
            if story.hand:
                thinking.begin_rollouts()
                chooser.learn()
                mode = MODES[self.setting.matchup.mode]
                choices = choices_of(story.choices, chooser.weigh(), mode)
                choices = with_look_ahead(choices, chooser.look_ahead(choices[0].card), mode)
        shares = defaultdict[str, float](float)
        for enemy, share in zip(replayer.enemies, chooser.enemy_probabilities(), strict=True):
            shares[name_of(enemy.deck)] += share
        total = math.fsum(shares.values())
        enemies = sorted(
            ((x, float(y / total)) for x, y in shares.items() if y), key=lambda x: -x[1]
        )
        notes = [*self._notes(story, posterior.unmatched), *self.setting.warnings]
        spent = thinking.rollouts, thinking.seconds, stop.requested
        return Thoughts(choices, enemies, board, notes, *spent)

    def _notes(self, story: Story, unmatched: list[int]) -> list[Words]:
        notes: list[Words] = []
        if unmatched:
            turns = f"turn{'s' if len(unmatched) > 1 else ''} {', '.join(map(str, unmatched))}"
            notes.append(
                f"No position that was tried agrees with the board that you gave for {turns}, so "
                "the nearest were changed to agree. Check what you entered, and if that is right, "
                "the cards' levels, the effects and the fortresses."
            )
        if self._replayer.enemies[0].deck.name == UNLISTED:
            notes.append(
                "No deck of the gauntlet fits what the enemy has shown, so its unseen cards are "
                "filled in from the gauntlet's cards."
            )
        looks = {each.deck.commander.id for each in self._replayer.enemies}
        if len(looks) > 1:
            notes.append(
                either(
                    "The enemy may have any of {some}. Name it with {--enemy-commander}.",
                    "The enemy may have any of {some}. Choose the one that you see.",
                    some=count(len(looks), "commander"),
                )
            )
        if 0 < len(story.hand) < terms.HAND and story.undrawn:
            held = count(len(story.hand), "card")
            notes.append(f"You gave {held} of your hand. The rest of it is left to chance.")
        if self.setting.matchup.is_flexible:
            notes.append("The enemy is taken to play at random, and not to look ahead.")
        return notes

    def _unit(self, unit: Standing) -> dict[str, Any]:
        return {
            "card": self.setting.catalogue.written(unit.card),
            "health": unit.health,
            "health_range": list(unit.health_range),
            "attack": unit.attack,
            "delay": unit.delay,
        }
