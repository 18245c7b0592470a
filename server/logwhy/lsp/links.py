"""Links on frames: to the local file, or to the web where there is none."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from lsprotocol import types

from logwhy.causes.analysis import Analysis
from logwhy.findings.frames import Frame
from logwhy.lsp.addresses import address_of, location_of, web_address
from logwhy.lsp.snapshot import Snapshot

# Editors ask again after every edit. Past these limits, go-to-definition and hover still work.
_MOST_PAGES = 32
_MOST_FRAMES = 2000


def document_links(log: Snapshot, _: types.DocumentLinkParams) -> list[types.DocumentLink]:
    frames = sorted(islice(_frames(log.analysis), _MOST_FRAMES), key=lambda frame: frame.span)
    return [
        types.DocumentLink(log.positions.range_of(frame.span), address)
        for frame in frames
        if (address := _address(log, frame))
    ]


def _address(log: Snapshot, frame: Frame) -> str | None:
    resolution = log.resolve(frame)
    if not resolution.targets:
        return web_address(resolution.web)
    # A link cannot offer a choice, as go-to-definition does.
    return address_of(location_of(resolution.targets[0])) if len(resolution.targets) == 1 else None


def _frames(analysis: Analysis) -> Iterator[Frame]:
    """The nearest to a cause first; without causes, from the end."""
    view = analysis.view
    centres = [cause.finding.row for cause in analysis.causes] or [view.row_count - 1]
    centre_pages = {view.page_of(row) for row in centres}
    pages = sorted(range(view.page_count), key=lambda index: min(abs(index - centre) for centre in centre_pages))
    rows = [
        view.first_rows[index] + row
        for index in pages[:_MOST_PAGES]
        for row in analysis.catalogue.frames.by_row(view.page(index).text)
    ]
    for row in sorted(rows, key=lambda row: min(abs(row - centre) for centre in centres)):
        yield from analysis.frames_at(row)
