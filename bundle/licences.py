"""Finds whose each packed file is, and the texts of their licences."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from bundle import ROOT

_LICENCE_FILE = re.compile(r"(?i)licen[cs]e|copying|notice|authors")
# Python's own licence has the terms for these, wherever they are taken from.
_MICROSOFT_RUNTIME = re.compile(r"(?i)(api-ms-win-|ucrtbase|vcruntime|msvcp|vcomp).*\.dll")
_SQLITE = "libsqlite"  # it is in the public domain, so conda's package has no licence


@dataclass(frozen=True)
class Component:
    """A package that has files in the download."""

    name: str
    version: str
    texts: tuple[tuple[str, Path], ...]  # each licence file, and its name in the download


def licence_files(packed: Iterable[Path]) -> dict[str, Path]:
    """The name and source of each text. It fails if a file has no owner, or that has no licence."""
    owners = {path.resolve(): owner for owner, paths in _installed() for path in paths}
    components = {_owner(path.resolve(), owners) for path in packed}
    if bare := sorted(each.name for each in components if not each.texts and each.name != _SQLITE):
        raise SystemExit(f"No licence was found for {', '.join(bare)}.")
    return {
        f"{each.name}-{each.version}/{name}": path
        for each in components
        for name, path in each.texts
    }


def _owner(path: Path, owners: dict[Path, Component]) -> Component:
    if path in owners:
        return owners[path]
    if any(path.is_relative_to(ROOT / folder) for folder in ("src", "bundle", "build/pyinstaller")):
        return Component("minmaxer", metadata.version("minmaxer"), (("LICENSE", ROOT / "LICENSE"),))
    python = Path(sys.base_prefix).resolve()
    is_standard = path.is_relative_to(python) and "site-packages" not in path.parts
    if is_standard or _MICROSOFT_RUNTIME.fullmatch(path.name):
        texts = tuple((each.name, each) for each in python.glob("LICENSE*"))
        return Component("python", sys.version.split()[0], texts)
    raise SystemExit(f"{path} would be packed, but belongs to no known package.")


def _installed() -> Iterator[tuple[Component, list[Path]]]:
    """Each package with its files: conda's, if this Python is conda's, and then the wheels."""
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        folder = Path(package["extracted_package_dir"], "info", "licenses")
        texts = tuple((x.name, x) for x in sorted(folder.rglob("*")) if x.is_file())
        files = [Path(sys.base_prefix, name) for name in package["files"]]
        yield Component(package["name"], package["version"], texts), files
    for wheel in metadata.distributions():
        paths = {str(name): Path(str(name.locate())) for name in wheel.files or ()}
        texts = tuple(
            (re.sub(r"^[^/]*\.dist-info/(licenses/)?", "", name).replace("/", "-"), path)
            for name, path in paths.items()
            if _LICENCE_FILE.search(path.name) and path.suffix not in (".py", ".pyc")
        )
        yield Component(wheel.name, wheel.version, texts), list(paths.values())
