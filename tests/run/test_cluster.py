import json
import subprocess
import sys

import numpy as np
import pytest

import minmaxer
from minmaxer.games import GAMES
from minmaxer.jit import new_record
from minmaxer.run import cluster, workers
from minmaxer.search.chain import Chain
from tests.local_dask import Dask
from tests.long_runs import EVALUATIONS, stopped, without_clock
from tests.plugins.games import Backpack, CompiledBackpack

pytestmark = [
    pytest.mark.slow,
    # Dask leaves sockets for the collector when its other end is killed.
    pytest.mark.filterwarnings(
        "ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning"
    ),
]


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with Dask(tmp_path_factory.mktemp("dask"), 2) as running:
        yield running


@pytest.fixture(autouse=True)
def _eager(monkeypatch):
    """Even these short runs then send out most of their work, in many calls."""
    monkeypatch.setattr(cluster.Cluster, "delay", 0.001)
    monkeypatch.setattr(cluster.Cluster, "slice_seconds", 0.1)


def options_for(game):
    return {"example": True, "evaluations": EVALUATIONS[game] // 2, "seed": 2, "chains": 3}


@pytest.mark.parametrize("game", GAMES)
def test_the_result_is_the_local_one_and_the_workers_did_the_work(game, dask, caplog):
    local, before = minmaxer.optimize(game, **options_for(game)), dask.calls()
    remote = minmaxer.optimize(game, cluster=dask.address, **options_for(game))
    assert without_clock(remote) == without_clock(local)
    assert min(new - old for new, old in zip(dask.calls(), before, strict=True)) >= 3
    assert "does not answer" not in caplog.text


def test_battles_from_the_command_line(dask):
    local, before = minmaxer.score("tyrant", example=True, seed=4), sum(dask.calls())
    words = ["tyrant", "score", "--example", "--seed", "4", "--json", "--cluster", dask.address]
    output = subprocess.check_output([sys.executable, "-m", "minmaxer", *words])
    assert without_clock(json.loads(output)) == without_clock(local)
    assert sum(dask.calls()) > before + 4


def test_a_roster(dask):
    options = {"example": True, "evaluations": 20_000, "battles": 200, "seed": 1}
    local, before = minmaxer.roster("tyrant", **options), dask.calls()
    remote = minmaxer.roster("tyrant", cluster=dask.address, **options)
    assert without_clock(remote) == without_clock(local)
    assert min(new - old for new, old in zip(dask.calls(), before, strict=True)) >= 3


@pytest.mark.parametrize("game", [Backpack(), CompiledBackpack()], ids=["plain", "compiled"])
def test_a_game_of_your_own_gets_a_chain_for_each_worker(game, dask):
    remote = minmaxer.optimize(game, evaluations=3000, seed=1, threads=1, cluster=dask.address)
    local = minmaxer.optimize(game, evaluations=3000, seed=1, threads=1, chains=2)
    assert without_clock(remote) == without_clock(local)


def test_compare_and_checkpoints(dask, tmp_path):
    options = {"example": True, "evaluations": 9000, "chains": 2, "algorithm": "bees", "seeds": 2}
    there, here = (minmaxer.compare("cogs", cluster=x, **options) for x in (dask.address, None))
    assert there.rows[0]["scores"] == here.rows[0]["scores"]
    options, path = options_for("cogs"), tmp_path / "run"
    stopped(minmaxer.optimize, "cogs", after=1, checkpoint=path, cluster=dask.address, **options)
    resumed = minmaxer.resume(path, cluster=dask.address)
    assert without_clock(resumed) == without_clock(minmaxer.optimize("cogs", **options))


@pytest.mark.parametrize(
    ("game", "victim"), [("cogs", "a worker"), ("tyrant", "a worker"), ("cogs", "everything")]
)
def test_a_kill_part_way_changes_nothing(game, victim, tmp_path, caplog):
    options = options_for(game) | {"evaluations": 2 * EVALUATIONS[game]}
    local = minmaxer.optimize(game, **options)
    with Dask(tmp_path, 2) as own:
        doomed = own.workers[:1] if victim == "a worker" else [*own.workers, own.scheduler]

        def kill(progress):
            while doomed and progress.evaluations > options["evaluations"] / 10:
                doomed.pop().kill()

        remote = minmaxer.optimize(game, cluster=own.address, progress=kill, **options)
    assert (doomed, without_clock(remote)) == ([], without_clock(local))
    assert ("does not answer" in caplog.text) == (victim == "everything")


def test_records_arrive_whole_and_on_cache_lines():
    chains = [new_record(Chain) for _ in range(9)]
    chains[0].best = 5
    copies = workers._unpacked(workers._packed(chains))
    assert (copies[0].best, {np.asarray(each).ctypes.data % 64 for each in copies}) == (5, {0})


def test_a_worker_of_another_version_is_refused(dask, monkeypatch):
    monkeypatch.setattr(workers, "source_digest", lambda: bytes(32))
    with pytest.raises(minmaxer.InputError, match="another version"):
        minmaxer.optimize("cogs", example=True, cluster=dask.address)


def test_a_cluster_that_cannot_be_used(tmp_path, monkeypatch):
    def refused(address, message):
        with pytest.raises(minmaxer.InputError, match=message):
            minmaxer.optimize("cogs", example=True, cluster=address)

    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 2)
    with Dask(tmp_path, 0) as own:
        refused(own.address, "has no worker")
    refused(own.address, "no Dask scheduler answers")
    refused("nonsense://127.0.0.1:1", "no Dask scheduler answers")
    refused(" ", "takes a scheduler's address")
    monkeypatch.setitem(sys.modules, "distributed", None)
    refused(own.address, r"\[cluster\]")


def test_an_exhaustive_search_is_the_local_one(dask, caplog):
    options = {"exhaustive": True, "symmetry": "none", "max_blockers": 2, "max_steps": 40}
    local, before = minmaxer.optimize("dandelifeon", **options), dask.calls()
    remote = minmaxer.optimize("dandelifeon", cluster=dask.address, **options)
    assert (remote.solution, remote.details) == (local.solution, local.details)
    assert remote.search["evaluations"] == local.search["evaluations"]
    assert min(new - old for new, old in zip(dask.calls(), before, strict=True)) >= 3
    assert "does not answer" not in caplog.text
