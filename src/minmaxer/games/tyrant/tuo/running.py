"""Runs the operations of `minmaxer-tuo` in order, each from the last one's deck."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from minmaxer.files.messages import printable
from minmaxer.files.output import printing
from minmaxer.games.tasks import search_record
from minmaxer.games.tyrant.building.task import DeckSearch
from minmaxer.games.tyrant.command import GAME
from minmaxer.games.tyrant.model import Deck
from minmaxer.games.tyrant.narration import narrate
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.setting import read_setting
from minmaxer.games.tyrant.simulation import Budget, Simulation
from minmaxer.games.tyrant.task import DeckScore, answer_for
from minmaxer.games.tyrant.tuo import lines
from minmaxer.games.tyrant.tuo.debugging import iteration_within
from minmaxer.games.tyrant.tuo.operations import Stage, stages_of
from minmaxer.games.tyrant.tuo.words import SIMULATIONS, Operation, Request, read_words
from minmaxer.jit.entries import announcing_compiles
from minmaxer.report.live import live_progress
from minmaxer.run.interrupts import deferred_interrupt
from minmaxer.run.options import seed_or_fresh, threads_or_cores
from minmaxer.run.pool import WorkerPool
from minmaxer.run.result import Result
from minmaxer.run.runner import Search

_MOST_FOR_A_STEP = 1000  # fresh battles behind the score in an improvement's lines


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
        self._steps: list[Operation | Stage] = []
        for number, operation in enumerate(request.operations):
            seed = (self._budget.seed + 1000 * number) % 2**64
            if operation.name in SIMULATIONS:
                self._steps.append(operation)
            else:
                self._steps += stages_of(operation, request, len(setting.matchup.enemy.decks), seed)
        if not (self._steps and isinstance(self._steps[0], Stage)):
            DeckScore(setting, request.score)  # for its checks; a search mends the deck instead

    def was_interrupted(self) -> bool:
        if not self._as_json and "-v" not in self._request.styles:
            _print(lines.matchup_lines(self._setting.matchup, self._setting.codec))
            if self._budget.pool.threads == 1:
                _print([f"RNG seed {self._budget.seed}"])
        if not self._steps and not self._as_json:
            _print(["No operation specified"])
        return any(map(self._take, self._steps))

    def _take(self, step: Operation | Stage) -> bool:
        if isinstance(step, Stage):
            return self._search(step)
        if step.name == "sim":
            return self._simulate(step.iterations[0])
        number, simulation = iteration_within(self._setting, self._budget.seed, *step.scores)
        log = narrate(self._setting.pairings, self._budget.seed, number)
        if not self._as_json:
            _print(log)
        # Front ends send `debug sim N`, and read the first rates that they meet.
        if step is self._steps[-1]:
            self._print_results(simulation, log)
        return False

    def _simulate(self, iterations: int) -> bool:
        setting = self._setting
        budget = replace(self._budget, battles=iterations * len(setting.matchup.pairs))
        with live_progress() as on_progress:
            simulation = setting.simulate(budget, on_progress)
        self._print_results(simulation)
        wants_values = "+vc" in self._request.styles and not self._as_json
        if wants_values and len(setting.matchup.player.decks) == 1 and not simulation.interrupted:
            return self._print_values(simulation, budget)
        return simulation.interrupted

    def _print_results(self, simulation: Simulation, log: Sequence[str] = ()) -> None:
        if self._as_json:
            answer = answer_for(self._setting, simulation, self._budget.seed, log)
            _print_json(answer.result(GAME.name))
        else:
            _print(lines.result_lines(simulation.estimates, self._request))

    def _print_values(self, whole: Simulation, budget: Budget) -> bool:
        """The points that the deck loses without one copy of each card."""
        team, lost = self._setting.matchup.player, {}
        deck = team.decks[0][0]
        for card in dict.fromkeys(deck.cards):
            others = list(deck.cards)
            others.remove(card)
            without = self._setting.with_deck(replace(deck, cards=tuple(others))).simulate(budget)
            if without.interrupted:
                return True
            lost[card] = whole.estimates.score().value - without.estimates.score().value
        in_order = team.ordering in (terms.ORDERED, terms.EXACT)
        cards = deck.cards if in_order else sorted(deck.cards, key=lambda card: card.id)
        _print([lines.values_line(cards, lost)])
        return False

    def _search(self, stage: Stage) -> bool:
        config = replace(stage.config, pool=self._budget.pool)
        shown: Deck | None = None

        def announce(deck: Deck, decks_tried: int) -> None:
            nonlocal shown
            enemies = len(setting.matchup.enemy.decks)
            battles = min(search.samples or _MOST_FOR_A_STEP, _MOST_FOR_A_STEP // search.slowdown)
            seed = config.seed + 2 + decks_tried
            budget = Budget(
                max(enemies, battles - battles % enemies), None, seed, config.pool, interrupt
            )
            estimates = search.measure(deck, budget).estimates
            _print(lines.progress_lines(search, shown, deck, estimates, self._request))
            shown = deck

        setting = stage.applied_to(self._setting)
        search = DeckSearch(setting, stage.options, None if self._as_json else announce)
        problem = search.problem(config)
        running = Search(problem, config)
        with deferred_interrupt() as interrupt:
            if not self._as_json:
                announce(search.space.deck(problem.start), 0)
            outcome = running.run(interrupt)
            verdict = search.verdict(outcome)
            self._setting = setting.with_deck(verdict.deck)
            if not (stage.is_last or interrupt.requested):
                return False
            if self._as_json:
                answer = search.answer_with(verdict, config.seed)
                _print_json(answer.result(GAME.name, search_record(outcome)))
            else:
                _print(lines.closing_lines(search, verdict, outcome.evaluations, self._request))
        return interrupt.requested


def _print(told: Iterable[str]) -> None:
    text = "\n".join(map(printable, told))
    with printing():
        print(text)


def _print_json(result: Result) -> None:
    with printing():
        print(result.to_json())
