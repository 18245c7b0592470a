"""Gets a GitHub Actions run's or job's logs through the user's own `gh`, so that logwhy holds no credentials."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
from typing import IO

from logwhy.runs.members import Input, Member, input_at, unreadable
from logwhy.text.storage import UnreadableLog

_LINK = re.compile(
    r"https://(?:www\.)?(?P<host>[a-z0-9][a-z0-9.-]*)/(?P<repository>\w[\w-]*/(?!\.\.?/)[\w.-]+)/actions/runs/(?P<run>\d+)"
    r"(?P<attempt>/attempts/\d+)?(?:/jobs?/(?P<job>\d+)|/workflow|/usage)?/?(?:[?#].*)?",
    re.ASCII | re.IGNORECASE,
)
_NEEDS_SIGN_IN = 4
_LONGEST_WAIT_SECONDS = 600
_RAW_OUTPUT = "--allow-escape-sequences"
"""Recent versions of gh refuse to print a coloured log without it, and older ones do not know it."""


def input_behind(link: str, folder: str) -> Input:
    """Downloads into `folder`, which is the caller's to delete."""
    try:
        return _downloaded(link, os.path.join(folder, "logs"))
    except UnreadableLog as error:
        return unreadable(link, str(error))


def _downloaded(link: str, path: str) -> Input:
    if not (parts := _LINK.fullmatch(link)):
        raise UnreadableLog("it is not the address of a GitHub Actions run or job: …/OWNER/REPO/actions/runs/NUMBER")
    host, kind = parts["host"].lower(), "job" if parts["job"] else "run"
    subject = f"jobs/{parts['job']}" if parts["job"] else f"runs/{parts['run']}{parts['attempt'] or ''}"
    endpoint = f"repos/{parts['repository']}/actions/{subject}"
    try:
        about = json.loads(_api(host, [endpoint], subprocess.PIPE))
        status, name = about["status"], str(about.get("name") or "")
    except (ValueError, KeyError, TypeError) as error:
        raise UnreadableLog(f"gh's answer does not describe a {kind}") from error
    if status != "completed":
        hint = "" if parts["job"] else ", or give the address of a job that has finished"
        raise UnreadableLog(f"the {kind} is still going, and its logs come when it ends. Wait{hint}")
    with open(path, "wb") as output:
        flags = [_RAW_OUTPUT] * (_RAW_OUTPUT.encode() in _api(host, ["--help"], subprocess.PIPE))
        _api(host, [*flags, f"{endpoint}/logs"], output)
    members = [Member(link, path, name or None)] if parts["job"] else input_at(path, link).members
    return Input(link, [member._replace(is_downloaded=True) for member in members])


def _api(host: str, arguments: list[str], output: int | IO[bytes]) -> bytes:
    program = shutil.which("gh")
    # Windows looks in the current folder first, which may be a stranger's clone.
    if not program or not os.path.isabs(program):
        raise UnreadableLog("a link needs GitHub's `gh`, which is not on PATH. Get it from https://cli.github.com")
    try:
        done = subprocess.run(
            [program, "api", "--hostname", host, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.PIPE,
            env={name: value for name, value in os.environ.items() if name not in ("GH_FORCE_TTY", "CLICOLOR_FORCE")},
            timeout=_LONGEST_WAIT_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        raise UnreadableLog(f"gh did not finish in {_LONGEST_WAIT_SECONDS // 60} minutes") from error
    except OSError as error:
        raise UnreadableLog(f"gh could not be started ({error.strerror})") from error
    if done.returncode:
        raise UnreadableLog(_reason(done.returncode, " ".join(done.stderr.decode(errors="replace").split()), host))
    return done.stdout


def _reason(status: int, complaint: str, host: str) -> str:
    if status == _NEEDS_SIGN_IN or "HTTP 401" in complaint:
        return f"gh is not signed in to {host}. Run `gh auth login --hostname {host}`"
    if "HTTP 410" in complaint:
        return "its logs have expired or were deleted. Run the workflow again"
    if "HTTP 404" in complaint:
        return "GitHub does not have it, or does not show it to the account that gh is signed in to"
    return f"gh failed: {complaint[:300] or f'exit code {status}'}"
