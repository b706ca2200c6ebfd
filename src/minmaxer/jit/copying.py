"""Copying an array or a record in compiled code.

`target[:] = source` needs reference counting, and a loop is slow to compile wherever it is inlined.
"""

from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from minmaxer.jit.records import Array


def copy(source: Array, target: Array) -> None:
    """Both are flat and contiguous, and of one type and length."""
    target[:] = source


@type_callable(copy)
def _type_copy(context: Any) -> Any:
    def typer(source: Any, target: Any) -> Any:
        flat = all(each.ndim == 1 and each.layout == "C" for each in (source, target))
        return types.none if flat and source.dtype == target.dtype else None

    return typer


@lower_builtin(copy, types.Array, types.Array)
def _emit_copy(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    source, target = (
        context.make_array(kind)(context, builder, value)
        for kind, value in zip(signature.args, args, strict=True)
    )
    cgutils.raw_memmove(builder, target.data, source.data, target.nitems, target.itemsize)
    return context.get_dummy_value()


def copy_record(source: Any, target: Any) -> None:
    """`target` is of the same class, or of one that inherits from it and keeps its own fields."""
    content = np.asarray(source).reshape(1).view(np.uint8)
    np.asarray(target).reshape(1).view(np.uint8)[: len(content)] = content


@type_callable(copy_record)
def _type_copy_record(context: Any) -> Any:
    return lambda source, target: types.none if source.size <= target.size else None


@lower_builtin(copy_record, types.Record, types.Record)
def _emit_copy_record(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    size = context.get_constant(types.intp, signature.args[0].size)
    source, target = (builder.bitcast(each, cgutils.voidptr_t) for each in args)
    cgutils.raw_memcpy(builder, target, source, size, 1)
    return context.get_dummy_value()
