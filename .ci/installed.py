"""Installs minmaxer outside the checkout, and uses it there. Needs only Python.

python .ci/installed.py wheel    from a wheel that it builds
python .ci/installed.py git      from the last commit, by a git URL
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
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        venv.create(folder / "venv", with_pip=True, symlinks=os.name != "nt")

    def run(self, program: str, *words: str) -> str:
        print(program, *words, flush=True)
        line = [str(self.programs / program), *words]
        return subprocess.check_output(line, cwd=self.folder, encoding="utf-8")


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


def check_commands(install: Install) -> None:
    for game in (*GAMES, "farm"):
        words = ("optimize", "--example", "--time", "0.3", "--json", "--html", f"{game}.html")
        assert json.loads(install.run("minmaxer", game, *words))["search"]["evaluations"] > 0
        assert "<svg" in (install.folder / f"{game}.html").read_text(encoding="utf-8")
    assert "medic" in install.run("minmaxer", "qup", "template", "medic")
    assert "minmaxer" in install.run("minmaxer-tuo", "-version")


def check_page(install: Install) -> None:
    line = [str(install.programs / "minmaxer"), "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(line, cwd=install.folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = re.findall(r"(http://\S+)/", server.stdout.readline())[0]
            for path in re.findall(r'"(/static/[^"]+)"', fetch(f"{address}/")):
                assert fetch(address + path)
            for game in (*GAMES, "farm"):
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
        finally:
            server.kill()


def fetch(url: str, body: bytes | None = None) -> str:
    request = Request(url, body, {"Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request, timeout=600) as reply:
        return bytes(reply.read()).decode("utf-8")


if __name__ == "__main__":
    if sys.argv[1:] not in (["wheel"], ["git"]):
        sys.exit(__doc__)
    os.environ.pop("PYTHONPATH", None)
    os.environ["PYTHONIOENCODING"] = "utf-8"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        os.environ["MINMAXER_DATA_DIR"] = str(Path(temporary, "data"))
        fresh = Install(Path(temporary).resolve())
        install_minmaxer(fresh, sys.argv[1])
        install_the_tutorial(fresh)
        check_commands(fresh)
        check_page(fresh)
