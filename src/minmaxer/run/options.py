"""The search options that every game shares, checked."""

import math
import os
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from minmaxer.files.errors import InputError, choose
from minmaxer.files.numbers import real_option, whole_option
from minmaxer.search.catalog import ALGORITHMS, NOISY_ALGORITHMS, UNLIMITED, Parameter, settings_for

if TYPE_CHECKING:
    from minmaxer.run.crews import Crew

MOST_CHAINS = 1024
_LARGEST_SEED = 2**64 - 1
_LONGEST_TIME = 10**9


@dataclass(frozen=True)
class Method:
    """An algorithm, and those of its settings that differ from the catalog's."""

    algorithm: str
    settings: Mapping[str, object] = field(default_factory=dict)
    time: float | None = None  # in place of the game's, for a method that ends by itself
    # An original tool's form of the algorithm: a module of `search`, and all of its parameters.
    # Those that the module does not know are the game's, and go to `Problem.tuned`.
    variant: str = ""
    parameters: tuple[Parameter, ...] = ()


# Settings that suit a noisy game, where one comparison takes hundreds of evaluations.
NOISY_METHODS = (
    Method("anneal", {"hot": 1, "cold": 0.1, "steps": 1000}),
    Method("compound", {"mutations": 1.5, "patience": 1000}),
    Method("genetic", {"population": 20, "elite": 5}),
    Method(
        "bees",
        {"scouts": 4, "sites": 3, "elite": 1, "elite_recruits": 30, "recruits": 5}
        | {"radius": 2, "abandon": 20},
    ),
)


@dataclass(frozen=True)
class Defaults:
    """What a game does unless told otherwise."""

    time: float
    auto: Method
    classic: Method
    others: tuple[Method, ...] = ()  # settings that suit the game, for the other algorithms
    # A `NoisyGame`. All threads take samples for one chain, which then need not split its budget.
    noisy: bool = False
    plain: bool = False  # its scorer is not compiled, so only processes can use several cores

    @property
    def algorithms(self) -> Mapping[str, tuple[Parameter, ...]]:
        return {**NOISY_ALGORITHMS, **ALGORITHMS} if self.noisy else ALGORITHMS

    def method(self, algorithm: str) -> Method:
        tuned = (each for each in (self.auto, *self.others) if each.algorithm == algorithm)
        return next(tuned, Method(algorithm))


@dataclass(frozen=True)
class Options:
    algorithm: str
    settings: Mapping[str, float]
    classic: bool
    time: float  # infinite for no limit, like `target`
    evaluations: int  # UNLIMITED for no limit, like `patience`
    patience: int
    target: float
    seed: int
    chains: int
    threads: int
    variant: str = ""
    is_default: bool = False  # no budget, target or settings were given
    crew: "Crew | None" = None  # does the work, in place of the threads

    @property
    def module(self) -> str:
        return self.variant or self.algorithm


def options_for(
    defaults: Defaults,
    *,
    time: object = None,
    evaluations: object = None,
    patience: object = None,
    target: object = None,
    algorithm: object = "auto",
    classic: bool = False,
    settings: Mapping[str, object] | None = None,
    seed: object = None,
    chains: object = None,
    threads: object = None,
    crew: "Crew | None" = None,
) -> Options:
    method = method_for(defaults, algorithm, classic)
    layers = method.settings, settings or {}
    chosen = settings_for(method.algorithm, *layers, parameters=method.parameters)
    wishes = (time, evaluations, patience, target, settings or None, classic or None)
    seconds = (method.time or defaults.time) if evaluations is None else math.inf
    if time is not None:
        seconds = real_option("--time", time, 0, _LONGEST_TIME)
        if seconds == 0:
            raise InputError("--time must be above 0.")
    thread_count = threads_for(threads)
    # The original tools run one search, and that is what their parameters describe.
    usual = (
        1 if classic or defaults.noisy else min(crew.slots if crew else thread_count, MOST_CHAINS)
    )
    chain_count = _whole("--chains", chains, usual, 1, MOST_CHAINS)
    return Options(
        algorithm=method.algorithm,
        settings=chosen,
        classic=bool(classic),
        time=seconds,
        evaluations=_whole("--evaluations", evaluations, UNLIMITED, 1, UNLIMITED),
        patience=_whole("--patience", patience, UNLIMITED, 1, UNLIMITED),
        target=math.inf if target is None else real_option("--target", target),
        seed=seed_for(seed),
        chains=chain_count,
        threads=thread_count if defaults.noisy else min(thread_count, chain_count),
        variant=method.variant,
        is_default=all(wish is None for wish in wishes),
        crew=crew,
    )


def threads_for(threads: object) -> int:
    return _whole("--threads", threads, min(_cores(), MOST_CHAINS), 1, MOST_CHAINS)


def seed_for(seed: object) -> int:
    return _whole("--seed", seed, secrets.randbits(32), 0, _LARGEST_SEED)


def method_for(defaults: Defaults, algorithm: object, classic: bool) -> Method:
    name = choose("algorithm", algorithm, ("auto", *defaults.algorithms))
    method = defaults.classic if classic else defaults.auto
    if name in ("auto", method.algorithm):
        return method
    if classic:
        raise InputError(f"--classic is {method.algorithm}; it cannot go with --algorithm {name}.")
    return defaults.method(name)


def _whole(name: str, value: object, default: int, low: int, high: int) -> int:
    return default if value is None else whole_option(name, value, low, high)


def _cores() -> int:
    """Those that this process may use, where the system can tell."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
