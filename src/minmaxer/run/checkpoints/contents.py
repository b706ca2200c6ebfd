"""What a checkpoint holds. All but the raw state is in the game's terms, so that it lasts."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct

from minmaxer.jit import Array
from minmaxer.run.config import Groundwork, SearchConfig
from minmaxer.search.catalog import UNLIMITED, shown

FORMAT = 2  # of one search
BATCH_FORMAT = 3  # of work that keeps its own account: a roster, or an exhaustive search

Solution: TypeAlias = dict[str, Any]  # a build as `SearchTask.solution_of` writes it
_Count: TypeAlias = Annotated[int, Meta(ge=0, le=UNLIMITED)]


class Recipe(Struct, frozen=True):
    """The command that started the search, less the options that `StoredSearch` has."""

    game: str
    inputs: list[Any]
    example: bool
    options: dict[str, Any]  # the game's own that were given
    threads: Any  # as asked for; by default, a resumed run takes the cores that it finds
    checkpoint_every: float


class StoredSearch(Struct, frozen=True):
    """A `SearchConfig`, with every default filled in so that a later one changes nothing."""

    algorithm: str
    classic: bool
    parameters: dict[str, Any]
    time: float | None  # None for no limit, like the next three
    evaluations: int | None
    patience: int | None
    target: float | None
    seed: int
    chains: int
    is_default: bool
    repeats: bool = False
    groundwork: Groundwork = Groundwork()

    @classmethod
    def of(cls, config: SearchConfig) -> "StoredSearch":
        return cls(
            algorithm=config.algorithm,
            classic=config.classic,
            parameters={name: shown(value) for name, value in config.settings.items()},
            time=None if config.time == math.inf else config.time,
            evaluations=count_or_none(config.evaluations),
            patience=count_or_none(config.patience),
            target=None if config.target == math.inf else config.sign * config.target,
            seed=config.seed,
            chains=config.chains,
            is_default=config.is_default,
            repeats=config.repeats,
            groundwork=config.groundwork,
        )


class StoredChain(Struct, frozen=True):
    """How far one chain had come."""

    evaluations: _Count
    budget: _Count | None  # its share of all evaluations
    last_gain: _Count
    has_ended: bool  # by its algorithm's own rule
    builds: list[Solution]  # its best first, then any others that the answer draws on


class Header(Struct, frozen=True):
    """The member `checkpoint.json`."""

    format: int
    recipe: Recipe
    search: StoredSearch
    is_finished: bool
    seconds: float
    # Seconds, and the best score from then on, negated if lower is better.
    history: list[tuple[float, float]]
    chains: list[StoredChain]
    answered: list[Solution]  # builds from which an answer has been given
    files: list[str]  # what the readers asked for; the nth is the member `inputs/n`
    fingerprint: str | None  # of the program that wrote the raw state


@dataclass(frozen=True)
class Checkpoint:
    """A checkpoint of any format, read."""

    header: Header
    inputs: Mapping[str, bytes]  # by the names in `Header.files`
    raw_state: bytes | None = None
    # Format 1 has no solutions, but only each chain's arrays. The game reads the builds in them.
    format_1_chains: list[Mapping[str, Array]] = field(default_factory=list)


class BatchHeader(Struct, frozen=True):
    """The member `checkpoint.json` of a batch."""

    format: int
    command: str
    recipe: Recipe
    is_finished: bool
    progress: dict[str, Any]  # the game's own account of it
    files: list[str]


@dataclass(frozen=True)
class BatchCheckpoint:
    """A batch's checkpoint, read."""

    header: BatchHeader
    inputs: Mapping[str, bytes]


def count_or_none(count: int) -> int | None:
    return None if count == UNLIMITED else int(count)
