"""TUO's searches, as runs of the shared algorithms."""

import math
from dataclasses import dataclass, replace

from minmaxer.files.errors import InputError
from minmaxer.files.messages import OptionName
from minmaxer.files.numbers import whole_number
from minmaxer.games.tyrant.command import DEFAULTS, tuo_annealing
from minmaxer.games.tyrant.options import OptimizeOptions
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.setting import Setting
from minmaxer.games.tyrant.tuo.search_words import Tuning
from minmaxer.games.tyrant.tuo.words import Operation, Request
from minmaxer.run.config import SearchConfig, config_for
from minmaxer.run.defaults import Method

_BEAM_PATIENCE = 500  # decks' worth of iterations without a gain
# The others go on until no deck wins. After 50 close wins, a lucky one is ten times rarer.
_ENDED_BY_A_COUNT, _CAUTION = ("optimize", "anneal", "genetic"), 0.02
_USUAL_POOL, _USUAL_BEAM = 20, 5


@dataclass(frozen=True)
class Stage:
    """One search. It is planned before any starts, so that a wrong word costs no time."""

    options: OptimizeOptions
    config: SearchConfig
    is_last: bool  # of its operation

    def applied_to(self, setting: Setting) -> Setting:
        matchup = setting.matchup
        if self.options.only == "order" and matchup.player.ordering != terms.EXACT:
            matchup = replace(matchup, player=replace(matchup.player, ordering=terms.ORDERED))
        return replace(setting, matchup=matchup)


def stages_of(operation: Operation, request: Request, enemies: int, seed: int) -> list[Stage]:
    """An operation's searches. Only `climbex` has several, with ever more iterations."""
    name, tuning = operation.name, request.tuning
    ladder = list(operation.iterations[:1]) or [0]
    while name == "climbex" and ladder[-1] < operation.iterations[1]:
        ladder.append(min(tuning.iter_mul * ladder[-1], operation.iterations[1]))
    options = replace(
        request.search,
        seed=seed,
        classic=name == "anneal",
        patience=_BEAM_PATIENCE * ladder[0] * enemies if name == "beam" else None,
        confidence=request.confidence,
        least_gain=tuning.mis,
        caution=0 if name in _ENDED_BY_A_COUNT else _CAUTION,
    )
    if name == "reorder":
        options = replace(options, only="order")
    if name == "climb_forts":
        if not options.forts or options.fort_pool is None:
            raise InputError("climb_forts chooses among fortresses. Give yf and yfpool.")
        options = replace(options, only="forts", choose_forts=options.fort_pool)

    method = _method(operation, tuning)
    config = config_for(replace(DEFAULTS, auto=method, classic=method), options)
    if tuning.timeout:
        config = replace(config, time=3600 * tuning.timeout / len(ladder))
    return [Stage(replace(options, iterations=x), config, x == ladder[-1]) for x in ladder]


def _method(operation: Operation, tuning: Tuning) -> Method:
    settings: dict[str, object]
    if operation.name == "optimize":
        return DEFAULTS.auto
    if operation.name == "anneal":
        return tuo_annealing(*operation.schedule)
    if operation.name == "genetic":
        size = tuning.genetic_pool or tuning.size or tuning.beam_size or _USUAL_POOL
        whole_number(OptionName("genetic_pool"), size, 3, 10_000)
        keep, cross, mutate = shares = tuning.genetic_opts or (1, 1, 1)
        if not (keep and cross + mutate):
            raise InputError("genetic-opts must keep some decks, and replace some.")
        settings = {"population": size, "generations": tuning.genetic_gen, "mutation": 0}
        settings |= {"selection": "truncation", "truncation": keep / sum(shares)}
        settings |= {"elite": int(size * keep / sum(shares)), "crossover": cross / (cross + mutate)}
        return Method("genetic", settings, math.inf)
    if operation.name == "beam":
        size = tuning.beam_size or tuning.size or tuning.genetic_pool or _USUAL_BEAM
        whole_number(OptionName("beam_size"), size, 1, 1000)
        settings = {"scouts": size, "sites": size, "elite": 1, "radius": 1}
        return Method("bees", {**settings, "elite_recruits": 50, "recruits": 10}, math.inf)
    return Method("climb", time=math.inf)
