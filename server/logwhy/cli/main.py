"""The `logwhy` program. Each command imports its own parts, so that none pays for another's start-up."""

from __future__ import annotations

import gc
import io
import os
import sys
from argparse import Namespace

from logwhy.cli.arguments import parse


def main() -> int:
    gc.set_threshold(200_000)  # Little of what a log makes is garbage, and collecting took a tenth of the time.
    options = parse(sys.argv[1:], is_piped=bool(sys.stdin) and not sys.stdin.isatty())
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        status = _run(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    gc.freeze()  # Python would otherwise sweep the whole analysis on its way out.
    return status


def _run(options: Namespace) -> int:
    if options.command == "serve":
        from logwhy.lsp.server import serve

        return serve(use_config=not options.no_config)
    if options.command == "rules":
        from logwhy.cli.rules import run_rules

        return run_rules(options)
    if options.command == "view":
        from logwhy.cli.view import view

        return view(options)
    if options.follow:
        from logwhy.cli.follow import follow

        return follow(options)
    from logwhy.cli.check import check

    return check(options)
