import asyncio
import sys

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcInternalError

from lsp.editor import ERROR, LOG, full_capabilities, span, started

pytestmark = pytest.mark.asyncio(loop_scope="session")
SERVER_WITH_A_BUG = """
from logwhy.lsp.server import create_server, offer

session = create_server(use_config=False)
offer(session, "textDocument/documentColor", lambda log, params: 1 / 0)
session.start_io()
"""


async def test_a_log_that_never_stops_growing_is_published(editor):
    uri = editor.open("compiling\n" * 300_000 + LOG)
    async with asyncio.timeout(60):
        while not editor.published(uri):
            editor.edit(uri, "cleaning up\n", span(9_999_999, 0, 9_999_999, 0))
            await asyncio.sleep(0.002)
    assert editor.published(uri)[0][0].message == ERROR
    editor.close(uri)


async def test_a_rewrite_replaces_the_work_in_progress(editor):
    uri = editor.open("compiling\n" * 300_000 + LOG)
    editor.edit(uri, LOG)
    assert [error.range for error in await editor.errors(uri)] == [editor.range_of(LOG, ERROR)]


async def test_a_failed_request_does_not_end_the_server(tmp_path):
    async with started(tmp_path, full_capabilities(), program=(sys.executable, "-c", SERVER_WITH_A_BUG)) as editor:
        uri = editor.open(LOG)
        with pytest.raises(JsonRpcInternalError):
            await editor.client.text_document_document_color_async(
                types.DocumentColorParams(types.TextDocumentIdentifier(uri))
            )
        editor.edit("file:///never-opened.log", "text")
        assert await editor.folds(uri)
