"""What a terminal would not show, beyond whole escapes: colour whose ESC was lost or spelled out, and backspacing."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cache
from itertools import accumulate

Spans = list[tuple[int, int]]

_SPELLED_ESC = (
    *(rb"\x1b", rb"\x1B", rb"\033", rb"\33", rb"\e", rb"\u001b", rb"\u001B", b"#033", b"&#27;", b"<0x1b>", b"<ESC>"),
    *(b"ESC", b"^[", "␛".encode(), "\ufffd".encode()),
)


@cache
def _damaged_escape(spellings: tuple[bytes, ...]) -> re.Pattern[bytes]:
    spelled = [re.escape(spelling) + rb"\[[0-9;?]{0,24}[mKGJHhl]" for spelling in spellings]
    return re.compile(b"|".join([*spelled, rb"\[\d[0-9;]{0,24}[mK]"]))


def damaged_escapes_in(text: bytes) -> re.Pattern[bytes]:
    """With only the spellings that the text uses, since a pattern for all of them is several times slower."""
    return _damaged_escape(tuple(spelling for spelling in _SPELLED_ESC if spelling + b"[" in text))


def without_damaged_escapes(text: bytes) -> Spans:
    gaps = (escape.span() for escape in damaged_escapes_in(text).finditer(text))
    return [(start, end) for start, end in between(gaps, len(text)) if start < end]


def without_backspaced(line: bytes) -> Spans:
    kept: Spans = []
    start = 0
    for piece in line.split(b"\x08"):
        if start and kept:
            first, last = kept.pop()
            last -= 1
            while last > first and line[last] & 0xC0 == 0x80:
                last -= 1
            kept += [(first, last)] * (last > first)
        kept += [(start, start + len(piece))] * bool(piece)
        start += len(piece) + 1
    return kept


def between(gaps: Iterable[tuple[int, int]], length: int) -> Spans:
    """What is left of a text around some gaps, which are in order."""
    bounds = [0, *(bound for gap in gaps for bound in gap), length]
    return list(zip(bounds[::2], bounds[1::2], strict=True))


def joined(text: bytes, spans: Spans) -> bytes:
    return b"".join([text[start:end] for start, end in spans])


def narrowed(outer: Spans, inner: Spans) -> Spans:
    """`inner` counts in the text that `outer` keeps. The result counts as `outer` does."""
    starts = [0, *accumulate(end - start for start, end in outer)]
    spans = []
    for start, end in inner:
        index = bisect_right(starts, start) - 1
        while start < end:
            stop, shift = min(end, starts[index + 1]), outer[index][0] - starts[index]
            spans.append((start + shift, stop + shift))
            start, index = stop, index + 1
    return spans
