"""Runs the operations of `minmaxer-tuo` in order, each from the last one's deck."""

from collections.abc import Iterable
from dataclasses import replace

from minmaxer.api.jobs import Outputs, result_of, search_job
from minmaxer.cli import EXIT_INTERRUPTED
from minmaxer.files.errors import printable
from minmaxer.games.tyrant.building.task import DeckSearch
from minmaxer.games.tyrant.command import GAME
from minmaxer.games.tyrant.model import Deck
from minmaxer.games.tyrant.setting import read_setting
from minmaxer.games.tyrant.simulation import Budget
from minmaxer.games.tyrant.task import TyrantTask, answer_for
from minmaxer.games.tyrant.tuo import lines
from minmaxer.games.tyrant.tuo.operations import Stage, stages_of
from minmaxer.games.tyrant.tuo.words import Request, read_words
from minmaxer.report.live import live_progress
from minmaxer.run.options import seed_for, threads_for


def run(words: list[str]) -> int:
    """Returns the exit status."""
    return EXIT_INTERRUPTED if _Run(read_words(words)).was_interrupted() else 0


class _Run:
    def __init__(self, request: Request) -> None:
        self._request, self._as_json = request, "+json" in request.styles
        self._setting = setting = read_setting(**request.options)
        option = request.options.get
        self._budget = Budget(0, None, seed_for(option("seed")), threads_for(option("threads")))
        self._steps: list[int | Stage] = []
        for number, operation in enumerate(request.operations):
            seed = (self._budget.seed + 1000 * number) % 2**64
            if operation.name == "sim":
                self._steps += operation.iterations
            else:
                self._steps += stages_of(operation, setting, request.confidence, seed)
        if not (self._steps and isinstance(self._steps[0], Stage)):
            TyrantTask(setting)  # for its checks; a search mends the deck instead

    def was_interrupted(self) -> bool:
        if not self._as_json and "-v" not in self._request.styles:
            _print(lines.matchup_lines(self._setting.matchup, self._setting.codec))
            if self._budget.threads == 1:
                print(f"RNG seed {self._budget.seed}")
        return any(
            self._search(step) if isinstance(step, Stage) else self._simulate(step)
            for step in self._steps
        )

    def _simulate(self, iterations: int) -> bool:
        setting = self._setting
        budget = replace(self._budget, battles=iterations * len(setting.matchup.pairs))
        with live_progress() as progress:
            simulation = setting.simulate(budget, progress)
        if self._as_json:
            print(
                result_of(GAME, answer_for(setting, simulation, budget.seed)).to_json(), flush=True
            )
        else:
            _print(lines.result_lines(simulation.estimates, self._request))
        return simulation.interrupted

    def _search(self, stage: Stage) -> bool:
        search = DeckSearch(stage.applied_to(self._setting))
        decks = [search.given]

        def announce(deck: Deck) -> None:
            _print([lines.improvement_line(search, decks.pop(), deck, self._request)])
            decks.append(deck)

        if not self._as_json:
            search.on_new_best = announce
        job = search_job(GAME, search, stage.options, None, Outputs(None, []))
        found = search.setting.matchup.with_deck(search.verdict.deck)
        self._setting = replace(self._setting, matchup=found)
        if stage.is_last or job.interrupted:
            if self._as_json:
                print(job.result.to_json(), flush=True)
            else:
                battles = (job.result.search or {})["evaluations"]
                _print(lines.closing_lines(search, battles, self._request))
        return job.interrupted


def _print(told: Iterable[str]) -> None:
    print(*map(printable, told), sep="\n", flush=True)
