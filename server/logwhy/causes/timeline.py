"""When lines were written, and how long sections took and how they ended, as far as the log shows."""

from __future__ import annotations

import re
from bisect import bisect_left
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from logwhy.causes.run import Run
from logwhy.findings.finding import Finding
from logwhy.structure.sections import Section
from logwhy.text.line import Line
from logwhy.text.view import View

_DAY = 86_400
_STAMP = re.compile(
    r"(?:(\d{4}[-/]\d\d[-/]\d\d)[T ]|([A-Z][a-z]{2} [ \d]\d) )?"
    r"(\d\d):([0-5]\d):([0-6]\d(?:[.,]\d{1,9})?)(Z|[+-]\d\d:?\d\d)?"
)
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_LEAP_YEAR = 2000
_EPOCH = date(1970, 1, 1).toordinal()
_STAMP_REACH = 20
_RESULT_REACH = 3
_QUOTED_OF_A_COMMAND = 20


class _Moment(NamedTuple):
    seconds: float
    clock: tuple[str, bool, bool, bool]
    """The job, and whether the stamp has a year, a day and a zone. Only moments on one clock compare."""


def seconds_at(line: Line) -> float | None:
    """Since 1970 for a stamp with a year; otherwise only differences mean anything. See `seconds_between`."""
    moment = _moment_of(line)
    return moment.seconds if moment else None


def seconds_between(earlier: Line, later: Line) -> float | None:
    """None unless both lines have stamps of one form and one job, and time runs forward."""
    start, end = _moment_of(earlier), _moment_of(later)
    if not start or not end or start.clock != end.clock:
        return None
    seconds, has_day = end.seconds - start.seconds, start.clock[2]
    if not has_day and seconds < -_DAY / 2:
        seconds += _DAY
    return seconds if seconds >= 0 else None


def _moment_of(line: Line) -> _Moment | None:
    if not line.stamp:
        return None
    # Of several stamps the first is the collector's, whose clock runs through the whole log.
    columns = line.text[: line.prefix].split("\t", 2)
    found = _STAMP.search(columns[-1])
    if not found:
        return None
    full_date, month_and_day, hours, minutes, seconds, zone = found.groups()
    days = _days_of(day) if (day := full_date or month_and_day) else 0
    if days is None:
        return None
    total = days * _DAY + int(hours) * 3600 + int(minutes) * 60 + float(seconds.replace(",", "."))
    if zone and zone != "Z":
        total -= int(zone[:3]) * 3600 + int(zone[0] + zone[-2:]) * 60
    return _Moment(total, (columns[0] if len(columns) > 1 else "", bool(full_date), bool(day), bool(zone)))


@lru_cache(maxsize=64)
def _days_of(day: str) -> int | None:
    try:
        if day[0].isalpha():
            return date(_LEAP_YEAR, _MONTHS.index(day[:3]) + 1, int(day[4:])).toordinal() - _EPOCH
        return date(int(day[:4]), int(day[5:7]), int(day[8:])).toordinal() - _EPOCH
    except ValueError:
        return None


def duration_of(section: Section, view: View) -> float | None:
    """A section with no closing marker lasts until the next row was written."""
    if section.seconds is not None:
        return section.seconds
    rows = range(section.first_row, min(section.last_row + 1, view.row_count))
    first = view.line(section.first_row)
    if not first.stamp:
        return None  # Stamps further in are one program's, and cover only a part of the section.
    if not section.closed and rows.stop < view.row_count:
        seconds = seconds_between(first, view.line(rows.stop))
        if seconds is not None:
            return seconds
    last = next((line for line in map(view.line, reversed(rows[-_STAMP_REACH:])) if line.stamp), None)
    return seconds_between(first, last) if last and last.row > first.row else None


def outcome_of(section: Section, run: Run) -> str | None:
    """`failed` or `passed` where the CI system says so. Most systems say nothing of a step that went well."""
    steps = (stretch.step for stretch in run.stretches if stretch.step)
    if any(step.depth >= section.depth and section.first_row <= step.first_row <= section.last_row for step in steps):
        return "failed"
    if section.kind == "step" and section.system == "travis":
        # The result comes after the step, and quotes its command.
        after = _endings_in(run, section.last_row + 1, section.last_row + _RESULT_REACH)[:1]
        said = {each.ending for each in after if section.title[:_QUOTED_OF_A_COMMAND] in each.text}
    elif section.kind in ("job", "step", "phase"):
        said = {each.ending for each in _endings_in(run, section.first_row, section.last_row)}
    else:
        return None
    if section.kind != "job":
        return "failed" if "step-failed" in said else "passed" if said == {"step-passed"} else None
    if said & {"failed", "step-failed", "timed-out"}:
        return "failed"
    return "passed" if said & {"passed", "finished"} and "cancelled" not in said else None


def _endings_in(run: Run, first_row: int, last_row: int) -> list[Finding]:
    start, stop = (bisect_left(run.endings, row, key=lambda each: each.row) for row in (first_row, last_row + 1))
    return run.endings[start:stop]


def spoken(seconds: float) -> str:
    """In the two largest units, such as `1 h 5 min`."""
    if seconds < 1:
        return "<1 s"
    whole = round(seconds)
    for size, unit, smaller_size, smaller_unit in ((_DAY, "d", 3600, "h"), (3600, "h", 60, "min"), (60, "min", 1, "s")):
        if whole >= size:
            rest = whole % size // smaller_size
            return f"{whole // size} {unit}" + (f" {rest} {smaller_unit}" if rest else "")
    return f"{whole} s"
