"""A square of 32 by 32 bits that compiled code keeps in vector registers.

Row r is word `word_of(r)`: a plane is four *bands* of eight words, and each band holds every fourth
row. So the rows above and below are in the same lane of the bands before and after.
"""

import operator
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from minmaxer.jit.kernels import inline
from minmaxer.jit.records import Array
from minmaxer.jit.vectors import VectorType, define

WORDS = 32
_ALL = (1 << WORDS * WORDS) - 1
_FIRST_COLUMN = _ALL // 0xFFFFFFFF
_BANDS, _LANES = 4, 8
_FIRST_BAND = _ALL // ((1 << _BANDS * WORDS) - 1) * 0xFFFFFFFF


@inline
def word_of(row: int) -> int:
    return (row & 3) * 8 + (row >> 2)


_WORDS_OF_ROWS = np.array([word_of(row) for row in range(WORDS)])


class Plane(int):
    """Has `&`, `|`, `^` and `~`. Interpreted, it is one number, with 32 bits for each row."""

    def __and__(self, other: int) -> "Plane":
        return Plane(int.__and__(self, other))

    def __or__(self, other: int) -> "Plane":
        return Plane(int.__or__(self, other))

    def __xor__(self, other: int) -> "Plane":
        return Plane(int.__xor__(self, other))

    def __invert__(self) -> "Plane":
        return self ^ _ALL


def plane_of(squares: Iterable[tuple[int, int]]) -> Plane:
    """From columns and rows. Like `squares_of`, for Python alone."""
    return Plane(sum({1 << (WORDS * y + x) for x, y in squares}))


def squares_of(plane: Plane) -> Iterator[tuple[int, int]]:
    bits = int(plane)
    while bits:
        y, x = divmod((bits & -bits).bit_length() - 1, WORDS)
        yield x, y
        bits &= bits - 1


Band: TypeAlias = Plane  # compiled, it is a type of its own


def bands_of(plane: Plane) -> tuple[Band, Band, Band, Band]:
    first, second, third, last = (Band(plane >> WORDS * at & _FIRST_BAND) for at in range(_BANDS))
    return first, second, third, last


def joined(first: Band, second: Band, third: Band, last: Band) -> Plane:
    return first | second << WORDS | third << 2 * WORDS | last << 3 * WORDS


def left(band: Band) -> Band:
    return Band(band >> 1) & ~(_FIRST_COLUMN << (WORDS - 1))


def right(band: Band) -> Band:
    return Band(band << 1) & (_ALL - _FIRST_COLUMN)


def up(band: Band) -> Band:
    """By a lane, which is four rows. The top one comes round to the bottom."""
    return Band(band >> _BANDS * WORDS | band << (WORDS - _BANDS) * WORDS) & _ALL


def down(band: Band) -> Band:
    return Band(band << _BANDS * WORDS | band >> (WORDS - _BANDS) * WORDS) & _ALL


def is_empty(plane: Plane) -> bool:
    return plane == 0


def count_bits(plane: Plane) -> int:
    return plane.bit_count()


def align_stack() -> None:
    """For a function with more planes than fit in registers: those put aside reload faster."""


def load_plane(words: Array, number: int) -> Plane:
    """`words` is a flat uint32 array of planes."""
    rows = words[number * WORDS + _WORDS_OF_ROWS].astype("<u4")
    return Plane(int.from_bytes(rows.tobytes(), "little"))


def store_plane(words: Array, number: int, plane: Plane) -> None:
    words[number * WORDS + _WORDS_OF_ROWS] = np.frombuffer(plane.to_bytes(128, "little"), "<u4")


_WORD = ir.IntType(32)
_VECTOR = ir.VectorType(_WORD, WORDS)
_PLANE = VectorType("Plane", _VECTOR)
_BAND = VectorType("Band", ir.VectorType(_WORD, _LANES))
_ONES = ir.Constant(_BAND.llvm_type, [1] * _LANES)


def _pick(builder: Any, first: Any, second: Any, lanes: Iterable[int]) -> Any:
    picked = list(lanes)
    return builder.shuffle_vector(first, second, ir.VectorType(_WORD, len(picked))(picked))


def _emit_bands(builder: Any, plane: Any) -> Any:
    starts = range(0, WORDS, _LANES)
    return cgutils.pack_array(
        builder, [_pick(builder, plane, plane, range(x, x + _LANES)) for x in starts]
    )


def _emit_joined(builder: Any, *bands: Any) -> Any:
    halves = [_pick(builder, bands[at], bands[at + 1], range(2 * _LANES)) for at in (0, 2)]
    return _pick(builder, halves[0], halves[1], range(WORDS))


def _rolled(builder: Any, band: Any, lanes: int) -> Any:
    return _pick(builder, band, band, ((lane + lanes) % _LANES for lane in range(_LANES)))


def _intrinsic(builder: Any, name: str, result: Any, value: Any) -> Any:
    kind = ir.FunctionType(result, [value.type])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [value])


def _emit_is_empty(builder: Any, plane: Any) -> Any:
    merged = _intrinsic(builder, f"llvm.vector.reduce.or.v{plane.type.count}i32", _WORD, plane)
    return builder.icmp_unsigned("==", merged, _WORD(0))


def _emit_count(builder: Any, plane: Any) -> Any:
    counts = _intrinsic(builder, "llvm.ctpop.v32i32", _VECTOR, plane)
    total = _intrinsic(builder, "llvm.vector.reduce.add.v32i32", _WORD, counts)
    return builder.zext(total, ir.IntType(64))


def _emit_aligned(builder: Any) -> Any:
    with builder.goto_entry_block():
        slot = builder.alloca(_WORD)
        slot.align = 32
    keep = ir.FunctionType(ir.VoidType(), [slot.type])
    builder.call(ir.InlineAsm(keep, "", "r", side_effect=True), [slot])
    return ir.Constant(cgutils.voidptr_t, None)


define(align_stack, (), types.none, _emit_aligned)
for _operations, _emit in (
    ((operator.and_, operator.iand), ir.IRBuilder.and_),
    ((operator.or_, operator.ior), ir.IRBuilder.or_),
    ((operator.xor, operator.ixor), ir.IRBuilder.xor),
):
    for _operation in _operations:
        for _type in (_PLANE, _BAND):
            define(_operation, (_type, _type), _type, _emit)
define(operator.invert, (_PLANE,), _PLANE, ir.IRBuilder.not_)
define(bands_of, (_PLANE,), types.UniTuple(_BAND, _BANDS), _emit_bands)
define(joined, (_BAND,) * _BANDS, _PLANE, _emit_joined)
define(left, (_BAND,), _BAND, lambda builder, band: builder.lshr(band, _ONES))
define(right, (_BAND,), _BAND, lambda builder, band: builder.shl(band, _ONES))
define(up, (_BAND,), _BAND, lambda builder, band: _rolled(builder, band, 1))
define(down, (_BAND,), _BAND, lambda builder, band: _rolled(builder, band, -1))
define(is_empty, (_PLANE,), types.boolean, _emit_is_empty)
define(is_empty, (_BAND,), types.boolean, _emit_is_empty)
define(count_bits, (_PLANE,), types.int64, _emit_count)


def _pointer(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    words = context.make_array(signature.args[0])(context, builder, args[0])
    number = context.cast(builder, args[1], signature.args[1], types.intp)
    if context.enable_boundscheck:
        planes = builder.udiv(words.nitems, words.nitems.type(WORDS))
        cgutils.do_boundscheck(context, builder, number, planes, 0)
    return builder.gep(builder.bitcast(words.data, _VECTOR.as_pointer()), [number])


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
