"""Downloads the game's data. Nothing is replaced until every file has arrived and been checked."""

import os
import shutil
import ssl
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import truststore
from rich.console import Console
from rich.progress import DownloadColumn, Progress, SpinnerColumn, TextColumn

from minmaxer.files.disk import MOST_BYTES
from minmaxer.files.errors import InputError, quoted
from minmaxer.files.markup import parse_xml
from minmaxer.files.messages import printable, say
from minmaxer.files.output import patiently
from minmaxer.files.text import as_path, decode
from minmaxer.games.tyrant.formats.folder import default_folder
from minmaxer.games.tyrant.options import FetchOptions
from minmaxer.run.interrupts import deferred_interrupt

_SERVER = "https://mobile.tyrantonline.com/assets"
_FILES = ("fusion_recipes_cj2.xml", "missions.xml", "skills_set.xml")
_LEVELS = "levels.xml"  # only the dominions' costs need it
_SECTION = "cards_section_{}.xml"
_MOST_SECTIONS = 200
_TIMEOUT = 30
_NO_SUCH_FILE = (HTTPStatus.NOT_FOUND, HTTPStatus.FORBIDDEN)  # storage services answer either
_NO_SUCH_FILE_PAGE = b"file not found"  # which the game's server may send with any status
_LONGEST_PAGE = 2**14


def fetch_data(options: FetchOptions) -> str:
    folder = default_folder() if options.data is None else as_path(options.data)
    server = (options.url or os.environ.get("MINMAXER_TYRANT_URL") or _SERVER).rstrip("/")
    if not server.startswith(("https://", "http://")):
        template = "{--url} must begin with https:// or http://, not {server}."
        raise InputError(say(template, server=quoted(server)))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()  # fails now, not after the download
        files = _download_all(server)
        sections = len(files.keys() - {*_FILES, _LEVELS})
        if (folder / _SECTION.format(sections + 1)).exists():
            raise _failure(server, _SECTION.format(sections + 1), "the server no longer has it")
        with deferred_interrupt():
            install(folder, files)
    except OSError as error:
        raise InputError(f"cannot be written ({error.strerror}).", str(folder)) from None
    absent = [name for name in ("raids.xml", "bges.txt") if not (folder / name).exists()]
    told = printable(f"Downloaded {len(files)} files to {folder}")
    if absent:
        told += (
            f"\nThe game's server does not have {' and '.join(absent)}. For raids, campaigns and "
            "named effects, copy them there from TUO's data folder "
            "(github.com/APN-Pucky/tyrant_optimize). Everything else works without them."
        )
    return told


def _download_all(server: str) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    with _progress() as show:
        for name in (*_FILES, _LEVELS, *map(_SECTION.format, range(1, _MOST_SECTIONS + 1))):
            content = _download(server, name, show)
            if content is None and name == _LEVELS:
                continue
            if content is None:
                if _SECTION.format(1) in files:
                    return files  # the sections end where one is missing
                raise _failure(server, name, "the server does not have it")
            _check(server, name, content)
            files[name] = content
    raise _failure(server, name, f"the sections go on past the limit of {_MOST_SECTIONS}")


def _download(server: str, name: str, show: Callable[[str, int], None]) -> bytes | None:
    content = bytearray()
    try:
        request = Request(f"{server}/{name}", headers={"User-Agent": "minmaxer"})
        # The system's own certificates: python.org's build for macOS comes with none.
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        with urlopen(request, timeout=_TIMEOUT, context=context) as response:
            while len(content) <= MOST_BYTES and (block := response.read(2**16)):
                content += block
                show(name, len(block))
    except HTTPError as error:
        with error, suppress(OSError, HTTPException):
            content += error.read(_LONGEST_PAGE)
        if error.code in _NO_SUCH_FILE or _says_not_found(content):
            return None
        raise _failure(server, name, f"the server answered {error.code}") from None
    except (OSError, HTTPException, ValueError) as error:
        raise _failure(server, name, str(getattr(error, "reason", error))) from None
    return None if _says_not_found(content) else bytes(content)


def _says_not_found(content: bytearray) -> bool:
    page = content[:_LONGEST_PAGE].lower()
    return _NO_SUCH_FILE_PAGE in page and b"<root" not in page


def _check(server: str, name: str, content: bytes) -> None:
    """Catches a file that was cut short, and a web page in its place."""
    try:
        root = parse_xml(decode(name, content))
    except InputError as error:
        raise _failure(server, name, error.cause.rstrip(".")) from None
    if root.tag != "root":
        raise _failure(server, name, "it is not the game's data")


def _failure(server: str, name: str, why: str) -> InputError:
    return InputError(f"{server}/{name} could not be fetched: {why}. Your data is unchanged.")


def install(folder: Path, files: dict[str, bytes]) -> None:
    """Replaces all of the files, or puts the old ones back."""
    with tempfile.TemporaryDirectory(dir=folder, prefix=".download-") as staging:
        for name, content in files.items():
            Path(staging, name).write_bytes(content)
            if (folder / name).exists():
                shutil.copy2(folder / name, Path(staging, f"{name}.old"))
        replaced = []
        try:
            for name in files:
                patiently(partial(Path(staging, name).replace, folder / name))
                replaced.append(name)
        except OSError:
            for name in replaced:
                old = Path(staging, f"{name}.old")
                old.replace(folder / name) if old.exists() else (folder / name).unlink()
            raise


@contextmanager
def _progress() -> Iterator[Callable[[str, int], None]]:
    console = Console(stderr=True)
    columns = (SpinnerColumn("line"), TextColumn("{task.description}"), DownloadColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Connecting", total=None)
        yield lambda name, size: bar.update(task, description=name, advance=size)
