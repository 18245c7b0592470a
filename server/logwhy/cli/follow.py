"""`logwhy check --follow`: report causes as they appear."""

from __future__ import annotations

import json
import sys
from argparse import Namespace

from logwhy.causes.analysis import Analysis, analyse
from logwhy.cli.inputs import config_named
from logwhy.cli.terminal import complain, style_of_stdout
from logwhy.report.checked import CheckedLog
from logwhy.report.json_report import as_json
from logwhy.report.markdown_report import cause_as_markdown
from logwhy.report.text_report import cause_as_text, verdict_as_text
from logwhy.sources.workspace import Workspace
from logwhy.text.following import follow_file, follow_stream
from logwhy.text.storage import UnreadableLog


def follow(options: Namespace) -> int:
    (name,) = options.files
    config, workspace = config_named(name, options), Workspace.around(None if name == "-" else name)
    for problem in config.problems():
        complain(str(problem))
    analysis: Analysis | None = None
    reported: set[str] = set()
    outcome = "unknown"
    try:
        for storage in follow_stream(sys.stdin.buffer) if name == "-" else follow_file(name):
            if analysis and storage.size < analysis.view.storage.size:
                reported.clear()
            analysis = analyse(storage, config.catalogue, analysis)
            log = CheckedLog(name, analysis, workspace, config.mappings)
            # A doubtful line in a log that is still growing is mostly just its latest one.
            is_final = analysis.run.outcome is not None
            new = [each for each in analysis.causes if each.fingerprint not in reported and (is_final or each.rule)]
            reported.update(cause.fingerprint for cause in new)
            if options.format == "json":
                lines = [json.dumps(as_json(log))] if new or analysis.outcome != outcome else []
            elif options.format == "markdown":
                lines = [f"{paragraph}\n" for cause in new for paragraph in cause_as_markdown(log, cause)]
            else:
                lines = [line for cause in new for line in (*cause_as_text(log, cause, style_of_stdout()), "")]
                lines += [verdict_as_text(log, style_of_stdout())] * (analysis.outcome not in (outcome, "unknown"))
            outcome = analysis.outcome
            if lines:
                print("\n".join(lines), flush=True)
    except UnreadableLog as error:
        complain(f"cannot read {name}: {error}")
        return 2
    except KeyboardInterrupt:
        pass
    return int(options.exit_code and bool(reported))
