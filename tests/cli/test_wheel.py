import os
import subprocess
import sys

import pytest

from tests.conftest import ROOT

pytestmark = pytest.mark.slow


@pytest.mark.skipif(
    not os.environ.get("MINMAXER_REQUIRE_ALL_TESTS"),
    reason="it downloads packages; run: python .ci/installed.py wheel",
)
def test_a_wheel_installs_elsewhere_and_runs_every_game_and_the_page():
    assert subprocess.call([sys.executable, ROOT / ".ci" / "installed.py", "wheel"]) == 0
