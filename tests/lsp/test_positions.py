import random

import pytest
import pytest_asyncio
from lsprotocol import types

from lsp.editor import ERROR, LOG, full_capabilities, started, write_project

pytestmark = pytest.mark.asyncio(loop_scope="session")
ODD = "é😀\f\x85\u2028\0\ud800 "
PIECES = [
    LOG,
    f"{ERROR}\n",
    "\n",
    "\r",
    "ok\r\n",
    ODD,
    "\x1b[31m",
    "a.c:1:2: error: 😀 is unknown\n",
    "step\n" * 20_000,
]


@pytest_asyncio.fixture(scope="module", loop_scope="session", params=["utf-8", "utf-16", "utf-32"])
async def editor(request, tmp_path_factory):
    async with started(write_project(tmp_path_factory.mktemp("project")), full_capabilities(request.param)) as editor:
        assert editor.encoding == request.param
        yield editor


@pytest.mark.parametrize(
    "text",
    [
        LOG,
        LOG.replace("\n", "\r\n"),
        LOG.replace("\n", "\r"),
        f"{ODD}\n{LOG}".replace("yaml'\n", f"yaml'\r{ODD}\n"),
        f"{ODD}\r" * 3000 + LOG.replace("\n", "\r") + "\n",
        LOG.replace(ERROR, f"\x1b[31m{ERROR}\x1b[0m"),
    ],
    ids=["LF", "CRLF", "CR", "odd characters", "a long line", "colour"],
)
async def test_positions_are_right_in_both_directions(editor, text):
    text = text.replace("Traceback", "😀 é 😀\rTraceback")
    uri = editor.open(text)
    (error,) = await editor.errors(uri)
    assert error.range == editor.range_of(text, ERROR)
    frame = editor.range_of(text, "/home/runner").start
    (link,) = await editor.definition(uri, frame.line, frame.character)
    assert (link.origin_selection_range.start, link.target_range.start.line) == (frame, 3)


async def test_a_range_covers_astral_characters(editor):
    message = "ValueError: 😀 is not 𝟙"
    text = LOG.replace(ERROR, message)
    (error,) = await editor.errors(editor.open(text))
    assert error.range == editor.range_of(text, message)


async def test_a_flattened_log_has_its_error_inside_the_line_and_no_folds(editor):
    trace = LOG[LOG.index("Traceback") : LOG.index("##[error]")]
    text = ("Collecting 😀 from the cache\n" * 400 + trace + "make: *** [Makefile:2: all] Error 1").replace("\n", " ")
    uri = editor.open(text)
    assert (await editor.errors(uri))[0].range.start == editor.range_of(text, ERROR).start
    assert "yaml" in await editor.hover(uri, 0, editor.range_of(text, ERROR).start.character + 3)
    assert await editor.folds(uri) == []


@pytest.mark.parametrize("seed", range(3))
async def test_after_random_edits_the_diagnostics_are_those_of_a_fresh_open(editor, seed):
    chance = random.Random(seed)
    text = LOG
    uri = editor.open(text)
    for _ in range(5):
        for _ in range(4):
            piece = chance.choice(PIECES)
            start = chance.choice([len(text), chance.randint(0, len(text))])
            end = min(len(text), start + chance.choice([0, 1, 40]))
            replaced = types.Range(editor.position(text, start), editor.position(text, end))
            text = text[:start] + piece + text[end:]
            editor.edit(uri, *chance.choice([(piece, replaced), (piece, replaced), (text,)]))
        fresh = editor.open(text)
        assert repr(await editor.diagnostics(uri)).replace(uri, fresh) == repr(await editor.diagnostics(fresh))
        assert await editor.folds(uri) == await editor.folds(fresh)
        editor.close(fresh)
