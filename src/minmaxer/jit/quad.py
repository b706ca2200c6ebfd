"""Four doubles that compiled code keeps in one vector register.

Numba vectorises long loops only, and would work through four numbers one at a time.
"""

import operator
from collections.abc import Callable, Iterable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from minmaxer.jit.kernels import OPTIONS
from minmaxer.jit.records import Array

_LANES = 4
_VECTOR = ir.VectorType(ir.DoubleType(), _LANES)
_INLINED = {**OPTIONS, "forceinline": True}


class Quad:
    """Has `+`, `-` and `*` lane by lane, `quad * number` and `quad[lane]`."""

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


class _QuadType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="minmaxer.Quad")


_QUAD = _QuadType()


@register_model(_QuadType)
class _QuadModel(models.PrimitiveModel):
    def __init__(self, manager: Any, quad_type: Any) -> None:
        super().__init__(manager, quad_type, _VECTOR)


def _row_pointer(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    rows_type, row_type = signature.args[:2]
    rows = context.make_array(rows_type)(context, builder, args[0])
    row = context.cast(builder, args[1], row_type, types.intp)
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, row, builder.extract_value(rows.shape, 0), 0)
    return builder.gep(builder.bitcast(rows.data, _VECTOR.as_pointer()), [row])


@intrinsic
def _load(typing: Any, rows: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_row_pointer(context, builder, signature, args), align=8)

    return _QUAD(rows, row), emit


@intrinsic
def _store(typing: Any, rows: Any, row: Any, quad: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _row_pointer(context, builder, signature, args), align=8)
        return context.get_dummy_value()

    return types.none(rows, row, quad), emit


@intrinsic
def _lane(typing: Any, quad: Any, lane: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.extract_element(*args)

    return types.float64(quad, types.int32), emit


def _holds_quads(rows: Any) -> bool:
    return bool(rows.dtype == types.float64 and rows.ndim == 2 and rows.layout == "C")


@overload(load, strict=False, jit_options=_INLINED)
def _compiled_load(rows: Any, row: Any) -> Any:
    return (lambda rows, row: _load(rows, row)) if _holds_quads(rows) else None


@overload(store, strict=False, jit_options=_INLINED)
def _compiled_store(rows: Any, row: Any, quad: Any) -> Any:
    return (lambda rows, row, quad: _store(rows, row, quad)) if _holds_quads(rows) else None


@overload(operator.getitem, strict=False, jit_options=_INLINED)
def _compiled_lane(quad: Any, lane: Any) -> Any:
    return (lambda quad, lane: _lane(quad, lane)) if quad == _QUAD else None


def _define(operations: tuple[Callable[..., Any], ...], instruction: str) -> None:
    @intrinsic
    def apply(typing: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            vector = args[1]
            if right != _QUAD:
                vector = ir.Constant(_VECTOR, None)
                for lane in range(_LANES):
                    vector = builder.insert_element(vector, args[1], ir.IntType(32)(lane))
            return getattr(builder, instruction)(args[0], vector)

        return _QUAD(left, right if right == _QUAD else types.float64), emit

    def compiled(left: Any, right: Any) -> Any:
        return (lambda left, right: apply(left, right)) if left == _QUAD else None

    for operation in operations:
        overload(operation, strict=False, jit_options=_INLINED)(compiled)


_define((operator.add, operator.iadd), "fadd")
_define((operator.sub, operator.isub), "fsub")
_define((operator.mul,), "fmul")
