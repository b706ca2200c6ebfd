"""Reads checkpoints of format 1, which held each chain's records as NumPy files.

Only the budget and the best builds are taken from them, so the engine's records are free to change.
"""

import zipfile
from typing import Any

import msgspec
import numpy as np

from minmaxer.jit import Array
from minmaxer.run.checkpoints.contents import (
    Checkpoint,
    Header,
    Recipe,
    StoredChain,
    StoredSearch,
    count_or_none,
)

_LONGEST_DTYPE = 10**6


def read_format_1(archive: zipfile.ZipFile, document: dict[str, Any]) -> Checkpoint:
    arrays = {
        name.removesuffix(".npy"): np.lib.format.read_array(
            archive.open(name), allow_pickle=False, max_header_size=_LONGEST_DTYPE
        )
        for name in archive.namelist()
        if name.endswith(".npy")
    }
    old, search = document["recipe"], document["recipe"]["search"]
    recipe = old | {"threads": search["threads"], "checkpoint_every": old["every"]}
    search = search | {"parameters": search["settings"], "is_default": old["is_default"]}
    chains = [_under(f"chain{number}/", arrays) for number in range(search["chains"])]
    header = Header(
        format=1,
        recipe=msgspec.convert(recipe, Recipe),
        search=msgspec.convert(search, StoredSearch),
        is_finished=bool(document["is_finished"]),
        seconds=float(arrays["seconds"]),
        history=[(seconds, best) for seconds, best in arrays["history"].tolist()],
        chains=[_progress_of(chain) for chain in chains],
        answered=[],
        files=[name.replace("data folder ", "default-data ", 1) for name in document["questions"]],
        fingerprint=None,
    )
    inputs = {name: archive.read(f"inputs/{at}") for at, name in enumerate(header.files)}
    return Checkpoint(header, inputs, format_1_chains=list(chains))


def _progress_of(arrays: dict[str, Array]) -> StoredChain:
    chain = arrays["chain"]
    return StoredChain(
        evaluations=int(chain["evaluations"]),
        budget=count_or_none(int(arrays["share"])),
        last_gain=int(chain["last_gain"]),
        has_ended=bool(chain["finished"]),
        builds=[],
    )


def _under(folder: str, arrays: dict[str, Array]) -> dict[str, Array]:
    return {name.removeprefix(folder): x for name, x in arrays.items() if name.startswith(folder)}
