import math
import signal
from dataclasses import replace

import pytest

from minmaxer import InputError
from minmaxer.run.interrupts import deferred_interrupt
from minmaxer.run.runner import Search
from minmaxer.search.catalog import UNLIMITED
from tests import toys

PROBLEM = toys.switches(range(1, 41))
BEST = 40 * 41 / 2


@pytest.mark.slow
@pytest.mark.parametrize(("evaluations", "chains"), [(1, 1), (1, 4), (7, 3), (10_001, 2)])
def test_evaluations_are_spent_exactly_over_all_chains(evaluations, chains):
    outcome = toys.search(PROBLEM, evaluations=evaluations, chains=chains)
    assert (outcome.evaluations, outcome.stopped_by) == (evaluations, "evaluations")


def test_evaluations_alone_lift_the_time_limit():
    assert toys.config(evaluations=5).time == math.inf
    assert toys.config(evaluations=5, time=2).time == 2
    assert (toys.config().time, toys.config().evaluations) == (1, UNLIMITED)


def test_the_clock_ends_a_search_and_progress_is_told():
    seen = []
    outcome = toys.search(PROBLEM, seen.append, time=0.3, chains=2)
    assert (outcome.stopped_by, outcome.seconds >= 0.3) == ("time", True)
    assert [each.evaluations for each in seen] == sorted(each.evaluations for each in seen)
    assert all(each.seconds_left == pytest.approx(max(0, 0.3 - each.seconds)) for each in seen)
    assert outcome.history[-1][1] == outcome.standing


def test_a_target_stops_all_chains_at_the_same_point_on_any_threads():
    outcomes = [
        toys.search(PROBLEM, target=BEST, evaluations=10**9, chains=3, threads=threads)
        for threads in (1, 2, 3)
    ]
    assert {(each.standing, each.stopped_by) for each in outcomes} == {(BEST, "target")}
    assert outcomes[0].evaluations == outcomes[1].evaluations == outcomes[2].evaluations < 10**6


def test_patience_counts_from_the_last_gain():
    problem = toys.problem_of(toys.Spy(worth=lambda x: min(x, 20)), [0], standing=0)
    settings = {"mutations": 1}
    outcome = toys.search(problem, algorithm="compound", set=settings, patience=50, time=999)
    assert (outcome.evaluations, outcome.stopped_by) == (21 + 50, "patience")


def test_the_given_build_is_returned_if_nothing_beats_it():
    problem = replace(PROBLEM, start=PROBLEM.start + 1, standing_of=lambda build, work: BEST)
    assert toys.search(problem, evaluations=50, chains=2).best.all()


def test_seeds_and_chains_differ():
    found = {
        toys.search(PROBLEM, evaluations=3 * chains, seed=seed, chains=chains).standing
        for seed, chains in [(1, 1), (2, 1), (1, 50)]
    }
    assert len(found) == 3
    assert len({toys.config(seed=None).seed for _ in range(3)}) > 1


def test_ctrl_c_ends_the_search_with_its_best_and_gives_the_signal_back():
    def press_ctrl_c(progress):
        if progress.best:
            signal.raise_signal(signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with deferred_interrupt() as interrupt:
        outcome = Search(PROBLEM, toys.config(time=999)).run(interrupt, press_ctrl_c)
    assert (outcome.stopped_by, outcome.standing > 0) == ("interrupt", True)
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler


def test_an_error_in_a_game_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        toys.search(toys.problem_of(toys.Spy(worth=lambda x: 1 // 0), [0]), chains=2)


@pytest.mark.parametrize(
    "options",
    [
        {"time": 0},
        {"time": math.inf},
        {"time": "soon"},
        {"evaluations": 0},
        {"evaluations": 10**30},
        {"target": math.nan},
        {"seed": -1},
        {"seed": 2**64},
        {"chains": 0},
        {"threads": True},
        {"algorithm": "aneal"},
        {"algorithm": "bees", "classic": True},
        {"algorithm": "genetic", "set": {"population": 100_000}, "chains": 1000},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError, match=next(iter(options)) + "|limit"):
        toys.search(PROBLEM, **options)
