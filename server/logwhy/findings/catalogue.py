"""All rules in force, indexed by their anchors."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable
from fnmatch import fnmatchcase
from functools import cache, cached_property
from typing import NamedTuple

from logwhy.findings.anchors import AnchorIndex
from logwhy.findings.builtin import builtin_files
from logwhy.findings.pattern import Pattern
from logwhy.findings.rule import FrameFormat, Problem, Rule, RuleFile
from logwhy.findings.words import ERROR_WORD_ANCHORS

_ERROR_TAG = ("##[error]", None)


class Trigger(NamedTuple):
    """A rule and one of its anchors. Where rules compete for a line, the greatest trigger wins."""

    priority: int
    anchor_length: int
    rule_id: str
    rule: Rule


class Catalogue:
    def __init__(self, files: Iterable[RuleFile], disabled: Collection[str] = ()) -> None:
        self.files = tuple(files)
        by_id = {rule.id: rule for file in self.files for rule in file.rules}
        self.rules = [rule for rule in by_id.values() if not any(fnmatchcase(rule.id, glob) for glob in disabled)]
        self.libraries = [library for file in self.files for library in file.libraries]
        self.anchorless = [Trigger(rule.priority, 99, rule.id, rule) for rule in self.rules if not rule.anchors]
        self._margins = [margin.pattern for file in self.files for margin in file.margins]

    def _triggers(self, wanted: Callable[[Rule], bool]) -> list[tuple[str, Trigger | None]]:
        return [
            (anchor, Trigger(rule.priority, len(anchor), rule.id, rule))
            for rule in self.rules
            if wanted(rule)
            for anchor in rule.anchors
        ]

    @cached_property
    def messages(self) -> AnchorIndex[Trigger | None]:
        """Every rule for messages, and None for a word that errors use."""
        words = [(word, None) for word in ERROR_WORD_ANCHORS]
        return AnchorIndex([*self._triggers(lambda rule: rule.role != "fact"), *words, _ERROR_TAG])

    @cached_property
    def landmarks(self) -> AnchorIndex[Trigger | None]:
        """What is sought in every byte of a log, however large."""
        triggers = self._triggers(lambda rule: bool(rule.ending) or rule.role == "crash")
        return AnchorIndex([*triggers, _ERROR_TAG], for_whole_logs=True)

    @cached_property
    def facts(self) -> AnchorIndex[Trigger | None]:
        return AnchorIndex(self._triggers(lambda rule: rule.role == "fact"))

    @cached_property
    def frames(self) -> AnchorIndex[FrameFormat]:
        formats = [form for file in self.files for form in file.frames]
        return AnchorIndex((anchor, form) for form in formats for anchor in form.anchors or (":", "(", " "))

    def margin_of(self, body: str) -> int:
        """The length of what one tool put in front of another's message, such as `[ERROR] `."""
        length = 0
        while length < len(body) and length < 200:
            text = body[length:]
            step = max((found.end() for margin in self._joined_margins if (found := margin.search(text))), default=0)
            if not step:
                break
            length += step
        return min(length + len(body[length:]) - len(body[length:].lstrip()), len(body)) if length else 0

    @cached_property
    def _joined_margins(self) -> list[_Margins | Pattern]:
        timed = [margin for margin in self._margins if margin.is_timed]
        return [_Margins([margin for margin in self._margins if not margin.is_timed]), *timed]

    def slow_patterns(self) -> list[Problem]:
        return [
            Problem(file.name, None, f"{subject} was too slow and is turned off: {field.source}")
            for file in self.files
            for entry in (*file.rules, *file.frames, *file.libraries, *file.margins, *file.line_starts)
            for subject in [f"rule `{entry.id}`" if isinstance(entry, Rule) else "a pattern"]
            for field in entry
            if isinstance(field, Pattern) and field.is_too_slow
        ]


class _Margins:
    """Every candidate line is tried against all margins, so they run as one pattern."""

    def __init__(self, margins: list[Pattern]) -> None:
        self.search = re.compile("|".join(f"(?:{margin.source})" for margin in margins) or "(?!)").match


@cache
def builtin_catalogue() -> Catalogue:
    return Catalogue(builtin_files())
