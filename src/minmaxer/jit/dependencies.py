"""Finds all the code and constants that an object's methods can reach.

It reads bytecode and not source, as a notebook has no file.
"""

import dis
import hashlib
import inspect
import sys
from collections.abc import Iterable, Iterator
from enum import Enum
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from numba.core.dispatcher import Dispatcher

from minmaxer.jit.kernel_rules import Rule, rule_error

_LIBRARIES = {*sys.stdlib_module_names, "numba", "numpy"}
_OTHER_DICE = ("random.", "secrets.", "numpy.random.")


class Dependencies:
    """The functions, attributes and constants that the methods named in `roots` use.

    It refuses recursion, and random numbers that do not come from the dice.
    """

    def __init__(self, instance: object, roots: Iterable[str]) -> None:
        self.methods: dict[str, FunctionType] = {}
        self.attributes: set[str] = set()  # those named anywhere that the instance has
        self.scopes: dict[FunctionType, dict[str, Any]] = {}  # what each function's names mean
        self.modules: dict[Any, dict[str, Any]] = {}  # and those used of a helper module or class
        self._instance = instance
        self._digest = hashlib.sha256()
        self._pending = list(roots)
        self._calling: list[FunctionType] = []
        while self._pending:
            self._visit_attribute(self._pending.pop())

    def fingerprint(self) -> str:
        """Changes with anything that the compiler would build in."""
        return self._digest.hexdigest()[:32]

    def _visit_attribute(self, name: str) -> None:
        found = inspect.getattr_static(self._instance, name, None)
        if isinstance(found, FunctionType | staticmethod):
            self._digest.update(name.encode())
            self.methods[name] = inspect.unwrap(found) if isinstance(found, staticmethod) else found
            self._visit(self.methods[name], is_method=isinstance(found, FunctionType))
        elif found is not None:
            self.attributes.add(name)

    def _visit(self, function: FunctionType, is_method: bool = False) -> None:
        if function in self._calling:
            raise rule_error(function, Rule.RECURSION)
        if function in self.scopes:
            return self._digest.update(b"again %d" % list(self.scopes).index(function))
        code, scope = function.__code__, self.scopes.setdefault(function, {})
        cells = (cell.cell_contents for cell in function.__closure__ or ())
        known = function.__globals__ | dict(zip(code.co_freevars, cells, strict=True))
        self._calling.append(function)
        self._note((function.__defaults__, code))
        for line, is_local, name, *path in _names_in(code):
            if is_method and is_local and name == code.co_varnames[0] and path:
                self._visit_attribute(path[0])
            elif not is_local and name in known:
                scope[name] = self._follow(known[name], path, function, line)
            else:  # it may be the instance, by another name
                self._pending += [x for x in path[:1] if x not in self.methods]
        self._calling.pop()
        return None

    def _follow(self, value: Any, path: list[str], user: FunctionType, line: int) -> Any:
        value = value.py_func if isinstance(value, Dispatcher) else value
        if _home(value).startswith(_OTHER_DICE):
            raise rule_error(user, Rule.DICE, line=line)
        is_class = isinstance(value, type) and not issubclass(value, Enum | tuple)
        if (is_class or isinstance(value, ModuleType)) and path and hasattr(value, path[0]):
            inner = self._follow(getattr(value, path[0]), path[1:], user, line)
            if not is_library(value):
                self.modules.setdefault(value, {})[path[0]] = inner
        elif isinstance(value, FunctionType) and not is_library(value):
            self._visit(value)
        else:
            self._note(value)
        return value

    def _note(self, value: Any) -> None:
        if isinstance(value, CodeType):
            names = (value.co_names, value.co_varnames, value.co_freevars, value.co_argcount)
            self._note((value.co_code, value.co_exceptiontable, value.co_consts, names))
        elif isinstance(value, tuple):
            self._digest.update(repr((len(value), getattr(value, "_fields", ()))).encode())
            for each in value:
                self._note(each)
        elif isinstance(value, np.ndarray):
            self._digest.update(repr((value.dtype, value.shape)).encode() + value.tobytes())
        elif isinstance(value, type) and issubclass(value, Enum):
            self._note(tuple(value))
        elif isinstance(value, type):
            extras = (getattr(value, name, None) for name in ("_fields", "_field_defaults"))
            self._digest.update(repr((value, *extras)).encode())
        else:
            shown = sorted(map(repr, value)) if isinstance(value, frozenset) else value
            name = f"{_home(value)}.{getattr(value, '__name__', '')}"
            is_code = callable(value) or isinstance(value, ModuleType)
            self._digest.update((name if is_code else repr(shown)).encode() + b"\0")


def is_library(value: object) -> bool:
    """The compiler has its own forms of these, or none."""
    return _home(value).partition(".")[0] in _LIBRARIES


def _home(value: object) -> str:
    if isinstance(value, ModuleType):
        return value.__name__ + "."
    owner = getattr(value, "__self__", None)  # the functions of `random` are bound methods
    return f"{getattr(value, '__module__', None) or type(owner).__module__}."


def _names_in(code: CodeType) -> Iterator[list[Any]]:
    """Each use of a name: its line, whether it is local, the name, and the attributes after it."""
    use: list[Any] = []
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_ATTR", "LOAD_METHOD") and use:
            use.append(step.argval)
        elif step.opname != "EXTENDED_ARG":
            if use:
                yield use
            name = (
                step.argval[-1] if isinstance(step.argval, tuple) and step.argval else step.argval
            )
            line = step.positions.lineno if step.positions else None
            is_cell = step.opname == "LOAD_DEREF"
            is_local = "LOAD_FAST" in step.opname or (is_cell and name not in code.co_freevars)
            is_name = is_local or is_cell or step.opname == "LOAD_GLOBAL"
            use = [line, is_local, name] if is_name else []
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)
