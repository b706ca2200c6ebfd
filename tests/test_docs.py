"""Runs every command and program that the README and the docs show, and follows their links.

Searches are cut short, ports are free ones, and the game's server is a mock on loopback.
"""

import functools
import re
import shlex
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from minmaxer import tuo
from minmaxer.games import GAMES
from tests.conftest import ROOT, reference_data, run_command
from tests.inputs.formats import FORMATS
from tests.web.conftest import serving

PAGES = {path.name: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```", re.M | re.S)
TYRANT_PAGES = ("tyrant.md", "tyrant-decks.md", "tyrant-next.md", "tyrant-guild.md", "tuo.md")


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def lay_out_files(page, folder):
    """Those that a reader of the page would have."""
    for name, text in {
        "save.json": GAMES["cogs"].example[0].read_text(encoding="utf-8"),
        "cog_datas.csv": FORMATS["cogs_sheet"].text,
        "empties_datas.csv": FORMATS["cogs_locked"].text,
        "mine.txt": FORMATS["dandelifeon grid"].text,
        "theirs.rle": FORMATS["dandelifeon rle"].text,
        "export.txt": FORMATS["qup export"].text,
        "build.toml": re.search(r"```toml\n(.*?)```", text_of("qup.md"), re.S)[1],
    }.items():
        (folder / name).write_text(text, encoding="utf-8")
    shutil.copytree(ROOT / "examples", folder / "examples")
    if page in TYRANT_PAGES:
        real = reference_data("tyrant") / "data"
        decks = "MyDeck: Cyrus, Infantry #3, Dreadship\nGauntlet: Mission #33;Mission #34\n"
        for data in (folder / "data", folder / "path/to/tuo/data"):
            data.mkdir(parents=True)
            for each in real.iterdir():
                shutil.copyfile(each, data / each.name.replace("_mid", ""))
            (data / "customdecks.txt").write_text(decks, encoding="utf-8")
        shutil.copyfile(real / "ownedcards_mid.txt", folder / "ownedcards.txt")
        (folder / "guild").mkdir()
        shutil.copy(real / "ownedcards_mid.txt", folder / "guild")


class Shell(ExitStack):
    def __init__(self, monkeypatch):
        super().__init__()
        self.patch = monkeypatch
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = str(free.getsockname()[1])

    def run(self, line):
        words = shlex.split(line.replace("8786", self.port), comments=True)
        match words:
            case ["python", "start.py", *_]:  # these would set the project up again
                assert f"python3 {shlex.join(words[1:])}" in (ROOT / ".ci/run").read_text("utf-8")
            case ["python", *rest]:
                subprocess.run([sys.executable, *rest], check=True)
            case ["dask", *_]:
                process = self.enter_context(subprocess.Popen([sys.executable, "-m", *words]))
                self.callback(process.terminate)
            case ["minmaxer", "serve", *rest]:
                with serving(*rest) as address:
                    assert address.startswith("http://127.0.0.1:")
            case ["minmaxer", "tyrant", "fetch-data"]:
                assert run_command(*words[1:], "--url", self.mock_server()) == 0
            case ["minmaxer", *rest] if {"optimize", "compare", "resume", "advise", "roster"} & {
                *words
            }:
                assert run_command(*rest, "--time", "0.02" if "compare" in rest else "0.3") == 0
            case ["minmaxer", *rest]:
                assert run_command(*rest) == 0
            case ["minmaxer-tuo", *rest]:
                assert tuo([*rest, "timeout", "0.0001"]) == 0
            case _:
                pytest.fail(f"nothing runs this: {line}")

    def mock_server(self):
        self.patch.setenv("no_proxy", "127.0.0.1")
        handler = functools.partial(SimpleHTTPRequestHandler, directory="path/to/tuo/data")
        server = self.enter_context(HTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        self.callback(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}"


@pytest.mark.slow
@pytest.mark.filterwarnings(
    "ignore::DeprecationWarning:distributed", "ignore::ResourceWarning", "ignore:Mismatched"
)
@pytest.mark.parametrize("page", [page for page in PAGES if BLOCK.search(text_of(page))])
def test_what_a_page_shows_runs(page, tmp_path, monkeypatch):
    lay_out_files(page, tmp_path)
    monkeypatch.chdir(tmp_path)
    notebook = {"__name__": "__main__"}
    with Shell(monkeypatch) as shell:
        for language, block in BLOCK.findall(text_of(page)):
            if language == "python":
                exec(block, notebook)
            else:
                for line in block.splitlines():
                    shell.run(line)


@pytest.mark.slow
def test_the_readme_s_line_for_each_game_runs(tmp_path, monkeypatch):
    lay_out_files("README.md", tmp_path)
    data = shutil.copytree(GAMES["tyrant"].example_options["data"], tmp_path / "data")
    with (data / "customdecks.txt").open("a", encoding="utf-8") as decks:
        decks.write("MyDeck: Starter")
    shutil.copy(GAMES["maze"].example[0], tmp_path / "maze.txt")
    monkeypatch.chdir(tmp_path)
    lines = re.findall(r"\) \| `([^`]+)`:", text_of("README.md"))
    assert {line.split()[0] for line in lines} == set(GAMES)
    with Shell(monkeypatch) as shell:
        for line in lines:
            shell.run(f"minmaxer {line}")


@pytest.mark.parametrize("page", PAGES)
def test_links(page):
    for target, heading in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text_of(page)):
        path = PAGES[page].parent / (target or page)
        assert path.exists()
        if heading:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
            assert heading in [
                re.sub(r"[^\w -]", "", x).replace(" ", "-").lower() for x in headings
            ]
