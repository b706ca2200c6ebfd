"""A search's state as named arrays."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from minmaxer.jit import Array


class MisfitError(ValueError):
    """Stored state is not that of this search."""


def arrays_of(value: Any, name: str = "") -> dict[str, Array]:
    """Views of the arrays and records in nested dataclasses and NamedTuples."""
    if value is None:
        return {}
    if isinstance(value, np.ndarray | np.void):
        return {name: np.asarray(value)}
    parts = [each.name for each in fields(value)] if is_dataclass(value) else value._fields
    found = (arrays_of(getattr(value, part), f"{name}.{part}".lstrip(".")) for part in parts)
    return {path: array for each in found for path, array in each.items()}


def fill(value: Any, snapshot: Mapping[str, Array]) -> None:
    for name, target in arrays_of(value).items():
        source = snapshot.get(name)
        if source is None or (source.shape, source.dtype) != (target.shape, target.dtype):
            raise MisfitError(f"its {name} has another form")
        target[...] = source


def under(folder: str, snapshot: Mapping[str, Array]) -> dict[str, Array]:
    return {x.removeprefix(folder): y for x, y in snapshot.items() if x.startswith(folder)}
