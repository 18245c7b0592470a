import json
import os
import re
import shutil
import subprocess

import pytest

from editors.installed import missing
from editors.vscode.session import CHECKOUT, VSCode, absent_programs, path_without_logwhy
from marked_logs import matrix_run

LOG = (CHECKOUT / "examples/bakery/build.log").read_text()
ERROR = "AttributeError: 'Recipe' object has no attribute 'price'"
FIRST, SECOND, _ = (number for number, line in enumerate(LOG.splitlines(), 1) if line.endswith(ERROR))


@pytest.fixture(scope="module")
def vsix():
    if absent := absent_programs():
        missing(f"Not on PATH: {', '.join(absent)}")
    subprocess.run(["make", "vsix"], cwd=CHECKOUT, check=True, timeout=900)
    return CHECKOUT / "vscode-extension/logwhy.vsix"


@pytest.fixture(scope="module")
def vscode(vsix, tmp_path_factory):
    return VSCode(tmp_path_factory.mktemp("code"), vsix)


@pytest.fixture
def bakery(tmp_path):
    return shutil.copytree(CHECKOUT / "examples/bakery", tmp_path.resolve() / "bakery")


def test_a_failed_log_with_nothing_set_up(vscode, bakery):
    seen = vscode.play("failed_log", bakery)
    assert len(list(vscode.storage.glob("server-*/pyvenv.cfg"))) == 1
    assert seen["status"] == "logwhy: failed, 1 cause"
    assert (seen["revealed"], seen["afterHoverLink"], seen["afterLens"]) == (FIRST, SECOND, FIRST)
    for place in ("squiggled", "squiggledWhenFolded", "problems"):
        assert [ERROR in each for each in seen[place]] == [True]
    assert "asked Recipe for price" in seen["hover"]
    assert any("AttributeError" in lens for lens in seen["lenses"])
    assert any("$ make menu" in line for line in seen["folded"])
    assert not any("python -m bakery.menu" in line for line in seen["folded"])
    assert ERROR in seen["summary"]
    assert seen["source"] == ["orders.py", 18]


def test_the_readable_view_of_a_flattened_log(vscode, bakery):
    flat = LOG.replace("\n", " ")
    (bakery / "flat.log").write_text(flat)
    seen = vscode.play("flattened_log", bakery)
    assert seen["status"] == seen["statusOfView"] and "failed" in seen["status"]
    assert ERROR in seen["squiggled"][0] and len(seen["squiggled"][0]) < 200
    assert seen["afterHoverLink"] != seen["revealed"] == seen["backInView"]
    assert seen["placeInLog"] == f"Ln 1, Col {flat.index(ERROR) + 1}"


def test_other_logs_in_a_restricted_workspace_that_offers_its_own_server(vscode, bakery):
    for name in ("build.log.1", "output.dat"):
        (bakery / name).write_text(LOG)
    (bakery / "download.txt").write_text("".join(f"2025-03-01T10:00:00.0000000Z {line}\n" for line in LOG.splitlines()))
    ran = bakery / "ran"
    for name in ("logwhy", "logwhy.py", "venv.py", "pip.py"):
        (bakery / name).write_text(f"#!/usr/bin/env python3\nopen({str(ran)!r}, 'w')\n")
        (bakery / name).chmod(0o755)
    (bakery / ".vscode").mkdir()
    (bakery / ".vscode/settings.json").write_text(json.dumps({"logwhy.serverPath": str(bakery / "logwhy")}))
    path = os.pathsep.join([".", str(bakery), path_without_logwhy(vscode.home / "bin")])

    seen = vscode.play("other_logs", bakery, trusted=False, environment={"PATH": path}, pasted=LOG)
    for kind in ("rotated", "download", "anyFile", "clipboard"):
        assert ERROR in seen[kind][0]
    assert seen["afterHoverLink"] == SECOND
    assert not ran.exists()


def test_a_run_a_baseline_and_a_huge_log(vscode, bakery):
    matrix_run(bakery / "run.zip")
    (bakery / "passing.txt").write_text(re.sub(r"Python [\d.]+", "Python 3.9.0", LOG.partition("FAILED")[0]))
    (bakery / "huge.log").write_text("warming the oven, which takes as long as it takes, or longer\n" * 900_000 + LOG)
    seen = vscode.play("runs", bakery, passing=str(bakery / "passing.txt"))
    assert seen["headline"] == "2 causes in 21 jobs; 19 were cancelled"
    assert seen["rows"][1::2] == ["test (3)", "test (7)"]
    assert seen["job"] == [seen["rows"][2]] == ["ModuleNotFoundError: No module named 'yaml'"]
    assert seen["changes"][0].startswith("Python 3.9.0 → ")
    assert re.fullmatch(rf"{900_000 + FIRST}\s+E\s+{ERROR}", seen["excerpt"][0])
    assert seen["source"] == ["orders.py", 18]


def test_without_dependencies_it_says_what_to_do_and_leaves_nothing(vsix, bakery, tmp_path):
    fresh = VSCode(tmp_path / "code", vsix)
    offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "", "PIP_CONFIG_FILE": os.devnull}
    seen = fresh.play("no_server", bakery, environment=offline)
    assert seen["status"] == "logwhy: not running"
    assert "needs a network" in seen["message"]
    assert not list(fresh.storage.iterdir())
