"""The verdict on one log. Every front end reads this and nothing else, so all of them agree."""

from __future__ import annotations

from functools import cached_property

from logwhy.causes.scoring import shipped_weights
from logwhy.causes.verdict import Verdict, verdict_on
from logwhy.findings.catalogue import Catalogue
from logwhy.findings.facts import facts_in
from logwhy.findings.finding import Finding
from logwhy.findings.frames import Frame, frames_in
from logwhy.findings.scan import Progress, Scan
from logwhy.text.storage import Storage


class Analysis:
    """Immutable, and safe to read from any thread."""

    def __init__(self, scan: Scan, verdict: Verdict) -> None:
        self.scan = scan
        self.view, self.outline, self.catalogue = scan.view, scan.outline, scan.catalogue
        self.outcome = verdict.outcome
        """failed, passed, cancelled or unknown."""
        self.causes = verdict.causes
        self.omitted = verdict.omitted
        self.is_complete = verdict.is_complete
        """False where suspect lines were so many that the middle was only skimmed. Counts are lower bounds then."""
        self.run = verdict.run

    def frames_at(self, row: int) -> list[Frame]:
        return frames_in(self.view.line(row), self.view, self.catalogue)

    def finding_at(self, row: int) -> Finding | None:
        """What the rules make of any row, such as that it is harmless."""
        return self.scan.reader.read_row(row)

    @cached_property
    def facts(self) -> list[Finding]:
        return list(facts_in(self.view, self.catalogue))


def analyse(
    storage: Storage, catalogue: Catalogue, earlier: Analysis | None = None, progress: Progress | None = None
) -> Analysis:
    """With an `earlier` analysis of a prefix of the same storage, only what was appended is scanned."""
    scan = Scan(storage, catalogue, earlier.scan if earlier else None, progress)
    return Analysis(scan, verdict_on(scan, shipped_weights()))
