"""One thing that went wrong."""

from __future__ import annotations

import zlib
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
    is_symptom: bool = False
    """It says only that something failed, so the same words in another job are no sign of the same cause."""

    @property
    def occurrences(self) -> int:
        return len(self.repeats) + 1


def fingerprint_of(identity: str) -> str:
    data = identity.encode(errors="replace")
    return f"{zlib.crc32(data):08x}{zlib.crc32(data[::-1]):08x}"
