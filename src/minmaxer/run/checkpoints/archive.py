"""The checkpoint's file: a zip archive of JSON, the inputs and the raw state. It holds no pickle.

The archive's comment, which ends the file, is a checksum of everything before it.
"""

import hashlib
import io
import json
import os
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from minmaxer.files.errors import InputError
from minmaxer.run.checkpoints.contents import (
    BATCH_FORMAT,
    FORMAT,
    BatchCheckpoint,
    BatchHeader,
    Checkpoint,
    Header,
)
from minmaxer.run.checkpoints.format_1 import read_format_1

_HEADER, _RAW_STATE = "checkpoint.json", "state.msgpack"
_MARK = b"minmaxer checkpoint, sha256 "
_COMMENT_SIZE = len(_MARK) + 64
_MOST_BYTES = 2**33
_FLAWS = (
    *(ValueError, LookupError, TypeError, RuntimeError, EOFError, MemoryError),
    *(zipfile.BadZipFile, zlib.error, msgspec.ValidationError),
)


class Packer:
    """Makes the files of one run. It compresses the inputs once, for all of them."""

    def __init__(self, inputs: Mapping[str, bytes]) -> None:
        with _archive(base := io.BytesIO(), "w") as archive:
            for number, content in enumerate(inputs.values()):
                archive.writestr(f"inputs/{number}", content)
        self._base = base.getvalue()

    def pack(self, header: Header | BatchHeader, raw_state: bytes | None) -> bytes:
        with _archive(packed := io.BytesIO(self._base), "a") as archive:
            archive.writestr(_HEADER, json.dumps(header, default=msgspec.structs.asdict))
            if raw_state is not None:
                archive.writestr(_RAW_STATE, raw_state)
            archive.comment = bytes(_COMMENT_SIZE)
        body = packed.getvalue()[:-_COMMENT_SIZE]
        return body + _comment_for(body)


def read_checkpoint(path: Path) -> Checkpoint | BatchCheckpoint:
    content = _checked_content(path)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(each.file_size for each in archive.infolist()) > _MOST_BYTES:
                raise _too_large(path)
            document = json.loads(archive.read(_HEADER))
            if document["format"] == 1:
                return read_format_1(archive, document)
            if document["format"] == FORMAT:
                return _read_format_2(archive, document)
            if document["format"] == BATCH_FORMAT:
                header = msgspec.convert(document, BatchHeader)
                return BatchCheckpoint(header, _inputs(archive, header.files))
    except InputError:
        raise
    except _FLAWS as error:
        raise InputError(f"this checkpoint is damaged ({error}).", str(path)) from None
    raise InputError(
        f"this checkpoint has format {document['format']}, and this minmaxer reads up to "
        f"format {BATCH_FORMAT}. A newer minmaxer may open it.",
        str(path),
    )


def _read_format_2(archive: zipfile.ZipFile, document: dict[str, Any]) -> Checkpoint:
    header = msgspec.convert(document, Header)
    if len(header.chains) != header.search.chains:
        raise ValueError("a chain is missing")
    raw_state = archive.read(_RAW_STATE) if _RAW_STATE in archive.namelist() else None
    return Checkpoint(header, _inputs(archive, header.files), raw_state)


def _inputs(archive: zipfile.ZipFile, names: list[str]) -> dict[str, bytes]:
    return {name: archive.read(f"inputs/{at}") for at, name in enumerate(names)}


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
