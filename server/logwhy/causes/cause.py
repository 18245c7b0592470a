"""One thing that went wrong."""

from __future__ import annotations

from typing import NamedTuple

from logwhy.findings.finding import Finding
from logwhy.findings.frames import Frame


class Cause(NamedTuple):
    finding: Finding
    """The first occurrence. Its `span` is what to mark; rows `first_row` to `last_row` hold the whole message."""
    message: str
    rule: str | None
    confidence: str
    reasons: tuple[str, ...]
    explanation: str
    """Plain text with `code` spans, as is `advice`. Both hold names from the log."""
    advice: str
    docs: str | None
    step: str | None
    source: Frame | None
    repeats: tuple[Finding, ...]
    consequences: tuple[Finding, ...]
    fingerprint: str

    @property
    def occurrences(self) -> int:
        return len(self.repeats) + 1
