"""Builds the benchmark's inputs from a folder of real logs."""

from __future__ import annotations

import re
from itertools import cycle
from pathlib import Path

MB = 1_000_000
_GITHUB = re.compile(rb"(?:\xef\xbb\xbf)?\d{4}-\d\d-\d\dT[\d:.]+Z ")


class Inputs:
    def __init__(self, logs: Path, scratch: Path) -> None:
        self.scratch = scratch
        self.all_logs = sorted(logs.rglob("*.log"))
        self._github = [path for path in self.all_logs if _GITHUB.match(path.open("rb").read(64))]
        self._failed = [path for path in self._github if b"##[error]" in path.read_bytes()]
        if not self._failed:
            raise SystemExit(f"{logs} holds no failed GitHub Actions log named *.log")

    def joined(self, size: int, only_passing: bool = False) -> Path:
        """GitHub logs end to end."""
        path = self.scratch / f"joined-{size}-{only_passing}.log"
        if not path.exists():
            with path.open("wb") as output:
                for log in cycle(log for log in self._github if not (only_passing and log in self._failed)):
                    data = log.read_bytes()[: size - output.tell()]
                    output.write(data)
                    if output.tell() >= size:
                        break
        return path

    def failed_near(self, size: int, count: int) -> list[Path]:
        """Whole failed logs, as close to a size as there are."""
        return sorted(self._failed, key=lambda path: abs(path.stat().st_size - size))[:count]

    def one_failure(self, size: int) -> Path:
        """Passing jobs, and then one that failed."""
        failed = self.failed_near(MB, 1)[0].read_bytes()
        passing = self.joined(size - len(failed), only_passing=True).read_bytes()
        (path := self.scratch / f"one-failure-{size}.log").write_bytes(passing[: passing.rindex(b"\n") + 1] + failed)
        return path

    def many(self, count: int) -> Path:
        folder = self.scratch / "many"
        folder.mkdir()
        for number, log in zip(range(count), cycle(self.all_logs), strict=False):
            (folder / f"{number}.log").write_bytes(log.read_bytes())
        return folder

    def workspace(self, files: int) -> Path:
        """A tree in which a few names are very common, as they are in real ones."""
        root = self.scratch / "workspace"
        names = ["index.js", "__init__.py", "utils.py", "mod.rs"]
        for number in range(files // 40):
            folder = root / f"part{number % 50}" / f"module{number}"
            folder.mkdir(parents=True)
            for name in [*names, *(f"file{number}_{each}.py" for each in range(36))]:
                (folder / name).write_text("pass\n" * 9)
        return root
