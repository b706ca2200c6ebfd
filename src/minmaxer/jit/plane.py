"""A grid of up to 26 by 26 bits that compiled code keeps in three vector registers.

Each register is a *band* that holds every third row, so the rows above and below are at the same
place in the bands before and after. Each of its four lanes holds every fourth column, with nine
bits for each.
"""

import operator
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from minmaxer.jit.kernels import inline
from minmaxer.jit.records import Array
from minmaxer.jit.vectors import VectorType, define

WORDS = 24  # of 32 bits, in a plane
_BANDS, _LANES, _LANE_BITS, _COLUMN_BITS, _BAND_BITS = 3, 4, 64, 9, 256
_LANE_MASK, _BAND_MASK = (1 << _LANE_BITS) - 1, (1 << _BAND_BITS) - 1
_LANE_STARTS = _BAND_MASK // _LANE_MASK


@inline
def bit_of(x: int, y: int) -> int:
    return y % _BANDS * _BAND_BITS + (x & 3) * _LANE_BITS + (x >> 2) * _COLUMN_BITS + y // _BANDS


@inline
def square_of(bit: int) -> tuple[int, int]:
    group, third = divmod(bit & 63, _COLUMN_BITS)
    return _LANES * group + (bit >> 6 & 3), _BANDS * third + (bit >> 8)


_BITS = {(x, y): 1 << bit_of(x, y) for x in range(26) for y in range(26)}


class Plane(int):
    """The bits of a whole board, with `&`, `|`, `^` and `~`. Interpreted, it is one number."""

    def __and__(self, other: int) -> "Plane":
        return Plane(int.__and__(self, other))

    def __or__(self, other: int) -> "Plane":
        return Plane(int.__or__(self, other))

    def __xor__(self, other: int) -> "Plane":
        return Plane(int.__xor__(self, other))

    def __invert__(self) -> "Plane":
        return self ^ (1 << _BANDS * _BAND_BITS) - 1


Band: TypeAlias = Plane  # compiled, it is a type of its own


def plane_of(squares: Iterable[tuple[int, int]]) -> Plane:
    """From different columns and rows. Like `squares_of`, it is for Python alone."""
    return Plane(sum(map(_BITS.__getitem__, squares)))


def squares_of(plane: Plane) -> Iterator[tuple[int, int]]:
    bits = int(plane)
    while bits:
        yield square_of((bits & -bits).bit_length() - 1)
        bits &= bits - 1


def bands_of(plane: Plane) -> tuple[Band, Band, Band]:
    return plane & _BAND_MASK, Band(plane >> _BAND_BITS & _BAND_MASK), Band(plane >> 2 * _BAND_BITS)


def joined(first: Band, second: Band, third: Band) -> Plane:
    return first | second << _BAND_BITS | third << 2 * _BAND_BITS


def left(band: Band) -> Band:
    wrapped = (int(band) & _LANE_MASK) >> _COLUMN_BITS
    return Band(band >> _LANE_BITS | wrapped << _BAND_BITS - _LANE_BITS)


def right(band: Band) -> Band:
    wrapped = band >> _BAND_BITS - _LANE_BITS << _COLUMN_BITS & _LANE_MASK
    return Band(band << _LANE_BITS & _BAND_MASK | wrapped)


def up(band: Band) -> Band:
    """By three rows. The first of them spills into row 26 of another column."""
    return Band((int(band) & ~_LANE_STARTS) >> 1)


def down(band: Band) -> Band:
    return Band(band << 1 & _BAND_MASK & ~_LANE_STARTS)


def is_empty(plane: Plane) -> bool:
    return plane == 0


def count_bits(plane: Plane) -> int:
    return plane.bit_count()


def load_plane(words: Array, number: int) -> Plane:
    """`words` is a flat uint32 array of planes."""
    own = words[number * WORDS : (number + 1) * WORDS]
    return Plane(int.from_bytes(own.astype("<u4").tobytes(), "little"))


def store_plane(words: Array, number: int, plane: Plane) -> None:
    own = np.frombuffer(plane.to_bytes(4 * WORDS, "little"), "<u4")
    words[number * WORDS : (number + 1) * WORDS] = own


_LANE = ir.IntType(_LANE_BITS)
_VECTOR = ir.VectorType(_LANE, _LANES)
_BAND, _PLANE = VectorType("Band", _VECTOR), VectorType("Plane", ir.ArrayType(_VECTOR, _BANDS))


def _by_band(emit: Callable[..., Any]) -> Callable[..., Any]:
    def each(builder: Any, *planes: Any) -> Any:
        parts = zip(*(cgutils.unpack_tuple(builder, plane) for plane in planes), strict=True)
        return cgutils.pack_array(builder, [emit(builder, *bands) for bands in parts])

    return each


def _rolled(builder: Any, band: Any, lanes: int) -> Any:
    sources = [(lane + lanes) % _LANES for lane in range(_LANES)]
    return builder.shuffle_vector(band, band, ir.VectorType(ir.IntType(32), _LANES)(sources))


def _emit_left(builder: Any, band: Any) -> Any:
    return builder.lshr(_rolled(builder, band, 1), _VECTOR([0, 0, 0, _COLUMN_BITS]))


def _emit_right(builder: Any, band: Any) -> Any:
    return builder.shl(_rolled(builder, band, -1), _VECTOR([_COLUMN_BITS, 0, 0, 0]))


def _intrinsic(builder: Any, name: str, result: Any, band: Any) -> Any:
    kind = ir.FunctionType(result, [_VECTOR])
    return builder.call(
        cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v4i64"), [band]
    )


def _emit_is_empty(builder: Any, bits: Any) -> Any:
    band = (
        bits if bits.type == _VECTOR else reduce(builder.or_, cgutils.unpack_tuple(builder, bits))
    )
    return builder.icmp_unsigned(
        "==", _intrinsic(builder, "vector.reduce.or", _LANE, band), _LANE(0)
    )


def _emit_count(builder: Any, plane: Any) -> Any:
    counts = (
        _intrinsic(builder, "ctpop", _VECTOR, x) for x in cgutils.unpack_tuple(builder, plane)
    )
    return _intrinsic(builder, "vector.reduce.add", _LANE, reduce(builder.add, counts))


for _operations, _emit in (
    ((operator.and_, operator.iand), ir.IRBuilder.and_),
    ((operator.or_, operator.ior), ir.IRBuilder.or_),
    ((operator.xor, operator.ixor), ir.IRBuilder.xor),
):
    for _operation in _operations:
        define(_operation, (_BAND, _BAND), _BAND, _emit)
        define(_operation, (_PLANE, _PLANE), _PLANE, _by_band(_emit))
define(operator.invert, (_PLANE,), _PLANE, _by_band(ir.IRBuilder.not_))
define(bands_of, (_PLANE,), types.UniTuple(_BAND, _BANDS), lambda builder, plane: plane)
define(
    joined, (_BAND,) * _BANDS, _PLANE, lambda builder, *bands: cgutils.pack_array(builder, bands)
)
define(left, (_BAND,), _BAND, _emit_left)
define(right, (_BAND,), _BAND, _emit_right)
define(up, (_BAND,), _BAND, lambda builder, band: builder.lshr(band, _VECTOR([1] * _LANES)))
define(down, (_BAND,), _BAND, lambda builder, band: builder.shl(band, _VECTOR([1] * _LANES)))
define(is_empty, (_PLANE,), types.boolean, _emit_is_empty)
define(is_empty, (_BAND,), types.boolean, _emit_is_empty)
define(count_bits, (_PLANE,), types.int64, _emit_count)


def _pointer(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    words = context.make_array(signature.args[0])(context, builder, args[0])
    number = context.cast(builder, args[1], signature.args[1], types.intp)
    if context.enable_boundscheck:
        planes = builder.udiv(words.nitems, words.nitems.type(WORDS))
        cgutils.do_boundscheck(context, builder, number, planes, 0)
    return builder.gep(builder.bitcast(words.data, _PLANE.llvm_type.as_pointer()), [number])


def _holds_planes(words: Any) -> bool:
    return bool(words.dtype == types.uint32 and words.ndim == 1 and words.layout == "C")


@type_callable(load_plane)
def _type_load(context: Any) -> Any:
    return lambda words, number: _PLANE if _holds_planes(words) else None


@lower_builtin(load_plane, types.Array, types.Integer)
def _emit_load(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.load(_pointer(context, builder, signature, args), align=4)


@type_callable(store_plane)
def _type_store(context: Any) -> Any:
    return lambda words, number, plane: types.none if _holds_planes(words) else None


@lower_builtin(store_plane, types.Array, types.Integer, _PLANE)
def _emit_store(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    builder.store(args[2], _pointer(context, builder, signature, args), align=4)
    return context.get_dummy_value()
