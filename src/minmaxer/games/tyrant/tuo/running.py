"""Runs the operations of `minmaxer-tuo` in order, each from the last one's deck."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from minmaxer.files.messages import printable
from minmaxer.games.tasks import search_record
from minmaxer.games.tyrant.building.task import DeckSearch
from minmaxer.games.tyrant.command import GAME
from minmaxer.games.tyrant.model import Deck
from minmaxer.games.tyrant.setting import read_setting
from minmaxer.games.tyrant.simulation import Budget
from minmaxer.games.tyrant.task import DeckScore, answer_for
from minmaxer.games.tyrant.tuo import lines
from minmaxer.games.tyrant.tuo.operations import Stage, stages_of
from minmaxer.games.tyrant.tuo.words import Request, read_words
from minmaxer.jit.entries import announcing_compiles
from minmaxer.report.live import live_progress
from minmaxer.run.interrupts import deferred_interrupt
from minmaxer.run.options import seed_or_fresh, threads_or_cores
from minmaxer.run.pool import WorkerPool
from minmaxer.run.runner import Search


def run_words(words: Sequence[str]) -> bool:
    """Prints TUO's lines for these words. True if Ctrl-C ended it."""
    request = read_words(words)
    with (
        WorkerPool(threads_or_cores(request.score.threads)) as pool,
        announcing_compiles(lambda: None),
    ):
        return _Run(request, pool).was_interrupted()


class _Run:
    """Carries out one command line. Its setting moves on to each deck that is found."""

    def __init__(self, request: Request, pool: WorkerPool) -> None:
        self._request, self._as_json = request, "+json" in request.styles
        self._setting = setting = read_setting(request.score)
        self._budget = Budget(0, None, seed_or_fresh(request.score.seed), pool)
        self._steps: list[int | Stage] = []
        for number, operation in enumerate(request.operations):
            seed = (self._budget.seed + 1000 * number) % 2**64
            if operation.name == "sim":
                self._steps += operation.iterations
            else:
                self._steps += stages_of(operation, request, len(setting.matchup.enemy.decks), seed)
        if not (self._steps and isinstance(self._steps[0], Stage)):
            DeckScore(setting, request.score)  # for its checks; a search mends the deck instead

    def was_interrupted(self) -> bool:
        if not self._as_json and "-v" not in self._request.styles:
            _print(lines.matchup_lines(self._setting.matchup, self._setting.codec))
            if self._budget.pool.threads == 1:
                print(f"RNG seed {self._budget.seed}")
        return any(
            self._search(step) if isinstance(step, Stage) else self._simulate(step)
            for step in self._steps
        )

    def _simulate(self, iterations: int) -> bool:
        setting = self._setting
        budget = replace(self._budget, battles=iterations * len(setting.matchup.pairs))
        with live_progress() as on_progress:
            simulation = setting.simulate(budget, on_progress)
        if self._as_json:
            answer = answer_for(setting, simulation, budget.seed)
            print(answer.result(GAME.name).to_json(), flush=True)
        else:
            _print(lines.result_lines(simulation.estimates, self._request))
        return simulation.interrupted

    def _search(self, stage: Stage) -> bool:
        config = replace(stage.config, pool=self._budget.pool)

        def announce(deck: Deck, decks_tried: int) -> None:
            line = lines.improvement_line(
                search, config, shown[-1], deck, decks_tried, self._request
            )
            _print([line])
            shown.append(deck)

        setting = stage.applied_to(self._setting)
        search = DeckSearch(setting, stage.options, None if self._as_json else announce)
        shown = [search.given]
        running = Search(search.problem(config), config)
        with deferred_interrupt() as interrupt:
            outcome = running.run(interrupt)
            verdict = search.verdict(outcome)
        self._setting = setting.with_deck(verdict.deck)
        if stage.is_last or interrupt.requested:
            if self._as_json:
                answer = search.answer_with(verdict, config.seed)
                print(answer.result(GAME.name, search_record(outcome)).to_json(), flush=True)
            else:
                _print(lines.closing_lines(search, verdict, outcome.evaluations, self._request))
        return interrupt.requested


def _print(told: Iterable[str]) -> None:
    print(*map(printable, told), sep="\n", flush=True)
