"""Passing arrays to a user's compiled methods at no cost.

NumPy's `reshape`, and the counting of references, would each take longer than a move.
"""

from typing import Any, TypeVar

from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable
from numba.np.arrayobj import populate_array

from minmaxer.jit.records import Array

_T = TypeVar("_T")


def borrowed(value: _T) -> _T:
    """`value`, with no owner for its arrays, so that nothing counts references to them."""
    return value


@type_callable(borrowed)
def _type_borrowed(context: Any) -> Any:
    return lambda value: value


@lower_builtin(borrowed, types.Any)
def _emit_borrowed(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    def without_owner(kind: Any, value: Any) -> Any:
        if isinstance(kind, types.Array):
            array = context.make_array(kind)(context, builder, value)
            array.meminfo = cgutils.get_null_value(array.meminfo.type)
            return array._getvalue()
        for index, part in enumerate(kind if isinstance(kind, types.BaseTuple) else ()):
            inner = without_owner(part, builder.extract_value(value, index))
            value = builder.insert_value(value, inner, index)
        return value

    return without_owner(signature.args[0], args[0])


def shaped(flat: Array, shape: tuple[int, ...]) -> Array:
    """A `borrowed` view of `flat`, which is contiguous and has just the size for that shape."""
    return flat.reshape(shape)


@type_callable(shaped)
def _type_shaped(context: Any) -> Any:
    return lambda flat, shape: flat.copy(ndim=len(shape)) if flat.layout == "C" else None


@lower_builtin(shaped, types.Array, types.UniTuple)
def _emit_shaped(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    flat = context.make_array(signature.args[0])(context, builder, args[0])
    lengths = cgutils.unpack_tuple(builder, args[1])
    item = context.get_abi_sizeof(context.get_data_type(signature.return_type.dtype))
    strides = [context.get_constant(types.intp, item)]
    for length in reversed(lengths[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    view = context.make_array(signature.return_type)(context, builder)
    populate_array(view, flat.data, lengths, strides, item, meminfo=None)
    return view._getvalue()
