"""Machine code on disk, in the user's cache folder.

Numba's own cache misses edits to a callee in another file, runs damaged code unchecked, and has
an index that two processes can corrupt. Here each function is one file, named by a hash of all
that it depends on, led by a checksum and written in one step.
"""

import hashlib
import logging
import os
import pickle
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
import platformdirs
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult

from minmaxer.files.output import write_whole

_CHECKSUM_SIZE = hashlib.sha256().digest_size
_VERSIONS_KEPT = 4  # of one function: enough for a few installs side by side

_log = logging.getLogger("minmaxer")


def cache_folder() -> Path:
    chosen = os.environ.get("MINMAXER_CACHE_DIR")
    return Path(chosen) if chosen else platformdirs.user_cache_path("minmaxer", appauthor=False)


def digest_of(sources: Iterable[Path]) -> bytes:
    digest = hashlib.sha256()
    for path in sources:
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.digest()


class CodeCache(NullCache):
    """What a Numba dispatcher asks for code before it compiles, and hands it to afterwards."""

    def __init__(self, name: str, sources: bytes, on_miss: Callable[[], None]) -> None:
        self._name = name
        self._sources = sources
        self._on_miss = on_miss

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        path = self._path(signature, context.codegen())
        with suppress(OSError):
            stored = path.read_bytes()
            checksum, code = stored[:_CHECKSUM_SIZE], stored[_CHECKSUM_SIZE:]
            if checksum == _checksum(path, code):
                with suppress(OSError):
                    path.touch()  # in use, so the last to be pruned
                return CompileResult._rebuild(context, *pickle.loads(code))
        self._on_miss()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:
            return  # it holds addresses that mean nothing to another process
        path = self._path(signature, compiled.codegen)
        code = serialize.dumps(compiled._reduce())
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, _checksum(path, code) + code)
        except OSError as error:
            # On Windows this also happens when another process has just saved the same code.
            if not os.path.isfile(path):  # noqa: PTH113  Path.is_file can itself raise
                _log.warning(
                    "Compiled code cannot be kept in %s (%s), so the next run compiles again. "
                    "Set MINMAXER_CACHE_DIR to a folder that can be written.",
                    path.parent,
                    error.strerror,
                )
        else:
            self._prune(path.parent)

    def _path(self, signature: Any, codegen: Any) -> Path:
        versions = (sys.version, numba.__version__, llvmlite.__version__, np.__version__)
        settings = (numba.config.BOUNDSCHECK, repr(numba.config.OPT), codegen.magic_tuple())
        key = self._sources + repr((versions, settings, str(signature))).encode("utf-8")
        return cache_folder() / f"{self._name}-{hashlib.sha256(key).hexdigest()[:24]}.code"

    def _prune(self, folder: Path) -> None:
        with suppress(OSError):  # another process may be pruning too
            versions = sorted(folder.glob(f"{self._name}-*.code"), key=os.path.getmtime)
            for path in versions[:-_VERSIONS_KEPT]:
                path.unlink()


def _checksum(path: Path, code: bytes) -> bytes:
    return hashlib.sha256(path.name.encode("utf-8") + code).digest()
