import json
import math
import os
import random
import threading
from pathlib import Path

import numpy as np
import pytest

import minmaxer
from minmaxer.search.catalog import ALGORITHMS
from tests.long_runs import stopped, without_clock
from tests.plugins.games import Archery, Backpack, CompiledArchery, CompiledBackpack

ALONE = {"seed": 1, "threads": 1}


@pytest.mark.slow
@pytest.mark.parametrize("game", [Backpack(), CompiledBackpack(), Archery(), CompiledArchery()])
def test_they_conform(game):
    assert minmaxer.check_game(game, evaluations=1000) is None


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_algorithm_copes_with_forbidden_builds_and_plays_the_same_compiled(algorithm):
    options = {"algorithm": algorithm, "evaluations": 20_000, "chains": 2, **ALONE}
    plain, compiled = (minmaxer.optimize(x(), **options) for x in (Backpack, CompiledBackpack))
    assert (plain.solution, plain.details) == (compiled.solution, compiled.details)
    assert plain.score == Backpack().score(np.array(plain.solution["build"]))
    assert plain.score >= 0.75 * Backpack().optimum()
    assert plain.search["evaluations"] <= 20_000


class Overweight(Backpack):
    """Next to no random build is allowed."""

    def randomize(self, build, dice):
        for at in range(len(build)):
            build[at] = dice.below(2)


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ["auto", *ALGORITHMS])
def test_the_start_serves_where_every_random_build_is_forbidden(algorithm):
    result = minmaxer.optimize(Overweight(), algorithm=algorithm, evaluations=20_000, **ALONE)
    assert result.score >= 0.75 * Backpack().optimum()


def test_the_default_finds_the_optimum_and_reports_it(tmp_path):
    game = CompiledBackpack()
    result = minmaxer.optimize(game, evaluations=500_000, seed=1, chains=2, html=tmp_path / "r")
    assert (result.game, result.score, result.error) == ("compiledbackpack", game.optimum(), None)
    assert json.loads(result.to_json())["details"]["count"] == len(result.details["packed"])
    assert result.details["packed"][0] in (tmp_path / "r").read_text(encoding="utf-8")
    assert minmaxer.score(game).score == 0


@pytest.mark.slow
def test_a_noisy_game_gets_an_honest_score():
    plain, compiled = (
        minmaxer.optimize(game, evaluations=30_000, **ALONE) for game in (Archery, CompiledArchery)
    )
    assert plain.solution == compiled.solution == {"build": [3, 3, 3, 3]}
    assert plain.score == compiled.score == pytest.approx(0.8, abs=4 * plain.error)
    assert plain.error == pytest.approx(math.sqrt(0.8 * 0.2 / 2500), rel=0.15)


@pytest.mark.slow
def test_plain_python_runs_in_other_processes_even_if_it_cannot_be_imported(tmp_path):
    class Witness(Backpack):
        def move(self, build, dice):
            Path(tmp_path, str(os.getpid())).touch()
            super().move(build, dice)

    seen = []
    minmaxer.optimize(Witness(), evaluations=500, threads=2, progress=seen.append)
    assert len({each.name for each in tmp_path.iterdir()} - {str(os.getpid())}) == 2
    assert seen


def test_a_game_that_cannot_be_pickled_runs_on_one_core(caplog):
    game = Backpack()
    game.lock = threading.Lock()
    result = minmaxer.optimize(game, evaluations=500, threads=2)
    assert (result.search["threads"], "one core" in caplog.text) == (1, True)


@pytest.mark.slow
def test_compare():
    rows = minmaxer.compare(Backpack(), evaluations=600, seeds=2, threads=2).rows
    assert {row["algorithm"] for row in rows} == set(ALGORITHMS)


@pytest.mark.slow
@pytest.mark.usefixtures("short_slices")
@pytest.mark.parametrize("kind", [Backpack, Archery])
def test_checkpoints(kind, tmp_path):
    options, path = {"evaluations": 20_000, "chains": 2, **ALONE}, tmp_path / "run"
    stopped(minmaxer.optimize, kind(), after=3000, checkpoint=path, **options)
    with pytest.raises(minmaxer.InputError, match="game="):
        minmaxer.resume(path)
    resumed = minmaxer.resume(path, game=kind(), threads=2)
    assert without_clock(resumed) == without_clock(minmaxer.optimize(kind(), **options))


def variant(**methods):
    return type("Variant", (Backpack,), methods)()


@pytest.mark.parametrize(
    ("methods", "message"),
    [
        ({"move": lambda self, build, dice: build ^ 1}, "in place"),
        (
            {
                "move": lambda self, build, dice: build.put(
                    random.randrange(30), random.randrange(9)
                )
            },
            "other moves",
        ),
        ({"score": lambda self, build: random.random()}, "other scores"),
    ],
)
def test_the_conformance_test_can_fail(methods, message):
    with pytest.raises(AssertionError, match=message):
        minmaxer.check_game(variant(**methods))


@pytest.mark.parametrize(
    ("methods", "message"),
    [
        ({"start": lambda self: "abc"}, "start must give"),
        ({"start": lambda self: []}, "start must give"),
        ({"score": minmaxer.Game.score}, "either a score or a sample"),
        ({"score": lambda self, build: math.nan}, "NaN"),
        ({"score": lambda self, build: -math.inf}, "no build was found that is allowed"),
        ({"describe": lambda self, build: {"what": object()}}, "describe gave"),
        ({"move": lambda self, build, dice: dice.below(0)}, "dice.below takes"),
    ],
)
def test_mistakes_are_named(methods, message):
    with pytest.raises(ValueError, match=message):
        minmaxer.optimize(variant(**methods), evaluations=50, **ALONE)


def test_an_exception_in_a_worker_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        minmaxer.optimize(variant(move=lambda self, build, dice: 1 / 0), threads=2)
