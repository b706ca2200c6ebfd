"""How a Python class becomes a vector that compiled code keeps in registers."""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.core.typing import signature as signature_of
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model


class VectorType(types.Type):
    """Numba's type for a value that lives in vector registers."""

    def __init__(self, name: str, llvm_type: Any) -> None:
        self.llvm_type = llvm_type
        super().__init__(name=f"minmaxer.{name}")


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):
    """How such a value is laid out in machine code."""

    def __init__(self, manager: Any, vector_type: VectorType) -> None:
        super().__init__(manager, vector_type, vector_type.llvm_type)


def define(
    function: Callable[..., Any], takes: tuple[Any, ...], gives: Any, emit: Callable[..., Any]
) -> None:
    """Compiles `function`, for arguments of these types, to `emit(builder, *arguments)`."""

    @infer_global(function)
    class Typing(AbstractTemplate):
        """Gives the type of the operation's result."""

        def generic(self, args: Any, kws: Any) -> Any:
            fits = tuple(map(types.unliteral, args)) == takes
            return signature_of(gives, *takes) if fits else None

    @lower_builtin(function, *takes)
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return emit(builder, *args)
