"""A search's configuration: the user's options, with every default filled in."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from msgspec import Struct

from minmaxer.files.errors import InputError, about, choose
from minmaxer.files.messages import say
from minmaxer.run.defaults import Defaults, Method
from minmaxer.run.options import MOST_CHAINS, SearchOptions, seed_or_fresh, threads_or_cores
from minmaxer.run.pool import WorkerPool
from minmaxer.run.workers import Workers
from minmaxer.search.catalog import UNLIMITED, settings_for


class Groundwork(Struct, frozen=True):
    """What a game's own searches found before the main one, and what they spent."""

    found: dict[str, Any] | None = None  # as JSON can hold it
    evaluations: int = 0
    seconds: float = 0.0


@dataclass(frozen=True)
class SearchConfig:
    """How to search, until when, and where. All but `pool` and `time` decide what is found."""

    algorithm: str
    settings: Mapping[str, float]
    classic: bool
    time: float  # infinite for no limit, like `target`
    evaluations: int  # UNLIMITED for no limit, like `patience`
    patience: int
    target: float
    seed: int
    chains: int
    pool: WorkerPool
    is_default: bool = False  # no budget, target or settings were given
    sign: int = 1  # see `Defaults`. `target` has been multiplied by it
    repeats: bool = False  # an algorithm that comes to its own end starts again
    is_usual_method: bool = False  # the algorithm is the one that the game would choose
    is_contest: bool = False  # only the score is wanted, to compare it with others
    # `time` and `evaluations` are what this has left of the budget.
    groundwork: Groundwork = field(default_factory=Groundwork)

    def share_of(self, chain: int) -> int:
        """One chain's part of the evaluations."""
        if self.evaluations == UNLIMITED:
            return UNLIMITED
        even, extra = divmod(self.evaluations, self.chains)
        return even + (chain < extra)


def config_for(
    defaults: Defaults,
    options: SearchOptions,
    cluster: Workers | None = None,
    suited: Mapping[str, object] | None = None,
) -> SearchConfig:
    """`suited` are settings of the game's usual algorithm that suit this input better."""
    defaults = defaults_under(defaults, options)
    method = method_for(defaults, options.algorithm, options.classic)
    is_usual_method = method is defaults.auto and not options.classic
    with about("set"):
        layers = method.settings, suited if suited and is_usual_method else {}, options.set
        settings = settings_for(method.algorithm, *layers, parameters=method.parameters)
    usual_time = options.usual_time() or method.time or defaults.time
    target = options.read_score(options.target)
    stops = (options.time, options.evaluations, options.patience, target)

    threads = threads_or_cores(options.threads)
    # The original tools run one search, and that is what their parameters describe.
    if options.classic or defaults.noisy or method.chains:
        chains = options.chains or method.chains or 1
    else:
        chains = options.chains or min(cluster.slots if cluster else threads, MOST_CHAINS)
    return SearchConfig(
        algorithm=method.algorithm,
        settings=settings,
        classic=options.classic,
        time=options.time or (usual_time if options.evaluations is None else math.inf),
        evaluations=options.evaluations or UNLIMITED,
        patience=options.patience or UNLIMITED,
        target=math.inf if target is None else defaults.sign * target,
        seed=seed_or_fresh(options.seed),
        chains=chains,
        pool=WorkerPool(threads if defaults.noisy else min(threads, chains), cluster),
        sign=defaults.sign,
        is_default=all(x is None for x in stops) and not options.set and not options.classic,
        is_usual_method=is_usual_method,
    )


def defaults_under(defaults: Defaults, options: SearchOptions) -> Defaults:
    return replace(defaults, auto=options.usual_method() or defaults.auto)


def method_for(defaults: Defaults, algorithm: str, classic: bool) -> Method:
    with about("algorithm"):
        name = choose("algorithm", algorithm, ("auto", *defaults.algorithms))
    method = defaults.classic if classic else defaults.auto
    if name in ("auto", method.algorithm):
        return method
    if classic:
        template = "{--classic} is {own}; it cannot go with {--algorithm} {name}."
        raise InputError(say(template, own=method.algorithm, name=name))
    return defaults.method(name)
