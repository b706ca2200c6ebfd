"""The code that the Windows download brings along. Any system can make and load such code."""

import json
import os
import subprocess
import sys

import pytest
from llvmlite.binding import get_host_cpu_features

from minmaxer.jit import precompiled

pytestmark = [
    pytest.mark.slow,
    pytest.mark.xdist_group("precompiled"),
    pytest.mark.skipif(not get_host_cpu_features().get("avx2"), reason="it is for x86-64-v3"),
]

WITH_FOLDER = """
import pathlib, sys
from minmaxer.jit import precompiled
from minmaxer.cli import main
precompiled.FOLDER = pathlib.Path(sys.argv.pop(1))
main()
"""


def score(cache, shipped, **variables):
    """The result, and whether anything was compiled for it."""
    words = ["maze", "score", "--example", "--moves", "RRD", "--json"]
    done = subprocess.run(
        [sys.executable, "-c", WITH_FOLDER, shipped, *words],
        env=os.environ | variables | {"MINMAXER_CACHE_DIR": str(cache)},
        capture_output=True,
        check=True,
    )
    return json.loads(done.stdout), b"Compiling" in done.stderr


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shipped")
    target = {"NUMBA_CPU_NAME": precompiled.PROCESSOR, "NUMBA_CPU_FEATURES": precompiled.FEATURES}
    result, has_compiled = score(folder, folder / "none", **target)
    assert has_compiled
    return folder, result


def test_it_spares_the_compile_and_is_not_written_to(shipped, tmp_path):
    folder, result = shipped
    before = {path: path.stat().st_mtime_ns for path in folder.iterdir()}
    assert score(tmp_path, folder) == (result, False)
    assert {path: path.stat().st_mtime_ns for path in folder.iterdir()} == before
    assert not list(tmp_path.iterdir())


def test_an_older_processor_compiles_its_own(shipped, tmp_path):
    folder, result = shipped
    older = {"NUMBA_CPU_NAME": "x86-64-v2", "NUMBA_CPU_FEATURES": "+sse4.2,+popcnt,-avx2"}
    assert score(tmp_path, folder, **older) == (result, True)
    assert score(tmp_path, folder, **older) == (result, False)
