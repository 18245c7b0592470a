"""Checks logs for a Python program: in its own process, and from the files as they are now."""

from __future__ import annotations

import io
import warnings
from typing import Any

from logwhy.report.json_report import error_as_json
from logwhy.runs.checking import Settings, baseline_at, check_one, config_of, workspace_of
from logwhy.runs.members import input_at, input_of
from logwhy.text.opening import read_log
from logwhy.text.storage import UnreadableLog


def reports_on(log: str | bytes, baseline: str | None, use_config: bool) -> list[dict[str, Any]]:
    baseline_at.cache_clear()
    workspace_of.cache_clear()
    settings = Settings(use_config, baseline)
    try:
        source = input_of(read_log(io.BytesIO(log)), "-") if isinstance(log, bytes) else input_at(log)
    except UnreadableLog as error:
        return [error_as_json("-", str(error))]
    try:
        if baseline:
            baseline_at(baseline, config_of(source.members[0], settings).catalogue)
    except UnreadableLog as error:
        raise ValueError(f"cannot read the baseline {baseline}: {error}") from None
    results = [check_one(settings, member) for member in source.members]
    for problem in dict.fromkeys(problem for result in results for problem in result.problems):
        warnings.warn(problem, stacklevel=3)
    return [result.report for result in results]
