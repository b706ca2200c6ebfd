"""Keeps kernels as LLVM modules, so that only an entry point is turned into machine code.

Left alone, Numba optimises each function together with all that it calls, and makes machine code
of the lot. A kernel that is ten calls deep then goes through that ten times.
"""

from types import SimpleNamespace
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _KernelLibrary(JITCodeLibrary):
    """Code that is only ever linked into its callers."""

    # Only calls into Python need an environment, and kernels make none.
    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout  # `finalize` does the rest

    def finalize(self) -> None:
        """Optimises its own code, and only then links in what it calls."""
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)
        for library in dict.fromkeys(self._linking_libraries):
            self._final_module.link_in(library._get_module_for_linking(), preserve=True)
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0


class KernelCompiler(Compiler):
    """Compiles a function that only compiled code calls."""

    def compile_extra(self, function: Any) -> Any:
        self.state.library = _KernelLibrary(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)
