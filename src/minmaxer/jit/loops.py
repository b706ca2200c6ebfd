"""A hint for loops of a few turns."""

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
