"""Private. The only package that imports Numba."""

from minmaxer.jit.copying import copy
from minmaxer.jit.entries import Entry
from minmaxer.jit.kernels import inline, interface, kernel, whole
from minmaxer.jit.quad import Quad, load, store
from minmaxer.jit.records import Array, Float, Int, new_record, new_records

__all__ = [
    "Array",
    "Entry",
    "Float",
    "Int",
    "Quad",
    "copy",
    "inline",
    "interface",
    "kernel",
    "load",
    "new_record",
    "new_records",
    "store",
    "whole",
]
