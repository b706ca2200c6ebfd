"""The chains' own arrays, with which a resumed search goes on exactly as an unbroken one.

They mean something only to the program that wrote them, so they carry its fingerprint.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

import msgspec
import numpy as np

from minmaxer.files.release import source_digest
from minmaxer.jit import Array
from minmaxer.run.chains import ChainState
from minmaxer.run.problem import Problem
from minmaxer.run.runner import SearchState
from minmaxer.run.trajectory import Improvement, TrajectoryRecorder


class MisfitError(ValueError):
    """The stored arrays are not of the shapes and types that this search has."""


class _StoredArray(msgspec.Struct, array_like=True):
    """An array without the zeros at the end of each axis, which are mostly spare room."""

    dtype: str
    shape: tuple[int, ...]
    used: tuple[int, ...]
    content: bytes

    @classmethod
    def of(cls, array: Array) -> "_StoredArray":
        is_set, used = array != 0, []
        for axis in range(array.ndim):
            others = tuple(other for other in range(array.ndim) if other != axis)
            used.append(int(np.flatnonzero(is_set.any(axis=others)).max(initial=-1)) + 1)
        return cls(array.dtype.str, array.shape, tuple(used), array[_corner(used)].tobytes())

    def fill(self, target: Array) -> None:
        if (target.dtype.str, target.shape) != (self.dtype, self.shape):
            raise MisfitError
        target[...] = 0
        target[_corner(self.used)] = np.frombuffer(self.content, self.dtype).reshape(self.used)

    def array(self) -> Array:
        self.fill(array := np.empty(self.shape, self.dtype))
        return array


class _RawChain(msgspec.Struct, array_like=True):
    """A `ChainState` by the names of its arrays, and its `TrajectoryRecorder`."""

    arrays: dict[str, _StoredArray]
    improvements: list[tuple[int, int | None, float, _StoredArray]]
    next_look: int


class _RawSearch(msgspec.Struct, array_like=True):
    """What a `SearchState` has that the checkpoint's header lacks."""

    chains: list[_RawChain]
    highest: float
    barrier: int


def fingerprint() -> str:
    return source_digest().hex()


def packed_state(problem: Problem, state: SearchState) -> bytes:
    chains = [
        _RawChain(
            captured(run.arrays, problem.scratch),
            [
                (each.evaluations, each.generation, each.standing, _StoredArray.of(each.summary))
                for each in run.recorder.improvements
            ],
            run.recorder.next_look,
        )
        for run in state.runs
    ]
    return msgspec.msgpack.encode(_RawSearch(chains, float(state.highest), state.barrier))


def unpack_state(packed: bytes, problem: Problem, state: SearchState) -> None:
    """Fills a new search's state. Raises `MisfitError`, and then leaves that of no use."""
    raw = msgspec.msgpack.decode(packed, type=_RawSearch)
    state.highest, state.barrier = raw.highest, raw.barrier
    for run, chain in zip(state.runs, raw.chains, strict=True):
        restore(run.arrays, chain.arrays, problem.scratch)
        improvements = [Improvement(*each[:3], each[3].array()) for each in chain.improvements]
        run.recorder = TrajectoryRecorder(improvements, chain.next_look)


def captured(chain: ChainState, scratch: Sequence[str]) -> dict[str, _StoredArray]:
    return {name: _StoredArray.of(array) for name, array in _arrays(chain, "", scratch)}


def restore(chain: ChainState, stored: Mapping[str, _StoredArray], scratch: Sequence[str]) -> None:
    targets = dict(_arrays(chain, "", scratch))
    if targets.keys() != stored.keys():
        raise MisfitError
    for name, target in targets.items():
        stored[name].fill(target)


def _arrays(value: Any, name: str, scratch: Sequence[str]) -> Iterator[tuple[str, Array]]:
    """Views of the plain arrays in nested dataclasses, lists, NamedTuples and records."""
    if value is None or name in scratch:
        return
    if isinstance(value, np.ndarray | np.void):
        array = np.asarray(value)
        if array.dtype.names is None:
            yield name, array
        parts = {part: array[part] for part in array.dtype.names or ()}
    elif isinstance(value, list):
        parts = {str(index): each for index, each in enumerate(value)}
    else:
        names = [each.name for each in fields(value)] if is_dataclass(value) else value._fields
        parts = {part: getattr(value, part) for part in names}
    for part, inner in parts.items():
        yield from _arrays(inner, f"{name}.{part}" if name else part, scratch)


def _corner(used: Sequence[int]) -> tuple[Any, ...]:
    return (*map(slice, used), ...)
