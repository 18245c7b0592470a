"""What a FILE on the command line stands for."""

from __future__ import annotations

import os
import sys
from argparse import Namespace

from logwhy.config.discovery import Config, config_for, no_config
from logwhy.text.opening import open_log, read_log
from logwhy.text.storage import Storage


def storage_of(name: str) -> Storage:
    return read_log(sys.stdin.buffer) if name == "-" else open_log(name)


def config_of(name: str, options: Namespace) -> Config:
    return no_config() if options.no_config else config_for(os.path.dirname(name), "")
