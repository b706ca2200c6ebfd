"""Tells this very copy of minmaxer from any other."""

import functools

from minmaxer.files.cache import digest_of
from minmaxer.files.disk import PACKAGE


@functools.cache
def source_digest() -> bytes:
    """A hash of all the source. It is the same on every system, and differs after any edit."""
    sources = sorted(PACKAGE.rglob("*.py"), key=lambda path: path.parts)
    return digest_of(path.read_bytes().replace(b"\r", b"") for path in sources)
