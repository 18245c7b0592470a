"""What a log says about its set-up: folders, commits and versions. Facts never change a verdict."""

from __future__ import annotations

from collections.abc import Iterator

from logwhy.findings.catalogue import Catalogue
from logwhy.findings.finding import Finding
from logwhy.findings.pattern import groups_of
from logwhy.text.view import View

_MOST_PAGES = 320
_MOST_LINES = 30_000


def facts_in(view: View, catalogue: Catalogue) -> Iterator[Finding]:
    """In order, from the first 20 MB or so."""
    budget = _MOST_LINES
    for index in range(min(view.page_count, _MOST_PAGES)):
        for row, rules in catalogue.facts.by_row(view.page(index).text).items():
            if (budget := budget - 1) < 0:
                return
            line = view.line(view.first_rows[index] + row)
            for rule in filter(None, rules):
                at = 0
                while match := rule.pattern.search(line.body, at):
                    at = max(match.end(), at + 1)
                    groups = groups_of(match)
                    if rule.below:
                        below = zip(range(rule.within), view.neighbours(line, 1, 50), strict=False)
                        found = next(filter(None, (rule.below.search(each.body) for _, each in below)), None)
                        groups = groups_of(found) | groups if found else {}
                    if groups:
                        yield Finding(line, 0, rule, groups)
