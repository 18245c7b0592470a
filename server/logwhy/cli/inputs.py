"""What a FILE on the command line stands for."""

from __future__ import annotations

import sys
from argparse import Namespace
from contextlib import ExitStack

from logwhy.config.discovery import Config
from logwhy.runs.checking import Settings, config_of
from logwhy.runs.members import Input, Member, input_at, input_of, is_link, unreadable
from logwhy.text.opening import open_log, read_log
from logwhy.text.storage import Storage, UnreadableLog


def storage_named(name: str) -> Storage:
    if name == "-" and not sys.stdin:
        raise UnreadableLog("standard input is closed")
    return read_log(sys.stdin.buffer) if name == "-" else open_log(name)


def input_named(name: str, downloads: ExitStack) -> Input:
    """What had to be downloaded is deleted when `downloads` closes."""
    if is_link(name):
        from tempfile import TemporaryDirectory

        from logwhy.runs.github_link import input_behind

        return input_behind(name, downloads.enter_context(TemporaryDirectory(prefix="logwhy-")))
    try:
        return input_of(storage_named(name), name) if name == "-" else input_at(name)
    except UnreadableLog as error:
        return unreadable(name, str(error))


def config_named(name: str, options: Namespace) -> Config:
    return config_of(Member(name, None if name == "-" else name), Settings(not options.no_config))
