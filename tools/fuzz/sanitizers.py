"""Builds the extension modules with AddressSanitizer and UBSan, and runs a Python that uses them. It needs gcc."""

import importlib.util
import os
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
from pathlib import Path
from typing import Any

from fuzz.logs import ROOT

BUILD_VARIABLE = "LOGWHY_SANITIZED_BUILD"
_FLAGS = ["-shared", "-fPIC", "-g", "-O1", "-fsanitize=address,undefined,bounds-strict", "-fno-sanitize-recover=all"]


def _extensions() -> list[dict[str, Any]]:
    return list(tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["ext-modules"])


def run_again_sanitized() -> int:
    with tempfile.TemporaryDirectory() as folder:
        for module in _extensions():
            includes = [f"-I{each}" for each in (sysconfig.get_path("include"), *module.get("include-dirs", ()))]
            output = f"{folder}/{module['name']}.so"
            subprocess.run(["gcc", *_FLAGS, *includes, *module["sources"], "-o", output], cwd=ROOT, check=True)
        environment = {
            BUILD_VARIABLE: folder,
            "LD_PRELOAD": subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip(),
            "PYTHONMALLOC": "malloc",  # Python's own pools would hide an overrun.
            "ASAN_OPTIONS": "detect_leaks=0",  # Python does not free everything when it exits.
        }
        status = subprocess.run([sys.executable, "-m", "fuzz", *sys.argv[1:]], env=os.environ | environment).returncode
        if status and (last := Path(folder, "seed")).exists():
            print(f"The last seed was {last.read_text()}.", file=sys.stderr)
        return status


def load_modules() -> None:
    """Call it before importing logwhy."""
    for name in (module["name"] for module in _extensions()):
        spec = importlib.util.spec_from_file_location(name, f"{os.environ[BUILD_VARIABLE]}/{name}.so")
        assert spec and spec.loader and name not in sys.modules
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])


def note_seed(seed: int) -> None:
    """A sanitizer ends the process at once, so the parent has to tell which case failed."""
    if folder := os.environ.get(BUILD_VARIABLE):
        Path(folder, "seed").write_text(str(seed))
