"""Feeds the grammar's scanner, the abridging pass and the cleaning pass."""

from random import Random

from fuzz.logs import damaged_log
from logwhy.structure._grammar import abridged
from logwhy.structure.outline import Outline
from logwhy.structure.parsing import parse
from logwhy.text._visible import visible_parts, visible_rows


def try_case(random: Random) -> None:
    log = damaged_log(random)
    # An editor gives the grammar the log as it is stored.
    assert parse(log).end_byte == len(log)
    assert abridged(log).count(b"\n") == log.count(b"\n")
    text, rows, _ = visible_rows(log)
    assert text.count(b"\n") == rows
    assert not parse(text).has_error

    cut = text.find(b"\n", random.randrange(len(text))) + 1
    assert Outline().extend(text[:cut]).extend(text[cut:]).sections() == Outline().extend(text).sections()

    # Short pieces put the end of the buffer in the middle of escapes and markers.
    for line in random.choices(log.splitlines() or [b""], k=40):
        piece = line[: random.randint(0, len(line))]
        shown = b"".join(piece[start:end] for start, end in visible_parts(piece))
        assert visible_rows(piece)[0] == shown + b"\n"
        abridged(piece + b"\n")
        parse(piece)
