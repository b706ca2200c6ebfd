"""From the options of `--exhaustive` to its answer."""

import time
from dataclasses import replace
from typing import Any

import msgspec

from minmaxer.files.errors import InputError
from minmaxer.games.dandelifeon.answers import answer_from
from minmaxer.games.dandelifeon.command import OptimizeOptions
from minmaxer.games.dandelifeon.exhaustive.ledger import Ledger
from minmaxer.games.dandelifeon.exhaustive.proof import Proof
from minmaxer.games.dandelifeon.exhaustive.scope import scope_of
from minmaxer.games.dandelifeon.exhaustive.stages import Stages
from minmaxer.games.dandelifeon.setting import setting_of
from minmaxer.games.dandelifeon.task import LayoutSearch
from minmaxer.games.tasks import Answer, ExhaustiveTask, Sitting


def open_search(options: OptimizeOptions) -> "ExhaustiveSearch | LayoutSearch":
    return ExhaustiveSearch(options) if options.exhaustive else LayoutSearch(options)


class ExhaustiveSearch(ExhaustiveTask):
    """The task of `--exhaustive`: every layout within the limits."""

    def __init__(self, options: OptimizeOptions) -> None:
        setting = setting_of(options)
        self._scope = scope_of(options, setting.rules, setting.limits)
        self._setting = replace(setting, limits=self._scope.limits)

    def search(self, sitting: Sitting) -> tuple[Answer, dict[str, Any]]:
        try:
            ledger = msgspec.convert(sitting.progress, Ledger, str_keys=True)
        except msgspec.ValidationError as error:
            raise InputError(f"this checkpoint is damaged ({error}).") from None
        proof, due = Proof(self._scope, ledger), time.perf_counter() + sitting.save_every

        def save_if_due() -> None:
            nonlocal due
            if time.perf_counter() >= due:
                sitting.save(msgspec.to_builtins(ledger, str_keys=True), False)
                due = time.perf_counter() + sitting.save_every

        pool, interrupt = sitting.pool, sitting.interrupt
        stages = Stages(self._scope, ledger, pool, interrupt, sitting.on_progress, save_if_due)
        stages.run(sitting.seconds)
        sitting.save(msgspec.to_builtins(ledger, str_keys=True), proof.is_complete)

        found = ledger.of_full_mana or ([ledger.best] if ledger.best else [])
        layouts = [each.layout for each in sorted(found)]
        answer = answer_from(self._setting, layouts, ledger.board_steps, proof)
        stop = "algorithm" if proof.is_complete else "interrupt" if interrupt.requested else "time"
        record = {"evaluations": ledger.layouts, "seconds": round(ledger.seconds, 4)}
        return replace(answer, interrupted=stop == "interrupt"), record | {"stopped_by": stop}
