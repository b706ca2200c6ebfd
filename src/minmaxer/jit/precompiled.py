"""The machine code that comes with the Windows download, and the processors that can run it."""

import functools

from minmaxer.files.disk import PACKAGE

# A cache folder, as it was filled while the download was built. No other install has it.
FOLDER = PACKAGE / "precompiled"

# LLVM's names for the level that nearly every processor since 2015 has, and for its instructions.
PROCESSOR = "x86-64-v3"
FEATURES = (
    "+avx,+avx2,+bmi,+bmi2,+cx16,+f16c,+fma,+lzcnt,+movbe,+popcnt,+sahf,+sse3,+sse4.1,+sse4.2,"
    "+ssse3,+xsave"
)


@functools.cache
def has_precompiled_code() -> bool:
    """Whether this install has such code, and this processor has all the instructions in it."""
    if not FOLDER.is_dir():
        return False
    from numba import config  # slow to import, and no other install needs it here
    from numba.core.codegen import get_host_cpu_features

    features = get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
    return set(FEATURES.split(",")) <= set(features.split(","))
