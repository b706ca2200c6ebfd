"""Entry points: the only compiled functions that Python calls, and the only ones cached."""

import functools
import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import numba
import numpy as np

from minmaxer.files.cache import digest_of
from minmaxer.jit.cache import CodeCache
from minmaxer.jit.kernels import OPTIONS, GameType, renamed
from minmaxer.jit.records import quick
from minmaxer.jit.user_code import StandIn, explaining

_PACKAGE = Path(__file__).parent.parent
_ENGINE = (_PACKAGE / "jit", _PACKAGE / "search")

_log = logging.getLogger("minmaxer")
_announcer: ContextVar[Callable[[], None]] = ContextVar("announcer")


class Entry:
    """`function`, bound to its arguments and ready to run. The first argument is the game.

    A game that is a NamedTuple is compiled into the function, which then runs without the GIL.
    Any other game runs the same source interpreted.
    """

    def __init__(self, function: Callable[..., Any], *args: Any) -> None:
        self._args = args
        self._function = function
        self._is_compiled = isinstance(args[0], tuple) and not numba.config.DISABLE_JIT
        if not isinstance(args[0], tuple):
            self._args = tuple(map(quick, args))
        if self._is_compiled:
            game = GameType(list(map(_type_of, args[0])), type(args[0]))
            signature = (game, *map(_type_of, args[1:]))
            game_class: type = type(args[0])
            stand_in = next((field for field in args[0] if isinstance(field, StandIn)), None)
            label = (game_class if stand_in is None else type(stand_in.original)).__name__
            with nullcontext() if stand_in is None else explaining(stand_in):
                self._function = _dispatcher(function, game_class, label).compile(signature)
            self._args = _with_records_as_bytes(args)

    def __call__(self, *last: Any) -> Any:
        """`last` take the place of the last arguments, and must have the very same types."""
        args = (*self._args[: -len(last)], *last) if last else self._args
        if self._is_compiled:
            return self._function(*args)
        # Interpreted, the RNG overflows on purpose, and two scores may both be minus infinity.
        with np.errstate(over="ignore", invalid="ignore"):
            return self._function(*args)


def _type_of(value: Any) -> Any:
    return _record_type(value.dtype) if isinstance(value, np.void) else numba.typeof(value)


@functools.cache  # Numba takes a millisecond over a large record
def _record_type(dtype: np.dtype[Any]) -> Any:
    return numba.from_dtype(dtype)


def _with_records_as_bytes(value: Any) -> Any:
    """Compiled code wants only a record's address, for which NumPy would describe all its fields.

    For a large record that takes nearly a millisecond on every call, with the GIL held.
    """
    if isinstance(value, np.void):
        return np.asarray(value).reshape(1).view(np.uint8)
    if isinstance(value, tuple):
        return tuple(map(_with_records_as_bytes, value))
    return value


@functools.cache
def _dispatcher(function: Callable[..., Any], game: type, label: str) -> Any:
    dispatcher = numba.njit(nogil=True, **OPTIONS)(renamed(function))
    own = [_sources_of(each.__module__) for each in (function, game)]
    if all(own):  # code typed at a prompt has no file whose edits could be noticed
        engine = [path for folder in _ENGINE for path in sorted(folder.glob("*.py"))]
        name = f"{label}.{function.__module__.rpartition('.')[2]}.{function.__name__}"
        sources = digest_of(path.read_bytes() for path in engine + own[0] + own[1])
        dispatcher._cache = CodeCache(name, sources, _announce)
    return dispatcher


def _sources_of(module_name: str) -> list[Path]:
    """The module's file, and if it is in a package, the files beside it: its helpers."""
    module = sys.modules.get(module_name)
    file = Path(getattr(module, "__file__", None) or "")
    if not file.is_file():
        return []
    return sorted(file.parent.rglob("*.py")) if getattr(module, "__package__", "") else [file]


@contextmanager
def announcing_compiles(on_compile: Callable[[], None]) -> Iterator[None]:
    """Calls `on_compile` before each compile inside. The log is told only of the first."""
    has_logged = False

    def announce() -> None:
        nonlocal has_logged
        if not has_logged:
            _log_compile()
        has_logged = True
        on_compile()

    token = _announcer.set(announce)
    try:
        yield
    finally:
        _announcer.reset(token)


def _announce() -> None:
    _announcer.get(_log_compile)()


def _log_compile() -> None:
    _log.warning("Compiling for this computer (first run only; this can take up to a minute)...")
