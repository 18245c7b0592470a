import json

import pytest

import logwhy
from marked_logs import ROOT, matrix_run
from marked_logs import logwhy as run

EXAMPLE = ROOT / "examples/bakery/build.log"


def test_it_gives_what_the_command_line_prints(tmp_path):
    for path in (EXAMPLE, matrix_run(tmp_path / "run.zip"), tmp_path / "absent.log"):
        assert logwhy.check(path) == [json.loads(line) for line in run("--format", "json", path).stdout.splitlines()]


def test_bytes():
    assert logwhy.check(EXAMPLE.read_bytes())[0]["causes"][0]["rule"] == "python.attribute-error"
    assert "not a text log" in logwhy.check(b"\x7fELF")[0]["error"]


def test_a_baseline_is_read_anew_each_time(tmp_path):
    for version in ("3.9.0", "3.10.0"):
        (tmp_path / "passing").write_text(f"Python {version}\n")
        assert logwhy.check(EXAMPLE, baseline=tmp_path / "passing")[0]["changes"][0]["before"] == version
    with pytest.raises(ValueError, match="cannot read the baseline"):
        logwhy.check(EXAMPLE, baseline=tmp_path / "absent")


def test_a_mistake_in_the_configuration_is_a_warning(tmp_path, recwarn):
    (tmp_path / "logwhy.toml").write_text("version = 1\ncolour = 3\n")
    (tmp_path / "run.log").write_text("fine\n")
    logwhy.check(tmp_path / "run.log", use_config=False)
    assert not recwarn
    with pytest.warns(UserWarning, match="colour"):
        logwhy.check(tmp_path / "run.log")
