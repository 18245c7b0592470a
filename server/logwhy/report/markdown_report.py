"""A short summary of a failure, to paste into a bug report or a chat."""

from __future__ import annotations

from collections.abc import Iterator

from logwhy.causes.cause import Cause
from logwhy.report.checked import CheckedLog
from logwhy.report.markdown_text import code, code_block, escaped, prose
from logwhy.report.phrases import change_phrase, counted, shortened, verdict_phrase
from logwhy.report.secrets import masked

_IN_FULL = 3
_LISTED = 10


def as_markdown(log: CheckedLog) -> str:
    analysis = log.analysis
    total = len(analysis.causes) + analysis.omitted
    paragraphs = [f"{_code(log.job or log.name)}: **{verdict_phrase(analysis.outcome, total)}**"]
    for cause in analysis.causes[:_IN_FULL]:
        paragraphs += cause_as_markdown(log, cause)
    others = [f"- {_code(cause.message)}" for cause in analysis.causes[_IN_FULL:_LISTED]]
    if others:
        paragraphs += ["Also:", "\n".join(others + [f"- and {total - _LISTED:,} more"] * (total > _LISTED))]
    if changes := [f"- {_code(change_phrase(each))}" for each in analysis.changes[: 2 * _LISTED]]:
        paragraphs += [f"Changed since the passing run ({len(analysis.changes):,}):", "\n".join(changes)]
    return "\n\n".join(paragraphs) + "\n"


def _code(text: str) -> str:
    return code(shortened(masked(text), 200))


def cause_as_markdown(log: CheckedLog, cause: Cause) -> Iterator[str]:
    yield f"### {_code(cause.message)}"
    facts = [
        escaped(log.whereabouts(cause.finding)).capitalize()
        + (f" of the log, in {_code(cause.step)}" if cause.step else " of the log")
    ]
    facts += [f"Source: {_code(str(cause.source))}"] * bool(cause.source)
    facts += [f"Occurs {counted(cause.occurrences, 'time')}"] * bool(cause.repeats)
    facts += [f"Confidence: {cause.confidence}"] * (cause.confidence != "high")
    yield "\n".join(f"- {fact}" for fact in facts)
    lines = (line.text[line.prefix : line.start] + masked(line.body) for line in log.context_of(cause))
    yield code_block("\n".join(shortened(line, 200) for line in lines), "text")
    yield prose(masked(f"{cause.explanation} {cause.advice}"))
