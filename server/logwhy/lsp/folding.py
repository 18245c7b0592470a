"""Folds for sections and blocks."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from lsprotocol import types

from logwhy.lsp.snapshot import Snapshot
from logwhy.report.terminal_text import printable
from logwhy.structure.blocks import Block, blocks
from logwhy.text.view import View

_MOST_FOLDS = 65_000
_BLOCK_DEPTH = 1 << 30


class _Fold(NamedTuple):
    first_row: int
    last_row: int
    depth: int
    title: str | None = None


def folding_ranges(log: Snapshot, _: types.FoldingRangeParams) -> list[types.FoldingRange]:
    rows = log.analysis.view.row_count
    if not rows or log.positions.line_of(0) == log.positions.line_of(rows - 1):
        return []
    limit = min(_MOST_FOLDS, _MOST_FOLDS if log.abilities.most_folds is None else log.abilities.most_folds)
    by_line: dict[int, types.FoldingRange] = {}
    for fold in _by_worth(log):
        start, end = log.positions.line_of(fold.first_row), log.positions.line_of(fold.last_row)
        known = by_line.get(start)
        if not known and len(by_line) >= limit:
            break
        # An editor has one fold for a line, so the longest wins.
        if end > (known.end_line if known else start):
            by_line[start] = types.FoldingRange(
                start_line=start,
                end_line=end,
                kind=None if fold.title is None else types.FoldingRangeKind.Region,
                collapsed_text=printable(fold.title) if fold.title and log.abilities.collapsed_text else None,
            )
    return _nested([by_line[line] for line in sorted(by_line)])


def _by_worth(log: Snapshot) -> list[_Fold]:
    """Those around causes, then from the outside in, and the longer first."""
    analysis = log.analysis
    folds = [_Fold(each.first_row, each.last_row, each.depth, each.title) for each in analysis.outline.sections()]
    folds += [_Fold(each.first_row, each.last_row, _BLOCK_DEPTH) for each in _blocks(analysis.view)]
    cause_rows = sorted(
        row for cause in analysis.causes for row in (cause.finding.first_row, cause.finding.row, cause.finding.last_row)
    )

    def order(fold: _Fold) -> tuple[bool, int, int]:
        # A trace may end on the row above its message.
        is_apart = bisect_left(cause_rows, fold.first_row) == bisect_left(cause_rows, fold.last_row + 2)
        return is_apart, fold.depth, fold.first_row - fold.last_row

    return sorted((fold for fold in folds if fold.last_row > fold.first_row), key=order)


def _blocks(view: View) -> Iterator[Block]:
    """Each page is parsed after the row above it, so that a block which crosses pages is joined again."""
    last, row_above = None, b""
    for index in range(view.page_count):
        text, first_row = view.page(index).text, view.first_rows[index]
        for block in blocks(row_above + text, first_row - bool(row_above)):
            if last and block.first_row <= last.last_row:
                last = last._replace(last_row=max(last.last_row, block.last_row))
                continue
            if last:
                yield last
            last = block
        row_above = text[text.rfind(b"\n", 0, -1) + 1 :]
    if last:
        yield last


def _nested(folds: list[types.FoldingRange]) -> list[types.FoldingRange]:
    """Rows can share a line, so one fold may end where the next starts. Editors drop folds that cross."""
    enclosing: list[types.FoldingRange] = []
    for fold in folds:
        while enclosing and enclosing[-1].end_line < fold.end_line:
            earlier = enclosing.pop()
            earlier.end_line = min(earlier.end_line, fold.start_line - 1)
        enclosing.append(fold)
    return [fold for fold in folds if fold.end_line > fold.start_line]
