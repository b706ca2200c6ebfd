"""The algorithms' names and parameters. Imports nothing heavy, because `--help` shows them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

from minmaxer.files.errors import InputError, choose
from minmaxer.files.numbers import Quantity, real_number, whole_number

UNLIMITED = 2**62
MOST_CHALLENGERS = 4096
_LARGEST_POPULATION = 100_000


class Selection(IntEnum):
    """How a genetic algorithm picks its parents."""

    ROULETTE = 0
    TOURNAMENT = 1
    TRUNCATION = 2
    UNIFORM = 3


class Replacement(IntEnum):
    """How a generation's children take their places."""

    GENERATIONAL = 0
    CULL = 1


class Flight(IntEnum):
    """How many mutations a bee makes: any number within its site's radius, or just that many."""

    WITHIN = 0
    EXACTLY = 1


class Barren(IntEnum):
    """Which cycles without a gain count against a site: those in a row, or all."""

    RUNNING = 0
    TOTAL = 1


@dataclass(frozen=True)
class Parameter:
    """A setting of an algorithm. Its default also gives its type: whole, real or a choice."""

    name: str
    default: float
    help: str
    low: float = 0
    high: float = UNLIMITED
    alias: str = ""  # another name that it may be set by

    def read(self, value: object) -> float:
        if isinstance(self.default, IntEnum):
            choices = {each.name.lower(): each for each in type(self.default)}
            numbered = {str(int(each)): each for each in choices.values()}
            if self.alias and str(value) in numbered:  # as an original tool numbers them
                return numbered[str(value)]
            return choices[choose(self.name, value, choices)]
        if self.high == UNLIMITED and value == shown(UNLIMITED):
            return UNLIMITED
        if isinstance(self.default, int):
            return whole_number(self.name, value, int(self.low), int(self.high))
        quantity = Quantity.POINTS if self.name.endswith("_percent") else Quantity.DECIMAL
        return real_number(self.name, value, self.low, self.high, quantity)


def shown(value: float) -> float | str:
    """A setting as users write it."""
    if isinstance(value, IntEnum):
        return value.name.lower()
    return "unlimited" if value == UNLIMITED else value


ALGORITHMS: Mapping[str, tuple[Parameter, ...]] = {
    "anneal": (
        Parameter("hot", 0.0, "first temperature, in score units; 0 measures it", high=1e300),
        Parameter("cold", 0.0, "last temperature; 0 measures it", high=1e300),
        Parameter("steps", 0, "moves of a replica in one cooling; 0 fits them to the budget"),
        Parameter("reheats", 3, "reheats between two restarts"),
        Parameter("kicks", 0, "short, cool reheats after those, each following a large change"),
        Parameter(
            "population", 1, "replicas that cool together, of which the better multiply", 1, 1000
        ),
        Parameter("replays", 0.6, "share of moves that repeat recent near misses", 0, 0.9),
        Parameter("cooling", 0.0, "above 0, one run from hot to cold, by this share a move", 0, 1),
    ),
    "climb": (Parameter("restarts", 0, "further climbs, from random builds"),),
    "compound": (
        Parameter("mutations", 2.0, "mean number of mutations in a step", 1, 1000),
        Parameter("patience", 25_000, "steps without a gain that end a climb", 1),
        Parameter("restarts", UNLIMITED, "further climbs, from random builds"),
    ),
    "genetic": (
        Parameter("population", 200, "builds in a generation", 2, _LARGEST_POPULATION),
        Parameter("generations", UNLIMITED, "generations to breed"),
        Parameter("selection", Selection.TOURNAMENT, "roulette, tournament, truncation or uniform"),
        Parameter("tournament", 3, "members in a tournament", 1, 1000),
        Parameter("truncation", 0.3, "share of the population that breeds under truncation", 0, 1),
        Parameter(
            "crossover", 0.3, "chance that a child has two parents; others are mutants", 0, 1
        ),
        Parameter("mutation", 0.5, "chance that a child of two parents also mutates", 0, 1),
        Parameter("replacement", Replacement.GENERATIONAL, "generational or cull"),
        Parameter("elite", 1, "best members that survive a generational replacement"),
        Parameter("children", 100, "children added before each cull", 1, _LARGEST_POPULATION),
        Parameter("stall", UNLIMITED, "generations without a gain that end a population", 1),
    ),
    "bees": (
        Parameter("scouts", 12, "builds held; those beyond the sites are random", 1, 10_000),
        Parameter("sites", 10, "best builds that get recruits", 1),
        Parameter("elite", 2, "best sites that get more"),
        Parameter("elite_recruits", 200, "recruits for an elite site in a cycle", 1),
        Parameter("recruits", 30, "recruits for another site", 1),
        Parameter("radius", 4, "most mutations that a recruit makes at a new site", 1, 10_000),
        Parameter("shrink", 0.8, "factor on the radius after a cycle without a gain", 0, 1),
        Parameter("abandon", 150, "such cycles after which a site is given up", 1),
        Parameter(
            "barren", Barren.RUNNING, "running: a gain resets that count; total: it does not"
        ),
        Parameter("flight", Flight.WITHIN, "a recruit's mutations: within the radius, or exactly"),
        Parameter("grain", 0, "above 0, only whole multiples of this much of the radius shrink"),
        Parameter("swarm", 0, "radius at which recruits set out from the best build instead"),
    ),
}

# Those that need samples, and so run on noisy games only.
NOISY_ALGORITHMS: Mapping[str, tuple[Parameter, ...]] = {
    "race": (
        Parameter("field", 64, "challengers in a race", 1, MOST_CHALLENGERS),
        Parameter("samples", 0, "of each in the first stage; 0 lets them grow with the run"),
        Parameter("roving", 0.6, "share of the run in which it may look for other peaks", 0, 0.7),
    ),
}

# Pairs of which the first may not exceed the second, less a margin.
_ORDER = {
    "anneal": (("cold", "hot", 0),),
    "genetic": (("elite", "population", 1),),
    "bees": (("sites", "scouts", 0), ("elite", "sites", 0)),
}


def names_of(algorithm: str, parameters: Sequence[Parameter] = ()) -> dict[str, Parameter]:
    """An algorithm's parameters, or a game's own for it, by each name that they may be set by."""
    parameters = parameters or {**ALGORITHMS, **NOISY_ALGORITHMS}[algorithm]
    return {name: each for each in parameters for name in (each.name, each.alias) if name}


def settings_for(
    algorithm: str, *layers: Mapping[str, object], parameters: Sequence[Parameter] = ()
) -> dict[str, float]:
    """The algorithm's defaults, overlaid by each layer in turn, and checked."""
    names = names_of(algorithm, parameters)
    settings = {each.name: each.default for each in names.values()}
    for layer in layers:
        for spelt, value in layer.items():
            parameter = names[choose(f"{algorithm} parameter", spelt, names)]
            settings[parameter.name] = parameter.read(value)
        is_hot_given = any(choose("parameter", x, names) == "hot" for x in layer)
        if algorithm == "anneal" and settings.get("hot") and not is_hot_given:
            settings["hot"] = max(settings["hot"], settings["cold"])
    for small, large, margin in () if parameters else _ORDER.get(algorithm, ()):
        if settings[large] and settings[small] > settings[large] - margin:
            raise InputError(
                f"{small} ({settings[small]}) must be {'below' if margin else 'at most'} "
                f"{large} ({settings[large]}). Set both."
            )
    if settings.get("cooling") and not (settings["hot"] and settings["cold"]):
        raise InputError("cooling needs both hot and cold. Set them too.")
    return settings
