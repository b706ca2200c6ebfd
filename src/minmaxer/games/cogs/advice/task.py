"""Shares out the time among the changes, and gathers what each is worth."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from minmaxer.files.errors import about
from minmaxer.files.messages import Words
from minmaxer.games.cogs.advice import changes
from minmaxer.games.cogs.advice.described import described_cog
from minmaxer.games.cogs.advice.options import (
    Option,
    best_first,
    character_option,
    cog_option,
    tiny_option,
    unlock_option,
)
from minmaxer.games.cogs.advice.report import Advised, advice_report
from minmaxer.games.cogs.advice.variants import Variant, search_variants
from minmaxer.games.cogs.answers import answer_with, check_floors
from minmaxer.games.cogs.command import AdviseOptions
from minmaxer.games.cogs.front import front_of
from minmaxer.games.cogs.model import EMPTY, Cog, Kind
from minmaxer.games.cogs.proof.prover import BoardProver
from minmaxer.games.cogs.setting import Setting, read_setting
from minmaxer.games.cogs.spares import safe_to_delete, unused_spares
from minmaxer.games.tasks import AdviceTask, Answer
from minmaxer.run.effort import Effort

# Evaluations: for the player's own setting, another number of characters or a described cog; for a
# small change; and to make up for a missing cog.
_SEARCH, _PROOF, _NEAR, _REPAIR = 3_000_000, 4_000_000, 450_000, 120_000
_MANY = 40  # small changes. If there are fewer, each gets more
# The shares of the time by which the changes, then the front, must be done.
_CHANGES_END, _FRONT_END = 0.65, 0.87
_FRONT_EFFORT = 0.4
_SAME = 1e-9  # a smaller share of the score is rounding


class BoardAdvice(AdviceTask):
    """The task of `cogs advise`."""

    def __init__(self, options: AdviseOptions) -> None:
        self._setting = read_setting(options)
        with about("cog"):
            self._offered = described_cog(options.cog) if options.cog else None
        BoardProver(self._setting.searcher(0))  # compiles

    def advise(self, effort: Effort) -> Answer:
        setting, workshop = self._setting, self._setting.workshop
        for_changes, for_front = effort.until(_CHANGES_END), effort.until(_FRONT_END)
        search = _Search(setting, self._offered, effort)
        search.run(for_changes)
        base = search.base
        check_floors(setting.objective, setting.totals_of(base.best))
        front = front_of(setting, base.best, replace(for_front, share=_FRONT_EFFORT * effort.share))
        worths = search.worths(effort)

        options = best_first(list(search.options()))
        used = [workshop.layout, *(setting.layout_of(each.build) for each in front)]
        used += [each.layout for each in search.variants]
        deletable = safe_to_delete(workshop, base.layout, setting.limits)
        unused = unused_spares(workshop, used, deletable)
        notes: list[Words] = [*workshop.notes, *setting.objective.notes, *search.notes()]
        flags = _flag_slots(setting, options)
        advised = Advised(setting, base.layout, options, flags, worths, deletable, unused, notes)
        details = {
            "options": [option.as_json() for option in options],
            "flags": flags,
            "cog_worth": [{"cog": index, "worth": worth} for index, worth in worths],
            "safe_to_delete": deletable,
            "unused": unused,
        }
        report = partial(advice_report, advised)
        return answer_with(workshop, base.layout, setting.objective, {}, details, notes, report)


class _Search:
    """The player's setting, and a variant of it for each change."""

    def __init__(self, setting: Setting, offered: Cog | None, effort: Effort) -> None:
        workshop, limits = setting.workshop, setting.limits
        self._seeds = count(effort.seed, 1000)
        self.base = self._variant(setting)
        self._slots = {
            slot: self._variant(changes.with_slot_open(setting, slot), slot)
            for slot in sorted(workshop.locked)
        }
        totals = setting.totals_of(setting.game.start)
        worths = {
            stat: weight * totals.stat(stat) for stat, weight in setting.objective.weights.items()
        }
        self._tinies = {
            swap: self._variant(changes.with_tiny_swap(setting, swap))
            for swap in changes.tiny_swaps(workshop, limits.pinned, worths)
        }
        offers = [changes.with_cog(setting, offered)] if offered else []
        self._offers = [self._variant(each, len(each.origins) - 1) for each in offers]
        most, owned = limits.most_characters, len(workshop.indexes_of(Kind.CHARACTER))
        caps = [cap for cap in (most + 1, most - 1) if workshop.from_save and 0 <= cap <= owned]
        teams = [changes.with_characters(setting, cap) for cap in caps]
        self._teams = [self._variant(team) for team in teams if team]
        self._small = [*self._slots.values(), *self._tinies.values(), *self._offers]
        self.variants = [self.base, *self._teams, *self._small]

    def run(self, effort: Effort) -> None:
        """Once, or again and again until a deadline."""
        base, large = self.base, [*self._teams, *self._offers, self.base]
        near = int(_NEAR * math.sqrt(_MANY / max(4, len(self._small))))
        while True:
            effort.map(lambda each: each.search(effort.of(_SEARCH), effort.of(_PROOF)), large)
            search_variants(base, [*self._teams, *self._small], near, effort)
            if effort.is_over or effort.deadline == math.inf:
                return

    def worths(self, effort: Effort) -> list[tuple[int, float]]:
        """What the best board would lose without each of its cogs, the greatest loss first."""
        base, layout = self.base, self.base.layout
        cogs = base.setting.workshop.cogs
        placed = [x for x in layout if x != EMPTY and cogs[x].kind != Kind.BLANK]
        objective = base.setting.objective

        def score_without(job: tuple[int, int]) -> float:
            seed, index = job
            variant = Variant(changes.without_cog(base.setting, index), seed)
            variant.learn(layout, effort.of(_REPAIR))
            return objective.score(variant.setting.totals_of(variant.best))

        firsts = {cogs[index]: index for index in placed}
        scores = effort.map(score_without, list(zip(self._seeds, firsts.values(), strict=False)))
        without = dict(zip(firsts, scores, strict=True))
        worths = [(x, max(0.0, -self._gain_of(without[cogs[x]]))) for x in placed]
        return sorted(worths, key=lambda each: -each[1])

    def options(self) -> Iterator[Option]:
        workshop, layout = self.base.setting.workshop, self.base.layout
        for variant in self.variants[1:]:
            variant.learn(layout, 0)  # whatever the base has learnt since
        board = workshop.layout if workshop.from_save else layout
        for slot, variant in self._slots.items():
            yield unlock_option(workshop, board, slot, self._gain_of(variant.score))
        for swap, variant in self._tinies.items():
            yield tiny_option(workshop, swap, self._gain_of(variant.score))
        for variant in self._teams:
            if variant.score is not None:
                yield character_option(self.base, variant, self._gain_of(variant.score))
        for variant in self._offers:
            yield cog_option(variant, self._gain_of(variant.score))

    def notes(self) -> Iterator[str]:
        if self.base.setting.objective.floors:
            yield "Floors make the best board hard to find, so a gain below 0.5% may be chance."
        if self._teams:
            yield "A character on the board makes no cogs, which the gains do not count."
        if any(variant.score is None for variant in self._teams):
            yield "With one character fewer on the board, a total would fall below its floor."
        if any(
            self.base.setting.workshop.cogs[x.spare].tiny_stat == "player_exp" for x in self._tinies
        ):
            yield "How tiny cogs raise EXP is uncertain. It is taken to work as for build rate."

    def _gain_of(self, score: float | None) -> float:
        own = self.base.score
        if score is None or own is None or abs(score - own) <= _SAME * own:
            return 0.0
        return score - own

    def _variant(self, setting: Setting, new_place: int | None = None) -> Variant:
        return Variant(setting, next(self._seeds), new_place)


def _flag_slots(setting: Setting, options: Sequence[Option]) -> list[int]:
    """A slot for each flag that the player has placed. Slots that gain nothing get none."""
    flags = max(1, len(setting.workshop.flags) + setting.workshop.side_flags)
    return [x.more["slot"] for x in options if x.kind == "unlock" and x.gain > 0][:flags]
