import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest


@contextmanager
def serving(*words, **environment):
    line = [sys.executable, "-m", "minmaxer", "serve", *words, "--port", "0", "--no-browser"]
    with subprocess.Popen(
        line, stdout=subprocess.PIPE, text=True, env=os.environ | environment
    ) as server:
        try:
            yield re.search(r"http://\S+/", server.stdout.readline())[0]
        finally:
            server.kill()


@pytest.fixture(scope="module")
def address():
    with serving() as found:
        yield found


@pytest.fixture
def address_without_a_cache(tmp_path):
    with serving(MINMAXER_CACHE_DIR=str(tmp_path)) as found:
        yield found


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if program is None:
        stop = pytest.fail if os.environ.get("MINMAXER_REQUIRE_ALL_TESTS") else pytest.skip
        stop("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    context, faults = browser.new_context(permissions=["clipboard-read", "clipboard-write"]), []
    page = context.new_page()
    page.set_default_timeout(180_000)  # a first run compiles
    page.on("pageerror", lambda error: faults.append(error.message))
    yield page
    context.close()
    assert not faults
