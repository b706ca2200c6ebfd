"""What a checkpoint holds, and that it opens in any later release.

`samples/held.json` has the answer that each sample gave in the release that wrote it.
"""

import json
import math
import os
import zipfile
from pathlib import Path

import msgspec
import numpy as np
import pytest

import minmaxer
from minmaxer.games import GAMES
from minmaxer.run.checkpoints.archive import Packer, read_checkpoint
from minmaxer.run.checkpoints.contents import BATCH_FORMAT, FORMAT
from minmaxer.run.conformance import walked
from minmaxer.search.catalog import ALGORITHMS
from tests.long_runs import spent, stopped
from tests.plugins.games import Archery, Backpack
from tests.tasks import search_task, usual_problem

SAMPLES = Path(__file__).parent.parent / "samples"
HELD = json.loads((SAMPLES / "held.json").read_text(encoding="utf-8"))
OWN_GAMES = {"backpack": Backpack, "archery": Archery}
SHORT = {"cogs": 60_000, "dandelifeon": 30_000, "maze": 3000, "qup": 300, "tyrant": 10_000}

pytestmark = pytest.mark.usefixtures("short_slices")


def rewrite(path, raw_state=True, **changes):
    stored = read_checkpoint(path)
    header = msgspec.structs.replace(stored.header, **changes)
    path.write_bytes(Packer(stored.inputs).pack(header, stored.raw_state if raw_state else None))


def assert_at_least(result, score, error):
    doubt = 4 * math.hypot(result.error or 0, error or 0)
    assert result.score >= score - doubt - 1e-9 * abs(score)


def test_every_format_has_a_sample_of_every_game():
    names = {each.name for each in SAMPLES.glob("checkpoint-*")}
    of_format_3 = {"checkpoint-3-tyrant-roster.zip", "checkpoint-3-dandelifeon-exhaustive.zip"}
    assert names == {*HELD, *of_format_3}  # see those games' tests
    for version in range(1, FORMAT + 1):
        games = {name.split("-")[2] for name in names if name.startswith(f"checkpoint-{version}-")}
        assert games == {*GAMES, *OWN_GAMES}


@pytest.mark.slow
@pytest.mark.parametrize("name", HELD)
@pytest.mark.parametrize("more", [1, None], ids=["at once", "to the end"])
def test_a_sample_resumes_to_at_least_what_it_held(name, more, tmp_path, caplog):
    held, game = HELD[name], name.split("-")[2]
    result = minmaxer.resume(
        SAMPLES / name, game=OWN_GAMES.get(game), checkpoint=tmp_path / "run", evaluations=more
    )
    assert_at_least(result, held["score"], held["error"])
    assert (result.game, result.search["resumed_from"]) == (game, "builds")
    assert "from its best builds" in caplog.text
    assert "left out" not in caplog.text
    search = read_checkpoint(SAMPLES / name).header.search
    assert (result.search["algorithm"], result.search["seed"]) == (search.algorithm, search.seed)
    assert spent(SAMPLES / name) == held["evaluations"]
    if more is None:
        searched = result.search["evaluations"] - search.groundwork.evaluations
        assert held["evaluations"] < searched <= search.evaluations
    assert read_checkpoint(tmp_path / "run").header.format == FORMAT


@pytest.mark.slow
def test_options_of_format_1_still_bind(tmp_path):
    cogs = minmaxer.resume(SAMPLES / "checkpoint-1-cogs-windows.zip", checkpoint=tmp_path / "a")
    assert len(cogs.solution["swaps"]) <= 20
    assert cogs.details["weights"] == {"build": 1, "player_exp": 0.5}
    deck = minmaxer.resume(SAMPLES / "checkpoint-1-tyrant-ordered.zip", checkpoint=tmp_path / "b")
    assert "Practice Wall" in deck.solution["deck"]
    assert deck.details["cost"] <= 15


@pytest.mark.parametrize("game", GAMES)
def test_a_build_comes_back_from_its_solution(game):
    options = {"points": 9} if game == "qup" else {}
    task = search_task(game, example=True, **options)
    problem = usual_problem(game, task)
    for build in walked(problem, 12)[1]:
        solution = json.loads(json.dumps(task.solution_of(build)))
        again = task.build_of(solution)
        assert task.solution_of(again) == solution
        assert (again.dtype, again.shape) == (build.dtype, build.shape)
        standings = [problem.standing_of(each, problem.new_work()) for each in (build, again)]
        assert standings[0] == pytest.approx(standings[1])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "algorithm"), [*((x, "auto") for x in GAMES), *(("cogs", x) for x in ALGORITHMS)]
)
def test_another_version_goes_on_from_the_builds_and_says_so(game, algorithm, tmp_path, caplog):
    path, report, budget = tmp_path / "run", tmp_path / "r.html", SHORT[game]
    options = {"example": True, "evaluations": budget, "seed": 1, "algorithm": algorithm}
    first = stopped(minmaxer.optimize, game, after=budget / 3, checkpoint=path, **options)
    rewrite(path, fingerprint="of another version")
    result = minmaxer.resume(path, html=report)
    assert_at_least(result, first.score, first.error)
    assert first.search["evaluations"] < result.search["evaluations"] <= budget
    assert result.search["resumed_from"] == "builds"
    assert "from its best builds" in caplog.text
    assert "from its best builds" in report.read_text(encoding="utf-8")
    assert "resumed_from" not in minmaxer.resume(path).search  # it is of this version now


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3, 7))
def test_a_deck_is_not_given_up_for_one_that_measures_lower(seed, tmp_path):
    options = {"example": True, "algorithm": "bees", "chains": 2, "battles": 2000}
    first = minmaxer.optimize(
        "tyrant", evaluations=6000, seed=seed, checkpoint=tmp_path / "run", **options
    )
    rewrite(tmp_path / "run", fingerprint="of another version")
    assert minmaxer.resume(tmp_path / "run", evaluations=1).score >= first.score


def test_the_raw_state_is_optional(tmp_path):
    path = tmp_path / "run"
    first = minmaxer.optimize("cogs", example=True, evaluations=5000, checkpoint=path)
    rewrite(path, raw_state=False)
    assert minmaxer.resume(path).score >= first.score


def test_an_edited_game_has_its_builds_scored_afresh(tmp_path):
    path, smaller = tmp_path / "run", Backpack(room=15)
    first = minmaxer.optimize(Backpack(), evaluations=3000, seed=1, threads=1, checkpoint=path)
    result = minmaxer.resume(path, game=smaller, evaluations=3000)
    assert 0 < result.score == smaller.score(np.array(result.solution["build"])) < first.score
    assert result.search["resumed_from"] == "builds"


@pytest.mark.slow
def test_it_holds_the_inputs_and_the_builds_in_the_game_s_terms(tmp_path):
    path = tmp_path / "run"
    budget = {"evaluations": 300, "chains": 2, "seed": 1}
    result = minmaxer.optimize("qup", example=True, checkpoint=path, **budget)
    with zipfile.ZipFile(path) as archive:
        header = json.loads(archive.read("checkpoint.json"))
        inputs = [archive.read(f"inputs/{at}") for at in range(len(header["files"]))]
        assert GAMES["qup"].example[0].read_bytes() in inputs
        state = archive.read("state.msgpack")
        assert (b"work.sampler.match" in state, b"work.best_build" in state) == (False, True)
    assert path.stat().st_size < 40_000
    assert (header["format"], header["is_finished"]) == (2, True)
    assert [each["evaluations"] for each in header["chains"]] == [150, 150]
    assert header["answered"][0] in [each["builds"][0] for each in header["chains"]]
    # The answer is that build tidied, with its idle nodes back in the tray.
    assert header["answered"][0]["layout"].keys() >= result.solution["layout"].keys()
    assert header["answered"][0]["layout"].items() & result.solution["layout"].items()


def test_a_newer_format_is_refused(tmp_path):
    minmaxer.optimize("cogs", example=True, evaluations=10, checkpoint=tmp_path / "run")
    rewrite(tmp_path / "run", format=BATCH_FORMAT + 1)
    with pytest.raises(minmaxer.InputError, match=f"has format {BATCH_FORMAT + 1}"):
        minmaxer.resume(tmp_path / "run")


@pytest.mark.parametrize(
    "typed", [".\\save.json", "C:\\Users\\Zo\u00eb\\save.json", "a\\..\\b.json"]
)
def test_a_path_typed_on_windows_resumes_anywhere(typed, tmp_path, monkeypatch):
    """On Windows these are folders. Anywhere else they are odd names, which are stored alike."""
    monkeypatch.chdir(tmp_path)
    content = GAMES["cogs"].example[0].read_bytes()
    if os.name == "nt":
        typed = typed.removeprefix("C:\\")
        Path(typed).parent.mkdir(parents=True, exist_ok=True)
    Path(typed).write_bytes(content)
    first = minmaxer.optimize("cogs", typed, evaluations=1000, checkpoint="run")
    Path(typed).unlink()
    header = read_checkpoint(Path("run")).header
    assert "\\" not in "".join([*header.recipe.inputs, *header.files])
    assert minmaxer.resume("run").solution == first.solution
