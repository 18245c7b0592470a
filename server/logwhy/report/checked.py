"""An analysis as the reports need it: with its name, its line numbers and the way to its sources."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from logwhy.causes.analysis import Analysis
from logwhy.causes.cause import Cause
from logwhy.config.discovery import PathMapping
from logwhy.findings.finding import Finding
from logwhy.sources.resolver import Resolution, resolve
from logwhy.sources.workspace import Workspace


class Place(NamedTuple):
    """In the stored file. Lines count from 1."""

    offset: int
    end_offset: int
    line: int


class CheckedLog(NamedTuple):
    name: str
    analysis: Analysis
    workspace: Workspace
    mappings: Sequence[PathMapping] = ()
    job: str | None = None

    def place_of(self, finding: Finding) -> Place:
        view = self.analysis.view
        start, end = view.offsets_of(finding.span)
        return Place(start, end, view.line_index.line_of(start) + 1)

    def column_of(self, place: Place) -> int:
        return self.analysis.view.line_index.column_of(place.offset) + 1

    def whereabouts(self, finding: Finding) -> str:
        place = self.place_of(finding)
        column = f", column {self.column_of(place):,}" if self.analysis.view.is_flattened else ""
        return f"line {place.line}{column}"

    def resolution_of(self, cause: Cause) -> Resolution | None:
        return resolve(cause.source, self.analysis, self.workspace, self.mappings) if cause.source else None
