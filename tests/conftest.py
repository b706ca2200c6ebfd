import os
import re
from contextlib import nullcontext
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).parent.parent

# Set before Numba is imported, and inherited by the processes that tests start.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
os.environ["MINMAXER_CACHE_DIR"] = str(ROOT / ".compiled_cache")
os.environ["MINMAXER_COMMAND"] = "minmaxer"  # in hints, however it is installed here
if "PYTEST_XDIST_WORKER" in os.environ:
    os.environ.pop("PYTHONIOENCODING", None)  # start.py's is for pytest, and would hide faults

settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("repeatable")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Leave out the tests marked as slow.")


def pytest_configure(config):
    if config.getoption("quick"):
        chosen = config.option.markexpr
        config.option.markexpr = f"({chosen}) and not slow" if chosen else "not slow"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A game's own tests go first, in one process: a second would compile its kernels again."""
    for item in items:
        if found := re.search(
            r"(?:games/|(?:test_conformance|released).*\[)(cogs|dandelifeon|maze|qup|tyrant)",
            item.nodeid,
        ):
            item.add_marker(pytest.mark.xdist_group(found[1]))


def run_command(*words):
    """In this process. Returns the exit status."""
    from minmaxer.cli import main

    with mock.patch("sys.argv", ["minmaxer", *words]), pytest.raises(SystemExit) as ending:
        main()
    return ending.value.code or 0


def reference_data(game):
    """Real inputs and reference results, which belong to others and are not shipped."""
    folder = ROOT.parent / "shared" / "data" / game
    if not folder.is_dir():
        stop = pytest.fail if os.environ.get("MINMAXER_REQUIRE_ALL_TESTS") else pytest.skip
        stop("the reference data in ../shared/data is not here")
    return folder


@pytest.fixture(scope="session")
def cog_data():
    return reference_data("cogs")


@pytest.fixture(scope="session")
def dandelifeon_data():
    return reference_data("dandelifeon")


@pytest.fixture(scope="session")
def qup_data():
    return reference_data("qup")


@pytest.fixture(scope="session")
def maze_data():
    return reference_data("maze")


@pytest.fixture(scope="session")
def tyrant_data():
    return reference_data("tyrant")


@pytest.fixture(autouse=True)
def _reports_are_drawn(monkeypatch):
    """The API draws one only on request, so its faults would go unseen."""
    from minmaxer.api.commands import Finished

    def write_files(finished, *wording, original=Finished.write_files):
        if finished.html is None:
            finished.report()
        original(finished, *wording)

    monkeypatch.setattr(Finished, "write_files", write_files)


@pytest.fixture(autouse=True)
def _brief_plans(request):
    """See `tests.brief_plans`."""
    from tests.brief_plans import with_brief_plans

    is_plumbing = request.path.parent.name in ("run", "web")
    with with_brief_plans() if is_plumbing else nullcontext():
        yield


@pytest.fixture
def short_slices(monkeypatch):
    """So that `progress` can stop even a short search part-way."""
    monkeypatch.setattr("minmaxer.run.runner.SLICE_SECONDS", 0.0002)
    monkeypatch.setattr("minmaxer.run.runner.REPORT_SECONDS", 0.0002)
