"""Work that is done in other processes, on this computer or on a cluster."""

import hashlib
import io
import operator
import pickle
import threading
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import cloudpickle
import numpy as np

from minmaxer.files.errors import InputError
from minmaxer.files.release import source_digest
from minmaxer.jit.records import on_cache_lines

_FUNCTIONS_KEPT = 4
_WORTH_COMPRESSING = 2**20  # what is larger is mostly spare room, full of zeros

_received: dict[bytes, bytes] = {}
_receiving = threading.Lock()
_opened = threading.local()


class RemoteFunction:
    """A function with all that it needs. It goes to each worker once, and its arguments each time.

    Each of a worker's threads has a copy of its own. The same arguments must give the same result.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self.content = source_digest() + _packed(function)
        self.key = hashlib.sha256(self.content).digest()


class Workers(ABC):
    """Other processes that can run a `RemoteFunction`."""

    slots: int  # calls that it can work on at once
    slice_seconds: float  # a call should take this long, to outweigh the cost of sending it
    delay: float  # that cost, roughly, in seconds

    def prepare(self, function: RemoteFunction, *args: Any) -> None:
        """Has every worker make this call, so that none compiles on the search's time."""
        self._broadcast(function.key, function.content, _packed(args))

    def call(self, function: RemoteFunction, *args: Any) -> Any:
        """Waits for the result. Many threads may do so at once."""
        packed = _packed(args)
        reply = self._send(function.key, None, packed)
        return _unpacked(reply or self._send(function.key, function.content, packed))

    def hurry(self) -> None:  # noqa: B027  only a cluster can keep its caller waiting
        """The run is over, and must not wait long for a worker that has stopped answering."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _send(self, key: bytes, content: bytes | None, args: bytes) -> bytes:
        """Has one worker `serve` this."""

    @abstractmethod
    def _broadcast(self, key: bytes, content: bytes, args: bytes) -> None: ...


def serve(key: bytes, content: bytes | None, args: bytes) -> bytes:
    """Runs on a worker. The reply is empty if that has yet to get the function."""
    with _receiving:
        if (content := _received.pop(key, content)) is None:
            return b""
        _received[key] = content
        for old in list(_received)[:-_FUNCTIONS_KEPT]:
            del _received[old]
    if not content.startswith(source_digest()):
        raise InputError("a worker has another version of minmaxer. Install the same everywhere.")
    if getattr(_opened, "key", None) != key:
        _opened.function, _opened.key = _unpacked(content.removeprefix(source_digest())), key
    return _packed(_opened.function(*_unpacked(args)))


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Keeps records writable, and on cache lines of their own."""

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, np.void):  # a record can be written to only as a view of an array
            return operator.getitem, (np.asarray(value).reshape(1), 0)
        if isinstance(value, np.ndarray) and value.dtype.names and value.ndim == 1:
            return on_cache_lines, (value.dtype, len(value), value.tobytes())
        return super().reducer_override(value)


def _packed(value: object) -> bytes:
    _Pickler(file := io.BytesIO()).dump(value)
    plain = file.getvalue()
    return b"z" + zlib.compress(plain, 1) if len(plain) > _WORTH_COMPRESSING else b"p" + plain


def _unpacked(packed: bytes) -> Any:
    return pickle.loads(zlib.decompress(packed[1:]) if packed[:1] == b"z" else packed[1:])
