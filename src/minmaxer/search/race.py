"""Racing, for noisy games: several hill climbs, of which ever fewer go on.

A climb takes a step by a race (`halving`): its head meets a field of its own variants on fresh
common random numbers, and the winner is the new head.

1. While the search *roves*, a few climbs run side by side from different starts. One that stalls,
   or that reaches a peak where another has been, makes room for a new one.
2. Then a *selection* samples all the peaks alike, and only the best go on, with longer races. That
   happens three times, until one is left.
3. The end of the budget goes to a final among the winners and runners-up of late.

The constants were set by trial. Judge a change to one by the `family` table of `benchmarks/tyrant`.
"""

from typing import Annotated

import numpy as np

from minmaxer.jit import Array, Float, Int
from minmaxer.search.catalog import UNLIMITED
from minmaxer.search.chain import Chain, random_bits, running
from minmaxer.search.halving import Racer, Races, Stages, cost_of
from minmaxer.search.noisy import FINALISTS, MOST_CLIMBS, NoisyGame, NoisyWork
from minmaxer.search.peaks import CLIMBING, DROPPED, RESTING, Climb, Peaks

_STEP, _SELECTION, _CHECK, _FINAL = range(4)  # what the current races are for

_SIDE_BY_SIDE = 4
_RACES_IN_A_CLIMB = 14  # roughly. Fewer climbs run side by side if they could not all finish
_LAST_START = 0.8  # the share of the roving after which no climb begins
_TABU_RACES = 4  # in which a new climb keeps away from the others
_STALLS = 2  # races in a row without a clear gain that end a climb
_CLEAR = 1.5  # standard errors

_FEWEST_SAMPLES = 6  # of each challenger in a first stage
_GROWTH = 1 / 110  # a first stage takes this share of a climb's evaluations so far
_ROVING_GROWTH = 0.3 * _GROWTH

# Each selection: its share of the time between the roving and the final, and how many go on.
_SELECTIONS = ((0.0, 4), (0.4, 2), (0.7, 1))
_SELECTION_SHARE = 0.02  # of the budget
_HOPELESS = 3.0  # standard errors behind the leader
_TIE = 0.005  # of the span. Two peaks that are surely nearer than this count as one
_FINAL_SHARE = 0.08
_FINAL_LEAD = 1.3  # the final starts when this many times its share is left: no race would fit
_SAMPLES_TO_STAND = 200  # fewer say too little for a target

# With no budget given, the roving ends once so many climbs have, so many of them on the best peak.
_ENOUGH_RUNS, _ENOUGH_VISITS = 20, 5
_RUNS_TO_NEXT_CHECK = 6


class State(Stages):
    """The parameters of `race`, and how far it has come."""

    field: Int
    samples: Int
    roving: Float

    purpose: Int
    start: Int  # the evaluations before this plan began
    end: Int  # and at its end, if the climbs have agreed before the budget's. Or else 0
    selections: Int  # held so far
    next_check: Int  # the number of runs at which to see whether they agree
    entered: Annotated[Array, "i8", (MOST_CLIMBS,)]  # the climb of each field, or of each place
    climbs: Annotated[Array, Climb, (MOST_CLIMBS,)]


Member = Racer


def builds_needed(state: State) -> int:
    return MOST_CLIMBS + _SIDE_BY_SIDE * (1 + max(state.field, MOST_CLIMBS))


def advance(
    game: NoisyGame,
    chain: Chain,
    state: State,
    best: Array,
    builds: Array,
    members: Array,
    work: NoisyWork,
) -> None:
    search = _Search(game, chain, state, best, builds, members, work)
    while running(chain):
        if state.fields == 0:
            search.start_races()
            continue
        races = search.races()
        if 0 < chain.horizon - chain.evaluations < races.racing:  # no room for another sample
            chain.finished = True
        elif races.take_samples(chain) and races.end_stage(state.purpose in (_SELECTION, _CHECK)):
            search.conclude(races)


class _Search:
    """The steps between two races."""

    def __init__(
        self,
        game: NoisyGame,
        chain: Chain,
        state: State,
        best: Array,
        builds: Array,
        members: Array,
        work: NoisyWork,
    ) -> None:
        self._game, self._chain, self._state, self._work = game, chain, state, work
        self._best, self._builds, self._members = best, builds[MOST_CLIMBS:], members
        self._peaks = Peaks(game, state.climbs, builds[:MOST_CLIMBS])

    def races(self) -> Races:
        return Races(self._game, self._state, self._builds, self._members)

    @property
    def _budget(self) -> int:
        horizon = min(self._chain.horizon, self._state.end or UNLIMITED)
        return max(1, int(horizon - self._state.start))

    @property
    def _spent(self) -> int:
        return int(self._chain.evaluations - self._state.start)

    def start_races(self) -> None:
        chain, state, peaks = self._chain, self._state, self._peaks
        if state.purpose == _FINAL or not peaks.having(CLIMBING, RESTING):
            self._begin_plan()
        share, roving = self._spent / self._budget, state.roving
        if share >= 1 - _FINAL_LEAD * _FINAL_SHARE and len(self._work.finalists) > 1:
            self._start_final()
            return
        if state.selections == 0 and share < _LAST_START * roving:
            if chain.may_end_early and chain.runs >= state.next_check:
                self._start_selection(_CHECK)
                return
            self._add_climbs(roving)
        if state.selections < len(_SELECTIONS):
            mark = roving + _SELECTIONS[state.selections][0] * (1 - _FINAL_SHARE - roving)
            if share >= mark or not peaks.having(CLIMBING):
                self._start_selection(_SELECTION)
                return
        self._start_steps()

    def _begin_plan(self) -> None:
        """From the best build: at first, and again if the budget is extended after the final."""
        state, peaks = self._state, self._peaks
        state.start, state.end, state.selections = self._chain.evaluations, 0, 0
        state.next_check = self._chain.runs + _ENOUGH_RUNS
        if not peaks.having(CLIMBING, RESTING):
            peaks.heads[peaks.begin()] = self._best
            return
        for climb in peaks.having(CLIMBING, DROPPED):
            peaks.climbs["status"][climb] = RESTING

    def _add_climbs(self, roving: float) -> None:
        state, peaks = self._state, self._peaks
        cost = _RACES_IN_A_CLIMB * (state.samples or _FEWEST_SAMPLES) * cost_of(state.field)
        wanted = min(_SIDE_BY_SIDE, max(1, int(roving * self._budget / cost)))
        if self._chain.horizon == UNLIMITED:  # the clock has yet to tell what there is time for
            wanted = 1
        while len(peaks.having(CLIMBING)) < wanted:
            climb, standings = peaks.begin(), peaks.standings()
            others = [x for x in np.argsort(-standings, kind="stable") if standings[x] > -np.inf]
            self._game.copy(self._best, peaks.heads[climb])
            self._game.restart(peaks.heads, climb, others, self._work, self._chain)

    def _start_steps(self) -> None:
        chain, state, peaks = self._chain, self._state, self._peaks
        climbs, left, wanted = peaks.having(CLIMBING), self._budget - self._spent, state.field
        for climb in climbs:
            if peaks.climbs["races"][climb] >= _TABU_RACES or state.selections:
                self._game.lift_tabu(self._work, climb)
        while wanted > 1 and _FEWEST_SAMPLES * cost_of(wanted) * len(climbs) > left / 2:
            wanted //= 2
        races = self._new_races(_STEP, climbs, len(climbs), wanted + 1)
        races.builds[:, 0] = peaks.heads[climbs]
        counts = self._game.line_up(races.builds, climbs, self._work, chain)
        if max(counts) == 1:  # no move changes anything
            chain.finished, state.fields = True, 0
            return
        growth = _GROWTH if state.selections else _ROVING_GROWTH
        grown = growth * self._spent / len(climbs) / wanted
        samples = state.samples or _FEWEST_SAMPLES + 2 * int(grown / 2)  # even, for two threads
        cost = sum(cost_of(count - 1) for count in counts)
        samples *= max(1, cost_of(wanted) * len(climbs) // cost)
        before_final = int(left - _FINAL_SHARE * self._budget)
        races.start(counts, max(1, min(samples, before_final // cost)), random_bits(chain))

    def _start_selection(self, purpose: int) -> None:
        peaks, standings = self._peaks, self._peaks.standings()
        climbs = sorted(peaks.having(CLIMBING, RESTING), key=lambda at: -standings[at])
        if purpose == _CHECK:
            climbs = [x for x in climbs if peaks.climbs["status"][x] == RESTING]
        elif len(climbs) == 1:
            self._keep(climbs)
            return
        budget = self._budget if purpose == _SELECTION else self._spent
        races = self._new_races(purpose, climbs, 1, len(climbs))
        races.builds[0] = peaks.heads[climbs]
        samples = max(1, int(_SELECTION_SHARE * budget / len(climbs)))
        races.start([len(climbs)], samples, random_bits(self._chain))

    def _start_final(self) -> None:
        builds = (self._best, *self._work.finalists[:FINALISTS])
        field = list({self._game.identity(build): build.copy() for build in builds}.values())
        races = self._new_races(_FINAL, [], 1, len(field))
        races.builds[0] = field
        samples = (self._budget - self._spent) // cost_of(len(field) - 1)
        races.start([len(field)], max(1, samples), random_bits(self._chain))

    def _new_races(self, purpose: int, climbs: list[int], fields: int, width: int) -> Races:
        state = self._state
        state.purpose, state.fields, state.width = purpose, fields, width
        state.entered[: len(climbs)] = climbs
        return self.races()

    def conclude(self, races: Races) -> None:
        chain, state, peaks = self._chain, self._state, self._peaks
        if state.purpose == _STEP:
            for field, climb in enumerate(state.entered[: state.fields].tolist()):
                self._take_step(races, field, climb)
        elif state.purpose != _FINAL:
            self._select(races)
        leader = int(peaks.standings().argmax())
        if state.purpose == _FINAL:
            winner = races.ranking(0)[0]
            peaks.heads[leader] = races.builds[0, winner]
            peaks.note(leader, races.mean(0, winner))
            chain.finished = True
        if self._game.identity(peaks.heads[leader]) != self._game.identity(self._best):
            self._game.copy(peaks.heads[leader], self._best)
            self._game.shortlist(self._work, self._best)
            self._game.on_new_incumbent(self._best)
            chain.last_gain = chain.evaluations
        if state.taken >= _SAMPLES_TO_STAND:
            chain.best = peaks.standings()[leader]
        # One that is still climbing has not ended there yet.
        is_counted = state.selections or peaks.climbs["status"][leader] == RESTING
        chain.reached = peaks.climbs["visits"][leader] - (not is_counted)
        chain.agreed, chain.margin = chain.best, 4 * peaks.climbs["error"][leader]
        state.fields = 0

    def _take_step(self, races: Races, field: int, climb: int) -> None:
        game, peaks, ranking = self._game, self._peaks, races.ranking(field)
        record, winner = peaks.climbs[climb], ranking[0]
        game.learn(self._work, climb, races.rounds(field))
        is_clear = winner and races.lead(field, winner).bound(-_CLEAR) > 0
        record["races"] += 1
        record["stalls"] = 0 if is_clear else record["stalls"] + 1
        peaks.heads[climb] = races.builds[field, winner]
        peaks.note(climb, races.mean(field, winner))
        if self._state.fields == 1:
            for place in ranking[::-1]:
                game.shortlist(self._work, races.builds[field, place])
        if self._state.selections or record["races"] <= _TABU_RACES:
            return
        twin = peaks.twin_of(climb, peaks.having(RESTING))
        if twin is not None and record["stalls"]:
            if record["score"] > peaks.climbs["score"][twin]:
                climb, twin = twin, climb
            peaks.merge(climb, twin)
            peaks.climbs["status"][twin] = RESTING
            self._chain.runs += 1
        elif record["stalls"] >= _STALLS:
            record["status"] = RESTING
            self._chain.runs += 1

    def _select(self, races: Races) -> None:
        """Of the climbs on one peak, or on peaks of one height, only the best goes on."""
        chain, state, peaks = self._chain, self._state, self._peaks
        ranking, kept = races.ranking(0), list[int]()
        for place in ranking:
            climb, gap = int(state.entered[place]), races.gap(0, ranking[0], place)
            peaks.note(climb, races.mean(0, place))
            if state.purpose == _SELECTION and state.selections == 0:
                chain.runs += peaks.climbs["status"][climb] == CLIMBING
            twin = peaks.twin_of(climb, kept)
            if kept and gap.bound(1) < _TIE * self._game.span:
                twin = kept[0]
            if twin is not None:
                peaks.merge(climb, twin)
            elif gap.bound(-_HOPELESS) <= 0:
                kept.append(climb)
            elif state.purpose == _SELECTION:
                peaks.climbs["status"][climb] = DROPPED
        if state.purpose == _SELECTION:
            self._keep(kept)
        elif peaks.climbs["visits"][kept[0]] >= _ENOUGH_VISITS:
            state.end = chain.evaluations + int(self._spent * (1 / max(0.5, state.roving) - 1))
            state.next_check, chain.has_agreed = UNLIMITED, True
        else:
            state.next_check = chain.runs + _RUNS_TO_NEXT_CHECK

    def _keep(self, ranked: list[int]) -> None:
        state, status = self._state, self._peaks.climbs["status"]
        if state.selections == 0 and self._chain.runs == 0:
            self._chain.runs = 1
        status[ranked] = DROPPED
        status[ranked[: _SELECTIONS[state.selections][1]]] = CLIMBING
        state.selections += 1
        for climb in ranked[1::-1]:
            self._game.shortlist(self._work, self._peaks.heads[climb])
