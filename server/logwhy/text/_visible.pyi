def visible_rows(data: bytes, /) -> tuple[bytes, int, bool, bool]:
    """The text without escapes, BOMs and NULs, each row ending in LF; its rows; whether it has a reset without ESC;
    whether it may have a JSON object."""

def visible_parts(line: bytes, /) -> list[tuple[int, int]]:
    """The spans of one line that `visible_rows` keeps."""
