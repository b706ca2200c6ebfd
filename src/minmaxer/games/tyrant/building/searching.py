"""What every deck search needs, and short ones for the commands that make many."""

import math
from dataclasses import dataclass, replace
from functools import partial

from minmaxer.files.errors import InputError
from minmaxer.games.tyrant.building.planning import Planner
from minmaxer.games.tyrant.building.space import Space
from minmaxer.games.tyrant.building.trials import Trials
from minmaxer.games.tyrant.command import DEFAULTS
from minmaxer.games.tyrant.game import DeckGame, starting_lineup
from minmaxer.games.tyrant.model import MODES, Deck, Matchup
from minmaxer.games.tyrant.options import DeckOptions, OptimizeOptions
from minmaxer.games.tyrant.picture.drawing import deck_svg
from minmaxer.games.tyrant.setting import Setting
from minmaxer.games.tyrant.simulation import Budget
from minmaxer.jit import Array
from minmaxer.run.config import config_for
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.options import SearchOptions
from minmaxer.run.parallel_sampling import ParallelSampler
from minmaxer.run.pool import WorkerPool
from minmaxer.run.problem import Problem
from minmaxer.run.runner import Search

_BATTLES_TO_PICK_A_START = 400
_FLEXIBLE_SLOWDOWN = 50


@dataclass(frozen=True)
class Allowance:
    """What one short search may spend, and where."""

    seconds: float  # infinite for no limit
    battles: int | None
    seed: int
    pool: WorkerPool
    interrupt: Interrupt


@dataclass(frozen=True)
class Found:
    """The decks that a short search ended with, best first. None of them has been measured."""

    decks: list[Deck]
    battles: int
    seconds: float


def slowdown_of(matchup: Matchup) -> int:
    return _FLEXIBLE_SLOWDOWN if matchup.is_flexible else 1


def best_start(setting: Setting, options: DeckOptions, planner: Planner) -> Deck:
    decks = [deck for deck, _ in setting.matchup.player.decks]
    if not options.deck:
        decks = [planner.first_guess(decks[0])]
    if options.strict_owned:
        decks = [deck for deck in decks if not planner.lacks(deck)]
        if not decks:
            what = "deck, with its locked cards," if options.lock else "deck"
            cause = f"the starting {what} cannot be built from your cards and fund."
            raise InputError(cause, option="lock" if options.lock else "deck")
    if len(decks) == 1:
        return decks[0]
    battles = _BATTLES_TO_PICK_A_START // slowdown_of(setting.matchup)
    with WorkerPool(1) as pool:
        # With nothing found yet, Ctrl-C is left to end the command.
        budget = Budget(battles, None, 0, pool, Interrupt())
        return max(
            decks, key=lambda x: setting.with_deck(x).simulate(budget).estimates.score().value
        )


def problem_of(game: DeckGame, space: Space, start: Array) -> Problem:
    return Problem(
        game,
        start,
        partial(game.new_work, start),
        game.adopt,
        preview=lambda best, others: deck_svg(space.deck(best).fixed),
    )


def plain_game(space: Space, setting: Setting, pool: WorkerPool) -> DeckGame:
    """With none of TUO's tuning. Making it compiles all that a search needs."""
    return DeckGame(
        space,
        ParallelSampler(Trials(space, setting.matchup, setting.catalogue), pool),
        span=MODES[setting.matchup.mode].top_score,
        samples=0,
        confidence=OptimizeOptions.confidence,
        least_gain=0,
        caution=0,
        learns=True,
        on_improvement=None,
    )


def short_search(
    space: Space, setting: Setting, allowance: Allowance, roving: float | None = None
) -> Found:
    """`roving` is that of the algorithm `race`."""
    options = SearchOptions(
        time=allowance.seconds if allowance.seconds < math.inf else None,
        evaluations=allowance.battles,
        seed=allowance.seed % 2**64,
        set={} if roving is None else {"roving": roving},
    )
    config = replace(config_for(DEFAULTS, options), pool=allowance.pool)
    start, interrupt = starting_lineup(space), allowance.interrupt
    search = Search(problem_of(plain_game(space, setting, allowance.pool), space, start), config)
    outcome = search.run(interrupt, lambda progress: interrupt.poll and interrupt.poll())
    lineups = [outcome.best, *outcome.chains[0].work.finalists]
    different = {space.identity(each): space.deck(each) for each in lineups}
    return Found(list(different.values()), outcome.evaluations, outcome.seconds)
