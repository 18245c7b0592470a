"""What the terminal can show, and messages to the person at it."""

from __future__ import annotations

import os
import sys

from logwhy.report.terminal_text import Style, printable


def style_of_stdout() -> Style:
    if not sys.stdout.isatty():
        return Style()
    has_colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Style(has_colour, min(max(os.get_terminal_size().columns or 100, 60), 160))


def complain(message: str) -> None:
    sys.stdout.flush()
    print(f"logwhy: {printable(message)}", file=sys.stderr)
