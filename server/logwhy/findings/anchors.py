"""Finds the rows that hold any of many literal strings, so that patterns run on few lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from ahocorasick_rs import BytesAhoCorasick, Implementation

Item = TypeVar("Item")
_MOST_HITS = 60_000


class AnchorIndex(Generic[Item]):
    def __init__(self, items: Iterable[tuple[str, Item]], for_whole_logs: bool = False) -> None:
        by_anchor: dict[bytes, list[Item]] = {}
        for anchor, item in items:
            by_anchor.setdefault(anchor.encode(), []).append(item)
        self._items = list(by_anchor.values())
        # A DFA is twice as fast to run and several times slower to build.
        kind = Implementation.DFA if for_whole_logs else Implementation.ContiguousNFA
        self._automaton = BytesAhoCorasick(list(by_anchor), implementation=kind)

    def hits(self, text: bytes) -> Iterator[tuple[int, int, list[Item]]]:
        """Start, end and items of each anchor in the text."""
        for anchor, start, end in self._automaton.find_matches_as_indexes(text, overlapping=True)[:_MOST_HITS]:
            yield start, end, self._items[anchor]

    def in_line(self, text: str) -> list[Item]:
        found = self._automaton.find_matches_as_indexes(text.encode(), overlapping=True)
        return [item for anchor in dict.fromkeys(hit[0] for hit in found) for item in self._items[anchor]]

    def by_row(self, text: bytes) -> dict[int, list[Item]]:
        """The items whose anchors each row holds. Rows count from 0."""
        anchors: dict[int, dict[int, None]] = {}
        current: dict[int, None] = {}
        row = row_end = -1
        for anchor, start, _ in self._automaton.find_matches_as_indexes(text, overlapping=True):
            if start > row_end:
                row += text.count(b"\n", row_end + 1, start) + 1
                row_end = text.find(b"\n", start)
                current = anchors[row] = {}
            current[anchor] = None
        return {row: [item for anchor in found for item in self._items[anchor]] for row, found in anchors.items()}
