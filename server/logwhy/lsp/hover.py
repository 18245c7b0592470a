"""What a message means, which cause it belongs to, and the source behind a frame."""

from __future__ import annotations

import os
from collections.abc import Iterator

from lsprotocol import types

from logwhy.causes.cause import Cause
from logwhy.findings.finding import Finding
from logwhy.findings.frames import Frame
from logwhy.lsp.addresses import address_of, location_of, web_address
from logwhy.lsp.markup import Markdown, PlainText
from logwhy.lsp.snapshot import Mention, Snapshot
from logwhy.sources.preview import preview
from logwhy.sources.resolver import Resolution, Target

_MOST_LISTED = 5


def hover(log: Snapshot, params: types.HoverParams) -> types.Hover | None:
    if not (place := log.positions.place_of(params.position)):
        return None
    row, character = place
    writer = _Writer(log)
    paragraphs: list[str] = []
    span = None
    if mention := log.mention_at(row):
        paragraphs += writer.mention(mention)
        span = mention.finding.span
    elif (finding := log.analysis.finding_at(row)) and finding.role == "harmless":
        paragraphs += writer.harmless(finding)
        span = finding.span
    if frame := log.frame_at(row, character):
        paragraphs += writer.frame(frame)
        span = frame.span
    if not span:
        return None
    is_inside = span.row == row and span.start <= character <= span.end
    content = types.MarkupContent(writer.markup.kind, "\n\n".join(filter(None, paragraphs)))
    return types.Hover(content, log.positions.range_of(span) if is_inside else None)


class _Writer:
    """Each public method yields paragraphs."""

    def __init__(self, log: Snapshot) -> None:
        self._log = log
        self.markup = Markdown() if log.abilities.markdown else PlainText()

    def mention(self, mention: Mention) -> Iterator[str]:
        if mention.kind == "cause":
            yield from self._cause(mention.cause)
            return
        label = "Repeat of" if mention.kind == "repeat" else "Follows from"
        yield f"{self.markup.strong(label)} {self._quoted(mention.cause.finding)}"
        yield self.markup.prose(mention.cause.explanation)

    def harmless(self, finding: Finding) -> Iterator[str]:
        yield self.markup.strong("Harmless")
        yield self.markup.prose(finding.explanation)

    def frame(self, frame: Frame) -> Iterator[str]:
        markup, resolution = self.markup, self._log.resolve(frame)
        owner, targets = self._owner(resolution), resolution.targets
        if not targets:
            yield f"{markup.strong('Not found')}: {markup.code(str(frame))}"
            # Whatever no library claims counts as the user's, which is too weak to state without the file.
            yield owner if resolution.owner != "user" else ""
            yield markup.prose(resolution.reason or "")
            if web := web_address(resolution.web):
                yield markup.web_link("Open on the web", web)
        elif len(targets) > 1:
            yield f"{owner}: {len(targets)} files fit equally well"
            yield _list([self._file(target) for target in targets[:_MOST_LISTED]], len(targets))
        else:
            (target,) = targets
            moved = f" (moved from line {target.moved_from})" if target.moved_from else ""
            yield f"{owner}: {self._file(target)}{moved}"
            yield self._source(target)

    def _cause(self, cause: Cause) -> Iterator[str]:
        markup, causes = self.markup, self._log.analysis.causes
        title = "Likely cause" if cause is causes[0] else "Another likely cause"
        step = f", in {markup.code(cause.step)}" if cause.step else ""
        yield f"{markup.strong(title)} ({cause.confidence} confidence){step}"
        yield markup.prose(cause.explanation)
        if cause.advice:
            yield f"{markup.strong('Try')}: {markup.prose(cause.advice)}"
        if docs := web_address(cause.docs):
            yield markup.web_link("Documentation", docs)
        if cause.reasons:
            yield markup.strong("Why this line")
            yield _list([markup.prose(reason) for reason in cause.reasons], len(cause.reasons))
        if cause.repeats:
            yield f"It occurs {cause.occurrences:,} times, next on {self._line(cause.repeats[0])}."
        if cause.consequences:
            yield markup.strong("It led to")
            yield _list([self._quoted(each) for each in cause.consequences[:_MOST_LISTED]], len(cause.consequences))

    def _line(self, finding: Finding) -> str:
        location = self._log.location_of(finding.span)
        return self.markup.jump(f"line {location.range.start.line + 1}", address_of(location))

    def _quoted(self, finding: Finding) -> str:
        return f"{self._line(finding)}: {self.markup.code(finding.message)}"

    def _owner(self, resolution: Resolution) -> str:
        title = {"user": "Your code", "package": "Library code", "runtime": "Runtime code"}[resolution.owner]
        return self.markup.strong(title) + (f" ({self.markup.code(resolution.package)})" if resolution.package else "")

    def _file(self, target: Target) -> str:
        folder, names = self._log.workspace.split(target.path)
        label = f"{'/'.join(names) if folder else target.path}:{target.line}"
        return self.markup.jump(label, address_of(location_of(target)))

    def _source(self, target: Target) -> str:
        if not (lines := preview(target)):
            return ""
        width = len(str(lines[-1][0]))
        shown = (f"{'>' if number == target.line else ' '} {number:>{width}} | {text}" for number, text in lines)
        return self.markup.code_block(shown, os.path.splitext(target.path)[1][1:])


def _list(items: list[str], total: int) -> str:
    more = [f"and {total - len(items):,} more"] if total > len(items) else []
    return "\n".join(f"- {item}" for item in items + more)
