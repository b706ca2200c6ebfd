"""From a guild's folder to each member's decks."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from minmaxer.files.errors import InputError
from minmaxer.files.messages import Words, say
from minmaxer.files.notes import log_warning
from minmaxer.files.spreadsheets import csv_of
from minmaxer.games.tasks import Answer, BatchTask
from minmaxer.games.tyrant.building.searching import plain_game
from minmaxer.games.tyrant.building.stock import step_record
from minmaxer.games.tyrant.building.supplies import supplies_with
from minmaxer.games.tyrant.command import DEFAULTS
from minmaxer.games.tyrant.game import starting_lineup
from minmaxer.games.tyrant.guild.members import read_members
from minmaxer.games.tyrant.guild.progress import RosterProgress, Side, rounds_for
from minmaxer.games.tyrant.guild.rounds import Rounds
from minmaxer.games.tyrant.guild.searching import MemberSearch
from minmaxer.games.tyrant.options import RosterOptions
from minmaxer.games.tyrant.picture.roster_report import Entry, Listed, roster_report
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.setting import Setting, read_setting
from minmaxer.run.interrupts import Interrupt
from minmaxer.run.options import threads_or_cores
from minmaxer.run.pool import WorkerPool, cluster_at
from minmaxer.run.progress import OnProgress
from minmaxer.search.estimates import Estimate

_DEFENSES = {"win": "defense", "pvp": "pvp-defense", "gw": "gw-defense", "brawl": "brawl-defense"}
# By default: seconds for each deck, but at least so many in all, unless that is more core seconds
# for each than `optimize` has on two cores.
_SECONDS_FOR_A_DECK, _FEWEST_SECONDS, _MOST_CORE_SECONDS = 1.3, 20, 2 * DEFAULTS.time
_MOST_THREADS = 4  # more would wait for the interpreter, so they get processes


class Roster(BatchTask):
    """The task of `tyrant roster`."""

    def __init__(self, options: RosterOptions) -> None:
        self._options, self._threads = options, threads_or_cores(options.threads)
        self._setting = setting = read_setting(options)
        self._settings = _sides_of(setting, options)
        supplies = supplies_with(Counter(), setting, options)
        self._search = search = MemberSearch(self._settings, options, supplies)
        side = search.sides[0]
        self._listed = read_members(
            setting, options, lambda owned: starting_lineup(search.first_space(side, owned))
        )
        self._members = [each for each in self._listed if each.problem is None]
        self._problems = [
            say("{name} gets no deck: {cause}", name=x.name, cause=replace(x.problem, file=None))
            for x in self._listed
            if x.problem
        ]
        if not self._members:
            first = self._problems[0]
            cause = say("no file here is a list of cards that makes a deck. {first}", first=first)
            raise InputError(cause, str(options.folder), option="folder")
        for problem in self._problems:
            log_warning(problem)
        with WorkerPool(1) as pool:
            for side, each in self._settings.items():  # checks the enemies, and compiles
                plain_game(search.first_space(side, self._members[0].owned), each, pool)

    def plan(self, seed: int, earlier: dict[str, Any] | None) -> dict[str, Any]:
        options, members, sides = self._options, len(self._members), self._search.sides
        decks = members * len(sides)
        seconds = options.time
        if not (seconds or options.evaluations):
            seconds = max(_FEWEST_SECONDS, _SECONDS_FOR_A_DECK * decks)
            seconds = min(seconds, _MOST_CORE_SECONDS * decks / self._threads)
        side_by_side = min(members, self._threads)
        each = (
            (seconds or math.inf) * side_by_side / decks,
            (options.evaluations or math.inf) / decks,
        )
        rounds = rounds_for(sides, *each)
        weights = members * sum(each.weight for each in rounds)
        state = RosterProgress(
            seed, seconds, options.evaluations and options.evaluations / weights, rounds
        )
        if earlier:
            before = _read(earlier)
            state.seed, state.rounds_done = before.seed, before.rounds_done + 1
            state.battles, state.seconds = before.battles, before.seconds
            state.best = {side: found for side in sides if (found := before.latest(side))}
        progress: dict[str, Any] = msgspec.to_builtins(state)
        return progress

    def run(
        self,
        progress: dict[str, Any],
        save: Callable[[dict[str, Any], bool], None],
        interrupt: Interrupt,
        on_progress: OnProgress,
    ) -> tuple[Answer, dict[str, Any]]:
        state = _read(progress)
        if state.rounds:
            with self._pool() as pool:
                rounds = Rounds(self._search, self._members, state, pool, interrupt)
                rounds.run(lambda: save(msgspec.to_builtins(state), not state.rounds), on_progress)
        record = {
            "algorithm": DEFAULTS.auto.algorithm,
            "seed": state.seed,
            "chains": 1,
            "evaluations": state.battles,
            "seconds": round(state.seconds, 4),
            "threads": self._threads,
        }
        return self._answer(state), record

    @contextmanager
    def _pool(self) -> Iterator[WorkerPool]:
        with cluster_at(self._options.cluster) as workers, ExitStack() as stack:
            processes, own = min(self._threads, len(self._members)), workers
            if workers is None and processes > _MOST_THREADS:
                from minmaxer.run.processes import Processes  # slow to import

                own = stack.enter_context(closing(Processes(processes)))
            yield stack.enter_context(WorkerPool(self._threads, own))

    def _answer(self, state: RosterProgress) -> Answer:
        sides = self._search.sides
        found = {side: self._entries(side, state) for side in sides}
        if not (first := found[sides[0]]):
            raise KeyboardInterrupt
        notes: list[Words] = [*self._problems, *self._setting.warnings]
        if state.rounds:
            notes.insert(0, "This was stopped early, so some decks are rough or missing.")
        members = [self._member(name, found) for name in first]
        problems = {x.name: str(replace(x.problem, file=None)) for x in self._listed if x.problem}
        details: dict[str, Any] = {
            "members": members,
            "problems": [{"member": name, "problem": told} for name, told in problems.items()],
            "mode": self._setting.matchup.mode,
            "defense_mode": self._settings["defense"].matchup.mode if len(sides) > 1 else None,
            "notes": list(map(str, notes)),
        }
        scores = [each.score for each in first.values()]
        mean = Estimate(
            math.fsum(x.value for x in scores) / len(scores),
            math.hypot(*(x.error for x in scores)) / len(scores),
        )
        modes = {side: each.matchup.mode for side, each in self._settings.items()}
        listed = Listed(found, modes, notes, state.seed, state.battles, state.seconds)
        columns = [
            x for x in dict.fromkeys(x for each in members for x in each) if "build" not in x
        ]
        rows = [*members, *details["problems"]]
        header = [*columns, "problem"] if problems else columns
        table = [header, *([_cell(row.get(column)) for column in header] for row in rows)]
        return Answer(
            mean.value,
            {"decks": {each["member"]: each["deck"] for each in members}},
            details,
            partial(roster_report, listed),
            mean.reported_error,
            interrupted=bool(state.rounds),
            export=lambda ending: csv_of(table),
        )

    def _entries(self, side: Side, state: RosterProgress) -> dict[str, Entry]:
        entries, latest, options = {}, state.latest(side), self._options
        for member in (each for each in self._members if each.name in latest):
            best = latest[member.name]
            deck, steps = self._search.deck_of(side, best.decks[0]), []
            if options.fund or options.dominions == "built":
                steps = self._search.first_space(side, member.owned).steps(deck)
            score = Estimate(best.score, best.error)
            entries[member.name] = Entry(deck, self._setting.written(deck), score, steps)
        return entries

    def _member(self, name: str, found: dict[Side, dict[str, Entry]]) -> dict[str, Any]:
        """The fields of the first side have no prefix."""
        member: dict[str, Any] = {"member": name}
        for prefix, entries in zip(("", "defense_"), found.values(), strict=False):
            entry, told = entries.get(name), dict.fromkeys(("deck", "score", "error"))
            if entry:
                told = {
                    "deck": entry.written,
                    "score": entry.score.value,
                    "error": entry.score.error,
                }
            if entry and (self._options.fund or self._options.dominions == "built"):
                told["cost"] = sum(step.sp for step in entry.steps)
                told["build"] = [step_record(x, self._setting.catalogue) for x in entry.steps]
            member |= {prefix + key: value for key, value in told.items()}
        return member


def _sides_of(setting: Setting, options: RosterOptions) -> dict[Side, Setting]:
    """In defence the other side moves first, and the game plays the cards at random."""
    attack = setting.matchup
    if attack.mode in _DEFENSES.values():
        return {"defense": setting}
    if attack.mode not in _DEFENSES or options.no_defense:
        if options.defense_enemy:
            raise InputError(say("{--defense-enemy} has no use, as no deck for defence is sought."))
        return {"attack": setting}
    enemy = attack.enemy
    if options.defense_enemy:
        try:
            enemy = read_setting(replace(options, enemy=options.defense_enemy)).matchup.enemy
        except InputError as error:
            error.option = "defense_enemy"
            raise
    player = replace(attack.player, ordering=terms.RANDOM)
    mode, first_mover = _DEFENSES[attack.mode], 1 - attack.first_mover
    defense = replace(attack, player=player, enemy=enemy, mode=mode, first_mover=first_mover)
    return {"attack": setting, "defense": replace(setting, matchup=defense)}


def _read(progress: dict[str, Any]) -> RosterProgress:
    try:
        return msgspec.convert(progress, RosterProgress)
    except msgspec.ValidationError as error:
        raise InputError(f"this checkpoint is damaged ({error}).") from None


def _cell(value: Any) -> Any:
    return round(value, 2) if isinstance(value, float) else value
