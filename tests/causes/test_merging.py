import json

import pytest

from logwhy.findings.fingerprint import normalised
from marked_logs import analysis_of, check, github


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("bad pointer 0x7f3a11c0de00", "bad pointer 0x55aa0011bb20"),
        ("timed out after 30.2s at 12:00:01", "timed out after 31.9s at 17:45:59"),
        ("cannot write /tmp/tmpa8x_k2/out.o", "cannot write /tmp/tmp91bbQz/out.o"),
        ("/home/runner/work/shop/shop/src/a.c:3: error: x", r"D:\a\shop\shop\src\a.c:3: error: x"),
        ("[13] signal 6: Aborted", "[61] signal 6: Aborted"),
        ("no wheel for numpy 2.1.0", "no wheel for numpy 2.2.1"),
        ("request 3f2a9c1e-77aa-4c1b-9d00-0123456789ab failed", "request 0b1c2d3e-1111-4c1b-9d00-ba9876543210 failed"),
    ],
)
def test_repeats_differ_only_in_what_varies(one, other):
    assert normalised(one) == normalised(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("No module named 'yaml'", "No module named 'toml'"),
        ("src/a.c:3: error: x", "src/a.c:9: error: x"),
        ("/w/api/index.ts:1: error", "/w/web/index.ts:1: error"),
        ("HTTP 403", "HTTP 404"),
        ("expected 3 but got 2", "expected 3 but got 4"),
        ("exit status 0xC0000005", "exit status 0xC0000135"),
    ],
)
def test_different_errors_stay_apart(one, other):
    assert normalised(one) != normalised(other)


def test_a_repeated_error_is_one_cause_at_its_first_occurrence_and_wrappers_follow_from_it():
    error = "util.h:4:1: error: unknown type name 'size'\n"
    log = f"cc -c a.c\n«{error}make: *** [Makefile:3: a.o] Error 1\n"
    log += f"cc -c b.c\n{error}make: *** [Makefile:3: b.o] Error 1\n"
    (cause,) = check(log, "failed").causes
    assert (cause.occurrences, [each.row for each in cause.consequences]) == (2, [2, 5])


def test_independent_errors_are_separate_causes_and_past_twenty_are_counted():
    errors = "".join(f"a.c:{line}:1: error: unknown type name 't{line}'\n" for line in range(1, 301))
    analysis = analysis_of(errors + "make: *** [Makefile:3: a.o] Error 1\n")
    assert [cause.finding.row for cause in analysis.causes] == list(range(20))
    assert analysis.omitted == 280


def test_a_message_is_tied_to_its_own_tests_verdict():
    ran = "=== RUN   TestA/x\n    «a_test.go:7: the till is closed\n=== RUN   TestA/y\n    a_test.go:9: got 3 apples\n"
    verdicts = "--- FAIL: TestA (0.00s)\n    --- FAIL: TestA/x (0.00s)\n    --- PASS: TestA/y (0.00s)\nFAIL\n"
    check(ran + verdicts, "failed")
    events = (
        json.dumps({"Time": "0", "Action": "output", "Output": line}, separators=(",", ":"), ensure_ascii=False)
        for line in (ran + verdicts).splitlines(True)
    )
    check("\n".join(events), "failed")


def test_an_annotation_that_ends_in_a_colon_takes_the_next_line():
    output = "##[error]«The request was turned down:\n - the token is too old\n"
    (cause,) = check(github(("./label", f"{output}##[error]Process completed with exit code 1.")), "failed").causes
    assert cause.message == "The request was turned down: - the token is too old"
