"""Bytes to text. A byte that is not UTF-8 is read as Windows-1252, so it is always one character."""

from __future__ import annotations

import codecs


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return bytes(error.object[error.start : error.end]).decode("cp1252", "replace"), error.end


codecs.register_error("logwhy", _as_windows_1252)


def decode(data: bytes) -> str:
    return data.decode("utf-8", "logwhy")


def byte_length(data: bytes, characters: int) -> int:
    """How many bytes the first `characters` characters of `data` take."""
    if data.isascii():
        return min(characters, len(data))
    return len(data.decode("utf-8", "surrogateescape")[:characters].encode("utf-8", "surrogateescape"))
