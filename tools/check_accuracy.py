"""Fails when a figure on the labelled corpus is worse than its bound in accuracy_bounds.json.

python tools/check_accuracy.py PATH/TO/corpus/score
"""

from __future__ import annotations

import json
import shlex
import subprocess
import sys
from pathlib import Path

BOUNDS = json.loads(Path(__file__).with_name("accuracy_bounds.json").read_text())


def shortfalls(score: str, flags: str) -> list[str]:
    command = [score, "--command", shlex.join([sys.executable, "-m", "logwhy"]), "--json", *flags.split()]
    figures = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    print(flags, figures)
    return [
        f"{flags}: {name} {figure} is {figures[name][figure]}, and its bound is {bound}"
        for name, bounds in BOUNDS[flags].items()
        for figure, bound in bounds.items()
        if (figures[name][figure] > bound if figure == "false_alarms" else figures[name][figure] < bound)
    ]


if __name__ == "__main__":
    sys.exit("\n".join(line for flags in BOUNDS for line in shortfalls(sys.argv[1], flags)) or None)
