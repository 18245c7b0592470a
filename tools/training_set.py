"""Labelled logs as the ranker sees them: the corpus in each of its forms, and the recorded fixtures."""

from __future__ import annotations

import json
import runpy
import tomllib
from bisect import bisect_right
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from logwhy.causes.candidates import Field
from logwhy.causes.ranking import Ranking
from logwhy.causes.run import run_of
from logwhy.causes.scoring import Entry, shipped_weights
from logwhy.findings.catalogue import builtin_catalogue
from logwhy.findings.scan import Scan
from logwhy.text.storage import MemoryStorage

RECORDED = Path(__file__).parent.parent / "tests" / "recorded"
_REWRITTEN_PER_PROJECT = {"raw": 99, "bare": 5, "flat": 2}
"""A project's logs are near twins, and rewritten ones are slow to read."""


class Source(NamedTuple):
    path: Path
    set: str
    project: str
    form: str
    spans: list[tuple[int, int]]
    """Lines that are right answers; none in a passing log."""


class Example(NamedTuple):
    source: Source
    entries: list[Entry]
    is_right: list[bool]
    log_signals: dict[str, float] | None
    """Set where the log has no verdict."""


@cache
def _scorer(score: Path) -> dict[str, Any]:
    return runpy.run_path(str(score))


def corpus_sources(score: Path, with_sealed: bool) -> list[Source]:
    scorer = _scorer(score)
    folder = scorer["unpack"]()
    seen: Counter[tuple[str, str]] = Counter()
    sources = []
    for row in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
        if row["set"] != "unlabelled" and (with_sealed or not scorer["is_sealed"](row)):
            seen[row["project"], row["set"]] += 1
            for form, most in _REWRITTEN_PER_PROJECT.items():
                if seen[row["project"], row["set"]] <= most or (row["set"] == "other" and form != "flat"):
                    sources.append(Source(folder / row["log"], row["set"], row["project"], form, row.get("spans", [])))
    return sources


def recorded_sources() -> list[Source]:
    sources = []
    for log in sorted(RECORDED.glob("*/run.log")):
        causes = tomllib.loads(log.with_name("case.toml").read_text())["causes"]
        lines = log.read_text(errors="replace").split("\n")
        spans = [(number, number) for number, line in enumerate(lines, 1) if causes and causes[0] in line]
        if spans or not causes:
            sources.append(Source(log, "recorded", log.parent.name, "raw", spans))
    return sources


def _example(score: Path, source: Source) -> Example:
    lines = _scorer(score)["lines_of"](source.path, source.form)
    line_ends = list(accumulate(map(len, lines)))
    scan = Scan(MemoryStorage(b"".join(lines)), builtin_catalogue())
    run = run_of(scan)
    field = Field(scan, run)
    if not field.candidates:
        return Example(source, [], [], None)
    ranking = Ranking(field, shipped_weights())
    numbers = [bisect_right(line_ends, scan.view.offsets_of(each.finding.span)[0]) + 1 for each in field.candidates]
    is_right = [any(first <= number <= last for first, last in source.spans) for number in numbers]
    return Example(source, ranking.entries, is_right, None if run.outcome else ranking.log_signals())


def examples_of(score: Path, sources: list[Source]) -> list[Example]:
    builtin_catalogue()
    with ProcessPoolExecutor() as pool:
        return list(pool.map(_example, [score] * len(sources), sources, chunksize=8))
