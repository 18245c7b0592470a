"""`logwhy check`: analyse each input and print its verdict."""

from __future__ import annotations

import json
from argparse import Namespace

from logwhy.causes.analysis import analyse
from logwhy.cli.inputs import config_of, storage_of
from logwhy.cli.terminal import ProgressBar, complain, style_of_stdout
from logwhy.findings.rule import Problem
from logwhy.report.checked import CheckedLog
from logwhy.report.json_report import as_json, error_as_json
from logwhy.sources.workspace import Workspace
from logwhy.text.storage import UnreadableLog


def check(options: Namespace) -> int:
    has_cause = has_unreadable = False
    reported: set[Problem] = set()
    for name in options.files:
        path = None if name == "-" else name
        config = config_of(name, options)
        try:
            storage = storage_of(name)
            with ProgressBar(name) as progress:
                analysis = analyse(storage, config.catalogue, progress=progress)
            log = CheckedLog(name, analysis, Workspace.around(path), config.mappings)
            print(_report(log, options.format))
            has_cause = has_cause or bool(log.analysis.causes)
        except UnreadableLog as error:
            has_unreadable = True
            complain(f"cannot read {name}: {error}")
            if options.format == "json":
                print(json.dumps(error_as_json(name, str(error))))
        for problem in config.problems():
            if problem not in reported:
                reported.add(problem)
                complain(str(problem))
    return 2 if has_unreadable else int(has_cause and options.exit_code)


def _report(log: CheckedLog, form: str) -> str:
    if form == "json":
        return json.dumps(as_json(log))
    if form == "markdown":
        from logwhy.report.markdown_report import as_markdown

        return as_markdown(log)
    from logwhy.report.text_report import as_text

    return as_text(log, style_of_stdout())
