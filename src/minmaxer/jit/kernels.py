"""Functions and methods that compile when compiled code calls them, and are Python otherwise."""

import functools
import operator
import secrets
from collections.abc import Callable
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.registry import CPUDispatcher
from numba.core.typing import templates

from minmaxer.jit.linking import KernelCompiler

# Without reference counting kernels cannot allocate, and run several times as fast.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

_F = TypeVar("_F", bound=Callable[..., Any])
_C = TypeVar("_C", bound=type)

# Widens an array element. Arithmetic on narrow integers differs compiled and interpreted.
whole = cast(Callable[[Any], int], np.int64)


class GameType(numba.types.NamedTuple):
    """Numba's type for a game. It is apart from other tuples, so that those get no methods."""


numba.extending.register_model(GameType)(numba.extending.models.TupleModel)


class _Kernel(CPUDispatcher):
    """A function that compiled code can call, and that Python interprets."""

    # There is no wrapper to call the machine code through. A method that passed the call on would
    # slow every interpreted search.
    __call__ = property(operator.attrgetter("py_func"))

    def get_call_template(self, args: tuple[Any, ...], kws: dict[str, Any]) -> Any:
        # One compiled copy serves all integer widths and literals.
        template, python_signature, args, kws = super().get_call_template(
            tuple(_widened(each) for each in args), kws
        )
        # Numba would also weigh the copies for other records, and warn if one begins like this one.
        template.cases = [case for case in template.cases if case.args == tuple(args)]
        return template, python_signature, args, kws


def _widened(argument: Any) -> Any:
    if isinstance(argument, numba.types.Integer) and argument != numba.uint64:
        return numba.int64
    return numba.types.unliteral(argument)


def renamed(function: Callable[..., Any]) -> Callable[..., Any]:
    """A copy whose machine code gets a symbol of its own.

    Numba numbers record types afresh in each process. Cached code from two processes could
    otherwise hold one symbol for two different functions, and the linker would pick either.
    """
    copy = FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
    copy.__qualname__ = f"{function.__qualname__}_{secrets.token_hex(6)}"
    return copy


def _compile_on_demand(function: _F, **inlining: object) -> _F:
    if numba.config.DISABLE_JIT:
        return function
    options = dict(OPTIONS, nopython=True, no_cpython_wrapper=True, **inlining)
    return cast(
        _F, _Kernel(renamed(function), targetoptions=options, pipeline_class=KernelCompiler)
    )


def kernel(function: _F) -> _F:
    """Lets compiled code call `function`. It may not allocate or recurse."""
    return _compile_on_demand(function)


def inline(function: _F) -> _F:
    """A `kernel` that is small or hot enough to be copied into its callers."""
    return _compile_on_demand(function, forceinline=True)


def spliced(function: _F) -> _F:
    """A `kernel` that is copied into its callers before it is typed, and never compiled alone.

    That saves compiling time where it has only one caller. Its arguments are not widened.
    """
    return _compile_on_demand(function, inline="always")


def interpreted_only(function: _F) -> _F:
    """Calls to `function` vanish from compiled code. It must return nothing."""

    class Typing(templates.AbstractTemplate):
        """Lets the call take any arguments."""

        key = function

        def generic(self, args: Any, kws: Any) -> Any:
            return templates.signature(numba.types.none, *args)

    templates.infer_global(function, numba.types.Function(Typing))
    numba.extending.lower_builtin(function, numba.types.VarArg(numba.types.Any))(
        lambda context, builder, signature, args: context.get_dummy_value()
    )
    return function


def interface(base: _C) -> _C:
    """Lets compiled code call `base`'s methods on a game: a NamedTuple that inherits from it."""

    def expose(method: Callable[..., Any]) -> None:
        @functools.wraps(method, updated=())  # Numba reads the signature
        def pick(self: Any, *args: Any) -> Any:
            if issubclass(self.instance_class, base):
                return renamed(getattr(self.instance_class, method.__name__))
            return None

        numba.extending.overload_method(
            GameType,
            method.__name__,
            strict=False,
            jit_options={**OPTIONS, "forceinline": True, "pipeline_class": KernelCompiler},
        )(pick)

    for name, method in vars(base).items():
        if not name.startswith("_"):
            expose(method)
    return base
