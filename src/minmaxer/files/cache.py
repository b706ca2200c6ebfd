"""The user's cache folder. Each file is named by a hash of all that it depends on, is led by a
checksum, and is written in one step. So none is ever stale, damaged or half written when read.
"""

import hashlib
import logging
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import platformdirs

from minmaxer.files.output import write_whole

_CHECKSUM_SIZE = hashlib.sha256().digest_size
_VERSIONS_KEPT = 4  # under one name: enough for a few installs side by side

_log = logging.getLogger("minmaxer")


def digest_of(contents: Iterable[bytes]) -> bytes:
    return hashlib.sha256(b"".join(hashlib.sha256(each).digest() for each in contents)).digest()


def load_cached(name: str, key: bytes) -> bytes | None:
    folder = _folder()
    content = load_from(folder, name, key)
    if content is not None:
        with suppress(OSError):
            _path(folder, name, key).touch()  # in use, so the last to be pruned
    return content


def load_from(folder: Path, name: str, key: bytes) -> bytes | None:
    """From a copy of a cache folder, to which nothing is written."""
    with suppress(OSError):
        stored = _path(folder, name, key).read_bytes()
        checksum, content = stored[:_CHECKSUM_SIZE], stored[_CHECKSUM_SIZE:]
        if checksum == digest_of([key, content]):
            return content
    return None


def store_cached(name: str, key: bytes, content: bytes) -> None:
    path = _path(_folder(), name, key)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, digest_of([key, content]) + content)
    except OSError as error:
        # On Windows this also happens when another process has just stored the same.
        if not os.path.isfile(path):  # noqa: PTH113  Path.is_file can itself raise
            _log.warning(
                "Nothing can be cached in %s (%s), so the next run will be as slow to start. "
                "Set MINMAXER_CACHE_DIR to a folder that can be written.",
                path.parent,
                error.strerror,
            )
        return
    with suppress(OSError):  # another process may be pruning too
        versions = sorted(path.parent.glob(f"{name}-*.cached"), key=os.path.getmtime)
        for old in versions[:-_VERSIONS_KEPT]:
            old.unlink()


def _folder() -> Path:
    chosen = os.environ.get("MINMAXER_CACHE_DIR")
    return Path(chosen) if chosen else platformdirs.user_cache_path("minmaxer", appauthor=False)


def _path(folder: Path, name: str, key: bytes) -> Path:
    return folder / f"{name}-{hashlib.sha256(key).hexdigest()[:24]}.cached"
