"""Words that any program uses when something goes wrong. They raise candidates that no rule knows."""

from __future__ import annotations

import re

_STEMS = ["error", "fail", "fatal", "exception", "panic", "abort", "crash", "denied", "refused", "cannot", "unable", "invalid", "missing", "expected", "undefined", "unknown", "unsupported", "illegal", "violat", "mismatch", "conflict", "broken", "critical", "assert", "forbidden"]
_PHRASES = ("not found", "could not", "couldn't", "can't", "no such", "timed out", "timeout", "does not", "not ok")
_SIGNS = ("✖", "✗", "✘", "×", "❌", "ERR")

ERROR_WORD_ANCHORS = (
    *(word[1:] if len(word) > 4 else word for word in (*_STEMS, *_PHRASES)),
    *(word.upper() for word in (*_STEMS, *_PHRASES)),
    "Fail",
    *_SIGNS,
)

# Inside a path, a flag or an identifier (src/error.c, -Werror, on_failure) the word reports nothing.
_NOT_IN_A_NAME = r"(?<![\w/\\.-])(?:%s)(?![\w/\\-]|\.\w)"
STRONG_WORD = re.compile(
    _NOT_IN_A_NAME % r"(?i:errors?|err!?|fail(?:s|ed|ure|ures|ing)?|fatal|exception|panic|abort(?:ed|ing)?|critical)"
    + r"|[a-z](?:Error|Exception)\b|[✖✗✘×❌]"
)
WEAK_WORD = re.compile(_NOT_IN_A_NAME % (r"(?i:(?:un)?(?:%s)[a-z]{0,4})" % "|".join((*_STEMS[6:], *_PHRASES))))
RECORD_LEVEL = re.compile(
    r"\b(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|CRITICAL|FATAL|SEVERE)\b(?!\] [^\d\[])|(?:level|lvl|severity)\"?[=:]"
    r"|\[(?:debug|info|notice|warn|error|crit)\] \d|^[IWEF]\d{4} \d\d:"
)
"""What marks a line as a record of an application's own log."""
