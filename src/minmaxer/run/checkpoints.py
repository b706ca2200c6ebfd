"""A search in a file: a zip archive of JSON, the inputs and NumPy arrays. It holds no pickle.

The archive's comment, which ends the file, is a checksum of everything before it.
"""

import hashlib
import io
import json
import os
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from minmaxer.files.errors import InputError
from minmaxer.jit import Array

FORMAT = 1

_HEADER = "checkpoint.json"
_MARK = b"minmaxer checkpoint, sha256 "
_COMMENT_SIZE = len(_MARK) + 64
_MOST_BYTES = 2**33
_LONGEST_DTYPE = 10**6


class Recipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What was asked for."""

    game: str
    inputs: list[Any]
    example: bool
    options: dict[str, Any]  # the game's own
    search: dict[str, Any]  # with every default filled in, so that a later one changes nothing
    is_default: bool
    every: float


class _Header(msgspec.Struct):
    format: int
    recipe: Recipe
    questions: list[str]  # the answer to the nth is the member `inputs/n`
    is_finished: bool


@dataclass(frozen=True)
class Checkpoint:
    recipe: Recipe
    answers: dict[str, bytes]  # of the disk, to the game's readers
    snapshot: Mapping[str, Array]
    is_finished: bool


class Packer:
    """Compresses the inputs once, for all the checkpoints of a run."""

    def __init__(self, recipe: Recipe, answers: Mapping[str, bytes]) -> None:
        self._recipe, self._questions = recipe, list(answers)
        with _archive(base := io.BytesIO(), "w") as archive:
            for number, answer in enumerate(answers.values()):
                archive.writestr(f"inputs/{number}", answer)
        self._base = base.getvalue()

    def pack(self, snapshot: Mapping[str, Array], is_finished: bool) -> bytes:
        header = _Header(FORMAT, self._recipe, self._questions, is_finished)
        with _archive(packed := io.BytesIO(self._base), "a") as archive:
            fields = msgspec.structs.asdict(header)
            archive.writestr(_HEADER, json.dumps(fields, indent=1, default=msgspec.structs.asdict))
            for name, array in snapshot.items():
                with archive.open(f"{name}.npy", "w", force_zip64=array.nbytes > 2**30) as member:
                    np.lib.format.write_array(member, array, (2, 0), allow_pickle=False)
            archive.comment = bytes(_COMMENT_SIZE)
        body = packed.getvalue()[:-_COMMENT_SIZE]
        return body + _comment_for(body)


def read_checkpoint(path: Path) -> Checkpoint:
    content = _checked_content(path)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(each.file_size for each in archive.infolist()) > _MOST_BYTES:
                raise _too_large(path)
            document = json.loads(archive.read(_HEADER))
            if document["format"] != FORMAT:
                raise InputError(
                    f"this checkpoint has format {document['format']}, and this minmaxer reads "
                    f"format {FORMAT}. A newer minmaxer may open it.",
                    str(path),
                )
            header = msgspec.convert(document, _Header)
            answers = {x: archive.read(f"inputs/{at}") for at, x in enumerate(header.questions)}
            snapshot = {
                name.removesuffix(".npy"): np.lib.format.read_array(
                    archive.open(name), allow_pickle=False, max_header_size=_LONGEST_DTYPE
                )
                for name in archive.namelist()
                if name.endswith(".npy")
            }
    except InputError:
        raise
    except _FLAWS as error:
        raise InputError(f"this checkpoint is damaged ({error}).", str(path)) from None
    return Checkpoint(header.recipe, answers, snapshot, header.is_finished)


_FLAWS = (
    *(ValueError, LookupError, TypeError, RuntimeError, EOFError, MemoryError),
    *(zipfile.BadZipFile, zlib.error, msgspec.ValidationError),
)


def _checked_content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            head = file.read(64)
            if not head.startswith(b"PK") or not (b"inputs/" in head or _HEADER.encode() in head):
                raise InputError("this is not a checkpoint, or its start is damaged.", str(path))
            if os.fstat(file.fileno()).st_size > _MOST_BYTES:
                raise _too_large(path)
            content = head + file.read()
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror}).", str(path)) from None
    if content[-_COMMENT_SIZE:] != _comment_for(content[:-_COMMENT_SIZE]):
        raise InputError("this checkpoint is damaged: it was cut short or changed.", str(path))
    return content


def _comment_for(body: bytes) -> bytes:
    return _MARK + hashlib.sha256(body).hexdigest().encode("ascii")


def _too_large(path: Path) -> InputError:
    return InputError(f"this is larger than the limit of {_MOST_BYTES >> 30} GB.", str(path))


def _archive(file: io.BytesIO, mode: Any) -> zipfile.ZipFile:
    return zipfile.ZipFile(file, mode, zipfile.ZIP_DEFLATED, compresslevel=1)
