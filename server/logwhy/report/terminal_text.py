"""A log's text, made safe to print."""

from __future__ import annotations

_HIDDEN = [*range(32), *range(0x7F, 0xA0), 0x2028, 0x2029, *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_REPLACEMENTS = dict.fromkeys(_HIDDEN, "\ufffd") | {ord("\t"): "    "}


def printable(text: str) -> str:
    """No control character survives, so the text cannot move the cursor, retitle the window or reorder itself."""
    return text.translate(_REPLACEMENTS)
