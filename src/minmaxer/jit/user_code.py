"""Compiles other people's plain classes: the attributes become a tuple, and the methods kernels.

Unlike our own kernels, theirs may allocate, and as a rule have their bounds checked.
"""

import functools
import inspect
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from types import CellType, FunctionType, ModuleType
from typing import Any, ClassVar

import numba
import numpy as np
from numba.core.compiler import Compiler
from numba.extending import lower_builtin, overload_method, type_callable, typeof_impl

from minmaxer.jit.dependencies import Dependencies
from minmaxer.jit.kernel_rules import explained
from minmaxer.jit.kernels import OPTIONS, renamed

_failures = threading.local()
_classes: dict[str, type["StandIn"]] = {}


class StandIn(tuple[Any, ...]):
    """Stands in for an object in compiled code."""

    _fields: ClassVar[tuple[str, ...]]
    compiled_type: ClassVar[Any]
    original: object
    roots: tuple[str, ...]
    unfit: dict[str, str]

    def __reduce__(self) -> tuple[Any, ...]:
        return stand_in_for, (self.original, self.roots)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.original, name)


typeof_impl.register(StandIn)(lambda stand_in, context: stand_in.compiled_type)


class _NotingCompiler(Compiler):
    """Notes the function that fails first. Its callers then fail too, and bury the cause."""

    def compile_extra(self, function: FunctionType) -> Any:
        try:
            return super().compile_extra(function)
        except Exception as error:
            vars(_failures).setdefault("first", (function, error))
            raise


_OPTIONS = {
    **OPTIONS,
    "_nrt": True,
    "forceinline": True,
    "error_model": "python",
    "pipeline_class": _NotingCompiler,
}


def stand_in_for(instance: object, roots: Iterable[str]) -> StandIn:
    """Compiled code can call the methods named in `roots` on it."""
    dependencies = Dependencies(instance, roots := tuple(roots))
    values = {name: getattr(instance, name, None) for name in sorted(dependencies.attributes)}
    fields = {name: _frozen(value) for name, value in values.items() if _fits(value)}
    fields = fields or {"_": 0}  # Numba takes an empty `self` for none
    types = [numba.typeof(value) for value in fields.values()]
    checks_bounds = bool(getattr(instance, "checks_bounds", True))
    name = f"{type(instance).__name__}_{dependencies.fingerprint()}{checks_bounds:d}"
    if (key := f"{name} {list(fields)} {types}") not in _classes:
        options = _OPTIONS | {"boundscheck": checks_bounds}
        methods = _compiled_methods(instance, dependencies, options)
        compiled_type = _type_with(methods, name, tuple(fields), options)
        _classes[key] = type(name, (StandIn,), {"compiled_type": compiled_type(types)})
    stand_in = _classes[key](fields.values())
    stand_in.original, stand_in.roots = instance, roots
    stand_in.unfit = {name: type(x).__name__ for name, x in values.items() if name not in fields}
    return stand_in


@contextmanager
def explaining(stand_in: StandIn) -> Iterator[None]:
    """Turns a failure to compile one of its functions into a short message."""
    vars(_failures).clear()
    try:
        yield
    except Exception:
        if failure := vars(_failures).pop("first", None):
            raise explained(failure[0], failure[1], stand_in.unfit) from None
        raise


def compiled_as(holder: type) -> Callable[[Any], Any]:
    """Decorates a function of one record. Compiled, that returns the record in a `holder`: a
    NamedTuple of one field, whose methods can be called."""
    methods = {x: y for x, y in vars(holder).items() if inspect.isfunction(y) and x[0] != "_"}
    options = {**OPTIONS, "forceinline": True}
    compiled_type = _type_with(methods, holder.__name__, vars(holder)["_fields"], options)

    def decorate(function: Any) -> Any:
        type_callable(function)(lambda context: lambda record: compiled_type([record]))
        lower_builtin(function, numba.types.Record)(
            lambda context, builder, call, args: context.make_tuple(builder, call.return_type, args)
        )
        return function

    return decorate


def _type_with(
    methods: dict[str, Any], name: str, fields: tuple[str, ...], options: Any
) -> Callable[[list[Any]], Any]:
    """A class of types of its own, so that no name of a method clashes with anyone's field."""
    kind = type(name, (numba.types.NamedTuple,), {})
    numba.extending.register_model(kind)(numba.extending.models.TupleModel)

    def expose(attribute: str, method: Any) -> None:
        pick = functools.wraps(method, updated=())(lambda *args, **kws: renamed(method))
        overload_method(kind, attribute, strict=False, jit_options=options)(pick)

    for attribute, method in methods.items():
        expose(attribute, method)
    # The cache knows a type by its name, so that has to tell all.
    shape = type(f"{name}[{' '.join(fields)}]", (), {"_fields": fields})
    return lambda types: kind(types, shape)


def _compiled_methods(instance: object, dependencies: Dependencies, options: Any) -> dict[str, Any]:
    """Copies of them, whose helper functions and modules are compiled copies too."""

    @functools.cache
    def copy_of(function: FunctionType) -> FunctionType:
        scope = {name: compiled(value) for name, value in dependencies.scopes[function].items()}
        cells = tuple(CellType(scope.get(name)) for name in function.__code__.co_freevars)
        scope |= {"__name__": __name__, "__builtins__": __builtins__}
        return FunctionType(function.__code__, scope, None, function.__defaults__, cells)

    @functools.cache
    def kernel_of(function: FunctionType) -> Any:
        return numba.njit(no_cpython_wrapper=True, **options)(renamed(copy_of(function)))

    def compiled(value: Any) -> Any:
        if isinstance(value, ModuleType | type) and value in dependencies.modules:
            module = ModuleType(value.__name__)
            vars(module).update(
                {name: compiled(x) for name, x in dependencies.modules[value].items()}
            )
            return module
        is_helper = isinstance(value, FunctionType) and value in dependencies.scopes
        return kernel_of(value) if is_helper else value

    def without_self(helper: Any) -> Any:
        return lambda self, *args: helper(*args)

    return {
        name: without_self(kernel_of(method))
        if isinstance(inspect.getattr_static(instance, name), staticmethod)
        else copy_of(method)
        for name, method in dependencies.methods.items()
    }


def _fits(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_fits, value))
    if isinstance(value, np.ndarray):
        return value.dtype.kind in "biufcV" and not value.dtype.hasobject
    return isinstance(value, int | float | complex | np.number | np.bool_)


def _frozen(value: Any) -> Any:
    """All threads share a game, so writing to its arrays must not compile."""
    if isinstance(value, tuple):
        return getattr(type(value), "_make", tuple)(map(_frozen, value))
    if isinstance(value, np.ndarray):
        value = value.copy()
        value.flags.writeable = False
    return value
