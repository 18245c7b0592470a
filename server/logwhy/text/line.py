"""One line, taken apart into what was put in front of it and what the tool printed."""

from __future__ import annotations

import re

LONGEST_BODY = 2000
"""Rules and ranking see this many characters of a line."""

FRAMING_TAGS = ("marker", "group", "endgroup", "section", "command", "debug")
"""A line with one of these is the CI system's own, and never a tool's message."""

ISO_STAMP = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?"
_ANY_STAMP = r"(?:\d{4}[-/]\d\d[-/]\d\d[T ]|[A-Z][a-z]{2} [ \d]\d )?\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?"
CI_MARKER = r"travis_(?:fold|time):(?:start|end):\S*|section_(?:start|end):\d+:\S*"
# With no process id, only syslog's own stamp tells `host program:` from the first words of a message.
_AFTER_SYSLOG_STAMP = r"(?<=[a-z] [ \d]\d \d\d:\d\d:\d\d )"
_LEVEL = r"(?:error|fatal|panic|warn|warning|notice|info|debug)[ :]"

_PREFIX = re.compile(
    rf"(?:[^\t]{{1,200}}\t[^\t]{{1,200}}\t(?={ISO_STAMP}))?"  # gh run view --log
    rf"(?:(?:\[task |\[)?(?P<stamp>{_ANY_STAMP})\]?(?: |$)(?:\d\d[OE][ +]|std(?:out|err) [FP](?: |$))?"
    r"(?:[\w.-]{1,64} (?P<process>[\w./@-]{1,64}\[\d+\]|kernel):(?: |$)"  # syslog and journalctl
    rf"|{_AFTER_SYSLOG_STAMP}(?!{_LEVEL})[a-z][\w.-]{{0,63}} (?P<program>(?!{_LEVEL})[a-z][\w./@-]{{0,63}}):(?: |$))?"
    r"|\[(?P<pod>pod/[\w.-]+/[\w.-]+)\] "
    r"|(?P<service>[a-z][\w.-]{0,63}[-_]\d+"  # docker compose
    r"|(?!std(?:out|err) )[a-z][\w.-]{1,63}(?= +\|(?!.* \| ))) {1,40}\|(?: |$)"
    r"|(?P<build>\#\d{1,4}) \d{1,6}\.\d{1,3}(?: |$)"  # BuildKit
    r"){0,5}"
    rf"(?:\#\#\[(?P<tag>[a-z]+)\]|\[(?P<command>command)\]|(?P<marker>{CI_MARKER}|\#\#\[(?:start|end)-action.*))?"
    r"(?P<margin>[ \t]*+(?:[┌│└](?: +|$))*+\s*+)"
)
_COLLECTORS_STAMP = re.compile(r"(?:\.\d{7,}Z|Z \d\d[OE]|Z\])[ +](?!.*\d\d:\d\d:\d\d)")


class Line:
    """`text[start:]` is the tool's own output, `text[prefix:start]` its indentation and gutters."""

    __slots__ = ("body", "indent", "prefix", "row", "stamp", "start", "stream", "tag", "text")

    def __init__(self, row: int, text: str) -> None:
        match = _PREFIX.match(text, 0, LONGEST_BODY)
        assert match
        stamp, process, program, pod, service, build, tag, command, marker, margin = match.groups()
        self.row = row
        self.text = text
        self.start = start = match.end()
        self.prefix = start - len(margin)
        self.body = text[start : start + LONGEST_BODY].rstrip()
        self.indent = len(margin) + 3 * margin.count("\t")
        self.stamp: str | None = stamp
        self.stream: str | None = build or service or pod or process or program
        """Who wrote it, where several writers share the log."""
        self.tag: str | None = "marker" if marker else tag or command
        """The CI system's mark on the line, such as `error` for `##[error]`."""

    @property
    def is_from_a_service(self) -> bool:
        """Whether a container or a daemon wrote it, as against a build step."""
        return self.stream is not None and not self.stream.startswith("#")

    @property
    def has_own_stamp(self) -> bool:
        """Whether the program wrote a timestamp, as against a CI system or a container runtime."""
        return bool(self.stamp) and not _COLLECTORS_STAMP.search(self.text, 0, self.prefix + 1)
