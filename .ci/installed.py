"""Installs minmaxer outside the checkout, and uses it there. Needs only Python.

python .ci/installed.py wheel    from a wheel that it builds
python .ci/installed.py git      from the last commit, by a git URL
python .ci/installed.py zip      from the Windows download in dist/, which must compile nothing
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parent.parent
GAMES = ("cogs", "dandelifeon", "maze", "qup", "tyrant")
PIP = ("-m", "pip", "-q", "--disable-pip-version-check")


class Install:
    def __init__(self, folder: Path, programs: Path) -> None:
        self.folder, self.programs = folder, programs

    def run(self, program: str, *words: str) -> str:
        print(program, *words, flush=True)
        line = [str(self.programs / program), *words]
        return subprocess.check_output(line, cwd=self.folder).decode("utf-8", "replace")


def check_with_pip(folder: Path, source: str) -> None:
    venv.create(folder / "venv", with_pip=True, symlinks=os.name != "nt")
    install = Install(folder, folder / "venv" / ("Scripts" if os.name == "nt" else "bin"))
    install_minmaxer(install, source)
    install_the_tutorial(install)
    check_commands(install, (*GAMES, "farm"))
    check_page(install, (*GAMES, "farm"))


def check_download(folder: Path) -> None:
    shutil.unpack_archive(ROOT / "dist" / "minmaxer-windows.zip", folder / "José's ゲーム folder")
    install = Install(folder, folder / "José's ゲーム folder" / "minmaxer")
    os.environ["MINMAXER_CACHE_DIR"] = str(folder / "cache")
    before = {path: path.stat().st_mtime_ns for path in install.programs.rglob("*")}
    check_commands(install, GAMES)
    check_other_commands(install)
    check_page(install, GAMES)
    assert {path: path.stat().st_mtime_ns for path in install.programs.rglob("*")} == before
    parsed_cards = set(folder.glob("cache/tyrant.*"))
    assert set(folder.glob("cache/*")) == parsed_cards, "something was compiled"

    install.run("minmaxer", "maze", "optimize", "--example", "--algorithm", "climb")
    assert list(folder.glob("cache/*.climb.*")), "another algorithm must be compiled"


def install_minmaxer(install: Install, source: str) -> None:
    if source == "wheel":
        install.run("python", *PIP, "wheel", "--no-deps", str(ROOT))
        wanted = str(next(install.folder.glob("minmaxer-*.whl")))
    else:
        wanted = f"git+{ROOT.as_uri()}"
    install.run("python", *PIP, "install", "--no-compile", wanted)
    home = install.run("python", "-c", "import minmaxer; print(minmaxer.__file__)")
    assert Path(home.strip()).resolve().is_relative_to(install.folder)


def install_the_tutorial(install: Install) -> None:
    tutorial = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
    (package := install.folder / "plug-in").mkdir()
    project = tutorial.split("```toml\n")[1].split("```")[0]
    (package / "pyproject.toml").write_text(project, encoding="utf-8")
    shutil.copy(ROOT / "examples" / "farm.py", package)
    install.run("python", *PIP, "install", str(package))


def check_commands(install: Install, games: tuple[str, ...]) -> None:
    for game in games:
        words = ("optimize", "--example", "--time", "0.3", "--json", "--html", f"{game}.html")
        assert json.loads(install.run("minmaxer", game, *words))["search"]["evaluations"] > 0
        assert "<svg" in (install.folder / f"{game}.html").read_text(encoding="utf-8")
    assert "medic" in install.run("minmaxer", "qup", "template", "medic")
    assert "minmaxer" in install.run("minmaxer-tuo", "-version")


def check_other_commands(install: Install) -> None:
    for words in (
        "cogs advise --example --time 1",
        "dandelifeon known --export layout.litematic",
        "dandelifeon score layout.litematic",
        "maze optimize --example --operators textbook --export route.png",
        "qup advise --example --time 2",
        "qup check --example",
        "tyrant advise --example --time 2",
        "tyrant next --example",
        "tyrant roster --example --time 2",
    ):
        assert install.run("minmaxer", *words.split())
    # A roster on so many threads starts other processes.
    example = next(install.programs.glob("*/minmaxer/games/tyrant/example"))
    data = shutil.copytree(example, install.folder / "data")
    for number in range(5):
        # As an old Notepad saves it, since the detector of encodings has data files of its own.
        cards = "// José's cards, café\n" + (data / "ownedcards.txt").read_text(encoding="utf-8")
        (data / "guild" / f"Member {number}.txt").write_text(cards, encoding="cp1252")
    words = "tyrant roster data/guild Gauntlet --threads 5 --evaluations 20000 --json"
    details = json.loads(install.run("minmaxer", *words.split()))["details"]
    assert "Member 4" in {each["member"] for each in details["members"]}
    assert "Optimized Deck:" in install.run("minmaxer-tuo", "Starter", "Gauntlet", "climb", "20")
    shutil.rmtree(data)


def check_page(install: Install, games: tuple[str, ...]) -> None:
    line = [str(install.programs / "minmaxer"), "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(line, cwd=install.folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = re.findall(r"(http://\S+)/", server.stdout.readline())[0]
            for path in re.findall(r'"(/static/[^"]+)"', fetch(f"{address}/")):
                assert fetch(address + path)
            for game in games:
                print("the page of", game, flush=True)
                assert fetch(f"{address}/static/screens/{game if game in GAMES else 'plain'}.js")
                api = f"{address}/api/games/{game}"
                draft = json.loads(fetch(f"{api}/screen?example=true"))["blank"]
                draft["search"]["settings"] = {"time": "0.3"}
                asked = f"{api}/runs?example=true&command=optimize"
                run = f"{address}/api/runs/{json.loads(fetch(asked, json.dumps(draft).encode()))}"
                while json.loads(fetch(run))["entry"]["status"] == "running":
                    time.sleep(0.2)
                assert json.loads(fetch(f"{run}/files/result.json"))["game"] == game
            fetch(f"{address}/api/quit", b"{}")
            assert server.wait(60) == 0
        finally:
            server.kill()


def fetch(url: str, body: bytes | None = None) -> str:
    request = Request(url, body, {"Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request, timeout=600) as reply:
        return bytes(reply.read()).decode("utf-8")


if __name__ == "__main__":
    if sys.argv[1:] not in (["wheel"], ["git"], ["zip"]):
        sys.exit(__doc__)
    os.environ.pop("PYTHONPATH", None)
    os.environ["PYTHONIOENCODING"] = "utf-8"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        os.environ["MINMAXER_DATA_DIR"] = str(Path(temporary, "data"))
        if sys.argv[1] == "zip":
            check_download(Path(temporary).resolve())
        else:
            check_with_pip(Path(temporary).resolve(), sys.argv[1])
