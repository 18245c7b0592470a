"""What a terminal would not show: colour and other escapes, BOMs, NULs and backspaced characters."""

from __future__ import annotations

import re
from functools import cache

_ESCAPE = (
    rb"\x1b(?:\[8mha:[^\x1b\n]*+(?:\x1b\[0m)?"  # Jenkins hides a payload between these two
    rb"|\[[0-?]*+[ -/]*+[@-~]?"
    rb"|[\]_P^][^\x07\x1b\n]{0,4096}+(?:\x07|\x1b\\)"
    rb"|[()][0-9A-B]|[=>78Mc]|)"
)
_INVISIBLE = rb"\xef\xbb\xbf|[\x00\x07\x0e\x0f]"
_SPELLED_ESC = rb"\\(?:x1[bB]|0?33|e|u001[bB])|\^\[|\xe2\x90\x9b|\xef\xbf\xbd|ESC|\#033|<0x1[bB]>|<ESC>|&\#27;"
_DAMAGED_ESCAPE = rb"(?:" + _SPELLED_ESC + rb")\[[0-9;?]{0,24}[mKGJHhl]|\[\d[0-9;]{0,24}[mK]"

_escape = re.compile(_ESCAPE)
# "[5m" is also plain text. A reset without its ESC is what shows that colour was damaged.
_damaged_reset = re.compile(rb"\[(?:0[0;]?m|39m|0K)")
_INVISIBLE_LEADS = (b"\xef", b"\x00", b"\x07", b"\x0e", b"\x0f")


@cache
def _hidden(damaged: bool) -> re.Pattern[bytes]:
    kinds = b"|".join([_ESCAPE, _INVISIBLE, *[_DAMAGED_ESCAPE] * damaged])
    return re.compile(rb"(?=[\x00-\x1b\xe2\xef\\^E#<&\[])(?:%s)" % kinds)


def visible(text: bytes) -> tuple[bytes, bool]:
    """Many lines without what is hidden in them, and whether they have damaged escapes."""
    shown = _escape.sub(b"", text) if b"\x1b" in text else text
    damaged = _damaged_reset.search(shown) is not None
    if b"\x08" in shown:
        return b"\n".join(_visible_line(line, damaged) for line in text.split(b"\n")), damaged
    if damaged:
        return _hidden(True).sub(b"", text), True
    if any(lead in shown for lead in _INVISIBLE_LEADS):
        shown = shown.replace(b"\xef\xbb\xbf", b"").translate(None, b"\x00\x07\x0e\x0f")
    return shown, False


def _visible_line(line: bytes, damaged: bool) -> bytes:
    if b"\x08" not in line:
        return _hidden(damaged).sub(b"", line)
    return b"".join(line[start:end] for start, end in visible_spans(line, damaged))


def visible_spans(line: bytes, damaged: bool) -> list[tuple[int, int]]:
    """The parts of one line that `visible` keeps."""
    spans, start = [], 0
    for hidden in _hidden(damaged).finditer(line):
        if hidden.start() > start:
            spans.append((start, hidden.start()))
        start = hidden.end()
    if start < len(line):
        spans.append((start, len(line)))
    return _without_backspaced(line, spans) if b"\x08" in line else spans


def _without_backspaced(line: bytes, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    kept: list[tuple[int, int]] = []
    for start, end in spans:
        while (backspace := line.find(b"\x08", start, end)) >= 0:
            if backspace > start:
                kept.append((start, backspace))
            if kept:
                first, last = kept.pop()
                last -= 1
                while last > first and line[last] & 0xC0 == 0x80:
                    last -= 1
                if last > first:
                    kept.append((first, last))
            start = backspace + 1
        if start < end:
            kept.append((start, end))
    return kept
