"""Successive halving (Karnin, Koren and Somekh, 2013) of several fields side by side.

Each field has a build to beat, in its first place, and challengers. After each stage, those that
cannot beat it drop out, as does the worse half, and the samples double. All fields take their
samples together, in batches that are large enough to keep many cores busy.
"""

from typing import Annotated

import numpy as np

from minmaxer.jit import Array, Int
from minmaxer.search.catalog import MOST_CHALLENGERS
from minmaxer.search.chain import Chain
from minmaxer.search.estimates import Estimate
from minmaxer.search.noisy import NoisyGame, Rounds
from minmaxer.search.sequential import Sums, add_samples, estimate, variance

_MOST_STAGES = MOST_CHALLENGERS.bit_length()
_POOLED_SAMPLES = 20  # the weight of the whole field's variance in each racer's


class Stages:
    """How far the races have come."""

    fields: Int  # 0 between races
    width: Int  # the places in each
    stream: Annotated[np.uint64, "u8"]
    stage: Int
    stage_start: Int
    stage_end: Int
    taken: Int  # samples of each racer that is still in


class Racer(Sums):
    """One build's samples in a race."""

    is_in: Annotated[bool, "?"]
    samples: Int  # that it had when it was last in
    lead: Annotated[float, "f8"]  # over the first place, by then, and less the least gain
    lead_error: Annotated[float, "f8"]
    totals: Annotated[Array, "f8", (_MOST_STAGES,)]  # at the end of each stage that it was in


def cost_of(challengers: int) -> int:
    """The most evaluations that a race takes for each sample of its first stage."""
    cost, samples = challengers + 1, 1
    while challengers > 1:
        challengers, samples = (challengers + 1) // 2, 2 * samples
        cost += (challengers + 1) * samples
    return cost


class Races:
    """A view of the races that `stages`, `builds` and `racers` hold."""

    def __init__(self, game: NoisyGame, stages: Stages, builds: Array, racers: Array) -> None:
        self._game, self._stages = game, stages
        shape = int(stages.fields), int(stages.width)
        self._rows = builds[: shape[0] * shape[1]]
        self._flat = np.asarray(racers[: len(self._rows)])
        self.builds, self._racers = self._rows.reshape(*shape, -1), self._flat.reshape(shape)

    def start(self, counts: list[int], samples: int, stream: np.uint64) -> None:
        """The first so many builds of each field are to race, for so many samples at first."""
        stages, racers = self._stages, self._racers
        self._flat.view(np.uint8).fill(0)
        racers["is_in"] = np.arange(stages.width) < np.array(counts)[:, np.newaxis]
        racers["totals"] = np.nan
        stages.stream, stages.stage_end = stream, samples
        stages.stage = stages.stage_start = stages.taken = 0

    @property
    def racing(self) -> int:
        return int(np.count_nonzero(self._flat["is_in"]))

    def take_samples(self, chain: Chain) -> bool:
        """As many as the stage and the chain's slice have room for. True if the stage is over."""
        stages, rows = self._stages, np.flatnonzero(self._flat["is_in"])
        room = -((chain.evaluations - chain.pause_at) // len(rows))  # rounded up
        room = max(1, min(room, (chain.horizon - chain.evaluations) // len(rows)))
        count = int(min(room, stages.stage_end - stages.taken))
        values = self._game.sample(self._rows[rows], int(stages.stream), int(stages.taken), count)
        add_samples(self._flat, rows, values, values[rows.searchsorted(rows - rows % stages.width)])
        chain.evaluations += values.size
        stages.taken += count
        return stages.taken == stages.stage_end

    def end_stage(self, is_last: bool) -> bool:
        """Drops the worse half of each field. True if every race is over."""
        stages, racers, taken = self._stages, self._racers, int(self._stages.taken)
        is_in, totals = racers["is_in"], racers["total"]
        gains = totals - totals[:, :1]
        variances = variance(gains, racers["squared_gains"], taken)
        challengers = is_in.sum(axis=1, keepdims=True) - 1
        # A few samples say little about one racer's variance, so the field's weighs in.
        pooled = (variances * is_in).sum(axis=1, keepdims=True) / np.maximum(1, challengers)
        variances = (taken * variances + _POOLED_SAMPLES * pooled) / (taken + _POOLED_SAMPLES)
        leads, errors = gains / taken - self._game.least_gain, np.sqrt(variances / taken)
        np.copyto(racers["lead"], leads, where=is_in)
        np.copyto(racers["lead_error"], errors, where=is_in)
        np.copyto(racers["samples"], taken, where=is_in)
        np.copyto(racers["totals"][:, :, stages.stage], totals, where=is_in)

        can_win = is_in & (leads + self._game.errors_to_drop * errors > 0)
        can_win[:, 0] = False
        ranks = np.where(can_win, -leads, np.inf).argsort(axis=1, kind="stable").argsort(axis=1)
        goes_on = (challengers > 1) & (not is_last)
        is_in[:] = can_win & (ranks < (challengers + 1) // 2) & goes_on
        is_in[:, 0] = is_in.any(axis=1)
        stages.stage += 1
        stages.stage_start, stages.stage_end = taken, taken + 2 * (taken - stages.stage_start)
        return not is_in.any()

    def ranking(self, field: int) -> Array:
        """The places that were in until the end, best first. The first place wins a tie."""
        racers = self._racers[field]
        leads = racers["lead"].copy()
        leads[0] = 0
        places = np.flatnonzero(racers["samples"] == racers["samples"][0])
        return np.asarray(places[np.argsort(-leads[places], kind="stable")])

    def samples(self, field: int) -> int:
        return int(self._racers["samples"][field, 0])

    def lead(self, field: int, place: int) -> Estimate:
        """Over the first place, when that one was last in."""
        racer = self._racers[field, place]
        return Estimate(float(racer["lead"]), float(racer["lead_error"]))

    def gap(self, field: int, ahead: int, behind: int) -> Estimate:
        """Between two that took the same samples. Its error is only roughly known."""
        first, second = self._racers[field, ahead], self._racers[field, behind]
        errors = [each["lead_error"] for place, each in ((ahead, first), (behind, second)) if place]
        value = (first["total"] - second["total"]) / first["samples"]
        return Estimate(float(value), float(max(errors, default=0.0)))

    def mean(self, field: int, place: int) -> Estimate:
        racer = self._racers[field, place]
        return estimate(racer["total"], racer["squares"], int(racer["samples"]))

    def rounds(self, field: int) -> Rounds:
        """What each stage showed, once the races are over."""
        racers, last = self._racers[field], int(self._stages.stage)
        raced = racers[: np.count_nonzero(racers["samples"])]
        counts = int(self._stages.taken) // (2**last - 1) * 2 ** np.arange(last)
        totals = raced["totals"][:, :last].T.copy()
        totals[1:] -= totals[:-1].copy()
        samples = raced["samples"]
        spread = (raced["squares"] - raced["total"] ** 2 / samples).sum() / max(
            1, (samples - 1).sum()
        )
        gain_spread = raced["squared_gains"].sum() / max(1, samples[1:].sum())
        means = totals / counts[:, np.newaxis]
        return Rounds(self.builds[field, : len(raced)], means, counts, spread, gain_spread)
