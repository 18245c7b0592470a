import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from editors.installed import missing
from lsp.editor import ERROR, LOG, LOGWHY, write_project
from marked_logs import matrix_run

PLUGIN = Path(__file__).parents[2] / "nvim"
SCENARIOS = Path(__file__).with_name("neovim") / "scenarios.lua"


@pytest.fixture
def project(tmp_path):
    return write_project(tmp_path.resolve() / "project")


@pytest.fixture
def neovim(project, tmp_path):
    """Runs a scenario on a log, with nothing set up but the runtime path, PATH and the given options."""
    program = shutil.which("nvim")
    banner = subprocess.run([program, "--version"], capture_output=True, text=True).stdout if program else ""
    version = re.match(r"NVIM v(\d+)\.(\d+)", banner)
    if not version or tuple(map(int, version.groups())) < (0, 11):
        missing("Neovim 0.11 or later is not on PATH")
    environment = os.environ | {f"XDG_{name}_HOME": str(tmp_path / name) for name in ("STATE", "DATA")}
    environment["PATH"] = f"{Path(LOGWHY).parent}{os.pathsep}{environment['PATH']}"

    def run(scenario, text=LOG, name="run.log", **options):
        (project / name).write_bytes(text.encode())
        # Neovim turns modelines off for root, which CI may be.
        setup = f"vim.opt.rtp:prepend([[{PLUGIN}]]) vim.o.modeline = true"
        if options:
            setup += f" vim.g.logwhy = vim.json.decode([=[{json.dumps(options)}]=])"
        command = [program, "--headless", "--clean", "-n", "--cmd", f"lua {setup}", "-l", SCENARIOS, scenario, name]
        done = subprocess.run(command, capture_output=True, cwd=project, env=environment, timeout=180)
        assert done.returncode == 0, done.stderr.decode()
        seen = json.loads(done.stdout)
        assert seen["error"] == ""
        return seen

    return run


@pytest.mark.parametrize("name", ["run.log", "run.log.1"])
def test_opening_a_log_shows_the_answer(neovim, project, name):
    # Neovim keeps the lone CR inside the line, so the error starts after characters of several bytes.
    seen = neovim("open", LOG.replace(ERROR, f"    😀 é\r{ERROR}"), name)
    assert (seen["cursor"], seen["marked"], seen["cursor_fold"]) == (ERROR, [ERROR], -1)
    assert seen["fold"][:2] == [1, 4] and "Run pip install ." in seen["fold"][2]
    assert "cause" in seen["label"] and "consequence" in seen["label"]
    assert "Likely cause" in seen["hover"] and "yaml" in seen["hover"]
    assert seen["definition"] == seen["tag"] == {"name": str(project / "shop/settings.py"), "text": "import yaml"}
    assert seen["source_foldmethod"] == "manual"


def test_the_lens_names_the_error_and_hints_give_durations(neovim):
    lines = enumerate(LOG.splitlines())
    seen = neovim("annotations", "".join(f"2025-03-01T10:{row:02}:00.0000000Z {line}\n" for row, line in lines))
    assert "No module named 'yaml'" in seen["lens"]
    assert seen["lens_jump"] == ERROR
    assert re.search(r"\d ?m", seen["hints"])


def test_subcommands(neovim):
    errors = ["error: 'crust' undeclared (first use in this function)", "error: expected ';' before 'return'"]
    log = f"gcc -c oven.c till.c\noven.c:3:5: {errors[0]}\ntill.c:9:2: {errors[1]}\nmake: *** [all] Error 1\n"
    seen = neovim("commands", log)
    assert errors[0] in seen["first"]
    assert errors[1] in seen["next"][0] and seen["next"][1] == seen["first"]
    assert len(seen["quickfix"]) == 2 and "crust" in seen["quickfix"][0] and errors[1] in seen["quickfix_jump"]
    assert "crust" in seen["summary"] and seen["clipboard"] == seen["summary"]
    assert seen["completions"] == [["attach", "baseline", "next", "quickfix", "run", "summary", "view"], ["quickfix"]]


def test_a_flattened_log_has_a_readable_view(neovim, project):
    downloads = "".join(f"Collecting part{number}\n" for number in range(300))
    seen = neovim("view", LOG.replace("Successfully", downloads + "Successfully").replace("\n", " "))
    assert ":Logwhy view" in seen["greeting"]
    assert seen["view"]["name"].startswith("logwhy-view://") and seen["view"]["text"] == ERROR
    assert seen["lines"] > 3 and not seen["modifiable"]
    assert seen["back"]["name"] == str(project / "run.log") and seen["back"]["text"].startswith(ERROR)
    assert seen["again"] == seen["view"]


def test_a_run_fills_the_quickfix_list(neovim, project):
    matrix_run(project / "run.zip")
    seen = neovim("run")
    assert seen["title"] == "logwhy: 2 causes in 21 jobs; 19 were cancelled"
    assert seen["quickfix"] == ["test (3)", "test (7)"]
    assert "unknown type name" in seen["jumps"][0] and seen["jumps"][1:] == [ERROR, seen["jumps"][0]]
    assert seen["completions"] == ["run.zip"]


def test_a_baseline(neovim, project):
    (project / "passing.txt").write_text(LOG.rpartition("##[error]")[0])
    seen = neovim("baseline", LOG.replace("shop-1.0", "shop-1.1").replace("##[error]", "out of date\n##[error]"))
    assert seen["quickfix"] == ["shop 1.0 → 1.1"] and "shop-1.1" in seen["change"]
    assert (seen["cause"], seen["cause_alone"]) == ("out of date", ERROR)


def test_a_log_that_opens_indented_is_shown_at_its_error_too(neovim):
    assert neovim("settings", f"   Compiling shop\n{LOG}")["line"] > 1


def test_a_buffer_without_a_name_can_be_attached(neovim):
    assert neovim("attach")["cursor"] == ERROR


def test_options(neovim, project):
    (project / "shop/settings.py").rename(project / "settings.py")
    write_project(project / "copy")
    mappings = [{"from": "/home/runner/work/shop/shop/shop", "to": str(project)}]
    seen = neovim("settings", folds=False, jump_on_open=False, path_mappings=mappings, lens="no")
    assert (seen["line"], seen["foldmethod"]) == (1, "manual")
    assert seen["definition"]["name"] == str(project / "settings.py")
    assert "vim.g.logwhy.lens must be true or false" in seen["messages"]


def test_log_text_stays_text(neovim):
    seen = neovim("settings", LOG.replace("'yaml'", "'%{1+1}|%s'") + "vim: set tabstop=3 :\n")
    assert seen["tabstop"] == 8
    assert "'%{1+1}|%s'" in seen["messages"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({}, "OK the server answers"),
        ({"cmd": ["./absent"]}, "ERROR cannot find the program ./absent"),
        ({"cmd": ["logwhy", "--version"]}, "does not answer as a language server"),
    ],
)
def test_health_and_help(neovim, options, said):
    seen = neovim("health", **options)
    assert said in seen["report"]
    assert seen["help"] == "logwhy.txt"
