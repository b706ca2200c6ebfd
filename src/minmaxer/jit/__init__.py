"""Compiles the hot loops, and caches their machine code. The only package that imports Numba."""

from minmaxer.jit.branches import either, rarely, short_loop_index
from minmaxer.jit.copying import copy, copy_record
from minmaxer.jit.entries import Entry
from minmaxer.jit.kernels import inline, interface, interpreted_only, kernel, spliced, whole
from minmaxer.jit.quad import Quad, load, store
from minmaxer.jit.records import Array, CacheAligned, Float, Int, duplicate, new_record, new_records
from minmaxer.jit.views import borrowed, shaped

__all__ = [
    "Array",
    "CacheAligned",
    "Entry",
    "Float",
    "Int",
    "Quad",
    "borrowed",
    "copy",
    "copy_record",
    "duplicate",
    "either",
    "inline",
    "interface",
    "interpreted_only",
    "kernel",
    "load",
    "new_record",
    "new_records",
    "rarely",
    "shaped",
    "short_loop_index",
    "spliced",
    "store",
    "whole",
]
