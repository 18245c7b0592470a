"""Masks what is evidently a password, a token or a key. It cannot know every secret."""

from __future__ import annotations

import re

_MASK = "***"
_SECRET_NAME = (
    r"(?:pass(?:word|wd|phrase)|pwd(?<=_pwd)|secret|token|api[_-]?key|(?:access|private|secret)[_-]?key|credentials?)"
)
_VALUE = r"""(?:"[^"\n]*"?|'[^'\n]*'?|[^\s"'`,;&)]+)"""
_AFTER_A_NAME = re.compile(
    rf"(?i)(?P<name>{_SECRET_NAME}s?[\"']?(?: ?= ?|[\"']: ?|(?<!unexpected token): ))(?=\S){_VALUE}"
    rf"|(?P<flag>--(?!-)[\w-]{{0,30}}{_SECRET_NAME} +|(?<!\S)(?:-u|--user) +[^\s:]{{1,100}}:)(?!-){_VALUE}"
    r"|(?P<scheme>\bauthorization[\"']?[:=] ?[\"']?(?:\w+ )?|\bbearer )[\w.~+/=-]{8,}"
    r"|(?P<user>://[^\s/:@]{0,100}:)[^\s/]{1,300}(?=@)"
    r"|(?P<query>[?&](?:sig|signature|key|x-amz-signature)=)[^\s&\"']+"
)
_BY_SHAPE = re.compile(
    r"\b(?:gh[pousr]_|github_pat_|glpat-|npm_(?=[A-Za-z0-9]{30})|pypi-(?=Ag)|hf_(?=[A-Za-z]{30})|xox[abprs]-"
    r"|[sr]k[-_](?:live_|test_|proj-|ant-|(?=[A-Za-z0-9]{32}))|AIza|eyJ)[\w.-]{12,}"
    r"|\b(?:AKIA|ASIA)[A-Z0-9]{16}\b"
    r"|(?<=PRIVATE KEY-----)[\w+/= \\]{20,}|(?m:^[A-Za-z0-9+/]{64,76}={0,2}$)"
)


def masked(text: str) -> str:
    text = _BY_SHAPE.sub(_MASK, text)
    return _AFTER_A_NAME.sub(lambda found: next(filter(None, found.groups())) + _MASK, text)
