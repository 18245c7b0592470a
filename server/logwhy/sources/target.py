"""Finds a frame's line in a local file that may have changed since the log was written."""

from __future__ import annotations

import re
from typing import NamedTuple

from logwhy.findings.frames import Frame

CONTRADICTED, UNCHECKED, MOVED, CONFIRMED = range(4)
"""What the file's text says about it being the frame's file, from worst to best."""
_FARTHEST_MOVE = 200
_SHORTEST_TELLING_QUOTE = 6
_DEFINING_WORD = r"\b(?:def|class|function|func|fn|fun|sub|void|struct|module|mod)\s+"


class Target(NamedTuple):
    path: str
    line: int
    """From 1, like the column."""
    column: int | None = None
    moved_from: int | None = None
    """The printed line, when the quoted source was found nearby instead."""
    text_before: str = ""
    """The line up to the column, for those who count in other units than characters."""


class Placement(NamedTuple):
    target: Target
    evidence: int


def place(frame: Frame, quote: str | None, path: str, lines: list[str]) -> Placement | None:
    """None where the file is too short."""
    if frame.line is None:
        if not frame.function:
            return Placement(Target(path, 1), UNCHECKED)
        line, is_whole_name = _definition(frame.function, lines)
        return Placement(Target(path, line), CONFIRMED if is_whole_name else CONTRADICTED)

    def at(line: int, moved_from: int | None = None) -> Target:
        return Target(path, line, frame.column, moved_from, lines[line - 1][: (frame.column or 1) - 1])

    evidence = UNCHECKED
    if quote and (wanted := _squeezed(quote)):
        is_telling = len(wanted) >= _SHORTEST_TELLING_QUOTE
        if frame.line <= len(lines) and _shows(wanted, lines[frame.line - 1]):
            return Placement(at(frame.line), CONFIRMED if is_telling else UNCHECKED)
        if is_telling and (moved := _moved_to(wanted, frame.line, lines)):
            return Placement(at(moved, moved_from=frame.line), MOVED)
        evidence = CONTRADICTED
    return Placement(at(frame.line), evidence) if frame.line <= len(lines) else None


def _squeezed(code: str) -> str:
    """Without white space, or the bars that compilers draw beside a span of several lines."""
    return "".join(code.split()).lstrip("/|")


def _shows(quote: str, line: str) -> bool:
    excerpt = quote.removeprefix("...").removesuffix("...").strip("…")
    is_cut = excerpt != quote and len(excerpt) >= _SHORTEST_TELLING_QUOTE
    return excerpt in _squeezed(line) if is_cut else quote == _squeezed(line)


def _moved_to(quote: str, printed: int, lines: list[str]) -> int | None:
    """The nearest line that reads the same, unless another is about as near."""
    nearby = range(max(1, printed - _FARTHEST_MOVE), min(len(lines), printed + _FARTHEST_MOVE) + 1)
    found = sorted((abs(number - printed), number) for number in nearby if _shows(quote, lines[number - 1]))
    return found[0][1] if found and (len(found) == 1 or found[1][0] > 2 * found[0][0]) else None


def _definition(function: str, lines: list[str]) -> tuple[int, bool]:
    """Follows `Outer::inner[parameters]` inwards. Gives the last line reached, and whether that is the whole name's."""
    line, end = 0, len(lines)
    names = re.findall(r"\w+", re.split(r"[\[(]", function)[0])
    for name in names:
        defines = re.compile(rf"{_DEFINING_WORD}{name}\b").search
        found = [(_indent(lines[row]), row) for row in range(line, end) if name in lines[row] and defines(lines[row])]
        if not found:
            return max(line, 1), False
        depth, row = min(found)
        line = row + 1
        end = next((row for row in range(line, end) if _ends_block(lines[row], depth)), end)
    return max(line, 1), bool(names)


def _ends_block(line: str, depth: int) -> bool:
    return _indent(line) <= depth and bool(re.search(_DEFINING_WORD, line))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
