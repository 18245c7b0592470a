"""The cheap pass over every byte, which resumes when a log grows, and the deep reading of chosen pages."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from logwhy.findings.catalogue import Catalogue
from logwhy.findings.finding import Finding
from logwhy.findings.line_starts import LineStartFinder
from logwhy.findings.reader import LOOKAHEAD, Reader
from logwhy.structure.outline import Outline
from logwhy.text.storage import Storage
from logwhy.text.view import View

Progress = Callable[[int, int], None]
"""Told the bytes done and the bytes in all. It may raise to stop the work."""

_LANDMARKS_PER_PAGE = 100
_MOST_LANDMARKS = 20_000


class Scan:
    def __init__(
        self, storage: Storage, catalogue: Catalogue, earlier: Scan | None = None, progress: Progress | None = None
    ) -> None:
        if earlier and not (earlier.catalogue is catalogue and storage.extends(earlier.view.storage)):
            earlier = None
        self.catalogue: Catalogue = catalogue
        self.progress = progress or (lambda done, total: None)
        self._line_starts: LineStartFinder = earlier._line_starts if earlier else LineStartFinder(catalogue)
        self.view: View = View(storage, self._line_starts, earlier.view if earlier else None)
        self._settled_outline: Outline = earlier._settled_outline if earlier else Outline()
        # What was read of a page is kept once no append can reach any line that it depends on.
        self._kept_pages: int = earlier._kept_pages if earlier else 0
        self._landmarks: list[list[Finding]] = earlier._landmarks[: self._kept_pages] if earlier else []
        self._landmark_count = sum(map(len, self._landmarks))
        self._read: dict[int, tuple[list[Finding], int]] = {}
        if earlier:
            self._read = {index: read for index, read in list(earlier._read.items()) if index < self._kept_pages}
        self.reader = Reader(self.view, self._settled_outline, catalogue)
        self._run()

    def _run(self) -> None:
        view = self.view
        for page in view.scan():
            self.reader.outline = self.reader.outline.extend(page.text)
            if view.settled_pages == view.page_count:
                self._settled_outline = self.reader.outline
            while self._kept_pages < view.settled_pages and (
                view.first_rows[self._kept_pages + 1] + LOOKAHEAD <= view.first_rows[view.settled_pages]
                or view.settled_pages - self._kept_pages > 64
            ):
                self._skim(self._kept_pages, self._landmark_count < _MOST_LANDMARKS)
                self._kept_pages += 1
            self.progress(view.scanned_bytes, view.storage.size)
        for index in range(self._kept_pages, view.page_count):
            self._skim(index, True)

    def _skim(self, index: int, has_room: bool) -> None:
        rows = list(self.catalogue.landmarks.by_row(self.view.page(index).text)) if has_room else []
        del rows[_LANDMARKS_PER_PAGE // 2 : -_LANDMARKS_PER_PAGE // 2]
        findings = (self.reader.read_row(self.view.first_rows[index] + row) for row in rows)
        self._landmarks.append([each for each in findings if each and _is_landmark(each)])
        self._landmark_count += len(self._landmarks[-1])

    @property
    def outline(self) -> Outline:
        return self.reader.outline

    def landmarks(self) -> list[Finding]:
        """The endings, crashes and lines tagged as errors of the whole log, in order."""
        return [finding for findings in self._landmarks for finding in findings]

    def read(self, pages: Iterable[int], budget: int) -> tuple[list[Finding], bool]:
        """Findings in order, from the given pages until `budget` lines are read, and whether that was all of them."""
        read, is_complete = {}, True
        for index in pages:
            if budget <= 0:
                is_complete = False
                break
            if index not in self._read:
                self.progress(self.view.storage.size, self.view.storage.size)
                self._read[index] = self.reader.read_page(index)
            read[index], cost = self._read[index]
            budget -= cost
        by_row: dict[int, Finding] = {}
        for index, landmarks in enumerate(self._landmarks):
            for finding in read.get(index, landmarks):
                # The first heading that leads to a message is the outermost, and names the test.
                known = by_row.get(finding.row)
                if not known or (not known.test and finding.test and finding.heading):
                    by_row[finding.row] = finding
        return [by_row[row] for row in sorted(by_row)], is_complete


def _is_landmark(finding: Finding) -> bool:
    return bool(finding.ending) or finding.role == "crash" or finding.line.tag == "error"
