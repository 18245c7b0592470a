"""Records a fixture: runs the command of its case.toml in a copy of its project, and writes run.log.

python tools/record.py tests/recorded/NAME...
"""

from __future__ import annotations

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

CHECKOUT = "/builds/acme/app"
REGISTRY_WORDS = r"pypi|pythonhosted|npmjs|yarnpkg|anaconda|crates|rubygems|maven|debian|golang|julialang"


def without_this_machine(log: str, project: Path) -> str:
    """The log as if it had been made in CHECKOUT, with the tools in /usr/local."""
    log = log.replace(str(project), CHECKOUT).replace(str(project.parent), str(Path(CHECKOUT).parent))
    prefixes = {Path(folder).parent for folder in os.get_exec_path() if Path(folder).name == "bin"}
    for prefix in sorted(prefixes | {Path(sys.base_prefix)}, key=lambda path: -len(str(path))):
        if len(prefix.parts) > 2 and prefix.parts[1] != "usr" and not prefix.name.startswith(".cargo"):
            log = log.replace(f"{prefix}/", "/usr/local/")
    for folder in os.get_exec_path():
        if folder.endswith("/node_modules/.bin"):
            modules = os.path.dirname(folder)
            log = log.replace(os.path.relpath(modules, project), "node_modules").replace(
                modules, f"{CHECKOUT}/node_modules"
            )
    log = log.replace(f"{Path.home()}/", "/home/ci/")
    log = re.sub(rf"\b{re.escape(socket.gethostname())}\b", "builder", log) if len(socket.gethostname()) > 6 else log
    return re.sub(rf"(?<=://)[\w.-]*(?:{REGISTRY_WORDS})[\w.-]*", "packages.example", log)


def record(case: Path) -> None:
    command = tomllib.loads((case / "case.toml").read_text())["command"]
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch).resolve() / "app"
        if (case / "project").exists():
            shutil.copytree(case / "project", project)
        project.mkdir(exist_ok=True)
        run = subprocess.run(
            ["sh", "-c", command],
            cwd=project,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=600,
        )
        log = without_this_machine(run.stdout.decode(errors="surrogateescape"), project)
    (case / "run.log").write_bytes(log.encode(errors="surrogateescape"))
    print(f"{case}: exit {run.returncode}, {log.count(chr(10))} lines")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        record(Path(name))
