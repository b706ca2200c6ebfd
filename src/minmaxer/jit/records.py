"""Records: classes whose annotations describe a NumPy structured type.

A field reads the same, `chain.best`, compiled and interpreted, and mypy checks its name.
"""

import functools
from typing import Annotated, Any, TypeAlias, TypeVar, cast, get_type_hints

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Int: TypeAlias = Annotated[int, "i8"]
Float: TypeAlias = Annotated[float, "f8"]

_CACHE_LINE = 64
_R = TypeVar("_R")


class CacheAligned:
    """A record that begins a cache line, so that it is copied in few and whole vectors."""


@functools.cache
def dtype_of(layout: type) -> np.dtype[Any]:
    """Each field is `Annotated[python type, NumPy code or record class, shape if any]`."""
    hints = get_type_hints(layout, include_extras=True)
    if taken := [name for name in hints if hasattr(np.record, name)]:
        raise TypeError(f"{layout.__name__} cannot have a field that NumPy has too: {taken}")
    formats, offsets, size = [], [], 0
    widest = _CACHE_LINE if issubclass(layout, CacheAligned) else 1
    for hint in hints.values():
        code, *shape = hint.__metadata__
        item = dtype_of(code) if isinstance(code, type) else np.dtype(code)
        is_aligned = isinstance(code, type) and issubclass(code, CacheAligned)
        alignment = _CACHE_LINE if is_aligned else item.alignment
        formats.append(np.dtype((item, shape[0])) if shape else item)
        offsets.append(size + -size % alignment)
        size, widest = offsets[-1] + formats[-1].itemsize, max(widest, alignment)
    fields: Any = {"names": list(hints), "formats": formats, "offsets": offsets}
    dtype: np.dtype[Any] = np.dtype(fields | {"itemsize": size + -size % widest}, align=True)
    return dtype


def new_records(layout: type, count: int) -> Array:
    return on_cache_lines(dtype_of(layout), count)


def on_cache_lines(dtype: np.dtype[Any], count: int, content: bytes = b"") -> Array:
    """Records on lines of their own, so that no threads share one, and no vector spans two."""
    size = count * dtype.itemsize
    memory = np.zeros(size + 2 * _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    memory[start : start + len(content)] = np.frombuffer(content, np.uint8)
    return memory[start : start + size].view((np.record, dtype))


def quick(value: Any) -> Any:
    """For interpreted code: a flat record as an object whose fields are ten times as fast."""
    if not isinstance(value, np.void) or any(
        x[0].base.names for x in _fields(value.dtype).values()
    ):
        return value
    return _quick_class(value.dtype)(np.asarray(value))


class _Quick:
    """A record whose fields are views, which are made once."""

    def __init__(self, record: Array) -> None:
        self._record, self._views = record, [record[name] for name in _fields(record.dtype)]

    def __array__(self, dtype: object = None, copy: object = None) -> Array:
        return self._record


@functools.cache
def _quick_class(dtype: np.dtype[Any]) -> type[_Quick]:
    def field(index: int) -> property:
        def write(self: _Quick, value: Any) -> None:
            self._views[index][()] = value

        return property(lambda self: self._views[index][()], write)

    return type("Quick", (_Quick,), {name: field(at) for at, name in enumerate(_fields(dtype))})


def _fields(dtype: np.dtype[Any]) -> Any:
    return dtype.fields


def new_record(layout: type[_R]) -> _R:
    """One zeroed record, which is a view of an array of one."""
    return cast(_R, new_records(layout, 1)[0])


def duplicate(record: _R) -> _R:
    array = np.asarray(record).reshape(1)
    return cast(_R, on_cache_lines(array.dtype, 1, array.view(np.uint8).tobytes())[0])
