"""Hints for hot code, whose time goes to branches that the processor guesses wrong."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, type_callable


def short_loop_index(index: int) -> int:
    """`index`, in a way that keeps the loop around it from being unrolled or vectorised.

    Both add branches on the number of turns. Where that is small and varies, the processor guesses
    them wrong, which costs more than the whole loop.
    """
    return index


@type_callable(short_loop_index)
def _type_index(context: Any) -> Any:
    return lambda index: types.int64 if index == types.int64 else None


@lower_builtin(short_loop_index, types.int64)
def _emit_index(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    # No instruction, on any processor, but LLVM cannot see through it.
    kind = ir.FunctionType(args[0].type, [args[0].type])
    return builder.call(ir.InlineAsm(kind, "", "=r,0"), args, attrs=("nounwind", "readnone"))


def either(condition: bool, if_true: int, if_false: int) -> int:
    """One of two whole numbers, chosen without a branch, for a condition that is hard to guess."""
    return int(if_true if condition else if_false)


@type_callable(either)
def _type_either(context: Any) -> Any:
    return lambda condition, if_true, if_false: types.int64


@lower_builtin(either, types.Boolean, types.Integer, types.Integer)
def _emit_either(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    numbers = zip(args[1:], signature.args[1:], strict=True)
    chosen = builder.select(args[0], *(context.cast(builder, *x, types.int64) for x in numbers))
    chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
    return chosen


def rarely(condition: Any) -> bool:
    """`condition`, with the hint that it seldom holds, so that its code is laid out of the way."""
    return bool(condition)


@type_callable(rarely)
def _type_rarely(context: Any) -> Any:
    return lambda condition: types.boolean


@lower_builtin(rarely, types.Any)
def _emit_rarely(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    truth = context.cast(builder, args[0], signature.args[0], types.boolean)
    kind = ir.FunctionType(truth.type, [truth.type, truth.type])
    expect = builder.module.declare_intrinsic("llvm.expect", [truth.type], kind)
    return builder.call(expect, [truth, truth.type(0)])
