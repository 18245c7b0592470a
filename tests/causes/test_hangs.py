from marked_logs import analysis_of, check, github

CANCELLED = "##[error]The operation was canceled."


def at(time, text):
    return f"2026-01-05T{time}:00.0000000Z {text}"


def stopped(*lines):
    return github(("go test -v ./...", "\n".join(lines)), end=False)


def test_six_silent_hours_point_at_the_last_output_and_the_test_that_never_finished():
    tests = ["=== RUN   TestAdd", "--- PASS: TestAdd (0.00s)", "=== RUN   TestLock", "    «waiting for the lock"]
    (cause,) = check(stopped(*tests, at("16:00", CANCELLED)), "failed").causes
    assert cause.message == "No output for 6 h in step `Run go test -v ./...`: `TestLock` had started and not finished"
    assert (cause.rule, cause.confidence, len(cause.consequences)) == ("hang.silence", "high", 1)


def test_what_a_program_prints_as_it_is_stopped_does_not_hide_the_silence():
    log = stopped("«connecting", at("10:45", "KeyboardInterrupt"), at("10:45", CANCELLED))
    assert "`go test -v ./...` had started" in check(log, "failed").causes[0].message


def test_a_steps_own_limit_after_a_silence_is_a_hang():
    check(stopped("«connecting", at("10:05", "##[error]The action 'Test' has timed out after 5 minutes.")), "failed")


def test_a_job_cancelled_in_mid_work_has_no_cause_even_in_a_quiet_spell():
    check(stopped("linking", CANCELLED), "cancelled")
    check(stopped(*(at(f"10:{minute}", "compiling") for minute in range(10, 50)), at("10:59", CANCELLED)), "cancelled")


def test_a_job_that_was_busy_until_its_limit_names_its_slowest_steps():
    busy = [at(f"{hour}:59", f"ok  shop/part{hour}") for hour in range(10, 16)]
    (cause,) = check(stopped(*busy, at("16:00", CANCELLED.replace("]", "]«"))), "failed").causes
    assert (cause.rule, cause.message) == ("hang.out-of-time", "Out of time after 6 h, while still working")
    assert "`Run go test -v ./...` (6 h)" in cause.explanation


def test_a_test_that_failed_before_the_hang_stays_a_cause():
    failed = ["--- FAIL: TestAdd (0.00s)", "    add_test.go:9: got 3, want 4"]
    causes = analysis_of(stopped(*failed, "connecting", at("16:00", CANCELLED))).causes
    assert [cause.finding.text for cause in causes] == ["connecting", "add_test.go:9: got 3, want 4"]
