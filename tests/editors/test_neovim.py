import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from editors.installed import missing
from lsp.editor import ERROR, EXIT_LINE, LOG, LOGWHY, write_project


@pytest.fixture
def neovim():
    program = shutil.which("nvim")
    banner = subprocess.run([program, "--version"], capture_output=True, text=True).stdout if program else ""
    version = re.match(r"NVIM v(\d+)\.(\d+)", banner)
    if not version or tuple(map(int, version.groups())) < (0, 11):
        missing("Neovim 0.11 or later is not on PATH")
    return program


def test_diagnostic_fold_hover_and_jump(neovim, tmp_path):
    project = write_project(tmp_path.resolve() / "project")
    log = project / "run.log"
    # Neovim keeps the lone CR inside the line, so the error starts after characters of several bytes.
    log.write_bytes(LOG.replace(ERROR, f"    😀 é\r{ERROR}").encode())
    script = Path(__file__).with_name("neovim_session.lua")
    homes = {f"XDG_{name}_HOME": str(tmp_path / name) for name in ("CONFIG", "STATE", "CACHE", "DATA")}
    run = subprocess.run(
        [neovim, "--headless", "--clean", "-n", "-i", "NONE", "-l", script, LOGWHY, log],
        capture_output=True,
        env=os.environ | homes,
        timeout=180,
    )
    assert run.returncode == 0, run.stderr
    seen = json.loads(run.stdout)
    assert (seen["errors"], seen["marked"]) == (1, ERROR)
    assert seen["fold"] == [5, EXIT_LINE + 1]
    assert "Likely cause" in seen["hover"] and "yaml" in seen["hover"]
    assert seen["jump"] == [str(project / "shop/settings.py"), "import yaml"]
