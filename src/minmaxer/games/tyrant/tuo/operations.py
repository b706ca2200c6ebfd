"""TUO's searches, as runs of the shared algorithms."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from minmaxer.files.errors import InputError
from minmaxer.files.numbers import real_option, whole_option
from minmaxer.games.tyrant.command import DEFAULTS, tuo_annealing
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.setting import Setting
from minmaxer.games.tyrant.tuo.words import Operation
from minmaxer.run.options import Method, Options, options_for

_BEAM_PATIENCE = 500  # decks' worth of iterations without a gain


@dataclass(frozen=True)
class Stage:
    """One search. It is planned before any starts, so that a wrong word costs no time."""

    name: str
    options: Options
    extras: Mapping[str, Any]  # for the setting
    is_last: bool = True  # of its operation

    def applied_to(self, setting: Setting) -> Setting:
        matchup = setting.matchup
        if self.name == "reorder" and matchup.player.ordering != terms.EXACT:
            matchup = replace(matchup, player=replace(matchup.player, ordering=terms.ORDERED))
        return replace(setting, matchup=matchup, options={**setting.options, **self.extras})


def stages_of(operation: Operation, setting: Setting, confidence: float, seed: int) -> list[Stage]:
    name, words = operation.name, setting.options
    least_gain = real_option("mis", words.get("mis", 0), 0)
    extras: dict[str, Any] = {"confidence": confidence, "least_gain": least_gain}
    if name == "reorder":
        extras["only"] = "order"
    if name == "climb_forts":
        if not (words.get("forts") and words.get("fort_pool")):
            raise InputError("climb_forts chooses among fortresses. Give yf and yfpool.")
        extras |= {"only": "forts", "choose_forts": words["fort_pool"]}
    ladder = list(operation.iterations[:1]) or [0]
    factor = whole_option("iter-mul", words.get("iter-mul", 10), 2, 10**6)
    while name == "climbex" and ladder[-1] < operation.iterations[1]:
        ladder.append(min(factor * ladder[-1], operation.iterations[1]))
    method, enemies = _method(operation, words), len(setting.matchup.enemy.decks)
    options = options_for(
        replace(DEFAULTS, auto=method, classic=method),
        classic=name == "anneal",
        target=words.get("target"),
        patience=_BEAM_PATIENCE * ladder[0] * enemies if name == "beam" else None,
        seed=seed,
        threads=words.get("threads"),
    )
    if hours := real_option("timeout", words.get("timeout", 0), 0, 10**5):
        options = replace(options, time=3600 * hours / len(ladder))
    return [Stage(name, options, extras | {"iterations": x}, x == ladder[-1]) for x in ladder]


def _method(operation: Operation, words: Mapping[str, Any]) -> Method:
    settings: dict[str, object]
    if operation.name == "optimize":
        return DEFAULTS.auto
    if operation.name == "anneal":
        return tuo_annealing(*operation.schedule)
    if operation.name == "genetic":
        size = whole_option("genetic-pool", words.get("genetic-pool", 20), 3, 10_000)
        shares = [real_option("genetic-opts", x, 0) for x in words.get("genetic-opts", (1, 1, 1))]
        keep, cross, mutate = shares
        if not (keep and cross + mutate):
            raise InputError("genetic-opts must keep some decks, and replace some.")
        settings = {"population": size, "generations": words.get("genetic-gen", 50), "mutation": 0}
        settings |= {"selection": "truncation", "truncation": keep / sum(shares)}
        settings |= {"elite": int(size * keep / sum(shares)), "crossover": cross / (cross + mutate)}
        return Method("genetic", settings, math.inf)
    if operation.name == "beam":
        size = whole_option("beam-size", words.get("beam-size", 5), 1, 1000)
        settings = {"scouts": size, "sites": size, "elite": 1, "radius": 1}
        return Method("bees", {**settings, "elite_recruits": 50, "recruits": 10}, math.inf)
    return Method("climb", time=math.inf)
