"""Sets minmaxer up in `.venv` beside this file, if need be, and runs it. Needs only Python.

python start.py cogs optimize --example    any minmaxer command
python start.py test [PYTEST OPTIONS]      the tests
python start.py test --quick               those that take under a minute in all
python start.py lint                       the linters
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

LINTERS = (
    ("-m", "ruff", "check"),
    ("-m", "ruff", "format", "--check"),
    ("-m", "mypy", "--strict"),
    ("-c", "from importlinter.cli import lint_imports; raise SystemExit(lint_imports())"),
)


def set_up(extra: str) -> None:
    """Installs the project with this extra, unless that was done here for these requirements."""
    stamp = VENV / f"installed-{extra or 'minmaxer'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="ascii") == wanted:
        return
    print("Setting up (first run only; needs the internet)...", file=sys.stderr)
    if not PYTHON.exists() or not any(VENV.glob("installed-*")):
        venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
    project = f".[{extra}]" if extra else "."
    install = ["-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", project]
    if subprocess.call([PYTHON, *install], cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("The set-up failed; pip's messages above say why.")
    for each in (stamp, VENV / "installed-minmaxer"):  # an extra includes the project
        each.write_text(wanted, encoding="ascii")


def run(*arguments: str, folder: "Path | None" = None) -> int:
    with subprocess.Popen([PYTHON, *arguments], cwd=folder) as process:
        # Ctrl-C reaches the child too, which needs a moment to print its best build.
        previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
        ending = signal.signal(signal.SIGTERM, lambda *_: process.terminate())
        status = process.wait()
    signal.signal(signal.SIGINT, previous)
    signal.signal(signal.SIGTERM, ending)
    return status


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  this file runs before anything is installed
        sys.exit("minmaxer needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        set_up("test")
        return run("-m", "pytest", *arguments[1:], folder=ROOT)
    if arguments == ["lint"]:
        set_up("lint")
        return max(abs(run(*linter, folder=ROOT)) for linter in LINTERS)
    set_up("")
    return run("-m", "minmaxer", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
