"""What a build is worth over a match: exactly where the states are few enough, and else sampled."""

from collections.abc import Callable

import numpy as np

from minmaxer.games.qup.assembling import assemble
from minmaxer.games.qup.exact import Enumerator
from minmaxer.games.qup.match import (
    FLIPS,
    MEASURES,
    Match,
    MatchTables,
    new_tree,
    sample_matches,
)
from minmaxer.games.qup.model import PATHS, SEQUENCES, Build
from minmaxer.games.qup.tables import array_of
from minmaxer.jit import Array, Entry, new_record
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.slices import in_slices
from minmaxer.search.estimates import Estimate
from minmaxer.search.sequential import estimate_of

SAMPLES = 40_000
_BATCH = 500
_SAMPLES_IF_ENDLESS = 20  # of a build whose flips are cut short, as each of those takes long

# Which flips make up each sequence, and how likely each sequence is.
_PARTS = np.array([[sequence.startswith(path) for path in PATHS] for sequence in SEQUENCES], float)
CHANCES = np.array([0.5 ** len(sequence) for sequence in SEQUENCES])
_DOUBLED = np.array([1 + sequence.endswith("W") for sequence in SEQUENCES])  # xp and gold


def weights_for(objective: str, build: Build) -> tuple[int, Array]:
    """A measure, and rows of weights on the flips. The objective is the lowest row's sum."""
    if objective in ("xp", "gold"):
        return MEASURES.index(objective), ((CHANCES * _DOUBLED) @ _PARTS)[np.newaxis]
    totals = _PARTS * (1 + build.settings["match_doubles_q"])
    return 0, totals if objective == "worst" else (CHANCES @ totals)[np.newaxis]


def sampled(
    play: Entry,
    match: Match,
    seed: int,
    samples: int,
    must_end: Callable[[], bool],
) -> Array:
    """The measures of each flip, in so many matches, or in one if chance has no part."""
    match.flip.was_cut_short = False
    values, first, taken = np.zeros((samples, len(MEASURES), FLIPS)), seed * 0x9E3779B1 % 2**62, 0

    def take(count: int) -> None:
        nonlocal taken
        play(first + taken, values[taken : taken + count])
        taken += count

    size = 2
    while taken < samples and not (taken and must_end()):
        in_slices(min(size, samples - taken), take, must_end)
        size = _BATCH
        if not match.by_chance:
            return values[:1]
        if match.flip.was_cut_short:
            size, samples = 2, min(samples, _SAMPLES_IF_ENDLESS)
    return values[:taken]


class Evaluation:
    """The mean Q, xp and gold of each flip of a match, from which any objective follows."""

    def __init__(
        self,
        build: Build,
        seed: int,
        *,
        flips: str = "",
        samples: int = SAMPLES,
        exactly: bool = True,
        interrupt: Interrupt | None = None,
    ) -> None:
        interrupt = interrupt or Interrupt()
        self._build, array = build, array_of(build)
        match_tables, match = MatchTables(*assemble(build), new_tree(PATHS)), new_record(Match)
        enumerator = Enumerator(match_tables, array, interrupt.grace())
        exact = enumerator.means(flips) if exactly else {}
        self._samples = np.zeros((1, len(MEASURES), FLIPS))
        if len(exact) < FLIPS:
            play = Entry(sample_matches, match_tables, array, match, 0, self._samples)
            self._samples = sampled(play, match, seed, samples, interrupt.grace())
        for path, means in exact.items():
            self._samples[:, :, PATHS.index(path)] = means
        self.was_cut_short = bool(match.flip.was_cut_short or enumerator.flip.was_cut_short)
        self.is_exact = len(exact) == FLIPS
        self.samples = 0 if self.is_exact or not match.by_chance else len(self._samples)

    def objective(self, name: str) -> Estimate:
        return min(self.rows(name), key=lambda figure: figure.value)

    def rows(self, objective: str) -> list[Estimate]:
        measure, weights = weights_for(objective, self._build)
        return [self.weighted(measure, row) for row in weights]

    def along(self, measure: str, paths: list[str], factor: float = 1) -> Estimate:
        """The sum over these flips."""
        return self.weighted(MEASURES.index(measure), factor * np.isin(PATHS, paths))

    def weighted(self, measure: int, weights: Array) -> Estimate:
        used = np.flatnonzero(weights)
        return estimate_of((self._samples[:, measure, used] * weights[used]).sum(axis=1))
