"""Public pages with known answers. They are not ours to ship: set LOGWHY_SAMPLES to their folder."""

import os
from pathlib import Path

import pytest

from marked_logs import analysis_of, offsets_of

SAMPLES = os.environ.get("LOGWHY_SAMPLES")
pytestmark = pytest.mark.skipif(not SAMPLES, reason="LOGWHY_SAMPLES does not name the folder of public samples")


def sample(name):
    return analysis_of(Path(SAMPLES, name).read_bytes())


def test_a_crash_that_repeats_is_one_cause():
    analysis = sample("pkgeval-crash.txt")
    (cause,) = analysis.causes
    followed = [each.message for each in cause.consequences]
    assert (offsets_of(analysis), cause.occurrences, cause.step) == ([1942], 8, "Precompilation")
    assert (cause.source.path.rpartition("/")[2], cause.source.line) == ("precompile.jl", 17)
    assert sum("signal 6" in message for message in followed) == 8
    assert sum(message.startswith("ERROR: LoadError") for message in followed) == 2
    assert sum("Error During Test" in message for message in followed) == 7
    assert followed[-1].startswith("PkgEval crashed")
    assert [step.title for step in analysis.outline.steps()] == ["Set-up", "Installation", "Precompilation", "Testing"]


def test_two_errors_and_a_time_limit_are_three_causes():
    analysis = sample("pkgeval-timeout.txt")
    assert offsets_of(analysis) == [11121, 26506, 49145]
    assert [cause.source and cause.source.line for cause in analysis.causes] == [488, 859, None]
    assert [sum("Precompiled image" in each.text for each in cause.consequences) for cause in analysis.causes] == [
        1,
        3,
        0,
    ]


def test_a_run_page_has_two_failed_jobs():
    causes = sample("actions-run-summary.txt").causes
    assert [(cause.step, len(cause.consequences)) for cause in causes] == [
        ("1 - DI (Core/Internals)", 25),
        ("1 - DIT (Formalities)", 6),
    ]


@pytest.mark.parametrize("name", ["page-pull-request.txt", "page-hang-report.txt"])
def test_a_page_that_is_no_log_has_no_cause(name):
    assert sample(name).causes == ()
