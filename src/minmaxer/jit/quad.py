"""Four doubles that compiled code keeps in one vector register.

Numba vectorises long loops only, and would work through four numbers one at a time.
"""

import operator
from collections.abc import Iterable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from minmaxer.jit.records import Array
from minmaxer.jit.vectors import VectorType, define

_LANES = 4
_VECTOR = ir.VectorType(ir.DoubleType(), _LANES)


class Quad:
    """Four numbers in one vector register, with `+`, `-`, `*` and `quad[lane]`."""

    def __init__(self, lanes: Iterable[float]) -> None:
        self.lanes = tuple(lanes)

    def __add__(self, other: "Quad") -> "Quad":
        return Quad(map(operator.add, self.lanes, other.lanes))

    def __sub__(self, other: "Quad") -> "Quad":
        return Quad(map(operator.sub, self.lanes, other.lanes))

    def __mul__(self, other: "Quad | float") -> "Quad":
        factors = other.lanes if isinstance(other, Quad) else (other,) * _LANES
        return Quad(map(operator.mul, self.lanes, factors))

    def __getitem__(self, lane: int) -> float:
        return self.lanes[lane]


def load(rows: Array, row: int) -> Quad:
    """One row of a C-ordered float64 array of four columns."""
    return Quad(rows[row].tolist())


def store(rows: Array, row: int, quad: Quad) -> None:
    rows[row] = quad.lanes


_QUAD = VectorType("Quad", _VECTOR)


def _row_pointer(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    rows_type, row_type = signature.args[:2]
    rows = context.make_array(rows_type)(context, builder, args[0])
    row = context.cast(builder, args[1], row_type, types.intp)
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, row, builder.extract_value(rows.shape, 0), 0)
    return builder.gep(builder.bitcast(rows.data, _VECTOR.as_pointer()), [row])


def _holds_quads(rows: Any) -> bool:
    return bool(rows.dtype == types.float64 and rows.ndim == 2 and rows.layout == "C")


@type_callable(load)
def _type_load(context: Any) -> Any:
    return lambda rows, row: _QUAD if _holds_quads(rows) else None


@lower_builtin(load, types.Array, types.Integer)
def _emit_load(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.load(_row_pointer(context, builder, signature, args), align=8)


@type_callable(store)
def _type_store(context: Any) -> Any:
    return lambda rows, row, quad: types.none if _holds_quads(rows) else None


@lower_builtin(store, types.Array, types.Integer, _QUAD)
def _emit_store(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    builder.store(args[2], _row_pointer(context, builder, signature, args), align=8)
    return context.get_dummy_value()


def _emit_scaled(builder: Any, quad: Any, factor: Any) -> Any:
    factors = ir.Constant(_VECTOR, None)
    for lane in range(_LANES):
        factors = builder.insert_element(factors, factor, ir.IntType(32)(lane))
    return builder.fmul(quad, factors)


define(operator.add, (_QUAD, _QUAD), _QUAD, ir.IRBuilder.fadd)
define(operator.iadd, (_QUAD, _QUAD), _QUAD, ir.IRBuilder.fadd)
define(operator.sub, (_QUAD, _QUAD), _QUAD, ir.IRBuilder.fsub)
define(operator.isub, (_QUAD, _QUAD), _QUAD, ir.IRBuilder.fsub)
define(operator.mul, (_QUAD, _QUAD), _QUAD, ir.IRBuilder.fmul)
define(operator.mul, (_QUAD, types.float64), _QUAD, _emit_scaled)
define(operator.getitem, (_QUAD, types.int64), types.float64, ir.IRBuilder.extract_element)
