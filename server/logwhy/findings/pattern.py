"""A rule's regular expression: rebuilt from the cache only when first used, and stopped when it is too slow."""

from __future__ import annotations

import pickle
from functools import cached_property

import regex

Match = regex.Match[str]
SLOWEST_MATCH_SECONDS = 0.1


class Pattern:
    def __init__(self, source: str, timed: bool = False) -> None:
        """Raises `regex.error`. Patterns that no test has tried are `timed`."""
        self.source = source
        self.is_too_slow = False
        self._timeout = SLOWEST_MATCH_SECONDS if timed else None
        self.compiled = regex.compile(source, cache_pattern=False)

    @cached_property
    def compiled(self) -> regex.Pattern[str]:
        compiled: regex.Pattern[str] = pickle.loads(self._pickled)
        return compiled

    def __getstate__(self) -> tuple[str, bytes]:
        return self.source, pickle.dumps(self.compiled)

    def __setstate__(self, state: tuple[str, bytes]) -> None:
        self.source, self._pickled = state
        self.is_too_slow, self._timeout = False, None

    @property
    def is_timed(self) -> bool:
        return self._timeout is not None

    def search(self, text: str, start: int = 0) -> Match | None:
        if self._timeout is None:
            return self.compiled.search(text, start)
        if self.is_too_slow:
            return None
        try:
            return self.compiled.search(text, start, timeout=self._timeout)
        except TimeoutError:
            self.is_too_slow = True
            return None


def groups_of(match: Match) -> dict[str, str]:
    return {name: value for name, value in match.groupdict().items() if value}
