"""The options that every game's commands share, and those of `compare` and `resume`."""

import os
import re
import secrets
from collections.abc import Mapping
from pathlib import Path

from minmaxer.files.errors import InputError, about, quoted
from minmaxer.files.fields import list_of
from minmaxer.files.messages import OptionName, say
from minmaxer.files.numbers import Quantity, real_number
from minmaxer.files.text import Source
from minmaxer.options.kinds import (
    AsGiven,
    Form,
    FreeText,
    InputPath,
    OutputPath,
    Real,
    Repeated,
    ValueKind,
    Whole,
)
from minmaxer.options.structs import Options, argument, declared, option, pairs, repeated, switch
from minmaxer.run.defaults import Method
from minmaxer.search.catalog import UNLIMITED

MOST_CHAINS = 1024
CHECKPOINT_SECONDS = 60


class _Duration(Real):
    """Seconds, above 0."""

    def read(self, option: OptionName, given: object) -> float:
        if (seconds := super().read(option, given)) == 0:
            raise InputError(say("{option} must be above 0.", option=option))
        return seconds


class _Grid(ValueKind[Mapping[str, list[object]]]):
    """`NAME=A,B,C` for each parameter, or in Python a dictionary of lists."""

    form, metavar = Form.REPEATED, "NAME=A,B,..."

    def read(self, option: OptionName, given: object) -> Mapping[str, list[object]]:
        if isinstance(given, Mapping):
            grid = {str(name): list_of(values) for name, values in given.items()}
        else:
            split = (str(text).partition("=") for text in list_of(given))
            grid = {name.strip(): re.findall("[^,; ]+", values) for name, _, values in split}
        for name, values in grid.items():
            if not values:
                template = "{option} takes NAME=A,B,..., and {name} has no values."
                raise InputError(say(template, option=option, name=quoted(name)))
            if any(re.fullmatch("0[0-9]{2}", str(each)) for each in values):
                template = "in {option}, a comma separates two values. Write 1,000 as 1000 or 1k."
                raise InputError(say(template, option=option))
        return grid


SEED = Whole(0, 2**64 - 1)
THREADS = Whole(1, MOST_CHAINS)
ADDRESS = FreeText("ADDRESS")
CLUSTER_HELP = "Run it on a Dask cluster, such as tcp://host:8786."
CSV_HELP = "Also write the table for a spreadsheet."
_CHECKPOINT_HELP = "Save the search as it goes, for the resume command."
_HTML_HELP = "Also write a report with pictures, which works offline."
TIME = _Duration(0, 10**9, "SECONDS", Quantity.SECONDS)
_INTERVAL = Real(0, 10**9, "SECONDS", Quantity.SECONDS)
COUNT = Whole(1, UNLIMITED)
_SCORE = AsGiven("SCORE")  # see `SearchOptions.read_score`


class CommonOptions(Options):
    """Those of every `score` and `optimize` command."""

    example: bool = switch("Use the made-up input that ships with the game.")
    html: Path | None = option(OutputPath(), _HTML_HELP)


class SearchOptions(CommonOptions):
    """Those of every `optimize` command. Their help is filled in by `Defaults.help_values`."""

    time: float | None = option(TIME, "Time to search for, such as 30 or 5m. Default: {time:g}.")
    evaluations: int | None = option(
        COUNT, "{evaluated} to score, in all. Alone, it lifts the time limit."
    )
    patience: int | None = option(COUNT, "Stop each chain after N evaluations without a gain.")
    target: object = option(_SCORE, "Stop at this score.")
    algorithm: str = option(FreeText("NAME"), "auto (here {auto}), {algorithms}.", default="auto")
    set: Mapping[str, object] = pairs("NAME=VALUE", "Set a parameter of the algorithm.")
    seed: int | None = option(SEED, "The same seed, chains and evaluations give the same result.")
    chains: int | None = option(Whole(1, MOST_CHAINS), "Independent searches. Default: {chains}.")
    threads: int | None = option(THREADS, "Default: one for each core.")
    classic: bool = switch("Use the algorithm and parameters of the game's original tool.")
    checkpoint: Path | None = option(OutputPath(), _CHECKPOINT_HELP, for_one_run=True)
    checkpoint_every: float | None = option(
        _INTERVAL, f"Time between two saves. Default: {CHECKPOINT_SECONDS}.", for_one_run=True
    )
    cluster: str | None = option(ADDRESS, CLUSTER_HELP)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.checkpoint_every is not None and self.checkpoint is None:
            raise InputError(say("{--checkpoint-every} needs {--checkpoint}."))

    def usual_time(self) -> float | None:
        """The default time limit, if these options call for another than the game's."""
        return None

    def usual_method(self) -> Method | None:
        """What `auto` stands for, if these options call for another than the game's."""
        return None

    def score_quantity(self) -> Quantity:
        """What the game's score is, which may depend on other options."""
        return Quantity.DECIMAL

    def read_score(self, target: object) -> float | None:
        if target is None:
            return None
        with about("target"):
            return real_number(OptionName("target"), target, quantity=self.score_quantity())


class AdviceOptions(CommonOptions):
    """Those of every `advise` command."""

    time: float | None = option(TIME, "Time to take, such as 30 or 5m. Default: {advice_time:g}.")
    evaluations: int | None = option(
        COUNT, "About so many to score, in all. Alone, it lifts the time limit."
    )
    seed: int | None = option(SEED, "The same seed and evaluations give the same result.")
    threads: int | None = option(THREADS, "Default: one for each core.")


class BatchOptions(CommonOptions):
    """Those of a command that makes many searches, such as `tyrant roster`."""

    time: float | None = option(TIME, "Time for all the searches, such as 30 or 5m.")
    evaluations: int | None = option(
        COUNT, "About so many to score, in all. Alone, it lifts the time limit."
    )
    seed: int | None = option(SEED, "The same seed and evaluations give the same result.")
    threads: int | None = option(THREADS, "Default: one for each core.")
    checkpoint: Path | None = option(OutputPath(), _CHECKPOINT_HELP)
    cluster: str | None = option(ADDRESS, CLUSTER_HELP)
    csv: Path | None = option(OutputPath(), CSV_HELP)


class CompareOptions(Options):
    """Those that `compare` has besides, or in place of, the ones of the game's `optimize`."""

    algorithm: tuple[str, ...] = option(
        Repeated(FreeText("NAMES")),
        "Those to race. Default: all, or with {--vary}, auto.",
        default=(),
    )
    vary: Mapping[str, list[object]] = option(
        _Grid(), "Try each of these values. Repeat it for a grid.", default={}
    )
    seeds: int = option(Whole(1, 1000), "Runs of each.", default=5)
    time: float | None = option(TIME, "For each run. Default: {compare_time:g}.")
    target: object = option(_SCORE, "The score to time them to. Default: the best median.")
    seed: int = option(SEED, "That of the first run.", default=1)
    csv: Path | None = option(OutputPath(), CSV_HELP)


class ResumeOptions(Options):
    """Those of `resume`. All the others come from the checkpoint."""

    file: Source = argument(InputPath("CHECKPOINT"), "The file that {--checkpoint} wrote.")
    time: float | None = option(TIME, "Search for this much longer. Default: what is left.")
    evaluations: int | None = option(COUNT, "Score this many more. Default: what is left.")
    threads: int | None = option(THREADS, "Default: as before.")
    checkpoint: Path | None = option(
        OutputPath(), "Save to this file from now on. Default: the same."
    )
    checkpoint_every: float | None = option(_INTERVAL, "Default: as before.")
    cluster: str | None = option(ADDRESS, CLUSTER_HELP)
    export: tuple[Path, ...] = repeated(OutputPath(), "Write the game's export, as for optimize.")
    csv: Path | None = option(
        OutputPath(), "Write the table of a roster or a maze for a spreadsheet."
    )
    html: Path | None = option(OutputPath(), _HTML_HELP)


def exports_of(options: Options) -> list[Path]:
    """The files that a command is to fill with its build, or its table."""
    paths = []
    for name, each in declared(type(options)).items():
        if each.kind.is_output and each.kind.form is Form.REPEATED:
            paths += getattr(options, name)
        elif each.kind.is_output and name == "csv" and getattr(options, name):
            paths.append(getattr(options, name))
    return paths


def seed_or_fresh(seed: int | None) -> int:
    return secrets.randbits(32) if seed is None else seed


def threads_or_cores(threads: int | None) -> int:
    """By default, the cores that this process may use, where the system can tell."""
    if threads is not None:
        return threads
    allowed = getattr(os, "sched_getaffinity", None)
    return min(MOST_CHAINS, len(allowed(0)) if allowed else os.cpu_count() or 1)
