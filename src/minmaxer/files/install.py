"""How this minmaxer was installed, so that a hint names a command that the user really has."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path


def is_download() -> bool:
    """Whether this is the Windows download, where `sys.executable` is minmaxer and not Python."""
    return bool(getattr(sys, "frozen", False))


def typed_command() -> str:
    """What to type where the docs say `minmaxer`."""
    if typed := os.environ.get("MINMAXER_COMMAND"):  # from start.py
        return typed
    found = shutil.which("minmaxer")
    # On Windows it also looks in the current folder, which PowerShell does not.
    if found and Path(found).is_absolute():
        return "minmaxer"
    folder = Path(sys.executable).parent if is_download() else Path(sysconfig.get_path("scripts"))
    program = folder / ("minmaxer.exe" if os.name == "nt" else "minmaxer")
    if program.is_file():
        return _typed(program)
    return f"{_typed(Path(sys.executable))} -m minmaxer"


def command_to_install(package: str) -> str:
    """What adds a package to the environment that minmaxer runs in."""
    python = _typed(Path(sys.executable))
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return f'pipx inject minmaxer "{package}"'
    if Path(sys.prefix, "uv-receipt.toml").exists():
        return f'uv pip install --python {python} "{package}"'
    return f'{python} -m pip install "{package}"'


def _typed(program: Path) -> str:
    path = str(program)
    with suppress(OSError, ValueError):  # shorter, if it lies within the current folder
        path = f".{os.sep}{program.relative_to(Path.cwd())}"
    return subprocess.list2cmdline([path]) if os.name == "nt" else shlex.quote(path)
