import http.client
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.conftest import ROOT
from tests.web.player import Player

PATIENCE = 300  # seconds. A first run compiles


class Server:
    """`minmaxer serve`, with a data folder of its own."""

    def __init__(self, folder, *words, **environment):
        self.folder, self.temporary = Path(folder, "data"), Path(folder, "temporary")
        self.temporary.mkdir(exist_ok=True)
        self._words, self.port = words, 0
        self._environment = {"MINMAXER_DATA_DIR": str(self.folder), "no_proxy": "127.0.0.1"}
        self._environment |= dict.fromkeys(("TMPDIR", "TEMP"), str(self.temporary)) | environment

    def start(self):
        """On the same port as before, so that an open page finds it again."""
        words = ("serve", *self._words, "--port", str(self.port), "--no-browser")
        self.process = subprocess.Popen(
            [sys.executable, "-m", "tests.brief_plans", *words],
            cwd=ROOT,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | self._environment,
        )
        self.address = re.search(r"http://\S+/", self.process.stdout.readline())[0]
        self.port = urlsplit(self.address).port
        return self

    def kill(self):
        with self.process:
            self.process.kill()

    __enter__ = start

    def __exit__(self, *error):
        self.kill()

    def ask(self, path, body=None, **headers):
        """The status and the text of the reply. A body makes it a POST."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        headers = {x.replace("_", "-"): y for x, y in headers.items()}
        if body is not None and not isinstance(body, bytes):
            body, headers["Content-Type"] = json.dumps(body), "application/json"
        try:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            return response.status, response.read().decode(errors="replace")
        finally:
            connection.close()

    def api(self, path, body=None):
        return json.loads(self.ask(f"/api/{path}", body)[1])

    def example(self, game):
        return self.api(f"games/{game}/screen?example=true")["blank"]

    def begin(self, game, draft, command="optimize", **search):
        """A run's id, or the problem that keeps it from starting."""
        draft["search"]["settings"] |= search
        return self.api(f"games/{game}/runs?example=true&command={command}", draft)

    def ended(self, run):
        until(lambda: self.api(f"runs/{run}")["entry"]["status"] != "running")
        return self.api(f"runs/{run}")


def until(is_true):
    end = time.monotonic() + PATIENCE
    while not (found := is_true()):
        assert time.monotonic() < end
        time.sleep(0.05)
    return found


@contextmanager
def serving(*words):
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        Server(folder, *words) as server,
    ):
        yield server.address


def installed(*programs):
    program = next(filter(None, map(shutil.which, programs)), None)
    if program is None:
        stop = pytest.fail if os.environ.get("MINMAXER_REQUIRE_ALL_TESTS") else pytest.skip
        stop(f"{programs[0]} is not installed")
    return program


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """With an empty history."""
    yield shared_server
    running = [each["entry"]["id"] for each in shared_server.api("pulse")["running"]]
    for run in running:
        shared_server.api(f"runs/{run}/stop", {})
        shared_server.ended(run)
    shared_server.api("forget", {})


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = installed("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    """Opens a server's page in a browser of its own."""
    contexts, faults = [], []

    def opened(server, path):
        contexts.append(
            browser.new_context(
                base_url=server.address,
                permissions=["clipboard-read", "clipboard-write"],
                viewport={"width": 1280, "height": 800},
            )
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: dialog.accept())
        return Player(page, server).open(path)

    yield opened
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def play(server, visit):
    return lambda path: visit(server, path)
