"""Builds a log's outline while the scan moves on: on a second thread, where the log is large enough to repay one."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable

from logwhy.structure.outline import Outline

_WORTH_A_THREAD = 3 << 20
_MOST_PAGES_BEHIND = 32


class Outliner:
    """Use it in a `with`, from one thread."""

    def __init__(self, start: Outline, bytes_to_come: int) -> None:
        self._latest = self._settled = start
        self._waits: deque[Callable[[], object]] = deque()
        self._worker = None
        if bytes_to_come > _WORTH_A_THREAD:
            from concurrent.futures import ThreadPoolExecutor

            self._worker = ThreadPoolExecutor(1)

    def __enter__(self) -> Outliner:
        return self

    def __exit__(self, *_: object) -> None:
        if self._worker:
            self._worker.shutdown()

    def add(self, text: bytes, is_settled: bool) -> None:
        if not self._worker:
            return self._extend(text, is_settled)
        self._waits.append(self._worker.submit(self._extend, text, is_settled).result)
        if len(self._waits) > _MOST_PAGES_BEHIND:
            self._waits.popleft()()
        return None

    def _extend(self, text: bytes, is_settled: bool) -> None:
        self._latest = self._latest.extend(text)
        if is_settled:
            self._settled = self._latest

    def outline(self) -> Outline:
        while self._waits:
            self._waits.popleft()()
        return self._latest

    def settled_outline(self) -> Outline:
        """Of the pages that no append can change."""
        self.outline()
        return self._settled
