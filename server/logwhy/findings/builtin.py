"""The rules that ship with logwhy. Parsing and compiling them is slow, so the result is kept in the user's cache."""

from __future__ import annotations

import os
import pickle
import sys
import zlib
from functools import cache

import regex

from logwhy.findings.rule import Problem, RuleFile

_HERE = os.path.dirname(__file__)
_FOLDER = os.path.join(_HERE, "rules")


def load_builtin_files(problems: list[Problem]) -> tuple[RuleFile, ...]:
    from logwhy.findings.loader import RULE_FILE_KEYS, RuleLoader, parse_toml, unknown_key

    files = []
    for name in sorted(name for name in os.listdir(_FOLDER) if name.endswith(".toml")):
        with open(os.path.join(_FOLDER, name), encoding="utf-8") as file:
            text = file.read()
        table = parse_toml(name, text, problems)
        problems += [
            Problem(name, None, unknown_key(key, RULE_FILE_KEYS)) for key in table if key not in RULE_FILE_KEYS
        ]
        files.append(RuleLoader(name, text, table, problems, timed=False).load())
    return tuple(files)


@cache
def builtin_files() -> tuple[RuleFile, ...]:
    """Without their examples, which only `logwhy rules` reads."""
    path, stamp = _cache_path(), _stamp()
    try:
        with open(path, "rb") as file:
            if file.readline() == stamp:
                cached: tuple[RuleFile, ...] = pickle.load(file)
                return cached
    except Exception:  # A cache that is missing or damaged in any way is made again.
        pass
    files = tuple(
        file._replace(rules=tuple(rule._replace(examples=(), counterexamples=()) for rule in file.rules))
        for file in load_builtin_files([])
    )
    try:
        os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
        with open(unfinished := f"{path}.{os.getpid()}", "wb") as output:
            output.write(stamp + pickle.dumps(files))
        os.replace(unfinished, path)
    except OSError:
        pass
    return files


def _cache_path() -> str:
    folder = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.cache")
    return os.path.join(folder, "logwhy", f"rules-{zlib.crc32(os.fsencode(_HERE)):08x}.pickle")


def _stamp() -> bytes:
    entries = [entry for folder in (_HERE, _FOLDER) for entry in os.scandir(folder) if entry.is_file()]
    state = sorted((entry.name, (stat := entry.stat()).st_size, stat.st_mtime_ns) for entry in entries)
    return f"{zlib.crc32(repr(state).encode())} {regex.__version__} {sys.hexversion}\n".encode()
