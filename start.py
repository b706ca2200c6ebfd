"""Sets minmaxer up in `.venv` beside this file, if need be, and runs it. Needs only Python.

python start.py cogs optimize --example    any minmaxer command
python start.py tuo DECK ENEMY ...         minmaxer-tuo
python start.py dask ...                   a cluster's scheduler or worker
python start.py test [PYTEST OPTIONS]      the tests
python start.py test --quick               those that take under a minute in all
python start.py lint                       the linters
python start.py bundle                     the Windows download, into dist/
"""

from __future__ import annotations

import hashlib
import os
import platform
import shlex
import shutil
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent

LINTERS = (
    ("-m", "ruff", "check"),
    ("-m", "ruff", "format", "--check"),
    ("-m", "mypy", "--strict"),
    ("-c", "from importlinter.cli import lint_imports; raise SystemExit(lint_imports())"),
)

# The oldest and newest Python 3 for which Numba has a wheel, by system and processor.
PYTHONS = {
    ("Windows", "x86-64"): (11, 15),
    ("Windows", "ARM64"): (12, 15),
    ("macOS", "x86-64"): (11, 13),
    ("macOS", "ARM64"): (11, 15),
    ("Linux", "x86-64"): (11, 15),
    ("Linux", "ARM64"): (11, 15),
}

# An editable install does this job with a .pth file. Python 3.11 on Windows misreads one that
# names a folder such as José, and any Python skips one that iCloud has marked as hidden.
REDIRECT = '''\
"""Written by start.py. Imports minmaxer from its checkout, so that an edit counts at once."""

import importlib.util
import sys

spec = importlib.util.spec_from_file_location(__name__, {source!a})
sys.modules[__name__] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules[__name__])
'''


class Environment:
    """A virtual environment that has minmaxer's requirements, and runs the code in `src`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

    def set_up(self, extra: str) -> None:
        """Installs minmaxer with this extra, unless that was done here for these requirements."""
        recipe = (ROOT / "pyproject.toml").read_bytes() + REDIRECT.encode() + bytes(ROOT)
        wanted = hashlib.sha256(recipe).hexdigest()
        stamp = self.folder / f"installed-{extra or 'minmaxer'}"
        if self.python.exists() and stamp.exists() and stamp.read_text("ascii") == wanted:
            return
        if refusal := unsupported(*this_platform()):
            sys.exit(refusal)
        print("Setting up (first run only; needs the internet)...", file=sys.stderr)
        self._install(f".[{extra}]" if extra else ".")
        if not self.is_sound():
            self.forget()
            sys.exit(f"What was set up in {self.folder} does not start; see the messages above.")
        for each in (stamp, self.folder / "installed-minmaxer"):  # an extra includes the project
            each.write_text(wanted, encoding="ascii")

    def _install(self, project: str) -> None:
        has_stamp = any(self.folder.glob("installed-*"))
        if not has_stamp or self._call("-c", "import pip"):
            venv.create(self.folder, with_pip=True, clear=True, symlinks=os.name != "nt")
        # Without a wheel of one of these, pip would start a compiler.
        options = ("-q", "--disable-pip-version-check", "--only-binary", "numba,llvmlite,numpy")
        if self._call("-m", "pip", "install", *options, project):
            sys.exit("The set-up failed; pip's messages above say why.")
        pattern = "Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"
        package = next(self.folder.glob(f"{pattern}/minmaxer"))
        shutil.rmtree(package)
        package.mkdir()
        redirect = REDIRECT.format(source=str(ROOT / "src" / "minmaxer" / "__init__.py"))
        (package / "__init__.py").write_text(redirect, encoding="ascii")

    def is_sound(self) -> bool:
        return self._call("-c", "import minmaxer, numba") == 0

    def forget(self) -> None:
        for stamp in self.folder.glob("installed-*"):
            stamp.unlink()

    def _call(self, *arguments: str) -> int:
        """Standard input and output are left to the command that the user asked for."""
        if not self.python.exists():
            return 1
        line = [str(self.python), *arguments]
        return subprocess.call(line, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr)

    def run(self, *arguments: str, folder: Path | None = None, **variables: str) -> int:
        line, environment = [str(self.python), *arguments], {**os.environ, **variables}
        with subprocess.Popen(line, cwd=folder, env=environment) as process:
            # Ctrl-C reaches the child too, which needs a moment to print its best build.
            previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
            ending = signal.signal(signal.SIGTERM, lambda *_: process.terminate())
            status = process.wait()
        signal.signal(signal.SIGINT, previous)
        signal.signal(signal.SIGTERM, ending)
        return status


def this_platform() -> tuple[str, str, tuple[int, int]]:
    """The system, the processor that this Python is made for, and its version."""
    systems = {"win32": "Windows", "darwin": "macOS", "linux": "Linux"}
    system = systems.get(sys.platform, sys.platform)
    if system == "Linux" and platform.libc_ver()[0] != "glibc":
        system = "Linux without glibc"
    # Windows on ARM also runs a Python for x86-64, and tells it the computer's own processor.
    machine = sysconfig.get_platform()[4:] if system == "Windows" else platform.machine()
    names = {"amd64": "x86-64", "x86_64": "x86-64", "arm64": "ARM64", "aarch64": "ARM64"}
    processor = names.get(machine, machine) if sys.maxsize > 2**32 else "32-bit"
    return system, processor, (sys.version_info.major, sys.version_info.minor)


def unsupported(system: str, processor: str, version: tuple[int, int]) -> str | None:
    """Why minmaxer cannot be installed there, if it cannot."""
    if (system, processor) not in PYTHONS:
        return (
            "minmaxer needs a 64-bit Python on Windows, macOS or Linux, for an x86-64 or ARM64 "
            f"processor, and this one is for {system}, {processor}."
        )
    oldest, newest = PYTHONS[system, processor]
    if not (3, oldest) <= version <= (3, newest):
        return (
            f"On {system} for {processor}, minmaxer needs Python 3.{oldest} to 3.{newest}, "
            f"and this is {version[0]}.{version[1]}."
        )
    return None


def typed_command() -> str:
    """How this user starts this file, for the hints that name a command."""
    python = Path(sys.orig_argv[0])
    if os.name == "nt" and python.is_absolute() and shutil.which("py"):
        name = "py"  # there, `python` may be no more than a link to the Microsoft Store
    elif shutil.which(python.name):
        name = python.name.removesuffix(".exe")
    else:
        name = sys.executable
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join([name, sys.argv[0]])


def run_minmaxer(environment: Environment, arguments: list[str]) -> int:
    """Makes the environment anew if that is why the command failed."""
    if arguments[:1] == ["tuo"]:
        line = ["-c", "from minmaxer.cli.tuo import main; raise SystemExit(main())", *arguments[1:]]
    else:
        line = ["-m", "minmaxer", *arguments]
    extra = "cluster" if any(x.partition("=")[0] == "--cluster" for x in arguments) else ""
    environment.set_up(extra)
    status = environment.run(*line, MINMAXER_COMMAND=typed_command())
    is_own_status = status in (0, 2, 130) or status < 0
    if is_own_status or environment.is_sound():
        return status
    print(f"{environment.folder} is damaged, so it is made anew.", file=sys.stderr)
    environment.forget()
    environment.set_up(extra)
    return environment.run(*line, MINMAXER_COMMAND=typed_command())


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  this file runs before anything is installed
        sys.exit("minmaxer needs Python 3.11 or newer.")
    environment = Environment(ROOT / ".venv")
    if arguments[:1] == ["test"]:
        environment.set_up("test")
        # Or on Windows, pytest's workers misread the name of a folder such as José.
        line = ["-m", "pytest", *arguments[1:]]
        return environment.run(*line, folder=ROOT, PYTHONIOENCODING="utf-8")
    if arguments == ["lint"]:
        environment.set_up("lint")
        # import-linter looks for the package's folder without importing it.
        return max(abs(environment.run(*x, folder=ROOT, PYTHONPATH="src")) for x in LINTERS)
    if arguments[:1] == ["dask"]:
        environment.set_up("cluster")
        return environment.run("-m", *arguments)
    if arguments == ["bundle"]:
        if this_platform()[:2] != ("Windows", "x86-64"):
            sys.exit("The download is built with a Windows Python for x86-64, also under Wine.")
        # An environment of its own, or whatever else is installed might be packed too.
        environment = Environment(ROOT / "build" / "venv")
        environment.set_up("bundle")
        return environment.run("-m", "bundle", folder=ROOT)
    return run_minmaxer(environment, arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
