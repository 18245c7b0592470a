"""What the terminal can show, and messages to the person at it."""

from __future__ import annotations

import math
import os
import sys
import time

from logwhy.report.phrases import shortened
from logwhy.report.terminal_text import Style, inert, printable

_PATIENCE_SECONDS = 0.4


def style_of_stdout() -> Style:
    if not sys.stdout.isatty():
        return Style()
    has_colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Style(has_colour, min(max(os.get_terminal_size().columns or 100, 60), 160))


def complain(message: str) -> None:
    sys.stdout.flush()
    print(f"logwhy: {inert(message)}", file=sys.stderr)


class ProgressBar:
    """On standard error, where that is a terminal and the work is long enough to wait for."""

    def __init__(self, label: str) -> None:
        self._label = shortened(printable(label), 30)
        self._next_drawing = time.monotonic() + _PATIENCE_SECONDS if sys.stderr.isatty() else math.inf
        self._is_drawn = False

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() >= self._next_drawing:
            self._next_drawing, self._is_drawn = time.monotonic() + 0.1, True
            share = done / max(total, 1)
            print(f"\r{self._label} [{'=' * round(share * 30):30}] {share:4.0%}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._is_drawn:
            self._is_drawn = False
            print(f"\r{' ' * (len(self._label) + 39)}\r", end="", file=sys.stderr, flush=True)

    def __enter__(self) -> ProgressBar:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()
