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

from minmaxer.files.cache import load_cached, load_from, store_cached
from minmaxer.jit import precompiled


class CodeCache(NullCache):
    """What a Numba dispatcher asks for code before it compiles, and hands it to afterwards."""

    def __init__(self, name: str, sources: bytes, on_miss: Callable[[], None]) -> None:
        self._name = name
        self._sources = sources
        self._on_miss = on_miss

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba's own cache loads all its lowering rules here, which only a compile needs.
        rtsys.initialize(context)
        system, processor, features = context.codegen().magic_tuple()
        code = load_cached(self._name, self._key(signature, (system, processor, features)))
        if code is None and precompiled.has_precompiled_code():
            key = self._key(signature, (system, precompiled.PROCESSOR, precompiled.FEATURES))
            code = load_from(precompiled.FOLDER, self._name, key)
        if code is None:
            self._on_miss()
            return None
        return CompileResult._rebuild(context, *pickle.loads(code))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if not compiled.library.has_dynamic_globals:  # addresses mean nothing to another process
            code = serialize.dumps(compiled._reduce())
            store_cached(self._name, self._key(signature, compiled.codegen.magic_tuple()), code)

    def _key(self, signature: Any, target: tuple[str, str, str]) -> bytes:
        versions = (sys.version, numba.__version__, llvmlite.__version__, np.__version__)
        settings = (numba.config.BOUNDSCHECK, repr(numba.config.OPT), target)
        return self._sources + repr((versions, settings, str(signature))).encode("utf-8")
