"""Machine code on disk.

Numba's own cache misses edits to a callee in another file, runs damaged code unchecked, and has
an index that two processes can corrupt. This one is keyed by content, with one file a function.
"""

import pickle
import sys
from collections.abc import Callable
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys

from minmaxer.files.cache import load_cached, store_cached


class CodeCache(NullCache):
    """What a Numba dispatcher asks for code before it compiles, and hands it to afterwards."""

    def __init__(self, name: str, sources: bytes, on_miss: Callable[[], None]) -> None:
        self._name = name
        self._sources = sources
        self._on_miss = on_miss

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba's own cache loads all its lowering rules here, which only a compile needs.
        rtsys.initialize(context)
        code = load_cached(self._name, self._key(signature, context.codegen()))
        if code is None:
            self._on_miss()
            return None
        return CompileResult._rebuild(context, *pickle.loads(code))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if not compiled.library.has_dynamic_globals:  # addresses mean nothing to another process
            code = serialize.dumps(compiled._reduce())
            store_cached(self._name, self._key(signature, compiled.codegen), code)

    def _key(self, signature: Any, codegen: Any) -> bytes:
        versions = (sys.version, numba.__version__, llvmlite.__version__, np.__version__)
        settings = (numba.config.BOUNDSCHECK, repr(numba.config.OPT), codegen.magic_tuple())
        return self._sources + repr((versions, settings, str(signature))).encode("utf-8")
